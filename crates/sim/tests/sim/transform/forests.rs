//! Forests large enough to be shared among threads, against glam's own products.

use dotglade_ecs::{Entity, World};
use dotglade_sim::{Mover, Transform, WorldTransform};
use fastrand::Rng;
use glam::{Affine3A, Quat};

use super::{Game, TICK, random_transform};

const COUNT: usize = 40_000;

/// Gives a node's parent, which is an earlier node.
type Shape = fn(usize, &mut Rng) -> Option<usize>;

struct Forest {
    game: Game,
    /// Parents first.
    nodes: Vec<Entity>,
    parents: Vec<Option<usize>>,
}

impl Forest {
    /// A `ragged` one has its indices in no order, and a few nodes with no transform.
    fn new(shape: Shape, ragged: bool, rng: &mut Rng) -> Self {
        let mut game = Game::default();
        let spawn = |_| match ragged && rng.u32(..50) == 0 {
            true => game.world.spawn(()),
            false => game.world.spawn(random_transform(rng)),
        };
        let mut nodes: Vec<_> = (0..COUNT).map(spawn).collect();
        if ragged {
            rng.shuffle(&mut nodes);
        }
        let parents: Vec<_> = (0..COUNT).map(|node| shape(node, rng)).collect();
        for (&node, parent) in nodes.iter().zip(&parents) {
            game.world.set_parent(node, parent.map(|parent| nodes[parent])).unwrap();
        }
        game.frame(TICK / 2.0);
        Self { game, nodes, parents }
    }

    fn expected(&self) -> Vec<Option<Affine3A>> {
        let mut places: Vec<Option<Affine3A>> = Vec::new();
        for (&node, parent) in self.nodes.iter().zip(&self.parents) {
            let local = self.game.world.get::<Transform>(node).copied();
            let local = local.or(parent.map(|_| Transform::IDENTITY)).map(|it| {
                Affine3A::from_scale_rotation_translation(it.scale, it.rotation, it.position)
            });
            let above = parent.and_then(|parent| places[parent]);
            places.push(local.map(|local| above.map_or(local, |above| above * local)));
        }
        places
    }

    /// Runs a tick that edits the chosen nodes, and a frame half way through it.
    fn check_tick(&mut self, rng: &mut Rng, chosen: impl Fn(Option<usize>, &mut Rng) -> bool) {
        let before = self.expected();
        let is_mover = |world: &World, node| world.get::<Mover>(node).is_some();
        let mut movers: Vec<_> =
            self.nodes.iter().map(|&n| is_mover(&self.game.world, n)).collect();
        let mut stale = vec![false; COUNT];
        let since = self.game.world.checkpoint();
        let composed = self.game.stepper.transforms_recomputed();
        self.game.frame_with(TICK, |world| {
            for (at, &parent) in self.parents.iter().enumerate() {
                stale[at] = parent.is_some_and(|parent| stale[parent]);
                if chosen(parent, rng)
                    && let Some(local) = world.get_mut::<Transform>(self.nodes[at])
                {
                    let (from, edit) = (local.position, rng.u32(..3));
                    match edit {
                        0 => local.rotation = Quat::from_rotation_y(0.1) * local.rotation,
                        1 => local.position[rng.usize(..3)] += 0.25,
                        _ => {}
                    }
                    movers[at] |= local.position != from;
                    stale[at] = true;
                }
            }
        });

        let (game, now) = (&self.game, self.expected());
        let mut moved = Vec::new();
        for (at, &node) in self.nodes.iter().enumerate() {
            assert_eq!(game.world.get(node).map(WorldTransform::affine), now[at], "node {at}");
            assert_eq!(is_mover(&game.world, node), movers[at], "node {at}");
            if let (Some(before), Some(now)) = (before[at], now[at]) {
                let half_way = before.translation.midpoint(now.translation);
                assert!(game.drawn(node).translation.abs_diff_eq(half_way, 1e-3), "node {at}");
                moved.extend((before != now).then_some(node.index()));
            }
        }
        moved.sort_unstable();
        assert!(game.motion().moving().eq(moved.iter().copied()));
        let stamped: Vec<_> = game.world.column::<WorldTransform>().touched_since(since).collect();
        assert!(moved.iter().all(|index| stamped.binary_search(index).is_ok()));
        let stale = stale.iter().filter(|&&stale| stale).count();
        assert_eq!(game.stepper.transforms_recomputed() - composed, stale as u64);
    }
}

fn check(shape: Shape) {
    let mut rng = Rng::with_seed(7);
    for ragged in [false, true] {
        let mut forest = Forest::new(shape, ragged, &mut rng);
        forest.check_tick(&mut rng, |_, rng| rng.u32(..100) == 0);
        forest.check_tick(&mut rng, |parent, _| parent.is_none());
        forest.check_tick(&mut rng, |_, rng| rng.u32(..5) == 0);
        forest.check_tick(&mut rng, |_, _| true);
    }
}

#[test]
fn roots_alone() {
    check(|_, _| None);
}

#[test]
fn even_trees() {
    check(|node, _| (node % 100).checked_sub(1).map(|child| node / 100 * 100 + child / 3));
}

#[test]
fn uneven_trees_with_long_limbs() {
    check(|node, rng| (node % 37 != 0).then(|| node - rng.usize(1..=(node % 37).min(4))));
}

#[test]
fn one_tree_across_every_page() {
    check(|node, rng| (node != 0).then(|| rng.usize(..node)));
}

/// A game may take an angle from these numbers, and `atan2` tells -0 from 0.
#[test]
fn zeros_have_glams_signs_whether_composed_in_eights_or_alone() {
    let bits = |affine: Affine3A| affine.to_cols_array().map(f32::to_bits);
    let (mut game, mut rng) = (Game::default(), Rng::with_seed(2));
    let parent = game.world.spawn(Transform::IDENTITY);
    let mut nodes: Vec<_> = (0..100).map(|_| game.world.spawn(Transform::IDENTITY)).collect();
    nodes.extend((0..100).map(|_| game.spawn_child(parent, Transform::IDENTITY)));
    game.frame(0.0);
    let turns = [Quat::from_rotation_x, Quat::from_rotation_y, Quat::from_rotation_z];
    for stride in [1, 2] {
        let edited = || nodes.iter().copied().step_by(stride);
        game.frame_with(TICK, |world| {
            for node in edited() {
                let turn = turns[rng.usize(..3)](rng.f32() * 12.0 - 6.0);
                world.get_mut::<Transform>(node).unwrap().rotation = turn;
            }
        });
        for node in edited() {
            let local = Affine3A::from_quat(game.world.get::<Transform>(node).unwrap().rotation);
            let above = game.world.parent(node).map(|parent| game.current(parent));
            assert_eq!(bits(game.current(node)), bits(above.map_or(local, |above| above * local)));
        }
    }
}
