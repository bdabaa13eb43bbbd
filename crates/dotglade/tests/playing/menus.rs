//! The ready-made menus, worked with keys, a pad and the pointer.

use dotglade::SettingsMenu;
use dotglade::input::InputEvent;
use dotglade::prelude::*;
use dotglade::storage::Storage;
use dotglade::ui::{AutoFocus, Choice, MenuItem, MenuRole, UiEvents};

use crate::{
    Playing, Progress, app, assert_no_problems, click, event, files, item, middle_of,
    point_and_click, position, tap, title,
};

fn focused_role(game: &mut Game) -> Option<MenuRole> {
    game.step(1);
    let focused = game.world.resource::<UiEvents>()?.focused()?;
    Some(game.world.get::<MenuItem>(focused)?.role)
}

fn status(game: &Game) -> &str {
    &game.world.get::<Text>(item(game, MenuRole::Status)).unwrap().text
}

/// Gives the focus to the button that names a control, and presses it.
fn ask_to_rebind(game: &mut Game, control: &str) -> Entity {
    let (button, _) = game.world.query::<&Button>().find(|(_, it)| it.label == control).unwrap();
    game.world.insert(button, AutoFocus);
    game.step(1);
    tap(game, "Enter");
    button
}

#[test]
fn keys_and_a_pad_both_go_through_every_menu() {
    for [down, left, accept, back, pause] in [
        ["Down", "Left", "Enter", "Escape", "Escape"],
        ["DpadDown", "DpadLeft", "South", "East", "Start"],
    ] {
        let mut game = app(&[]).state(title).start().unwrap();
        game.input.send(InputEvent::PadConnected(0));
        assert_eq!(focused_role(&mut game), Some(MenuRole::Play));
        tap(&mut game, accept);
        assert!(game.is_in::<Playing>() && game.world.query::<&MenuItem>().next().is_none());
        tap(&mut game, &[pause, down, accept, down, left, left].join(" "));
        assert!(game.is_in::<SettingsMenu>());
        assert!((game.sound.volume("music") - 0.9).abs() < 1e-6);
        tap(&mut game, back);
        assert_eq!(focused_role(&mut game), Some(MenuRole::Settings));
        tap(&mut game, &[down, accept].join(" "));
        assert!(game.is_in::<TitleMenu>() && !game.is_quitting());
        tap(&mut game, &[down, down, accept].join(" "));
        assert!(game.is_quitting());
        assert_eq!(position(&game, "hero"), Vec3::ZERO);
        assert_no_problems(&mut game);
    }
}

#[test]
fn the_pointer_changes_settings_which_the_next_run_has() {
    let storage = Storage::memory();
    let start = || app(&[]).storage(storage.clone()).state(title).start().unwrap();
    let mut game = start();
    click(&mut game, MenuRole::Settings);
    click(&mut game, MenuRole::Volume);
    click(&mut game, MenuRole::Fullscreen);
    let scale = middle_of(&game, item(&game, MenuRole::PixelScale));
    point_and_click(&mut game, scale + Vec2::X * 165.0);
    game.step(1);
    click(&mut game, MenuRole::Back);
    assert!(game.is_in::<TitleMenu>());
    game.advance(1.0);

    let again = start();
    assert_eq!(again.settings, game.settings);
    assert!(again.settings.fullscreen && again.sound.volume("master") == 0.5);
    assert_eq!(again.viewport().pixels_per_texel(), 1.0);
}

#[test]
fn no_pixel_scale_puts_the_way_back_out_of_reach() {
    for (width, height) in [(640, 360), (1280, 720), (1024, 768), (3840, 2160)] {
        let mut game =
            app(&[]).window_size(width, height).state(SettingsMenu::new).start().unwrap();
        game.settings.pixel_scale = Some(8);
        game.step(1);
        let scale = game.viewport().pixels_per_texel();
        assert_eq!(scale, (height / 240).min(8) as f32);
        for role in [MenuRole::PixelScale, MenuRole::Back] {
            let middle = middle_of(&game, item(&game, role));
            assert!(
                middle.min_element() > 0.0 && middle.x < width as f32 && middle.y < height as f32
            );
        }
    }
}

