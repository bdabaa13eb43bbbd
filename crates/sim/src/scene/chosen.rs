//! Decides which entities a save holds.

use std::collections::BTreeSet;

use dotglade_ecs::{Entity, World};
use rustc_hash::{FxHashMap, FxHashSet};

use super::roster::{Member, Roster};
use super::spawn::PrefabRoot;
use super::{Saved, SceneId, Scenes, Transient};

pub struct Chosen<'a> {
    /// All that the game's scenes describe, and each chosen entity.
    pub roster: Roster<'a>,
    /// The living ones: parents first, and siblings in their order.
    pub order: Vec<Entity>,
    /// The members that would be chosen, had they not been despawned. Not their descendants.
    pub gone: Vec<usize>,
    /// The members of scenes that lack an id, and are marked or instantiate one that is.
    pub nameless: BTreeSet<usize>,
}

impl<'a> Chosen<'a> {
    pub fn new(world: &'a World, scenes: &'a Scenes, left_out: &[SceneId]) -> Self {
        let mut roster = Roster::new(world, scenes.registry());
        let (outside, inside): (Vec<_>, Vec<_>) =
            scenes.loaded.iter().partition(|scene| left_out.contains(&scene.id));
        for (number, scene) in inside.into_iter().enumerate() {
            roster.add_scene(number, &scene.document, &scene.entities);
        }
        let outside = outside.iter().flat_map(|scene| &scene.entities).copied().collect();

        let marker = scenes.registry().position("Saved");
        let is_marked = |member: &Member| match member.entity {
            Some(entity) => world.get::<Saved>(entity).is_some(),
            None => marker.is_some_and(|marker| member.components.contains(&marker)),
        };
        let marked = roster.members.iter().filter(|member| is_marked(member));
        let nameless = marked.filter_map(|member| member.lacking_id).collect();

        // What a file puts under a marked entity stays chosen wherever code moves it.
        let mut is_kept = Vec::new();
        for member in &roster.members {
            is_kept.push(is_marked(member) || member.parent.is_some_and(|parent| is_kept[parent]));
        }
        let kept = roster.members.iter().zip(&is_kept).filter(|(_, is_kept)| **is_kept);
        let marked = world.query::<&Saved>().map(|(entity, _)| entity);
        let seeds = kept.filter_map(|(member, _)| member.entity).chain(marked).collect();

        let roots = instance_roots(world, &roster);
        let order = in_order(world, &spread(world, seeds, &roots, &roster), &outside);
        let (inner, outer): (Vec<Entity>, Vec<Entity>) =
            order.iter().partition(|entity| roots.contains_key(entity));
        let mut spawned = 0;
        for entity in outer.into_iter().chain(inner) {
            if roster.member(entity).is_none() {
                roster.add_spawned(format!("#{spawned}"), entity);
                spawned += 1;
            }
        }

        is_kept.resize(roster.members.len(), true);
        let is_gone = |at: usize| is_kept[at] && roster.members[at].entity.is_none();
        let is_topmost = |at: usize| !roster.members[at].parent.is_some_and(is_gone);
        let gone = (0..is_kept.len()).filter(|&at| is_gone(at) && is_topmost(at)).collect();
        Self { roster, order, gone, nameless }
    }
}

/// The root of each entity that is in a prefab which code instantiated.
fn instance_roots(world: &World, scenes: &Roster) -> FxHashMap<Entity, Entity> {
    let instances = world.query::<&PrefabRoot>().filter(|(root, _)| scenes.member(*root).is_none());
    instances.flat_map(|(root, made)| made.entities.iter().map(move |&at| (at, root))).collect()
}

/// `waiting` with its descendants. An instance that code made is chosen whole or not at all.
fn spread(
    world: &World,
    mut waiting: Vec<Entity>,
    roots: &FxHashMap<Entity, Entity>,
    scenes: &Roster,
) -> FxHashSet<Entity> {
    let mut chosen = FxHashSet::default();
    while let Some(entity) = waiting.pop() {
        if world.contains(entity) && chosen.insert(entity) {
            waiting.extend(world.children(entity).chain(roots.get(&entity).copied()));
            let made = world.get::<PrefabRoot>(entity).filter(|_| scenes.member(entity).is_none());
            waiting.extend(made.into_iter().flat_map(|made| &made.entities));
        }
    }
    chosen
}

/// Walks the hierarchy, passing over what is transient or `outside` and all below it.
fn in_order(world: &World, chosen: &FxHashSet<Entity>, outside: &FxHashSet<Entity>) -> Vec<Entity> {
    let mut stack: Vec<_> = world.entities().filter(|&at| world.parent(at).is_none()).collect();
    stack.reverse();
    let mut order = Vec::new();
    while let Some(entity) = stack.pop() {
        if world.get::<Transient>(entity).is_none() && !outside.contains(&entity) {
            order.extend(chosen.get(&entity));
            let first = stack.len();
            stack.extend(world.children(entity));
            stack[first..].reverse();
        }
    }
    order
}
