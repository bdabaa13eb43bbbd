//! What an agent does when others hold it up: it goes round, waits or squeezes past.

use glam::{Vec2, Vec3};

use super::manners::{self, Neighbour};
use crate::Agent;

/// The seconds over which progress is judged.
const TRIAL: f32 = 0.4;
/// How far a goal must move for those who gave up to try again.
const MOVED: f32 = 0.5;
/// The length of one try at getting round or past, in radii.
const TRY: f32 = 6.0;
/// The most tries, so that the last of a crowd do not circle it long after the rest have stopped.
const MOST_TRIES: u32 = 3;
/// After so many trials in a deadlock, it squeezes past.
const MOST_DEADLOCKS: u32 = 2;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Tactic {
    #[default]
    GoOn,
    /// Round those who have stopped for the same goal, by this side.
    GoRound(f32),
    /// Through those who have no room to make, overlapping them for a moment.
    Squeeze,
    Wait,
}

#[derive(Default)]
pub(super) struct Patience {
    pub tactic: Tactic,
    /// How long the trial or the try has lasted, and where it began.
    seconds: f32,
    start: Option<Vec2>,
    /// Where the goal was when it was last held up, and how much of the way was left.
    last_hold_up: Option<(Vec3, f32)>,
    tries: u32,
    deadlocks: u32,
}

/// Where an agent is on its way.
pub(super) struct Bearing {
    pub at: Vec2,
    pub way: Vec2,
    pub goal: Vec3,
    pub length_left: f32,
}

impl Patience {
    /// Chooses the tactic for a tick that is `seconds` long.
    pub fn judge(&mut self, agent: &Agent, near: &[Neighbour], now: Bearing, seconds: f32) {
        let is_held_up = |within| manners::is_held_up(near, now.way, agent.radius * within);
        self.last_hold_up = self.last_hold_up.filter(|(was, _)| was.distance(now.goal) < MOVED);
        self.seconds += seconds;
        let moved = now.at - *self.start.get_or_insert(now.at);
        let least = 0.1 * agent.speed * TRIAL;
        self.tactic = match self.tactic {
            Tactic::Wait if self.last_hold_up.is_some() && is_held_up(1.0) => Tactic::Wait,
            Tactic::Wait => Tactic::GoOn,
            Tactic::GoOn if self.seconds < TRIAL => return,
            Tactic::GoOn if moved.dot(now.way) < least && is_held_up(0.4) => {
                self.go_round_or_wait(agent, near, &now)
            }
            Tactic::GoOn => {
                let is_stuck = moved.length() < 0.5 * least && !manners::is_in_queue(near, now.way);
                self.deadlocks = if is_stuck { self.deadlocks + 1 } else { 0 };
                if self.deadlocks >= MOST_DEADLOCKS { Tactic::Squeeze } else { Tactic::GoOn }
            }
            _ if self.seconds * agent.speed < TRY * agent.radius => return,
            _ => Tactic::GoOn,
        };
        (self.seconds, self.start) = (0.0, Some(now.at));
    }

    /// It goes round for as long as that gains ground.
    fn go_round_or_wait(&mut self, agent: &Agent, near: &[Neighbour], now: &Bearing) -> Tactic {
        self.tries = if self.last_hold_up.is_some() { self.tries + 1 } else { 0 };
        let is_no_nearer = |(_, best): (Vec3, f32)| now.length_left > best - 0.5 * agent.radius;
        if self.tries >= MOST_TRIES || self.last_hold_up.is_some_and(is_no_nearer) {
            return Tactic::Wait;
        }
        self.last_hold_up = Some((now.goal, now.length_left));
        Tactic::GoRound(manners::emptier_side(near, now.way))
    }
}
