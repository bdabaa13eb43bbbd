//! What each drag makes of an element. All start from how things lay at the press.

use dotglade_ecs::Entity;
use dotglade_sim::StackKind;
use egui::Modifiers;
use glam::{Affine2, Vec2};

use super::elements::{Element, Elements, pixels_per_unit};
use super::placing::{Placing, rounded};
use super::snapping::{Bounds, Magnets, snap_share};

/// How far the pointer has come, and how that is to be taken.
#[derive(Clone, Copy)]
pub(super) struct Pull {
    /// In the window's pixels.
    pub by: Vec2,
    /// How far snapping reaches, in pixels.
    pub reach: f32,
    pub modifiers: Modifiers,
}

impl Pull {
    fn snaps(&self) -> bool {
        !self.modifiers.command
    }

    /// To whole units or, with snapping suspended, to tenths.
    fn round(&self, number: f32) -> f32 {
        rounded(number, if self.snaps() { 1.0 } else { 10.0 })
    }

    fn attraction(&self, magnets: &Magnets, axis: usize, lines: &[f32]) -> Option<f32> {
        magnets.pull(axis, lines).filter(|_| self.snaps())
    }

    /// In the units that `to_window` leads from.
    fn within(&self, to_window: Affine2) -> Vec2 {
        let by = to_window.inverse().transform_vector2(self.by);
        by.map(|part| if part.abs() < 1e-3 { 0.0 } else { part })
    }

    /// A share of a rectangle, moved by the pull.
    fn share(&self, share: Vec2, to_window: Affine2, size: Vec2) -> Vec2 {
        let (by, reach) =
            (self.within(to_window) / size, self.reach / pixels_per_unit(to_window) / size);
        Vec2::from_array([0, 1].map(|axis| match by[axis] != 0.0 && by[axis].is_finite() {
            true => snap_share(share[axis] + by[axis], Some(reach[axis]).filter(|_| self.snaps())),
            false => share[axis],
        }))
    }
}

/// Lines in the window's pixels, which show what has been snapped to.
pub(super) type Guides = Vec<[Vec2; 2]>;

fn in_window(guides: Guides, to_window: Affine2) -> Guides {
    guides.into_iter().map(|ends| ends.map(|end| to_window.transform_point2(end))).collect()
}

/// Moves all of `held` alike. They snap as one box, among the neighbours of `lead`.
pub(super) fn moved(
    elements: &Elements,
    lead: &Element,
    held: &[Element],
    pull: Pull,
) -> (Vec<Placing>, Guides) {
    let entities: Vec<_> = held.iter().map(|it| it.entity).collect();
    let magnets = elements.magnets(lead, &entities, lead.space, pull.reach);
    let bounds_of = |it: &Element| Bounds::of(lead.space.inverse() * it.to_window, it.placing.size);
    let bounds = held.iter().map(bounds_of).fold(bounds_of(lead), Bounds::union);
    let mut by = pull.within(lead.space);
    if pull.modifiers.shift {
        by *= if by.x.abs() >= by.y.abs() { Vec2::X } else { Vec2::Y };
    }
    for axis in 0..2 {
        let position = lead.placing.node.position[axis];
        by[axis] = match pull.attraction(&magnets, axis, &bounds.moved(by).lines(axis)) {
            _ if by[axis] == 0.0 => 0.0,
            Some(shift) => by[axis] + shift,
            None => pull.round(position + by[axis]) - position,
        };
    }
    let (bounds, pixels) = (bounds.moved(by), lead.space.transform_vector2(by));
    let axes = (0..2).filter(|_| pull.snaps());
    let guides = axes.flat_map(|axis| magnets.guides(axis, &bounds.lines(axis), bounds)).collect();
    let shifted = |element: &Element| {
        let mut placing = element.placing;
        placing.node.position += element.space.inverse().transform_vector2(pixels);
        placing
    };
    (held.iter().map(shifted).collect(), in_window(guides, lead.space))
}

