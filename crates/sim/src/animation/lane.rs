//! What the body or one layer plays: one track that fades in, and a few that fade out.
//!
//! Each track keeps the share of the pose that it had when the fade began. The fade moves all of
//! those toward the current track in proportion, so they sum to 1 however often it is interrupted.

use dotglade_ecs::same_name;

use super::clock::{Clock, Course};
use super::repertoire::{Action, Repertoire};
use super::{ClipRef, Looping};

const MOST_TRACKS: usize = 8;

/// What all the lanes of an animator go by.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub repertoire: &'a Repertoire,
    pub speed: f32,
    pub looping: Looping,
}

impl<'a> Context<'a> {
    #[inline]
    pub fn action(&self, index: Option<usize>) -> Option<&'a Action> {
        index.map(|index| &self.repertoire.actions[index])
    }

    #[inline]
    pub fn looping(&self, action: &Action) -> Looping {
        action.looping.unwrap_or(self.looping)
    }

    #[inline]
    pub fn course(&self, action: &Action) -> Course {
        Course::new(action.duration, self.looping(action) == Looping::Loop)
    }

    pub fn confine(&self, action: Option<usize>, time: f64) -> f64 {
        let time = if time.is_finite() { time } else { 0.0 };
        self.action(action).map_or(time, |action| self.course(action).confine(time))
    }

    pub fn beginning(&self, action: Option<usize>) -> f32 {
        let backward = self.action(action).filter(|action| action.speed * self.speed < 0.0);
        backward.map_or(0.0, |action| action.duration)
    }

    pub fn find(&self, clip: &Option<ClipRef>, complain: &mut dyn FnMut(String)) -> Option<usize> {
        let found = self.repertoire.find(clip.as_ref()?);
        found.map_err(|cause| complain(format!("clip: {cause}"))).ok()?
    }
}

/// The moment that a pose is for.
#[derive(Clone, Copy)]
pub(super) enum Moment {
    /// The latest pose tick.
    Noted,
    /// `lag` ticks, each `tick` seconds long, before the end of the latest one.
    Between { lag: f64, tick: f64 },
}

/// One track's part in a pose.
pub(super) struct Share {
    /// With none, it is of what lies beneath the lane.
    pub clip: Option<usize>,
    pub time: f32,
    pub weight: f32,
}

pub(super) struct Track {
    /// Kept so as to find the action again in a reloaded model.
    pub name: Option<ClipRef>,
    pub action: Option<usize>,
    clip: Option<usize>,
    pub clock: Clock,
    pub noted_time: f32,
    weight_before_fade: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Request {
    pub blend: f32,
    pub restart: bool,
}

#[derive(Default)]
pub(super) struct Lane {
    /// Never reordered, because a blend of three rotations depends on their order.
    pub tracks: Vec<Track>,
    pub current: usize,
    /// The fade's length and how long it has run, in seconds.
    pub fade: f64,
    pub age: f64,
    noted_age: f64,
    pub request: Option<Request>,
    /// The `time` field as this last saw it. If it differs, the game has set it.
    pub seen_time: f32,
}

impl Lane {
    pub fn is_playing(&self, clip: &Option<ClipRef>, name: &str, all: Option<&Repertoire>) -> bool {
        let restarts = self.request.is_some_and(|request| request.restart);
        let track = self.tracks.get(self.current).filter(|track| track.name == *clip);
        let action = track.and_then(|track| all?.actions.get(track.action?));
        let is_named = matches!(clip, Some(ClipRef::Name(own)) if same_name(own, name))
            || action.is_some_and(|action| action.names.include(name));
        is_named && (restarts || !track.is_some_and(|track| track.clock.is_finished))
    }

    pub fn current_action(&self) -> Option<usize> {
        self.tracks.get(self.current)?.action
    }

    /// Whether the pose differs from one moment of the latest tick to the next.
    pub fn is_in_motion(&self, tick: f64) -> bool {
        (self.tracks.len() > 1 && self.age - tick < self.fade)
            || self.tracks.get(self.current).is_some_and(|track| track.clock.has_moved())
    }

