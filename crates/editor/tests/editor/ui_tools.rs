//! Arranging UI on the picture. What is expected is read from the engine's own `UiRect`.

mod arranging;
mod keeping_still;
mod moving;
mod pictures;

use dotglade_editor::{Mode, Session};
use dotglade_sim::{UiNode, UiRect};
use egui::{Event, Modifiers, PointerButton, Pos2};
use glam::{Vec2, vec2};

use crate::rig::Rig;

fn scene(entities: &str) -> String {
    format!("{{\"version\": 1, \"entities\": [\n{entities}\n]}}\n")
}

/// A node that hangs from its parent's top left corner, with more of an entity's text after it.
fn boxed(id: &str, [x, y, width, height]: [i32; 4], more: &str) -> String {
    let node = r#""anchor_min": 0, "anchor_max": 0, "pivot": 0"#;
    let place = format!(r#""position": [{x}, {y}], "size": [{width}, {height}]"#);
    format!(r#"{{"id": "{id}", "UiNode": {{{node}, {place}}}, "Sprite": {{}}{more}}}"#)
}

/// In a window of 640 × 360 units, each two pixels wide.
fn canvas(entities: &[String]) -> Rig {
    let mut rig = Rig::new(&scene(&entities.join(",\n")));
    rig.shape("16:9");
    rig
}

impl Rig {
    fn shown(&self) -> &Session {
        self.harness.state().session()
    }

    fn shape(&mut self, name: &str) {
        if self.shown().mode != Mode::Ui {
            self.click("UI");
        }
        self.click("Window shape");
        self.click(name);
    }

    #[track_caller]
    fn node(&self, id: &str) -> UiNode {
        *self.shown().get(self.key(id)).unwrap()
    }

    /// The window's pixel at a share of an element.
    #[track_caller]
    fn pixel_of(&self, id: &str, share: Vec2) -> Vec2 {
        let rect = self.shown().get::<UiRect>(self.key(id)).unwrap();
        rect.to_window().transform_point2(rect.size() * share)
    }

    #[track_caller]
    fn corners(&self, id: &str) -> [Vec2; 4] {
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|share| self.pixel_of(id, share))
    }

    /// Left, top, width and height, in texels.
    #[track_caller]
    fn texels(&self, id: &str) -> [i32; 4] {
        let unit = self.shown().game().stage.screen().pixels_per_unit;
        let [min, _, max, _] = self.corners(id).map(|corner| (corner / unit).round().as_ivec2());
        [min.x, min.y, max.x - min.x, max.y - min.y]
    }

    fn point_at(&self, pixel: Vec2) -> Pos2 {
        let share = pixel / self.shown().game().stage.screen().window;
        self.harness.state().view().unwrap().rect.lerp_inside(egui::vec2(share.x, share.y))
    }

    fn texel(&self, x: f32, y: f32) -> Pos2 {
        self.point_at(vec2(x, y) * self.shown().game().stage.screen().pixels_per_unit)
    }

    #[track_caller]
    fn on(&self, id: &str, x: f32, y: f32) -> Pos2 {
        self.point_at(self.pixel_of(id, vec2(x, y)))
    }

    /// Drags by some texels.
    fn pull(&mut self, modifiers: Modifiers, from: Pos2, [x, y]: [f32; 2]) {
        let to = from + (self.texel(x, y) - self.texel(0.0, 0.0));
        self.stroke(modifiers, from, to);
    }

    /// A drag in as few frames as will do.
    fn stroke(&mut self, modifiers: Modifiers, from: Pos2, to: Pos2) {
        self.hold(modifiers);
        self.press(from);
        self.move_to(to);
        self.event(Event::PointerButton {
            pos: to,
            button: PointerButton::Primary,
            pressed: false,
            modifiers,
        });
        self.hold(Modifiers::NONE);
        self.harness.step();
    }

    fn chosen(&self) -> Vec<String> {
        self.shown().selection().iter().map(|key| self.shown().label(*key)).collect()
    }

    fn take_back(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.session().undo());
        self.harness.step();
    }
}
