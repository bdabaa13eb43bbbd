//! The glTF 2.0 importer.
//!
//! The JSON is parsed into plain structs. The default scene is then walked, and whatever it leads
//! to is checked and read once; what nothing leads to, such as a normal map, is never opened.

mod accessor;
mod animation;
mod buffers;
mod container;
mod document;
mod draco;
mod fault;
mod limits;
mod material;
mod meshopt;
mod primitive;
mod scene;
mod tree;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::accessor::Values;
use self::buffers::Bytes;
use self::document::Document;
use self::fault::Placed;
use self::limits::Budget;
use crate::{Asset, AssetPath, Import, ModelAsset, Problem, Texture};

/// One import, with what it has read so far by the file's indices.
struct Reader<'a, 'file> {
    document: &'a Document,
    file: &'a mut Import<'file>,
    budget: Budget,
    binary_chunk: Option<Bytes>,
    siblings: FxHashMap<AssetPath, Bytes>,
    buffers: FxHashMap<usize, fault::Result<Bytes>>,
    unpacked_views: FxHashMap<usize, Bytes>,
    accessors: FxHashMap<usize, Values>,
    images: FxHashMap<usize, Arc<Texture>>,
    counted_textures: FxHashSet<*const Texture>,
    texture_bytes: u64,
}

impl Asset for ModelAsset {
    fn import(file: &mut Import) -> Result<Self, Problem> {
        let bytes = file.bytes()?;
        let budget = Budget::new(bytes.len());
        let (document, binary_chunk) =
            container::open(bytes).map_err(|problem| file.claim(problem))?;
        let mut reader = Reader {
            document: &document,
            file,
            budget,
            binary_chunk,
            siblings: FxHashMap::default(),
            buffers: FxHashMap::default(),
            unpacked_views: FxHashMap::default(),
            accessors: FxHashMap::default(),
            images: FxHashMap::default(),
            counted_textures: FxHashSet::default(),
            texture_bytes: 0,
        };
        reader.model().map_err(|cause| file.problem(cause))
    }
}

impl Reader<'_, '_> {
    fn model(&mut self) -> fault::Result<ModelAsset> {
        let tree = self.tree()?;
        let mut model = self.scene(&tree)?;
        for (index, animation) in self.document.animations.iter().enumerate() {
            model
                .clips
                .push(self.clip(animation, &tree).within(format_args!("animation {index}"))?);
        }
        Ok(model)
    }

    /// Reports a fault that the model loads in spite of.
    fn report(&mut self, cause: String) {
        self.file.report(self.file.problem(cause));
    }
}
