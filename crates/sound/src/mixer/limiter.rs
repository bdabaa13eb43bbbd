//! Turns the whole mix down where it would clip.

use kira::Frame;
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;

const CEILING: f32 = 0.99;
/// Longer than a cycle of the lowest note, so that a steady tone is scaled and not bent.
const HOLD_SECONDS: f32 = 0.05;
const RELEASE_SECONDS: f32 = 0.2;

#[derive(Default)]
pub(super) struct Limiter {
    peak: f32,
    held_for: f32,
}

impl EffectBuilder for Limiter {
    type Handle = ();

    fn build(self) -> (Box<dyn Effect>, ()) {
        (Box::new(self), ())
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let dt = dt as f32;
        let decay = (-dt / RELEASE_SECONDS).exp();
        for frame in frames {
            self.held_for += dt;
            if self.held_for > HOLD_SECONDS && self.peak > CEILING {
                self.peak *= decay;
            }
            let loudest = frame.left.abs().max(frame.right.abs());
            if loudest > self.peak * CEILING {
                (self.peak, self.held_for) = (self.peak.max(loudest), 0.0);
            }
            if self.peak > CEILING {
                *frame *= CEILING / self.peak;
            }
        }
    }
}
