//! The `Particles` component.

use dotglade_assets::Color;
use dotglade_ecs::{Component, Field};
use glam::{Vec2, Vec3};

use super::sprites::ParticleShape;
use dotglade_sim::setters;

/// Emits particles. The preset gives every value, and each field that is set takes its place.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particles {
    /// The effect to start from.
    pub preset: ParticlePreset,
    /// Whether the stream runs. Particles that are out live on when it stops.
    pub emitting: bool,
    /// Particles a second in the stream.
    #[field(min = 0.0, max = 1_000_000.0)]
    pub rate: Option<f32>,
    /// How many are emitted at once when it first appears.
    #[field(max = 1_000_000)]
    pub burst: u32,
    /// The seconds after which the stream stops, counted from when it was switched on.
    #[field(min = 0.0)]
    pub duration: Option<f32>,
    /// Whether a stream with no `duration` appears as if it had always run.
    pub warm: bool,
    /// Whether the entity is despawned once nothing is left or to come.
    pub despawn: bool,
    /// The most particles that it has at once.
    #[field(max = 1_000_000)]
    pub limit: Option<u32>,
    /// Picks the random numbers. With none, they follow from where it first appears.
    pub seed: Option<u32>,

    /// The shape that particles start in.
    pub emission: Option<Emission>,
    /// The size of that shape, in the entity's space.
    #[field(uniform, min = 0.0, max = 100_000.0)]
    pub area: Option<Vec3>,
    /// The middle of that shape, in the entity's space.
    #[field(min = -100_000.0, max = 100_000.0)]
    pub offset: Option<Vec3>,
    /// The way that they set off, which turns with the entity.
    pub direction: Option<Vec3>,
    /// How far they may stray from `direction`, in degrees. 180 is every way.
    #[field(min = 0.0, max = 180.0)]
    pub spread: Option<f32>,
    /// The least and most units a second at which they set off.
    #[field(uniform, min = 0.0, max = 10_000.0)]
    pub speed: Option<Vec2>,
    /// Their acceleration in the world: weight, lift and wind.
    #[field(min = -10_000.0, max = 10_000.0)]
    pub gravity: Option<Vec3>,
    /// How quickly the air slows them. At 1, they lose 63% of their speed in a second.
    #[field(min = 0.0, max = 1000.0)]
    pub drag: Option<f32>,
    /// How far they wander from their path, in units.
    #[field(min = 0.0, max = 1000.0)]
    pub turbulence: Option<f32>,
    /// The least and most seconds that they live.
    #[field(uniform, above = 0.0, max = 600.0)]
    pub lifetime: Option<Vec2>,
    /// Whether those that are out move with the entity, instead of staying in the world.
    pub follows: bool,
    /// Whether they end in a ring where they meet the ground.
    pub splashes: Option<bool>,
    /// The world height that they splash at, unless a terrain is higher. With none, it is 0 where
    /// there is no terrain.
    pub floor: Option<f32>,

    /// The colours that each steps through in its life. Alpha is a dithered fade.
    #[field(max_len = 64)]
    pub colors: Option<Vec<Color>>,
    /// The sizes that each passes through in its life, in units.
    #[field(max_len = 64, min = 0.0, max = 1000.0)]
    pub sizes: Option<Vec<f32>>,
    /// Their outline.
    pub shape: Option<ParticleShape>,
    /// Draws each as a line, as long as the way that it goes in this many seconds.
    #[field(min = 0.0, max = 10.0)]
    pub streak: Option<f32>,
    /// Whether they show their colours as they are, instead of being lit.
    pub glows: Option<bool>,
    /// How often they are moved on. 0 is every frame.
    #[field(min = 0.0, max = 1000.0)]
    pub steps_per_second: f32,

    /// Fired, and not yet taken up by the engine.
    #[field(skip)]
    pub(super) fired: u32,
}

impl Default for Particles {
    fn default() -> Self {
        Self::new(ParticlePreset::default())
    }
}

impl Particles {
    /// A stream of this effect.
    pub fn new(preset: ParticlePreset) -> Self {
        Self {
            preset,
            emitting: true,
            rate: None,
            burst: 0,
            duration: None,
            warm: true,
            despawn: false,
            limit: None,
            seed: None,
            emission: None,
            area: None,
            offset: None,
            direction: None,
            spread: None,
            speed: None,
            gravity: None,
            drag: None,
            turbulence: None,
            lifetime: None,
            follows: false,
            splashes: None,
            floor: None,
            colors: None,
            sizes: None,
            shape: None,
            streak: None,
            glows: None,
            steps_per_second: 12.0,
            fired: 0,
        }
    }

    /// One burst of this effect, which despawns its entity when the last particle has gone.
    pub fn one_shot(preset: ParticlePreset, count: u32) -> Self {
        Self { emitting: false, burst: count, despawn: true, ..Self::new(preset) }
    }

    /// Emits this many at once, from where the entity is at the end of this tick or frame.
    pub fn fire(&mut self, count: u32) {
        self.fired = self.fired.saturating_add(count);
    }
}

setters!(Particles {
    with_emitting => emitting: bool,
    with_rate => rate: f32,
    with_burst => burst: u32,
    with_duration => duration: f32,
    with_warm => warm: bool,
    with_despawn => despawn: bool,
    with_limit => limit: u32,
    with_seed => seed: u32,
    with_emission => emission: Emission,
    with_area => area: Vec3,
    with_offset => offset: Vec3,
    with_direction => direction: Vec3,
    with_spread => spread: f32,
    with_speed => speed: Vec2,
    with_gravity => gravity: Vec3,
    with_drag => drag: f32,
    with_turbulence => turbulence: f32,
    with_lifetime => lifetime: Vec2,
    with_follows => follows: bool,
    with_splashes => splashes: bool,
    with_floor => floor: f32,
    with_colors => colors: Vec<Color>,
    with_sizes => sizes: Vec<f32>,
    with_shape => shape: ParticleShape,
    with_streak => streak: f32,
    with_glows => glows: bool,
    with_steps_per_second => steps_per_second: f32,
});

/// A ready-made effect.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParticlePreset {
    /// A small fountain of golden glints.
    #[default]
    Glitter,
    /// The flames of a campfire.
    Fire,
    /// Puffs that rise, swell and thin out.
    Smoke,
    /// Hot streaks that fly up and fall.
    Sparks,
    /// Low puffs, as from a footstep or a landing.
    Dust,
    /// Lights that drift and blink over an area.
    Fireflies,
    /// Drops that fall on an area around the entity, and splash.
    Rain,
}

/// The shape that particles start in.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Emission {
    /// Anywhere in a box.
    #[default]
    Box,
    /// Anywhere in a ball.
    Sphere,
    /// Anywhere in an upright cylinder, which is a disc if it has no height.
    Disc,
    /// On the rim of that cylinder.
    Ring,
}
