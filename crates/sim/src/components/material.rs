//! How a surface takes light, lines and shaders.

use std::collections::BTreeMap;

use dotglade_assets::{AssetPath, Color};
use dotglade_ecs::{Component, Field};

use super::Param;

/// How the entity's `Shape` or `Model` looks. It applies to every part of a model.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Multiplies the model's own colour. An alpha below 1 makes it transparent.
    pub color: Color,
    /// An image that takes the place of the model's own.
    #[field(asset = "texture")]
    pub texture: Option<AssetPath>,
    /// Whether `texture` and `textures` are blended between their pixels.
    pub smooth_textures: bool,
    /// How many flat tones a smooth texture is cut into, from black to white. 0 leaves it as it is,
    /// and so do `unlit` and smooth light.
    pub tones: u8,
    /// Light that the surface gives off, added to the model's own.
    pub emissive: Color,
    /// Shows the colour as it is, whatever the light.
    pub unlit: bool,
    /// Levels of light, shade included. 0 is smooth. Of six or more, the last is kept for the glare
    /// of lamplight well above 1.
    #[field(max = 64)]
    pub bands: u8,
    /// Colours from shade to full light, which multiply `color`. They take the place of `bands`,
    /// `hue_shift` and the ambient light.
    #[field(max_len = 16)]
    pub ramp: Vec<Color>,
    /// How much cooler and richer the shade is than plain darkening would make it.
    #[field(min = 0.0, max = 1.0)]
    pub hue_shift: f32,
    /// The share of each band, at its borders, that is dithered.
    #[field(min = 0.0, max = 1.0)]
    pub dither: f32,
    /// The rule for one-texel lines. With none, it is the camera's, or `"none"` if transparent.
    pub edges: Option<EdgeRule>,
    /// How far lines move the colour. With none, it is the camera's.
    #[field(min = 0.0, max = 1.0)]
    pub edge_strength: Option<f32>,
    /// Whether it casts shadows. Transparent surfaces never do.
    pub cast_shadows: bool,
    /// Whether shadows fall on it.
    pub receive_shadows: bool,
    /// Whether it opens up when it hides an entity that has `SeeThrough`.
    pub fades: bool,
    /// How it is mixed with what lies behind. With none, the model and `color` decide.
    pub blend: Option<Blend>,
    /// Which faces are left out. With none, the model decides.
    pub cull: Option<Cull>,
    /// Whether nearer things hide it.
    pub depth_test: bool,
    /// Whether it hides what is drawn later. With none, it does unless it is transparent.
    pub depth_write: Option<bool>,
    /// A WGSL file with `vertex`, `surface` or `light` hooks.
    #[field(asset = "shader")]
    pub shader: Option<AssetPath>,
    /// Values for the shader's parameters, by name.
    pub params: BTreeMap<String, Param>,
    /// Images for the shader's textures, by name.
    #[field(asset = "texture")]
    pub textures: BTreeMap<String, AssetPath>,
    /// The farthest that the shader's `vertex` hook moves a vertex, in units.
    #[field(min = 0.0)]
    pub reach: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self::new(Color::WHITE)
    }
}

impl Material {
    /// A lit material of this colour.
    pub const fn new(color: Color) -> Self {
        Self {
            color,
            texture: None,
            smooth_textures: false,
            tones: 16,
            emissive: Color::BLACK,
            unlit: false,
            bands: 6,
            ramp: Vec::new(),
            hue_shift: 0.6,
            dither: 0.0,
            edges: None,
            edge_strength: None,
            cast_shadows: true,
            receive_shadows: true,
            fades: true,
            blend: None,
            cull: None,
            depth_test: true,
            depth_write: None,
            shader: None,
            params: BTreeMap::new(),
            textures: BTreeMap::new(),
            reach: 1.0,
        }
    }

    /// Sets [`texture`](Self::texture).
    #[must_use]
    pub fn with_texture(self, path: impl Into<AssetPath>) -> Self {
        Self { texture: Some(path.into()), ..self }
    }

    /// Sets [`shader`](Self::shader).
    #[must_use]
    pub fn with_shader(self, path: impl Into<AssetPath>) -> Self {
        Self { shader: Some(path.into()), ..self }
    }

    /// Gives one of the shader's parameters a value.
    #[must_use]
    pub fn with_param(mut self, name: &str, value: impl Into<Param>) -> Self {
        self.set_param(name, value);
        self
    }

    /// Changes one of the shader's parameters.
    pub fn set_param(&mut self, name: &str, value: impl Into<Param>) {
        self.params.insert(name.to_owned(), value.into());
    }

    /// Gives one of the shader's textures an image.
    #[must_use]
    pub fn with_shader_texture(mut self, name: &str, path: impl Into<AssetPath>) -> Self {
        self.textures.insert(name.to_owned(), path.into());
        self
    }
}

setters!(Material {
    with_smooth_textures => smooth_textures: bool,
    with_tones => tones: u8,
    with_emissive => emissive: Color,
    with_unlit => unlit: bool,
    with_bands => bands: u8,
    with_ramp => ramp: &[Color],
    with_hue_shift => hue_shift: f32,
    with_dither => dither: f32,
    with_edges => edges: EdgeRule,
    with_edge_strength => edge_strength: f32,
    with_cast_shadows => cast_shadows: bool,
    with_receive_shadows => receive_shadows: bool,
    with_fades => fades: bool,
    with_blend => blend: Blend,
    with_cull => cull: Cull,
    with_depth_test => depth_test: bool,
    with_depth_write => depth_write: bool,
    with_reach => reach: f32,
});

/// How one-texel lines are coloured.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EdgeRule {
    /// Ridges follow the light, and silhouettes are always dark.
    #[default]
    DarkSilhouettes,
    /// Every line moves toward white in light and toward black in shade.
    Light,
    /// Lines take the next band of the ramp, so they add no colour.
    Ramp,
    /// No lines.
    None,
}

/// How a surface is mixed with what lies behind it.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it. Alpha is ignored.
    #[default]
    Opaque,
    /// Covers it where alpha is a half or more, and is cut away elsewhere.
    Cutout,
    /// Is mixed with it by alpha.
    Alpha,
    /// Adds to it.
    Add,
    /// Multiplies it.
    Multiply,
}

/// Which faces of a mesh are left out.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cull {
    /// Those that face away.
    #[default]
    Back,
    /// Those that face the viewer.
    Front,
    /// None: the mesh is double-sided.
    None,
}
