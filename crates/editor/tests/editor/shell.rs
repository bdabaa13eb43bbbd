//! The menus, the dialogs, the problems and the viewport.

use std::fs;

use dotglade_editor::Mode;
use dotglade_game::{Occasion, Recipe};
use dotglade_render::{Backend, Gpu, Output, Renderer};
use dotglade_sim::Transform;
use egui::{Event, Key, Modifiers, OutputCommand};

use crate::project::Project;
use crate::rig::Rig;

const CTRL: Modifiers = Modifiers::COMMAND;
const SCENE: &str = r#"{
  "entities": [
    // Where it all starts.
    { "Transform": { "position": [9, 9, 9], "rotation": [-35, 45, 0] }, "Camera": { "resolution": 90 } },
    { "Transform": { "rotation": [-50, 20, 0] }, "Sun": { "shadows": false } },
    { "id": "crate", "Transform": { "position": [1, 0, 0] }, "Shape": {} }
  ]
}
"#;

fn moved() -> String {
    SCENE.replace("[1, 0, 0]", "[2, 0, 0]")
}

/// With the crate moved, and not saved.
fn edited(files: &[(&str, &str)]) -> Rig {
    let mut rig = Rig::with_files(&[&[("level.json", SCENE)], files].concat());
    let key = rig.key("crate");
    rig.session().update::<Transform>(key, |place| place.position.x = 2.0);
    rig.run();
    assert_eq!(rig.text(), moved());
    rig
}

fn open_tabs(rig: &mut Rig) -> Vec<String> {
    rig.session().tabs().iter().map(|tab| tab.path().to_string()).collect()
}

fn says(rig: &Rig, part: &str) -> bool {
    rig.labels().iter().any(|label| label.contains(part))
}

#[test]
fn shortcuts_undo_redo_and_save() {
    let mut rig = edited(&[]);
    assert_eq!(rig.harness.state().title(), "*level.json - Dotglade");
    for (modifiers, redo) in [(CTRL | Modifiers::SHIFT, Key::Z), (CTRL, Key::Y)] {
        rig.chord(CTRL, Key::Z);
        assert_eq!(rig.text(), SCENE);
        rig.chord(modifiers, redo);
        assert_eq!(rig.text(), moved());
    }
    assert_eq!(rig.file("level.json"), SCENE);
    rig.chord(CTRL, Key::S);
    assert_eq!(rig.file("level.json"), moved());
    assert_eq!(rig.harness.state().title(), "level.json - Dotglade");
}

#[test]
fn entities_are_duplicated_cut_pasted_and_deleted() {
    let mut rig = Rig::new(SCENE);
    let shapes = |rig: &Rig| rig.text().matches("Shape").count();
    rig.select("crate");
    rig.chord(CTRL, Key::D);
    assert_eq!(shapes(&rig), 2);
    rig.tap(Key::Delete);
    assert_eq!(rig.text(), SCENE);

    rig.select("crate");
    rig.event(Event::Cut);
    let [OutputCommand::CopyText(text)] = &rig.harness.output().platform_output.commands[..] else {
        panic!("nothing went to the clipboard");
    };
    let pasted = Event::Paste(text.clone());
    assert_eq!(shapes(&rig), 0);
    rig.event(pasted);
    assert!(shapes(&rig) == 1 && rig.session().find("crate").is_some());
}

#[test]
fn a_text_field_keeps_its_keys_and_saving_takes_its_text() {
    let mut rig = edited(&[]);
    rig.select("crate");
    rig.tap(Key::F2);
    rig.chord(CTRL, Key::Z);
    rig.chord(CTRL, Key::A);
    rig.tap(Key::Delete);
    rig.event(Event::Paste("barrel".into()));
    assert_eq!(rig.text(), moved());
    rig.chord(CTRL, Key::S);
    assert_eq!(rig.file("level.json"), moved().replace("crate", "barrel"));
}

