//! A sprite's image, and the up to nine quads that draw it.

use std::f32::consts::TAU;
use std::sync::Arc;

use bytemuck::Zeroable;
use dotglade_assets::{Assets, Color, Handle, Texture};
use glam::{Vec2, Vec4, Vec4Swizzles};

use super::layout::tame;
use super::placement::{Placement, round_edge};
use super::{Quad, Sprite, SpriteFill};

/// The side of a plain rectangle that is given no size.
const PLAIN_SIDE: f32 = 32.0;

/// What a node's `Sprite` shows.
pub(super) struct Art {
    handle: Option<Handle<Texture>>,
    pub image: Option<Arc<Texture>>,
    is_missing: bool,
    sprite: Sprite,
    /// Of the part that is shown.
    pub size: Vec2,
}

impl Art {
    /// Takes in a node's sprite, and says whether its size changed.
    pub fn read(art: &mut Option<Self>, sprite: Option<&Sprite>, assets: &mut Assets) -> bool {
        let Some(sprite) = sprite else { return art.take().is_some() };
        if art.as_ref().is_some_and(|art| art.sprite == *sprite) {
            return false;
        }
        let old = art.take();
        let old_size = old.as_ref().map(|old| old.size);
        let handle = match old.filter(|old| old.sprite.path == sprite.path) {
            Some(old) => old.handle,
            None => sprite.path.as_ref().map(|path| assets.load(path)),
        };
        let (sprite, size) = (sprite.clone(), Vec2::splat(PLAIN_SIDE));
        let art = art.insert(Self { handle, image: None, is_missing: false, sprite, size });
        art.reload(assets);
        old_size != Some(art.size)
    }

    /// Says whether the image is another than before.
    pub fn reload(&mut self, assets: &Assets) -> bool {
        let Some(handle) = &self.handle else { return false };
        let loaded = assets.get(handle);
        let image = loaded.cloned().unwrap_or_else(Texture::placeholder);
        let is_new = !self.image.as_ref().is_some_and(|old| Arc::ptr_eq(old, &image));
        (self.image, self.is_missing) = (Some(image), loaded.is_none());
        self.size = match self.is_missing {
            true => Vec2::splat(PLAIN_SIDE),
            false => (self.source().zw() - self.source().xy()).abs(),
        };
        is_new
    }

    fn source(&self) -> Vec4 {
        let Some(image) = &self.image else { return Vec4::ZERO };
        let size = Vec2::new(image.width as f32, image.height as f32);
        // A region of the lost image would mean nothing in the placeholder, and might hide it.
        if self.is_missing {
            Vec4::new(0.0, 0.0, size.x, size.y)
        } else {
            self.sprite.source_rect(size)
        }
    }

    /// Adds its quads. Their number does not depend on the fill or the colour.
    pub fn paint(&self, placement: &Placement, quads: &mut Vec<Quad>) {
        let (sprite, frame, source) = (&self.sprite, placement.frame, self.source());
        let kind = match (&self.image, sprite.smooth) {
            (None, _) => Quad::SOLID,
            (_, false) => Quad::SHARP_IMAGE,
            (_, true) => Quad::SMOOTH_IMAGE,
        };
        let color = faded(sprite.color, placement.inside.opacity);
        let filled = fill(sprite, placement).filter(|_| self.size.min_element() > 0.0);
        let is_stretched_whole = self.image.is_none() || self.is_missing;
        let [columns, rows] = [0, 1].map(|axis| {
            let (from, to, extent) = (source[axis], source[axis + 2], placement.extent[axis]);
            if is_stretched_whole {
                return [Some(Band { start: 0.0, end: extent, from, to, repeat: 1.0 }), None, None];
            }
            let borders =
                [sprite.slice[axis], sprite.slice[axis + 2]].map(|side| tame(side).max(0.0));
            bands(from, to, borders, extent, placement.zoom[axis], sprite.tile)
        });
        for row in rows.iter().flatten() {
            quads.extend(columns.iter().flatten().map(|column| match filled {
                Some(filled) if column.end > column.start && row.end > row.start => Quad {
                    origin: frame.transform_point2(Vec2::new(column.start, row.start)),
                    across: frame.matrix2.x_axis * (column.end - column.start),
                    down: frame.matrix2.y_axis * (row.end - row.start),
                    repeat: Vec2::new(column.repeat, row.repeat),
                    source: Vec4::new(column.from, row.from, column.to, row.to),
                    color,
                    kind,
                    ..filled
                },
                _ => Quad::zeroed(),
            }));
        }
    }
}

