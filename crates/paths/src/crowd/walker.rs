//! One agent's tick.

use dotglade_ecs::Entity;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Land;
use super::manners::{self, Neighbour};
use super::patience::{Bearing, Patience, Tactic};
use crate::ground::{Build, Spot, is_in_range};
use crate::search::{Route, Wish};
use crate::{Agent, AgentState};

/// The most corners that one tick's step goes round.
const MOST_LEGS: usize = 16;
/// How much farther than its reach a target may go before an agent that has arrived sets off.
const SLACK: f32 = 0.15;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Point(Vec3),
    Target(Entity),
}

/// What is kept of an agent from tick to tick.
pub(super) struct Walker {
    pub entity: Entity,
    /// The component as it was read in this tick, and as it will be written.
    pub agent: Agent,
    pub build: Build,
    pub at: Vec3,
    pub is_character: bool,
    /// The velocity that its character was given in the last tick.
    pub driven: Option<Vec2>,
    pub facing: Option<Vec2>,
    /// With the ground's version.
    pub spot: Option<(Spot, u64)>,
    pub is_off_the_ground: bool,
    pub has_complained: bool,

    /// It outlasts an arrival, so that those who come later know whom to stop beside.
    pub goal: Option<Goal>,
    pub goal_point: Vec3,
    /// How near to `goal_point` counts as arrived.
    pub reach: f32,
    pub route: Route,
    route_version: u64,
    pub needs_route: bool,
    pub aim: Option<Vec3>,
    /// The direction of `aim`.
    pub way: Vec2,
    pub length_left: f32,

    pub swerve: f32,
    pub patience: Patience,
}

impl Walker {
    pub fn new(entity: Entity) -> Self {
        Self {
            entity,
            agent: Agent::default(),
            build: Build::of(&Agent::default()),
            at: Vec3::NAN,
            is_character: false,
            driven: None,
            facing: None,
            spot: None,
            is_off_the_ground: false,
            has_complained: false,
            goal: None,
            goal_point: Vec3::ZERO,
            reach: 0.0,
            route: Route { points: Vec::with_capacity(256), ..Route::default() },
            route_version: 0,
            needs_route: true,
            aim: None,
            way: Vec2::ZERO,
            length_left: 0.0,
            swerve: 0.0,
            patience: Patience::default(),
        }
    }

    pub fn has_goal(&self) -> bool {
        self.agent.target.is_some() || self.agent.destination.is_some()
    }

    pub fn is_walking(&self) -> bool {
        self.has_goal()
            && self.agent.state == AgentState::Moving
            && self.patience.tactic != Tactic::Wait
    }

    pub fn set_goal(&mut self, goal: Option<Goal>) {
        if self.goal != goal {
            (self.goal, self.needs_route, self.patience) = (goal, true, Patience::default());
        }
        if goal.is_none() {
            self.aim = None;
        }
    }

    /// `looks_ahead` is true in every few ticks, since a line of sight seldom changes.
    pub fn tick(&mut self, land: &mut Land, near: &[Neighbour], seconds: f32, looks_ahead: bool) {
        let shoved_for = self.agent.shove_seconds.min(seconds);
        let shove = self.agent.shove.xz().clamp_length_max(1000.0) * shoved_for;
        self.agent.shove(self.agent.shove, self.agent.shove_seconds - seconds * 1.0001);
        let room = manners::room_to_make(near, seconds);
        (self.agent.velocity, self.facing) = (Vec3::ZERO, None);
        if !self.has_goal() && shoved_for <= 0.0 && room == Vec2::ZERO {
            return;
        }
        let Some(start) = self.footing(land) else { return };
        let mut spot = start;
        if shoved_for > 0.0 {
            spot = land.ground.slide(land.scenery, spot, shove);
            (self.aim, self.patience) = (None, Patience::default());
        } else if self.has_goal() {
            spot = self.pursue(land, near, spot, seconds, looks_ahead);
        }
        self.agent.velocity = (spot.at - start.at) / seconds;
        if room != Vec2::ZERO {
            spot = land.ground.slide(land.scenery, spot, room);
        }
        self.spot = Some((spot, land.ground.version));
        // A character may stand nearer to a wall than the ground goes, and is not pulled from it.
        self.at = if self.is_character { self.at + (spot.at - start.at) } else { spot.at };
    }

    fn footing(&mut self, land: &mut Land) -> Option<Spot> {
        if let Some((spot, version)) = self.spot
            && version == land.ground.version
        {
            return Some(spot);
        }
        let spot = land.ground.footing(land.scenery, self.at);
        self.is_off_the_ground = spot.is_none() && self.has_goal();
        if self.is_off_the_ground {
            (self.agent.state, self.needs_route, self.aim) = (AgentState::Unreachable, true, None);
        }
        // Finding the same spot again must not move it by a rounding error.
        spot.map(|it| if it.at.distance(self.at) < 1e-5 { Spot { at: self.at, ..it } } else { it })
    }

    fn pursue(
        &mut self,
        land: &mut Land,
        near: &[Neighbour],
        mut spot: Spot,
        seconds: f32,
        looks_ahead: bool,
    ) -> Spot {
        if !is_in_range(self.goal_point) {
            (self.agent.state, self.needs_route) = (AgentState::Unreachable, true);
            return spot;
        }
        self.find_aim(land, spot, looks_ahead);
        if let Some(state) = self.end_of_way(spot) {
            return self.finish(state, spot);
        }
        let Some(aim) = self.aim else { return spot };
        let way = (aim - spot.at).xz().normalize_or_zero();
        self.way = way;
        let (start, goal) = (spot.at.xz(), self.goal_point);
        let bearing = Bearing { at: start, way, goal, length_left: self.length_left };
        self.patience.judge(&self.agent, near, bearing, seconds);
        self.agent.state = AgentState::Moving;
        if self.patience.tactic == Tactic::Wait {
            return match self.goal {
                _ if self.route.falls_short => self.finish(AgentState::Unreachable, spot),
                Some(Goal::Point(_)) => self.finish(AgentState::Arrived, spot),
                _ => spot,
            };
        }

        spot = self.walk(land, near, spot, seconds);
        self.length_left -= way.dot(spot.at.xz() - start);
        spot
    }

