//! One drag, from the press to the release.

use dotglade_ecs::Entity;
use dotglade_sim::UiNode;
use egui::Modifiers;
use glam::Vec2;

use super::arranging::{put_beside, put_inside, selected};
use super::dragging::{Pull, anchored, gap_at, moved, pivoted, resized};
use super::elements::{Element, Elements};
use super::grips::Grip;
use super::marks::Marks;
use super::placing::{Placing, rounded};
use super::writing::{Footprint, lay_out, tidy, write};
use crate::{Key, Session, View};

/// How far snapping reaches, in points.
const SNAP_REACH: f32 = 5.0;

pub(super) struct Gesture {
    pub grip: Grip,
    /// The pixel of the press.
    start: Vec2,
    /// As they lay at the press, which is also when these entities were alive.
    elements: Elements,
    lead: (Key, Element),
    /// What a move takes along, with the lead.
    held: Vec<(Key, Element)>,
    footprint: Footprint,
    /// The session's, at the press.
    revision: u64,
}

impl Gesture {
    pub fn new(session: &Session, grip: Grip, lead: (Key, Element), start: Vec2) -> Self {
        let elements = Elements::of(session.game());
        let held = selected(session, &elements);
        let footprint = Footprint::of(&session.game().world, lead.1.entity);
        Self { grip, start, elements, lead, held, footprint, revision: session.revision() }
    }

    /// Whether it has been cancelled, or what it holds may be gone.
    pub fn is_void(&self, session: &Session) -> bool {
        session.is_drag_cancelled() || session.revision() != self.revision
    }

    /// Follows the pointer to a pixel, which `is_last` at the release.
    pub fn follow(
        &self,
        session: &mut Session,
        marks: &Marks,
        view: &View,
        (pixel, modifiers): (Vec2, Modifiers),
        is_last: bool,
    ) {
        let reach = SNAP_REACH * view.pixels_per_point;
        let (pull, (key, element)) = (Pull { by: pixel - self.start, reach, modifiers }, self.lead);
        let pair = |it: Vec2| format!("{}, {}", it.x, it.y);
        let (name, placing) = match self.grip {
            Grip::Body => return self.carry(session, marks, pull, is_last),
            Grip::Handle(share) => {
                let (placing, guides) = resized(&self.elements, &element, share, pull);
                marks.guides(&guides);
                let size = (placing.size * 10.0).round() / 10.0;
                marks.note(pixel, &format!("{} × {}", size.x, size.y));
                ("Resize", placing)
            }
            Grip::Anchor(_) | Grip::Anchors => {
                let corner = if let Grip::Anchor(corner) = self.grip { Some(corner) } else { None };
                let placing = anchored(&element, corner.filter(|_| !modifiers.shift), pull);
                let UiNode { anchor_min, anchor_max, .. } = placing.node;
                match anchor_min == anchor_max {
                    true => marks.note(pixel, &pair(anchor_min)),
                    false => marks
                        .note(pixel, &format!("{}  to  {}", pair(anchor_min), pair(anchor_max))),
                }
                ("Move anchors", placing)
            }
            Grip::Pivot => {
                let placing = pivoted(&element, pull);
                marks.note(pixel, &pair(placing.node.pivot));
                ("Move pivot", placing)
            }
        };
        session.drag(name);
        write(session, key, placing);
        if is_last {
            let stays = !matches!(self.grip, Grip::Handle(_));
            tidy(session, key, &element.placing.node, stays.then_some(&self.footprint));
        }
    }

    /// Moves the selection, or reorders it in its stack. With Alt, it goes into what it is over.
    fn carry(&self, session: &mut Session, marks: &Marks, pull: Pull, is_last: bool) {
        let (lead, pixel, is_reparenting) =
            (&self.lead.1, self.start + pull.by, pull.modifiers.alt);
        let entities: Vec<Entity> = self.held.iter().map(|it| it.1.entity).collect();
        session.drag("Move");
        let is_free = |element: &Element| {
            is_reparenting || (lead.placing.stack.is_none() && element.placing.stack.is_none())
        };
        let (free, bound): (Vec<_>, Vec<_>) =
            self.held.iter().copied().partition(|it| is_free(&it.1));
        let (keys, carried): (Vec<Key>, Vec<Element>) = free.into_iter().unzip();
        let (placings, guides) = moved(&self.elements, lead, &carried, pull);
        let in_place = bound.iter().map(|(key, element)| (*key, element.placing));
        for (key, Placing { node, .. }) in keys.iter().copied().zip(placings).chain(in_place) {
            set_position(session, key, node.position);
        }

        if is_reparenting {
            let mut hits = self.elements.at(pixel).into_iter();
            let target = hits.find(|it| !self.elements.is_within(it.entity, &entities));
            let parent = target.and_then(|it| session.key_of(it.entity));
            target.inspect(|target| marks.target(target));
            let name = parent.map_or("the window".into(), |key| session.label(key));
            marks.note(pixel, &format!("Into {name}"));
            if is_last {
                let elements = lay_out(session);
                put_inside(session, &elements, parent);
                // What was let go in the stack that it came from goes back to its place there.
                let stayed =
                    self.held.iter().filter(|it| it.1.parent == target.map(|it| it.entity));
                let stayed = stayed.filter(|it| it.1.placing.stack.is_some());
                stayed.for_each(|(key, it)| set_position(session, *key, it.placing.node.position));
            }
        } else if lead.placing.stack.is_some() {
            marks.ghost(lead, pull.by);
            if let Some(gap) = gap_at(&self.elements, lead, &entities, pixel) {
                marks.gap(gap.line);
                if is_last {
                    put_beside(session, &self.elements, &entities, gap.neighbour, gap.is_after);
                }
            }
        } else {
            marks.guides(&guides);
            if let Some(UiNode { position, .. }) = session.get(self.lead.0) {
                let shown = (*position * 10.0).round() / 10.0 + 0.0;
                marks.note(pixel, &format!("{}, {}", shown.x, shown.y));
            }
        }
        if is_last && (is_reparenting || lead.placing.stack.is_none()) {
            self.held.iter().for_each(|(key, old)| tidy(session, *key, &old.placing.node, None));
        }
    }
}

pub(super) fn set_position(session: &mut Session, key: Key, position: Vec2) {
    let clean = position.map(|part| rounded(part, 1000.0));
    if session.get::<UiNode>(key).is_some_and(|node| !node.position.abs_diff_eq(position, 5e-4)) {
        session.update::<UiNode>(key, |node| node.position = clean);
        session.redraw();
    }
}
