//! Palette files.

use dotglade_assets::*;

use crate::fixtures::{as_editors_save, assert_says, import, png};

const COLORS: [Color; 3] = [Color::hex(0x000000), Color::hex(0x2b335f), Color::hex(0xff00ff)];

pub const RIFF: &[u8] =
    b"RIFF\x26\0\0\0PAL note\x01\0\0\0x\0data\x10\0\0\0\0\x03\x03\0\0\0\0\0\x2b\x33\x5f\0\xff\0\xff\0";

#[test]
fn text_formats_read_as_people_type_and_save_them() {
    for (path, text) in [
        ("a.hex", "000000\n2b335f\nff00ff"),
        ("a.HEX", "# dusk\n\n #000000 \n#2B335F // navy\n0xff00ff\n000000\n\n"),
        ("a.hex", "\"#000000\", \"#2b335f\", \"#ff00ff\",\n"),
        ("a.hex", "000000\r2b335f\rff00ff\r"),
        ("a.txt", "; paint.net Palette File\nFF000000\nFF2B335F\nFFFF00FF\n"),
        ("a.hex", "#000000ff\n#2b335fff\n#ff00ffff\n"),
        (
            "a.gpl",
            "GIMP Palette\nName: Été 2\nColumns: 3\n#Colors: 3\n  0   0   0\tBlack\n43 51 95 Deep navy\n255\t0\t255\n",
        ),
        (
            "a.gpl",
            "GIMP Palette\nChannels: RGBA\n#\n0 0 0 255 a\n43 51 95 255 b\n255 0 255 255 c\n",
        ),
        ("a.pal", "JASC-PAL\n0100\n4\n0 0 0\n43 51 95\n255 0 255 255\n0 0 0\n\u{1a}"),
        ("renamed.pal", "000000\n2b335f\nff00ff\n"),
    ] {
        for bytes in as_editors_save(text) {
            assert_eq!(import::<Palette>(path, bytes).unwrap().colors, COLORS, "{text}");
        }
    }
    let latin = b"GIMP Palette\nName: \xc9t\xe9\n0 0 0 fonc\xe9\n43 51 95\n255 0 255\n";
    assert_eq!(import::<Palette>("a.gpl", latin).unwrap().colors, COLORS);
}

#[test]
fn binary_formats_are_read() {
    let mut padded = vec![0, 0, 0, 43, 51, 95, 255, 0, 255];
    padded.resize(768, 0);
    let pixels = [
        [0, 0, 0, 255],
        [9, 9, 9, 0],
        [43, 51, 95, 255],
        [0, 0, 0, 255],
        [255, 0, 255, 255],
        [0; 4],
    ];
    for (path, bytes) in
        [("a.pal", RIFF), ("a.pal", &padded[..9]), ("a.pal", &padded), ("a.png", &png(3, &pixels))]
    {
        assert_eq!(import::<Palette>(path, bytes).unwrap().colors, COLORS);
    }
    let vga = import::<Palette>("a.pal", [63, 42, 21].repeat(256)).unwrap();
    assert_eq!(vga.colors, [Color::hex(0xffaa55)]);
}

#[test]
fn faults_name_their_line() {
    let too_many: String = (0..300).map(|color| format!("{color:06x}\n")).collect();
    for (path, bytes, expected) in [
        ("a.hex", &b"000000\r\n\r\n12345g"[..], "a.hex:3: expected a colour of six hex digits"),
        ("a.hex", b"12345", "a.hex:1: expected a colour"),
        ("a.hex", b"ff0000ff", "a.hex:1: which end is alpha is unclear"),
        ("a.hex", b"; nothing\n", "a.hex: the palette has no colours"),
        ("a.hex", too_many.as_bytes(), "a.hex:257: a palette may have at most 256"),
        ("a.gpl", b"GIMP Palette\n0 0 0\n1 2 256 x", "a.gpl:3: expected red, green and blue"),
        ("a.gpl", b"GIMP Palette\n1 2", "a.gpl:2: expected red, green and blue"),
        ("a.pal", b"JASC-PAL\n0100\n3\n0 0 0\n", "a.pal:3: this line promises 3 colours, but 1"),
        ("a.pal", b"JASC-PAL\n0100\n0 0 0\n", "a.pal:3: expected the number of colours"),
        ("a.pal", &RIFF[..RIFF.len() - 1], "a.pal: the RIFF palette is cut short"),
        ("a.pal", &[0, 1, 2, 3], "4 bytes are not whole triples"),
        ("a.png", b"000000", "a.png: this is not a PNG"),
    ] {
        assert_says(import::<Palette>(path, bytes).unwrap_err(), expected);
    }
}
