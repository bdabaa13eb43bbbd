//! A slider, and the stops that its knob has.

use dotglade_ecs::Component;

use crate::components::setters;

/// A number, chosen by moving a knob from left to right.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slider {
    /// The number.
    pub value: f32,
    /// The value at the left end.
    pub min: f32,
    /// The value at the right end.
    pub max: f32,
    /// The knob stops at multiples of this from `min`, and at `max`. With 0 it stops anywhere, and
    /// a key moves it a twentieth of the way.
    #[field(min = 0.0)]
    pub step: f32,
}

impl Slider {
    /// A slider from `min` to `max` that stands at `min`.
    pub fn new(min: f32, max: f32) -> Self {
        Self { value: min, min, max, step: 0.0 }
    }

    /// Whether its ends are in order, so that it can move.
    pub(super) fn has_range(&self) -> bool {
        self.min < self.max && self.min.is_finite() && self.max.is_finite()
    }

    /// How far along the knob is, from 0 to 1.
    pub(super) fn share(&self) -> f32 {
        let share = (f64::from(self.value) - f64::from(self.min)) / self.span();
        if self.has_range() && share > 0.0 { share.min(1.0) as f32 } else { 0.0 }
    }

    /// The stop that is nearest to a share of the way.
    pub(super) fn value_at(&self, share: f32) -> f32 {
        let along = f64::from(share) * self.span();
        let stop =
            if self.step > 0.0 { (along / self.stride()).round() * self.stride() } else { along };
        self.value_after(if self.span() - along < (stop - along).abs() {
            self.span()
        } else {
            stop
        })
    }

    /// The next stop to the left for -1, or to the right for 1.
    pub(super) fn value_beside(&self, way: f64) -> f32 {
        let strides = f64::from(self.share()) * self.span() / self.stride();
        // An `f32` only comes near its stop.
        let is_on_stop = self.value_after(strides.round() * self.stride()) == self.value
            && strides.round() * self.stride() <= self.span() + self.stride() * 1e-3;
        let from = if is_on_stop { strides.round() } else { (strides * way).floor() * way };
        self.value_after((from + way) * self.stride())
    }

    fn span(&self) -> f64 {
        decimal(self.max) - decimal(self.min)
    }

    fn stride(&self) -> f64 {
        if self.step > 0.0 { decimal(self.step.min(f32::MAX)) } else { self.span() / 20.0 }
    }

    fn value_after(&self, along: f64) -> f32 {
        if !self.has_range() {
            return self.value;
        }
        let value = decimal(self.min) + along;
        let is_zero = value.abs() < self.span() * 1e-12;
        if is_zero { 0.0 } else { value as f32 }.clamp(self.min, self.max)
    }
}

/// The number that a person meant, so that nine steps of 0.1 are 0.9 and not 0.90000004.
fn decimal(number: f32) -> f64 {
    number.to_string().parse().expect("a float reads back")
}

impl Default for Slider {
    fn default() -> Self {
        Self::new(0.0, 1.0)
    }
}

setters!(Slider { with_value => value: f32, with_step => step: f32 });
