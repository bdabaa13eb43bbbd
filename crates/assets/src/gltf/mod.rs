//! The glTF importer.

use crate::{Asset, Import, ModelAsset, Problem};

impl Asset for ModelAsset {
    fn import(file: &mut Import) -> Result<Self, Problem> {
        Err(file.problem("glTF files cannot be imported yet"))
    }
}
