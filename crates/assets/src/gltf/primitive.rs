//! From a glTF primitive to a [`Mesh`].

use glam::{Vec2, Vec3, Vec4};

use super::Reader;
use super::accessor::{Component, Values};
use super::document::{Primitive, Shape, Whole};
use super::draco::DracoMesh;
use super::fault::{Placed, Result, visit};
use super::limits::MOST_JOINTS;
use super::material::UvSets;
use crate::{Mesh, MorphTarget, Topology};

/// The most that a vertex takes in a [`Mesh`], morph targets aside.
const BYTES_PER_VERTEX: usize = 80;

/// Where a primitive's vertices come from.
struct Vertices<'a> {
    primitive: &'a Primitive,
    draco: Option<DracoMesh>,
    count: usize,
    /// Those that are drawn. Primitives often share one list of vertices and each draw a few.
    used: Vec<u32>,
}

impl Vertices<'_> {
    fn gather<T>(&self, values: Option<Values>, make: impl Fn(&[f32]) -> T) -> Vec<T> {
        let Some(values) = values else { return Vec::new() };
        self.used.iter().map(|&index| make(values.element(index as usize))).collect()
    }

    fn check_count(&self, values: Values) -> Result<Values> {
        match values.count() {
            count if count == self.count => Ok(values),
            count => Err(format!("it has {count} elements, but POSITION has {}", self.count)),
        }
    }
}

impl Reader<'_, '_> {
    /// `None` for one that draws nothing. `place` names it in reports.
    pub fn primitive(
        &mut self,
        primitive: &Primitive,
        uv_sets: UvSets,
        place: &str,
    ) -> Result<Option<Mesh>> {
        let draco = primitive.extensions.draco.as_ref().map(|packed| {
            DracoMesh::unpack(&self.view(packed.buffer_view)?, &mut self.budget).within("Draco")
        });
        let mut vertices =
            Vertices { primitive, draco: draco.transpose()?, count: 0, used: Vec::new() };
        let Some(positions) = self.unchecked_attribute(&vertices, "POSITION", &[Shape::Vec3])?
        else {
            self.report(format!("{place}: it has no POSITION, so it is not drawn"));
            return Ok(None);
        };
        vertices.count = positions.count();

        let (topology, mut indices) = self.corners(&vertices, place)?;
        if indices.is_empty() {
            return Ok(None);
        }
        vertices.used = renumber(&mut indices, vertices.count)?;
        let normals = self.attribute(&vertices, "NORMAL", &[Shape::Vec3])?;
        let is_shaded_flat = normals.is_none() && topology == Topology::Triangles;
        self.budget.spend(
            if is_shaded_flat { indices.len() } else { vertices.used.len() },
            BYTES_PER_VERTEX + primitive.targets.len().saturating_mul(2 * size_of::<Vec3>()),
        )?;

        let mut mesh = Mesh::new(vertices.gather(Some(positions), Vec3::from_slice), indices)
            .with_topology(topology)
            .with_normals(vertices.gather(normals, Vec3::from_slice))
            .with_uvs(self.uvs(&vertices, uv_sets.base, place)?)
            .with_colors(self.colors(&vertices)?);
        if uv_sets
            .emissive
            .is_some_and(|set| set != uv_sets.base.unwrap_or(0) || mesh.uvs.is_empty())
        {
            mesh.emissive_uvs = self.uvs(&vertices, uv_sets.emissive, place)?;
        }
        (mesh.joints, mesh.weights) = self.influences(&vertices)?;
        for (index, target) in primitive.targets.iter().enumerate() {
            let mut moves = |name: &str| {
                self.moves(&vertices, target.get(name))
                    .within(format_args!("morph target {index}: {name}"))
            };
            mesh.morphs
                .push(MorphTarget { positions: moves("POSITION")?, normals: moves("NORMAL")? });
        }
        mesh.prepare()?;
        Ok(Some(mesh))
    }

