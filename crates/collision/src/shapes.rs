//! Builds the shapes that rapier works with, and shares each among all who have the same.

use std::sync::{Arc, Weak};

use dotglade_assets::{Assets, Handle, Mesh, ModelAsset};
use glam::{Mat3, Vec3, Vec3Swizzles};
use rapier3d::parry::shape::{Shape, SharedShape, TriMeshFlags};
use rustc_hash::FxHashMap;

use crate::components::LARGEST;
use crate::triangles::Triangles;

/// How thick a plane is where it must have an inside.
const THIN: f32 = 0.02;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Primitive {
    Box,
    Sphere,
    Capsule,
    Cylinder,
    Ramp,
    Plane,
}

#[derive(PartialEq, Eq, Hash)]
enum Source {
    /// With the bits of its size.
    Primitive(Primitive, [u32; 3]),
    /// With its revision, which no other model has, and the nodes left out.
    Model(u32, Vec<String>),
}

/// What is done to a shape's source.
#[derive(Clone, Copy)]
pub(crate) struct Forming {
    pub stretch: Mat3,
    /// Whether it must have an inside, which triangles lack.
    pub is_filled: bool,
}

#[derive(Default)]
pub(crate) struct Shapes {
    in_use: FxHashMap<(Source, [u32; 9], bool), Weak<dyn Shape>>,
    pub built: u64,
}

impl Shapes {
    pub fn primitive(
        &mut self,
        primitive: Primitive,
        size: Vec3,
        forming: Forming,
    ) -> Result<SharedShape, String> {
        let source = Source::Primitive(primitive, size.to_array().map(f32::to_bits));
        self.share(source, forming, || build_primitive(primitive, size, forming))
    }

    pub fn model(
        &mut self,
        assets: &Assets,
        handle: &Handle<ModelAsset>,
        hide: &[String],
        forming: Forming,
    ) -> Result<SharedShape, String> {
        let blame = |cause: &str| format!("the model \"{}\" {cause}", handle.path().as_str());
        let model = assets.get(handle).ok_or_else(|| blame("did not load"))?;
        self.share(Source::Model(assets.revision(handle), hide.into()), forming, || {
            let triangles = Triangles::of_model(model, hide, forming.stretch);
            let shape = match forming.is_filled {
                _ if triangles.corners.is_empty() => Err("has no triangle with any area".into()),
                true => hull(triangles.iter().flatten().collect()),
                false => mesh(triangles),
            };
            shape.map_err(|cause| blame(&cause))
        })
    }

    fn share(
        &mut self,
        source: Source,
        forming: Forming,
        build: impl FnOnce() -> Result<SharedShape, String>,
    ) -> Result<SharedShape, String> {
        let key = (source, forming.stretch.to_cols_array().map(f32::to_bits), forming.is_filled);
        if let Some(shape) = self.in_use.get(&key).and_then(Weak::upgrade) {
            return Ok(SharedShape(shape));
        }
        if self.in_use.len() == self.in_use.capacity() {
            self.in_use.retain(|_, shape| shape.strong_count() > 0);
            self.in_use.reserve(self.in_use.len());
        }
        let shape = build()?;
        self.built += 1;
        self.in_use.insert(key, Arc::downgrade(&shape.0));
        Ok(shape)
    }
}

fn build_primitive(kind: Primitive, size: Vec3, forming: Forming) -> Result<SharedShape, String> {
    let stretch = forming.stretch;
    let scale = Vec3::new(stretch.x_axis.x, stretch.y_axis.y, stretch.z_axis.z);
    let half = (size * scale).abs() / 2.0;
    let is_alike = |one: f32, other: f32| (one - other).abs() <= 1e-4 * one;
    let is_round = is_alike(half.x, half.z);
    // A capsule's ends are as tall as it is narrow, before it is stretched.
    let cap = size.min_element() / 2.0;
    let points = |mesh: Mesh| mesh.positions.into_iter().map(|at| stretch * (at * size)).collect();
    if half.max_element() > LARGEST {
        return Err(format!("it reaches more than {LARGEST} from its middle"));
    }
    let is_square = stretch == Mat3::from_diagonal(scale);
    let shape = match kind {
        Primitive::Box if is_square => Ok(SharedShape::cuboid(half.x, half.y, half.z)),
        Primitive::Sphere if is_square && is_round && is_alike(half.x, half.y) => {
            Ok(SharedShape::ball(half.x))
        }
        Primitive::Cylinder if is_square && is_round => Ok(SharedShape::cylinder(half.y, half.x)),
        Primitive::Capsule if is_square && is_round && is_alike(half.x, cap * scale.y) => {
            Ok(match half.y - half.x {
                shaft if shaft > 1e-4 * half.x => SharedShape::capsule_y(shaft, half.x),
                _ => SharedShape::ball(half.x),
            })
        }
        Primitive::Box => hull(points(Mesh::cube())),
        Primitive::Sphere => hull(points(Mesh::sphere())),
        Primitive::Cylinder => hull(points(Mesh::cylinder())),
        Primitive::Ramp => hull(points(Mesh::ramp())),
        Primitive::Capsule => {
            let ends = Mesh::sphere().positions.into_iter().flat_map(|at| {
                let (flat, y) =
                    (at.xz() * size.xz(), size.y / 2.0 + cap * (2.0 * at.y.abs() - 1.0));
                [y, -y].map(|y| stretch * Vec3::new(flat.x, y, flat.y))
            });
            hull(ends.collect())
        }
        Primitive::Plane if forming.is_filled => {
            return build_primitive(Primitive::Box, size.with_y(THIN / scale.y), forming);
        }
        Primitive::Plane => {
            let plane = ModelAsset::from_mesh(Mesh::plane()).map_err(|it| it.to_string())?;
            mesh(Triangles::of_model(&plane, &[], stretch))
        }
    };
    shape.map_err(|cause| format!("its shape {cause}"))
}

fn check_reach(points: &[Vec3]) -> Result<(), String> {
    match points.iter().all(|point| point.abs().cmple(Vec3::splat(LARGEST)).all()) {
        true => Ok(()),
        false => Err(format!("reaches more than {LARGEST} from its origin")),
    }
}

fn hull(mut points: Vec<Vec3>) -> Result<SharedShape, String> {
    check_reach(&points)?;
    points.sort_unstable_by_key(|point| point.to_array().map(f32::to_bits));
    points.dedup();
    let has_inside = |hull: &SharedShape| {
        hull.mass_properties(1.0).mass() > 1e-5 * hull.compute_local_aabb().volume().max(1e-9)
    };
    let hull = SharedShape::convex_hull(&points).filter(has_inside);
    hull.ok_or_else(|| "is too flat to have an inside. Give the collider a box".into())
}

fn mesh(Triangles { points, corners }: Triangles) -> Result<SharedShape, String> {
    check_reach(&points)?;
    // Without this, a sliding body would trip over the edges between a floor's triangles.
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;
    SharedShape::trimesh_with_flags(points, corners, flags)
        .map_err(|error| format!("has no usable triangles: {error}"))
}
