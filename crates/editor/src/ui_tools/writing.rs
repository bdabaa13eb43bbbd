//! Writes nodes with the roundest numbers that the engine draws in the same place.
//!
//! A window is seldom a whole number of units wide, so exact sums give numbers like 426.667. Which
//! rounding moves no edge depends on the whole subtree, so the layout itself is asked.

use dotglade_ecs::{Entity, World};
use dotglade_sim::{Camera, Hidden, UiNode, UiRect};
use glam::Vec2;

use super::elements::Elements;
use super::placing::Placing;
use super::snapping::corners;
use crate::{Key, Mode, Session};

/// In pixels. Only what is turned can move by less than a whole one.
const UNSEEN: f32 = 0.02;

/// Takes `Hidden` off the selected nodes and their ancestors, and gives those that had it.
pub(super) fn unveil(session: &mut Session) -> Vec<Entity> {
    if session.is_playing() {
        return Vec::new();
    }
    let nodes = session.selection().iter().filter(|key| session.get::<UiNode>(**key).is_some());
    let nodes: Vec<_> = nodes.filter_map(|key| session.entity(*key)).collect();
    let (world, mut unveiled) = (&mut session.game_mut().world, Vec::new());
    for node in nodes {
        let mut next = Some(node);
        while let Some(entity) = next {
            unveiled.extend(world.remove::<Hidden>(entity).map(|_| entity));
            next = world.parent(entity);
        }
    }
    unveiled
}

pub(super) fn veil(session: &mut Session, unveiled: Vec<Entity>) {
    for entity in unveiled {
        session.game_mut().world.insert(entity, Hidden);
    }
}

/// Has the preview show this many rows of texels.
pub(super) fn lend_rows(session: &mut Session, rows: u32) {
    let mut camera = Camera::default();
    camera.resolution = rows;
    session.lend(session.editor_camera(), camera);
}

/// Lays the preview out as the viewport last did, without waiting for the next frame.
fn settle(session: &mut Session) {
    let stage = &session.game().stage;
    if session.mode == Mode::Ui && stage.camera() == Some(session.editor_camera()) {
        let screen = stage.screen();
        lend_rows(session, (screen.window.y / screen.pixels_per_unit).round() as u32);
    }
    let unveiled = unveil(session);
    session.settle();
    veil(session, unveiled);
}

/// The elements, with all edits so far.
pub(super) fn lay_out(session: &mut Session) -> Elements {
    settle(session);
    Elements::of(session.game())
}

/// The corners of a node and of all nodes in it, in the window's pixels.
pub(super) struct Footprint(Vec<Vec2>);

impl Footprint {
    pub fn of(world: &World, entity: Entity) -> Self {
        let subtree = std::iter::once(entity).chain(world.descendants(entity));
        let rects = subtree.filter_map(|entity| world.get::<UiRect>(entity));
        Self(rects.flat_map(|rect| corners(rect.to_window(), rect.size())).collect())
    }

    /// How many of the corners' numbers differ.
    fn differences(&self, other: &Self) -> u32 {
        let moved = self.0.iter().zip(&other.0).map(|(one, other)| (*one - *other).abs());
        moved.map(|by| u32::from(by.x > UNSEEN) + u32::from(by.y > UNSEEN)).sum()
    }
}

/// Writes the numbers as they are, which is enough while a drag goes on.
pub(super) fn write(session: &mut Session, key: Key, placing: Placing) {
    session.update::<UiNode>(key, |node| *node = placing.finish());
    session.redraw();
}

/// Rounds the numbers of a node's position and size that differ from `old`'s, as far as it keeps a
/// footprint: by default, its present one.
pub(super) fn tidy(session: &mut Session, key: Key, old: &UiNode, kept: Option<&Footprint>) {
    let (Some(entity), Some(&node)) = (session.entity(key), session.get::<UiNode>(key)) else {
        return;
    };
    if session.is_playing() || session.is_drag_cancelled() {
        return;
    }
    settle(session);
    let present = Footprint::of(&session.game().world, entity);
    let kept = kept.unwrap_or(&present);
    let (mut best, mut fewest) = (node, kept.differences(&present));
    for axis in 0..2 {
        let [numbers, old] =
            [&node, old].map(|it| [it.position[axis], it.size.unwrap_or_default()[axis]]);
        if fewest == 0 && (0..2).all(|at| numbers[at] == old[at] || numbers[at] % 0.5 == 0.0) {
            continue;
        }
        let mut is_rounded = false;
        for [position, size] in roundings(numbers, old) {
            let mut tried = best;
            tried.position[axis] = position;
            tried.size.iter_mut().for_each(|extra| extra[axis] = size);
            session.lend(entity, tried);
            settle(session);
            let differences = kept.differences(&Footprint::of(&session.game().world, entity));
            if differences < fewest || (differences == fewest && !is_rounded) {
                (best, fewest, is_rounded) = (tried, differences, true);
            }
            if differences == 0 {
                break;
            }
        }
    }
    session.update::<UiNode>(key, |node| *node = best);
    settle(session);
    session.redraw();
}

/// Those of two numbers that are not `old`, rounded up and down: the roundest and the nearest first.
fn roundings(numbers: [f32; 2], old: [f32; 2]) -> Vec<[f32; 2]> {
    let mut pairs = Vec::new();
    for parts in [1.0, 2.0, 10.0, 100.0] {
        let [firsts, seconds] = [0, 1].map(|at| {
            if numbers[at] == old[at] {
                return [old[at]; 2];
            }
            let scaled = f64::from(numbers[at]) * parts;
            let other = if scaled.round() > scaled { scaled.floor() } else { scaled.ceil() };
            [scaled.round(), other].map(|whole| (whole / parts) as f32 + 0.0)
        });
        for pair in seconds.into_iter().flat_map(|second| firsts.map(|first| [first, second])) {
            if !pairs.contains(&pair) {
                pairs.push(pair);
            }
        }
    }
    pairs
}
