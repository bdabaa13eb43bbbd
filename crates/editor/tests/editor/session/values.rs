//! Changes to components.

use dotglade_assets::decode_text;
use dotglade_ecs::{Component, Value};
use dotglade_editor::{Place, Session};
use dotglade_game::{Occasion, Recipe};
use dotglade_sim::{Camera, PointLight, Transform};

use super::styles::styles;
use super::*;

/// How many lines are taken out or put in, whichever is more.
fn changed_lines(old: &str, new: &str) -> usize {
    let [old, new] = [old, new].map(|it| it.split_inclusive(['\n', '\r']).filter(|it| *it != "\n"));
    let (old, new): (Vec<_>, Vec<_>) = (old.collect(), new.collect());
    let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let tails = old[head..].iter().rev().zip(new[head..].iter().rev());
    old.len().max(new.len()) - head - tails.take_while(|(old, new)| old == new).count()
}

#[test]
fn one_changed_value_changes_one_line() {
    let edits: [fn(&mut Session); 7] = [
        |it| it.set(key(it, "eye"), "Camera", &["texels_per_unit"], Value::F32(24.0)),
        |it| it.update::<Transform>(key(it, "lamp"), |it| it.position.z = 0.5),
        |it| it.set(key(it, "hero"), "Material", &["ramp", "1"], Value::Color([1.0; 4])),
        |it| it.set(key(it, "sign"), "Text", &["outline", "color"], Value::Color([1.0; 4])),
        |it| set_range(it, "lamp", 3.0),
        |it| set_range(it, "gate/flame", 3.0),
        |it| set_range(it, "post/flame", 3.0),
    ];
    for (style, bytes) in styles() {
        let project = project_with(&bytes);
        let mut session = project.open("level.json");
        for (number, edit) in edits.iter().enumerate() {
            let old = decode_text(project.bytes("level.json")).unwrap();
            edit(&mut session);
            session.save(0).unwrap();
            let new = decode_text(project.bytes("level.json")).unwrap();
            assert_eq!(changed_lines(&old, &new), 1, "{style}, edit {number}: {new}");
        }
        assert_eq!(project.bytes("level.json")[..2], bytes[..2], "{style}");
    }
}

#[test]
fn only_the_number_that_differs_is_written() {
    let (_project, mut session) = open_level();
    session.update::<Transform>(key(&session, "lamp"), |it| it.position.z = 0.1);
    assert_eq!(session.text(), LEVEL.replace("[0, 2.0, 1]", "[0, 2.0, 0.1]"));
}

#[test]
fn a_value_that_a_file_could_not_hold_is_refused_with_its_whole_group() {
    let (_project, mut session) = open_level();
    for (bad, cause) in [(-4.0, "must be at least 0"), (f32::NAN, "a finite number")] {
        session.group("Both", |session| {
            set_range(session, "gate/flame", 2.0);
            set_range(session, "lamp", bad);
        });
        assert_refused(&session, cause);
        assert_eq!((session.text(), session.undo_name()), (LEVEL, None));
        assert_eq!(range(&session, "gate/flame"), 6.0);
    }
}

#[test]
fn resetting_takes_the_value_out_of_the_file() {
    let (_project, mut session) = open_level();
    set_range(&mut session, "lamp", 3.0);
    assert!(session.is_set(key(&session, "lamp"), "PointLight", &["range"]));
    session.reset(key(&session, "lamp"), "PointLight", &["range"]);
    assert_eq!((session.text(), range(&session, "lamp")), (LEVEL, 8.0));
    assert_eq!(session.undo_name(), Some("Reset PointLight.range"));
}

