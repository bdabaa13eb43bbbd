//! What the nodes of the default scene carry: parts, skins, lights and cameras.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};
use std::rc::Rc;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use rustc_hash::FxHashMap;

use super::Reader;
use super::document::{self, Real, Shape, Whole, vector};
use super::fault::{Placed, Result, lookup, visit};
use super::limits::{MOST_DRAWN_VERTICES, MOST_JOINTS, MOST_PARTS};
use super::material::UvSets;
use super::tree::{Tree, unit_rotation};
use crate::posed::MeshBounds;
use crate::{Aabb, Lens, LightKind, ModelAsset, ModelCamera, ModelLight, Part, Skin, Surface};

/// A model in the making. The maps lead from the file's indices to the model's.
struct Assembly<'t> {
    tree: &'t Tree,
    model: ModelAsset,
    /// The mesh and the surface of each primitive.
    meshes: FxHashMap<usize, Rc<[(usize, usize)]>>,
    surfaces: FxHashMap<Option<usize>, (usize, UvSets)>,
    skins: FxHashMap<usize, usize>,
    drawn_vertices: u64,
}

impl Reader<'_, '_> {
    /// All of the model but its clips.
    pub fn scene(&mut self, tree: &Tree) -> Result<ModelAsset> {
        let model = ModelAsset::of_nodes(tree.nodes.clone(), tree.rest_weights.clone());
        let mut matrices = Vec::new();
        model.node_matrices(&model.rest_pose(), &mut matrices);
        let (meshes, surfaces, skins) = Default::default();
        let mut assembly = Assembly { tree, model, meshes, surfaces, skins, drawn_vertices: 0 };
        for &index in &tree.shown {
            visit(&self.document.nodes, "node", index, |node| {
                let (place, first_part) = (tree.place(index)?, assembly.model.parts.len());
                self.add_node(node, place, &mut assembly)?;
                let model = &assembly.model;
                let is_finite = |part: &Part| {
                    let bounds = model.part_bounds(part, &matrices, &model.rest_weights);
                    bounds.min.is_finite() && bounds.max.is_finite()
                };
                if matrices[place].is_finite() && model.parts[first_part..].iter().all(is_finite) {
                    return Ok(());
                }
                Err("its place or size is too large for 32-bit numbers".into())
            })?;
        }
        if assembly.model.parts.is_empty() && !self.document.meshes.is_empty() {
            self.report("the file has meshes, but its default scene draws none of them".into());
        }
        Ok(assembly.model)
    }

    fn add_node(
        &mut self,
        stated: &document::Node,
        node: usize,
        assembly: &mut Assembly,
    ) -> Result<()> {
        if let Some(camera) = stated.camera {
            match lens(lookup(&self.document.cameras, "camera", camera)?) {
                Ok(lens) => assembly.model.cameras.push(ModelCamera { node, lens }),
                Err(cause) => self.report(format!("camera {}: {cause}", camera.0)),
            }
        }
        if let Some(carried) = &stated.extensions.punctual {
            let lights = &self.document.extensions.punctual.lights;
            assembly
                .model
                .lights
                .push(visit(lights, "light", carried.light, |stated| Ok(light(stated, node)))?);
        }
        let Some(mesh) = stated.mesh else { return Ok(()) };
        let primitives = self.mesh(mesh, assembly)?;
        let instances = match &stated.extensions.instancing {
            Some(instancing) => self.instances(instancing).within("instancing")?,
            None => vec![None],
        };
        for &(mesh, surface) in primitives.iter() {
            let joints = assembly.model.bounds[mesh].joints_needed();
            let skin = stated
                .skin
                .filter(|_| joints > 0)
                .map(|skin| self.skin(skin, joints, assembly))
                .transpose()?;
            if skin.is_some() && stated.extensions.instancing.is_some() {
                return Err("it has both a skin and instances, which glTF gives no meaning".into());
            }
            assembly.make_room(mesh, instances.len())?;
            let first_weight = assembly.tree.nodes[node].morph_weights.start;
            let morph_weights =
                first_weight..first_weight + assembly.model.meshes[mesh].morphs.len();
            let part = Part { node, mesh, surface, skin, instance: None, morph_weights };
            assembly
                .model
                .parts
                .extend(instances.iter().map(|&instance| Part { instance, ..part.clone() }));
        }
        Ok(())
    }