pub(super) fn faded(color: Color, opacity: f32) -> [u8; 4] {
    color.with_alpha(color.to_array()[3].clamp(0.0, 1.0) * opacity).to_bytes()
}

/// A column or a row of a nine-slice: its cells along the node's side, and its pixels in the image.
#[derive(Clone, Copy)]
struct Band {
    start: f32,
    end: f32,
    from: f32,
    to: f32,
    repeat: f32,
}

fn bands(
    from: f32,
    to: f32,
    borders: [f32; 2],
    extent: f32,
    zoom: f32,
    tile: bool,
) -> [Option<Band>; 3] {
    let (length, way) = ((to - from).abs(), (to - from).signum());
    let [near, far] = if way < 0.0 { [borders[1], borders[0]] } else { borders };
    let fitted = if near + far > length { length / (near + far) } else { 1.0 };
    let (near, far) = (near * fitted, far * fitted);

    // Borders with too little room lose their inner pixels, so that those left keep their size.
    let full = [near, far].map(|border| round_edge(border * zoom));
    let mut cells = full;
    if full[0] + full[1] > extent {
        cells[0] = round_edge(extent * full[0] / (full[0] + full[1])).min(extent);
        cells[1] = extent - cells[0];
    }
    let kept = |side: usize| cells[side] / full[side].max(1.0);
    let (start, end) = (cells[0], extent - cells[1]);

    // Where the borders meet in the image, a pixel next to their seam fills the middle.
    let middle = (length - near - far).max(length.min(1.0));
    let middle_from = from + way * near.min(length - middle);
    let repeat = if tile { (end - start) / (middle * zoom) } else { 1.0 };
    [
        (near > 0.0).then(|| Band {
            start: 0.0,
            end: start,
            from,
            to: from + way * near * kept(0),
            repeat: 1.0,
        }),
        Some(Band { start, end, from: middle_from, to: middle_from + way * middle, repeat }),
        (far > 0.0).then(|| Band {
            start: end,
            end: extent,
            from: to - way * far * kept(1),
            to,
            repeat: 1.0,
        }),
    ]
}

/// A quad that is clipped to what the fill keeps, or `None` if it keeps nothing.
fn fill(sprite: &Sprite, placement: &Placement) -> Option<Quad> {
    let Placement { frame, extent, clip, .. } = *placement;
    let amount = tame(sprite.amount).clamp(0.0, 1.0);
    let (axis, is_from_the_end) = match sprite.fill {
        SpriteFill::None => return Some(clip.quad()),
        SpriteFill::Horizontal => (0, sprite.reverse),
        SpriteFill::Vertical => (1, !sprite.reverse),
        SpriteFill::Radial => {
            let sweep = amount * tame(sprite.fill_arc).clamp(0.0, 360.0) / 360.0;
            let start = Vec2::from_angle(tame(sprite.fill_start).to_radians()).rotate(Vec2::NEG_Y);
            let start = Vec2::NEG_Y.angle_to(frame.transform_vector2(start)) / TAU;
            let is_backward = sprite.reverse != (frame.matrix2.determinant() < 0.0);
            let signed = if is_backward && sweep < 1.0 { -sweep } else { sweep };
            let centre = frame.transform_point2(extent / 2.0);
            let detail = centre.extend(start.rem_euclid(1.0)).extend(signed);
            return (sweep > 0.0).then(|| Quad { detail, ..clip.quad() });
        }
    };
    if amount == 1.0 {
        return Some(clip.quad());
    }
    // The other three sides stand off, so that only the quads decide those edges.
    let (mut min, mut max) = (Vec2::NEG_ONE, extent + 1.0);
    let length = round_edge(extent[axis] * amount);
    match is_from_the_end {
        true => min[axis] = extent[axis] - length,
        false => max[axis] = length,
    }
    (length > 0.0).then(|| clip.within(frame, min, max).quad())
}
