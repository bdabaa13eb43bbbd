//! The entities that can be made from a menu.

use dotglade_sim::{Panel, UiStack};
use egui::Ui;

use crate::{Key, Place, Session};

/// A name, and the entity's components.
type Template = (&'static str, &'static str);

const EMPTY: Template = ("Empty", r#""Transform": {}"#);
const CAMERA: Template = (
    "Camera",
    r#""Transform": {"position": [20, 16.33, 20], "rotation": [-30, 45, 0]}, "Camera": {}"#,
);

#[rustfmt::skip]
const GROUPS: [(&str, &[Template]); 4] = [
    ("Shapes", &[
        ("Cube", r#""Transform": {}, "Shape": {}, "Material": {}"#),
        ("Sphere", r#""Transform": {}, "Shape": {"kind": "sphere"}, "Material": {}"#),
        ("Plane", r#""Transform": {"scale": [10, 1, 10]}, "Shape": {"kind": "plane"}, "Material": {}"#),
        ("Cylinder", r#""Transform": {}, "Shape": {"kind": "cylinder"}, "Material": {}"#),
        ("Capsule", r#""Transform": {}, "Shape": {"kind": "capsule"}, "Material": {}"#),
        ("Ramp", r#""Transform": {}, "Shape": {"kind": "ramp"}, "Material": {}"#),
    ]),
    ("Lights", &[
        ("Sun", r#""Transform": {"position": [0, 6, 0], "rotation": [-55, 70, 0]}, "Sun": {}"#),
        ("Point light", r#""Transform": {"position": [0, 2, 0]}, "PointLight": {}"#),
        ("Spot light", r#""Transform": {"position": [0, 4, 0], "rotation": [-90, 0, 0]}, "SpotLight": {}"#),
    ]),
    ("Outdoors", &[
        ("Terrain", r#""Transform": {}, "Terrain": {}, "Grass": {}"#),
        ("Tree", r#""Transform": {}, "Tree": {}"#),
        ("Water", r#""Transform": {"scale": [20, 1, 20]}, "Shape": {"kind": "plane"}, "Water": {}"#),
        ("Particles", r#""Transform": {}, "Particles": {}"#),
    ]),
    ("Interface", &[
        ("Panel", r#""UiNode": {"size": [120, 80]}, "Panel": {}"#),
        ("Sprite", r#""UiNode": {}, "Sprite": {}"#),
        ("Text", r#""UiNode": {}, "Text": {"text": "Text"}"#),
        ("Button", r#""UiNode": {}, "Button": {"label": "Button"}"#),
        ("Toggle", r#""UiNode": {}, "Toggle": {"label": "Toggle"}"#),
        ("Slider", r#""UiNode": {}, "Slider": {}"#),
    ]),
];

/// With no place, an entity goes at the end, or a part of the UI into the panel that is selected.
pub(super) fn menu(ui: &mut Ui, session: &mut Session, place: Option<Place>) {
    let mut entry = |ui: &mut Ui, (name, components): Template| {
        if ui.button(name).accessible_name(format!("New {}", name.to_lowercase())).clicked() {
            let selected = session.primary().filter(|_| components.contains("UiNode"));
            let mut above = std::iter::successors(selected, |key| session.parent(*key));
            let node = above.find(|key| !key.is_inner() && holds_others(session, *key));
            let place = place.or(node.map(Place::Inside)).unwrap_or(Place::End);
            let id = name.to_lowercase().replace(' ', "-");
            session.insert(
                &format!("Add {id}"),
                place,
                &format!(r#"{{"id": "{id}", {components}}}"#),
            );
        }
    };
    entry(ui, EMPTY);
    entry(ui, CAMERA);
    for (group, templates) in GROUPS {
        ui.menu_button(group, |ui| templates.iter().for_each(|template| entry(ui, *template)));
    }
}

fn holds_others(session: &Session, key: Key) -> bool {
    session.get::<Panel>(key).is_some() || session.get::<UiStack>(key).is_some()
}
