//! The textures that passes draw into. Each is made when it is first needed at its size.

use glam::UVec2;
use rustc_hash::FxHashMap;
use wgpu::TextureFormat as Format;

use super::Gpu;
use super::bindings::{Bindings, Inputs};
use crate::plan::atlas::{ATLAS_LAYERS, ATLAS_SIDE};

pub(crate) const COLOR: Format = Format::Rgba8UnormSrgb;
/// Holds sRGB that shaders encode themselves, as a browser's canvas does, or plain data.
pub(crate) const ENCODED: Format = Format::Rgba8Unorm;
pub(crate) const DEPTH: Format = Format::Depth32Float;
/// Distance ahead, the face's slope, the normal, and the group with its flags.
pub(crate) const GEOMETRY: Format = Format::Rgba32Uint;
/// The colours that a texel would have on a ridge and on a silhouette.
pub(crate) const LINE_COLORS: Format = Format::Rg32Uint;
pub(crate) const MARKS: Format = Format::R8Uint;
/// An outline's style, and distance ahead.
pub(crate) const MASK: Format = Format::Rg32Uint;
pub(crate) const SEEDS: Format = Format::Rgba16Uint;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    /// Passes that read the picture write the other of the two.
    Picture(bool),
    Depth,
    Geometry,
    /// Keeps the opaque things' geometry while transparent ones draw theirs over it.
    SavedGeometry,
    LineColors,
    Slivers,
    Marks,
    Mask,
    MaskDepth,
    Seeds(bool),
    /// What water reflects.
    Mirror,
    MirrorDepth,
    /// Of the window's size, for passes after the upscale.
    Upscaled(bool),
    /// UI on the window's texels, or on the world's.
    Layer(bool),
    /// Stands in for a window.
    Output,
}

impl Target {
    fn format(self) -> Format {
        match self {
            Self::Picture(_) | Self::Mirror => COLOR,
            Self::Depth | Self::MaskDepth | Self::MirrorDepth => DEPTH,
            Self::Geometry | Self::SavedGeometry => GEOMETRY,
            Self::LineColors => LINE_COLORS,
            Self::Slivers | Self::Marks => MARKS,
            Self::Mask => MASK,
            Self::Seeds(_) => SEEDS,
            Self::Upscaled(_) | Self::Layer(_) | Self::Output => ENCODED,
        }
    }
}

#[derive(Default)]
pub(crate) struct Targets {
    views: FxHashMap<Target, wgpu::TextureView>,
    /// The sets of them that passes have read.
    groups: Vec<([Option<wgpu::TextureView>; 5], wgpu::BindGroup)>,
}

impl Targets {
    pub fn get(&mut self, gpu: &Gpu, target: Target, size: UVec2) -> wgpu::TextureView {
        if let Some(view) = self.views.get(&target).filter(|view| size_of_view(view) == size) {
            return view.clone();
        }
        let format = target.format();
        let mut usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        usage.set(wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST, format != DEPTH);
        let view =
            whole_view(&create_texture(gpu, "target", [size.x, size.y, 1], 1, format, usage));
        self.views.insert(target, view.clone());
        self.forget_inputs();
        view
    }

    /// Lets go of the bind groups, since a texture that they read has been replaced.
    pub fn forget_inputs(&mut self) {
        self.groups.clear();
    }

    /// The bind group for inputs that are targets or the glyph atlas.
    pub fn inputs(&mut self, gpu: &Gpu, bindings: &Bindings, inputs: Inputs) -> &wgpu::BindGroup {
        let wanted = [inputs.source, inputs.geometry, inputs.first, inputs.second, inputs.mirror];
        let is_wanted = |(views, _): &([_; 5], _)| views.each_ref().map(Option::as_ref) == wanted;
        let known = self.groups.iter().position(is_wanted).unwrap_or_else(|| {
            self.groups.push((wanted.map(Option::<&_>::cloned), bindings.inputs(gpu, inputs)));
            self.groups.len() - 1
        });
        &self.groups[known].1
    }
}

pub(super) fn size_of_view(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

pub(crate) struct ShadowAtlas {
    pub whole: wgpu::TextureView,
    pub layers: Vec<wgpu::TextureView>,
    pub is_full_size: bool,
}

impl ShadowAtlas {
    /// A game with no shadows has only a tiny one, so that there is something to bind.
    pub fn new(gpu: &Gpu, is_full_size: bool) -> Self {
        let side = if is_full_size { ATLAS_SIDE } else { 4 };
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let texture =
            create_texture(gpu, "shadow atlas", [side, side, ATLAS_LAYERS], 1, DEPTH, usage);
        let layer = |base_array_layer| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer,
                array_layer_count: Some(1),
                ..Default::default()
            })
        };
        Self {
            whole: whole_view(&texture),
            layers: (0..ATLAS_LAYERS).map(layer).collect(),
            is_full_size,
        }
    }
}

/// A texture that shaders can read, besides its other uses.
pub(super) fn create_texture(
    gpu: &Gpu,
    label: &str,
    [width, height, depth_or_array_layers]: [u32; 3],
    mip_level_count: u32,
    format: Format,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers },
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}

pub(super) fn whole_view(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&Default::default())
}
