//! The meshes and textures of the stage's batches, uploaded once and dropped with their last batch.

use std::rc::Rc;
use std::sync::Arc;

use dotglade_assets::{ModelAsset, Sampler, Texture};
use dotglade_sim::UiPicture;
use rustc_hash::FxHashMap;

use super::Gpu;
use super::arena::Arenas;
use super::bindings::Bindings;
use super::meshes::GpuMesh;
use super::textures::{create_sampler, upload_texture};
use crate::stage::Stage;
use crate::stage::batch::{Batch, Serial, Textures};
use crate::stage::geometry::material_sampler;
use crate::stage::pool::Shared;

pub(crate) struct GpuBatch {
    serial: Serial,
    pub mesh: Rc<Option<GpuMesh>>,
    pub textures: Rc<TextureGroup>,
}

pub(crate) struct TextureGroup {
    pub group: wgpu::BindGroup,
    _images: Vec<Rc<wgpu::TextureView>>,
}

#[derive(Default)]
pub(crate) struct Resident {
    /// By the batch's id.
    batches: Vec<Option<GpuBatch>>,
    /// For each of the camera's passes, and last for the engine's own.
    pub passes: Vec<Rc<TextureGroup>>,
    /// For each of the UI's runs.
    pub runs: Vec<Rc<TextureGroup>>,
    meshes: FxHashMap<(Shared<ModelAsset>, usize), Rc<Option<GpuMesh>>>,
    arenas: Arenas,
    groups: FxHashMap<Textures, Rc<TextureGroup>>,
    images: FxHashMap<Shared<Texture>, Rc<wgpu::TextureView>>,
    samplers: FxHashMap<Sampler, wgpu::Sampler>,
    batches_seen: Option<Serial>,
}

impl Resident {
    pub fn batch(&self, id: u32) -> &GpuBatch {
        self.batches[id as usize].as_ref().expect("every batch was uploaded before the frame")
    }

    /// No textures at all.
    pub fn plain(&self) -> &wgpu::BindGroup {
        &self.passes.last().expect("the engine's own is always there").group
    }

    pub fn sync_ui(&mut self, gpu: &Gpu, bindings: &Bindings, ui: &UiPicture) {
        let (mut runs, known) = (std::mem::take(&mut self.runs), self.groups.len());
        runs.clear();
        runs.extend(ui.runs.iter().map(|run| {
            let color = run.image.as_ref().map(|image| (Shared::of(image), Sampler::default()));
            self.group(gpu, bindings, &Textures { color, ..Textures::default() })
        }));
        self.runs = runs;
        if self.groups.len() > known {
            self.drop_unused();
        }
    }

    /// An image that is only hidden stays, for as long as anything outside this cache holds it.
    pub fn drop_unused(&mut self) {
        self.meshes.retain(|_, mesh| Rc::strong_count(mesh) > 1);
        self.groups.retain(|_, group| Rc::strong_count(group) > 1);
        self.images
            .retain(|image, view| Rc::strong_count(view) > 1 || Arc::strong_count(&image.0) > 1);
    }

    /// Calls `arrived` for each batch that is new. Returns whether any came or went.
    pub fn sync(
        &mut self,
        gpu: &Gpu,
        bindings: &Bindings,
        stage: &Stage,
        mut arrived: impl FnMut(&Batch),
    ) -> bool {
        let mut passes = std::mem::take(&mut self.passes);
        passes.clear();
        let plain = Textures::default();
        let wanted = stage.eye.posts.iter().map(|post| &post.textures).chain([&plain]);
        passes.extend(wanted.map(|textures| self.group(gpu, bindings, textures)));
        self.passes = passes;

        if self.batches_seen.replace(stage.looks.batches_version)
            == Some(stage.looks.batches_version)
        {
            return false;
        }
        let mut before = std::mem::take(&mut self.batches);
        self.batches.resize_with(stage.looks.batches.id_limit(), || None);
        for (id, batch, &serial) in stage.looks.batches.iter() {
            let kept = before
                .get_mut(id as usize)
                .and_then(|slot| slot.take_if(|old| old.serial == serial));
            self.batches[id as usize] = Some(kept.unwrap_or_else(|| {
                arrived(batch);
                let mut upload =
                    || GpuMesh::new(gpu, &mut self.arenas, &batch.model.meshes[batch.mesh]);
                let mesh = self.meshes.entry((batch.model.clone(), batch.mesh));
                let mesh = mesh.or_insert_with(|| Rc::new(upload())).clone();
                GpuBatch { serial, mesh, textures: self.group(gpu, bindings, &batch.textures) }
            }));
        }
        drop(before);
        self.drop_unused();
        true
    }

    fn group(&mut self, gpu: &Gpu, bindings: &Bindings, textures: &Textures) -> Rc<TextureGroup> {
        if let Some(group) = self.groups.get(textures) {
            return group.clone();
        }
        let own = [&textures.color, &textures.glow].map(Option::as_ref);
        let [a, b, c, d] = textures.custom.each_ref().map(Option::as_ref);
        let images =
            [own[0].map(|used| &used.0), own[1].map(|used| &used.0), a, b, c, d].map(|image| {
                image.map(|image| {
                    self.images
                        .entry(image.clone())
                        .or_insert_with(|| Rc::new(upload_texture(gpu, image)))
                        .clone()
                })
            });
        let [color, glow] = own.map(|used| used.map_or(Sampler::default(), |used| used.1));
        let samplers = [color, glow, material_sampler(textures.smooth_custom)].map(|sampler| {
            self.samplers.entry(sampler).or_insert_with(|| create_sampler(gpu, &sampler)).clone()
        });
        let views = images.each_ref().map(|image| image.as_deref().unwrap_or(&bindings.white));
        let group = bindings.material(gpu, views, samplers.each_ref());
        let group =
            Rc::new(TextureGroup { group, _images: images.into_iter().flatten().collect() });
        self.groups.insert(textures.clone(), group.clone());
        group
    }
}
