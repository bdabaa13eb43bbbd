//! Shows each terrain as models, a chunk of cells at a time, and rebuilds those that an edit touches.

use std::collections::{BTreeMap, BTreeSet};

use dotglade_assets::{AssetPath, Assets, Mesh, ModelAsset};
use dotglade_ecs::{Entity, Stamp, World};
use dotglade_sim::{Complaint, Material, Model, Transient};
use glam::IVec2;

use super::component::Terrain;
use super::faults::{all_faults, cell_fault, is_drawable};
use super::grid::{Grid, MAX_RUN};
use super::ground::GRASS;
use super::mesh::mesh_of;
use super::outline::REACH;

/// The side of a chunk, in cells.
const CHUNK: i32 = 16;
/// About a gigabyte. A short file of tall cliffs could otherwise take all memory.
const MAX_VERTICES: usize = 20_000_000;

/// The row and column of a chunk.
type ChunkKey = (i32, i32);

#[derive(Default)]
pub(crate) struct Terraces {
    /// By the index of the terrain's entity.
    shown: BTreeMap<usize, Shown>,
    seen: Stamp,
    pub chunks_built: u64,
}

impl Terraces {
    pub fn update(&mut self, world: &mut World, assets: &mut Assets, said: &mut Vec<Complaint>) {
        let touched: Vec<_> = world.column::<Terrain>().touched_since(self.seen).collect();
        if !touched.is_empty() {
            self.seen = world.checkpoint();
        }
        for index in touched {
            let entity = world.entity_at(index);
            let now = entity.zip(world.column::<Terrain>().get(index).cloned());
            let is_stale = |shown: &Shown| {
                now.is_none() || Some(shown.owner) != entity || !world.contains(shown.root)
            };
            if self.shown.get(&index).is_some_and(is_stale)
                && let Some(shown) = self.shown.remove(&index)
            {
                shown.end(world, assets);
            }
            let Some((entity, terrain)) = now else { continue };
            let shown =
                self.shown.entry(index).or_insert_with(|| Shown::new(entity, world, assets));
            shown.follow_material(world);
            self.chunks_built += shown.take_on(terrain, world, assets, said);
        }
        self.shown.values_mut().for_each(|shown| shown.follow_material(world));
    }
}

struct Chunk {
    entity: Entity,
    vertices: usize,
}

struct Shown {
    owner: Entity,
    /// The chunks' parent. Its model is empty, but makes them one body, with no lines between them.
    root: Entity,
    chunks: BTreeMap<ChunkKey, Chunk>,
    vertices: usize,
    built: Option<Terrain>,
    material: Option<Material>,
    faults: Vec<String>,
}

impl Shown {
    fn new(owner: Entity, world: &mut World, assets: &mut Assets) -> Self {
        let path = path_of(owner, None);
        if let Ok(nothing) = ModelAsset::from_mesh(Mesh::default()) {
            assets.insert(path.clone(), nothing);
        }
        let root = spawn_model(world, owner, path);
        let (chunks, faults) = Default::default();
        Self { owner, root, chunks, vertices: 0, built: None, material: None, faults }
    }

    fn end(self, world: &mut World, assets: &mut Assets) {
        world.despawn(self.root);
        for key in self.chunks.into_keys().map(Some).chain([None]) {
            assets.remove::<ModelAsset>(path_of(self.owner, key));
        }
    }

    fn follow_material(&mut self, world: &mut World) {
        let material = world.get::<Material>(self.owner);
        if material == self.material.as_ref() {
            return;
        }
        self.material = material.cloned();
        for chunk in self.chunks.values() {
            match &self.material {
                Some(material) => drop(world.insert(chunk.entity, material.clone())),
                None => drop(world.remove::<Material>(chunk.entity)),
            }
        }
    }

