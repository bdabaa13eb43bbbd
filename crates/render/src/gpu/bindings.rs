//! The four bind groups. Every pipeline takes the first two, three or four of them.
//!
//! | Group | Holds | Changes |
//! |---|---|---|
//! | 0 | the view, the frame, the two tables | with the view, by an offset |
//! | 1 | a material's textures | with the batch |
//! | 2 | the shadow atlas | never |
//! | 3 | the pictures that a pass reads | with the pass |

use dotglade_assets::{Sampler, Texture, Wrap};
use wgpu::{BindingResource as Resource, BindingType, SamplerBindingType, TextureSampleType};

use super::Gpu;
use super::targets::{MARKS, create_texture, whole_view};
use super::textures::{create_sampler, upload_texture};
use crate::plan::uniforms::FrameUniform;
use crate::program::MAX_TEXTURES;
use crate::stage::table::Word;

/// Views lie this far apart in their buffer: the alignment that every device accepts.
pub(crate) const VIEW_STRIDE: usize = 256;
const VIEW_SIZE: u64 = size_of::<[Word; 4]>() as u64;

/// What a pass over the whole picture reads. `screen.wgsl` has the same names.
#[derive(Clone, Copy, Default)]
pub(crate) struct Inputs<'a> {
    pub source: Option<&'a wgpu::TextureView>,
    pub geometry: Option<&'a wgpu::TextureView>,
    pub first: Option<&'a wgpu::TextureView>,
    pub second: Option<&'a wgpu::TextureView>,
    pub mirror: Option<&'a wgpu::TextureView>,
}

pub(crate) struct Bindings {
    layouts: [wgpu::BindGroupLayout; 4],
    pub white: wgpu::TextureView,
    zeros: wgpu::TextureView,
    picture_sampler: wgpu::Sampler,
}

impl Bindings {
    pub fn new(gpu: &Gpu) -> Self {
        let uniform = |has_dynamic_offset, size| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset,
            min_binding_size: wgpu::BufferSize::new(size),
        };
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let image =
            texture(TextureSampleType::Float { filterable: true }, wgpu::TextureViewDimension::D2);
        let words = texture(TextureSampleType::Uint, wgpu::TextureViewDimension::D2);
        let atlas = texture(TextureSampleType::Depth, wgpu::TextureViewDimension::D2Array);
        let sampler = BindingType::Sampler(SamplerBindingType::Filtering);
        let layout = |types: &[BindingType], visibility| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            })
        };
        let (both, fragment) = (wgpu::ShaderStages::VERTEX_FRAGMENT, wgpu::ShaderStages::FRAGMENT);
        let white = Texture::from_pixels(1, 1, vec![255; 4]).expect("one pixel is a valid image");
        Self {
            layouts: [
                layout(
                    &[
                        uniform(true, VIEW_SIZE),
                        uniform(false, size_of::<FrameUniform>() as u64),
                        words,
                        words,
                    ],
                    both,
                ),
                layout(
                    &[&[image, sampler, image, sampler, sampler][..], &[image; MAX_TEXTURES]]
                        .concat(),
                    both,
                ),
                layout(&[atlas, BindingType::Sampler(SamplerBindingType::Comparison)], fragment),
                layout(&[image, sampler, words, words, words, image], both),
            ],
            white: upload_texture(gpu, &white),
            zeros: whole_view(&create_texture(
                gpu,
                "zeros",
                [1; 3],
                1,
                MARKS,
                wgpu::TextureUsages::COPY_DST,
            )),
            picture_sampler: create_sampler(
                gpu,
                &Sampler { wrap_u: Wrap::Clamp, wrap_v: Wrap::Clamp, ..Sampler::default() },
            ),
        }
    }

    pub fn pipeline_layout(&self, gpu: &Gpu, groups: usize) -> wgpu::PipelineLayout {
        let bind_group_layouts = &self.layouts.each_ref().map(Some)[..groups];
        gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts,
            ..Default::default()
        })
    }

    fn group<const N: usize>(
        &self,
        gpu: &Gpu,
        group: usize,
        resources: [Resource; N],
    ) -> wgpu::BindGroup {
        let mut numbers = 0..;
        let entries = resources.map(|resource| wgpu::BindGroupEntry {
            binding: numbers.next().unwrap_or(0),
            resource,
        });
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layouts[group],
            entries: &entries,
        })
    }

    pub fn scene(
        &self,
        gpu: &Gpu,
        views: &wgpu::Buffer,
        frame: &wgpu::Buffer,
        tables: [&wgpu::TextureView; 2],
    ) -> wgpu::BindGroup {
        let view = Resource::Buffer(wgpu::BufferBinding {
            buffer: views,
            offset: 0,
            size: wgpu::BufferSize::new(VIEW_SIZE),
        });
        let [stage, per_frame] = tables.map(Resource::TextureView);
        self.group(gpu, 0, [view, frame.as_entire_binding(), stage, per_frame])
    }

    /// The colour and glow textures, then the shader's own; and a sampler for each of the three.
    pub fn material(
        &self,
        gpu: &Gpu,
        images: [&wgpu::TextureView; 2 + MAX_TEXTURES],
        samplers: [&wgpu::Sampler; 3],
    ) -> wgpu::BindGroup {
        let [color, glow, a, b, c, d] = images.map(Resource::TextureView);
        let [for_color, for_glow, for_custom] = samplers.map(Resource::Sampler);
        self.group(gpu, 1, [color, for_color, glow, for_glow, for_custom, a, b, c, d])
    }

    pub fn shadows(&self, gpu: &Gpu, atlas: &wgpu::TextureView) -> wgpu::BindGroup {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        self.group(gpu, 2, [Resource::TextureView(atlas), Resource::Sampler(&sampler)])
    }

    pub fn inputs(&self, gpu: &Gpu, inputs: Inputs) -> wgpu::BindGroup {
        let [source, mirror] = [inputs.source, inputs.mirror]
            .map(|view| Resource::TextureView(view.unwrap_or(&self.white)));
        let [geometry, first, second] = [inputs.geometry, inputs.first, inputs.second]
            .map(|view| Resource::TextureView(view.unwrap_or(&self.zeros)));
        self.group(
            gpu,
            3,
            [source, Resource::Sampler(&self.picture_sampler), geometry, first, second, mirror],
        )
    }
}