    fn mesh(&mut self, index: Whole, assembly: &mut Assembly) -> Result<Rc<[(usize, usize)]>> {
        if let Some(primitives) = assembly.meshes.get(&index.0) {
            return Ok(primitives.clone());
        }
        let mut primitives = Vec::new();
        visit(&self.document.meshes, "mesh", index, |stated| {
            for (number, primitive) in stated.primitives.iter().enumerate() {
                let (surface, uv_sets) = self.material(primitive.material, assembly)?;
                let place = format!("mesh {}: primitive {number}", index.0);
                let mesh = self
                    .primitive(primitive, uv_sets, &place)
                    .within(format_args!("primitive {number}"))?;
                if let Some(mesh) = mesh {
                    primitives.push((assembly.model.meshes.len(), surface));
                    let bounds = MeshBounds::new(&mesh);
                    self.budget.spend(bounds.joints_needed(), size_of::<Aabb>())?;
                    assembly.model.bounds.push(bounds);
                    assembly.model.meshes.push(mesh);
                }
            }
            Ok(())
        })?;
        Ok(assembly.meshes.entry(index.0).or_insert(primitives.into()).clone())
    }

    fn material(
        &mut self,
        index: Option<Whole>,
        assembly: &mut Assembly,
    ) -> Result<(usize, UvSets)> {
        let key = index.map(|index| index.0);
        if let Some(&known) = assembly.surfaces.get(&key) {
            return Ok(known);
        }
        let (surface, uv_sets) = match index {
            Some(index) => {
                visit(&self.document.materials, "material", index, |stated| self.surface(stated))?
            }
            None => (Surface::default(), UvSets::default()),
        };
        assembly.model.surfaces.push(surface);
        Ok(*assembly.surfaces.entry(key).or_insert((assembly.model.surfaces.len() - 1, uv_sets)))
    }

    fn skin(
        &mut self,
        index: Whole,
        joints_needed: usize,
        assembly: &mut Assembly,
    ) -> Result<usize> {
        visit(&self.document.skins, "skin", index, |stated| {
            let count = stated.joints.len();
            if count > MOST_JOINTS {
                return Err(format!("it has {count} joints; the limit is {MOST_JOINTS}"));
            }
            if count < joints_needed {
                return Err(format!(
                    "it has {count} joints, but the mesh names joint {}",
                    joints_needed - 1
                ));
            }
            if let Some(&known) = assembly.skins.get(&index.0) {
                return Ok(known);
            }
            let joints = stated
                .joints
                .iter()
                .map(|&joint| assembly.tree.place(joint))
                .collect::<Result<_>>()?;
            let mut inverse_binds = vec![Affine3A::IDENTITY; count];
            if let Some(accessor) = stated.inverse_bind_matrices {
                let values = self.values(accessor, &[Shape::Mat4]).within("inverseBindMatrices")?;
                if values.count() < count {
                    return Err(format!(
                        "it has {count} joints, but {} inverse bind matrices",
                        values.count()
                    ));
                }
                for (joint, matrix) in inverse_binds.iter_mut().enumerate() {
                    *matrix = Affine3A::from_mat4(Mat4::from_cols_slice(values.element(joint)));
                }
            }
            assembly.skins.insert(index.0, assembly.model.skins.len());
            assembly.model.skins.push(Skin { joints, inverse_binds });
            Ok(assembly.model.skins.len() - 1)
        })
    }

