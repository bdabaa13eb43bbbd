//! Models: a tree of nodes, and the meshes, lights and cameras on them.

use std::ops::Range;

use glam::{Affine3A, Vec3};

use crate::posed::MeshBounds;
use crate::{Clip, Mesh, Pose, Problem, Surface, Trs};

/// A place in a model's tree.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// Its name in the file, which may be empty or shared with other nodes.
    pub name: String,
    /// Always an earlier node.
    pub parent: Option<usize>,
    /// Its transform when no clip plays.
    pub rest: Trs,
    /// Where the weights of its mesh's morph targets lie in [`Pose::weights`].
    pub morph_weights: Range<usize>,
}

/// The joints that bend a mesh.
#[derive(Clone, Debug, PartialEq)]
pub struct Skin {
    /// Nodes.
    pub joints: Vec<usize>,
    /// For each joint, from the mesh's space to the joint's.
    pub inverse_binds: Vec<Affine3A>,
}

/// One mesh with one surface on one node.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// Into [`ModelAsset::nodes`].
    pub node: usize,
    /// Into [`ModelAsset::meshes`].
    pub mesh: usize,
    /// Into [`ModelAsset::surfaces`].
    pub surface: usize,
    /// Into [`ModelAsset::skins`]. The joints alone place a skinned part: its node does not.
    pub skin: Option<usize>,
    /// For one of many copies on a node: its transform relative to that node.
    pub instance: Option<Affine3A>,
    /// Into [`Pose::weights`]: one for each of the mesh's morph targets.
    pub morph_weights: Range<usize>,
}

/// The shape of a model's light. It shines along its node's -Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    /// Parallel rays.
    Sun,
    /// In all directions.
    Point,
    /// In a cone.
    Spot {
        /// The half angle at which it starts to fade, in radians.
        inner: f32,
        /// The half angle at which it ends, in radians.
        outer: f32,
    },
}

/// A light in a model.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelLight {
    /// Into [`ModelAsset::nodes`].
    pub node: usize,
    /// Its shape.
    pub kind: LightKind,
    /// In linear light.
    pub color: Vec3,
    /// As in the file: lux for a sun, otherwise candela.
    pub intensity: f32,
    /// How far it reaches, if the file says.
    pub range: Option<f32>,
}

/// A camera's projection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// Far things are smaller.
    Perspective {
        /// In radians.
        vertical_fov: f32,
    },
    /// Far things keep their size.
    Orthographic {
        /// Half the height in view.
        half_height: f32,
    },
}

/// A camera in a model. It looks along its node's -Z.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelCamera {
    /// Into [`ModelAsset::nodes`].
    pub node: usize,
    /// Its projection.
    pub lens: Lens,
}

/// The default scene of a glTF file, or a mesh made in code.
///
/// Bounds are measured when it is made: to change the geometry, make a new one.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelAsset {
    /// A parent comes before its children.
    #[doc(hidden)]
    pub nodes: Vec<Node>,
    /// The meshes that parts use. None is empty.
    #[doc(hidden)]
    pub meshes: Vec<Mesh>,
    /// The surfaces that parts use.
    #[doc(hidden)]
    pub surfaces: Vec<Surface>,
    /// The skins that parts use.
    #[doc(hidden)]
    pub skins: Vec<Skin>,
    /// What is drawn.
    #[doc(hidden)]
    pub parts: Vec<Part>,
    /// The lights.
    #[doc(hidden)]
    pub lights: Vec<ModelLight>,
    /// The cameras.
    #[doc(hidden)]
    pub cameras: Vec<ModelCamera>,
    /// The animations, in the file's order.
    #[doc(hidden)]
    pub clips: Vec<Clip>,
    pub(crate) rest_weights: Vec<f32>,
    /// One for each mesh.
    pub(crate) bounds: Vec<MeshBounds>,
}

impl ModelAsset {
    /// A plain white model of one mesh. Triangles with no normals are shaded flat.
    pub fn from_mesh(mut mesh: Mesh) -> Result<Self, Problem> {
        let problem = |cause: &str| Problem::new("", format!("a mesh made in code: {cause}"));
        if !mesh.joints.is_empty() || !mesh.weights.is_empty() {
            return Err(problem("it has no skin, so it cannot have joints or weights"));
        }
        if mesh.indices.is_empty() && !mesh.positions.is_empty() {
            return Err(problem("it has positions but no indices"));
        }
        mesh.prepare().map_err(|cause| problem(&cause))?;
        let morph_weights = 0..mesh.morphs.len();
        let node = Node { morph_weights: morph_weights.clone(), ..Node::default() };
        let mut model = Self::of_nodes(vec![node], vec![0.0; mesh.morphs.len()]);
        model.surfaces.push(Surface::default());
        if mesh.indices.is_empty() {
            return Ok(model);
        }
        model.bounds.push(MeshBounds::new(&mesh));
        model.meshes.push(mesh);
        model.parts.push(Part {
            node: 0,
            mesh: 0,
            surface: 0,
            skin: None,
            instance: None,
            morph_weights,
        });
        Ok(model)
    }

    pub(crate) fn of_nodes(nodes: Vec<Node>, rest_weights: Vec<f32>) -> Self {
        Self {
            nodes,
            meshes: Vec::new(),
            surfaces: Vec::new(),
            skins: Vec::new(),
            parts: Vec::new(),
            lights: Vec::new(),
            cameras: Vec::new(),
            clips: Vec::new(),
            rest_weights,
            bounds: Vec::new(),
        }
    }

    /// The pose that the file stores.
    #[doc(hidden)]
    pub fn rest_pose(&self) -> Pose {
        let nodes = self.nodes.iter().map(|node| node.rest).collect();
        Pose { nodes, weights: self.rest_weights.clone() }
    }

    /// Fills `out` with each node's transform in the model's space. Nodes that `pose` lacks rest.
    #[doc(hidden)]
    pub fn node_matrices(&self, pose: &Pose, out: &mut Vec<Affine3A>) {
        out.clear();
        out.reserve(self.nodes.len());
        for (index, node) in self.nodes.iter().enumerate() {
            let local = pose.nodes.get(index).unwrap_or(&node.rest).to_affine();
            out.push(node.parent.map_or(local, |parent| out[parent] * local));
        }
    }

    /// How many triangles are drawn.
    pub fn triangles(&self) -> usize {
        self.parts.iter().map(|part| self.meshes[part.mesh].triangles().len()).sum()
    }
}
