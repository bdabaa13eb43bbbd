//! One sound as the mixer plays it.

use std::convert::Infallible;
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Frame, Panning, interpolate_frame};

use super::reader::Reader;
use super::{Control, Mix};
use crate::SoundClip;

/// The time over which a new volume, side or pause takes hold: about a frame of the game.
const GLIDE_SECONDS: f32 = 0.02;

/// How a sound starts.
pub(crate) struct Cue<'a> {
    pub clip: &'a SoundClip,
    pub loop_start: Option<f64>,
    pub delay: f32,
    pub fade_in: f32,
    pub mix: Mix,
}

pub(super) struct Player {
    control: Arc<Control>,
    reader: Reader,
    /// Frames of the clip for each second at pitch 1.
    sample_rate: f64,
    /// The frames around the place being played, which is `fraction` past the second of them.
    window: [Option<Frame>; 4],
    fraction: f64,
    delay: f64,
    stop_seconds: Option<f32>,
    /// From 0 to 1. Its sine is the gain, so that the two sides of a cross-fade keep their power.
    presence: Ramp,
    fade: Ramp,
    unpaused: Ramp,
    sides: [Ramp; 2],
}

impl Player {
    pub fn new(cue: &Cue) -> Option<Self> {
        let mut reader = Reader::new(cue.clip, cue.loop_start)?;
        let control = Arc::new(Control::default());
        control.set(cue.mix);
        let mut presence = Ramp::at(if cue.fade_in > 0.0 { 0.0 } else { 1.0 });
        presence.aim(1.0, cue.fade_in);
        Some(Self {
            control,
            window: [None, reader.next_frame(), reader.next_frame(), reader.next_frame()],
            reader,
            sample_rate: cue.clip.sample_rate.into(),
            fraction: 0.0,
            delay: cue.delay.into(),
            stop_seconds: None,
            presence,
            fade: Ramp::at(cue.mix.fade.0),
            unpaused: Ramp::at(if cue.mix.is_paused { 0.0 } else { 1.0 }),
            sides: side_gains(cue.mix).map(Ramp::at),
        })
    }

    fn follow(&mut self, mix: Mix) {
        for (side, gain) in self.sides.iter_mut().zip(side_gains(mix)) {
            side.aim(gain, GLIDE_SECONDS);
        }
        self.unpaused.aim(if mix.is_paused { 0.0 } else { 1.0 }, GLIDE_SECONDS);
        self.fade.aim(mix.fade.0, mix.fade.1);
        let stop_seconds = self.control.stop_seconds();
        if let Some(seconds) = stop_seconds.filter(|_| stop_seconds != self.stop_seconds) {
            self.presence.restart(0.0, seconds);
            self.stop_seconds = stop_seconds;
        }
    }

    /// `None` once the sound is over.
    fn next_frame(&mut self, mix: Mix, dt: f64) -> Option<Frame> {
        let (unpaused, fade) = (self.unpaused.advance(dt), self.fade.advance(dt));
        let [left, right] = self.sides.each_mut().map(|side| side.advance(dt));
        let is_stopping = self.stop_seconds.is_some();
        if unpaused == 0.0 || self.delay > dt / 2.0 {
            self.delay -= if unpaused == 0.0 { 0.0 } else { dt };
            return (!is_stopping).then_some(Frame::ZERO);
        }
        let presence = match self.presence.advance(dt) {
            0.0 if is_stopping => return None,
            1.0 => 1.0,
            part => (part * FRAC_PI_2).sin(),
        };
        let [before, now, next, after] = self.window;
        let [before, next, after] = [before, next, after].map(Option::unwrap_or_default);
        let frame = interpolate_frame(before, now?, next, after, self.fraction as f32);
        self.fraction += self.sample_rate * f64::from(mix.pitch) * dt;
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            self.window =
                [self.window[1], self.window[2], self.window[3], self.reader.next_frame()];
        }
        let frame = if mix.pan.is_some() { frame.as_mono() } else { frame };
        Some(Frame::new(frame.left * left, frame.right * right) * (presence * fade * unpaused))
    }
}

fn side_gains(mix: Mix) -> [f32; 2] {
    let gains = Frame::from_mono(mix.gain).panned(Panning(mix.pan.unwrap_or(0.0)));
    [gains.left, gains.right]
}

impl Sound for Player {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        frames.fill(Frame::ZERO);
        let mix = self.control.mix();
        self.follow(mix);
        for frame in frames {
            match self.next_frame(mix, dt) {
                Some(next) => *frame = next,
                None => {
                    self.window = [None; 4];
                    return self.control.finish();
                }
            }
        }
    }

    fn finished(&self) -> bool {
        self.control.is_finished()
    }
}

impl SoundData for Player {
    type Error = Infallible;
    type Handle = Arc<Control>;

    fn into_sound(self) -> Result<(Box<dyn Sound>, Arc<Control>), Infallible> {
        let control = self.control.clone();
        Ok((Box::new(self), control))
    }
}

/// A number that goes to its target in a straight line.
struct Ramp {
    value: f64,
    target: f64,
    per_second: f64,
}

impl Ramp {
    fn at(value: f32) -> Self {
        Self { value: value.into(), target: value.into(), per_second: 0.0 }
    }

    fn aim(&mut self, target: f32, seconds: f32) {
        if f64::from(target) != self.target {
            self.restart(target, seconds);
        }
    }

    fn restart(&mut self, target: f32, seconds: f32) {
        self.target = target.into();
        let seconds = f64::from(seconds.max(Control::SHORTEST_FADE));
        self.per_second = (self.target - self.value).abs() / seconds;
    }

    fn advance(&mut self, dt: f64) -> f32 {
        let (gap, step) = (self.target - self.value, self.per_second * dt);
        self.value = if gap.abs() <= step { self.target } else { self.value + step.copysign(gap) };
        self.value as f32
    }
}
