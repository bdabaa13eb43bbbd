//! Accessors: typed, perhaps interleaved and perhaps sparse arrays in buffer views.

use std::sync::Arc;

use super::Reader;
use super::buffers::Bytes;
use super::document::{Accessor, Shape, Sparse, Whole};
use super::fault::{Placed, Result, lookup, visit};
use super::limits::MOST_UNBACKED_ELEMENTS;

/// An accessor's elements, end to end. All are finite.
#[derive(Clone)]
pub struct Values {
    pub numbers: Arc<[f32]>,
    /// The numbers in one element.
    pub width: usize,
}

impl Values {
    pub fn new(numbers: Arc<[f32]>, width: usize) -> Result<Self> {
        match numbers.iter().position(|number| !number.is_finite()) {
            Some(at) => Err(format!("element {} is NaN or infinite", at / width)),
            None => Ok(Self { numbers, width }),
        }
    }

    pub fn count(&self) -> usize {
        self.numbers.len() / self.width
    }

    pub fn element(&self, index: usize) -> &[f32] {
        &self.numbers[index * self.width..][..self.width]
    }
}

#[derive(Clone, Copy)]
pub enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    pub fn new(Whole(code): Whole) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(format!("{code} is not a componentType")),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// What a value of a `normalized` accessor means.
    pub fn normalize(self, value: f32) -> f32 {
        match self {
            Self::I8 => (value / 127.0).max(-1.0),
            Self::U8 => value / 255.0,
            Self::I16 => (value / 32767.0).max(-1.0),
            Self::U16 => value / 65535.0,
            Self::U32 => value / u32::MAX as f32,
            Self::F32 => value,
        }
    }

    fn to_floats(self, bytes: &[u8], finish: impl Fn(f32) -> f32) -> Arc<[f32]> {
        fn each<const N: usize>(bytes: &[u8], read: impl Fn([u8; N]) -> f32) -> Arc<[f32]> {
            bytes.as_chunks().0.iter().map(|&number| read(number)).collect()
        }
        match self {
            Self::I8 => each(bytes, |number| finish(i8::from_le_bytes(number).into())),
            Self::U8 => each(bytes, |number| finish(u8::from_le_bytes(number).into())),
            Self::I16 => each(bytes, |number| finish(i16::from_le_bytes(number).into())),
            Self::U16 => each(bytes, |number| finish(u16::from_le_bytes(number).into())),
            Self::U32 => each(bytes, |number| finish(u32::from_le_bytes(number) as f32)),
            Self::F32 => each(bytes, f32::from_le_bytes),
        }
    }

    fn to_indices(self, bytes: &[u8]) -> Result<Vec<u32>> {
        Ok(match self {
            Self::U8 => bytes.iter().map(|&index| index.into()).collect(),
            Self::U16 => {
                bytes.as_chunks().0.iter().map(|&index| u16::from_le_bytes(index).into()).collect()
            }
            Self::U32 => {
                bytes.as_chunks().0.iter().map(|&index| u32::from_le_bytes(index)).collect()
            }
            _ => return Err("indices must be unsigned integers".into()),
        })
    }
}

impl Accessor {
    /// The numbers in one element, if it has one of the shapes that its use allows.
    pub fn width(&self, allowed: &[Shape]) -> Result<usize> {
        if !allowed.contains(&self.shape) {
            let name = |shape: &Shape| format!("{shape:?}").to_uppercase();
            let names: Vec<_> = allowed.iter().map(name).collect();
            return Err(format!(
                "its type is {}, where {} is needed",
                name(&self.shape),
                names.join(" or ")
            ));
        }
        Ok(match self.shape {
            Shape::Scalar => 1,
            Shape::Vec2 => 2,
            Shape::Vec3 => 3,
            Shape::Vec4 | Shape::Mat2 => 4,
            Shape::Mat3 => 9,
            Shape::Mat4 => 16,
        })
    }
}

