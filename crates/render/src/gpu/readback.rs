//! Brings a picture, or other bytes, back from the device.

use glam::UVec2;

use super::{Gpu, GpuError};

/// A picture in memory.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: u32,
    height: u32,
    rgb: Vec<[u8; 3]>,
}

impl Picture {
    /// Its columns and rows.
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.width, self.height)
    }

    /// Its sRGB pixels, row by row from the top.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.rgb
    }

    /// The pixel in column `x` and row `y`.
    ///
    /// # Panics
    /// If that is outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        assert!(x < self.width && y < self.height, "({x}, {y}) is outside the {self:?}");
        self.rgb[(y * self.width + x) as usize]
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "picture of {} × {}", self.width, self.height)
    }
}

pub(crate) fn read_picture(
    gpu: &Gpu,
    texture: &wgpu::Texture,
    corner: UVec2,
    size: UVec2,
) -> Result<Picture, GpuError> {
    let stride = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let bytes = read_back(gpu, u64::from(stride) * u64::from(size.y), |encoder, buffer| {
        encoder.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 },
                ..texture.as_image_copy()
            },
            wgpu::TexelCopyBufferInfo {
                buffer,
                layout: wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(stride),
                    ..Default::default()
                },
            },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
    })?;
    let rows =
        bytes.chunks(stride as usize).flat_map(|row| &row.as_chunks::<4>().0[..size.x as usize]);
    Ok(Picture {
        width: size.x,
        height: size.y,
        rgb: rows.map(|&[r, g, b, _]| [r, g, b]).collect(),
    })
}

/// The bytes that `copy` puts in a buffer. It waits for the device, which a browser does not allow.
pub(super) fn read_back(
    gpu: &Gpu,
    size: u64,
    copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
) -> Result<wgpu::BufferView, GpuError> {
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("readback"),
        size,
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    // Mesa's software GL may copy a picture that passes have read and then drawn again too early.
    gpu.finish()?;
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    copy(&mut encoder, &buffer);
    gpu.queue.submit([encoder.finish()]);
    let (mapped, wait) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |_| mapped.send(()).unwrap_or_default());
    gpu.finish()?;
    // Another thread that shares the device may be the one that runs the callback.
    wait.recv().unwrap_or_default();
    let bytes = buffer.get_mapped_range(..);
    bytes.map_err(|error| GpuError(format!("the device's answer could not be read: {error}")))
}