    /// Returns how many chunks it built.
    fn take_on(
        &mut self,
        terrain: Terrain,
        world: &mut World,
        assets: &mut Assets,
        said: &mut Vec<Complaint>,
    ) -> u64 {
        let grid = is_drawable(&terrain).then(|| Grid::new(&terrain));
        let edits = grid.zip(self.built.as_ref()).and_then(|(grid, old)| edited_cells(&grid, old));
        let is_sound = grid.zip(edits.as_ref()).is_some_and(|(grid, edits)| {
            self.faults.is_empty() && edits.iter().all(|&at| cell_fault(&grid, at).is_none())
        });
        let mut faults = if is_sound { Vec::new() } else { all_faults(&terrain) };

        let last = grid.map_or(IVec2::ZERO, |grid| grid.size) - 1;
        let mut stale = BTreeSet::new();
        let mut mark = |from: IVec2, to: IVec2| {
            let [from, to] = [from.max(IVec2::ZERO), to.min(last)]
                .map(|cell| cell.div_euclid(IVec2::splat(CHUNK)));
            stale.extend((from.y..=to.y).flat_map(|z| (from.x..=to.x).map(move |x| (z, x))));
        };
        match &edits {
            Some(edits) => edits.iter().for_each(|&at| mark(at - REACH, at + REACH)),
            None => {
                mark(IVec2::ZERO, last);
                stale.extend(self.chunks.keys());
            }
        }

        let mut built = 0;
        for key in stale {
            self.vertices -= self.chunks.get(&key).map_or(0, |chunk| chunk.vertices);
            let from = IVec2::new(key.1, key.0) * CHUNK;
            let grid = grid.filter(|_| self.vertices <= MAX_VERTICES);
            let mesh = grid.map(|grid| mesh_of(&grid, from, (from + CHUNK).min(grid.size)));
            built += u64::from(mesh.is_some());
            self.replace(key, mesh.unwrap_or_default(), world, assets);
        }
        if self.vertices > MAX_VERTICES {
            faults.push(format!("part is not drawn: it needs more than {MAX_VERTICES} vertices"));
        }

        let news = faults.iter().filter(|&fault| !self.faults.contains(fault)).cloned();
        said.extend(news.map(|cause| Complaint {
            entity: self.owner,
            component: "Terrain",
            cause,
        }));
        (self.faults, self.built) = (faults, Some(terrain));
        built
    }

    fn replace(&mut self, key: ChunkKey, mesh: Mesh, world: &mut World, assets: &mut Assets) {
        let (path, vertices) = (path_of(self.owner, Some(key)), mesh.positions.len());
        let old = self.chunks.remove(&key).map(|chunk| chunk.entity);
        // Only a colour that is NaN can fail here, and that is among the legend's faults.
        let Some(model) = ModelAsset::from_mesh(mesh).ok().filter(|_| vertices > 0) else {
            old.map(|entity| world.despawn(entity));
            return assets.remove::<ModelAsset>(path);
        };
        assets.insert(path.clone(), model);
        let entity = old.filter(|&entity| world.contains(entity)).unwrap_or_else(|| {
            let entity = spawn_model(world, self.root, path);
            self.material.clone().map(|material| world.insert(entity, material));
            entity
        });
        self.vertices += vertices;
        self.chunks.insert(key, Chunk { entity, vertices });
    }
}

fn path_of(owner: Entity, chunk: Option<ChunkKey>) -> AssetPath {
    let chunk = chunk.map_or(String::new(), |(row, column)| format!(" {row} {column}"));
    format!("<terrain {}{chunk}>", owner.to_bits()).into()
}

fn spawn_model(world: &mut World, parent: Entity, path: AssetPath) -> Entity {
    let entity = world.spawn((Model::new(path), Transient));
    world.set_parent(entity, Some(parent)).expect("a new entity can join any living one");
    entity
}

/// The cells that differ from `old`, with the slopes that lean on them. `None` if more has changed.
fn edited_cells(grid: &Grid, old: &Terrain) -> Option<Vec<IVec2>> {
    let settings =
        |of: &Terrain| [of.cell_size, of.step_height, of.skirt, of.roughness, of.height_tint];
    let new = grid.terrain;
    let ([heights, kinds], [old_heights, old_kinds]) = (new.rows(), old.rows());
    if settings(new) != settings(old) || new.legend != old.legend || new.size() != old.size() {
        return None;
    }
    let mut cells = kinds.differences(old_kinds, grid.size, GRASS)?;
    for at in heights.differences(old_heights, grid.size, '0')? {
        cells.push(at);
        for way in IVec2::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let run = (1..=MAX_RUN + 1).map(|steps| at + way * steps);
            cells.extend(run.take_while(|&at| grid.relief(at).axis() == Some(way.abs())));
        }
    }
    Some(cells)
}
