//! What the viewport, and then the game, draws of what was edited.

use std::f32::consts::TAU;

use dotglade_assets::{Assets, FolderSource};
use dotglade_game::{Occasion, Recipe};
use dotglade_render::{Backend, Gpu, Output, Renderer};
use egui::{Key, Modifiers};
use glam::{Vec2, vec2};

use super::scene;
use crate::rig::Rig;

const FONT: &[u8] = include_bytes!("../../../../../games/last-lantern/assets/ui/wick.ttf");

fn renderer() -> Renderer {
    Renderer::new(pollster::block_on(Gpu::headless(Backend::default())).unwrap())
}

#[test]
fn a_change_in_the_inspector_shows_at_once() {
    const RED: [u8; 3] = [255, 0, 0];
    const BLUE: [u8; 3] = [0, 0, 255];
    let entities = r##"{"id": "label", "UiNode": {"position": [0, -80], "size": [300, 90]}, "Text": {"text": "Lantern", "size": 24, "color": "#ff0000"}},
{"id": "bar", "UiNode": {"position": [0, 80], "size": [200, 80]}, "Sprite": {"color": "#0000ff", "fill": "horizontal"}}"##;
    let mut rig = Rig::with_files(&[("hud.json", &scene(entities))]);
    rig.project.write("wick.ttf", FONT);
    let half = |x, _| image::Rgba([255, 255, 255, if x == 0 { 255_u8 } else { 0 }]);
    image::RgbaImage::from_fn(4, 1, half).save(rig.root().join("quarter.png")).unwrap();

    // It draws the viewport's last frame. A device in the rig would draw every one.
    let mut renderer = renderer();
    let mut count = |rig: &mut Rig, color: [u8; 3]| {
        rig.session().game_mut().draw(&mut renderer, Output::Offscreen).unwrap();
        renderer.picture().unwrap().pixels().iter().filter(|it| **it == color).count()
    };

    // One pixel to a texel, so that no colours are blended.
    let rows = rig.harness.state().view().unwrap().rect.height();
    rig.type_into("Rows", &rows.to_string());
    rig.select("label");
    rig.click("UiNode component");
    let first = count(&mut rig, RED);
    rig.type_into("Text.threshold", "0.9");
    let thin = count(&mut rig, RED);
    rig.type_into("Text.threshold", "0.1");
    let bold = count(&mut rig, RED);
    assert!(0 < thin && thin < first && first < bold, "{thin}, {first} and {bold}");
    rig.type_into("Text.size", "48");
    let large = count(&mut rig, RED);
    assert!((3 * bold..5 * bold).contains(&large), "{bold} and {large}");
    rig.click("Text.font");
    rig.click("Choose wick.ttf");
    let other = count(&mut rig, RED);
    assert!(other > 0 && other != large);
    rig.click("Text.text");
    rig.chord(Modifiers::COMMAND, Key::A);
    rig.type_text("L");
    assert!((1..other / 3).contains(&count(&mut rig, RED)), "while it is typed");

    rig.click_at(rig.on("bar", 0.5, 0.5));
    let full = count(&mut rig, BLUE) as f32;
    rig.type_into("Sprite.amount", "0.5");
    assert!((count(&mut rig, BLUE) as f32 / full - 0.5).abs() < 0.02);
    rig.click("Sprite.path");
    rig.click("Choose quarter.png");
    assert!((count(&mut rig, BLUE) as f32 / full - 0.25).abs() < 0.02);
}

#[test]
fn a_hud_with_a_cooldown_is_built_from_nothing() {
    let mut rig = Rig::with_files(&[("hud.json", &scene(""))]);
    rig.shape("16:9");
    let preset = |rig: &mut Rig, name| {
        rig.click("Anchor presets");
        rig.click_with(Modifiers::ALT, rig.rect(name).center());
    };
    rig.click("Add sprite");
    rig.type_into("Sprite.color", "#ffcd75");
    preset(&mut rig, "Bottom right");
    rig.pull(Modifiers::NONE, rig.on("sprite", 0.0, 0.0), [-32.0, -32.0]);
    rig.pull(Modifiers::NONE, rig.on("sprite", 0.4, 0.4), [-16.0, -16.0]);

    rig.click("Add sprite");
    preset(&mut rig, "Fill");
    rig.type_into("Sprite.color", "#29366f");
    rig.click("Sprite.fill");
    rig.click("Radial");
    rig.type_into("Sprite.amount", "0.4");

    rig.click_at(rig.texel(100.0, 100.0));
    rig.click("Add text");
    rig.click("Text.text");
    rig.chord(Modifiers::COMMAND, Key::A);
    rig.type_text("Score 0");
    preset(&mut rig, "Top left");
    rig.click_at(rig.on("sprite", 0.3, 0.3));
    rig.screenshot("ui-hud");
    rig.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(rig.file("hud.json"), rig.text());

    // In a narrower window than it was made in, where only its anchors keep it in the corner.
    let recipe = Recipe {
        scene: Some("hud.json".into()),
        window_size: [480, 360].into(),
        ..Recipe::default()
    };
    let assets = Assets::new(FolderSource::game(rig.root()));
    let mut game = recipe.start(assets, Occasion::Headless, &mut |_| {}).unwrap();
    game.step(1);
    let mut renderer = renderer();
    game.draw(&mut renderer, Output::Offscreen).unwrap();
    let picture = renderer.picture().unwrap();
    assert!(game.take_problems().is_empty());

    let (centre, background, mut letters) = (vec2(432.0, 312.0), picture.pixels()[480 * 180], 0);
    for (at, &color) in picture.pixels().iter().enumerate() {
        let pixel = vec2((at % 480) as f32, (at / 480) as f32) + 0.5;
        let from_centre: Vec2 = pixel - centre;
        let turn = from_centre.x.atan2(-from_centre.y).rem_euclid(TAU) / TAU;
        if from_centre.abs().max_element() > 32.0 {
            letters += usize::from(color == [255; 3]);
            assert!(color == background || pixel.cmplt(vec2(60.0, 16.0)).all(), "at {pixel}");
        } else if (turn - 0.4).abs() * TAU * from_centre.length() > 1.0 {
            let expected = if turn < 0.4 { [0x29, 0x36, 0x6f] } else { [0xff, 0xcd, 0x75] };
            assert_eq!(color, expected, "at {pixel} of {}", rig.text());
        }
    }
    assert!(letters > 50);
}
