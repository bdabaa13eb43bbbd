//! Pathfinding's part of the frame, and what game code can ask of it.

use dotglade_assets::{Aabb, Assets, Color};
use dotglade_collision::Collision;
use dotglade_ecs::{Entity, World};
use dotglade_sim::{Complaint, DebugDisplay};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::Agent;
use crate::crowd::Crowd;
use crate::ground::{Build, Ground, Scenery, is_in_range};
use crate::search::{Route, Searches, Wish};

/// For how many builds of agent the ground is kept between questions.
const MOST_ASKED_GROUNDS: usize = 4;
const GROUND_COLOR: Color = Color::hex(0x3fc1c9);
const WAY_COLOR: Color = Color::hex(0xffd166);

/// Moves the [`Agent`]s, and answers questions about the ground that they walk on.
///
/// Each question is asked for an agent, of which only the radius, height, step and slope count.
#[derive(Default)]
pub struct Paths {
    crowd: Crowd,
    /// The agents' entities, in order. Their own colliders are no obstacle.
    members: Vec<Entity>,
    /// Apart from the agents' grounds, so that a question in a frame cannot change a replay.
    asked: Vec<Ground>,
    regions: Vec<Aabb>,
}

/// A way over the ground.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Way {
    /// Its start, its corners and its end.
    pub points: Vec<Vec3>,
    /// Whether it gets to the goal. If not, it ends as near as the ground allows.
    pub is_complete: bool,
}

impl Way {
    /// Its length, from point to point.
    pub fn length(&self) -> f32 {
        self.points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }
}

impl Paths {
    /// The nearest place where `agent` could stand, if there is one within ten of its radii or so.
    pub fn nearest(&mut self, collision: &mut Collision, agent: &Agent, to: Vec3) -> Option<Vec3> {
        self.ask(collision, agent, |ground, scenery| Some(ground.landing(scenery, to)?.at))
    }

    /// Whether `agent` could walk from one point to the other in a straight line.
    ///
    /// Either point may be nearer to a wall than the agent's radius.
    pub fn is_clear(
        &mut self,
        collision: &mut Collision,
        agent: &Agent,
        from: Vec3,
        to: Vec3,
    ) -> bool {
        let walk = self.ask(collision, agent, |ground, scenery| {
            let (start, end) = (ground.footing(scenery, from)?, ground.footing(scenery, to)?);
            ground.walk(scenery, start, end.at).filter(|_| is_beside(ground, agent, end.at, to))
        });
        walk.is_some()
    }

    /// The way that `agent` would take. None if `from` is not on the ground.
    pub fn find(
        &mut self,
        collision: &mut Collision,
        agent: &Agent,
        from: Vec3,
        to: Vec3,
    ) -> Option<Way> {
        self.ask(collision, agent, |ground, scenery| {
            let start = ground.footing(scenery, from).filter(|_| is_in_range(to))?;
            let wish = Wish { point: to, spot: ground.landing(scenery, to), leeway: 0.0 };
            let (mut route, mut work) = (Route::default(), i64::MAX);
            Searches::default().plan(ground, scenery, (start, wish), &mut work, &mut route);
            let is_complete =
                !route.falls_short && is_beside(ground, agent, *route.points.last()?, to);
            Some(Way { points: route.into_corners(ground, scenery, start), is_complete })
        })
    }

    /// Draws the outlines of the ground that agents have needed so far, and the ways they are on.
    pub fn show(&self, debug: &mut DebugDisplay) {
        self.lines(|from, to, color| debug.line(from, to, color));
    }

    /// Gives the lines that [`Self::show`] draws.
    #[doc(hidden)]
    pub fn lines(&self, mut line: impl FnMut(Vec3, Vec3, Color)) {
        let lift = Vec3::Y * 0.03;
        for patch in self.crowd.grounds().flat_map(Ground::patches) {
            let (min, max) = (patch.min, patch.max);
            let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min];
            for side in corners.map(|corner| patch.point(corner) + lift).windows(2) {
                line(side[0], side[1], GROUND_COLOR);
            }
        }
        for way in self.crowd.ways() {
            way.map(|point| point + 2.0 * lift).reduce(|from, to| {
                line(from, to, WAY_COLOR);
                to
            });
        }
    }

    /// Runs in each tick, after the game's systems and before collision's tick.
    #[doc(hidden)]
    pub fn tick(
        &mut self,
        world: &mut World,
        assets: &mut Assets,
        collision: &mut Collision,
        seconds: f32,
    ) {
        let had_members = !self.members.is_empty();
        self.crowd.muster(world, &mut self.members);
        if !self.members.is_empty() {
            collision.sync(world, assets);
        } else if had_members {
            // The level is over, and its ground would keep the room of its largest tiles.
            self.asked.clear();
        }
        self.take_changes(collision);
        if !self.members.is_empty() && seconds > 0.0 && seconds.is_finite() {
            self.crowd.tick(world, &scenery_of(collision, &self.members), seconds);
        }
    }

    /// What has been found wrong since the last call.
    #[doc(hidden)]
    pub fn take_complaints(&mut self) -> Vec<Complaint> {
        self.crowd.complaints.take()
    }

    /// How many tiles have been made for the grounds that agents now use.
    #[doc(hidden)]
    pub fn tiles_made(&self) -> u64 {
        self.crowd.grounds().map(|ground| ground.tiles_made).sum()
    }

    fn take_changes(&mut self, collision: &mut Collision) {
        collision.take_changed_scenery(&mut self.regions);
        self.crowd.note_changes(&self.regions);
        for region in self.regions.drain(..) {
            self.asked.iter_mut().for_each(|ground| ground.forget(region));
        }
    }

    fn ask<T>(
        &mut self,
        collision: &mut Collision,
        agent: &Agent,
        question: impl FnOnce(&mut Ground, Scenery) -> T,
    ) -> T {
        self.take_changes(collision);
        let build = Build::of(&agent.within_ranges().0);
        let mut ground = match self.asked.iter().position(|ground| ground.build == build) {
            Some(index) => self.asked.remove(index),
            None => Ground::new(build),
        };
        ground.trim();
        let answer = question(&mut ground, &scenery_of(collision, &self.members));
        self.asked.truncate(MOST_ASKED_GROUNDS - 1);
        self.asked.insert(0, ground);
        answer
    }
}

fn is_beside(ground: &Ground, agent: &Agent, end: Vec3, goal: Vec3) -> bool {
    end.xz().distance(goal.xz()) <= ground.build.by_wall(agent.radius)
        && (end.y - goal.y).abs() < ground.build.height
}

fn scenery_of(
    collision: &Collision,
    agents: &[Entity],
) -> impl Fn(Aabb, &mut dyn FnMut(Entity, [Vec3; 3])) {
    move |region, each| {
        collision.scenery_triangles(region, &mut |owner, triangle| {
            if agents.binary_search(&owner).is_err() {
                each(owner, triangle);
            }
        });
    }
}
