//! A look is a model and a material, made ready to draw. Entities that look alike share one.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use dotglade_assets::{
    Aabb, Assets, Color, ModelAsset, Part, Texture, TextureUse, Topology, likely_spelling,
};
use dotglade_sim::{Blend, EdgeRule, Material};
use glam::{Affine3A, Vec3A};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::HOLDS_NAN;
use super::batch::{Batch, DrawState, Role, Serial, Textures};
use super::billboard::{Card, CardShape};
use super::geometry::{Geometry, whole_texture};
use super::look_key::{Body, LookKey};
use super::material_block::Finish;
use super::outdoors::cover::{Cover, CoverKey};
use super::outdoors::trees::Nursery;
use super::pool::{Pool, Shared};
use super::table::Table;
use super::watched::Watched;
use crate::program::{Program, ProgramKind};

/// A model with more parts than this is culled part by part.
pub(super) const MANY_PARTS: usize = 16;

/// Takes the name of the component at fault, and the cause.
pub(crate) type Complain<'a> = &'a mut dyn FnMut(&'static str, String);

pub(crate) struct Look {
    pub model: Arc<ModelAsset>,
    pub geometry: u32,
    pub parts: Vec<LookPart>,
    /// Of the parts at rest, in the model's space.
    pub bounds: Aabb,
    /// The centre and half the size of `bounds`, if a move changes only its matrices and its box.
    pub rigid_box: Option<[Vec3A; 2]>,
    /// How far a shader may move a vertex.
    pub reach: f32,
    pub casts_shadows: bool,
    /// Whether its shadow may change with time alone.
    pub is_restless: bool,
    /// The model's lights that shine.
    pub lights: Vec<usize>,
    /// For a billboard.
    pub card: Option<CardShape>,
    /// Its grass, leaves or water.
    pub cover: Option<u32>,
}

impl Look {
    /// The box that it may draw in, for a box in its model's space.
    #[inline(always)]
    pub fn reach_around(&self, local: &Aabb, place: &Affine3A) -> Aabb {
        centred(local).map_or(Aabb::EMPTY, |local| self.reach_around_centred(local, place))
    }

    /// The same, for a box that is given as `rigid_box` is.
    #[inline(always)]
    pub fn reach_around_centred(&self, [centre, half]: [Vec3A; 2], place: &Affine3A) -> Aabb {
        let centre = place.transform_point3a(centre);
        let half = place.matrix3.abs() * half + self.reach;
        Aabb { min: (centre - half).into(), max: (centre + half).into() }
    }
}

#[inline(always)]
fn centred(bounds: &Aabb) -> Option<[Vec3A; 2]> {
    let (min, max) = (Vec3A::from(bounds.min) * 0.5, Vec3A::from(bounds.max) * 0.5);
    (!bounds.is_empty()).then_some([min + max, max - min])
}

pub(crate) struct LookPart {
    /// Into the model's parts.
    pub part: usize,
    pub batch: u32,
    pub block: u32,
    block_length: usize,
    /// The part's place in the model at rest, unless that is the identity.
    pub rest_place: Option<Affine3A>,
}

/// A part's place in its model. Joints alone place a skinned part.
pub(super) fn place_in_model(part: &Part, nodes: &[Affine3A]) -> Option<Affine3A> {
    let node = nodes[part.node];
    part.skin.is_none().then(|| part.instance.map_or(node, |instance| node * instance))
}

#[derive(Default)]
pub(crate) struct Looks {
    looks: Pool<LookKey, Look>,
    pub geometries: Pool<Shared<ModelAsset>, Geometry>,
    pub batches: Pool<Batch, Serial>,
    pub covers: Pool<CoverKey, Cover>,
    pub nursery: Nursery,
    /// Changes whenever a batch comes or goes.
    pub batches_version: Serial,
}

impl Looks {
    pub fn get(&self, id: u32) -> &Look {
        &self.looks[id]
    }

    pub(super) fn acquire(&mut self, key: LookKey, table: &mut Table, complain: Complain) -> u32 {
        let Self { looks, geometries, batches, covers, batches_version, .. } = self;
        looks.acquire(key, |key| {
            let geometry = geometries
                .acquire(Shared::of(key.body.model()), |model| Geometry::new(model, table));
            let mut batch_id = |batch| {
                batches.acquire(batch, |_| {
                    *batches_version = Serial::next();
                    *batches_version
                })
            };
            let cover = key.cover.clone();
            let cover =
                cover.map(|key| covers.acquire(key, |key| Cover::new(key, table, complain)));
            let (geometry, cover) =
                ((geometry, &geometries[geometry]), cover.map(|id| (id, &covers[id])));
            make_look(key, geometry, cover, &mut batch_id, table, complain)
        })
    }

    pub(super) fn release(&mut self, id: u32, table: &mut Table) {
        let Some(look) = self.looks.release(id) else { return };
        for part in look.parts {
            if self.batches.release(part.batch).is_some() {
                self.batches_version = Serial::next();
            }
            table.free(part.block, part.block_length);
        }
        if let Some(geometry) = self.geometries.release(look.geometry) {
            geometry.free(table);
        }
        if let Some(cover) = look.cover.and_then(|cover| self.covers.release(cover)) {
            cover.free(table);
        }
    }

    /// The ids, ascending, of the looks that were made from an asset which has changed since.
    pub(super) fn stale(&self, assets: &Assets) -> Vec<u32> {
        self.looks.iter().filter(|(_, key, _)| key.is_stale(assets)).map(|(id, ..)| id).collect()
    }
}

fn make_look(
    key: &LookKey,
    (geometry_id, geometry): (u32, &Geometry),
    cover: Option<(u32, &Cover)>,
    batch_id: &mut dyn FnMut(Batch) -> u32,
    table: &mut Table,
    complain: Complain,
) -> Look {
    let card = if let Body::Card(card) = &key.body { Some(card) } else { None };
    let (cover_id, cover) = cover.unzip();
    let adapted = adapted_material(key);
    let (model, material) = (key.body.model(), adapted.as_ref().unwrap_or(&key.material.value));
    if key.material.held_nan {
        complain("Material", HOLDS_NAN.to_owned());
    }
    if material.reach.is_infinite() {
        complain("Material", "its reach is infinite".to_owned());
    }
    let images = key.texture.iter().chain(key.textures.values()).map(Watched::path);
    if images.chain(key.shader.iter().map(Watched::path)).any(|path| path.as_str().is_empty()) {
        complain("Material", "one of its paths is empty".to_owned());
    }
    if matches!(&key.body, Body::Model { file, .. } if file.path().as_str().is_empty()) {
        complain("Model", "it has no path: give a .gltf or .glb file".to_owned());
    }
    let shown = shown_nodes(&key.body, complain);
    let (program, is_broken) = choose_program(key, complain);
    // A broken shader has been told of, and every parameter would seem unknown.
    let mut misfit = |cause| {
        if !is_broken {
            complain("Material", cause);
        }
    };
    let params = program.inputs.block(&material.params, &mut misfit);
    let custom = program.inputs.texture_slots(&key.textures, &mut misfit);
    let custom = custom.map(|slot| slot.map(|image| Shared(or_placeholder(&image))));
    let replacement =
        is_broken.then(Texture::placeholder).or(key.texture.as_ref().map(or_placeholder));
    let replacement = replacement.map(|image| whole_texture(image, material.smooth_textures));
    let replacement = replacement.or_else(|| card?.texture());

    let bounds_of = |part| model.part_bounds(part, &geometry.rest_nodes, &geometry.rest_weights);
    let shown_parts = || model.parts.iter().enumerate().filter(|(_, part)| shown[part.node]);
    let bounds = shown_parts().fold(Aabb::EMPTY, |all, (_, part)| all.union(&bounds_of(part)));
    // Smaller models come later, so that a rug wins over the floor that it lies in.
    let size_order = u64::from(!bounds.half_size().length().to_bits()) << 32;
    let model_order = size_order | name_hash(key) >> 32;

    let mut casts_shadows = false;
    let parts = shown_parts().map(|(index, part)| {
        let mesh = &model.meshes[part.mesh];
        let surface = &model.surfaces[part.surface];
        let finish = Finish { material, surface, mesh, replacement: replacement.as_ref() };
        let state = draw_state(&finish, part, program, cover.map(|cover| cover.role));
        let reflects = cover.is_some_and(|cover| cover.reflects);
        let outdoors = state.role as u64 * 2 + u64::from(reflects);
        let bound =
            |used: Option<&TextureUse>| used.map(|used| (Shared::of(&used.texture), used.sampler));
        let casts = material.cast_shadows
            && !finish.is_transparent()
            && mesh.topology == Topology::Triangles;
        let late_lines = state.is_late() && finish.edge_rule() != Some(EdgeRule::None);
        casts_shadows |= casts;
        let variant = (state.blend, state.cull, state.skinned, casts, material.smooth_textures);
        let batch = Batch {
            model: Shared::of(model),
            mesh: part.mesh,
            textures: Textures {
                color: bound(finish.color_texture()),
                glow: bound(finish.glow_texture()),
                custom: custom.clone(),
                smooth_custom: material.smooth_textures,
            },
            state,
            casts_shadows: casts,
            late_lines,
            reflects,
            trunk: if let Body::Tree(tree) = &key.body { Some(tree.trunk) } else { None },
            order: [
                model_order,
                (part.mesh as u64) << 32 | part.surface as u64,
                FxBuildHasher.hash_one(variant) ^ outdoors,
            ],
        };
        let deform = [
            part.skin.map_or(0, |skin| geometry.skin_offsets[skin]),
            geometry.weights_offset + part.morph_weights.start as u32,
            mesh.morphs.len() as u32,
            geometry.morphs[part.mesh],
        ];
        let block = finish.block(deform, cover.map_or(0, |cover| cover.address), &params);
        LookPart {
            part: index,
            batch: batch_id(batch),
            block: table.store(&block),
            block_length: block.len(),
            rest_place: place_in_model(part, &geometry.rest_nodes)
                .filter(|place| *place != Affine3A::IDENTITY),
        }
    });
    let parts: Vec<_> = parts.collect();
    let lights_shine = matches!(key.body, Body::Model { lights: true, .. });
    Look {
        model: model.clone(),
        geometry: geometry_id,
        card: card.map(Card::shape),
        cover: cover_id,
        rigid_box: centred(&bounds).filter(|_| card.is_none() && parts.len() <= MANY_PARTS),
        parts,
        bounds,
        reach: if program.hooks_vertex { material.reach.max(0.0) } else { 0.0 },
        casts_shadows,
        is_restless: casts_shadows
            && program.reads_time
            && (program.hooks_vertex || program.hooks_surface),
        lights: (0..model.lights.len())
            .filter(|&light| lights_shine && shown[model.lights[light].node])
            .collect(),
    }
}

/// The material with what its body or its cover overrules, if they overrule anything.
fn adapted_material(key: &LookKey) -> Option<Material> {
    let own = &key.material.value;
    match &key.body {
        Body::Card(card) => Some(card.material(own)),
        // Its alpha says where leaves grow.
        Body::Tree(_) => Some(own.clone().with_blend(Blend::Opaque)),
        _ => key.cover.as_ref().filter(|cover| cover.role == Role::Water).map(|_| {
            let mut material = own.clone().with_cast_shadows(false).with_edges(EdgeRule::None);
            (material.color, material.blend) = (Color::WHITE, Some(Blend::Opaque));
            material
        }),
    }
}

fn draw_state(
    finish: &Finish,
    part: &Part,
    program: &Arc<Program>,
    role: Option<Role>,
) -> DrawState {
    let blend = finish.blend();
    let state = DrawState {
        program: Shared::of(program),
        topology: finish.mesh.topology,
        skinned: part.skin.is_some(),
        morphed: !finish.mesh.morphs.is_empty(),
        textured: finish.color_texture().is_some(),
        glows: finish.glow_texture().is_some(),
        cutout: blend != Blend::Opaque || program.hooks_surface,
        blend,
        cull: finish.cull(),
        depth_test: finish.material.depth_test,
        depth_write: finish.material.depth_write.unwrap_or(!finish.is_transparent()),
        role: Role::Plain,
    };
    let is_firm = !(state.skinned || state.morphed || state.is_late());
    let fits =
        |&role: &Role| state.topology == Topology::Triangles && (is_firm || role == Role::Water);
    DrawState { role: role.filter(fits).unwrap_or_default(), ..state }
}

pub(crate) fn or_placeholder(image: &Watched<Texture>) -> Arc<Texture> {
    image.value.clone().unwrap_or_else(Texture::placeholder)
}

/// The program to draw with, and whether it stands in for one that cannot be used.
fn choose_program<'a>(key: &'a LookKey, complain: Complain) -> (&'a Arc<Program>, bool) {
    let Some(shader) = &key.shader else { return (Program::standard(), false) };
    match &shader.value {
        Some(program) if program.kind == ProgramKind::Mesh => return (program, false),
        Some(_) => {
            complain(
                "Material",
                format!("\"{}\" is a post pass: list it in the camera's passes", shader.path()),
            );
        }
        None => {}
    }
    (Program::standard(), true)
}

