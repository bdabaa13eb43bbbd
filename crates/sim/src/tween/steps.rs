//! A tween, and the steps that it is made of.

use dotglade_ecs::{Entity, Field, World};

use super::timeline::Timeline;
use super::{Ease, TweenValue, Tweener};
use crate::components::setters;
use crate::transient::Transient;

/// One field eased to one value.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TweenStep {
    /// The component and field, with dots between, such as `Transform.position.y` or
    /// `Material.params.amount`. With none, the step only takes time.
    pub field: String,
    /// The value at the start. With none, it is filled in from the field when the step begins.
    pub from: Option<TweenValue>,
    /// The value at the end.
    pub to: Option<TweenValue>,
    /// How long it takes.
    #[field(min = 0.0)]
    pub seconds: f32,
    /// The curve that it follows.
    pub ease: Ease,
    /// The seconds that it waits before it begins.
    #[field(min = 0.0)]
    pub delay: f32,
    /// Whether it runs alongside the step before it, instead of after all that come before.
    pub together: bool,
}

impl Default for TweenStep {
    fn default() -> Self {
        Self::pause(1.0)
    }
}

impl TweenStep {
    /// Takes `field` from what it is to `to`, at an even speed.
    pub fn new(field: impl Into<String>, to: impl Into<TweenValue>, seconds: f32) -> Self {
        Self { field: field.into(), to: Some(to.into()), ..Self::pause(seconds) }
    }

    /// A step that only takes time.
    pub fn pause(seconds: f32) -> Self {
        let (field, from, to, ease, delay, together) = Default::default();
        Self { field, from, to, seconds, ease, delay, together }
    }

    /// Sets [`from`](Self::from).
    #[must_use]
    pub fn with_from(self, from: impl Into<TweenValue>) -> Self {
        Self { from: Some(from.into()), ..self }
    }
}

setters!(TweenStep { with_ease => ease: Ease, with_delay => delay: f32 });

/// Steps that run in order, once or over and over.
#[derive(Field, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tween {
    /// What it does.
    #[field(max_len = 1024)]
    pub steps: Vec<TweenStep>,
    /// How many times it plays. 0 is for ever.
    pub times: u32,
    /// Whether each time goes there and back.
    pub yoyo: bool,
    /// Whether it runs in every frame by the wall clock, also while the game is paused or slowed.
    pub real_time: bool,
    /// The seconds that it has run.
    #[field(min = 0.0)]
    pub time: f64,
    #[field(skip)]
    pub(super) timeline: Transient<Timeline>,
}

impl Default for Tween {
    fn default() -> Self {
        let (steps, yoyo, real_time, time, timeline) = Default::default();
        Self { steps, times: 1, yoyo, real_time, time, timeline }
    }
}

impl Tween {
    /// A tween of one step, which plays once on game time.
    pub fn new(step: TweenStep) -> Self {
        Self::default().then(step)
    }

    /// Adds a step that begins when all those before it are over.
    #[must_use]
    pub fn then(mut self, step: TweenStep) -> Self {
        self.steps.push(TweenStep { together: false, ..step });
        self
    }

    /// Adds a step that runs alongside the last one.
    #[must_use]
    pub fn alongside(mut self, step: TweenStep) -> Self {
        self.steps.push(TweenStep { together: true, ..step });
        self
    }

    /// Has it play until it is stopped.
    #[must_use]
    pub fn for_ever(self) -> Self {
        self.with_times(0)
    }

    /// Starts it on `entity`, in place of any tween of that name. The entity gets a [`Tweener`] if it
    /// has none.
    pub fn start(self, world: &mut World, entity: Entity, name: impl Into<String>) {
        match world.get_mut::<Tweener>(entity) {
            Some(tweener) => _ = tweener.tweens.insert(name.into(), self),
            None => _ = world.insert(entity, Tweener::default().with_tween(name, self)),
        }
    }
}

setters!(Tween {
    with_times => times: u32,
    with_yoyo => yoyo: bool,
    with_real_time => real_time: bool,
});
