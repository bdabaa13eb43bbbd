//! Where a posed model's geometry lies: its bounds, and what a ray hits.

use std::cell::Cell;

use glam::{Affine3A, Vec2, Vec3, Vec3A};

use crate::mesh::face_normal;
use crate::{Aabb, Mesh, ModelAsset, Part, Pose};

/// A point where a ray crosses a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// Whether the ray meets the triangle's front.
    pub is_front: bool,
    /// The mesh's UV there.
    pub uv: Vec2,
    /// The alpha of the vertex colours there.
    pub alpha: f32,
}

/// A part's posed vertices, and the joints that pose them.
#[derive(Default)]
struct PosedVertices {
    points: Vec<Vec3>,
    joints: Vec<Affine3A>,
}

thread_local! {
    /// Room that one ray leaves for the next.
    static SPARE: Cell<PosedVertices> = Cell::default();
}

/// Boxes from which a mesh's bounds in any pose follow without a look at its vertices.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MeshBounds {
    whole: Aabb,
    /// Each joint that has any weight, and the box around the vertices that it pulls.
    joints: Vec<(usize, Aabb)>,
    /// The box around each morph target's moves.
    morphs: Vec<Aabb>,
}

impl MeshBounds {
    pub fn new(mesh: &Mesh) -> Self {
        let highest = mesh.joints.as_flattened().iter().max();
        let mut joints = vec![Aabb::EMPTY; highest.map_or(0, |&joint| usize::from(joint) + 1)];
        for ((&point, pulling), weights) in
            mesh.positions.iter().zip(&mesh.joints).zip(&mesh.weights)
        {
            for (&joint, weight) in pulling.iter().zip(weights.to_array()) {
                if weight > 0.0 {
                    let bounds = &mut joints[usize::from(joint)];
                    *bounds = bounds.union(&Aabb { min: point, max: point });
                }
            }
        }
        let around = |points: &[Vec3]| Aabb::from_points(points.iter().copied());
        Self {
            whole: around(&mesh.positions),
            joints: joints
                .into_iter()
                .enumerate()
                .filter(|(_, bounds)| !bounds.is_empty())
                .collect(),
            morphs: mesh.morphs.iter().map(|morph| around(&morph.positions)).collect(),
        }
    }

    /// How many joints a skin needs for this mesh.
    pub fn joints_needed(&self) -> usize {
        self.joints.last().map_or(0, |(joint, _)| joint + 1)
    }
}

impl ModelAsset {
    /// The box around one of its meshes, with no node, joint or morph target applied.
    #[doc(hidden)]
    pub fn mesh_bounds(&self, mesh: usize) -> Aabb {
        self.bounds[mesh].whole
    }

    /// The smallest box around the posed vertices, in the model's space.
    #[doc(hidden)]
    pub fn exact_bounds(&self, pose: &Pose) -> Aabb {
        let (mut matrices, mut posed) = (Vec::new(), PosedVertices::default());
        self.node_matrices(pose, &mut matrices);
        self.parts.iter().fold(Aabb::EMPTY, |all, part| {
            self.pose_vertices(part, &matrices, &pose.weights, &mut posed);
            all.union(&Aabb::from_points(posed.points.iter().copied()))
        })
    }

    /// A box that surely holds a posed part, in the model's space, found without its vertices.
    ///
    /// `matrices` come from [`node_matrices`](Self::node_matrices); `weights` is all of
    /// [`Pose::weights`].
    #[doc(hidden)]
    pub fn part_bounds(&self, part: &Part, matrices: &[Affine3A], weights: &[f32]) -> Aabb {
        let bounds = &self.bounds[part.mesh];
        let (mut low, mut high) = (Vec3::ZERO, Vec3::ZERO);
        for (moves, &weight) in bounds.morphs.iter().zip(own_weights(part, weights)) {
            low += (moves.min * weight).min(moves.max * weight);
            high += (moves.min * weight).max(moves.max * weight);
        }
        let morphed = |rest: &Aabb| Aabb { min: rest.min + low, max: rest.max + high };
        let Some(skin) = part.skin else {
            return morphed(&bounds.whole).transformed(&placement(part, matrices));
        };
        // A skinned vertex is an average of places in these boxes, so the box around them holds it.
        bounds.joints.iter().fold(Aabb::EMPTY, |all, (joint, rest)| {
            all.union(&morphed(rest).transformed(&self.joint_matrix(skin, *joint, matrices)))
        })
    }