#[test]
fn a_rebinding_tells_of_its_conflict_is_kept_and_can_be_reset() {
    let storage = Storage::memory();
    let start = || app(&[]).storage(storage.clone()).state(SettingsMenu::new).start().unwrap();
    let mut game = start();
    let button = ask_to_rebind(&mut game, "F");
    assert_eq!(status(&game), "Press a key for Interact.");
    tap(&mut game, "Escape");
    assert!(game.is_in::<SettingsMenu>() && status(&game).is_empty());

    tap(&mut game, "Enter W");
    assert_eq!(status(&game), "W was for Move forward, which is now F.");
    assert_eq!(game.world.get::<Button>(button).unwrap().label, "W");

    let mut game = start();
    assert_eq!(game.input.prompt("interact"), "W");
    game.push_state(Playing);
    game.step(1);
    game.input.send(event("F", true));
    game.step(5);
    assert!(position(&game, "hero").length() > 0.1);
    game.pop_state();
    game.step(1);
    click(&mut game, MenuRole::ResetBindings);
    assert_eq!(start().input.prompt("interact"), "F");
}

#[test]
fn waiting_for_a_pad_that_is_not_there_ends_by_itself() {
    let mut game = app(&[]).state(SettingsMenu::new).start().unwrap();
    ask_to_rebind(&mut game, "A");
    assert!(game.input.is_listening());
    game.advance(7.0);
    assert!(!game.input.is_listening() && status(&game).is_empty());
}

#[test]
fn continue_shows_once_there_is_a_save() {
    let storage = Storage::memory();
    let start = || app(&[]).storage(storage.clone()).state(title).start().unwrap();
    let mut game = start();
    assert!(game.world.get::<Hidden>(item(&game, MenuRole::Continue)).is_some());
    game.world.insert(game.find("hero").unwrap(), Transform::at(3.0, 0.0, 4.0));
    game.save("one", &Progress { coins: 2 }).unwrap();

    let mut game = start();
    assert_eq!(focused_role(&mut game), Some(MenuRole::Continue));
    tap(&mut game, "Enter");
    assert!(game.is_in::<Playing>() && game.world.query::<&MenuItem>().next().is_none());
    assert_eq!(position(&game, "hero"), Vec3::new(3.0, 0.0, 4.0));
    assert_no_problems(&mut game);
}

#[test]
fn a_games_own_file_replaces_a_menu_even_while_it_is_open() {
    let source = files(&[]);
    let mut game = App::new().title("Glade").assets(source.clone()).state(title).start().unwrap();
    let own = r#"{"entities": [{"id": "mine", "UiNode": {}, "Text": {}, "MenuItem": {"role": "game_title"}}]}"#;
    source.insert("menus/title.json", own);
    game.reload_changed();
    game.step(1);
    assert_eq!(game.world.get::<Text>(game.find("mine").unwrap()).unwrap().text, "Glade");
}

#[test]
fn menus_speak_the_language_that_is_chosen() {
    let french = "language-name = Français\nmenu-back = Retour\nmenu-action-move-forward = Avancer";
    let app = app(&[("strings/en.ftl", "language-name = English"), ("strings/fr.ftl", french)]);
    let mut game = app.languages(["en", "fr"]).state(SettingsMenu::new).start().unwrap();
    let language = item(&game, MenuRole::Language);
    assert_eq!(game.world.get::<Choice>(language).unwrap().options, ["English", "Français"]);
    let back =
        |game: &Game| game.world.get::<Button>(item(game, MenuRole::Back)).unwrap().label.clone();
    game.world.insert(language, AutoFocus);
    game.step(1);
    tap(&mut game, "Right");
    assert_eq!(back(&game), "Retour");
    assert!(game.world.query::<&Text>().any(|(_, text)| text.text == "Avancer"));
    tap(&mut game, "Right");
    assert_eq!(back(&game), "Back");
    assert_no_problems(&mut game);
}

#[test]
fn a_menu_frees_the_mouse_and_gives_it_back() {
    let mut game = app(&[]).state(|| Playing).start().unwrap();
    game.input.capture_mouse(true);
    for (keys, is_captured) in
        [("Escape", false), ("Down Enter", false), ("Escape", false), ("Escape", true)]
    {
        tap(&mut game, keys);
        assert_eq!(game.input.is_mouse_captured(), is_captured);
    }
}

#[test]
fn the_key_that_pauses_also_resumes() {
    let bindings = r#"{"actions": {"pause": "P"}}"#;
    let mut game = app(&[("bindings.json", bindings)]).state(|| Playing).start().unwrap();
    for is_paused in [true, false, true] {
        tap(&mut game, "P");
        assert_eq!(game.is_in::<PauseMenu>(), is_paused);
    }
}
