//! How a mesh looks.

use std::sync::Arc;

use glam::{Affine2, Vec3, Vec4};

use crate::Texture;

/// What a texture shows outside 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// Itself again.
    #[default]
    Repeat,
    /// Itself again, every other copy flipped.
    Mirror,
    /// Its edge.
    Clamp,
}

/// How a texture is read. By default it repeats, and is smooth in every way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// Across.
    pub wrap_u: Wrap,
    /// Down.
    pub wrap_v: Wrap,
    /// Whether pixels are blended when the texture is enlarged.
    pub smooth_mag: bool,
    /// Whether pixels are blended when it is shrunk.
    pub smooth_min: bool,
    /// `None` reads the first level only; otherwise, whether levels are blended.
    pub mipmaps: Option<bool>,
}

impl Default for Sampler {
    fn default() -> Self {
        let wrap = Wrap::Repeat;
        Self { wrap_u: wrap, wrap_v: wrap, smooth_mag: true, smooth_min: true, mipmaps: Some(true) }
    }
}

/// A texture as one surface uses it.
#[derive(Clone, Debug, PartialEq)]
pub struct TextureUse {
    /// The image. Equal images share one `Arc`.
    pub texture: Arc<Texture>,
    /// How it is read.
    pub sampler: Sampler,
    /// From the mesh's UVs to the texture's.
    pub transform: Affine2,
}

/// What alpha does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    /// Nothing.
    #[default]
    Opaque,
    /// What has less alpha than this is cut out.
    Mask(f32),
    /// What is behind shows through.
    Blend,
}

/// A model's own material. The default is plain white.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    /// In linear light, with alpha. Multiplies the texture and the vertex colours.
    pub color: Vec4,
    /// The base colour texture.
    pub texture: Option<TextureUse>,
    /// The light given off, linear and with its strength applied.
    pub emissive: Vec3,
    /// Multiplies `emissive`.
    pub emissive_texture: Option<TextureUse>,
    /// What alpha does.
    pub alpha: AlphaMode,
    /// Whether the backs of triangles are drawn.
    pub double_sided: bool,
    /// Whether lights are ignored.
    pub unlit: bool,
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            color: Vec4::ONE,
            texture: None,
            emissive: Vec3::ZERO,
            emissive_texture: None,
            alpha: AlphaMode::Opaque,
            double_sided: false,
            unlit: false,
        }
    }
}
