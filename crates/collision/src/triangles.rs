//! The triangles of models, and of shapes.

use dotglade_assets::{ModelAsset, Topology};
use glam::{Mat3, Vec3};
use rapier3d::parry::shape::{Shape, TypedShape};
use rapier3d::parry::transformation::try_convex_hull;

/// How many sides a round shape has, as triangles.
const SIDES: u32 = 16;

#[derive(Default)]
pub(crate) struct Triangles {
    pub points: Vec<Vec3>,
    /// Counter-clockwise, seen from outside.
    pub corners: Vec<[u32; 3]>,
}

impl Triangles {
    /// What a model draws in its rest pose, after `stretch`. Triangles with no area are left out.
    pub fn of_model(model: &ModelAsset, hide: &[String], stretch: Mat3) -> Self {
        let (mut all, mut nodes) = (Self::default(), Vec::new());
        model.node_matrices(&model.rest_pose(), &mut nodes);
        let is_hidden = hidden_nodes(model, hide);
        for part in model.parts.iter().filter(|part| !is_hidden[part.node]) {
            let mesh = &model.meshes[part.mesh];
            if mesh.topology != Topology::Triangles {
                continue;
            }
            let node = nodes[part.node] * part.instance.unwrap_or_default();
            let skin = part.skin.map(|skin| &model.skins[skin]);
            let first = all.points.len() as u32;
            all.points.extend(mesh.positions.iter().enumerate().map(|(vertex, &point)| {
                let Some(skin) = skin else { return stretch * node.transform_point3(point) };
                let pulls = mesh.joints[vertex].iter().zip(mesh.weights[vertex].to_array());
                let pulls = pulls.map(|(&joint, weight)| {
                    let joint = usize::from(joint);
                    let bent = nodes[skin.joints[joint]] * skin.inverse_binds[joint];
                    bent.transform_point3(point) * weight
                });
                stretch * pulls.sum::<Vec3>()
            }));
            let is_node_mirrored = skin.is_none() && node.matrix3.determinant() < 0.0;
            let is_mirrored = is_node_mirrored != (stretch.determinant() < 0.0);
            for &[a, b, c] in mesh.indices.as_chunks().0 {
                let corners = if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|it| it + first);
                let [a, b, c] = corners.map(|corner| all.points[corner as usize]);
                if (b - a).cross(c - a).length_squared() > 1e-20 {
                    all.corners.push(corners);
                }
            }
        }
        all
    }

    /// The surface of a shape that is not a mesh already.
    pub fn of_convex(shape: &dyn Shape) -> Self {
        let (points, mut corners) = match shape.as_typed_shape() {
            TypedShape::Cuboid(cuboid) => cuboid.to_trimesh(),
            TypedShape::Ball(ball) => ball.to_trimesh(SIDES, SIDES / 2),
            TypedShape::Capsule(capsule) => capsule.to_trimesh(SIDES, SIDES / 2),
            TypedShape::Cylinder(cylinder) => cylinder.to_trimesh(SIDES),
            // Its own faces merge triangles that are nearly level, and on a fine curve they overlap.
            TypedShape::ConvexPolyhedron(hull) => {
                try_convex_hull(hull.points()).unwrap_or_else(|_| hull.to_trimesh())
            }
            _ => return Self::default(),
        };
        let inside = points.iter().sum::<Vec3>() / points.len() as f32;
        for corners in &mut corners {
            let [a, b, c] = corners.map(|corner| points[corner as usize]);
            if (b - a).cross(c - a).dot(a - inside) < 0.0 {
                corners.swap(1, 2);
            }
        }
        Self { points, corners }
    }

    pub fn iter(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.corners.iter().map(|corners| corners.map(|corner| self.points[corner as usize]))
    }
}

/// As in drawing, a name in another letter case counts only if no node has the name exactly.
fn hidden_nodes(model: &ModelAsset, hide: &[String]) -> Vec<bool> {
    let mut is_hidden = vec![false; model.nodes.len()];
    for name in hide {
        let has_exact = model.nodes.iter().any(|node| node.name == *name);
        for (node, is_hidden) in model.nodes.iter().zip(&mut is_hidden) {
            *is_hidden |= match has_exact {
                true => node.name == *name,
                false => node.name.to_lowercase() == name.to_lowercase(),
            };
        }
    }
    for (index, node) in model.nodes.iter().enumerate() {
        is_hidden[index] |= node.parent.is_some_and(|parent| is_hidden[parent]);
    }
    is_hidden
}
