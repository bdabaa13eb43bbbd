//! What an emitter has emitted, and when. No particle is stored.

use std::collections::VecDeque;

use glam::{Affine3A, Vec3};

use super::component::Particles;
use super::effect::Effect;
use super::trail::Trail;
use crate::chance::Chance;

/// A time in which the stream ran at one rate.
pub(super) struct Span {
    /// Minus infinity for a stream that started warm.
    pub from: f64,
    pub until: f64,
    pub rate: f64,
    /// A time, and how many particles had been emitted by then.
    pub mark: (f64, f64),
}

impl Span {
    pub fn emitted_by(&self, time: f64) -> f64 {
        self.mark.1 + (time.min(self.until) - self.mark.0) * self.rate
    }
}

pub(super) struct Burst {
    pub time: f64,
    pub count: u32,
    pub place: Affine3A,
    pub chance: Chance,
}

pub(super) struct Emitter {
    pub settings: Particles,
    pub effect: Effect,
    /// The entity's scale in the world when the settings last changed.
    pub scale: Vec3,
    pub chance: Chance,
    pub trail: Trail,
    pub spans: VecDeque<Span>,
    pub bursts: VecDeque<Burst>,
    /// Stands in for a seed where the settings give none.
    birthplace: Chance,
    switched_on: f64,
    bursts_fired: u64,
}

fn scale_of(place: &Affine3A) -> Vec3 {
    Vec3::new(place.x_axis.length(), place.y_axis.length(), place.z_axis.length())
}

impl Emitter {
    pub fn new(settings: Particles, time: f64, trail: Trail) -> Self {
        let parts =
            trail.latest().translation.to_array().map(|part| (part * 64.0).round() as i64 as u64);
        let birthplace = parts.into_iter().fold(Chance::new(settings.preset as u64), Chance::with);
        let mut emitter = Self {
            effect: Effect::new(&settings, Vec3::ONE),
            settings: settings.clone(),
            scale: Vec3::ONE,
            chance: birthplace,
            trail,
            spans: VecDeque::new(),
            bursts: VecDeque::new(),
            birthplace,
            switched_on: time,
            bursts_fired: 0,
        };
        let (is_warm, count) = (settings.warm && settings.duration.is_none(), settings.burst);
        emitter.take_on(settings, time);
        if let Some(span) = emitter.spans.back_mut().filter(|_| is_warm) {
            span.from = f64::NEG_INFINITY;
        }
        emitter.fire(count, time);
        emitter
    }

    pub fn take_on(&mut self, settings: Particles, time: f64) {
        if settings.emitting && !self.settings.emitting {
            self.switched_on = time;
        }
        self.scale = scale_of(self.trail.latest());
        self.effect = Effect::new(&settings, self.scale);
        self.chance = settings.seed.map_or(self.birthplace, |seed| Chance::new(seed.into()));
        let rate = if settings.emitting { f64::from(self.effect.rate) } else { 0.0 };
        let until = self.switched_on + settings.duration.map_or(f64::INFINITY, f64::from);
        self.settings = settings;

        let mut emitted = 0.0;
        if let Some(last) = self.spans.back_mut() {
            if (last.rate, last.until) == (rate, until) {
                return;
            }
            last.until = last.until.min(time);
            emitted = last.emitted_by(time);
        }
        if rate > 0.0 && until > time {
            self.spans.push_back(Span { from: time, until, rate, mark: (time, emitted) });
        }
    }

    pub fn fire(&mut self, count: u32, time: f64) {
        if count > 0 {
            self.bursts_fired += 1;
            let chance = self.chance.with(!self.bursts_fired);
            self.bursts.push_back(Burst { time, count, place: *self.trail.latest(), chance });
        }
    }

    /// How long ago a particle can have been emitted and still be shown.
    pub fn memory(&self) -> f64 {
        let steps = f64::from(self.settings.steps_per_second);
        f64::from(self.effect.longest_life()) + if steps > 0.0 { steps.recip() } else { 0.0 }
    }

    /// Drops what no frame from `time` on can show. The last span stays, to carry on its count.
    pub fn forget(&mut self, time: f64) {
        let oldest = time - self.memory();
        while self.spans.len() > 1 && self.spans[0].until < oldest {
            self.spans.pop_front();
        }
        while self.bursts.front().is_some_and(|burst| burst.time < oldest) {
            self.bursts.pop_front();
        }
    }

    /// Whether nothing is left at `time`, and nothing is to come.
    pub fn is_spent(&self, time: f64) -> bool {
        let oldest = time - self.memory();
        self.bursts.back().is_none_or(|burst| burst.time < oldest)
            && self.spans.back().is_none_or(|span| span.until < oldest)
    }
}