    fn finish(&mut self, state: AgentState, spot: Spot) -> Spot {
        (self.agent.state, self.swerve) = (state, 0.0);
        if self.patience.tactic != Tactic::Wait {
            self.patience = Patience::default();
        }
        if state == AgentState::Arrived {
            self.agent.destination = None;
            self.facing = self.agent.target.map(|_| (self.goal_point - spot.at).xz());
        }
        spot
    }

    fn find_aim(&mut self, land: &mut Land, spot: Spot, looks_ahead: bool) {
        let is_at_aim = self.aim.is_none_or(|aim| self.is_at(spot, aim));
        let is_at_end = is_at_aim && self.aim.is_some() && self.route.is_on_last_leg();
        let leeway = match self.goal {
            Some(Goal::Target(_)) => (0.25 * spot.at.distance(self.goal_point)).max(0.3),
            _ => 0.0,
        };
        if looks_ahead || is_at_aim {
            let is_in_sight = self.route.is_on_last_leg() && !self.route.falls_short;
            let drift = self.route.goal.distance(self.goal_point);
            self.needs_route |= self.route_version != land.ground.version
                || drift > if is_in_sight { 0.0 } else { leeway };
        }
        let mut must_look = looks_ahead || (is_at_aim && !is_at_end);
        if self.needs_route {
            let goal = land.ground.landing(land.scenery, self.goal_point);
            let wish = Wish { point: self.goal_point, spot: goal, leeway };
            let work = if is_at_aim { &mut land.work.urgent } else { &mut land.work.routine };
            let fell_short = self.route.falls_short;
            if land.searches.plan(land.ground, land.scenery, (spot, wish), work, &mut self.route) {
                (self.needs_route, self.route_version) = (false, land.ground.version);
                must_look = true;
                if self.route.falls_short != fell_short {
                    self.patience = Patience::default();
                }
            } else if self.aim.is_none() {
                return;
            }
        }
        if must_look {
            self.look_ahead(land, spot);
        }
    }

    fn look_ahead(&mut self, land: &mut Land, spot: Spot) {
        self.aim = self.route.aim(land.ground, land.scenery, spot);
        match self.aim {
            Some(aim) => self.length_left = self.route.length_left(spot.at, aim),
            None => self.needs_route = true,
        }
    }

    fn is_at(&self, spot: Spot, point: Vec3) -> bool {
        // A character's own collisions can hold it a little short.
        let near = if self.is_character { self.build.cell } else { 1e-3 };
        spot.at.xz().distance(point.xz()) <= near
    }

    /// The state to stop in, if there is no farther to go.
    fn end_of_way(&self, spot: Spot) -> Option<AgentState> {
        let end = self.aim.filter(|_| self.route.is_on_last_leg() && !self.needs_route)?;
        let is_within = |more: f32| {
            !self.route.falls_short
                && (self.goal_point.y - spot.at.y).abs() < self.agent.height
                && spot.at.xz().distance(self.goal_point.xz()) <= self.reach + more
        };
        let is_at_end = self.is_at(spot, end);
        let slack = if self.agent.state == AgentState::Arrived { SLACK } else { 0.0 };
        let by_wall = self.build.by_wall(self.agent.radius);
        if is_within(slack) || (is_at_end && is_within(by_wall)) {
            return Some(AgentState::Arrived);
        }
        let has_stopped = self.agent.state == AgentState::Unreachable
            && spot.at.xz().distance(end.xz()) < self.agent.radius;
        (is_at_end || has_stopped).then_some(AgentState::Unreachable)
    }

    fn walk(&mut self, land: &mut Land, near: &[Neighbour], mut spot: Spot, seconds: f32) -> Spot {
        let mut left = self.agent.speed * seconds;
        for _ in 0..MOST_LEGS {
            let Some(aim) = self.aim else { break };
            let (way, distance) = (aim - spot.at).xz().normalize_and_length();
            let mut stride = left.min(distance);
            if self.agent.target.is_some() && self.route.is_on_last_leg() && !self.route.falls_short
            {
                let gap = spot.at.xz().distance(self.goal_point.xz()) - self.reach;
                stride = stride.min(if gap > 0.0 { gap + 0.01 } else { stride });
            }
            if stride <= 0.0 {
                break;
            }
            self.swerve = manners::swerve(self, near, way, seconds);
            let heading = match self.patience.tactic {
                Tactic::GoRound(side) => manners::way_round(near, way, side),
                _ => (way + way.perp() * self.swerve).normalize(),
            };
            self.facing = Some(heading);
            let from = spot;
            let step = manners::allowed(near, heading * stride);
            spot = land.ground.slide(land.scenery, from, step);
            if self.swerve != 0.0 && spot.at.xz().distance(from.at.xz()) < 0.3 * step.length() {
                spot = land.ground.slide(land.scenery, from, manners::allowed(near, way * stride));
            }
            left -= stride;
            // What is left of a step goes round the corner, unless a character is to take it.
            if left <= 0.0 || self.route.is_on_last_leg() || self.is_character {
                break;
            }
            if !self.is_at(spot, aim) {
                break;
            }
            self.look_ahead(land, spot);
        }
        spot
    }
}
