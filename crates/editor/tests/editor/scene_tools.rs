//! The viewport's tools. Where things should be on the screen is worked out here, from the scene's
//! camera alone, and never asked of the editor.

mod brush;
mod camera;
mod gizmos;
mod handles;

mod selecting;

use dotglade_sim::Transform;
use egui::Pos2;
use glam::{Vec3, vec3};

use crate::rig::Rig;

/// The length of a gizmo's axis, in points.
const GIZMO: f32 = 80.0;
/// Both cameras stand here, and look at the origin.
const EYE: Vec3 = vec3(20.0, 16.33, 20.0);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lens {
    Orthographic,
    Perspective,
}

const LENSES: [Lens; 2] = [Lens::Orthographic, Lens::Perspective];

impl Lens {
    fn scene(self, entities: &str) -> String {
        let fields = if self == Self::Perspective { r#""projection": "perspective""# } else { "" };
        let place = r#"{"position": [20, 16.33, 20], "rotation": [-30, 45, 0]}"#;
        format!(
            "{{\"version\": 1, \"entities\": [\n{{\"id\": \"eye\", \"Transform\": {place}, \
             \"Camera\": {{{fields}}}}},\n{entities}\n]}}\n"
        )
    }

    fn open(self, entities: &str) -> Rig {
        Rig::new(&self.scene(entities))
    }

    /// How many units a point of the screen is, at a place.
    fn unit(self, rig: &Rig, place: Vec3) -> f32 {
        let ahead = (EYE - place).dot(EYE.normalize());
        let seen = match self {
            Self::Orthographic => 360.0 / 16.0,
            Self::Perspective => 2.0 * ahead * 22.5_f32.to_radians().tan(),
        };
        seen / picture_rect(rig).height()
    }

    fn at(self, rig: &Rig, place: Vec3) -> Pos2 {
        let offset = egui::vec2(place.dot(right()), -place.dot(up())) / self.unit(rig, place);
        // The picture's middle lies on a corner of a pixel.
        let picture = picture_rect(rig);
        picture.min + (picture.size() / 2.0).round() + offset
    }

    /// Drags the pointer from where one place is shown to where another is.
    fn drag(self, rig: &mut Rig, from: Vec3, to: Vec3) {
        rig.drag(self.at(rig, from), self.at(rig, to));
    }

    fn click(self, rig: &mut Rig, place: Vec3) {
        rig.click_at(self.at(rig, place));
    }
}

fn picture_rect(rig: &Rig) -> egui::Rect {
    rig.harness.state().view().unwrap().rect
}

fn right() -> Vec3 {
    vec3(1.0, 0.0, -1.0).normalize()
}

fn up() -> Vec3 {
    EYE.normalize().cross(right())
}

fn get<T: dotglade_ecs::Component + Clone>(rig: &mut Rig, id: &str) -> T {
    let key = rig.key(id);
    rig.session().get::<T>(key).unwrap().clone()
}

fn transform(rig: &mut Rig, id: &str) -> Transform {
    get(rig, id)
}

fn world_position(rig: &mut Rig, id: &str) -> Vec3 {
    let key = rig.key(id);
    rig.session().world_affine(key).translation.into()
}

#[track_caller]
fn assert_near(got: Vec3, wanted: Vec3, tolerance: f32) {
    assert!(got.abs_diff_eq(wanted, tolerance), "{got} should be {wanted}");
}

/// The last gesture must have changed the file, and one undo must give `before` back.
#[track_caller]
fn assert_one_step(rig: &mut Rig, before: &str) {
    let after = rig.text();
    assert_ne!(after, before);
    rig.session().undo();
    assert_eq!(rig.text(), before);
    rig.session().redo();
    rig.run();
    assert_eq!(rig.text(), after);
}

#[track_caller]
fn assert_tidy(text: &str, decimals: usize) {
    let fractions = text.split('.').skip(1);
    let longest = fractions.map(|rest| rest.bytes().take_while(u8::is_ascii_digit).count()).max();
    assert!(longest <= Some(decimals), "a number has more than {decimals} decimals in {text}");
}
