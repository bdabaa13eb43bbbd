//! Starts, switches and runs the tracks of a lane, as the game and the states' data ask.

use std::sync::Arc;

use super::clock::{Clock, Stretch};
use super::lane::{Context, Lane, Request};
use super::repertoire::{Action, Names};
use super::{ClipRef, Looping};

/// What a tick has to tell the game.
pub(super) enum Happening {
    Event(Arc<str>),
    End(Names),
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
