//! What the game's thread and the mixer's tell each other of one sound. Neither ever waits.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

/// How a sound is to be heard now.
#[derive(Clone, Copy)]
pub(crate) struct Mix {
    pub gain: f32,
    pub pan: Option<f32>,
    pub pitch: f32,
    pub is_paused: bool,
    /// The share of its volume that a fade takes it to, and the seconds that this takes.
    pub fade: (f32, f32),
}

#[derive(Default)]
pub(crate) struct Control {
    /// The pan is NaN if there is none.
    gain_and_pan: Pair,
    fade: Pair,
    pitch: AtomicU32,
    is_paused: AtomicBool,
    /// The bits of the seconds that stopping takes, or 0.
    stop: AtomicU32,
    is_finished: AtomicBool,
}

impl Control {
    /// Short enough to seem at once, and long enough not to click.
    pub const SHORTEST_FADE: f32 = 0.005;

    pub fn set(&self, mix: Mix) {
        self.gain_and_pan.set((mix.gain, mix.pan.unwrap_or(f32::NAN)));
        self.fade.set(mix.fade);
        self.pitch.store(mix.pitch.to_bits(), Relaxed);
        self.is_paused.store(mix.is_paused, Relaxed);
    }

    pub(super) fn mix(&self) -> Mix {
        let (gain, pan) = self.gain_and_pan.get();
        Mix {
            gain,
            pan: (!pan.is_nan()).then_some(pan),
            pitch: f32::from_bits(self.pitch.load(Relaxed)),
            is_paused: self.is_paused.load(Relaxed),
            fade: self.fade.get(),
        }
    }

    /// A later call can hurry a stop, and cannot slow it.
    pub fn stop(&self, seconds: f32) {
        let seconds = seconds.max(Self::SHORTEST_FADE).min(self.stop_seconds().unwrap_or(3600.0));
        self.stop.store(seconds.to_bits(), Relaxed);
    }

    pub(super) fn stop_seconds(&self) -> Option<f32> {
        Some(self.stop.load(Relaxed)).filter(|bits| *bits != 0).map(f32::from_bits)
    }

    pub(super) fn finish(&self) {
        self.is_finished.store(true, Relaxed);
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished.load(Relaxed)
    }
}

/// Two numbers that change together.
#[derive(Default)]
struct Pair(AtomicU64);

impl Pair {
    fn set(&self, (one, other): (f32, f32)) {
        self.0.store(u64::from(one.to_bits()) << 32 | u64::from(other.to_bits()), Relaxed);
    }

    fn get(&self) -> (f32, f32) {
        let bits = self.0.load(Relaxed);
        (f32::from_bits((bits >> 32) as u32), f32::from_bits(bits as u32))
    }
}
