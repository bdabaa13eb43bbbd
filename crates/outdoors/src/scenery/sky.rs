//! Wind, clouds and shafts of light.

use dotglade_ecs::Component;
use glam::Vec2;

use dotglade_sim::setters;

/// Sways the grass and leaves of the whole scene. The first one counts, on any entity, and a scene
/// with none has this default.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wind {
    /// How far things bend. 0 is still air.
    #[field(min = 0.0, max = 4.0)]
    pub strength: f32,
    /// How gusts travel along X and Z, in units a second.
    pub velocity: Vec2,
    /// How often the sway changes. 0 is every frame.
    #[field(min = 0.0)]
    pub steps_per_second: f32,
}

impl Default for Wind {
    fn default() -> Self {
        Self { strength: 1.0, velocity: Vec2::new(2.4, -0.8), steps_per_second: 6.0 }
    }
}

setters!(Wind {
    with_strength => strength: f32,
    with_velocity => velocity: Vec2,
    with_steps_per_second => steps_per_second: f32,
});

/// Drifting cloud shadows, on a `Sun`. The first sun that has them counts.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clouds {
    /// The share of the ground that lies in their shade.
    #[field(min = 0.0, max = 1.0)]
    pub cover: f32,
    /// About how wide one cloud is, in units.
    #[field(above = 0.0)]
    pub size: f32,
    /// The share of the sun's light that a cloud holds back.
    #[field(min = 0.0, max = 1.0)]
    pub darkness: f32,
    /// How wide the rim is over which the light fades. 0 is one hard step.
    #[field(min = 0.0, max = 1.0)]
    pub softness: f32,
    /// How they drift along X and Z, in units a second.
    pub velocity: Vec2,
    /// Another number gives another sky.
    pub seed: u32,
}

impl Default for Clouds {
    fn default() -> Self {
        Self {
            cover: 0.35,
            size: 16.0,
            darkness: 0.72,
            softness: 0.4,
            velocity: Vec2::new(0.6, -0.2),
            seed: 0,
        }
    }
}

setters!(Clouds {
    with_cover => cover: f32,
    with_size => size: f32,
    with_darkness => darkness: f32,
    with_softness => softness: f32,
    with_velocity => velocity: Vec2,
    with_seed => seed: u32,
});

/// Shows a `Sun`'s light in the air, where it comes through clouds, crowns and windows. The first
/// sun that has this counts.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LightShafts {
    /// How far the brightest shaft takes the picture toward the sun's colour.
    #[field(min = 0.0, max = 1.0)]
    pub strength: f32,
    /// How far above the ground they fade away, in units.
    #[field(above = 0.0)]
    pub height: f32,
    /// How many stray beams there are under the open sky. 0 leaves only those through gaps.
    #[field(min = 0.0, max = 1.0)]
    pub beams: f32,
    /// Levels of brightness. 0 is smooth.
    #[field(max = 64)]
    pub bands: u8,
}

impl Default for LightShafts {
    fn default() -> Self {
        Self { strength: 0.16, height: 7.0, beams: 0.35, bands: 3 }
    }
}

setters!(LightShafts {
    with_strength => strength: f32,
    with_height => height: f32,
    with_beams => beams: f32,
    with_bands => bands: u8,
});
