//! What every user of one model shares: its rest pose, and the layout of a pose in the table.
//!
//! ```text
//! a pose:        | skin 0: three words a joint | skin 1 | … | a word for each morph weight |
//! morph targets: | vertex 0: position and normal of target 0, of target 1, … | vertex 1 | … |
//! ```

use std::sync::{Arc, LazyLock};

use dotglade_assets::{Mesh, ModelAsset, Sampler, Texture, TextureUse};
use dotglade_sim::ShapeKind;
use glam::{Affine2, Affine3A, Vec4};

use super::table::{Table, Word, floats, matrix_words};

pub(crate) struct Geometry {
    pub rest_nodes: Vec<Affine3A>,
    pub rest_weights: Vec<f32>,
    pub rest_pose: u32,
    /// Where each skin starts in a pose.
    pub skin_offsets: Vec<u32>,
    pub weights_offset: u32,
    /// The address of each mesh's morph targets.
    pub morphs: Vec<u32>,
    blocks: Vec<(u32, usize)>,
}

impl Geometry {
    pub fn new(model: &ModelAsset, table: &mut Table) -> Self {
        let (rest, mut rest_nodes) = (model.rest_pose(), Vec::new());
        model.node_matrices(&rest, &mut rest_nodes);
        let mut weights_offset = 0;
        let skin_offsets = model.skins.iter().map(|skin| {
            let start = weights_offset;
            weights_offset += skin.joints.len() as u32 * 3;
            start
        });
        let skin_offsets = skin_offsets.collect();

        let mut blocks = Vec::new();
        let mut store = |words: &[Word]| {
            blocks.push((table.store(words), words.len()));
            blocks[blocks.len() - 1].0
        };
        let mut pose = Vec::new();
        write_pose(model, &rest_nodes, &rest.weights, &mut pose);
        let rest_pose = store(&pose);
        let morphs = model.meshes.iter().map(|mesh| store(&morph_words(mesh))).collect();
        Self {
            rest_nodes,
            rest_weights: rest.weights,
            rest_pose,
            skin_offsets,
            weights_offset,
            morphs,
            blocks,
        }
    }

    pub fn free(self, table: &mut Table) {
        for (address, length) in self.blocks {
            table.free(address, length);
        }
    }
}

/// Replaces `out` with what the vertex shader needs of a pose.
pub(super) fn write_pose(
    model: &ModelAsset,
    nodes: &[Affine3A],
    weights: &[f32],
    out: &mut Vec<Word>,
) {
    out.clear();
    for skin in &model.skins {
        for (&joint, inverse_bind) in skin.joints.iter().zip(&skin.inverse_binds) {
            out.extend(matrix_words(&(nodes[joint] * *inverse_bind)));
        }
    }
    out.extend(weights.iter().map(|&weight| floats(Vec4::splat(weight))));
}

fn morph_words(mesh: &Mesh) -> Vec<Word> {
    (0..mesh.positions.len())
        .flat_map(|vertex| mesh.morphs.iter().map(move |target| (target, vertex)))
        .flat_map(|(target, vertex)| {
            [&target.positions, &target.normals].map(|deltas| deltas.get(vertex))
        })
        .map(|delta| floats(delta.copied().unwrap_or_default().extend(0.0)))
        .collect()
}

fn built_in(mesh: Mesh) -> ModelAsset {
    ModelAsset::from_mesh(mesh).expect("the built-in meshes are valid")
}

pub(super) fn shape_model(kind: ShapeKind) -> &'static Arc<ModelAsset> {
    macro_rules! once {
        ($mesh:ident) => {{
            static MODEL: LazyLock<Arc<ModelAsset>> =
                LazyLock::new(|| Arc::new(built_in(Mesh::$mesh())));
            &MODEL
        }};
    }
    match kind {
        ShapeKind::Sphere => once!(sphere),
        ShapeKind::Plane => once!(plane),
        ShapeKind::Cylinder => once!(cylinder),
        ShapeKind::Capsule => once!(capsule),
        ShapeKind::Ramp => once!(ramp),
        _ => once!(cube),
    }
}

/// A chequered cube, which stands in for a model that did not load.
pub(super) fn placeholder_model() -> &'static Arc<ModelAsset> {
    static MODEL: LazyLock<Arc<ModelAsset>> = LazyLock::new(|| {
        let mut model = built_in(Mesh::cube());
        model.surfaces[0].unlit = true;
        model.surfaces[0].texture = Some(whole_texture(Texture::placeholder(), false));
        Arc::new(model)
    });
    &MODEL
}

/// How the images that a material names are read.
pub(crate) fn material_sampler(smooth: bool) -> Sampler {
    Sampler { smooth_mag: smooth, smooth_min: smooth, mipmaps: Some(smooth), ..Sampler::default() }
}

pub(super) fn whole_texture(texture: Arc<Texture>, smooth: bool) -> TextureUse {
    TextureUse { texture, sampler: material_sampler(smooth), transform: Affine2::IDENTITY }
}