#[test]
fn an_entity_that_is_named_by_a_field_gets_an_id() {
    let (_project, mut session) = open_level();
    let sun = session.entity(session.roots()[1]).unwrap();
    session.set(key(&session, "eye"), "LookAt", &["target"], Value::Entity(sun));
    let wanted = LEVEL.replace(r#""target": "hero""#, r#""target": "sun""#);
    assert_eq!(session.text(), wanted.replace(r#"{"Transform""#, r#"{"id": "sun", "Transform""#));
}

#[test]
fn an_unknown_component_is_kept_with_a_warning() {
    let level = LEVEL.replace(r#""id": "lamp","#, r#""id": "lamp", "Fuel": {"oil": [1, {}]},"#);
    let project = project_with(&level);
    let mut session = project.open("level.json");
    let lamp = key(&session, "lamp");
    let [finding] = session.findings() else { panic!("{:?}", session.findings()) };
    assert!(finding.is_warning() && finding.problem.cause.contains("Fuel"));
    assert_eq!((finding.key, finding.problem.line), (Some(lamp), Some(8)));
    assert_eq!(session.unknown_components(lamp), [("Fuel".into(), r#"{"oil": [1, {}]}"#.into())]);

    set_range(&mut session, "lamp", 3.0);
    session.move_to(&[lamp], Place::End);
    session.save(0).unwrap();
    assert!(project.file("level.json").contains(r#""id": "lamp", "Fuel": {"oil": [1, {}]},"#));
    session.remove_component(lamp, "Fuel");
    assert_eq!(session.findings(), []);
}

#[test]
fn a_problem_names_its_entity_and_goes_when_it_is_mended() {
    let project = project_with(LEVEL.replace(r##""color": "#ffb060""##, r#""range": -4"#));
    let mut session = project.open("level.json");
    assert_eq!(session.findings()[0].key, session.find("lamp"));
    set_range(&mut session, "lamp", 3.0);
    assert_eq!(session.findings(), []);

    session.set(key(&session, "hero"), "Model", &["path"], Value::Text("gone.glb".into()));
    session.settle();
    let [missing, idle] = session.findings() else { panic!("{:?}", session.findings()) };
    assert!(missing.key == session.find("hero") && missing.problem.cause.contains("gone.glb"));
    assert!(idle.key == session.find("hero") && idle.problem.cause.contains("no parameter"));
}

#[test]
fn a_value_at_fault_can_be_mended_by_setting_its_default() {
    let project = project_with(LEVEL.replace(r##""color": "#ffb060""##, r#""range": -4"#));
    let mut session = project.open("level.json");
    set_range(&mut session, "lamp", 8.0);
    assert_eq!(session.findings(), []);
}

#[derive(Component, Clone, Default)]
struct Health {
    points: u32,
}

#[test]
fn a_games_own_component_is_edited_like_any_other() {
    let (project, mut recipe) = (project_with(LEVEL), Recipe::default());
    recipe.registry.register::<Health>();
    let mut session = project.session(recipe);
    session.open("level.json").unwrap();
    session.update::<Health>(key(&session, "hero"), |health| health.points = 3);
    assert!(session.text().contains(r#"}}, "Health": {"points": 3}},"#), "{}", session.text());
}

#[test]
fn in_play_values_are_live_and_stopping_restores_the_scene() {
    let (_project, mut session) = open_level();
    set_range(&mut session, "lamp", 3.0);
    let (text, world, lamp) = (session.text().to_owned(), shown(&session), key(&session, "lamp"));
    let recipe = Recipe { scene: Some(session.path().clone()), ..session.recipe().clone() };
    session
        .set_play(Some(recipe.start(session.assets(), Occasion::Headless, &mut |_| {}).unwrap()));
    assert_eq!(range(&session, "lamp"), 3.0);

    let entity = session.game().find("gate/flame").unwrap();
    session.game_mut().world.get_mut::<PointLight>(entity).unwrap().range = 11.0;
    assert_eq!(range(&session, "gate/flame"), 11.0);
    set_range(&mut session, "lamp", 5.0);
    session.add_component(lamp, "Shape");
    session.undo();
    session.delete(&[lamp]);
    assert_refused(&session, "Stop playing");
    assert_eq!((range(&session, "lamp"), session.components(lamp).len()), (5.0, 3));

    session.set_play(None);
    assert_eq!((session.text(), shown(&session)), (&*text, world));
}

#[test]
fn a_loan_is_drawn_once_and_is_never_read() {
    let (_project, mut session) = open_level();
    let (camera, eye) = (session.editor_camera(), key(&session, "eye"));
    session.lend(camera, Camera::default());
    session.lend(session.entity(eye).unwrap(), Transform::at(1.0, 1.0, 1.0));
    session.settle();
    assert_eq!(session.game().stage.camera(), Some(camera));
    assert_eq!(session.get::<Transform>(eye).unwrap().position.x, 12.0);
    session.settle();
    assert_eq!((session.game().stage.camera(), session.text()), (session.entity(eye), LEVEL));
}

#[test]
fn a_camera_that_loses_its_target_turns_back() {
    let (_project, mut session) = open_level();
    let eye = key(&session, "eye");
    session.settle();
    assert_ne!(session.get::<Transform>(eye).unwrap().rotation, glam::Quat::IDENTITY);
    session.set(eye, "LookAt", &["target"], Value::None);
    session.settle();
    assert_eq!(session.get::<Transform>(eye).unwrap().rotation, glam::Quat::IDENTITY);
}

#[test]
fn a_tween_does_not_start_in_the_preview() {
    let text = r#"{"entities": [{"id": "panel", "UiNode": {}, "Tweener": {"tweens": {"enter": {
        "real_time": true, "steps": [{"field": "UiNode.opacity", "from": 0, "to": 1, "seconds": 1}]
    }}}}]}"#;
    let project = crate::project::Project::new(&[("menu.json", text)]);
    let mut session = project.open("menu.json");
    session.settle();
    let opacity = |game: &dotglade_game::Game| {
        game.world.get::<dotglade_sim::UiNode>(game.find("panel").unwrap()).unwrap().opacity
    };
    let recipe = Recipe { scene: Some("menu.json".into()), ..Recipe::default() };
    let played = recipe.start(session.assets(), Occasion::Headless, &mut |_| {}).unwrap();
    assert_eq!((opacity(session.game()), opacity(&played)), (1.0, 0.0));
}
