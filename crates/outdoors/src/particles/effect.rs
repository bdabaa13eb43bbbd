//! A preset's values, with a component's own laid over them.

use dotglade_assets::Color;
use glam::{Vec2, Vec3, vec2, vec3};

use super::component::{Emission, ParticlePreset, Particles};
use super::sprites::ParticleShape;

/// The fields mean what those of [`Particles`] do.
pub(super) struct Effect {
    pub rate: f32,
    pub limit: u32,
    pub emission: Emission,
    pub area: Vec3,
    pub offset: Vec3,
    pub direction: Vec3,
    pub spread: f32,
    pub speed: Vec2,
    pub gravity: Vec3,
    pub drag: f32,
    pub turbulence: f32,
    pub lifetime: Vec2,
    pub splashes: bool,
    pub colors: Vec<Color>,
    pub sizes: Vec<f32>,
    pub shape: ParticleShape,
    pub streak: f32,
    pub glows: bool,
    /// Whether the preset's rate is for each square unit of the area.
    fills_area: bool,
    /// The share of its size that the smallest particle lacks.
    pub unevenness: f32,
    /// Gives a flame its point: those from the rim of the area lack this share of their life, and
    /// drift toward its middle.
    pub taper: f32,
}

impl Effect {
    /// `scale` is the entity's, in the world.
    pub fn new(particles: &Particles, scale: Vec3) -> Self {
        let mut effect = Self::preset(particles.preset);
        macro_rules! lay_over {
            ($($field:ident)*) => {$(
                if let Some(value) = &particles.$field {
                    effect.$field.clone_from(value);
                }
            )*};
        }
        lay_over!(limit emission area offset direction spread speed gravity drag turbulence);
        lay_over!(lifetime splashes colors sizes shape streak glows);
        let ordered = |range: Vec2| vec2(range.min_element(), range.max_element());
        (effect.speed, effect.lifetime) = (ordered(effect.speed), ordered(effect.lifetime));
        effect.direction = effect.direction.normalize_or(Vec3::Y);

        let covered = effect.area * scale;
        let share = if effect.fills_area { (covered.x * covered.z).max(1.0) } else { 1.0 };
        // A stream that would pass its limit is thinned, so that it does not come in gusts.
        let most = effect.limit as f32 / effect.longest_life();
        effect.rate = particles.rate.unwrap_or(effect.rate * share).min(most).min(1e6);
        effect
    }