#[test]
fn nothing_that_leaves_unsaved_work_happens_unasked() {
    let mut rig = edited(&[]);
    for key in [Some(Key::N), Some(Key::W), Some(Key::Q), None] {
        match key {
            Some(key) => rig.chord(CTRL, key),
            None => rig.harness.state_mut().ask_to_quit(),
        }
        rig.run();
        assert!(rig.has("Save your changes?"), "{key:?}");
        rig.screenshot("shell-unsaved");
        rig.tap(Key::Escape);
        assert!(!rig.has("Save your changes?") && !rig.harness.state().has_quit());
        assert_eq!((rig.text(), rig.file("level.json")), (moved(), SCENE.into()));
    }
    rig.chord(CTRL, Key::N);
    rig.click("Leave unsaved");
    assert_eq!(open_tabs(&mut rig), ["level.json", "untitled.json"]);
    rig.click("Close level.json");
    rig.click("Don't save");
    assert_eq!(open_tabs(&mut rig), ["untitled.json"]);
    assert_eq!(rig.file("level.json"), SCENE);
    rig.chord(CTRL, Key::Q);
    assert!(rig.harness.state().has_quit());
}

#[test]
fn quitting_saves_every_tab_and_asks_for_missing_names() {
    let mut rig = edited(&[]);
    rig.session().new_scene();
    rig.session().paste(r#"{ "id": "lamp", "PointLight": {} }"#);
    rig.chord(CTRL, Key::Q);
    rig.tap(Key::Enter);
    assert!(rig.has("Save the scene as") && !rig.harness.state().has_quit());
    rig.type_text("rooms/hall");
    rig.tap(Key::Enter);
    assert!(rig.harness.state().has_quit());
    assert_eq!(rig.file("level.json"), moved());
    assert!(rig.file("rooms/hall.json").contains("lamp"));
}

#[test]
fn save_as_stays_in_the_folder_and_asks_before_it_replaces() {
    let mut rig = edited(&[("other.json", "{}")]);
    rig.chord(CTRL | Modifiers::SHIFT, Key::S);
    for (name, fault) in [("..\\out", "outside"), ("/out", "outside"), ("a?", "'?'"), (" ", "name")]
    {
        rig.type_into("File name", name);
        assert!(rig.has("Save the scene as") && says(&rig, fault), "{name}");
    }
    rig.type_into("File name", "other");
    assert!(rig.has("Replace the file?"));
    assert_eq!(rig.file("other.json"), "{}");
    rig.click("Replace");
    assert_eq!((rig.file("other.json"), rig.file("level.json")), (moved(), SCENE.into()));
    assert_eq!(open_tabs(&mut rig), ["other.json"]);
}

#[test]
fn a_scene_is_opened_from_a_folder_and_one_of_only_ui_opens_in_ui() {
    let hud = r#"{ "entities": [{ "UiNode": {}, "Sprite": {} }] }"#;
    let mut rig = Rig::with_files(&[("level.json", SCENE), ("ui/hud.json", hud)]);
    rig.click("File");
    let open = rig.labels().into_iter().find(|label| label.starts_with("Open…")).unwrap();
    rig.click(&open);
    rig.type_into("File name", "absent");
    assert!(rig.has("There is no absent.json."));
    rig.screenshot("shell-open");
    rig.click("ui/");
    rig.double_click("hud.json");
    assert_eq!((rig.text(), rig.session().mode), (hud.into(), Mode::Ui));
    rig.click("Tab level.json");
    assert_eq!((rig.text(), rig.session().mode), (SCENE.into(), Mode::Scene));
}

#[test]
fn a_failed_save_is_shown_and_stops_a_quit() {
    let mut rig = edited(&[]);
    let file = rig.root().join("level.json");
    let writable = fs::metadata(&file).unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    fs::set_permissions(&file, locked).unwrap();
    rig.chord(CTRL, Key::Q);
    rig.click("Save");
    assert!(rig.has("The scene was not saved") && says(&rig, "read-only"));
    assert!(!rig.harness.state().has_quit());
    assert_eq!(rig.file("level.json"), SCENE);
    fs::set_permissions(&file, writable).unwrap();
    rig.click("Try again");
    assert!(rig.harness.state().has_quit());
    assert_eq!(rig.file("level.json"), moved());
}

#[test]
fn a_conflict_is_shown_and_either_side_can_win() {
    let theirs = SCENE.replace("crate", "barrel");
    for (answer, kept) in [("Keep mine", moved()), ("Reload", theirs.clone())] {
        let mut rig = edited(&[]);
        rig.write("level.json", &theirs);
        rig.wait(2.0);
        assert!(rig.has("The file has changed"));
        rig.click("Cancel");
        rig.wait(2.0);
        assert!(!rig.has("The file has changed"));
        rig.chord(CTRL, Key::S);
        assert_eq!(rig.file("level.json"), theirs);
        rig.click(answer);
        assert_eq!((rig.text(), rig.file("level.json")), (kept.clone(), kept));
    }
}

#[test]
fn work_is_offered_after_a_crash() {
    let restart = |Rig { harness, project, .. }: Rig| {
        drop(harness);
        let session = project.open("level.json");
        Rig::over(project, session, false)
    };
    let mut rig = edited(&[]);
    rig.wait(2.0);
    let mut rig = restart(rig);
    rig.click("Ask next time");
    let mut rig = restart(rig);
    assert_eq!(rig.text(), SCENE);
    rig.click("Recover");
    assert_eq!((rig.text(), rig.file("level.json")), (moved(), SCENE.into()));
    rig.chord(CTRL, Key::Q);
    rig.click("Don't save");
    assert!(!restart(rig).has("Recover"));
}

#[test]
fn a_problem_leads_to_its_entity() {
    let mut rig = Rig::new(&SCENE.replace(r#""Shape": {}"#, r#""Model": { "path": "gone.glb" }"#));
    rig.click("1 problem");
    let row = rig.labels().into_iter().find(|label| label.contains("gone.glb")).unwrap();
    assert!(row.starts_with("level.json:6"), "{row}");
    rig.click(&row);
    rig.screenshot("shell-problems");
    let key = rig.key("crate");
    assert_eq!(rig.session().selection(), [key]);
}

#[test]
fn the_picture_is_drawn_only_after_a_change() {
    let mut rig = Rig::new(SCENE);
    let drawn = |rig: &Rig| rig.harness.state().pictures_drawn();
    rig.wait(1.0);
    let before = drawn(&rig);
    rig.move_to(rig.rect("File").center());
    rig.move_to(rig.rect("Viewport").center());
    rig.wait(5.0);
    assert_eq!(drawn(&rig), before);
    let delay = rig.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
    assert!(!delay.is_zero(), "{:?}", rig.harness.ctx.repaint_causes());
    rig.write("level.json", &moved());
    rig.wait(2.0);
    assert!(drawn(&rig) > before);
}

#[test]
fn the_game_view_is_the_renderers_picture_at_any_density() {
    let project = Project::new(&[("level.json", SCENE)]);
    let session = project.open("level.json");
    let recipe = Recipe { scene: Some("level.json".into()), ..Recipe::default() };
    let mut game = recipe.start(session.assets(), Occasion::Headless, &mut |_| {}).unwrap();
    let mut renderer = Renderer::new(pollster::block_on(Gpu::headless(Backend::Best)).unwrap());
    let mut rig = Rig::over(project, session, true);
    rig.session().mode = Mode::Game;
    for density in [1.0, 1.25] {
        rig.harness.set_pixels_per_point(density);
        rig.run();
        let editor = rig.harness.state();
        let place = editor.view().unwrap().rect * density;
        let whole = editor.painter().unwrap().screenshot(&rig.harness.ctx, rig.harness.output());
        let [left, top, width, height] =
            [place.left(), place.top(), place.width(), place.height()].map(|it| it.round() as u32);
        game.set_window_size(width, height);
        game.settle();
        game.draw(&mut renderer, Output::Offscreen).unwrap();
        let (whole, truth) = (whole.unwrap(), renderer.picture().unwrap());
        assert_ne!(truth.pixel(0, 0), truth.pixel(width / 2 + 30, height / 2 + 20));
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            assert_eq!(whole.pixel(left + x, top + y), truth.pixel(x, y), "{x}, {y} in {place}");
        }
    }
}