    fn unchecked_attribute(
        &mut self,
        vertices: &Vertices,
        name: &str,
        allowed: &[Shape],
    ) -> Result<Option<Values>> {
        let Some(&index) = vertices.primitive.attributes.get(name) else { return Ok(None) };
        let packed = vertices.primitive.extensions.draco.as_ref();
        let values = match (&vertices.draco, packed.and_then(|packed| packed.attributes.get(name)))
        {
            (Some(draco), Some(&id)) => {
                visit(&self.document.accessors, "accessor", index, |accessor| {
                    draco.values(id, accessor, allowed, &mut self.budget)
                })
            }
            _ => self.values(index, allowed),
        };
        values.map(Some).within(name)
    }

    fn attribute(
        &mut self,
        vertices: &Vertices,
        name: &str,
        allowed: &[Shape],
    ) -> Result<Option<Values>> {
        let values = self.unchecked_attribute(vertices, name, allowed)?;
        values.map(|values| vertices.check_count(values)).transpose().within(name)
    }

    /// The indices, with strips, loops and fans unrolled.
    fn corners(&mut self, vertices: &Vertices, place: &str) -> Result<(Topology, Vec<u32>)> {
        let mode = vertices.primitive.mode.map_or(4, |mode| mode.0);
        let mut list = match (&vertices.draco, vertices.primitive.indices) {
            (Some(draco), _) if mode != 0 => return Ok((Topology::Triangles, draco.indices())),
            (None, Some(accessor)) => self.indices(accessor).within("indices")?,
            _ => {
                self.budget.spend(vertices.count, size_of::<u32>())?;
                (0..vertices.count as u32).collect()
            }
        };
        let (left_over, shapes) = match mode {
            1 => (list.len() % 2, "lines"),
            2 | 3 if list.len() < 2 => (list.len(), "lines"),
            4 => (list.len() % 3, "triangles"),
            5 | 6 if list.len() < 3 => (list.len(), "triangles"),
            _ => (0, ""),
        };
        if left_over > 0 {
            let count = list.len();
            self.report(format!(
                "{place}: {count} vertices do not make whole {shapes}; the rest are left out"
            ));
            list.truncate(count - left_over);
        }
        if matches!(mode, 2 | 3 | 5 | 6) {
            self.budget.spend(list.len(), 3 * size_of::<u32>())?;
        }
        if mode == 2 {
            list.extend(list.first().copied());
        }
        let strip = |i: usize| [list[i], list[i + 1 + i % 2], list[i + 2 - i % 2]];
        let fan = |i: usize| [list[i + 1], list[i + 2], list[0]];
        let triangles = 0..list.len().saturating_sub(2);
        Ok(match mode {
            0 => (Topology::Points, list),
            1 => (Topology::Lines, list),
            2 | 3 => (Topology::Lines, list.windows(2).flatten().copied().collect()),
            4 => (Topology::Triangles, list),
            5 => (Topology::Triangles, triangles.flat_map(strip).collect()),
            6 => (Topology::Triangles, triangles.flat_map(fan).collect()),
            _ => return Err(format!("{mode} is not a mode: they go from 0 to 6")),
        })
    }

    /// The set that a texture needs, or else set 0 if it is there.
    fn uvs(
        &mut self,
        vertices: &Vertices,
        needed: Option<usize>,
        place: &str,
    ) -> Result<Vec<Vec2>> {
        let name = format!("TEXCOORD_{}", needed.unwrap_or(0));
        let values = self.attribute(vertices, &name, &[Shape::Vec2])?;
        if values.is_none() && needed.is_some() {
            self.report(format!("{place}: its material's texture needs {name}, which it lacks"));
        }
        Ok(vertices.gather(values, Vec2::from_slice))
    }