    fn preset(preset: ParticlePreset) -> Self {
        let colors = |rgba: &[u32]| -> Vec<_> {
            rgba.iter().map(|color| Color::from_bytes(color.to_be_bytes())).collect()
        };
        let glitter = Self {
            rate: 18.0,
            limit: 2000,
            emission: Emission::Sphere,
            area: Vec3::splat(0.3),
            offset: Vec3::ZERO,
            direction: Vec3::Y,
            spread: 28.0,
            speed: vec2(2.2, 3.4),
            gravity: vec3(0.0, -2.6, 0.0),
            drag: 0.4,
            turbulence: 0.0,
            lifetime: vec2(1.1, 1.7),
            splashes: false,
            colors: colors(&[0xfffbe0ff, 0xffe98aff, 0xffc94dff, 0xe8913aff]),
            sizes: vec![0.12, 0.3, 0.19, 0.06],
            shape: ParticleShape::Spark,
            streak: 0.0,
            glows: true,
            fills_area: false,
            unevenness: 0.3,
            taper: 0.0,
        };
        match preset {
            ParticlePreset::Glitter => glitter,
            ParticlePreset::Fire => Self {
                rate: 90.0,
                emission: Emission::Disc,
                area: vec3(0.6, 0.0, 0.6),
                offset: vec3(0.0, 0.15, 0.0),
                spread: 5.0,
                speed: vec2(0.7, 1.1),
                gravity: vec3(0.0, 2.8, 0.0),
                drag: 0.5,
                turbulence: 0.09,
                lifetime: vec2(0.7, 1.0),
                colors: colors(&[
                    0xfff3b8ff, 0xffe070ff, 0xffc93cff, 0xffa12eff, 0xf97b2aff, 0xe8502aff,
                    0xb8322fff,
                ]),
                sizes: vec![0.34, 0.42, 0.3, 0.17, 0.05],
                shape: ParticleShape::Disc,
                taper: 0.45,
                ..glitter
            },
            ParticlePreset::Smoke => Self {
                rate: 6.0,
                area: Vec3::splat(0.25),
                spread: 12.0,
                speed: vec2(0.7, 1.0),
                gravity: vec3(0.16, 0.3, -0.16),
                drag: 0.5,
                turbulence: 0.2,
                lifetime: vec2(2.6, 3.8),
                colors: colors(&[0x8d8896ff, 0xaaa6b2ff, 0xc4c1cbff, 0xd6d4dcff, 0xe0dfe680]),
                sizes: vec![0.15, 0.46, 0.6, 0.52, 0.36, 0.14],
                shape: ParticleShape::Disc,
                glows: false,
                unevenness: 0.45,
                ..glitter
            },
            ParticlePreset::Sparks => Self {
                rate: 12.0,
                area: Vec3::splat(0.15),
                spread: 38.0,
                speed: vec2(3.0, 6.0),
                gravity: vec3(0.0, -6.5, 0.0),
                drag: 1.0,
                lifetime: vec2(0.45, 1.0),
                colors: colors(&[0xfffbe0ff, 0xffd95cff, 0xff9a36ff, 0xd4482eff]),
                sizes: vec![0.05],
                shape: ParticleShape::Square,
                streak: 0.06,
                ..glitter
            },
            ParticlePreset::Dust => Self {
                rate: 12.0,
                emission: Emission::Disc,
                area: vec3(0.5, 0.0, 0.5),
                offset: vec3(0.0, 0.1, 0.0),
                spread: 88.0,
                speed: vec2(1.0, 2.4),
                gravity: vec3(0.0, 0.3, 0.0),
                drag: 3.5,
                lifetime: vec2(0.5, 0.9),
                colors: colors(&[0xf0e4c8ff, 0xe2d2b0ff, 0xd2bf9cff, 0xd2bf9c80]),
                sizes: vec![0.2, 0.4, 0.3, 0.1],
                shape: ParticleShape::Disc,
                glows: false,
                unevenness: 0.5,
                ..glitter
            },
            ParticlePreset::Fireflies => Self {
                rate: 0.05,
                limit: 100_000,
                emission: Emission::Box,
                area: vec3(12.0, 1.4, 12.0),
                offset: vec3(0.0, 1.3, 0.0),
                spread: 180.0,
                speed: vec2(0.05, 0.2),
                gravity: Vec3::ZERO,
                drag: 0.2,
                turbulence: 0.45,
                lifetime: vec2(3.5, 6.0),
                colors: colors(&[
                    0x7fae4aff, 0xd4f06aff, 0xf8ffb8ff, 0xd4f06aff, 0x7fae4aff, 0xd4f06aff,
                    0xf8ffb8ff, 0xd4f06aff, 0x7fae4aff,
                ]),
                sizes: vec![0.03, 0.08, 0.21, 0.08, 0.03, 0.08, 0.21, 0.08, 0.03],
                shape: ParticleShape::Disc,
                fills_area: true,
                unevenness: 0.0,
                ..glitter
            },
            ParticlePreset::Rain => Self {
                rate: 0.45,
                limit: 500_000,
                emission: Emission::Box,
                area: vec3(64.0, 0.0, 64.0),
                offset: vec3(-1.0, 12.0, 1.0),
                direction: vec3(1.0, -12.0, -1.0),
                spread: 0.0,
                speed: vec2(15.0, 18.0),
                gravity: Vec3::ZERO,
                drag: 0.0,
                lifetime: Vec2::splat(1.2),
                splashes: true,
                colors: colors(&[0xbcdcf0ff]),
                sizes: vec![0.04],
                shape: ParticleShape::Square,
                streak: 0.028,
                glows: false,
                fills_area: true,
                ..glitter
            },
        }
    }
}
