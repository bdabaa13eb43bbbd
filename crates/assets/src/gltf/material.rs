//! From a glTF material to a [`Surface`].

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};

use super::Reader;
use super::buffers::is_data;
use super::document::{self, Material, TextureInfo, Whole, vector};
use super::fault::{Placed, Result, lookup, visit};
use super::limits::MOST_TEXTURE_BYTES;
use crate::{AlphaMode, Sampler, Surface, Texture, TextureUse, Wrap};

/// The UV set of each texture that a surface has.
#[derive(Clone, Copy, Default)]
pub struct UvSets {
    pub base: Option<usize>,
    pub emissive: Option<usize>,
}

impl Reader<'_, '_> {
    pub fn surface(&mut self, material: &Material) -> Result<(Surface, UvSets)> {
        let unlit = material.extensions.unlit.is_some();
        let strength =
            material.extensions.glow.emissive_strength.map_or(1.0, |strength| strength.0);
        let emissive = match unlit {
            true => Vec3::ZERO,
            false => (vector::<3, Vec3>(material.emissive_factor) * strength)
                .clamp(Vec3::ZERO, Vec3::MAX),
        };
        let pbr = &material.pbr_metallic_roughness;
        let base_info = pbr.base_color_texture.as_ref();
        let emissive_info = material.emissive_texture.as_ref().filter(|_| emissive != Vec3::ZERO);
        let surface = Surface {
            color: pbr.base_color_factor.map_or(Vec4::ONE, vector),
            texture: base_info.map(|info| self.texture_use(info)).transpose()?,
            emissive,
            emissive_texture: emissive_info.map(|info| self.texture_use(info)).transpose()?,
            alpha: match material.alpha_mode {
                None | Some(document::AlphaMode::Opaque) => AlphaMode::Opaque,
                Some(document::AlphaMode::Mask) => {
                    AlphaMode::Mask(material.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0))
                }
                Some(document::AlphaMode::Blend) => AlphaMode::Blend,
            },
            double_sided: material.double_sided,
            unlit,
        };
        let uv_set =
            |info: &TextureInfo| info.extensions.transform.tex_coord.unwrap_or(info.tex_coord).0;
        Ok((surface, UvSets { base: base_info.map(uv_set), emissive: emissive_info.map(uv_set) }))
    }

    fn texture_use(&mut self, info: &TextureInfo) -> Result<TextureUse> {
        let placing = &info.extensions.transform;
        // V points down, so a counter-clockwise turn is a negative angle.
        let transform = Affine2::from_scale_angle_translation(
            placing.scale.map_or(Vec2::ONE, vector),
            -placing.rotation.0,
            vector(placing.offset),
        );
        visit(&self.document.textures, "texture", info.index, |texture| {
            let sampler = match texture.sampler {
                Some(index) => sampler(lookup(&self.document.samplers, "sampler", index)?)
                    .unwrap_or_else(|cause| {
                        self.report(format!("sampler {}: {cause}", index.0));
                        Sampler::default()
                    }),
                None => Sampler::default(),
            };
            let texture = match texture.source {
                Some(image) => self.image(image)?,
                None => {
                    self.report(format!("texture {}: it has no PNG or JPEG source", info.index.0));
                    Texture::placeholder()
                }
            };
            Ok(TextureUse { texture, sampler, transform })
        })
    }

    /// An image that cannot be had is reported, and the placeholder stands in for it.
    fn image(&mut self, index: Whole) -> Result<Arc<Texture>> {
        if let Some(texture) = self.images.get(&index.0) {
            return Ok(texture.clone());
        }
        let image = lookup(&self.document.images, "image", index)?;
        let decoded = self.decode(image).within(format_args!("image {}", index.0));
        let texture = decoded.unwrap_or_else(|cause| {
            self.report(cause);
            Texture::placeholder()
        });
        if self.counted_textures.insert(Arc::as_ptr(&texture)) {
            self.texture_bytes +=
                texture.levels.iter().map(|level| level.len() as u64).sum::<u64>();
        }
        if self.texture_bytes > MOST_TEXTURE_BYTES {
            return Err(format!(
                "the model's images unpack to more than {} GiB",
                MOST_TEXTURE_BYTES >> 30
            ));
        }
        self.images.insert(index.0, texture.clone());
        Ok(texture)
    }

    fn decode(&mut self, image: &document::Image) -> Result<Arc<Texture>> {
        let bytes = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => self.uri(uri)?,
            (None, Some(view)) => self.view(view)?,
            (None, None) => return Err("it has neither a uri nor a bufferView".into()),
        };
        self.budget.spend(bytes.len(), 1)?;
        match &image.uri {
            Some(uri) if !is_data(uri) => {
                self.file.texture(&bytes).within(format_args!("\"{uri}\""))
            }
            _ => self.file.texture(&bytes),
        }
    }
}

fn sampler(stated: &document::Sampler) -> Result<Sampler> {
    let wrap = |code: Option<Whole>| match code {
        None | Some(Whole(10497)) => Ok(Wrap::Repeat),
        Some(Whole(33648)) => Ok(Wrap::Mirror),
        Some(Whole(33071)) => Ok(Wrap::Clamp),
        Some(Whole(code)) => Err(format!("{code} is not a wrapping mode")),
    };
    let (smooth_min, mipmaps) = match stated.min_filter {
        Some(Whole(9728)) => (false, None),
        Some(Whole(9729)) => (true, None),
        Some(Whole(9984)) => (false, Some(false)),
        Some(Whole(9985)) => (true, Some(false)),
        Some(Whole(9986)) => (false, Some(true)),
        Some(Whole(9987)) | None => (true, Some(true)),
        Some(Whole(code)) => return Err(format!("{code} is not a minFilter")),
    };
    let smooth_mag = match stated.mag_filter {
        Some(Whole(9728)) => false,
        Some(Whole(9729)) | None => true,
        Some(Whole(code)) => return Err(format!("{code} is not a magFilter")),
    };
    Ok(Sampler {
        wrap_u: wrap(stated.wrap_s)?,
        wrap_v: wrap(stated.wrap_t)?,
        smooth_mag,
        smooth_min,
        mipmaps,
    })
}
