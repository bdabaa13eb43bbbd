//! The wide outline that marks an entity out.

use dotglade_assets::Color;
use dotglade_ecs::Component;

/// A band of colour around the entity and its descendants, never inside them.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// The band's colour. Its alpha counts.
    pub color: Color,
    /// How far the band reaches, in texels, from centre to centre.
    #[field(min = 0.0, max = 255.0)]
    pub width: f32,
    /// 0 is hard, and 1 fades across the whole width.
    #[field(min = 0.0, max = 1.0)]
    pub softness: f32,
    /// Whether the band shows through what stands in front.
    pub through_walls: bool,
}

impl Default for Outline {
    fn default() -> Self {
        Self { color: Color::hex(0xfff4d6), width: 1.0, softness: 0.0, through_walls: false }
    }
}

setters!(Outline {
    with_color => color: Color,
    with_width => width: f32,
    with_softness => softness: f32,
    with_through_walls => through_walls: bool,
});
