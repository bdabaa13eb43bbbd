//! What can be taken hold of on the selected element, and where it is.

use egui::{CursorIcon, Pos2};
use glam::Vec2;

use super::elements::Element;
use crate::View;

/// How near the pointer must be to a grip, in points.
const REACH: f32 = 6.0;
/// How far the middle of an anchor's petal is from its tip on each axis, in points.
pub(super) const PETAL: f32 = 8.0;
/// A side that is shorter than this, in points, has no room for a handle at its middle.
const CRAMPED: f32 = 18.0;

/// What a drag on the selected element changes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Tool {
    #[default]
    Rectangle,
    Anchors,
    Pivot,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    Body,
    /// At this share of the element.
    Handle(Vec2),
    /// The corner of the anchors' box at this share of it.
    Anchor(Vec2),
    Anchors,
    Pivot,
}

pub(super) const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

/// The share and the place of each handle. A small element's stand outside it, and leave it free.
pub(super) fn handles(element: &Element, view: &View) -> Vec<(Vec2, Pos2)> {
    let at = |share| view.to_point(element.point(share));
    let sides = [Vec2::X, Vec2::Y].map(|corner| at(corner) - at(Vec2::ZERO));
    let is_cramped = sides.map(|side| side.length() < CRAMPED);
    let shares =
        (0..9).filter(|at| *at != 4).map(|at| Vec2::new((at % 3) as f32, (at / 3) as f32) / 2.0);
    let place = |share: Vec2| {
        let cramped = (0..2).filter(|&axis| is_cramped[axis]);
        let outward = cramped.map(|axis| {
            sides[axis].normalized() * (share[axis] - 0.5) * (CRAMPED - sides[axis].length())
        });
        (share, outward.fold(at(share), |point, shift| point + shift))
    };
    shares.map(place).collect()
}

/// The tip of the petal at a corner of the anchors' box, and the way from there to its middle.
pub(super) fn petal(element: &Element, view: &View, corner: Vec2) -> (Pos2, egui::Vec2) {
    let node = element.placing.node;
    let span = node.anchor_max - node.anchor_min;
    let tip = view.to_point(element.point_of_parent(node.anchor_min + span * corner));
    let mut way = egui::Vec2::ZERO;
    for axis in 0..2 {
        let out = element.space.matrix2.col(axis).normalize_or_zero() * (corner[axis] * 2.0 - 1.0);
        let out = egui::vec2(out.x, out.y) * PETAL;
        // At the edge of the viewport it could not be reached.
        let is_inward = span[axis] != 0.0 && !view.response.rect.expand(1.0).contains(tip + out);
        way += if is_inward { -out } else { out };
    }
    (tip, way)
}

/// The grip at a point, other than the body.
pub(super) fn grip_at(element: &Element, view: &View, tool: Tool, point: Pos2) -> Option<Grip> {
    let nearest = |grips: Vec<(Grip, Pos2)>| {
        let near = grips.into_iter().filter(|(_, at)| (*at - point).abs().max_elem() <= REACH);
        near.min_by(|one, other| one.1.distance(point).total_cmp(&other.1.distance(point)))
    };
    let mut anchors = Vec::new();
    for corner in CORNERS.into_iter().filter(|_| element.is_anchored()) {
        let (tip, way) = petal(element, view, corner);
        let is_joined = element.placing.node.anchor_min == element.placing.node.anchor_max;
        anchors.push((Grip::Anchor(corner), tip + way));
        anchors.push((if is_joined { Grip::Anchors } else { Grip::Anchor(corner) }, tip));
    }
    let anchor = nearest(anchors).map(|it| it.0);
    let is_on_body = element.rect.contains(view.to_pixel(point));
    match tool {
        Tool::Rectangle => {
            let handles = handles(element, view).into_iter().map(|it| (Grip::Handle(it.0), it.1));
            nearest(handles.collect()).map(|it| it.0).or(anchor.filter(|_| !is_on_body))
        }
        Tool::Anchors => anchor.or((is_on_body && element.is_anchored()).then_some(Grip::Anchors)),
        Tool::Pivot => {
            let pivot = view.to_point(element.point(element.placing.node.pivot));
            (is_on_body || pivot.distance(point) <= REACH + 2.0).then_some(Grip::Pivot)
        }
    }
}

pub(super) fn cursor(element: &Element, grip: Grip) -> CursorIcon {
    use CursorIcon::{ResizeHorizontal, ResizeNeSw, ResizeNwSe, ResizeVertical};
    match grip {
        Grip::Handle(share) => {
            let sides = [0, 1].map(|axis| element.to_window.matrix2.col(axis).normalize_or_zero());
            let way = sides[0] * (share.x - 0.5) + sides[1] * (share.y - 0.5);
            let eighths = (way.to_angle() / std::f32::consts::FRAC_PI_4).round() as i32;
            [ResizeHorizontal, ResizeNwSe, ResizeVertical, ResizeNeSw]
                [eighths.rem_euclid(4) as usize]
        }
        Grip::Body | Grip::Anchors => CursorIcon::Move,
        Grip::Anchor(_) | Grip::Pivot => CursorIcon::Crosshair,
    }
}
