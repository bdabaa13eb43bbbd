//! Buffer views packed with `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use bytemuck::Pod;
use optimesh::{indexcodec, vertexcodec, vertexfilter};

use super::document::{Meshopt, MeshoptFilter as Filter, MeshoptMode as Mode};
use super::fault::Result;
use super::limits::Budget;

pub fn unpack(packed: &Meshopt, source: &[u8], budget: &mut Budget) -> Result<Vec<u8>> {
    let (count, stride) = (packed.count.0, packed.byte_stride.0);
    // The decoders assert these rules of the specification.
    let stride_fits = match (packed.mode, packed.filter) {
        (Mode::Attributes, Filter::None | Filter::Exponential) => {
            stride.is_multiple_of(4) && (4..=256).contains(&stride)
        }
        (Mode::Attributes, Filter::Octahedral | Filter::Color) => matches!(stride, 4 | 8),
        (Mode::Attributes, Filter::Quaternion) => stride == 8,
        (Mode::Triangles | Mode::Indices, Filter::None) => matches!(stride, 2 | 4),
        (Mode::Triangles | Mode::Indices, _) => return Err("indices cannot have a filter".into()),
    };
    if !stride_fits {
        let (mode, filter) = (packed.mode, packed.filter);
        return Err(format!(
            "byteStride {stride} does not suit mode {mode:?} with filter {filter:?}"
        ));
    }
    if matches!(packed.mode, Mode::Triangles) && !count.is_multiple_of(3) {
        return Err(format!("{count} indices do not make whole triangles"));
    }
    // At its best, on data that never changes, the format packs 1,024 bytes into one.
    if (count as u64 * stride as u64) / 1024 > source.len() as u64 {
        return Err(format!("{} bytes cannot hold {count} elements", source.len()));
    }
    let mut bytes = vec![0; budget.spend(count, stride)?];
    let is_sound = match (packed.mode, stride) {
        (Mode::Attributes, _) => {
            vertexcodec::decode_vertex_buffer(&mut bytes, count, stride, source).is_ok()
        }
        (Mode::Triangles, 2) => {
            edit(&mut bytes, |to| indexcodec::decode_index_buffer::<u16>(to, source).is_ok())
        }
        (Mode::Triangles, _) => {
            edit(&mut bytes, |to| indexcodec::decode_index_buffer::<u32>(to, source).is_ok())
        }
        (Mode::Indices, 2) => {
            edit(&mut bytes, |to| indexcodec::decode_index_sequence::<u16>(to, source).is_ok())
        }
        (Mode::Indices, _) => {
            edit(&mut bytes, |to| indexcodec::decode_index_sequence::<u32>(to, source).is_ok())
        }
    };
    if !is_sound {
        return Err("the packed data is damaged or cut short".into());
    }
    match (packed.filter, stride) {
        (Filter::None, _) => {}
        (Filter::Octahedral, 4) => edit(&mut bytes, vertexfilter::decode_filter_oct8),
        (Filter::Octahedral, _) => edit(&mut bytes, vertexfilter::decode_filter_oct16),
        (Filter::Quaternion, _) => edit(&mut bytes, vertexfilter::decode_filter_quat),
        (Filter::Exponential, _) => edit(&mut bytes, vertexfilter::decode_filter_exp),
        (Filter::Color, 4) => vertexfilter::decode_filter_color8(&mut bytes),
        (Filter::Color, _) => edit(&mut bytes, vertexfilter::decode_filter_color16),
    }
    Ok(bytes)
}

/// Works on bytes as wider numbers, through a copy, since they may not be aligned for that.
fn edit<T: Pod, R>(bytes: &mut [u8], work: impl FnOnce(&mut [T]) -> R) -> R {
    let mut numbers: Vec<T> = bytemuck::pod_collect_to_vec(bytes);
    let result = work(&mut numbers);
    bytes.copy_from_slice(bytemuck::cast_slice(&numbers));
    result
}
