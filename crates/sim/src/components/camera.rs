//! The camera, and what it does to the whole picture.

use std::collections::BTreeMap;

use dotglade_assets::{AssetPath, Color};
use dotglade_ecs::{Component, Field};

use super::{EdgeRule, Param};

/// Looks along the entity's -Z. The first active camera draws the picture.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Whether this camera may be the one that draws.
    pub active: bool,
    /// Only an orthographic picture holds still in a pan.
    pub projection: Projection,
    /// Rows of texels in view. The columns follow from the window's shape.
    #[field(min = 1, max = 4320)]
    pub resolution: u32,
    /// The zoom of an orthographic camera.
    #[field(above = 0.0)]
    pub texels_per_unit: f32,
    /// The vertical angle that a perspective camera sees, in degrees.
    #[field(above = 0.0, max = 179.0)]
    pub fov: f32,
    /// False draws the same view at the window's full resolution, and snaps no object.
    pub pixelated: bool,
    /// Takes the place and lens of this camera, counted from 0, of the entity's `Model`.
    pub model_camera: Option<u32>,
    /// The colour where nothing is drawn.
    pub background: Color,
    /// The light that reaches the shade.
    pub ambient: Color,
    /// Whether one-texel lines are drawn.
    pub edges: bool,
    /// How lines are coloured, unless a material says otherwise.
    pub edge_rule: EdgeRule,
    /// How far lines move the colour, unless a material says otherwise.
    #[field(min = 0.0, max = 1.0)]
    pub edge_strength: f32,
    /// A `.hex`, `.gpl`, `.pal` or `.png` file. Every texel takes its nearest colour.
    #[field(asset = "palette")]
    pub palette: Option<AssetPath>,
    /// Shaders that run over the whole picture, in order.
    #[field(max_len = 16)]
    pub passes: Vec<PostPass>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            active: true,
            projection: Projection::Orthographic,
            resolution: 360,
            texels_per_unit: 16.0,
            fov: 45.0,
            pixelated: true,
            model_camera: None,
            background: Color::hex(0x2b2d42),
            ambient: Color::hex(0x707a9c),
            edges: true,
            edge_rule: EdgeRule::default(),
            edge_strength: 0.4,
            palette: None,
            passes: Vec::new(),
        }
    }
}

impl Camera {
    /// Sets [`palette`](Self::palette).
    #[must_use]
    pub fn with_palette(self, path: impl Into<AssetPath>) -> Self {
        Self { palette: Some(path.into()), ..self }
    }

    /// Adds a post pass after those that it has.
    #[must_use]
    pub fn with_pass(mut self, pass: PostPass) -> Self {
        self.passes.push(pass);
        self
    }
}

setters!(Camera {
    with_active => active: bool,
    with_projection => projection: Projection,
    with_resolution => resolution: u32,
    with_texels_per_unit => texels_per_unit: f32,
    with_fov => fov: f32,
    with_pixelated => pixelated: bool,
    with_model_camera => model_camera: u32,
    with_background => background: Color,
    with_ambient => ambient: Color,
    with_edges => edges: bool,
    with_edge_rule => edge_rule: EdgeRule,
    with_edge_strength => edge_strength: f32,
});

/// How a camera flattens the world.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Projection {
    /// Sizes do not change with distance.
    #[default]
    Orthographic,
    /// Far things look smaller.
    Perspective,
}

/// A shader that runs over the whole picture.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PostPass {
    /// A WGSL file with a `post` hook.
    #[field(asset = "shader")]
    pub shader: AssetPath,
    /// Whether it runs before or after the upscale.
    pub stage: PostStage,
    /// Values for the shader's parameters, by name.
    pub params: BTreeMap<String, Param>,
    /// Images for the shader's textures, by name.
    #[field(asset = "texture")]
    pub textures: BTreeMap<String, AssetPath>,
}

impl PostPass {
    /// Runs `shader` at `stage`.
    pub fn new(shader: impl Into<AssetPath>, stage: PostStage) -> Self {
        Self { shader: shader.into(), stage, ..Self::default() }
    }

    /// Gives one of the shader's parameters a value.
    #[must_use]
    pub fn with_param(mut self, name: &str, value: impl Into<Param>) -> Self {
        self.params.insert(name.to_owned(), value.into());
        self
    }

    /// Gives one of the shader's textures an image.
    #[must_use]
    pub fn with_shader_texture(mut self, name: &str, path: impl Into<AssetPath>) -> Self {
        self.textures.insert(name.to_owned(), path.into());
        self
    }
}

/// When a post pass runs.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PostStage {
    /// On the texel picture, before the palette and the upscale.
    #[default]
    Texels,
    /// On the window's pixels, after the upscale.
    Window,
}

/// On a camera: fades surfaces toward a colour, in bands.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fog {
    /// What `start` and `end` measure.
    pub kind: FogKind,
    /// The fog's colour, whose alpha is its greatest strength. With none, it is the background.
    pub color: Option<Color>,
    /// Where the fog begins.
    pub start: f32,
    /// Where it is thickest. For a mist that lies low, this is below `start`.
    pub end: f32,
    /// Steps between clear and thickest. 0 is smooth.
    pub bands: u8,
    /// The share of each band, at its borders, that is dithered.
    #[field(min = 0.0, max = 1.0)]
    pub dither: f32,
}

impl Default for Fog {
    fn default() -> Self {
        Self { kind: FogKind::Distance, color: None, start: 40.0, end: 80.0, bands: 6, dither: 0.3 }
    }
}

setters!(Fog {
    with_kind => kind: FogKind,
    with_color => color: Color,
    with_start => start: f32,
    with_end => end: f32,
    with_bands => bands: u8,
    with_dither => dither: f32,
});

/// What fog thickens with.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FogKind {
    /// Distance ahead of the camera.
    #[default]
    Distance,
    /// Height in the world.
    Height,
}
