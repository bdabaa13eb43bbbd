//! Every collider as it now is, in trees that find what is near a place.

use std::sync::Arc;

use dotglade_ecs::Entity;
use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::partitioning::Bvh;
use rapier3d::parry::shape::SharedShape;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::layers::Layers;
use crate::marks::Marks;
use crate::place::Place;
use crate::scenery::ChangedScenery;

/// How far something that moves may go before its tree must be told.
const SLACK: f32 = 0.2;
/// How near to a character a change must be to matter to it.
const NEAR: f32 = 0.05;

/// Each has a tree of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Solid,
    Character,
    Trigger,
}

/// All that a collider is, but for its layers, shapes and place.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Traits {
    pub entity: Entity,
    /// The nearest body or character, from the entity upward.
    pub owner: Option<Entity>,
    pub role: Role,
    pub size: Vec3,
    pub offset: Vec3,
    pub friction: f32,
    pub bounce: f32,
}

pub(crate) struct Placed {
    pub traits: Traits,
    pub layers: Layers,
    pub place: Place,
    /// From the entity's pose to its shapes'.
    pub shift: Vec3,
    pub pieces: Vec<u32>,
    pub has_moved: bool,
    /// New whenever anything but its place is.
    pub revision: u64,
}

impl Placed {
    pub fn pose(&self) -> Pose {
        Pose::from_parts(self.place.pose * self.shift, self.place.pose.rotation)
    }

    pub fn is_scenery(&self) -> bool {
        self.traits.role == Role::Solid && self.traits.owner.is_none()
    }

    /// The parts of one body or character never meet each other.
    pub fn meets(&self, other: &Self) -> bool {
        (self.traits.owner.is_none() || self.traits.owner != other.traits.owner)
            && self.layers.meets(&other.layers)
    }
}

/// One shape. A terrain has one for each chunk, and any other collider has one in all.
pub(crate) struct Piece {
    pub entity: Entity,
    pub shape: SharedShape,
    pub pose: Pose,
    pub bounds: Aabb,
}

/// What has changed, for each of those who follow the space. Each empties its own.
#[derive(Default)]
pub(crate) struct News {
    pub scenery: ChangedScenery,
    pub for_triggers: Marks,
    pub for_bodies: Marks,
    /// Characters that may have something to do.
    pub stirred: Marks,
    /// Characters that must look at their surroundings afresh.
    pub disturbed: Marks,
}

#[derive(Default)]
pub(crate) struct Space {
    /// By entity index.
    placed: FxHashMap<usize, Placed>,
    pieces: Vec<Option<Piece>>,
    vacant: Vec<u32>,
    trees: [Bvh; 3],
    revisions: u64,
    pub news: News,
}

impl Space {
    pub fn is_empty(&self) -> bool {
        self.placed.is_empty()
    }

    pub fn at(&self, index: usize) -> Option<&Placed> {
        self.placed.get(&index)
    }

    pub fn of(&self, entity: Entity) -> Option<&Placed> {
        self.at(entity.index()).filter(|placed| placed.traits.entity == entity)
    }

    pub fn piece(&self, key: u32) -> &Piece {
        self.pieces[key as usize].as_ref().expect("a key is dropped along with its piece")
    }

    pub fn holder(&self, piece: &Piece) -> &Placed {
        &self.placed[&piece.entity.index()]
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().flatten()
    }

    pub fn tree(&self, role: Role) -> &Bvh {
        &self.trees[role as usize]
    }

