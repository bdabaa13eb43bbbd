//! How agents keep apart.
//!
//! Of two with one goal, the one behind never presses on the one ahead. So a crowd builds up no
//! pressure, which is what makes one jitter, and its foremost can always move, so no door jams.

use glam::{Vec2, Vec3Swizzles};

use super::patience::Tactic;
use super::walker::{Goal, Walker};
use crate::AgentState;

/// How many of its radii ahead an agent begins to go round another.
pub(super) const FORESIGHT: f32 = 3.0;
/// The overlap that is let be, as a part of the two radii.
const TOLERATED: f32 = 0.02;
/// The part of its step with which an agent presses on one that will make room.
const PRESSURE: f32 = 0.3;
/// The fastest that one makes room, in units a second.
const MAKING_ROOM: f32 = 6.0;

/// Another agent, as one sees it.
pub(super) struct Neighbour {
    way: Vec2,
    /// Between their rims. It is negative if they overlap.
    gap: f32,
    radii: f32,
    velocity: Vec2,
    /// The part of their overlap that the one who sees it must undo.
    share: f32,
    /// The way to go to undo it.
    retreat: Vec2,
    /// Whether it must not be pressed on.
    is_firm: bool,
    /// Whether it has stopped for the same goal, so that stopping behind it is the best to be had.
    ends_the_way: bool,
    is_on_goal: bool,
}

impl Neighbour {
    /// None if `me` is squeezing past it.
    pub fn new(me: &Walker, other: &Walker) -> Option<Self> {
        let offset = (other.at - me.at).xz();
        let (radii, distance) = (me.agent.radius + other.agent.radius, offset.length());
        let way = if distance > 1e-5 { offset / distance } else { way_apart(me, other) };
        let is_fellow = me.goal.is_some() && me.goal == other.goal;
        let rank = |it: &Walker| (it.agent.state != AgentState::Arrived, it.length_left, it.entity);
        // Lengths left are too rough to say which of two abreast goes through a door first.
        let lead = offset.dot(me.way + other.way);
        let is_on_way = |it: &Walker| it.agent.state == AgentState::Moving;
        let walk_together =
            is_fellow && is_on_way(me) && is_on_way(other) && me.way.dot(other.way) > -0.5;
        let is_ahead =
            if walk_together && lead != 0.0 { lead > 0.0 } else { rank(other) < rank(me) };
        let stands_firm = |one: &Walker, against: &Walker| {
            (one.is_character && !one.is_walking())
                || one.agent.is_shoved()
                || against.agent.target == Some(one.entity)
        };
        let is_firm = stands_firm(other, me);
        let is_before = is_fellow && is_ahead;
        if me.patience.tactic == Tactic::Squeeze && !is_firm && !is_before {
            return None;
        }
        let gives_way = match (me.is_walking(), other.is_walking()) {
            (false, false) => None,
            (mine, theirs) if is_fellow || mine == theirs => Some(is_ahead),
            (_, theirs) => Some(theirs),
        };
        let share = match (stands_firm(me, other), is_firm, gives_way) {
            (true, _, _) if me.is_character || !is_firm => 0.0,
            (false, true, _) => 1.0,
            (false, false, Some(gives_way)) if is_fellow => f32::from(gives_way),
            (false, false, Some(true)) => 0.85,
            (false, false, Some(false)) => 0.15,
            _ => 0.5,
        };
        let is_on_goal = other.at.xz().distance_squared(me.goal_point.xz()) < radii * radii;
        let has_stopped = !other.is_walking();
        let has_taken_point = has_stopped && matches!(me.goal, Some(Goal::Point(_)));
        Some(Self {
            way,
            gap: distance - radii,
            radii,
            velocity: other.agent.velocity.xz(),
            share,
            // In a doorway there is no room to the side, so the one behind also steps back.
            retreat: if walk_together && is_ahead && other.is_walking() {
                -way - me.way
            } else {
                -way
            },
            is_firm: is_firm || is_before,
            ends_the_way: (is_before && has_stopped)
                || (is_on_goal && (is_firm || has_taken_point)),
            is_on_goal: is_on_goal && !is_fellow,
        })
    }
}

