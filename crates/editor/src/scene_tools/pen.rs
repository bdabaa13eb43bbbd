//! Draws lines of the world over the picture.

use egui::{Color32, FontId, Painter, Pos2, Stroke, vec2};
use glam::Vec3;

use super::lens::Lens;

pub(super) const AXIS_NAMES: [&str; 3] = ["X", "Y", "Z"];
/// What the pointer is on, or holds.
pub(super) const HOT: Color32 = Color32::from_rgb(0xff, 0xe6, 0x6b);
pub(super) const SELECTED: Color32 = Color32::from_rgb(0xff, 0xa0, 0x30);
/// Goes under bright marks, which would be lost on sand or snow.
pub(super) const SHADE: Color32 = Color32::from_black_alpha(130);
pub(super) const BACKING: Color32 = Color32::from_rgba_premultiplied(16, 17, 22, 205);

pub(super) struct Pen {
    pub painter: Painter,
    pub lens: Lens,
}

impl Pen {
    pub fn line(&self, from: Vec3, to: Vec3, stroke: Stroke) {
        if let Some(ends) = self.lens.segment(from, to) {
            self.painter.line_segment(ends, stroke);
        }
    }

    /// Joined lines, with a shade under them.
    pub fn path(&self, places: impl IntoIterator<Item = Vec3>, stroke: Stroke) {
        let places: Vec<_> = places.into_iter().collect();
        let mut runs: Vec<Vec<Pos2>> = Vec::new();
        for [from, to] in places.windows(2).filter_map(|pair| self.lens.segment(pair[0], pair[1])) {
            match runs.last_mut().filter(|run| run.last() == Some(&from)) {
                Some(run) => run.push(to),
                None => runs.push(vec![from, to]),
            }
        }
        runs.into_iter().for_each(|run| self.shaded(run, stroke));
    }

    pub fn shaded(&self, points: Vec<Pos2>, stroke: Stroke) {
        let shade = SHADE.gamma_multiply(f32::from(stroke.color.a()) / 400.0);
        self.painter.line(points.clone(), Stroke::new(stroke.width + 1.5, shade));
        self.painter.line(points, stroke);
    }

    /// A few words beside the pointer.
    pub fn caption(&self, pointer: Pos2, text: String) {
        let galley = self.painter.layout_no_wrap(text, FontId::proportional(12.0), Color32::WHITE);
        let room = self.lens.rect.shrink(8.0);
        let corner = (pointer + vec2(20.0, 18.0)).min(room.max - galley.size()).max(room.min);
        let plate = egui::Rect::from_min_size(corner, galley.size()).expand2(vec2(6.0, 3.0));
        self.painter.rect_filled(plate, 4.0, BACKING);
        self.painter.galley(corner, galley, Color32::WHITE);
    }
}
