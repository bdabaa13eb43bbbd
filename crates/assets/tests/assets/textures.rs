//! Images and their mip levels.

use dotglade_assets::*;

use crate::fixtures::{assert_says, import, jpeg, png};

fn smallest_level(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    import::<Texture>("a.png", png(width, pixels)).unwrap().levels.last().unwrap().clone()
}

#[test]
fn levels_average_light_and_ignore_clear_pixels() {
    assert_eq!(smallest_level(2, &[[0, 0, 0, 255], [255; 4]]), [188, 188, 188, 255]);
    assert_eq!(smallest_level(2, &[[200, 0, 0, 255], [0, 255, 0, 0]]), [200, 0, 0, 128]);
    assert_eq!(
        smallest_level(3, &[[0, 0, 0, 255], [0, 0, 0, 255], [255; 4]]),
        [156, 156, 156, 255]
    );
    for byte in 0..=255 {
        assert_eq!(smallest_level(3, &[[byte; 4]; 9]), [byte; 4]);
    }
}

#[test]
fn levels_halve_down_to_one_pixel() {
    let texture = Texture::from_pixels(10, 3, vec![7; 120]).unwrap();
    assert_eq!(Vec::from_iter(texture.levels.iter().map(|level| level.len() / 4)), [30, 5, 2, 1]);
    assert_says(Texture::from_pixels(2, 2, vec![0; 3]).unwrap_err(), "takes 16 bytes, not 3");
    assert_says(Texture::from_pixels(0, 2, Vec::new()).unwrap_err(), "0 × 2");
}

#[test]
fn the_content_tells_the_format() {
    let texture = import::<Texture>("misnamed.png", jpeg(8, |_, _| [200, 100, 50])).unwrap();
    let first = &texture.levels[0][..4];
    assert!(first.iter().zip([200, 100, 50, 255]).all(|(found, part)| found.abs_diff(part) < 3));
    assert_says(import::<Texture>("a.png", "words").unwrap_err(), "a.png: this is not a PNG");
    assert_says(
        import::<Texture>("a.png", "RIFF\0\0\0\0WEBP").unwrap_err(),
        "WebP images are not supported",
    );
}

#[test]
fn an_image_that_is_cut_short_is_refused() {
    let noise =
        Vec::from_iter((0..4096u32).map(|index| index.wrapping_mul(0x9e37_79b9).to_le_bytes()));
    for file in [png(64, &noise), jpeg(64, |x, y| [(x * y) as u8, (x * 37) as u8, 0])] {
        assert_says(import::<Texture>("a", &file[..file.len() * 2 / 3]).unwrap_err(), "cut short");
    }
}

#[test]
fn a_claimed_size_allocates_nothing() {
    for (side, expected) in [(16_000u16, "a side may have 1 to 8192"), (8000, "cannot hold")] {
        let mut file = jpeg(8, |_, _| [0; 3]);
        let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        file[frame + 5..frame + 9].copy_from_slice(&side.to_be_bytes().repeat(2));
        let refuse = || assert_says(import::<Texture>("a.jpg", &file).unwrap_err(), expected);
        assert!(allocation_counter::measure(refuse).bytes_total < 1 << 20);
    }
}
