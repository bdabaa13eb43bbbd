//! Builds and keeps the pipelines: a variant of each batch's state for each pass that draws it, and
//! one for each pass over the whole picture.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Gpu;
use super::bindings::Bindings;
use super::recipes::{Recipe, mesh_recipe, screen_recipe};
use crate::program::{PREFIX, Program, outdoor_passes, screen_passes};
use crate::stage::Stage;
use crate::stage::batch::{DrawState, Role};
use crate::stage::pool::Shared;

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
    pub fn is_outdoors(self) -> bool {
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
        let holes = stage.may_have_holes && has_holes;
        let is_bare = !(pass.is_lit() || holes || state.cutout || state.program.hooks_vertex);
        Self {
            state: if is_bare { state.shape_alone() } else { DrawState { role, ..state.clone() } },
            pass: if pass == MirrorDepth { Depth } else { pass },
            holes,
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
    /// The fragment shader's name. With none, it resets tiles of the shadow atlas.
    pub entry: Option<&'static str>,
    pub format: wgpu::TextureFormat,
    pub blend: ScreenBlend,
    /// Whether it draws the UI's quads, in place of the one triangle.
    pub draws_quads: bool,
    /// Whether a depth target keeps it off the background.
    pub skips_background: bool,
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
            skips_background: false,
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
    /// Scratch space: how many of the keys above name each program.
    held_here: FxHashMap<*const Program, usize>,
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
            held_here: FxHashMap::default(),
            built: 0,
        }
    }

    /// Drops what was built for programs that only this still holds, such as a reloaded shader's.
    pub fn forget_unused(&mut self) {
        while let Some(unused) = self.unused_program() {
            let is_used = |program: Option<&Shared<Program>>| program != Some(&unused);
            self.modules.retain(|(program, _), _| is_used(program.as_ref()));
            self.for_meshes.retain(|variant, _| is_used(Some(&variant.state.program)));
            self.for_screen.retain(|variant, _| is_used(variant.program.as_ref()));
        }
    }

    fn unused_program(&mut self) -> Option<Shared<Program>> {
        let of_meshes = self.for_meshes.keys().map(|variant| &variant.state.program);
        let of_screen = self.for_screen.keys().filter_map(|variant| variant.program.as_ref());
        let of_modules = || self.modules.keys().filter_map(|(program, _)| program.as_ref());
        self.held_here.clear();
        for program in of_meshes.chain(of_screen).chain(of_modules()) {
            *self.held_here.entry(Arc::as_ptr(&program.0)).or_default() += 1;
        }
        let is_unused = |program: &&Shared<Program>| {
            Arc::strong_count(&program.0) == self.held_here[&Arc::as_ptr(&program.0)]
        };
        of_modules().find(is_unused).cloned()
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
        let _span = tracing::info_span!("build a pipeline").entered();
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
