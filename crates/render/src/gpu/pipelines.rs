//! Builds and keeps the pipelines: a variant of each batch's state for each pass that draws it, and
//! one for each pass over the whole picture.

use std::sync::Arc;

use dotglade_assets::Topology;
use dotglade_sim::{Blend, Cull};
use rustc_hash::{FxHashMap, FxHashSet};
use wgpu::{BlendComponent, BlendFactor, BlendState, CompareFunction};

use super::Gpu;
use super::bindings::Bindings;
use super::meshes::VERTEX_LAYOUTS;
use super::overlay::QUAD_LAYOUT;
use super::targets::{COLOR, DEPTH, GEOMETRY, LINE_COLORS, MASK};
use crate::program::{PREFIX, Program, outdoor_passes, screen_passes};
use crate::stage::Stage;
use crate::stage::batch::{DrawState, Role};
use crate::stage::pool::Shared;

/// How far the depth pass pushes a face back, as a share of its change in depth over one texel.
/// It covers what two coplanar faces can differ by once their vertices are on the fine grid.
const COPLANAR_SLOPE: f32 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MeshPass {
    Shadow,
    Depth,
    Opaque,
    /// Opaque, when the depth pass has filled the depth buffer.
    OpaqueAfterDepth,
    Late,
    LateLines,
    Mask,
    Tufts,
    Leaves,
    LeafMask,
    Water,
    Particles,
    MirrorDepth,
    Mirror,
    MirrorAfterDepth,
    MirrorLeaves,
    MirrorParticles,
}

impl MeshPass {
    /// Whether it draws what water reflects.
    pub fn is_mirror(self) -> bool {
        use MeshPass::*;
        matches!(self, MirrorDepth | Mirror | MirrorAfterDepth | MirrorLeaves | MirrorParticles)
    }

    fn is_lit(self) -> bool {
        !matches!(
            self,
            Self::Shadow | Self::Depth | Self::Mask | Self::LeafMask | Self::MirrorDepth
        )
    }