/// The same on every run, unlike a hash of the handles.
fn name_hash(key: &LookKey) -> u64 {
    let body = match &key.body {
        Body::Shape(kind) => Err(kind),
        Body::Tree(tree) => return FxBuildHasher.hash_one(tree.species),
        Body::Card(card) => Ok(card.image.as_ref().map(Watched::path)),
        Body::Model { file, .. } => Ok(Some(file.path())),
    };
    let material = &key.material.value;
    FxBuildHasher.hash_one((body, &material.texture, &material.shader, &material.textures))
}

/// For each node of the model, whether it is drawn.
fn shown_nodes(body: &Body, complain: Complain) -> Vec<bool> {
    /// Each takes a pass over all the names.
    const MOST_HINTS: usize = 8;
    let nodes = &body.model().nodes;
    let mut shown = vec![true; nodes.len()];
    let Body::Model { file: file @ Watched { value: Some(_), .. }, hide, .. } = body else {
        return shown;
    };
    let mut by_lowercase = FxHashMap::<_, Vec<_>>::default();
    for (index, node) in nodes.iter().enumerate().filter(|_| !hide.is_empty()) {
        by_lowercase.entry(node.name.to_lowercase()).or_default().push(index);
    }
    let mut misses = 0;
    for name in hide.iter().collect::<BTreeSet<_>>() {
        let Some(alike) = by_lowercase.get(&name.to_lowercase()) else {
            misses += 1;
            let names = nodes.iter().map(|node| node.name.as_str());
            let likely = (misses <= MOST_HINTS).then(|| likely_spelling(name, names)).flatten();
            let hint = likely.map_or("`dotglade inspect` lists them".to_owned(), |likely| {
                format!("Did you mean \"{likely}\"?")
            });
            complain(
                "Model",
                format!("\"{}\" has no node \"{name}\" to hide. {hint}", file.path()),
            );
            continue;
        };
        let has_exact = alike.iter().any(|&index| nodes[index].name == *name);
        for &index in alike.iter().filter(|&&index| !has_exact || nodes[index].name == *name) {
            shown[index] = false;
        }
    }
    for (index, node) in nodes.iter().enumerate() {
        shown[index] &= node.parent.is_none_or(|parent| shown[parent]);
    }
    shown
}
