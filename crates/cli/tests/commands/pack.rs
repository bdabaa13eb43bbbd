//! The pack of an exported game.

use dotglade::__private::command_line::Pack;
use dotglade::assets::{AssetPath, FolderSource, Source};

use crate::sandbox::{Sandbox, assert_has};

const FILES: [(&str, &str); 4] =
    [("main.json", "{}"), ("Art/Héro 1.glb", "glTF"), ("Art/empty", ""), ("z/y/x.txt", "deep")];

fn packed(sandbox: &Sandbox, names: impl Iterator<Item = &'static str>) -> Vec<u8> {
    let (mut bytes, names) = (Vec::new(), names.map(AssetPath::new).collect::<Vec<_>>());
    Pack::write(&mut bytes, &names, |name| Ok(sandbox.read(name.as_str()))).unwrap();
    bytes
}

#[test]
fn it_finds_what_the_folder_finds() {
    let sandbox = Sandbox::with(&FILES);
    let pack = Pack::new(packed(&sandbox, FILES.iter().map(|file| file.0))).unwrap();
    let folder = FolderSource::game(sandbox.path(""));
    let typed = ["MAIN.json", r"art\HÉRO 1.GLB", "./z/../Art/empty", "Z/Y/x.txt", "x.txt", "z/y"];
    for name in typed.into_iter().chain(["", "../main.json", "/main.json"]).map(AssetPath::new) {
        assert_eq!(pack.read(&name).ok(), folder.read(&name).ok(), "{name}");
        assert_eq!(pack.version(&name).is_some(), folder.read(&name).is_ok(), "{name}");
    }
    assert_has(&pack.read(&"mian.json".into()).unwrap_err().to_string(), &["\"main.json\""]);
}

#[test]
fn its_bytes_are_as_the_format_says_in_any_order() {
    let sandbox = Sandbox::with(&[("a", "1"), ("b", "23")]);
    let expected = b"DOTGPACK\x01\0\0\0\x02\0\0\0\x01\0\0\0a\x01\0\0\x001\x01\0\0\0b\x02\0\0\x0023";
    for order in [["a", "b"], ["b", "a"]] {
        assert_eq!(packed(&sandbox, order.into_iter()), expected);
    }
}

#[test]
fn damage_is_refused_or_survived() {
    let whole = packed(&Sandbox::with(&FILES), FILES.iter().map(|file| file.0));
    for at in 0..whole.len() {
        assert!(Pack::new(whole[..at].to_vec()).is_err(), "cut at {at}");
        for byte in [0, 0x7f, 0xff] {
            let mut bytes = whole.clone();
            bytes[at] = byte;
            let Ok(pack) = Pack::new(bytes) else { continue };
            let lengths = FILES.map(|(name, _)| pack.read(&name.into()).map_or(0, |it| it.len()));
            assert!(lengths.iter().sum::<usize>() < whole.len());
        }
    }
    let mut newer = whole;
    newer[8] = 2;
    assert_has(&Pack::new(newer).err().unwrap().to_string(), &["assets.pack", "version 2"]);
}
