//! What a camera sees.

use dotglade_sim::{Camera, Projection};
use egui::{Color32, Stroke};
use glam::{Affine3A, Vec3};

use super::knob::{Knob, Pull, Setting};
use crate::scene_tools::orbit::{axis_of, focal_distance, height_seen};
use crate::scene_tools::pen::Pen;
use crate::scene_tools::tidy::stepped;

/// The shape of window that the frustum is drawn for.
const ASPECT: f32 = 16.0 / 9.0;
const LINE: Stroke = Stroke { width: 1.2, color: Color32::from_rgb(0xd9, 0xc4, 0xff) };

/// It is drawn as far as the camera's likely subject.
pub(super) fn camera(pen: &Pen, place: &Affine3A, camera: &Camera) -> Vec<Knob> {
    let (ray, ahead) = (axis_of(place), focal_distance(place));
    let right = ray.direction.cross(place.y_axis.into()).normalize_or(Vec3::X);
    let (up, right) = (right.cross(ray.direction), right * ASPECT);
    let (centre, half) = (ray.at(ahead), height_seen(camera, ahead) / 2.0);
    let is_perspective = camera.projection == Projection::Perspective;
    let corners = [right + up, right - up, -right - up, up - right, right + up].map(|it| it * half);
    let near = corners.map(|corner| ray.origin + if is_perspective { Vec3::ZERO } else { corner });
    let faint = Stroke::new(1.0, LINE.color.gamma_multiply(0.5));
    (0..4).for_each(|at| pen.path([near[at], centre + corners[at]], faint));
    if !is_perspective {
        pen.path(near, faint);
    }
    pen.path(corners.map(|corner| centre + corner), LINE);
    // A roof shows which way is up.
    pen.path([up + right * 0.1, up * 1.15, up - right * 0.1].map(|it| centre + it * half), faint);

    let rows = camera.resolution as f32;
    let knob = |side: Vec3| {
        if is_perspective {
            let edge = move |fov: f32| centre + side * ahead * (fov.to_radians() / 2.0).tan();
            return Knob::angle("Field of view", camera.fov, 170, edge, Setting::Fov);
        }
        let follow = move |Pull { lens, point, steps }: &Pull| {
            let half = lens.along(*point, centre, side.normalize())? / side.length();
            let zoom = (rows / 2.0 / half.max(0.01)).min(1024.0);
            let step = if steps.is_some() {
                4.0
            } else if zoom > 4.0 {
                1.0
            } else {
                0.1
            };
            Some(Setting::TexelsPerUnit(stepped(zoom, step).max(step)))
        };
        Knob { name: "Zoom", at: centre + side * half, follow: Box::new(follow) }
    };
    [up, right, -up, -right].map(knob).into()
}
