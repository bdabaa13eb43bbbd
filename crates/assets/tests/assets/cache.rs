//! Loading, reloading and unloading.

use std::sync::Arc;

use dotglade_assets::*;

use crate::fixtures::{assert_says, png};
use crate::gltf_builder::{Gltf, TRIANGLE};

fn empty() -> (MemorySource, Assets) {
    let files = MemorySource::new();
    (files.clone(), Assets::new(files))
}

#[test]
fn an_asset_is_imported_once_for_each_type() {
    let (files, mut assets) = empty();
    files.insert("a.hex", "ff0000");
    let handle = assets.load::<Palette>("a.hex");
    let generation = assets.generation();
    assert_eq!(assets.load::<Palette>("./a.hex"), handle);
    assets.reload_changed();
    assert_eq!(assets.generation(), generation);
    let text = assets.load::<ShaderText>("a.hex");
    assert_eq!((assets.get(&text).unwrap().0.as_str(), text.index()), ("ff0000", 0));
    let (_, mut others) = empty();
    others.insert("a.hex", ShaderText(String::new()));
    assert!(others.get(&text).is_none());
}

#[test]
fn a_broken_save_keeps_the_last_good_copy_and_is_reported_once() {
    let (files, mut assets) = empty();
    let handle = assets.load::<Palette>("a.hex");
    assets.load::<Palette>("a.hex");
    assets.reload_changed();
    assert_eq!(assets.take_problems().to_string(), "a.hex: no such file");
    assert!(assets.get(&handle).is_none());

    files.insert("a.hex", "ff0000");
    assets.reload_changed();
    let revision = assets.revision(&handle);
    assert!(revision > 0 && assets.error(&handle).is_none());

    for _ in 0..2 {
        files.insert("a.hex", "\nred");
        assets.reload_changed();
        assets.reload_changed();
        assert_eq!(assets.take_problems().len(), 1);
    }
    assert_says(assets.error(&handle).unwrap(), "a.hex:2:");
    assert_eq!(assets.get(&handle).unwrap().colors, [Color::hex(0xff0000)]);
    assert_eq!(assets.revision(&handle), revision);
}

#[test]
fn a_model_follows_the_files_that_it_names() {
    let (files, mut assets) = empty();
    let mut gltf = Gltf::triangle();
    gltf.texture(&[]).set("images/0/uri", "../art/skin.png");
    files.insert("models/a.gltf", gltf.text("a.bin"));
    let handle = assets.load::<ModelAsset>("models/a.gltf");
    assert_says(assets.take_problems(), "buffer 0: cannot read \"a.bin\": no such file");

    let reloaded = |assets: &mut Assets| {
        assets.reload_changed();
        let model = assets.get(&handle).unwrap();
        (model.meshes[0].positions[1].x, model.surfaces[0].texture.clone().unwrap().texture)
    };
    files.insert("models/a.bin", gltf.binary.clone());
    assert_eq!(reloaded(&mut assets), (1.0, Texture::placeholder()));
    for red in [10, 20] {
        files.insert("art/skin.png", png(1, &[[red, 0, 0, 255]]));
        assert_eq!(reloaded(&mut assets).1.levels[0][0], red);
    }
    gltf.binary[..36].copy_from_slice(bytemuck::cast_slice(&TRIANGLE.map(|part| part * 3.0)));
    files.insert("models/a.bin", gltf.binary);
    assert_eq!(reloaded(&mut assets).0, 3.0);
}

#[test]
fn equal_images_share_a_texture_while_any_model_uses_it() {
    let (files, mut assets) = empty();
    let textures = [("a.glb", 1), ("b.glb", 1), ("c.glb", 2)].map(|(path, red)| {
        files.insert(path, Gltf::triangle().texture(&png(1, &[[red, 0, 0, 255]])).glb());
        let handle = assets.load::<ModelAsset>(path);
        Arc::downgrade(&assets.get(&handle).unwrap().surfaces[0].texture.as_ref().unwrap().texture)
    });
    assert!(textures[0].ptr_eq(&textures[1]) && !textures[0].ptr_eq(&textures[2]));
    assets.unload_unused();
    assert!(textures.iter().all(|texture| texture.strong_count() == 0));
}

#[test]
fn an_unused_index_is_taken_again_with_a_higher_revision() {
    let (files, mut assets) = empty();
    let [dropped, held] = ["a", "b"].map(|path| {
        files.insert(path, path);
        assets.load::<ShaderText>(path)
    });
    let (index, revision) = (dropped.index(), assets.revision(&dropped));
    drop(dropped);
    assets.unload_unused();
    assert_eq!(assets.get(&held).unwrap().0, "b");
    let next = assets.insert("c", ShaderText("c".into()));
    assert_eq!(next.index(), index);
    assert!(assets.revision(&next) > revision);
}

#[test]
fn an_asset_from_code_hides_the_file_until_it_is_removed() {
    let (files, mut assets) = empty();
    assets.insert("a", ShaderText("code".into()));
    files.insert("a", "file");
    assets.reload_changed();
    assets.unload_unused();
    let handle = assets.load::<ShaderText>("a");
    assert_eq!(assets.get(&handle).unwrap().0, "code");

    let revision = assets.revision(&handle);
    assert_eq!(assets.insert("a", ShaderText("newer".into())), handle);
    assert!(assets.revision(&handle) > revision);
    assets.remove::<ShaderText>("a");
    assert!(assets.get(&handle).is_none());
    assets.reload_changed();
    assert_eq!(assets.get(&handle).unwrap().0, "file");
}

#[test]
fn reports_are_queued_once_and_bounded() {
    let (_, mut assets) = empty();
    for expected in [1, 0] {
        (0..3).for_each(|_| assets.report(Problem::new("a", "the same")));
        assert_eq!(assets.take_problems().len(), expected);
    }
    (0..30_000).for_each(|number| assets.report(Problem::new("a", number)));
    let problems = assets.take_problems();
    assert_eq!(problems.len(), 10_001);
    assert_says(&problems[10_000], "more problems");
}

#[test]
fn a_games_own_asset_depends_on_the_siblings_that_it_reads() {
    struct Included(Vec<u8>);
    impl Asset for Included {
        fn import(file: &mut Import) -> Result<Self, Problem> {
            file.read_sibling(&file.text()?).map(Self)
        }
    }
    let (files, mut assets) = empty();
    files.insert("talk/index", "words");
    let handle = assets.load::<Included>("talk/index");
    assert_says(assets.take_problems(), "talk/index: cannot read \"words\": no such file");
    files.insert("talk/words", "hello");
    assets.reload_changed();
    assert_eq!(assets.get(&handle).unwrap().0, b"hello");
}
