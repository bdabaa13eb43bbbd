//! The UI's quads and the glyph atlas on the device.

use dotglade_sim::{GlyphAtlas, Quad, UiPicture};
use wgpu::BufferUsages;

use super::Gpu;
use super::streams::Stream;
use super::targets::{ENCODED, create_texture, size_of_view, whole_view};

pub(super) const QUAD_LAYOUT: [Option<wgpu::VertexBufferLayout>; 1] = [Some(
    wgpu::VertexBufferLayout {
        array_stride: size_of::<Quad>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4,
            6 => Float32x2, 7 => Unorm8x4, 8 => Uint32,
        ],
    },
)];

pub(crate) struct GpuOverlay {
    pub quads: Stream,
    pub lines: Stream,
    pub glyphs: Option<wgpu::TextureView>,
}

impl GpuOverlay {
    pub fn new(gpu: &Gpu) -> Self {
        let [quads, lines] = [(); 2].map(|()| Stream::new(gpu, BufferUsages::VERTEX, 4096));
        Self { quads, lines, glyphs: None }
    }

    /// Sends what has changed, or everything. Returns how many quads that was.
    pub fn upload_quads(&mut self, gpu: &Gpu, ui: &mut UiPicture, everything: bool) -> usize {
        /// Past this many separate writes, one that spans them all is quicker.
        const MOST_WRITES: usize = 64;
        let mut changed = std::mem::take(&mut ui.changed);
        let count = ui.quads.len() as u32;
        let mut sent = 0;
        if everything || size_of_val(&ui.quads[..]) as u64 > self.quads.buffer.size() {
            self.quads.write(gpu, bytemuck::cast_slice(&ui.quads));
            sent = ui.quads.len();
        } else {
            if changed.len() > MOST_WRITES {
                let all = changed.drain(..).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
                changed.extend(all);
            }
            for range in &changed {
                let quads =
                    &ui.quads[range.start.min(count) as usize..range.end.min(count) as usize];
                let offset = u64::from(range.start.min(count)) * size_of::<Quad>() as u64;
                gpu.queue.write_buffer(&self.quads.buffer, offset, bytemuck::cast_slice(quads));
                sent += quads.len();
            }
        }
        changed.clear();
        ui.changed = changed;
        sent
    }

    /// Returns whether any changed.
    pub fn upload_glyphs(&mut self, gpu: &Gpu, atlas: &mut GlyphAtlas, everything: bool) -> bool {
        let (size, mut rows) = (atlas.size(), atlas.take_changed_rows());
        self.glyphs.take_if(|view| everything || size_of_view(view) != size);
        if size.min_element() == 0 {
            return false;
        }
        let view = self.glyphs.get_or_insert_with(|| {
            rows = 0..size.y;
            whole_view(&create_texture(
                gpu,
                "glyphs",
                [size.x, size.y, 1],
                1,
                ENCODED,
                wgpu::TextureUsages::COPY_DST,
            ))
        });
        if !rows.is_empty() {
            let origin = wgpu::Origin3d { x: 0, y: rows.start, z: 0 };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() },
                atlas.pixels()[(rows.start * size.x) as usize..(rows.end * size.x) as usize]
                    .as_flattened(),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(size.x * 4),
                    ..Default::default()
                },
                wgpu::Extent3d {
                    width: size.x,
                    height: rows.end - rows.start,
                    depth_or_array_layers: 1,
                },
            );
        }
        !rows.is_empty()
    }
}
