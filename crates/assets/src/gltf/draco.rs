//! Primitives packed with `KHR_draco_mesh_compression`.

use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, MeshDecoder};

use super::accessor::{Component, Values};
use super::document::{Accessor, Shape, Whole};
use super::fault::Result;
use super::limits::Budget;

/// About what the decoder holds for each face while it works.
const BYTES_PER_FACE: usize = 64;

pub struct DracoMesh(draco_core::Mesh);

impl DracoMesh {
    pub fn unpack(source: &[u8], budget: &mut Budget) -> Result<Self> {
        budget.spend(source.len(), 1)?;
        let limits = DecodeLimits::default()
            .with_max_faces(budget.left() / BYTES_PER_FACE as u64)
            .with_max_points(budget.left() / BYTES_PER_FACE as u64)
            .with_max_decoded_bytes(budget.left());
        let mut mesh = draco_core::Mesh::new();
        let decoded = MeshDecoder::new()
            .decode(&mut DecoderBuffer::new(source).with_limits(limits), &mut mesh);
        decoded.map_err(|error| match error.kind() {
            ErrorKind::LimitExceeded => format!("the packed mesh is too large: {error}"),
            _ => format!("the packed data is damaged or cut short: {error}"),
        })?;
        budget.spend(mesh.num_faces(), BYTES_PER_FACE)?;
        for id in 0..mesh.num_attributes() {
            budget.spend(mesh.attribute(id).buffer().data_size(), 1)?;
        }
        Ok(Self(mesh))
    }

    pub fn indices(&self) -> Vec<u32> {
        self.0.faces().as_flattened().iter().map(|point| point.0).collect()
    }

    /// An attribute's values, which `accessor` describes. Its count is not used: packing may split
    /// vertices, and not every exporter counts them again.
    pub fn values(
        &self,
        Whole(id): Whole,
        accessor: &Accessor,
        allowed: &[Shape],
        budget: &mut Budget,
    ) -> Result<Values> {
        let attribute = self.0.attribute_by_unique_id(id as u32);
        let attribute = attribute.ok_or_else(|| format!("the Draco data has no attribute {id}"))?;
        let (width, packed_width) =
            (accessor.width(allowed)?, usize::from(attribute.num_components()));
        if width != packed_width {
            return Err(format!(
                "it has {width} components, but the Draco data has {packed_width}"
            ));
        }
        budget.spend(self.0.num_points(), width * size_of::<f32>())?;
        let mut numbers = attribute.read_f32s(self.0.num_points(), width);
        if accessor.normalized && attribute.data_type().is_integral() {
            let component = Component::new(accessor.component_type)?;
            numbers.iter_mut().for_each(|number| *number = component.normalize(*number));
        }
        Values::new(numbers.into(), width)
    }
}
