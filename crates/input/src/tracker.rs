//! Follows one action's controls, and tells its watchers of each press and release.

use glam::Vec2;

use crate::bindings::Action;
use crate::levels::{Board, Levels};
use crate::record::Reading;
use crate::watcher::{MINUS_X, MINUS_Y, Now, PLUS_X, PLUS_Y, Watcher, Ways, vector};
use crate::{Control, Direction};

/// How far a stick or trigger goes to count as pressed.
pub(crate) const PRESS_LEVEL: f32 = 0.5;
/// It lets go at this share of the level that pressed it, so that a tremble is no new press.
const RELEASE_SHARE: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Grip {
    Up,
    Down,
    /// Down, and ignored until it is let go.
    Muted,
}

#[derive(Debug)]
struct Link {
    /// None is the test's hand: see [`Tracker::script`].
    control: Option<Control>,
    way: Ways,
    grip: Grip,
}

#[derive(Debug)]
pub(crate) struct Tracker {
    pub action: Action,
    /// The ticks' view and the frames'.
    pub watchers: [Watcher; 2],
    /// The last tick's reading, before its systems could swallow any of it.
    pub recorded: Reading,
    /// The value that a test gives it.
    pub script: Vec2,
    links: Vec<Link>,
    now: Now,
    is_enabled: bool,
    /// The held directions that began with a press, rather than with their context coming on.
    pressed: Ways,
    presses: u64,
}

impl Tracker {
    pub fn new(action: Action, levels: &Levels) -> Self {
        let mut tracker = Self {
            action,
            watchers: Default::default(),
            recorded: Reading::default(),
            script: Vec2::ZERO,
            links: Vec::new(),
            now: Now::default(),
            is_enabled: false,
            pressed: 0,
            presses: 0,
        };
        tracker.link(levels);
        tracker
    }

    /// Takes on new bindings. If its controls are other ones, it is released.
    pub fn rebind(&mut self, action: Action, levels: &Levels) {
        let old = std::mem::replace(&mut self.action, action);
        let [old, new] = [&old, &self.action]
            .map(|action| action.lanes.iter().map(|lane| (lane.direction, &lane.controls)));
        if !old.eq(new) {
            self.cut();
            self.link(levels);
        }
    }

    fn link(&mut self, levels: &Levels) {
        self.links.clear();
        for lane in &self.action.lanes {
            let way = match lane.direction {
                Some(Direction::Up) if self.action.is_2d() => PLUS_Y,
                Some(Direction::Down) if self.action.is_2d() => MINUS_Y,
                Some(Direction::Down | Direction::Left) => MINUS_X,
                _ => PLUS_X,
            };
            let controls = lane.controls.iter().copied().map(Some).chain([None]);
            self.links.extend(controls.map(|control| Link { control, way, grip: Grip::Up }));
        }
        self.mute(levels);
    }

    /// Ignores each control that is down until it is let go.
    pub fn mute(&mut self, levels: &Levels) {
        for link in &mut self.links {
            link.grip = Grip::Muted;
        }
        self.update(levels, false);
    }

    pub fn is_enabled(&self) -> bool {
        self.is_enabled
    }

    pub fn enable(&mut self, is_enabled: bool) {
        if self.is_enabled && !is_enabled {
            self.cut();
        }
        self.is_enabled = is_enabled;
    }

    /// Releases it at once, and drops the presses that were not yet seen.
    pub fn cut(&mut self) {
        (self.now, self.pressed) = (Now::default(), 0);
        self.watchers.iter_mut().for_each(Watcher::cut);
    }

    /// Drops the presses that either watcher has shown.
    pub fn swallow(&mut self) {
        let last = self.watchers[0].shown.max(self.watchers[1].shown);
        self.watchers.iter_mut().for_each(|watcher| watcher.forget(last));
    }

    /// Looks at the controls again. Unless it `is_live`, it only notes which are down.
    pub fn update(&mut self, levels: &Levels, is_live: bool) {
        let press_level = PRESS_LEVEL.max(self.action.dead_zone);
        let (mut fresh, mut now) = (0, Now::default());
        for link in &mut self.links {
            let level = match link.control {
                Some(control) => levels.level(control),
                None => self.script.dot(vector(link.way)),
            };
            if level < press_level * RELEASE_SHARE {
                link.grip = Grip::Up;
            } else if level >= press_level && link.grip == Grip::Up {
                link.grip = Grip::Down;
                fresh |= link.way;
            }
            if link.grip == Grip::Down {
                now.down |= link.way;
            }
            match (link.control, link.grip) {
                (Some(control), Grip::Down) if !control.is_analog() => now.keys |= link.way,
                (None, Grip::Up | Grip::Down) => now.tilt += vector(link.way) * level.max(0.0),
                _ => {}
            }
        }
        if !is_live || !self.is_enabled {
            return;
        }
        if self.action.follows_mouse {
            now.unbounded = std::mem::take(&mut now.tilt);
        }
        let tilts = levels.pads().map(|pad| self.tilt(pad));
        now.tilt += tilts.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();

        for way in [PLUS_X, MINUS_X, PLUS_Y, MINUS_Y] {
            if fresh & !self.pressed & way != 0 {
                self.press(way);
            }
        }
        if self.now.down != 0 && now.down == 0 {
            self.watchers.iter_mut().for_each(Watcher::release);
        }
        self.pressed = (self.pressed | fresh) & now.down;
        self.now = now;
    }

    fn press(&mut self, way: Ways) {
        self.presses += 1;
        self.watchers.iter_mut().for_each(|watcher| watcher.press(way, self.presses));
    }

    /// One pad's sticks and triggers. The dead zone is round, and the rest is stretched to 0..1.
    fn tilt(&self, pad: &Board) -> Vec2 {
        let heard = self.links.iter().filter(|link| link.grip != Grip::Muted);
        let raw: Vec2 = heard
            .filter_map(|link| Some((link.control.filter(|one| one.is_analog())?, link.way)))
            .map(|(control, way)| vector(way) * pad.level(control))
            .sum();
        let (length, dead) = (raw.length(), self.action.dead_zone);
        if length <= dead {
            return Vec2::ZERO;
        }
        raw / length * ((length - dead) / (1.0 - dead)).min(1.0)
    }

    pub fn look(&mut self, watcher: usize, seconds: f32) {
        self.watchers[watcher].look(&self.now, self.action.is_2d(), seconds);
    }

    /// Lets go of what the replay held. Frames still see its last presses.
    pub fn stop_replaying(&mut self) {
        self.now = Now::default();
    }

    /// Shows a recorded tick, and passes it on to the frames as if a device had made it.
    pub fn replay(&mut self, reading: Reading, seconds: f32) {
        let Reading { held, pressed, released, value, .. } = reading;
        let way = match reading.way {
            0 if value.y < 0.0 => MINUS_Y,
            0 => PLUS_Y,
            1.. => PLUS_X,
            _ => MINUS_X,
        };
        self.presses += u64::from(pressed);
        let [ticks, frames] = &mut self.watchers;
        ticks.show(reading, seconds);
        ticks.shown = self.presses;
        if released && held {
            frames.release();
        }
        if pressed {
            frames.press(way, self.presses);
        }
        if released && !held {
            frames.release();
        }
        frames.motion += reading.motion;
        let was_tap = pressed && !held;
        self.now = Now {
            down: if held { Ways::MAX } else { 0 },
            unbounded: if was_tap { Vec2::ZERO } else { value },
            ..Now::default()
        };
    }
}
