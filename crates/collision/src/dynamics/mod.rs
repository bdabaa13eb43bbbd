//! Steps the bodies. Only this module keeps a rapier world, and only once there is a body.

mod bodies;
mod obstacles;

use dotglade_ecs::{Stamp, World};
use dotglade_sim::ComplaintLog;
use glam::Vec3;
use rapier3d::prelude::{PairFilterContext, PhysicsHooks, PhysicsWorld, SolverFlags};
use rustc_hash::FxHashMap;

use crate::Body;
use crate::marks::Marks;
use crate::space::Space;
use bodies::Simulated;
pub(crate) use obstacles::LONGEST_GLIDE;
use obstacles::Obstacle;

#[derive(Default)]
pub(crate) struct Dynamics {
    physics: PhysicsWorld,
    /// By entity index, as are the marks and the `user_data` of all that is in `physics`.
    bodies: FxHashMap<usize, Simulated>,
    obstacles: FxHashMap<usize, Obstacle>,
    awake: Marks,
    /// Bodies whose mass must be shared out among their colliders again.
    unweighed: Marks,
    indices: Vec<usize>,
    seen: Stamp,
    /// Whether `physics` has been told of anything since its last step.
    has_news: bool,
    pub steps: u64,
}

impl Dynamics {
    pub fn tick(
        &mut self,
        world: &mut World,
        space: &mut Space,
        gravity: Vec3,
        seconds: f32,
        complaints: &mut ComplaintLog,
    ) {
        // With no body, the news waits. What has moved by then has not just moved.
        let was_idle = self.bodies.is_empty();
        if was_idle && world.column::<Body>().is_empty() {
            return;
        }
        for index in world.column::<Body>().touched_since(self.seen) {
            space.news.for_bodies.insert(index);
        }
        let mut indices = std::mem::take(&mut self.indices);
        space.news.for_bodies.take(&mut indices);
        indices.iter().for_each(|&index| self.follow_body(index, world, complaints));
        indices.iter().for_each(|&index| self.follow_collider(index, space, was_idle));
        self.unweighed.take(&mut indices);
        indices.iter().for_each(|&index| self.weigh(index));
        if std::mem::replace(&mut self.physics.gravity, gravity) != gravity {
            self.physics.wake_up_all(true);
            self.has_news = true;
        }

        if std::mem::take(&mut self.has_news) || !self.awake.is_empty() {
            self.awake.take(&mut indices);
            indices.iter().for_each(|&index| self.twist(index, world));
            self.physics.integration_parameters.dt = seconds;
            self.physics.step_with_events(&LayerRules(space), &());
            self.steps += 1;
            // Those that were awake too, since they may have fallen asleep in this step.
            let active = self.physics.active_bodies().filter(|(_, body)| body.is_dynamic());
            indices.extend(active.map(|(_, body)| body.user_data as usize));
            indices.sort_unstable();
            indices.dedup();
            self.write_back(&mut indices, world);
        }
        self.indices = indices;
        self.seen = world.checkpoint();
    }
}

struct LayerRules<'a>(&'a Space);

impl PhysicsHooks for LayerRules<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let placed = |handle| self.0.at(pair.colliders.get(handle)?.user_data as usize);
        let meet = placed(pair.collider1)?.meets(placed(pair.collider2)?);
        meet.then_some(SolverFlags::COMPUTE_RIGID_IMPULSES)
    }
}
