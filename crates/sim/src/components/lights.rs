//! The three kinds of light.

use dotglade_assets::Color;
use dotglade_ecs::Component;

/// Parallel light that travels along the entity's -Z. The first four suns shine.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sun {
    /// The light's colour.
    pub color: Color,
    /// 1 fully lights a white surface that faces it.
    #[field(min = 0.0)]
    pub intensity: f32,
    /// Whether it casts shadows.
    pub shadows: bool,
}

impl Default for Sun {
    fn default() -> Self {
        Self { color: Color::hex(0xfff6e0), intensity: 1.0, shadows: true }
    }
}

setters!(Sun { with_color => color: Color, with_intensity => intensity: f32, with_shadows => shadows: bool });

/// Light that spreads in all directions from the entity.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointLight {
    /// The light's colour.
    pub color: Color,
    /// 1 fully lights a white surface nearby.
    #[field(min = 0.0)]
    pub intensity: f32,
    /// The distance over which it fades to nothing, in units.
    #[field(min = 0.0)]
    pub range: f32,
    /// Whether it casts shadows.
    pub shadows: bool,
}

impl Default for PointLight {
    fn default() -> Self {
        Self { color: Color::hex(0xffd9a0), intensity: 1.0, range: 8.0, shadows: true }
    }
}

setters!(PointLight {
    with_color => color: Color,
    with_intensity => intensity: f32,
    with_range => range: f32,
    with_shadows => shadows: bool,
});

/// A cone of light along the entity's -Z.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpotLight {
    /// The light's colour.
    pub color: Color,
    /// 1 fully lights a white surface nearby.
    #[field(min = 0.0)]
    pub intensity: f32,
    /// The distance over which it fades to nothing, in units.
    #[field(min = 0.0)]
    pub range: f32,
    /// The cone's full angle, in degrees.
    #[field(above = 0.0, max = 180.0)]
    pub angle: f32,
    /// The share of the cone, from its rim inward, over which the light fades.
    #[field(min = 0.0, max = 1.0)]
    pub softness: f32,
    /// Whether it casts shadows.
    pub shadows: bool,
}

impl Default for SpotLight {
    fn default() -> Self {
        let color = Color::hex(0xfff0d0);
        Self { color, intensity: 1.0, range: 12.0, angle: 50.0, softness: 0.25, shadows: true }
    }
}

setters!(SpotLight {
    with_color => color: Color,
    with_intensity => intensity: f32,
    with_range => range: f32,
    with_angle => angle: f32,
    with_softness => softness: f32,
    with_shadows => shadows: bool,
});