    fn instances(&mut self, instancing: &document::Instancing) -> Result<Vec<Option<Affine3A>>> {
        // Every attribute has the same count, the application's own included.
        let mut count = None;
        for (name, &accessor) in &instancing.attributes {
            let stated = visit(&self.document.accessors, "accessor", accessor, |accessor| {
                Ok(accessor.count.0)
            })?;
            if *count.get_or_insert(stated) != stated {
                return Err(format!("{name} has {stated} elements, unlike the other attributes"));
            }
        }
        let count = count.unwrap_or(1);
        if count > MOST_PARTS {
            return Err(format!("there are {count} instances; the limit is {MOST_PARTS}"));
        }
        self.budget.spend(count, size_of::<Affine3A>())?;
        let mut read = |name: &str, shape: Shape| {
            let accessor = instancing.attributes.get(name);
            accessor.map(|&accessor| self.values(accessor, &[shape])).transpose().within(name)
        };
        let moves = read("TRANSLATION", Shape::Vec3)?;
        let turns = read("ROTATION", Shape::Vec4)?;
        let scales = read("SCALE", Shape::Vec3)?;
        let instance = |index: usize| {
            Some(Affine3A::from_scale_rotation_translation(
                scales.as_ref().map_or(Vec3::ONE, |all| Vec3::from_slice(all.element(index))),
                turns.as_ref().map_or(Quat::IDENTITY, |all| {
                    unit_rotation(Vec4::from_slice(all.element(index)))
                }),
                moves.as_ref().map_or(Vec3::ZERO, |all| Vec3::from_slice(all.element(index))),
            ))
        };
        Ok((0..count).map(instance).collect())
    }
}

impl Assembly<'_> {
    /// Refuses a model that is small only because it places the same things over and over.
    fn make_room(&mut self, mesh: usize, copies: usize) -> Result<()> {
        if self.model.parts.len() + copies > MOST_PARTS {
            return Err(format!(
                "the model places more than {MOST_PARTS} primitives, which is the limit"
            ));
        }
        let joints = self.model.bounds[mesh].joints_needed();
        let mesh = &self.model.meshes[mesh];
        let each = mesh.indices.len() + mesh.positions.len() * mesh.morphs.len() + joints;
        self.drawn_vertices += each as u64 * copies as u64;
        if self.drawn_vertices > MOST_DRAWN_VERTICES {
            return Err(format!(
                "the model draws more than {MOST_DRAWN_VERTICES} vertices, which is the limit"
            ));
        }
        Ok(())
    }
}

fn lens(camera: &document::Camera) -> Result<Lens> {
    match (&camera.perspective, &camera.orthographic) {
        (Some(lens), None) if lens.yfov.0 > 0.0 && lens.yfov.0 < PI => {
            Ok(Lens::Perspective { vertical_fov: lens.yfov.0 })
        }
        (Some(lens), None) => {
            Err(format!("its yfov is {}; it must be between 0 and π radians", lens.yfov.0))
        }
        (None, Some(lens)) if lens.ymag.0 != 0.0 => {
            Ok(Lens::Orthographic { half_height: lens.ymag.0.abs() })
        }
        (None, Some(_)) => Err("its ymag is 0".into()),
        _ => Err("it must have one of \"perspective\" and \"orthographic\"".into()),
    }
}

fn light(stated: &document::Light, node: usize) -> ModelLight {
    let or = |number: Option<Real>, default: f32| number.map_or(default, |number| number.0);
    let outer = or(stated.spot.outer_cone_angle, FRAC_PI_4).clamp(0.0, FRAC_PI_2);
    let inner = or(stated.spot.inner_cone_angle, 0.0).clamp(0.0, outer);
    ModelLight {
        node,
        kind: match stated.kind {
            document::LightKind::Directional => LightKind::Sun,
            document::LightKind::Point => LightKind::Point,
            document::LightKind::Spot => LightKind::Spot { inner, outer },
        },
        color: stated.color.map_or(Vec3::ONE, vector),
        intensity: or(stated.intensity, 1.0),
        // Exporters write 0 for a light that has no range.
        range: stated.range.map(|range| range.0).filter(|&range| range > 0.0),
    }
}
