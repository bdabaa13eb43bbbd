//! Selects by a click, or by a box.

use dotglade_game::Game;
use dotglade_outdoors::Terrain;
use dotglade_sim::editing::instance_of;
use egui::{Pos2, Rect, StrokeKind};

use super::extent::{family, is_hidden, own_bounds, place_of};
use super::lens::Lens;
use super::markers::Markers;
use super::pen::Pen;
use crate::{Key, Session, theme};

/// What a click on an entity may mean: the instances that hold it, outermost first, and itself.
fn depths(session: &Session, key: Key) -> Vec<Key> {
    let above =
        std::iter::successors(Some(key), |&it| session.parent(it).filter(|_| it.is_inner()));
    let counts = |&it: &Key| {
        !it.is_inner() || (session.can_edit(it) && (it == key || session.prefab(it).is_some()))
    };
    let mut depths: Vec<_> = above.filter(counts).collect();
    depths.reverse();
    depths
}

/// Each further click goes on to the next thing that is there.
pub(super) fn click(
    session: &mut Session,
    lens: &Lens,
    markers: &Markers,
    pointer: Pos2,
    adds: bool,
) {
    let mut under: Vec<_> = markers.at(pointer).collect();
    if under.is_empty() {
        let hit = session.game().pick(lens.pixel(pointer));
        under.extend(hit.and_then(|hit| session.key_of(hit.entity)));
    }
    let mut choices = Vec::new();
    for key in under.into_iter().flat_map(|key| depths(session, key)) {
        if !choices.contains(&key) {
            choices.push(key);
        }
    }
    let Some(&first) = choices.first() else {
        return if !adds {
            session.select([])
        };
    };
    let selected = choices.iter().position(|&key| session.is_selected(key));
    // Once inside an instance, its other parts are one click away.
    let is_inside = session.primary().is_some_and(|it| it.is_inner() && it.owner() == first);
    let fresh =
        choices.iter().rfind(|key| is_inside && key.owner() == first).copied().unwrap_or(first);
    match selected {
        _ if adds => session.toggle(selected.map_or(fresh, |at| choices[at])),
        Some(at) if session.selection().len() == 1 => {
            session.select([choices[(at + 1) % choices.len()]])
        }
        _ => session.select([fresh]),
    }
}

pub(super) fn paint_box(pen: &Pen, area: Rect) {
    let fill = theme::PREFAB.gamma_multiply(0.18);
    pen.painter.rect(area, 0.0, fill, (1.0, theme::PREFAB), StrokeKind::Inside);
}

/// Selects what lies wholly in the box, so that the ground under it is left out.
pub(super) fn enclose(
    session: &mut Session,
    lens: &Lens,
    markers: &Markers,
    area: Rect,
    adds: bool,
) {
    let mut keys = if adds { session.selection().to_vec() } else { Vec::new() };
    let own = session.document().keys().filter_map(|key| Some((key, session.entity(key)?)));
    let own: Vec<_> = own.collect();
    let Game { world, assets, .. } = session.game_mut();
    let mut corners = Vec::new();
    for (key, entity) in own.into_iter().filter(|(_, entity)| !is_hidden(world, *entity)) {
        let is_one_thing =
            instance_of(world, entity).is_some() || world.get::<Terrain>(entity).is_some();
        corners.clear();
        for part in family(world, entity).take(if is_one_thing { usize::MAX } else { 1 }) {
            let (bounds, place) = (own_bounds(world, assets, part), place_of(world, part));
            if !bounds.is_empty() {
                corners.extend(bounds.corners().map(|corner| place.transform_point3(corner)));
            }
        }
        let is_inside =
            |&corner: &_| lens.project(corner).is_some_and(|point| area.contains(point));
        if !corners.is_empty() && corners.iter().all(is_inside) {
            keys.push(key);
        }
    }
    let marked = markers.shown.iter().filter(|(_, point)| area.contains(*point));
    keys.extend(marked.map(|(key, _)| key.owner()));
    session.select(keys);
}
