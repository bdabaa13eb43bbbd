//! The inspector, and a room that is built with the panels alone.

use std::collections::BTreeMap;

use dotglade_assets::{AssetPath, Color};
use dotglade_ecs::{Component, Entity, Field};
use dotglade_game::{Occasion, Recipe};
use dotglade_render::{Backend, Gpu, Output, Renderer};
use dotglade_sim::{Animator, PointLight, Posed};
use egui::{Event, Key, Modifiers, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use glam::Vec3;

use crate::hierarchy::{TORCH, create, quick_click};
use crate::project::Project;
use crate::rig::Rig;

fn scene(entities: &str) -> String {
    format!("{{\"version\": 1, \"entities\": [\n{entities}\n]}}\n")
}

/// With the entity `it` selected.
fn inspecting(entities: &str, others: &[(&str, &str)]) -> Rig {
    let mut rig = Rig::with_files(&[&[("level.json", &*scene(entities))], others].concat());
    rig.select("it");
    rig
}

#[track_caller]
fn shown(rig: &Rig, label: &str) -> String {
    rig.harness.get_by_label(label).accesskit_node().value().unwrap_or_default()
}

#[track_caller]
fn assert_holds(rig: &Rig, text: &str) {
    assert!(rig.text().contains(text), "no {text} in {}", rig.text());
}

/// Clicks a box, types over its text and presses Enter, in as few frames as a quick hand would.
#[track_caller]
fn fill(rig: &mut Rig, label: &str, text: &str) {
    quick_click(rig, label);
    let (key, modifiers) = (Key::Enter, Modifiers::NONE);
    let enter = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    rig.harness.input_mut().events.extend([Event::Text(text.into()), enter(true), enter(false)]);
    rig.harness.run_steps(2);
}

fn undo(rig: &mut Rig) {
    rig.chord(Modifiers::COMMAND, Key::Z);
}

/// Scrolls the inspector to its end.
fn scroll_down(rig: &mut Rig) {
    rig.scroll(rig.rect("Id").center() + vec2(0.0, 200.0), vec2(0.0, -4000.0));
}

#[test]
fn a_typed_number_is_one_step_within_its_range_and_can_be_reset() {
    let entity = r#"{"id": "it", "Transform": {"position": [0.123456, 2, 3]}, "SpotLight": {}}"#;
    let mut rig = inspecting(entity, &[]);
    rig.click("Transform.position.x");
    rig.tap(Key::Enter);
    fill(&mut rig, "SpotLight.range", "wide");
    rig.click("SpotLight.range");
    rig.type_text("3");
    rig.tap(Key::Escape);
    assert_eq!(rig.text(), scene(entity));

    fill(&mut rig, "Transform.position.y", "10 - 3*2,5");
    assert_eq!(rig.text(), scene(&entity.replace(", 2,", ", 2.5,")));
    undo(&mut rig);
    assert_eq!(rig.text(), scene(entity));
    assert!(!rig.has("Reset SpotLight.softness"));
    fill(&mut rig, "SpotLight.softness", "7");
    assert_holds(&rig, r#""SpotLight": {"softness": 1}"#);
    rig.screenshot("inspector-numbers");
    rig.click("Reset SpotLight.softness");
    assert_eq!(rig.text(), scene(entity));
}

#[test]
fn tab_goes_on_and_a_half_typed_value_stays_with_its_entity() {
    let mut rig =
        inspecting(r#"{"id": "it", "Transform": {}}, {"id": "other", "Transform": {}}"#, &[]);
    rig.click("Transform.position.x");
    rig.type_text("1");
    rig.tap(Key::Tab);
    rig.type_text("2");
    rig.click("other");
    assert_holds(
        &rig,
        r#""it", "Transform": {"position": [1, 2, 0]}}, {"id": "other", "Transform": {}}"#,
    );
    assert_eq!(shown(&rig, "Transform.position.y"), "0");
}

#[test]
fn a_half_typed_value_that_is_scrolled_out_of_view_stays_with_its_entity() {
    let tall = r#""Transform": {}, "Shape": {}, "Material": {}, "SpotLight": {}"#;
    let entities = format!(r#"{{"id": "it", {tall}}}, {{"id": "other", {tall}}}"#);
    let mut rig = inspecting(&entities, &[]);
    rig.click("Transform.position.x");
    rig.type_text("7");
    scroll_down(&mut rig);
    assert!(rig.rect("Transform.position.x").bottom() < 0.0);
    rig.click("other");
    rig.scroll(rig.rect("SpotLight component").center(), vec2(0.0, 4000.0));
    assert_eq!(shown(&rig, "Transform.position.x"), "0");
    assert_eq!(rig.text(), scene(&entities.replacen("{}", r#"{"position": [7, 0, 0]}"#, 1)));
}

#[test]
fn a_drag_is_one_step_and_an_angle_passes_ninety_degrees() {
    let entity = r#"{"id": "it", "Transform": {}}"#;
    let mut rig = inspecting(entity, &[]);
    let from = rig.rect("Transform.rotation.x").center();
    rig.drag(from, from - vec2(120.0, 0.0));
    assert_eq!(shown(&rig, "Transform.rotation.x"), "-120°");
    let key = rig.key("it");
    let up = rig.session().world_affine(key).transform_vector3(Vec3::Y);
    assert!(up.abs_diff_eq(Vec3::new(0.0, -0.5, -(0.75f32.sqrt())), 1e-5), "{up}");
    undo(&mut rig);
    assert_eq!(rig.text(), scene(entity));
}

/// Hands out loot.
#[derive(Component, Clone, Default)]
struct Chest {
    /// How many coins
    /// it `holds`.
    #[field(max = 99)]
    coins: u32,
    wood: Wood,
    lock: Option<Lock>,
    items: Vec<String>,
    odds: BTreeMap<String, f32>,
    owner: Option<Entity>,
    #[field(asset = "texture")]
    label: Option<AssetPath>,
}

#[derive(Field, Clone, Default)]
enum Wood {
    #[default]
    Pine,
    DarkOak,
}

#[derive(Field, Clone, Default)]
struct Lock {
    is_rusty: bool,
    color: Option<Color>,
}

#[test]
fn a_games_own_component_is_edited_with_no_editor_code() {
    let level = scene(r#"{"id": "it"}, {"id": "hero"}, {"Sun": {}}"#);
    let project = Project::new(&[("level.json", &level), ("a.wgsl", "")]);
    std::fs::create_dir(project.root().join("art")).unwrap();
    image::RgbaImage::new(2, 2).save(project.root().join("art/tag.png")).unwrap();
    let mut recipe = Recipe::default();
    recipe.registry.register::<Chest>();
    let mut session = project.session(recipe);
    session.open("level.json").unwrap();
    let mut rig = Rig::over(project, session, false);
    rig.click("it");
    rig.click("Add component");
    rig.type_text("ches");
    assert!(rig.has("Choose Chest") && !rig.has("Choose Camera"));
    rig.tap(Key::Enter);

    rig.wait(1.0);
    let coins = rig.rect("Coins").center();
    (0..4).for_each(|step| rig.move_to(coins + vec2(step as f32, 0.0)));
    rig.wait(1.0);
    assert!(rig.has("How many coins it holds.") && rig.has("At most 99"), "{:?}", rig.labels());
    fill(&mut rig, "Chest.coins", "250");
    for label in ["Chest.wood", "Dark oak", "Set Chest.lock", "Chest.lock.is_rusty"] {
        rig.click(label);
    }
    for (at, item) in ["rope", "key", "map"].into_iter().enumerate() {
        rig.click("Add to Chest.items");
        fill(&mut rig, &format!("Chest.items.{at}"), item);
    }
    for label in ["Arrange Chest.items.0", "Remove", "Arrange Chest.items.1", "Move earlier"] {
        rig.click(label);
    }
    for name in ["gold", "dust"] {
        rig.click("Add to Chest.odds");
        rig.type_text(name);
        rig.tap(Key::Enter);
    }
    rig.click("Remove Chest.odds.dust");
    fill(&mut rig, "Key of Chest.odds.gold", "gem");
    fill(&mut rig, "Chest.odds.gem", "1/4");
    rig.drag(rig.rect("hero").center(), rig.rect("Chest.owner").center());
    assert_eq!(shown(&rig, "Chest.owner"), "hero");
    rig.click("Chest.owner");
    rig.click("Choose Sun");
    rig.click("Chest.label");
    assert!(!rig.has("Choose a.wgsl"));
    rig.screenshot("inspector-own");
    rig.click("Choose art/tag.png");

    let saved: serde_json::Value = serde_json::from_str(&rig.text()).unwrap();
    let wanted = serde_json::json!({
        "coins": 99, "wood": "dark_oak", "lock": {"is_rusty": true}, "items": ["map", "key"],
        "odds": {"gem": 0.25}, "owner": "sun", "label": "art/tag.png",
    });
    assert_eq!(saved["entities"][0]["Chest"], wanted);
    rig.click("Options of Chest");
    rig.click("Remove component");
    assert_holds(&rig, r#"{"id": "it"}"#);
}

#[test]
fn colours_are_typed_or_picked_and_make_ramps() {
    let mut rig = inspecting(r#"{"id": "it", "Shape": {}, "Material": {}}"#, &[]);
    fill(&mut rig, "Material.color", "F80");
    assert_holds(&rig, r##""color": "#ff8800""##);
    let before = rig.text();
    rig.click("Pick Material.color");
    let hues = rig.rect("Hue");
    rig.drag(hues.left_center() + vec2(9.0, 0.0), hues.center());
    assert_holds(&rig, r##""color": "#00ffff""##);
    rig.screenshot("inspector-color");
    rig.tap(Key::Escape);
    undo(&mut rig);
    assert_eq!(rig.text(), before);

    rig.click("Add to Material.ramp");
    rig.click("Add to Material.ramp");
    rig.click("Pick Material.ramp.1");
    fill(&mut rig, "Hex", "#203040");
    rig.click("Move earlier");
    assert_holds(&rig, r##""ramp": ["#203040", "#ffffff"]"##);
}

#[test]
fn text_of_several_lines_shows_as_it_is_typed_and_is_one_step() {
    let entity = r#"{"id": "it", "Text": {}}"#;
    let mut rig = inspecting(entity, &[]);
    rig.click("Text.text");
    rig.type_text("Game");
    rig.tap(Key::Enter);
    rig.type_text("over");
    assert_holds(&rig, r#""text": "Game\nover""#);
    rig.screenshot("inspector-text");
    rig.click("it");
    undo(&mut rig);
    assert_eq!(rig.text(), scene(entity));
}

#[test]
fn a_shaders_parameters_show_as_it_declares_them() {
    let shader = "// var<uniform> gone: f32;\n/* var<uniform> /* too */ lost: f32; */
        var<uniform> amount: f32 = 0.4; // How much is eaten.
        var <uniform> steps : u32 = 3u;
        var<uniform> drift: vec2<f32> = vec2(1.0, -2.5);
        var<uniform> tint: vec3f = vec3f(1.0);
        var pattern: texture_2d<f32>;
        fn surface(s: Surface) -> Surface { var out: Surface = s; return out; }";
    let entity = r#"{"id": "it", "Shape": {}, "Material": {"shader": "eat.wgsl"}}"#;
    let mut rig = inspecting(entity, &[("eat.wgsl", shader)]);
    scroll_down(&mut rig);
    let inputs = ["amount", "steps", "drift.y", "tint"]
        .map(|it| shown(&rig, &format!("Material.params.{it}")));
    assert_eq!(inputs, ["0.4", "3", "-2.5", "#ffffff"]);
    assert!(rig.has("Material.textures.pattern") && !rig.has("Gone") && !rig.has("Lost"));
    fill(&mut rig, "Material.params.drift.x", "4");
    fill(&mut rig, "Material.params.steps", "4.7");
    fill(&mut rig, "Material.params.tint", "#80c0ff");
    rig.screenshot("inspector-shader");
    rig.click("Reset Material.params.tint");
    assert_holds(&rig, r#""params": {"drift": [4, -2.5], "steps": 5}"#);
    assert_eq!(rig.session().findings(), []);
}

#[test]
fn several_entities_change_together_and_keep_their_other_numbers() {
    let entities = r#"{"id": "it", "Transform": {"position": [1, 0, 0]}, "Sun": {}},
{"id": "other", "Transform": {"position": [2, 0, 0]}}"#;
    let mut rig = inspecting(entities, &[]);
    rig.click_with(Modifiers::COMMAND, rig.rect("other").center());
    assert_eq!(shown(&rig, "Transform.position.x"), "—");
    assert!(!rig.has("Sun component"));
    fill(&mut rig, "Transform.position.y", "5");
    assert_eq!(rig.text(), scene(&entities.replace(", 0, 0]", ", 5, 0]")));
    undo(&mut rig);
    assert_eq!(rig.text(), scene(entities));
}

#[test]
fn overrides_are_marked_and_reverted_by_field_and_whole() {
    let entity = r#"{"id": "it", "prefab": "torch.json"}"#;
    let mut rig = inspecting(entity, &[("torch.json", TORCH)]);
    rig.click("Unfold it");
    rig.click("flame");
    assert!(!rig.has("Revert PointLight.range") && !rig.has("Reset PointLight.range"));
    fill(&mut rig, "PointLight.range", "2");
    rig.click("PointLight.shadows");
    rig.screenshot("inspector-overrides");
    rig.click("Revert PointLight.range");
    assert_eq!(shown(&rig, "PointLight.range"), "6");
    assert_holds(&rig, r#""overrides": {"flame": {"PointLight": {"shadows": false}}}"#);
    for label in ["stick", "Options of Shape", "Remove component", "it"] {
        rig.click(label);
    }
    assert!(rig.has("stick · Shape: removed") && rig.has("flame · PointLight: shadows"));
    rig.screenshot("inspector-instance");
    rig.click("Revert all");
    assert_eq!((rig.text(), rig.file("torch.json")), (scene(entity), TORCH.into()));
}

#[test]
fn an_unknown_component_is_shown_and_kept() {
    let mut rig = inspecting(r#"{"id": "it", "Mana": {"left": 3}, "Sun": {}}"#, &[]);
    assert!(rig.has("Mana component") && rig.has(r#"{"left": 3}"#));
    fill(&mut rig, "Sun.intensity", "2");
    rig.screenshot("inspector-unknown");
    assert_holds(&rig, r#""Mana": {"left": 3}, "Sun": {"intensity": 2}"#);
    rig.click("Remove Mana");
    assert_holds(&rig, r#"{"id": "it", "Sun""#);
}

#[test]
fn values_are_live_in_play_and_never_reach_the_file() {
    let entity =
        r#"{"id": "it", "Transform": {}, "Velocity": {"linear": [6, 0, 0]}, "PointLight": {}}"#;
    let mut rig = inspecting(entity, &[]);
    rig.tap(Key::F5);
    rig.harness.run_steps(10);
    assert!(shown(&rig, "Transform.position.x").parse::<f32>().unwrap() > 0.5);
    fill(&mut rig, "PointLight.range", "3");
    let key = rig.key("it");
    assert_eq!(rig.session().get::<PointLight>(key).unwrap().range, 3.0);
    rig.tap(Key::F8);
    assert_eq!([shown(&rig, "Transform.position.x"), shown(&rig, "PointLight.range")], ["0", "8"]);
    assert_eq!(rig.text(), scene(entity));
}

#[test]
fn a_clip_is_scrubbed_and_played_at_its_pose_rate_with_no_change_to_the_file() {
    let level = scene(r#"{"id": "it", "Model": {"path": "gnome.glb"}, "Animator": {}}"#);
    let project = Project::new(&[("level.json", &level)]);
    project.write("gnome.glb", include_bytes!("../../../starter/assets/gnome.glb"));
    let session = project.open("level.json");
    let mut rig = Rig::over(project, session, false);
    rig.click("it");
    rig.click("Clip to play");
    rig.click("Choose walk");
    assert_holds(&rig, r#""Animator": {"clip": "walk"}"#);
    let (key, chosen) = (rig.key("it"), rig.text());
    let pose = |rig: &mut Rig| rig.session().get::<Posed>(key).unwrap().nodes.clone();
    let first = pose(&mut rig);
    let bar = rig.rect("Time in the clip");
    rig.drag(bar.left_center() + vec2(2.0, 0.0), bar.center());
    assert_ne!(pose(&mut rig), first);
    rig.screenshot("inspector-animator");
    rig.click("Play the clip");
    let changes_in_a_second = |rig: &mut Rig| {
        // With no time given, each frame takes a sixtieth of a second.
        rig.harness.input_mut().time = None;
        let poses: Vec<_> = (0..=60).map(|_| (rig.harness.step(), pose(rig)).1).collect();
        poses.windows(2).filter(|pair| pair[0] != pair[1]).count()
    };
    let changes = changes_in_a_second(&mut rig);
    assert!((11..=14).contains(&changes), "{changes}");
    assert_eq!(rig.text(), chosen);
    fill(&mut rig, "Pose rate", "6");
    let changes = changes_in_a_second(&mut rig);
    assert!((5..=7).contains(&changes), "{changes}");
    rig.click("Stop the clip");
    assert_eq!(pose(&mut rig), first);
    assert_eq!(rig.session().get::<Animator>(key).unwrap().time, 0.0);
    assert_holds(&rig, r#""Animator": {"clip": "walk", "poses_per_second": 6}"#);
}

#[test]
fn a_lit_room_is_built_from_nothing_saved_and_drawn_by_the_engine() {
    let mut rig = Rig::new(&scene(""));
    let mut build = |group, what, id, fields: &[(&str, &str)]| {
        create(&mut rig, group, what);
        for (label, text) in [&[("Id", id)], fields].concat() {
            fill(&mut rig, label, text);
        }
    };
    let [x, y, z] = ["Transform.position.x", "Transform.position.y", "Transform.position.z"];
    let [wide, high, deep] = ["Transform.scale.x", "Transform.scale.y", "Transform.scale.z"];
    let (shapes, color) = (Some("Shapes"), "Material.color");
    build(shapes, "plane", "floor", &[(wide, "8"), (deep, "8")]);
    build(
        shapes,
        "cube",
        "north",
        &[(y, "1.5"), (z, "-4"), (wide, "8"), (high, "3"), (color, "#f22")],
    );
    build(
        shapes,
        "cube",
        "west",
        &[(x, "-4"), (y, "1.5"), (deep, "8"), (high, "3"), (color, "#22f")],
    );
    build(shapes, "cube", "crate", &[(x, "1.5"), (y, "0.5")]);
    build(
        Some("Lights"),
        "point light",
        "lamp",
        &[("PointLight.range", "12"), ("PointLight.color", "#fff")],
    );
    build(
        None,
        "camera",
        "eye",
        &[("Camera.resolution", "180"), ("Camera.ambient", "#222"), ("Camera.background", "#030")],
    );
    rig.chord(Modifiers::COMMAND, Key::S);
    rig.click("north");
    rig.screenshot("room");

    let assets = dotglade_assets::Assets::new(dotglade_assets::FolderSource::game(rig.root()));
    let recipe = Recipe { scene: Some("level.json".into()), ..Recipe::default() };
    let mut game = recipe.start(assets, Occasion::Headless, &mut |_| {}).unwrap();
    game.set_window_size(320, 180);
    game.step(1);
    let mut renderer =
        Renderer::new(pollster::block_on(Gpu::headless(Backend::default())).unwrap());
    game.draw(&mut renderer, Output::Offscreen).unwrap();
    let picture = renderer.picture().unwrap();
    assert!(game.take_problems().is_empty());

    // Worked out for the menu's camera: 16 texels a unit, turned by 45° and looking down by 30°.
    let at = |point: [f32; 3]| {
        let [x, y, z] = point;
        let (right, away) = ((x - z) * 0.5f32.sqrt(), -(x + z) * 0.5f32.sqrt());
        let (column, row) = (160.0 + 16.0 * right, 90.0 - 16.0 * (y * 0.75f32.sqrt() + away * 0.5));
        picture.pixel(column as u32, row as u32).map(i32::from)
    };
    let [north, west, lit] = [[0.0, 1.5, -3.5], [-3.5, 1.5, 0.0], [0.0, 0.0, 1.0]].map(at);
    let [far, shaded, open] = [[3.7, 0.0, 3.7], [3.0, 0.0, 0.0], [0.0, 0.0, 3.0]].map(at);
    assert_eq!(at([-6.0, 0.0, 6.0]), [0, 0x33, 0]);
    assert!(north[0] > 120 && north[0] > 2 * north[2], "{north:?}");
    assert!(west[2] > 120 && west[2] > 2 * west[0], "{west:?}");
    assert!(lit[1] > 180 && lit[1] > far[1] + 30, "the lamp fades from {lit:?} to {far:?}");
    assert!(open[1] > shaded[1] + 50, "the crate's shadow is {shaded:?} beside {open:?}");
}
