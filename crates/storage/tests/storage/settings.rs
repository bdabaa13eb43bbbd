use std::fs;

use dotglade_assets::Problems;
use dotglade_storage::{Settings, Storage};
use glam::Vec2;

use crate::game::*;

fn chosen() -> Settings {
    let mut settings = Settings::default();
    settings.volumes.extend([("music".into(), 0.3), ("effects".into(), 1.0)]);
    (settings.fullscreen, settings.pixel_scale) = (true, Some(3));
    (settings.mouse_sensitivity, settings.language) = (0.1, Some("pt-BR".into()));
    settings.set("seed", u64::MAX);
    settings.set("margin", Vec2::new(0.1, 2.0));
    settings
}

fn load(bytes: impl AsRef<[u8]>) -> (Settings, Problems) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.json"), bytes).unwrap();
    Settings::load(&Storage::folder(folder.path()))
}

fn text_of(settings: &Settings) -> String {
    let storage = Storage::memory();
    settings.store(&storage).unwrap();
    storage.read("settings.json", |text, _| Ok(text.to_string())).0.unwrap()
}

#[test]
fn settings_come_back_however_the_file_is_saved() {
    assert_eq!(Settings::load(&Storage::memory()), Default::default());
    let text = text_of(&chosen());
    let typed = text.replace("pixel_scale", "PixelScale").replace("true,", "True, // Yes.");
    for bytes in as_people_save(&typed.replace("\n}", ",\n}")) {
        let (settings, problems) = load(bytes);
        assert_eq!((&settings, problems), (&chosen(), Problems::default()));
        assert_eq!(text_of(&settings), text);
        assert_eq!((settings.get("Seed"), settings.get::<bool>("seed")), (Some(u64::MAX), None));
        assert_eq!(settings.get("margin"), Some(Vec2::new(0.1, 2.0)));
    }
    let mut quieter = chosen();
    quieter.volumes.insert("music".into(), 0.2);
    assert_eq!(text_of(&quieter), text.replace("\"music\": 0.3", "\"music\": 0.2"));
}

#[test]
fn one_bad_value_costs_no_other() {
    type Loss = fn(&mut Settings);
    let cases: [(&str, &str, &str, Loss); 6] = [
        ("0.3", "30", ":5: volumes.music: must be from 0 to 2", |at| {
            _ = at.volumes.remove("music")
        }),
        ("0.3", "0,3", ":5: expected a name", |at| _ = at.volumes.remove("music")),
        ("true", "yes", ":7: unexpected yes", |at| at.fullscreen = false),
        ("fullscreen", "fulscreen", "Did you mean \"fullscreen\"", |at| at.fullscreen = false),
        (": 3,", ": \"3\",", ":8: pixel_scale: expected a whole", |at| at.pixel_scale = None),
        ("\"pt-BR\"", "pt-BR", ":10: unexpected pt-BR", |at| at.language = None),
    ];
    for (right, wrong, told, lose) in cases {
        let (settings, problems) = load(text_of(&chosen()).replace(right, wrong));
        let mut expected = chosen();
        lose(&mut expected);
        assert_says(&problems, &[told]);
        assert_eq!((settings, problems.len()), (expected, 1));
    }
}

#[test]
fn damaged_settings_fall_back_and_newer_ones_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (storage, path) = (Storage::folder(folder.path()), folder.path().join("settings.json"));
    chosen().store(&storage).unwrap();
    Settings::default().store(&storage).unwrap();
    Settings::default().store(&storage).unwrap();
    let whole = fs::read(&path).unwrap();
    for length in 0..whole.len() - 1 {
        fs::write(&path, &whole[..length]).unwrap();
        let (settings, problems) = Settings::load(&storage);
        assert_eq!(settings, chosen());
        assert_says(problems, &["its previous copy is used"]);
    }
    fs::write(&path, r#"{"fullscreen": true, "version": 2}"#).unwrap();
    let (settings, problems) = Settings::load(&storage);
    assert_eq!(settings, Settings::default());
    assert_says(problems, &["settings.json:1: this file is of version 2"]);
}

#[test]
fn a_value_that_no_file_holds_is_reported_and_the_rest_are_stored() {
    let (storage, mut settings) = (Storage::memory(), chosen());
    settings.set("gamma", f32::NAN);
    assert_says(settings.store(&storage).unwrap_err(), &["cannot store gamma: must be a finite"]);
    settings.volumes.insert("voice".into(), -1.0);
    assert!(settings.store(&storage).is_err());
    assert_eq!(Settings::load(&storage), (chosen(), Problems::default()));
}
