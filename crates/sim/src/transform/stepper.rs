//! The fixed tick.

use dotglade_ecs::World;

use super::propagation::{Cause, Propagation};
use super::time::{to_flicks, to_seconds};
use super::{Motion, Time, velocity};

/// Takes one world through frames and fixed ticks, and keeps its [`Time`], its [`Motion`] and its
/// world transforms up to date.
///
/// The simulation runs ahead: ticks are run until they reach or pass the frame's time, and drawing
/// goes back to exactly that time. A frame that falls on a tick needs no interpolation.
///
/// ```
/// # use dotglade_ecs::World;
/// # use dotglade_sim::Stepper;
/// # let (mut world, mut stepper) = (World::new(), Stepper::default());
/// for _ in 0..stepper.begin_frame(&mut world, 1.0 / 144.0) {
///     stepper.begin_tick(&mut world);
///     // The game's systems run here.
///     stepper.apply_velocity(&mut world);
///     stepper.end_tick(&mut world);
/// }
/// stepper.begin_drawing(&mut world);
/// // Per-frame systems run here.
/// stepper.end_frame(&mut world);
/// ```
pub struct Stepper {
    ticks: u64,
    /// Ticks that fell due while game time was stopped.
    skipped: u64,
    is_stopped: bool,
    // In flicks.
    tick_length: u64,
    frame_length: u64,
    real_time: u64,
    /// The game time of the frame before this one.
    last_frame_time: u64,
    propagation: Propagation,
}

impl Default for Stepper {
    fn default() -> Self {
        Self::with_tick_rate(60)
    }
}

impl Stepper {
    /// A stepper at time 0 that runs `hz` ticks a second.
    ///
    /// # Panics
    /// Unless `hz` is from 1 to 10,000.
    pub fn with_tick_rate(hz: impl Into<f64>) -> Self {
        let hz = hz.into();
        assert!((1.0..=10_000.0).contains(&hz), "the tick rate must be 1 to 10,000, not {hz}");
        Self {
            ticks: 0,
            skipped: 0,
            is_stopped: false,
            tick_length: to_flicks(1.0 / hz),
            frame_length: 0,
            real_time: 0,
            last_frame_time: 0,
            propagation: Propagation::default(),
        }
    }

    /// Starts a frame `seconds` after the last one, and returns how many ticks are due.
    ///
    /// A long frame is not cut short. NaN and negative times count as 0.
    pub fn begin_frame(&mut self, world: &mut World, seconds: f64) -> u32 {
        self.frame_length = to_flicks(seconds);
        self.last_frame_time = self.frame_time();
        self.real_time = self.real_time.saturating_add(self.frame_length);
        self.show_frame_time(world);
        self.propagate(world, Cause::Outside);
        let due =
            self.real_time.div_ceil(self.tick_length).saturating_sub(self.ticks + self.skipped);
        u32::try_from(due).unwrap_or(u32::MAX)
    }

    /// Starts a tick. What changed since the last one ended is not interpolated.
    pub fn begin_tick(&mut self, world: &mut World) {
        self.propagate(world, Cause::Outside);
        self.ticks += 1;
        self.is_stopped = false;
        self.show_time(world, self.tick_length, self.tick_length, self.tick_time());
        resource::<Motion>(world).set_lag(0.0);
    }

    /// Lets a tick that is due go by with game time stopped, in place of beginning and ending it.
    pub fn skip_tick(&mut self, world: &mut World) {
        resource::<Motion>(world).start_tick(false);
        self.propagate(world, Cause::Outside);
        self.skipped += 1;
        self.is_stopped = true;
        self.show_time(world, 0, self.tick_length, self.tick_time());
    }

    /// The length of a tick.
    pub fn tick_seconds(&self) -> f64 {
        to_seconds(self.tick_length)
    }

    /// Moves every entity that has a [`Velocity`](super::Velocity) on by one tick.
    pub fn apply_velocity(&mut self, world: &mut World) {
        velocity::apply(world, to_seconds(self.tick_length) as f32);
    }

    /// Ends a tick, and notes what it moved.
    pub fn end_tick(&mut self, world: &mut World) {
        resource::<Motion>(world).start_tick(self.tick_time() > self.frame_time());
        self.propagate(world, Cause::Tick);
    }

    /// Turns [`Time`] and [`Motion`] from the ticks to the frame.
    pub fn begin_drawing(&mut self, world: &mut World) {
        self.show_frame_time(world);
        let ahead = self.tick_time().saturating_sub(self.frame_time()).min(self.tick_length);
        resource::<Motion>(world).set_lag((ahead as f64 / self.tick_length as f64) as f32);
    }

    /// Takes up what changed since the ticks, with no interpolation.
    pub fn end_frame(&mut self, world: &mut World) {
        self.propagate(world, Cause::Outside);
    }

    /// How many world transforms have been composed so far.
    pub fn transforms_recomputed(&self) -> u64 {
        self.propagation.recomputed
    }

    fn tick_time(&self) -> u64 {
        self.ticks * self.tick_length
    }

    /// The game time of this frame. A stopped game is shown as its last tick left it.
    fn frame_time(&self) -> u64 {
        match self.is_stopped {
            true => self.tick_time(),
            false => self.real_time.saturating_sub(self.skipped * self.tick_length),
        }
    }

    fn show_frame_time(&self, world: &mut World) {
        let length = self.frame_time().saturating_sub(self.last_frame_time);
        self.show_time(world, length, self.frame_length, self.frame_time());
    }

    fn show_time(&self, world: &mut World, length: u64, real_length: u64, end: u64) {
        *resource(world) = Time {
            tick: self.ticks,
            delta: to_seconds(length) as f32,
            real_delta: to_seconds(real_length) as f32,
            elapsed: to_seconds(end),
            frame_elapsed: to_seconds(self.frame_time()),
            tick_seconds: to_seconds(self.tick_length),
        };
    }

    fn propagate(&mut self, world: &mut World, cause: Cause) {
        let mut motion = std::mem::take(resource::<Motion>(world));
        self.propagation.run(world, &mut motion, cause);
        *resource(world) = motion;
    }
}

fn resource<R: Default + Send + Sync + 'static>(world: &mut World) -> &mut R {
    if world.resource::<R>().is_none() {
        world.insert_resource(R::default());
    }
    world.resource_mut().expect("it has just been inserted")
}
