//! Brings the tree up to date with the components that were touched, and marks what that undoes.

use dotglade_assets::Assets;
use dotglade_ecs::{Component, Entity, Parent, Stamp, World};
use glam::{Vec2, Vec4};

use super::label::Label;
use super::layout::tame;
use super::sprite_quads::Art;
use super::tree::{Node, Slot, Step, Tree};
use super::{Canvas, Sprite, Text, UiFollow, UiNode, UiRect, UiStack};
use crate::complaint_log::ComplaintLog;
use crate::ui_hint::UiHint;
use crate::{Billboard, Hidden};

fn touched<T: Component>(world: &World, since: Stamp) -> impl Iterator<Item = usize> {
    world.column::<T>().touched_since(since)
}

impl Tree {
    /// Adds and drops nodes, and says whether they must be linked again.
    pub fn read_membership(&mut self, world: &mut World, since: Stamp) -> bool {
        let (mut must_link, mut dropped) = (false, Vec::new());
        let (specs, follows) = (world.column::<UiNode>(), world.column::<UiFollow>());
        for index in specs.touched_since(since).chain(follows.touched_since(since)) {
            let now = world.entity_at(index).zip(specs.get(index));
            if let Some(&slot) = self.slots.get(&index)
                && now.is_none_or(|(entity, _)| entity != self.nodes[slot].entity)
            {
                let entity = self.nodes[slot].entity;
                self.nodes[slot] = Node::new(entity);
                self.slots.remove(&index);
                self.free.push(slot);
                dropped.push(entity);
                must_link = true;
            }
            let Some((entity, spec)) = now else { continue };
            let known = self.slots.get(&index).copied();
            let slot = known.unwrap_or_else(|| self.add(entity));
            let (node, follows) = (&mut self.nodes[slot], follows.get(index).is_some());
            must_link |=
                known.is_none() || (node.spec.order, node.follows) != (spec.order, follows);
            (node.spec.order, node.follows) = (spec.order, follows);
        }
        for entity in dropped {
            world.remove::<UiRect>(entity);
        }
        let matters =
            |index| self.slots.contains_key(&index) || self.bystanders.contains_key(&index);
        let mut moved = touched::<Parent>(world, since).chain(touched::<Hidden>(world, since));
        must_link || (!self.slots.is_empty() && moved.any(matters))
    }

    fn add(&mut self, entity: Entity) -> Slot {
        let slot = self.free.pop().unwrap_or(self.nodes.len());
        match self.nodes.get_mut(slot) {
            Some(node) => *node = Node::new(entity),
            None => self.nodes.push(Node::new(entity)),
        }
        self.slots.insert(entity.index(), slot);
        slot
    }

    pub fn read_components(
        &mut self,
        world: &World,
        assets: &mut Assets,
        since: Stamp,
        complaints: &mut ComplaintLog,
    ) {
        let indices = touched::<UiNode>(world, since)
            .chain(touched::<UiStack>(world, since))
            .chain(touched::<UiHint>(world, since))
            .chain(touched::<UiFollow>(world, since))
            .chain(touched::<Sprite>(world, since))
            .chain(touched::<Text>(world, since))
            .chain(touched::<Billboard>(world, since));
        for index in indices {
            match (self.slots.get(&index), world.entity_at(index)) {
                (Some(&slot), _) => self.read_node(world, assets, slot),
                (None, Some(entity)) => complain_of_no_node(world, entity, complaints),
                (None, None) => {}
            }
        }
        for entity in touched::<UiFollow>(world, since).filter_map(|index| world.entity_at(index)) {
            let follow = world.get::<UiFollow>(entity);
            if follow.is_some_and(|follow| follow.target.or(world.parent(entity)).is_none()) {
                let cause = "a UiFollow needs a target or a parent entity to follow";
                complaints.add(entity, "UiFollow", cause.into());
            }
        }
    }

