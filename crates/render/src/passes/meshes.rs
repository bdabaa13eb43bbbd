//! Issues the plan's draw calls, and binds for each only what differs from the one before.

use std::ops::Range;

use super::Recorder;
use crate::gpu::arena::Arena;
use crate::gpu::pipelines::{MeshPass, MeshVariant};
use crate::plan::draws::Draw;
use crate::stage::batch::{Batch, DrawState};

/// What a pass has bound so far.
pub(super) struct Bound<'a> {
    kind: MeshPass,
    state: Option<&'a DrawState>,
    /// Whether the pipeline needs the batch's textures.
    reads_textures: bool,
    /// And whether its indices are the reversed ones.
    arena: Option<(*const Arena, bool)>,
}

impl<'a> Recorder<'a> {
    /// Issues those of the plan's draw calls whose batch is wanted.
    pub(super) fn draw_meshes(
        &mut self,
        pass: &mut wgpu::RenderPass,
        kind: MeshPass,
        view: usize,
        draws: Range<usize>,
        wanted: fn(&Batch) -> bool,
    ) {
        self.look_through(pass, view);
        let mut bound = self.start_meshes(pass, kind);
        for draw in &self.plan.lists.draws[draws] {
            if wanted(self.stage.looks.batches.key(draw.batch)) {
                self.draw_mesh(pass, &mut bound, draw);
            }
        }
    }

    pub(super) fn start_meshes(&self, pass: &mut wgpu::RenderPass, kind: MeshPass) -> Bound<'a> {
        if kind != MeshPass::Shadow {
            pass.set_bind_group(2, self.shadow_group, &[]);
        }
        pass.set_vertex_buffer(0, self.instances.slice(..));
        Bound { kind, state: None, reads_textures: false, arena: None }
    }

    pub(super) fn draw_mesh(
        &mut self,
        pass: &mut wgpu::RenderPass,
        bound: &mut Bound<'a>,
        draw: &Draw,
    ) {
        let batch = self.stage.looks.batches.key(draw.batch);
        let on_device = self.resident.batch(draw.batch);
        let Some(mesh) = &*on_device.mesh else { return };
        if bound.state.replace(&batch.state) != Some(&batch.state) {
            let variant = MeshVariant::new(self.stage, &batch.state, bound.kind);
            bound.reads_textures = variant.pass.is_outdoors() || variant.state.reads_textures();
            pass.set_pipeline(self.pipelines.for_mesh(self.gpu, variant));
        }
        // wgpu drops a group or a pipeline that is bound already, but not a buffer.
        let textures =
            if bound.reads_textures { &on_device.textures.group } else { self.resident.plain() };
        pass.set_bind_group(1, textures, &[]);
        let is_reversed = draw.is_mirrored != bound.kind.is_mirror()
            && mesh.reverse(self.gpu, &batch.model.meshes[batch.mesh]);
        let arena = (std::ptr::from_ref(mesh.arena()), is_reversed);
        if bound.arena.replace(arena) != Some(arena) {
            mesh.arena().bind(self.gpu, pass, is_reversed);
        }
        let Range { start: first, end: last } = mesh.indices();
        let indices = match batch.trunk {
            Some([start, _]) if bound.kind == MeshPass::Shadow => first + start..last,
            Some([_, end]) => first..first + end,
            None => first..last,
        };
        pass.draw_indexed(indices, 0, draw.instances.clone());
        self.stats.draw_calls += 1;
    }
}
