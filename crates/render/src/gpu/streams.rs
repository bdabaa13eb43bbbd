//! Buffers and tables that grow as needed and are written from the CPU.

use std::ops::Range;

use super::targets::{create_texture, whole_view};
use super::{Gpu, GpuError};
use crate::stage::table::{ROW, Word};

/// A buffer that is filled anew in each frame.
pub(crate) struct Stream {
    pub buffer: wgpu::Buffer,
}

impl Stream {
    pub fn new(gpu: &Gpu, usage: wgpu::BufferUsages, size: u64) -> Self {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        Self { buffer: gpu.device.create_buffer(&descriptor) }
    }

    /// Returns whether the buffer is a new one.
    pub fn write(&mut self, gpu: &Gpu, bytes: &[u8]) -> bool {
        let grows = bytes.len() as u64 > self.buffer.size();
        if grows {
            if !gpu.admits_buffer(bytes.len(), "the list of what a frame draws") {
                return false;
            }
            let most = gpu.device.limits().max_buffer_size;
            let size = (bytes.len() as u64).next_power_of_two().min(most);
            *self = Self::new(gpu, self.buffer.usage(), size);
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
        grows
    }
}

/// The GPU's copy of a table.
pub(crate) struct TableTexture {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
}

impl TableTexture {
    pub fn new(gpu: &Gpu, rows: u32) -> Self {
        let usage = wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::COPY_SRC;
        let texture = create_texture(
            gpu,
            "table",
            [ROW as u32, rows, 1],
            1,
            wgpu::TextureFormat::Rgba32Uint,
            usage,
        );
        Self { view: whole_view(&texture), texture }
    }

    /// Makes room for this many words, keeping those it has. Returns whether the texture is new.
    pub fn reserve(&mut self, gpu: &Gpu, words: usize) -> Result<bool, GpuError> {
        let (rows, most) = (words.div_ceil(ROW) as u32, gpu.max_texture_side());
        if rows <= self.texture.height() {
            return Ok(false);
        }
        if rows > most {
            let parts = most as usize * ROW / crate::stage::RECORD_WORDS;
            return Err(GpuError(format!(
                "the scene is too large: this graphics device holds about {parts} meshes"
            )));
        }
        let old = std::mem::replace(self, Self::new(gpu, (rows + (rows / 4).min(128)).min(most)));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_texture(
            old.texture.as_image_copy(),
            self.texture.as_image_copy(),
            old.texture.size(),
        );
        // Now, or it would land on top of the writes that follow.
        gpu.queue.submit([encoder.finish()]);
        Ok(true)
    }

    /// Sends a range of `words` as up to three rectangles: a row's end, whole rows, a row's start.
    pub fn upload(&self, gpu: &Gpu, words: &[Word], mut range: Range<usize>) {
        /// Each write is staged in memory of its own, so a very large one is sent in pieces, and each
        /// piece is waited for.
        const ROWS_AT_ONCE: usize = 128;
        let is_very_large = range.len() > 8 * ROWS_AT_ONCE * ROW;
        while !range.is_empty() {
            let (row, column) = (range.start / ROW, range.start % ROW);
            let width = range.len().min(ROW - column);
            let rows = if width == ROW { (range.len() / ROW).min(ROWS_AT_ONCE) } else { 1 };
            let origin = wgpu::Origin3d { x: column as u32, y: row as u32, z: 0 };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() },
                bytemuck::cast_slice(&words[range.start..][..width * rows]),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some((width * size_of::<Word>()) as u32),
                    ..Default::default()
                },
                wgpu::Extent3d {
                    width: width as u32,
                    height: rows as u32,
                    depth_or_array_layers: 1,
                },
            );
            range.start += width * rows;
            if is_very_large {
                gpu.queue.submit([]);
                // A failure shows at the end of the frame.
                gpu.finish().unwrap_or_default();
            }
        }
    }
}