    /// Looks again at each node whose image or fonts may have been reloaded.
    pub fn read_assets(&mut self, assets: &Assets) {
        for slot in 0..self.nodes.len() {
            let node = &mut self.nodes[slot];
            let has_new_image = node.art.as_mut().is_some_and(|art| art.reload(assets));
            let has_new_font = node.label.as_mut().is_some_and(|label| label.reload(assets));
            if has_new_image || has_new_font {
                self.mark_content(slot);
            }
        }
    }

    pub fn complain_of_inner_canvases(&self, world: &World, complaints: &mut ComplaintLog) {
        for (index, _) in world.column::<Canvas>().iter() {
            let node = self.slots.get(&index).map(|&slot| &self.nodes[slot]);
            if let Some(entity) = world.entity_at(index)
                && node.is_none_or(|node| node.parent.is_some())
            {
                let cause =
                    "a Canvas has no effect here: it belongs on a UiNode with none above it";
                complaints.add(entity, "Canvas", cause.into());
            }
        }
    }

    fn read_node(&mut self, world: &World, assets: &mut Assets, slot: Slot) {
        let node = &mut self.nodes[slot];
        let (entity, wrapped) = (node.entity, node.wraps());
        let text = world.get::<Text>(entity);
        let is_resized = Art::read(&mut node.art, world.get(entity), assets)
            | Label::read(&mut node.label, text, assets);

        let mut spec = tame_node(world.get(entity).copied().unwrap_or_default());
        let has_width = spec.size.is_some() || spec.anchor_min.x != spec.anchor_max.x;
        if text.is_some_and(|text| text.wrap) && !has_width && !spec.fit_width {
            (spec.anchor_min.x, spec.anchor_max.x) = (0.0, 1.0);
        }
        let hint: UiHint = world.get(entity).copied().unwrap_or_default();
        let is_hinted_anew = std::mem::replace(&mut node.hint, hint).least != hint.least;
        spec.clip |= hint.scroll.is_some();
        let stack = hint.stack(world.get(entity).copied()).map(tame_stack);
        let old = std::mem::replace(&mut node.spec, spec);
        let is_restacked = std::mem::replace(&mut node.stack, stack) != stack;
        let UiNode { rotation, scale, opacity, pointer, .. } = old;
        let is_moved = old != UiNode { rotation, scale, opacity, pointer, ..spec };

        if is_moved || wrapped != node.wraps() {
            self.mark_node(slot);
        } else if old != spec {
            self.mark(slot, Step::Place);
        }
        if is_restacked {
            (0..2).for_each(|axis| self.mark_children(slot, axis));
        }
        if is_resized || is_hinted_anew {
            self.mark_content(slot);
        }
        self.mark(slot, Step::Paint);
    }
}

fn complain_of_no_node(world: &World, entity: Entity, complaints: &mut ComplaintLog) {
    let needy = [
        ("Text", world.get::<Text>(entity).is_some()),
        ("UiStack", world.get::<UiStack>(entity).is_some()),
        ("UiFollow", world.get::<UiFollow>(entity).is_some()),
    ];
    for (name, _) in needy.into_iter().filter(|(_, is_there)| *is_there) {
        complaints.add(entity, name, format!("a {name} does nothing without a UiNode beside it"));
    }
    if world.get::<Sprite>(entity).is_some() && world.get::<Billboard>(entity).is_none() {
        let cause = "a Sprite is not shown without a UiNode or a Billboard beside it";
        complaints.add(entity, "Sprite", cause.into());
    }
}

fn tame_node(node: UiNode) -> UiNode {
    UiNode {
        anchor_min: node.anchor_min.map(tame),
        anchor_max: node.anchor_max.map(tame),
        pivot: node.pivot.map(tame),
        position: node.position.map(tame),
        size: node.size.map(|size| size.map(tame)),
        rotation: tame(node.rotation.rem_euclid(360.0)),
        scale: node.scale.map(tame),
        opacity: tame(node.opacity).clamp(0.0, 1.0),
        grow: tame(node.grow).max(0.0),
        ..node
    }
}

fn tame_stack(stack: UiStack) -> UiStack {
    UiStack {
        gap: Vec2::map(stack.gap, tame),
        padding: Vec4::map(stack.padding, tame),
        offset: stack.offset.map(tame),
        ..stack
    }
}
