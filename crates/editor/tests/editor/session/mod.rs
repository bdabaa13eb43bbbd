//! The session by itself, with no panels.

mod dragging;
mod files;
mod prefabs;
mod random;
mod recovery;
mod structure;
mod styles;
mod values;

use dotglade_ecs::{Value, World};
use dotglade_editor::{Key, Session};
use dotglade_sim::{Scenes, editing};

use crate::project::Project;

const TORCH: &str = r#"{"version": 1, "entities": [
  {"id": "stick", "Shape": {"kind": "cylinder"}},
  {"id": "flame", "Transform": {"position": [0, 1, 0]}, "PointLight": {"range": 6}},
  {"Shape": {}}
]}"#;

const LEVEL: &str = r##"{
  "version": 1,
  "entities": [
    {"id": "eye", "Transform": {"position": [12, 10, 12]}, "Camera": {"texels_per_unit": 20}, "LookAt": {"target": "hero"}},
    {"Transform": {"rotation": [-55, 70, 0]}, "Sun": {}},
    {"id": "hero", "Shape": {"kind": "capsule"}, "Material": {"ramp": ["#102030", "#ffeedd"], "params": {"glow": 1}}},
    {"id": "table", "Transform": {"position": [4, 0, 0], "rotation": [0, 90, 0], "scale": 2}, "children": [
      {"id": "lamp", "Transform": {"position": [0, 2.0, 1]}, "PointLight": {"color": "#ffb060"}},
      {"id": "sign", "UiNode": {}, "Text": {"text": "a, b // c", "outline": {"color": "#000"}}}
    ]},
    {"id": "gate", "prefab": "things/torch.json", "overrides": {"flame": {"PointLight": {"intensity": 2}}}},
    {"id": "post", "prefab": "things/torch.json"}
  ]
}
"##;

fn project_with(level: impl AsRef<[u8]>) -> Project {
    let project = Project::new(&[("things/torch.json", TORCH)]);
    project.write("level.json", level);
    project
}

fn open_level() -> (Project, Session) {
    let project = project_with(LEVEL);
    let session = project.open("level.json");
    (project, session)
}

#[track_caller]
fn key(session: &Session, id: &str) -> Key {
    session.find(id).unwrap_or_else(|| panic!("no {id} in {}", session.text()))
}

fn set_range(session: &mut Session, id: &str, range: f32) {
    session.set(key(session, id), "PointLight", &["range"], Value::F32(range));
}

fn range(session: &Session, id: &str) -> f64 {
    session.value(key(session, id), "PointLight", &["range"]).unwrap().as_number().unwrap()
}

#[track_caller]
fn assert_refused(session: &Session, cause: &str) {
    let status = session.status().expect("it says why");
    assert!(status.is_error && status.text.contains(cause), "{status:?}");
}

/// The world that is shown, as the engine writes it.
fn shown(session: &Session) -> String {
    session.game().scene_json(session.path().clone()).unwrap()
}

/// The same of a world that is loaded from the text now.
fn freshly_loaded(session: &Session) -> String {
    let (mut scenes, mut world) = (Scenes::new(session.registry().clone()), World::new());
    editing::load_in_spite_of_problems(&mut scenes, &mut world, &session.assets(), session.path());
    scenes.write(&world, session.path()).unwrap()
}
