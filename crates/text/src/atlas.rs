//! The one image that holds every glyph.

use std::ops::Range;

use etagere::{AtlasAllocator, size2};
use glam::{UVec2, Vec4};

const FIRST_SIDE: u32 = 256;

/// One RGBA8 image of linear data, for both styles. Glyphs keep their places as it grows.
#[derive(Default)]
pub struct GlyphAtlas {
    size: UVec2,
    pixels: Vec<[u8; 4]>,
    changed_rows: Range<u32>,
    /// Packs the largest atlas from its top left corner; the image grows to hold what it hands out.
    packer: Option<AtlasAllocator>,
}

/// There is no room for a glyph.
pub(crate) struct AtlasFull;

impl GlyphAtlas {
    /// The most that it grows to each way, which every device supports.
    pub const MAX_SIDE: u32 = 2048;

    /// Zero until a glyph is made.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Row by row from the top. A pixel glyph's are 0 or 255 in every channel.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// The rows written since the last call, which is all of them after the atlas has grown.
    pub fn take_changed_rows(&mut self) -> Range<u32> {
        std::mem::take(&mut self.changed_rows)
    }

    /// Finds room, and only then asks for the pixels. Gives left, top, right and bottom.
    pub(crate) fn insert(
        &mut self,
        size: UVec2,
        paint: impl FnOnce() -> Vec<[u8; 4]>,
    ) -> Result<Vec4, AtlasFull> {
        let side = Self::MAX_SIDE as i32;
        let packer = self.packer.get_or_insert_with(|| AtlasAllocator::new(size2(side, side)));
        // An empty pixel on every side keeps filtering from reaching a neighbour.
        let padded = size + 2;
        let room = packer.allocate(size2(padded.x as i32, padded.y as i32)).ok_or(AtlasFull)?;
        let corner = UVec2::new(room.rectangle.min.x as u32, room.rectangle.min.y as u32) + 1;
        let end = corner + size;
        self.grow_to_hold(end + 1);
        for (row, y) in paint().chunks(size.x as usize).zip(corner.y..) {
            let start = (y * self.size.x + corner.x) as usize;
            self.pixels[start..start + row.len()].copy_from_slice(row);
        }
        let changed = &self.changed_rows;
        self.changed_rows = if changed.is_empty() {
            corner.y..end.y
        } else {
            changed.start.min(corner.y)..changed.end.max(end.y)
        };
        Ok(Vec4::from((corner.as_vec2(), end.as_vec2())))
    }

    pub(crate) fn clear(&mut self) {
        self.packer = None;
        self.pixels.fill([0; 4]);
        self.changed_rows = 0..self.size.y;
    }

    fn grow_to_hold(&mut self, end: UVec2) {
        let size = end.map(u32::next_power_of_two).max(self.size).max(UVec2::splat(FIRST_SIDE));
        if size == self.size {
            return;
        }
        let mut pixels = vec![[0; 4]; size.element_product() as usize];
        let old_rows = self.pixels.chunks(self.size.x.max(1) as usize);
        for (new, old) in pixels.chunks_mut(size.x as usize).zip(old_rows) {
            new[..old.len()].copy_from_slice(old);
        }
        (self.size, self.pixels, self.changed_rows) = (size, pixels, 0..size.y);
    }
}