    #[inline]
    pub fn shares(&self, moment: Moment, context: Context) -> impl Iterator<Item = Share> {
        let age = match moment {
            Moment::Noted => self.noted_age,
            Moment::Between { lag, tick } => self.age - lag * tick,
        };
        let progress = self.progress(age);
        let shares = self.tracks.iter().enumerate().map(move |(index, track)| {
            let action = context.action(track.action);
            let time = match (moment, action) {
                (Moment::Between { lag, .. }, Some(action)) => {
                    track.clock.time_before(lag, context.course(action)) as f32
                }
                _ => track.noted_time,
            };
            Share { clip: track.clip, time, weight: self.weight(index, progress) }
        });
        shares.filter(|share| share.weight > 0.0)
    }

    #[inline]
    fn progress(&self, age: f64) -> f32 {
        let age = age.max(0.0);
        if age + 1e-6 >= self.fade { 1.0 } else { (age / self.fade) as f32 }
    }

    #[inline]
    fn weight(&self, index: usize, progress: f32) -> f32 {
        let gained = if index == self.current { progress } else { 0.0 };
        self.tracks[index].weight_before_fade * (1.0 - progress) + gained
    }

    /// A pose tick. Returns whether the pose differs from the one noted before.
    #[inline]
    pub fn note(&mut self) -> bool {
        let mut differs = false;
        if self.tracks.len() > 1 {
            // One pose tick late, because a frame may yet be drawn inside the fade's last tick.
            if self.progress(self.noted_age) == 1.0 {
                self.tracks.swap(0, self.current);
                self.tracks.truncate(1);
                (self.current, self.fade) = (0, 0.0);
            } else {
                differs = true;
            }
        }
        self.noted_age = self.age;
        for track in &mut self.tracks {
            let time = track.clock.time as f32;
            differs |= std::mem::replace(&mut track.noted_time, time) != time;
        }
        differs
    }

    /// Finds each track's action in another repertoire, and complains if `wanted` is among those
    /// that are gone. Returns whether any track has another clip now.
    pub fn rebind(
        &mut self,
        context: Context,
        wanted: &Option<ClipRef>,
        complain: &mut dyn FnMut(String),
    ) -> bool {
        let mut differs = false;
        for track in &mut self.tracks {
            track.action = match track.name == *wanted {
                true => context.find(&track.name, complain),
                false => context.find(&track.name, &mut drop),
            };
            track.clock.time = context.confine(track.action, track.clock.time);
            let clip = context.action(track.action).map(|action| action.clip);
            differs |= std::mem::replace(&mut track.clip, clip) != clip;
        }
        differs
    }

    /// Begins a fade from the weights that are shown, toward no track yet.
    pub fn begin_fade(&mut self, blend: f32) {
        let progress = self.progress(self.noted_age);
        for index in 0..self.tracks.len() {
            self.tracks[index].weight_before_fade = self.weight(index, progress);
        }
        self.tracks.retain(|track| track.weight_before_fade > 0.0);
        let total: f32 = self.tracks.iter().map(|track| track.weight_before_fade).sum();
        self.tracks.iter_mut().for_each(|track| track.weight_before_fade /= total);
        (self.fade, self.age, self.noted_age) = (blend.max(0.0).into(), 0.0, 0.0);
    }

    pub fn push(
        &mut self,
        name: Option<ClipRef>,
        action: Option<usize>,
        clock: Clock,
        context: Context,
    ) {
        if self.tracks.len() == MOST_TRACKS {
            let weight = |index: &usize| self.tracks[*index].weight_before_fade;
            let faintest = (0..MOST_TRACKS).min_by(|a, b| weight(a).total_cmp(&weight(b)));
            let faintest = faintest.unwrap_or_default();
            let dropped = self.tracks.remove(faintest);
            let heir = faintest.min(self.tracks.len() - 1);
            self.tracks[heir].weight_before_fade += dropped.weight_before_fade;
        }
        self.current = self.tracks.len();
        let (clip, noted_time) = (context.action(action).map(|it| it.clip), clock.time as f32);
        self.tracks.push(Track { name, action, clip, clock, noted_time, weight_before_fade: 0.0 });
    }
}