    /// The keys of the pieces whose bounds touch `bounds`.
    pub fn near<'a>(&'a self, role: Role, bounds: &'a Aabb) -> impl Iterator<Item = u32> {
        let keys = self.tree(role).intersect_aabb(bounds);
        keys.filter(|&key| self.piece(key).bounds.intersects(bounds))
    }

    /// Adds or replaces a collider. The pieces that stay as they were are not news.
    pub fn put(&mut self, traits: Traits, layers: Layers, place: Place, shapes: Vec<SharedShape>) {
        let index = traits.entity.index();
        let address = |shape: &SharedShape| Arc::as_ptr(&shape.0).cast::<()>();
        let mut missing: FxHashSet<_> = shapes.iter().map(address).collect();
        let shift = place.stretch * traits.offset;
        self.revisions += 1;
        let (pieces, revision) = (Vec::new(), self.revisions);
        let mut new = Placed { traits, layers, place, shift, pieces, has_moved: false, revision };
        if let Some(old) = self.placed.remove(&index) {
            let is_in_place = old.place.affine == place.affine;
            let is_alike = is_in_place && old.traits == traits && old.layers == new.layers;
            new.has_moved = old.traits.entity == traits.entity && (old.has_moved || !is_in_place);
            for &key in &old.pieces {
                match is_alike && missing.remove(&address(&self.piece(key).shape)) {
                    true => new.pieces.push(key),
                    false => self.drop_piece(key, &old),
                }
            }
            if is_alike && missing.is_empty() && new.pieces == old.pieces {
                self.placed.insert(index, old);
                return;
            }
        }
        for shape in shapes.into_iter().filter(|shape| missing.contains(&address(shape))) {
            let key = self.add_piece(shape, &new);
            new.pieces.push(key);
        }
        self.placed.insert(index, new);
        self.news.for_triggers.insert(index);
        if traits.role == Role::Character {
            self.news.disturbed.insert(index);
        }
    }

    pub fn remove(&mut self, index: usize) {
        let Some(old) = self.placed.remove(&index) else { return };
        old.pieces.iter().for_each(|&key| self.drop_piece(key, &old));
        self.news.for_triggers.insert(index);
    }

    /// Moves a collider to a place with the stretch that its shapes were built for.
    pub fn move_to(&mut self, index: usize, place: Place) {
        let Some(placed) = self.placed.get_mut(&index) else { return };
        if placed.place.affine == place.affine {
            return;
        }
        placed.place = Place { stretch: placed.place.stretch, ..place };
        placed.has_moved = true;
        self.news.for_triggers.insert(index);
        let pose = placed.pose();
        for &key in &placed.pieces {
            let Some(piece) = &mut self.pieces[key as usize] else { continue };
            let (before, bounds) = (piece.bounds, piece.shape.compute_aabb(&pose));
            (piece.pose, piece.bounds) = (pose, bounds);
            let tree = &mut self.trees[placed.traits.role as usize];
            if !tree.leaf_node(key).is_some_and(|leaf| leaf.contains_aabb(&bounds)) {
                tree.remove(key);
                tree.insert(bounds.loosened(SLACK), key);
            }
            for bounds in [before, bounds] {
                self.news.tell(placed, &bounds, &self.trees, &self.pieces);
            }
        }
    }

    fn add_piece(&mut self, shape: SharedShape, placed: &Placed) -> u32 {
        let key = self.vacant.pop().unwrap_or_else(|| {
            self.pieces.push(None);
            self.pieces.len() as u32 - 1
        });
        let pose = placed.pose();
        let bounds = shape.compute_aabb(&pose);
        self.pieces[key as usize] =
            Some(Piece { entity: placed.traits.entity, shape, pose, bounds });
        // A flat leaf has no volume, by which the tree would place it.
        self.trees[placed.traits.role as usize].insert(bounds.loosened(0.01), key);
        self.news.tell(placed, &bounds, &self.trees, &self.pieces);
        key
    }

    fn drop_piece(&mut self, key: u32, placed: &Placed) {
        let Some(piece) = self.pieces[key as usize].take() else { return };
        self.vacant.push(key);
        self.trees[placed.traits.role as usize].remove(key);
        self.news.tell(placed, &piece.bounds, &self.trees, &self.pieces);
    }
}

impl News {
    /// Tells those whom it concerns that a piece has come to `bounds`, or gone from there.
    fn tell(&mut self, placed: &Placed, bounds: &Aabb, trees: &[Bvh; 3], pieces: &[Option<Piece>]) {
        if placed.is_scenery() {
            self.scenery.add(bounds);
        }
        if placed.traits.role != Role::Solid {
            return;
        }
        for key in trees[Role::Character as usize].intersect_aabb(&bounds.loosened(NEAR)) {
            let character = pieces[key as usize].as_ref().map(|piece| piece.entity);
            if let Some(character) = character.filter(|&it| Some(it) != placed.traits.owner) {
                self.disturbed.insert(character.index());
            }
        }
    }
}