impl Reader<'_, '_> {
    pub fn values(&mut self, index: Whole, allowed: &[Shape]) -> Result<Values> {
        visit(&self.document.accessors, "accessor", index, |accessor| {
            let width = accessor.width(allowed)?;
            if let Some(values) = self.accessors.get(&index.0) {
                return Ok(values.clone());
            }
            let component = Component::new(accessor.component_type)?;
            let bytes = self.elements(accessor, width, component)?;
            let numbers = match accessor.normalized {
                true => component.to_floats(&bytes, |value| component.normalize(value)),
                false => component.to_floats(&bytes, |value| value),
            };
            let values = Values::new(numbers, width)?;
            self.accessors.insert(index.0, values.clone());
            Ok(values)
        })
    }

    pub fn indices(&mut self, index: Whole) -> Result<Vec<u32>> {
        visit(&self.document.accessors, "accessor", index, |accessor| {
            let component = Component::new(accessor.component_type)?;
            component.to_indices(&self.elements(
                accessor,
                accessor.width(&[Shape::Scalar])?,
                component,
            )?)
        })
    }

    /// The bytes of the elements with no gaps, and with sparse changes made.
    fn elements(
        &mut self,
        accessor: &Accessor,
        width: usize,
        component: Component,
    ) -> Result<Vec<u8>> {
        let (count, size) = (accessor.count.0, width * component.size());
        let mut elements = if let Some(view) = accessor.buffer_view {
            let stride =
                match lookup(&self.document.buffer_views, "buffer view", view)?.byte_stride.0 {
                    0 => size,
                    stride if stride >= size => stride,
                    stride => {
                        return Err(format!(
                            "a byteStride of {stride} is less than an element's {size} bytes"
                        ));
                    }
                };
            let bytes = self.run(view, accessor.byte_offset, count, size, stride)?;
            self.budget.spend(count, width * size_of::<f32>())?;
            if stride == size {
                bytes.to_vec()
            } else {
                let mut elements = Vec::with_capacity(count * size);
                bytes
                    .chunks(stride)
                    .for_each(|element| elements.extend_from_slice(&element[..size]));
                elements
            }
        } else if count <= MOST_UNBACKED_ELEMENTS {
            self.budget.spend(count, width * size_of::<f32>())?;
            vec![0; count * size]
        } else {
            return Err(format!(
                "it has {count} elements and no buffer view; the limit for that is {MOST_UNBACKED_ELEMENTS}"
            ));
        };
        if let Some(sparse) = &accessor.sparse {
            self.overwrite(sparse, &mut elements, size).within("sparse")?;
        }
        Ok(elements)
    }

    fn overwrite(&mut self, sparse: &Sparse, elements: &mut [u8], size: usize) -> Result<()> {
        let Sparse { count: Whole(count), indices, values } = sparse;
        let total = elements.len() / size;
        if *count > total {
            return Err(format!("it changes {count} elements of {total}"));
        }
        let component = Component::new(indices.component_type)?;
        let index_size = component.size();
        let places =
            self.run(indices.buffer_view, indices.byte_offset, *count, index_size, index_size)?;
        let values = self.run(values.buffer_view, values.byte_offset, *count, size, size)?;
        for (place, value) in component.to_indices(&places)?.into_iter().zip(values.chunks(size)) {
            if place as usize >= total {
                return Err(format!("index {place} is out of range: there are {total} elements"));
            }
            elements[place as usize * size..][..size].copy_from_slice(value);
        }
        Ok(())
    }

    /// The bytes of a view from the start of the first element to the end of the last.
    fn run(
        &mut self,
        view: Whole,
        Whole(offset): Whole,
        count: usize,
        size: usize,
        stride: usize,
    ) -> Result<Bytes> {
        let bytes = self.view(view)?;
        let length =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        bytes.part(offset, length).map_err(|_| {
            format!(
                "{count} elements from byte {offset} do not fit in the {} bytes of buffer view {}",
                bytes.len(),
                view.0
            )
        })
    }
}