/// Drags the handle at a share of the element. Alt mirrors it about the centre, and Shift keeps the
/// shape.
pub(super) fn resized(
    elements: &Elements,
    element: &Element,
    handle: Vec2,
    pull: Pull,
) -> (Placing, Guides) {
    let (old, by) = (element.placing.size, pull.within(element.to_window));
    let mut magnets = elements.magnets(element, &[element.entity], element.to_window, pull.reach);
    // A stack moves the neighbours as this grows, and slanted edges line up with nothing.
    if element.placing.stack.is_some() || element.placing.node.rotation % 90.0 != 0.0 {
        magnets.boxes.clear();
    }
    let still = if pull.modifiers.alt { Vec2::splat(0.5) } else { 1.0 - handle };
    let (lever, mut size) = (handle - still, old);
    let axes = || (0..2).filter(|&axis| lever[axis] != 0.0);
    for axis in axes().filter(|&axis| by[axis] != 0.0) {
        let edge = old[axis] * handle[axis] + by[axis];
        size[axis] = match pull.attraction(&magnets, axis, &[edge]) {
            Some(shift) => old[axis] + (by[axis] + shift) / lever[axis],
            None => old[axis] + pull.round(by[axis]) / lever[axis],
        }
        .max(old[axis].min(1.0));
    }
    if pull.modifiers.shift && old.min_element() > 0.0 {
        let factor = axes().map(|axis| size[axis] / old[axis]).fold(0.0, f32::max);
        size = (old * factor).map(|length| pull.round(length).max(1.0));
    }
    let min = (old - size) * still;
    let (bounds, edge) = (Bounds { min, max: min + size }, min + size * handle);
    let guides = axes()
        .filter(|_| pull.snaps())
        .flat_map(|axis| magnets.guides(axis, &[edge[axis]], bounds));
    (element.placing.resized(min, min + size), in_window(guides.collect(), element.to_window))
}

/// Drags one corner of the anchors' box or, with none, all of it.
pub(super) fn anchored(element: &Element, corner: Option<Vec2>, pull: Pull) -> Placing {
    let (mut min, mut max) = (element.placing.node.anchor_min, element.placing.node.anchor_max);
    let (low, high) = (min.min(Vec2::ZERO), max.max(Vec2::ONE));
    let pulled = |share| pull.share(share, element.space, element.placing.room);
    match corner {
        Some(corner) => {
            let is_far = corner.cmpgt(Vec2::ZERO);
            min = Vec2::select(is_far, min, pulled(min).max(low).min(max));
            max = Vec2::select(is_far, pulled(max).min(high).max(min), max);
        }
        None => {
            let (span, clean) = (max - min, |share| rounded(share, 100_000.0));
            min = pulled(min).min(high - span).max(low).map(clean);
            max = (min + span).map(clean);
        }
    }
    element.placing.with_anchors(min, max)
}

pub(super) fn pivoted(element: &Element, pull: Pull) -> Placing {
    let Placing { node, size, .. } = element.placing;
    element.placing.with_pivot(pull.share(node.pivot, element.to_window, size))
}

/// A place between the children of a stack.
pub(super) struct Gap<'a> {
    pub neighbour: &'a Element,
    pub is_after: bool,
    /// In the window's pixels.
    pub line: [Vec2; 2],
}

/// The gap in `lead`'s stack that is nearest to a pixel. `None` while that is nearest to one of `held`.
pub(super) fn gap_at<'a>(
    elements: &'a Elements,
    lead: &Element,
    held: &[Entity],
    pixel: Vec2,
) -> Option<Gap<'a>> {
    let (from_window, axis) =
        (lead.space.inverse(), usize::from(lead.placing.stack? == StackKind::Column));
    let point = from_window.transform_point2(pixel);
    let boxes = elements.children(lead.parent);
    let boxes = boxes.map(|it| (it, Bounds::of(from_window * it.to_window, it.placing.size)));
    let distance = |bounds: &Bounds| {
        let away = (bounds.min - point).max(point - bounds.max).max(Vec2::ZERO);
        if lead.placing.stack == Some(StackKind::Grid) { away.length() } else { away[axis] }
    };
    let (neighbour, bounds) =
        boxes.min_by(|one, other| distance(&one.1).total_cmp(&distance(&other.1)))?;
    let is_after = point[axis] > bounds.centre()[axis];
    let edge = if is_after { bounds.max[axis] } else { bounds.min[axis] };
    let line = [bounds.min, bounds.max].map(|mut end| {
        end[axis] = edge;
        lead.space.transform_point2(end)
    });
    (!held.contains(&neighbour.entity)).then_some(Gap { neighbour, is_after, line })
}
