//! What the UI hands to the renderer: a list of quads that is kept from frame to frame.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use dotglade_assets::Texture;
use glam::{Vec2, Vec4};

/// What a quad's coordinates count, from a top left corner, with Y down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    /// UI texels, from the window's corner. They are drawn small and then enlarged.
    Texels,
    /// The texels of the world's picture, which scroll with it.
    World,
    /// The window's pixels.
    Pixels,
}

/// One parallelogram. A cell is covered if its centre is inside, so quads that share an edge leave
/// no seam. One that is all zeros draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// The top left corner.
    pub origin: Vec2,
    /// From there to the top right corner.
    pub across: Vec2,
    /// From there to the bottom left corner.
    pub down: Vec2,
    /// How many times the source is laid side by side, across and down. The last may be cut.
    pub repeat: Vec2,
    /// Left, top, right and bottom in the pixels of the image or the glyph atlas. Swapping two flips.
    pub source: Vec4,
    /// Left, top, right and bottom of what may be drawn.
    pub clip: Vec4,
    /// A second clip, which may be turned. A point `p` is kept if both parts of
    /// `p.x * turned_clip.xy + p.y * turned_clip.zw + turned_clip_offset` are from 0 to 1.
    pub turned_clip: Vec4,
    /// For an image, a radial fill: its centre, its start in turns clockwise from the top, and how
    /// many turns it sweeps, negative for anticlockwise. A sweep of 1 or more keeps everything.
    /// For a distance field, in atlas pixels: the distance between the field's 0 and its 1, how far
    /// the glyph is grown, and the width over which its border fades.
    pub detail: Vec4,
    /// See [`turned_clip`](Self::turned_clip).
    pub turned_clip_offset: Vec2,
    /// sRGB and straight alpha. It multiplies an image.
    pub color: [u8; 4],
    /// One of the constants below.
    pub kind: u32,
}

impl Quad {
    /// The colour alone.
    pub const SOLID: u32 = 0;
    /// The run's image, with sharp pixels.
    pub const SHARP_IMAGE: u32 = 1;
    /// The run's image, filtered.
    pub const SMOOTH_IMAGE: u32 = 2;
    /// The glyph atlas's alpha, with sharp pixels.
    pub const PIXEL_GLYPH: u32 = 3;
    /// The median of the glyph atlas's colours, which keeps corners sharp.
    pub const FIELD_GLYPH: u32 = 4;
    /// The true distance in the glyph atlas's alpha, for outlines, shadows and glows.
    pub const FIELD_HALO: u32 = 5;

    /// A white quad of no size that nothing clips, to start from.
    pub const PLAIN: Self = Self {
        origin: Vec2::ZERO,
        across: Vec2::ZERO,
        down: Vec2::ZERO,
        repeat: Vec2::ONE,
        source: Vec4::ZERO,
        clip: Vec4::new(f32::MIN, f32::MIN, f32::MAX, f32::MAX),
        turned_clip: Vec4::ZERO,
        detail: Vec4::W,
        turned_clip_offset: Vec2::ZERO,
        color: [255; 4],
        kind: Self::SOLID,
    };
}

/// Quads that one draw call draws. Solid quads and glyphs fit in a run of any image.
#[derive(Clone, Debug)]
pub struct Run {
    /// Each change between the two grids of texels, or from them to pixels, costs a pass.
    pub grid: Grid,
    /// What the image quads among them show.
    pub image: Option<Arc<Texture>>,
    /// Into [`UiPicture::quads`].
    pub quads: Range<u32>,
}

/// Everything that the UI shows.
#[derive(Default)]
pub struct UiPicture {
    /// How many of the window's pixels a cell of [`Grid::Texels`] is wide.
    pub pixels_per_unit: f32,
    /// The quads.
    pub quads: Vec<Quad>,
    /// From back to front.
    pub runs: Vec<Run>,
    /// The quads that were written since the renderer last emptied this. They may overlap.
    pub changed: Vec<Range<u32>>,
}