/// For two on the very same spot: opposite ways, which differ from pair to pair.
fn way_apart(me: &Walker, other: &Walker) -> Vec2 {
    let way = Vec2::from_angle(2.4 * ((me.entity.index() + other.entity.index()) % 1024) as f32);
    if me.entity < other.entity { way } else { -way }
}

/// The step that takes an agent out of those that it overlaps.
pub(super) fn room_to_make(near: &[Neighbour], seconds: f32) -> Vec2 {
    let overlap = |other: &Neighbour| (-other.gap - TOLERATED * other.radii).max(0.0);
    let step: Vec2 =
        near.iter().map(|other| other.retreat * (0.6 * other.share * overlap(other))).sum();
    if step.length_squared() < 1e-6 {
        Vec2::ZERO
    } else {
        step.clamp_length_max(MAKING_ROOM * seconds)
    }
}

/// Whether one that has stopped for the same goal is `within` a distance, and in the way.
pub(super) fn is_held_up(near: &[Neighbour], way: Vec2, within: f32) -> bool {
    near.iter().any(|other| other.ends_the_way && other.gap < within && other.way.dot(way) > 0.0)
}

/// Whether one that must not be pressed on is just ahead.
pub(super) fn is_in_queue(near: &[Neighbour], way: Vec2) -> bool {
    near.iter().any(|it| it.is_firm && it.gap < 0.2 * it.radii && it.way.dot(way) > 0.0)
}

/// 1 for the side that `way.perp()` points to, and -1 for the other.
pub(super) fn emptier_side(near: &[Neighbour], way: Vec2) -> f32 {
    -near.iter().map(|other| way.perp_dot(other.way)).sum::<f32>().signum()
}

/// The least turn to one side that is free, backing off a little if it must.
pub(super) fn way_round(near: &[Neighbour], way: Vec2, side: f32) -> Vec2 {
    let is_free = |heading: &Vec2| {
        !near.iter().any(|it| it.gap < 0.2 * it.radii && it.way.dot(*heading) > 0.1)
    };
    let turn = Vec2::new(0.96, 0.28 * side);
    let headings = std::iter::successors(Some(way), |&heading| Some(turn.rotate(heading)));
    headings.take(9).find(is_free).unwrap_or(way)
}

/// How far to the side to go for each unit forward. It changes gradually, so that none dithers.
pub(super) fn swerve(me: &Walker, near: &[Neighbour], way: Vec2, seconds: f32) -> f32 {
    let mut wanted = 0.0;
    for other in near.iter().filter(|it| !it.is_on_goal && it.way.dot(way) > 0.0) {
        let aside = way.perp_dot(other.way) * (other.gap + other.radii) / other.radii;
        if aside.abs() < 1.0 && other.gap < me.length_left {
            let nearness = (1.0 - other.gap / (FORESIGHT * me.agent.radius)).clamp(0.0, 1.0);
            let slowness = (1.0 - other.velocity.dot(way) / me.agent.speed).clamp(0.0, 1.5);
            let side = if aside - 0.2 * me.swerve >= -1e-3 { -1.0 } else { 1.0 };
            wanted += 2.0 * side * nearness * slowness * (1.0 - aside * aside);
        }
    }
    let swerve = me.swerve + (wanted.clamp(-1.5, 1.5) - me.swerve) * (seconds / 0.1).min(1.0);
    if wanted == 0.0 && swerve.abs() < 0.01 { 0.0 } else { swerve }
}

/// What is left of a step once it slides along those that it would run into.
pub(super) fn allowed(near: &[Neighbour], mut step: Vec2) -> Vec2 {
    let stride = step.length();
    let most = |other: &Neighbour| {
        // One who has nowhere to go is pressed ever more gently, but never left to block the way.
        let give = (1.0 + other.gap / (0.15 * other.radii)).clamp(0.1, 1.0);
        other.gap.max(0.0) + if other.is_firm { 0.0 } else { PRESSURE * give * stride }
    };
    let touched = || near.iter().filter(|other| other.gap < stride);
    for other in touched() {
        step -= other.way * (step.dot(other.way) - most(other)).max(0.0);
    }
    // Sliding along one can lead into another, and then it is wedged.
    for other in touched() {
        let into = step.dot(other.way);
        if into > most(other) + 1e-4 {
            step *= most(other) / into;
        }
    }
    step
}
