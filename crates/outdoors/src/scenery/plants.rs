//! Grass, leaves and trees.

use dotglade_assets::{AssetPath, Color};
use dotglade_ecs::{Component, Field};

use dotglade_sim::setters;

/// Tufts and flowers on the upward faces of the entity's mesh and of its descendants' meshes. A
/// tuft has the colour, light and shadow of the ground at its root.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grass {
    /// How thickly it grows. 1 is a meadow at any zoom, and 0 is bare.
    #[field(min = 0.0, max = 4.0)]
    pub density: f32,
    /// The steepest face that it grows on, in degrees.
    #[field(min = 0.0, max = 85.0)]
    pub max_slope: f32,
    /// An image on the mesh's UVs. Grass grows where it is white, and not where it is black or clear.
    #[field(asset = "texture")]
    pub mask: Option<AssetPath>,
    /// How much of the ground lies in broad lighter and darker patches. A `mask` turns them off.
    #[field(min = 0.0, max = 1.0)]
    pub patches: f32,
    /// The share of tufts that are a tone lighter or darker than their ground.
    #[field(min = 0.0, max = 1.0)]
    pub accents: f32,
    /// How far apart the tones of patches and accents are.
    #[field(min = 0.0, max = 1.0)]
    pub contrast: f32,
    /// The share of tufts that are flowers. They grow in drifts.
    #[field(min = 0.0, max = 1.0)]
    pub flowers: f32,
    /// The colours of the built-in flowers' petals.
    #[field(max_len = 8)]
    pub flower_colors: Vec<Color>,
    /// Images of up to 32 × 32 in place of the built-in tufts. They multiply the ground's colour.
    #[field(asset = "texture", max_len = 16)]
    pub sprites: Vec<AssetPath>,
    /// Images of up to 32 × 32 in place of the built-in flowers. They keep their own colours.
    #[field(asset = "texture", max_len = 16)]
    pub flower_sprites: Vec<AssetPath>,
    /// Another number scatters it another way.
    pub seed: u32,
}

impl Default for Grass {
    fn default() -> Self {
        Self {
            density: 1.0,
            max_slope: 50.0,
            mask: None,
            patches: 0.5,
            accents: 0.025,
            contrast: 0.4,
            flowers: 0.007,
            flower_colors: [0xfff6e0, 0xffd65a, 0xf5a3c0].map(Color::hex).to_vec(),
            sprites: Vec::new(),
            flower_sprites: Vec::new(),
            seed: 0,
        }
    }
}

impl Grass {
    /// Sets [`mask`](Self::mask).
    #[must_use]
    pub fn with_mask(self, path: impl Into<AssetPath>) -> Self {
        Self { mask: Some(path.into()), ..self }
    }
}

setters!(Grass {
    with_density => density: f32,
    with_max_slope => max_slope: f32,
    with_patches => patches: f32,
    with_accents => accents: f32,
    with_contrast => contrast: f32,
    with_flowers => flowers: f32,
    with_flower_colors => flower_colors: Vec<Color>,
    with_sprites => sprites: Vec<AssetPath>,
    with_flower_sprites => flower_sprites: Vec<AssetPath>,
    with_seed => seed: u32,
});

/// Covers the entity's `Shape` or `Model` with leaf sprites, each lit as the surface under it is.
/// A `Tree` has them without this, and with it has these instead.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leaves {
    /// How thickly they grow. 1 hides the surface at any zoom.
    #[field(min = 0.0, max = 4.0)]
    pub density: f32,
    /// How much lighter the top is, and how much darker the underside.
    #[field(min = 0.0, max = 1.0)]
    pub contrast: f32,
    /// The share of sprites that are blossoms.
    #[field(min = 0.0, max = 1.0)]
    pub flowers: f32,
    /// The colours of the blossoms.
    #[field(max_len = 8)]
    pub flower_colors: Vec<Color>,
    /// Images of up to 32 × 32 in place of the built-in leaves. They multiply the surface's colour.
    #[field(asset = "texture", max_len = 16)]
    pub sprites: Vec<AssetPath>,
}

impl Default for Leaves {
    fn default() -> Self {
        Self {
            density: 1.0,
            contrast: 0.55,
            flowers: 0.0,
            flower_colors: vec![Color::hex(0xffd0dc)],
            sprites: Vec::new(),
        }
    }
}

setters!(Leaves {
    with_density => density: f32,
    with_contrast => contrast: f32,
    with_flowers => flowers: f32,
    with_flower_colors => flower_colors: Vec<Color>,
    with_sprites => sprites: Vec<AssetPath>,
});

/// A tree or a bush that stands on the entity's origin. Its `Transform` sizes it, and its leaves
/// stay a pixel to a texel. A `Shape` or `Model` on the same entity takes its place.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tree {
    /// Its form.
    pub kind: TreeKind,
    /// Which of the kind's 64 shapes it has. With none, neighbours in a scene differ by themselves.
    pub seed: Option<u32>,
    /// The colour of its leaves. With none, it is a green that suits the kind.
    pub color: Option<Color>,
    /// The colour of its trunk. With none, it is brown.
    pub bark: Option<Color>,
}

impl Tree {
    /// A tree of this kind.
    pub const fn new(kind: TreeKind) -> Self {
        Self { kind, seed: None, color: None, bark: None }
    }
}

setters!(Tree { with_seed => seed: u32, with_color => color: Color, with_bark => bark: Color });

/// The built-in trees.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TreeKind {
    /// A broad crown, about 6 units high and 5 wide.
    #[default]
    Round,
    /// Tiers of needles, about 7 units high and 4 wide.
    Pine,
    /// A crown with no trunk, about 1 unit high and 2 wide.
    Bush,
}

/// Grass bends away from this entity, as it does from a `Player`.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walker {
    /// How far from its origin grass bends, in units.
    #[field(min = 0.0)]
    pub radius: f32,
}

impl Default for Walker {
    fn default() -> Self {
        Self { radius: 1.0 }
    }
}

setters!(Walker { with_radius => radius: f32 });
