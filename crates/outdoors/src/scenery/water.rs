//! Ponds, rivers and seas.

use dotglade_assets::Color;
use dotglade_ecs::Component;

use dotglade_sim::setters;

/// Draws the entity's `Shape` or `Model` as the surface of water.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Water {
    /// The colour of deep water. With none, it is the `Material`'s, or blue if that is white.
    pub color: Option<Color>,
    /// The colour of the shallows. With none, it is a lighter and greener `color`.
    pub shallows: Option<Color>,
    /// The colour of the shore line, ripples and glints. Its alpha is the shore line's strength.
    pub foam: Color,
    /// The depth at which the bed can no longer be seen, in units.
    #[field(above = 0.0)]
    pub depth: f32,
    /// How many steps of tint lead down to that depth.
    #[field(min = 1, max = 64)]
    pub bands: u8,
    /// How far the bed and the reflections wobble, in texels.
    #[field(min = 0.0, max = 3.0)]
    pub refraction: f32,
    /// How strongly it mirrors what stands over it. 0 saves drawing that a second time.
    #[field(min = 0.0, max = 1.0)]
    pub reflection: f32,
    /// How strong the ripples are: on the open water, along banks, and around what stands in it.
    #[field(min = 0.0, max = 1.0)]
    pub ripples: f32,
    /// How many sparkles of sunlight there are.
    #[field(min = 0.0, max = 1.0)]
    pub glints: f32,
}

impl Default for Water {
    fn default() -> Self {
        Self {
            color: None,
            shallows: None,
            foam: Color::hex(0xe4f6f0).with_alpha(0.85),
            depth: 1.3,
            bands: 3,
            refraction: 1.0,
            reflection: 0.4,
            ripples: 0.5,
            glints: 0.5,
        }
    }
}

setters!(Water {
    with_color => color: Color,
    with_shallows => shallows: Color,
    with_foam => foam: Color,
    with_depth => depth: f32,
    with_bands => bands: u8,
    with_refraction => refraction: f32,
    with_reflection => reflection: f32,
    with_ripples => ripples: f32,
    with_glints => glints: f32,
});
