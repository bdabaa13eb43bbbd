//! The reach and direction of lights.

use dotglade_sim::{PointLight, SpotLight, Transform};
use egui::{Color32, Stroke};
use glam::{Affine3A, Vec3};

use super::knob::{Knob, Pull, Setting};
use crate::scene_tools::gizmo::Subject;
use crate::scene_tools::lens::circle;
use crate::scene_tools::orbit::axis_of;
use crate::scene_tools::pen::Pen;
use crate::scene_tools::tidy;

const LINE: Stroke = Stroke { width: 1.2, color: Color32::from_rgb(0xff, 0xe9, 0xa8) };
const FAINT: Stroke =
    Stroke { width: 1.0, color: Color32::from_rgba_premultiplied(102, 93, 67, 102) };
/// How long the sun's arrow is, in points. It ends outside the gizmo.
const ARROW: f32 = 130.0;

pub(super) fn point(pen: &Pen, place: &Affine3A, light: &PointLight) -> Vec<Knob> {
    let (centre, range) = (Vec3::from(place.translation), light.range);
    let (right, up) = (pen.lens.right, pen.lens.up);
    pen.path(circle(centre, Vec3::X * range, Vec3::Z * range), FAINT);
    pen.path(circle(centre, right * range, up * range), LINE);
    let knob = |way| Knob::length("Range", centre + way * range, way, range, Setting::PointRange);
    [right, up, -right, -up].map(knob).into()
}

pub(super) fn spot(pen: &Pen, place: &Affine3A, light: &SpotLight) -> Vec<Knob> {
    let (ray, range) = (axis_of(place), light.range);
    let (apex, axis) = (ray.origin, ray.direction);
    // The sides that make the cone's silhouette are those that can be dragged best.
    let side = axis.cross(pen.lens.sight(apex)).normalize_or(pen.lens.right);
    let rim = move |side: Vec3, angle: f32| {
        let (sin, cos) = (angle.to_radians() / 2.0).sin_cos();
        apex + (axis * cos + side * sin) * range
    };
    let (sin, cos) = (light.angle.to_radians() / 2.0).sin_cos();
    let (across, other) = (side * sin * range, axis.cross(side) * sin * range);
    pen.path(circle(ray.at(range * cos), across, other), LINE);
    pen.path([rim(side, light.angle), apex, rim(-side, light.angle)], LINE);
    pen.path((-12..=12).map(|step| rim(side, light.angle * step as f32 / 12.0)), FAINT);
    pen.path([apex, ray.at(range)], FAINT);
    let angle =
        |side| Knob::angle("Angle", light.angle, 180, move |it| rim(side, it), Setting::SpotAngle);
    vec![
        Knob::length("Range", ray.at(range), axis, range, Setting::SpotRange),
        angle(side),
        angle(-side),
    ]
}

/// With no `subject`, something else aims the sun, and it has no knob.
pub(super) fn sun(pen: &Pen, place: &Affine3A, subject: Option<Subject>) -> Vec<Knob> {
    let ray = axis_of(place);
    let (origin, way) = (ray.origin, ray.direction);
    let length = ARROW * pen.lens.units_per_point(origin);
    let (across, up) = way.any_orthonormal_pair();
    let disc: Vec<_> = circle(origin, across * length * 0.16, up * length * 0.16).collect();
    for &start in disc.iter().skip(1).step_by(8) {
        pen.path([start, start + way * length * 0.6], FAINT);
    }
    pen.path(disc, LINE);
    pen.path([origin, ray.at(length)], LINE);
    let Some(subject) = subject else { return Vec::new() };
    let follow = move |Pull { lens, point, steps }: &Pull| {
        // The knob goes over a ball, and past its rim on to the other half.
        let sight = lens.sight(origin);
        let flat = (lens.on_plane(*point, origin, sight)? - origin) / length;
        let past = flat.length().min(2.0);
        let (out, half) = if past > 1.0 { (2.0 - past, -1.0) } else { (past, 1.0) };
        let depth = (1.0 - out * out).sqrt() * half * way.dot(sight).signum();
        let aim = subject
            .parent
            .inverse()
            .transform_vector3(flat.normalize_or_zero() * out + sight * depth);
        let turn = Transform::IDENTITY.looking_at(aim).rotation;
        Some(Setting::Rotation(tidy::rotation(turn, steps.map_or(1.0, |steps| steps.degrees))))
    };
    vec![Knob { name: "Direction", at: ray.at(length), follow: Box::new(follow) }]
}
