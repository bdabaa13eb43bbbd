//! What the body or one layer plays: one track that fades in, and a few that fade out.
//!
//! Each track keeps the share of the pose that it had when the fade began. The fade moves all of
//! those toward the current track in proportion, so they sum to 1 however often it is interrupted.

use std::sync::Arc;

use dotglade_ecs::same_name;

use super::clock::{Clock, Course, Stretch};
use super::repertoire::{Action, Names, Repertoire};
use super::{ClipRef, Looping};

const MOST_TRACKS: usize = 8;

pub(super) enum Happening {
    Event(Arc<str>),
    End(Names),
}

/// What all the lanes of an animator go by.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub repertoire: &'a Repertoire,
    pub speed: f32,
    pub looping: Looping,
}

impl<'a> Context<'a> {
    #[inline]
    fn action(&self, index: Option<usize>) -> Option<&'a Action> {
        index.map(|index| &self.repertoire.actions[index])
    }

    #[inline]
    fn looping(&self, action: &Action) -> Looping {
        action.looping.unwrap_or(self.looping)
    }

    #[inline]
    fn course(&self, action: &Action) -> Course {
        Course::new(action.duration, self.looping(action) == Looping::Loop)
    }

    fn confine(&self, action: Option<usize>, time: f64) -> f64 {
        let time = if time.is_finite() { time } else { 0.0 };
        self.action(action).map_or(time, |action| self.course(action).confine(time))
    }

    fn beginning(&self, action: Option<usize>) -> f32 {
        let backward = self.action(action).filter(|action| action.speed * self.speed < 0.0);
        backward.map_or(0.0, |action| action.duration)
    }

    fn find(&self, clip: &Option<ClipRef>, complain: &mut dyn FnMut(String)) -> Option<usize> {
        self.repertoire.find(clip.as_ref()?).map_err(complain).ok()?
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

struct Track {
    /// Kept so as to find the action again in a reloaded model.
    name: Option<ClipRef>,
    action: Option<usize>,
    clip: Option<usize>,
    clock: Clock,
    noted_time: f32,
    weight_before_fade: f32,
}

#[derive(Clone, Copy)]
struct Request {
    blend: f32,
    restart: bool,
}

#[derive(Default)]
pub(super) struct Lane {
    /// Never reordered, because a blend of three rotations depends on their order.
    tracks: Vec<Track>,
    current: usize,
    /// The fade's length and how long it has run, in seconds.
    fade: f64,
    age: f64,
    noted_age: f64,
    request: Option<Request>,
    /// The `time` field as this last saw it. If it differs, the game has set it.
    seen_time: f32,
}

impl Lane {
    pub fn is_playing(&self, clip: &Option<ClipRef>, name: &str, all: Option<&Repertoire>) -> bool {
        let restarts = self.request.is_some_and(|request| request.restart);
        let track = self.tracks.get(self.current).filter(|track| track.name == *clip);
        let action = track.and_then(|track| Some(&all?.actions[track.action?]));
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
        if age + 1e-6 >= self.fade { 1.0 } else { (age / self.fade).max(0.0) as f32 }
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
    fn begin_fade(&mut self, blend: f32) {
        let progress = self.progress(self.noted_age);
        for index in 0..self.tracks.len() {
            self.tracks[index].weight_before_fade = self.weight(index, progress);
        }
        self.tracks.retain(|track| track.weight_before_fade > 0.0);
        let total: f32 = self.tracks.iter().map(|track| track.weight_before_fade).sum();
        self.tracks.iter_mut().for_each(|track| track.weight_before_fade /= total);
        (self.fade, self.age, self.noted_age) = (blend.max(0.0).into(), 0.0, 0.0);
    }

    fn push(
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

/// A lane with the fields through which a game steers it.
pub(super) struct Controls<'a> {
    pub clip: &'a mut Option<ClipRef>,
    pub time: &'a mut f32,
    pub lane: &'a mut Lane,
}

impl Controls<'_> {
    /// Leaves a request for [`obey`](Self::obey).
    pub fn ask(&mut self, name: Option<&str>, blend: f32, restart: bool) {
        let is_set = match (&*self.clip, name) {
            (Some(ClipRef::Name(own)), Some(name)) => own == name,
            (own, name) => own.is_none() && name.is_none(),
        };
        if !is_set {
            *self.clip = name.map(ClipRef::from);
        }
        if !is_set || restart {
            (*self.time, self.lane.request) = (0.0, Some(Request { blend, restart }));
        }
    }

    /// Takes up what the game has asked for or set. Returns whether that must show at once.
    ///
    /// Until the animator `is_running`, nothing is faded from: the fields say how it starts.
    pub fn obey(
        &mut self,
        context: Context,
        is_running: bool,
        complain: &mut dyn FnMut(String),
    ) -> bool {
        let request = self.lane.request.take();
        if !is_running || self.lane.tracks.is_empty() {
            self.lane.tracks.clear();
            self.lane.fade = 0.0;
            if !is_running || request.is_none() {
                let action = context.find(self.clip, complain);
                if request.is_some() && *self.time == 0.0 {
                    *self.time = context.beginning(action);
                }
                self.start(action, context, is_running);
                return true;
            }
            self.lane.push(None, None, Clock::at(0.0, false), context);
        }

        let track = &mut self.lane.tracks[self.lane.current];
        let is_renamed = track.name != *self.clip;
        let action = if is_renamed { context.find(self.clip, complain) } else { track.action };
        let is_time_set = match request {
            Some(_) => *self.time != 0.0,
            None => self.time.to_bits() != self.lane.seen_time.to_bits(),
        };
        let Request { blend, restart } = request.unwrap_or(Request { blend: 0.0, restart: false });
        if restart || action != track.action {
            if !is_time_set {
                *self.time = context.beginning(action);
            }
            self.switch(action, blend, !restart && !is_time_set, context);
            return true;
        }
        if is_renamed {
            track.name.clone_from(self.clip);
        }
        if is_time_set {
            track.clock = Clock::at(context.confine(action, (*self.time).into()), true);
            (track.noted_time, self.lane.seen_time) = (track.clock.time as f32, *self.time);
        }
        *self.time = self.lane.seen_time;
        is_time_set
    }

    fn start(&mut self, action: Option<usize>, context: Context, waits: bool) {
        let clock = Clock::at(context.confine(action, (*self.time).into()), waits);
        self.lane.push(self.clip.clone(), action, clock, context);
        self.lane.seen_time = *self.time;
    }

    /// A loop that is still fading out comes back in where it has got to, if it `may_resume`.
    fn switch(&mut self, action: Option<usize>, blend: f32, may_resume: bool, context: Context) {
        self.lane.begin_fade(blend);
        let loops = context.action(action).is_none_or(|it| context.looping(it) == Looping::Loop);
        let fading = self.lane.tracks.iter().rposition(|track| track.action == action);
        let Some(index) = fading.filter(|_| may_resume && loops) else {
            return self.start(action, context, true);
        };
        let track = &mut self.lane.tracks[index];
        track.name.clone_from(self.clip);
        *self.time = track.clock.time as f32;
        (self.lane.current, self.lane.seen_time) = (index, *self.time);
    }

    /// Runs the clocks through one tick. Returns whether another state has followed.
    #[inline]
    pub fn advance(
        &mut self,
        tick: f64,
        context: Context,
        is_layer: bool,
        happenings: &mut Vec<Happening>,
    ) -> bool {
        let lane = &mut *self.lane;
        lane.age += tick;
        let mut ended = None;
        for (index, track) in lane.tracks.iter_mut().enumerate() {
            let Some(action) = context.action(track.action) else { continue };
            let step = tick * f64::from(context.speed) * f64::from(action.speed);
            let is_current = index == lane.current;
            track.clock.advance(step, context.course(action), |stretch| {
                if is_current {
                    report(action, stretch, happenings);
                }
            });
            if is_current && track.clock.has_moved() {
                (*self.time, lane.seen_time) = (track.clock.time as f32, track.clock.time as f32);
                ended = Some(action).filter(|_| track.clock.is_finished);
            }
        }
        let ended = ended.filter(|action| context.looping(action) == Looping::Once);
        let Some(ended) = ended.filter(|action| is_layer || action.next.is_some()) else {
            return false;
        };
        self.clip.clone_from(&ended.next);
        // An unknown name was complained of when the repertoire was made.
        let action = context.find(self.clip, &mut drop);
        *self.time = context.beginning(action);
        self.switch(action, ended.blend, true, context);
        // As if it had been asked for during this tick.
        self.lane.age = tick;
        self.lane.tracks[self.lane.current].clock.waits = false;
        true
    }
}

#[inline]
fn report(action: &Action, stretch: Stretch, happenings: &mut Vec<Happening>) {
    let first = happenings.len();
    let passed = action.events.iter().filter(|(time, _)| stretch.holds(*time));
    happenings.extend(passed.map(|(_, name)| Happening::Event(name.clone())));
    if !stretch.is_forward {
        happenings[first..].reverse();
    }
    if stretch.reaches_end {
        happenings.push(Happening::End(action.names.clone()));
    }
}
