//! The axes in the corner of the viewport, which turn the view when they are clicked.

use egui::accesskit::Role;
use egui::{Align2, Color32, FontId, Rect, Sense, Stroke, Ui, WidgetInfo, vec2};
use glam::Vec3;

use super::orbit::Orbit;
use super::pen::{AXIS_NAMES, BACKING};
use crate::theme;

const RADIUS: f32 = 28.0;
const BALL: f32 = 8.0;
/// The view from each end of each axis.
pub(super) const SIDES: [(&str, Vec3); 6] = [
    ("Right", Vec3::X),
    ("Left", Vec3::NEG_X),
    ("Top", Vec3::Y),
    ("Bottom", Vec3::NEG_Y),
    ("Front", Vec3::Z),
    ("Back", Vec3::NEG_Z),
];

/// Returns the side that was clicked.
pub(super) fn show(ui: &Ui, picture: Rect, orbit: &Orbit) -> Option<Vec3> {
    let centre = picture.right_top() + vec2(-1.0, 1.0) * (RADIUS + BALL + 12.0);
    let painter = ui.painter_at(picture);
    painter.circle_filled(centre, RADIUS + BALL + 3.0, BACKING.gamma_multiply(0.45));
    let mut ends: Vec<_> = (SIDES.into_iter().enumerate())
        .map(|(at, (name, side))| (at, name, side, orbit.rotation().inverse() * side))
        .collect();
    ends.sort_by(|a, b| a.3.z.total_cmp(&b.3.z));
    let mut clicked = None;
    for (at, name, side, seen) in ends {
        let (axis, place) = (at / 2, centre + vec2(seen.x, -seen.y) * RADIUS);
        let rect = Rect::from_center_size(place, egui::Vec2::splat(2.0 * BALL));
        let response =
            ui.interact(rect, ui.scope_id().with(("compass", at)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} view")));
        let color = theme::AXES[axis].lerp_to_gamma(Color32::from_gray(50), 0.2 - 0.2 * seen.z);
        if at % 2 == 0 {
            painter.line_segment([centre, place], Stroke::new(2.0, color));
            painter.circle_filled(place, BALL, color);
            let font = FontId::proportional(11.0);
            painter.text(place, Align2::CENTER_CENTER, AXIS_NAMES[axis], font, Color32::BLACK);
        } else {
            painter.circle(place, BALL - 2.0, color.gamma_multiply(0.3), (1.2, color));
        }
        if response.hovered() {
            painter.circle_stroke(place, BALL, (1.5, Color32::WHITE));
        }
        if response.on_hover_text(format!("{name} view")).clicked() {
            // A click on the side that is in view already goes round to the other.
            clicked = Some(if seen.z > 0.9999 { -side } else { side });
        }
    }
    clicked
}