    /// Where a ray in the model's space first meets a posed part's triangles: the multiple of
    /// `direction` from `origin`, and the unit normal on the ray's side.
    ///
    /// `is_drawn` leaves out the sides that are culled and the places that are cut away.
    #[doc(hidden)]
    pub fn raycast(
        &self,
        part: &Part,
        matrices: &[Affine3A],
        weights: &[f32],
        origin: Vec3,
        direction: Vec3,
        is_drawn: impl Fn(Crossing) -> bool,
    ) -> Option<(f32, Vec3)> {
        if !may_hit(&self.part_bounds(part, matrices, weights), origin, direction) {
            return None;
        }
        let mut posed = SPARE.take();
        self.pose_vertices(part, matrices, weights, &mut posed);
        let is_mirrored =
            part.skin.is_none() && placement(part, matrices).matrix3.determinant() < 0.0;
        let mesh = &self.meshes[part.mesh];
        let hits = mesh.triangles().iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|index| posed.points[index as usize]);
            let normal = face_normal(a, b, c);
            let approach = -normal.dot(direction);
            if approach == 0.0 {
                return None;
            }
            // The slack keeps a ray from slipping through the edge between two triangles.
            const SLACK: f32 = 1e-5;
            let across = (origin - a).cross(direction) / approach;
            let (u, v) = ((c - a).dot(across), -(b - a).dot(across));
            let t = (origin - a).dot(normal) / approach;
            let crossing = || {
                let is_front = (approach > 0.0) != is_mirrored;
                let mut crossing = Crossing { is_front, uv: Vec2::ZERO, alpha: 0.0 };
                for (&corner, share) in triangle.iter().zip([1.0 - u - v, u, v]) {
                    let corner = corner as usize;
                    crossing.uv += mesh.uvs.get(corner).map_or(Vec2::ZERO, |&uv| uv * share);
                    crossing.alpha += mesh.colors.get(corner).map_or(1.0, |color| color.w) * share;
                }
                crossing
            };
            (u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK && t >= 0.0 && is_drawn(crossing()))
                .then(|| (t, normal.normalize_or_zero() * approach.signum()))
        });
        let nearest = hits.min_by(|a, b| a.0.total_cmp(&b.0));
        SPARE.set(posed);
        nearest
    }

    fn joint_matrix(&self, skin: usize, joint: usize, matrices: &[Affine3A]) -> Affine3A {
        let skin = &self.skins[skin];
        matrices[skin.joints[joint]] * skin.inverse_binds[joint]
    }

    fn pose_vertices(
        &self,
        part: &Part,
        matrices: &[Affine3A],
        weights: &[f32],
        PosedVertices { points: out, joints: joint_matrices }: &mut PosedVertices,
    ) {
        let mesh = &self.meshes[part.mesh];
        out.clone_from(&mesh.positions);
        for (morph, &weight) in mesh.morphs.iter().zip(own_weights(part, weights)) {
            if weight != 0.0 {
                out.iter_mut().zip(&morph.positions).for_each(|(point, by)| *point += *by * weight);
            }
        }
        let Some(skin) = part.skin else {
            let placement = placement(part, matrices);
            return out.iter_mut().for_each(|point| *point = placement.transform_point3(*point));
        };
        let needed = 0..self.bounds[part.mesh].joints_needed();
        joint_matrices.clear();
        joint_matrices.extend(needed.map(|joint| self.joint_matrix(skin, joint, matrices)));
        for ((point, joints), weights) in out.iter_mut().zip(&mesh.joints).zip(&mesh.weights) {
            let pulls = joints.iter().zip(weights.to_array()).map(|(&joint, weight)| {
                joint_matrices[usize::from(joint)].transform_point3a((*point).into()) * weight
            });
            *point = pulls.sum::<Vec3A>().into();
        }
    }
}

fn own_weights<'a>(part: &Part, weights: &'a [f32]) -> &'a [f32] {
    weights.get(part.morph_weights.clone()).unwrap_or_default()
}

fn placement(part: &Part, matrices: &[Affine3A]) -> Affine3A {
    part.instance.map_or(matrices[part.node], |instance| matrices[part.node] * instance)
}

fn may_hit(bounds: &Aabb, origin: Vec3, direction: Vec3) -> bool {
    let slack = (bounds.half_size() + bounds.center().abs() + origin.abs()).max_element() * 1e-5;
    let (low, high) = (bounds.min - slack - origin, bounds.max + slack - origin);
    let (mut enters, mut leaves) = (0.0, f32::INFINITY);
    for axis in 0..3 {
        let (a, b) = (low[axis] / direction[axis], high[axis] / direction[axis]);
        enters = a.min(b).max(enters);
        leaves = a.max(b).min(leaves);
    }
    !bounds.is_empty() && enters <= leaves
}