    fn colors(&mut self, vertices: &Vertices) -> Result<Vec<Vec4>> {
        let Some(values) = self.attribute(vertices, "COLOR_0", &[Shape::Vec3, Shape::Vec4])? else {
            return Ok(Vec::new());
        };
        // Integer colours can only mean fractions, though some exporters forget to say so.
        let accessor = &self.document.accessors[vertices.primitive.attributes["COLOR_0"].0];
        let unit = if accessor.normalized {
            1.0
        } else {
            Component::new(accessor.component_type)?.normalize(1.0)
        };
        Ok(vertices.gather(Some(values), |color| {
            (Vec3::from_slice(color) * unit).extend(color.get(3).map_or(1.0, |alpha| alpha * unit))
        }))
    }

    fn moves(&mut self, vertices: &Vertices, accessor: Option<&Whole>) -> Result<Vec<Vec3>> {
        let Some(&accessor) = accessor else { return Ok(vec![Vec3::ZERO; vertices.used.len()]) };
        let values = vertices.check_count(self.values(accessor, &[Shape::Vec3])?)?;
        Ok(vertices.gather(Some(values), Vec3::from_slice))
    }

    /// The four strongest joints of each vertex, and their weights scaled to sum to 1.
    fn influences(&mut self, vertices: &Vertices) -> Result<(Vec<[u16; 4]>, Vec<Vec4>)> {
        let mut sets = Vec::new();
        loop {
            let names = ["JOINTS", "WEIGHTS"].map(|name| format!("{name}_{}", sets.len()));
            let joints = self.attribute(vertices, &names[0], &[Shape::Vec4])?;
            match (joints, self.attribute(vertices, &names[1], &[Shape::Vec4])?) {
                (Some(joints), Some(weights)) => sets.push((joints, weights)),
                (None, None) => break,
                _ => return Err(format!("it has only one of {} and {}", names[0], names[1])),
            }
            self.budget.spend(vertices.used.len(), 2 * size_of::<Vec4>())?;
        }
        let Some((first_joints, _)) = sets.first() else { return Ok(Default::default()) };
        let mut pulls = Vec::new();
        let strongest = vertices.used.iter().map(|&vertex| {
            let vertex = vertex as usize;
            pulls.clear();
            for (joints, weights) in &sets {
                let set = joints.element(vertex).iter().zip(weights.element(vertex));
                pulls.extend(
                    set.map(|(&joint, &weight)| (joint, weight)).filter(|pull| pull.1 > 0.0),
                );
            }
            pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
            if pulls.is_empty() {
                pulls.push((first_joints.element(vertex)[0], 1.0));
            }
            // Unused places often hold rubbish, so they are given a joint that is known to be used.
            pulls.resize(4, (pulls[0].0, 0.0));
            if let Some((joint, _)) =
                pulls.iter().find(|pull| !(0.0..MOST_JOINTS as f32).contains(&pull.0))
            {
                return Err(format!(
                    "vertex {vertex} names joint {joint}; a skin may have {MOST_JOINTS} joints"
                ));
            }
            let weights =
                Vec4::from_array(std::array::from_fn(|place| pulls[place].1 / pulls[0].1));
            Ok((
                std::array::from_fn(|place| pulls[place].0 as u16),
                weights / weights.element_sum(),
            ))
        });
        strongest.collect()
    }
}

/// Gives the vertices that are used, in order, and makes the indices point among those.
fn renumber(indices: &mut [u32], count: usize) -> Result<Vec<u32>> {
    if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
        return Err(format!("index {index} is out of range: there are {count} vertices"));
    }
    let used: Vec<u32> = if count <= indices.len() {
        let mut is_used = vec![false; count];
        indices.iter().for_each(|&index| is_used[index as usize] = true);
        (0..count as u32).filter(|&index| is_used[index as usize]).collect()
    } else {
        let mut used = indices.to_vec();
        used.sort_unstable();
        used.dedup();
        used
    };
    if used.len() < count {
        indices
            .iter_mut()
            .for_each(|index| *index = used.partition_point(|used| used < index) as u32);
    }
    Ok(used)
}