    /// Whether it needs the shaders of [`outdoor_passes`].
    fn is_outdoors(self) -> bool {
        use MeshPass::*;
        !matches!(
            self,
            Shadow | Depth | Opaque | OpaqueAfterDepth | Late | LateLines | Mask | MirrorDepth
        )
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct MeshVariant {
    pub state: DrawState,
    pub pass: MeshPass,
    /// Whether `SeeThrough` may open holes. Discarding costs the early depth test, so it is a variant.
    pub holes: bool,
    pub clouds: bool,
}

impl MeshVariant {
    pub fn new(stage: &Stage, state: &DrawState, pass: MeshPass) -> Self {
        use MeshPass::*;
        let has_holes =
            !(pass.is_mirror() || matches!(pass, Shadow | Mask | LeafMask | Water | Particles));
        let role = if pass.is_lit() { state.role } else { Role::Plain };
        Self {
            state: DrawState { role, ..state.clone() },
            pass: if pass == MirrorDepth { Depth } else { pass },
            holes: stage.may_have_holes && has_holes,
            clouds: stage.sky.clouds.is_some() && pass.is_lit(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ScreenBlend {
    Replace,
    Alpha,
    Premultiplied,
}

/// A pass that covers its target with one triangle.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ScreenVariant {
    /// `None` for the engine's own passes.
    pub program: Option<Shared<Program>>,
    /// The fragment shader's name. With none, the triangle resets a depth target.
    pub entry: Option<&'static str>,
    pub format: wgpu::TextureFormat,
    pub blend: ScreenBlend,
    /// Whether it draws the UI's quads, in place of the one triangle.
    pub draws_quads: bool,
    pub after_upscale: bool,
    pub clouds: bool,
}

impl ScreenVariant {
    pub fn own(entry: &'static str, format: wgpu::TextureFormat) -> Self {
        Self {
            program: None,
            entry: Some(entry),
            format,
            blend: ScreenBlend::Replace,
            draws_quads: false,
            after_upscale: false,
            clouds: false,
        }
    }
}

pub(crate) struct Pipelines {
    /// By the number of bind groups.
    layouts: [wgpu::PipelineLayout; 5],
    /// By the program, and whether the outdoor passes are added to it.
    modules: FxHashMap<(Option<Shared<Program>>, bool), wgpu::ShaderModule>,
    for_meshes: FxHashMap<MeshVariant, wgpu::RenderPipeline>,
    for_screen: FxHashMap<ScreenVariant, wgpu::RenderPipeline>,
    /// How many have been built since this was last reset.
    pub built: u32,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, bindings: &Bindings) -> Self {
        Self {
            layouts: std::array::from_fn(|groups| bindings.pipeline_layout(gpu, groups)),
            modules: FxHashMap::default(),
            for_meshes: FxHashMap::default(),
            for_screen: FxHashMap::default(),
            built: 0,
        }
    }

    /// Drops what was built for programs that only this still holds, such as a reloaded shader's.
    pub fn forget_unused(&mut self) {
        let mut held_here = FxHashMap::<*const Program, usize>::default();
        let of_meshes = self.for_meshes.keys().map(|variant| &variant.state.program);
        let of_screen = self.for_screen.keys().filter_map(|variant| variant.program.as_ref());
        let of_modules = || self.modules.keys().filter_map(|(program, _)| program.as_ref());
        for program in of_meshes.chain(of_screen).chain(of_modules()) {
            *held_here.entry(Arc::as_ptr(&program.0)).or_default() += 1;
        }
        let unused: FxHashSet<_> = of_modules()
            .filter(|program| Arc::strong_count(&program.0) == held_here[&Arc::as_ptr(&program.0)])
            .cloned()
            .collect();
        let is_used = |program: Option<&Shared<Program>>| {
            program.is_none_or(|program| !unused.contains(program))
        };
        self.modules.retain(|(program, _), _| is_used(program.as_ref()));
        self.for_meshes.retain(|variant, _| is_used(Some(&variant.state.program)));
        self.for_screen.retain(|variant, _| is_used(variant.program.as_ref()));
    }

    fn module(
        &mut self,
        gpu: &Gpu,
        program: Option<&Shared<Program>>,
        outdoors: bool,
    ) -> wgpu::ShaderModule {
        let make = || {
            let source = match program {
                Some(program) if outdoors => (program.source.clone() + outdoor_passes()).into(),
                Some(program) => program.source.as_str().into(),
                None => screen_passes().into(),
            };
            gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(source),
            })
        };
        self.modules.entry((program.cloned(), outdoors)).or_insert_with(make).clone()
    }

    pub fn for_mesh(&mut self, gpu: &Gpu, variant: MeshVariant) -> &wgpu::RenderPipeline {
        if !self.for_meshes.contains_key(&variant) {
            let pipeline = self.build(gpu, Some(&variant.state.program), mesh_recipe(&variant));
            self.for_meshes.insert(variant.clone(), pipeline);
        }
        &self.for_meshes[&variant]
    }

    pub fn for_screen(&mut self, gpu: &Gpu, variant: &ScreenVariant) -> &wgpu::RenderPipeline {
        if !self.for_screen.contains_key(variant) {
            let pipeline = self.build(gpu, variant.program.as_ref(), screen_recipe(variant));
            self.for_screen.insert(variant.clone(), pipeline);
        }
        &self.for_screen[variant]
    }

    fn build(
        &mut self,
        gpu: &Gpu,
        program: Option<&Shared<Program>>,
        recipe: Recipe,
    ) -> wgpu::RenderPipeline {
        self.built += 1;
        let module = &self.module(gpu, program, recipe.outdoors);
        let prefixed = |name: &str| format!("{PREFIX}{name}");
        let names: Vec<_> = recipe.constants.iter().map(|(name, _)| prefixed(name)).collect();
        let constants: Vec<_> = names
            .iter()
            .zip(&recipe.constants)
            .map(|(name, (_, value))| (name.as_str(), f64::from(*value)))
            .collect();
        let options =
            || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let (vertex, fragment) = (prefixed(recipe.vertex), recipe.fragment.map(prefixed));
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: recipe.fragment,
            layout: Some(&self.layouts[recipe.groups]),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(&vertex),
                compilation_options: options(),
                buffers: recipe.vertex_buffers,
            },
            fragment: fragment.as_deref().map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: options(),
                targets: &recipe.targets,
            }),
            primitive: recipe.primitive,
            depth_stencil: recipe.depth,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

struct Recipe {
    outdoors: bool,
    groups: usize,
    vertex: &'static str,
    vertex_buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    fragment: Option<&'static str>,
    constants: Vec<(&'static str, u8)>,
    targets: Vec<Option<wgpu::ColorTargetState>>,
    primitive: wgpu::PrimitiveState,
    depth: Option<wgpu::DepthStencilState>,
}

fn depth_state(
    writes: bool,
    compare: CompareFunction,
    slope_scale: f32,
) -> Option<wgpu::DepthStencilState> {
    Some(wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: wgpu::DepthBiasState { slope_scale, ..Default::default() },
    })
}

/// The blend state, and the `MIXING` of `mesh.wgsl`. The picture's own alpha is never changed.
fn blending(blend: Blend) -> (Option<BlendState>, u8) {
    let mix = |src_factor, dst_factor| BlendComponent {
        src_factor,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    };
    let (color, mixing) = match blend {
        Blend::Alpha => (mix(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha), 0),
        Blend::Add => (mix(BlendFactor::SrcAlpha, BlendFactor::One), 1),
        Blend::Multiply => (mix(BlendFactor::Dst, BlendFactor::Zero), 2),
        _ => (BlendComponent::REPLACE, 0),
    };
    (Some(BlendState { color, alpha: mix(BlendFactor::Zero, BlendFactor::One) }), mixing)
}

fn mesh_recipe(variant: &MeshVariant) -> Recipe {
    let MeshVariant { ref state, pass, holes, clouds } = *variant;
    let (blend, mixing) = blending(state.blend);
    let plain = |formats: &[wgpu::TextureFormat]| {
        formats.iter().map(|&format| Some(format.into())).collect()
    };
    let nearer = CompareFunction::GreaterEqual;
    let own_test = if state.depth_test { nearer } else { CompareFunction::Always };
    let cuts = (state.cutout || holes).then_some("depth_fragment");
    // Points and lines can have no depth bias, so they are not in the depth pass.
    let has_faces = state.topology == Topology::Triangles;
    let solid = |entry, formats| (Some(entry), plain(formats), depth_state(true, nearer, 0.0));
    let (fragment, targets, depth) = match pass {
        MeshPass::Shadow => (cuts, vec![], depth_state(true, nearer, 0.0)),
        MeshPass::Depth | MeshPass::MirrorDepth => {
            (cuts, vec![], depth_state(true, nearer, -COPLANAR_SLOPE))
        }
        MeshPass::Opaque | MeshPass::OpaqueAfterDepth => {
            let writes = pass == MeshPass::Opaque || !has_faces;
            (
                Some("opaque_fragment"),
                plain(&[COLOR, GEOMETRY, LINE_COLORS]),
                depth_state(writes, nearer, 0.0),
            )
        }
        MeshPass::Late => {
            let target = wgpu::ColorTargetState { blend, ..COLOR.into() };
            (
                Some("transparent_fragment"),
                vec![Some(target)],
                depth_state(state.depth_write, own_test, 0.0),
            )
        }
        MeshPass::LateLines => (
            Some("transparent_lines_fragment"),
            plain(&[GEOMETRY, LINE_COLORS]),
            depth_state(true, own_test, 0.0),
        ),
        MeshPass::Mask => (Some("mask_fragment"), plain(&[MASK]), depth_state(true, nearer, 0.0)),
        MeshPass::Leaves => solid("leaf_fragment", &[COLOR, GEOMETRY, LINE_COLORS]),
        MeshPass::LeafMask => solid("leaf_mask_fragment", &[MASK]),
        MeshPass::Tufts => solid("tuft_fragment", &[COLOR]),
        MeshPass::Water => solid("water_fragment", &[COLOR]),
        MeshPass::Particles | MeshPass::MirrorParticles => solid("particle_fragment", &[COLOR]),
        MeshPass::MirrorLeaves => solid("mirrored_leaf_fragment", &[COLOR]),
        MeshPass::Mirror => solid("mirror_fragment", &[COLOR]),
        MeshPass::MirrorAfterDepth => {
            (Some("mirror_fragment"), plain(&[COLOR]), depth_state(!has_faces, nearer, 0.0))
        }
    };
    let (vertex, buffers) = match pass {
        MeshPass::Particles | MeshPass::MirrorParticles => ("particle_vertex", 0),
        MeshPass::Tufts => ("tuft_vertex", 1),
        MeshPass::Leaves | MeshPass::LeafMask | MeshPass::MirrorLeaves => ("leaf_vertex", 1),
        _ if state.skinned => ("skinned_vertex", 3),
        _ => ("rigid_vertex", 2),
    };
    let draws_sprites = buffers < 2;
    let growth = match state.role {
        Role::Grass => 1,
        Role::Leaves => 2,
        Role::Plain | Role::Water => 0,
    };
    let flags = [
        ("MORPHED", state.morphed),
        ("TEXTURED", state.textured),
        ("GLOWS", state.glows),
        ("CUTOUT", state.cutout),
        ("HOLES", holes),
        ("CLOUDS", clouds),
    ];
    Recipe {
        outdoors: pass.is_outdoors(),
        groups: match pass {
            MeshPass::Shadow => 2,
            MeshPass::Tufts | MeshPass::Water => 4,
            _ => 3,
        },
        vertex,
        vertex_buffers: &VERTEX_LAYOUTS[..buffers],
        fragment,
        constants: flags
            .map(|(name, on)| (name, u8::from(on)))
            .into_iter()
            .chain([("MIXING", mixing), ("GROWTH", growth)])
            .chain(pass.is_mirror().then_some(("MIRROR", 1)))
            .collect(),
        targets,
        primitive: wgpu::PrimitiveState {
            topology: match state.topology {
                Topology::Points => wgpu::PrimitiveTopology::PointList,
                Topology::Lines => wgpu::PrimitiveTopology::LineList,
                _ => wgpu::PrimitiveTopology::TriangleList,
            },
            cull_mode: match state.cull {
                _ if draws_sprites => None,
                Cull::None => None,
                Cull::Front => Some(wgpu::Face::Front),
                _ => Some(wgpu::Face::Back),
            },
            ..Default::default()
        },
        depth,
    }
}

fn screen_recipe(variant: &ScreenVariant) -> Recipe {
    let blend = match variant.blend {
        ScreenBlend::Replace => None,
        ScreenBlend::Alpha => blending(Blend::Alpha).0,
        ScreenBlend::Premultiplied => Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    };
    let mut constants = vec![("ENCODES", u8::from(!variant.format.is_srgb()))];
    constants.extend(variant.after_upscale.then_some(("AFTER_UPSCALE", 1)));
    constants.extend(variant.clouds.then_some(("CLOUDS", 1)));
    Recipe {
        outdoors: false,
        groups: if variant.entry.is_some() { 4 } else { 0 },
        vertex: if variant.draws_quads { "quad_vertex" } else { "cover" },
        vertex_buffers: if variant.draws_quads { &QUAD_LAYOUT } else { &[] },
        fragment: variant.entry,
        constants,
        targets: vec![Some(wgpu::ColorTargetState { blend, ..variant.format.into() })],
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth: depth_state(true, CompareFunction::Always, 0.0).filter(|_| variant.entry.is_none()),
    }
}
