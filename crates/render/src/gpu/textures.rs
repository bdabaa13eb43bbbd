//! Images and samplers on the device.

use dotglade_assets::{Sampler, Texture, Wrap};

use super::Gpu;
use super::targets::{COLOR, create_texture, whole_view};

/// An image larger than the device allows starts at a smaller level.
pub(crate) fn upload_texture(gpu: &Gpu, image: &Texture) -> wgpu::TextureView {
    let side_at = |side: u32, level: usize| (side >> level).max(1);
    let longest = image.width.max(image.height);
    let first = (0..).find(|&level| side_at(longest, level) <= gpu.max_texture_side()).unwrap_or(0);
    let size = [side_at(image.width, first), side_at(image.height, first), 1];
    let levels = &image.levels[first..];
    let texture = create_texture(
        gpu,
        "image",
        size,
        levels.len() as u32,
        COLOR,
        wgpu::TextureUsages::COPY_DST,
    );
    for (mip_level, pixels) in (0..).zip(levels) {
        let size = texture.size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
            pixels,
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(size.width * 4),
                ..Default::default()
            },
            size,
        );
    }
    whole_view(&texture)
}

pub(crate) fn create_sampler(gpu: &Gpu, sampler: &Sampler) -> wgpu::Sampler {
    let address = |wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    };
    let filter = |smooth| if smooth { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest };
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: address(sampler.wrap_u),
        address_mode_v: address(sampler.wrap_v),
        mag_filter: filter(sampler.smooth_mag),
        min_filter: filter(sampler.smooth_min),
        mipmap_filter: match sampler.mipmaps {
            Some(true) => wgpu::MipmapFilterMode::Linear,
            _ => wgpu::MipmapFilterMode::Nearest,
        },
        // Just above 0, so that the filter for shrinking is still chosen.
        lod_max_clamp: if sampler.mipmaps.is_some() { 32.0 } else { 0.25 },
        ..Default::default()
    })
}
