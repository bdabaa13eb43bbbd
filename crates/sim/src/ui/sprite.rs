//! Images and plain rectangles.

use dotglade_assets::{AssetPath, Color};
use dotglade_ecs::{Component, Field};
use glam::{Vec2, Vec4, Vec4Swizzles};

use crate::components::setters;

/// An image or a plain rectangle that covers the entity's `UiNode`, or stands as its `Billboard`.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The image. Without one, the sprite is a rectangle of its colour.
    #[field(asset = "texture")]
    pub path: Option<AssetPath>,
    /// Multiplies the image.
    pub color: Color,
    /// How the sprite is cut back when `amount` is below 1.
    pub fill: SpriteFill,
    /// How much of the fill shows.
    #[field(min = 0.0, max = 1.0)]
    pub amount: f32,
    /// Fills from the right, from the top, or anticlockwise.
    pub reverse: bool,
    /// Where a radial fill starts, in degrees clockwise from the top.
    pub fill_start: f32,
    /// How many degrees a radial fill sweeps when it is full.
    #[field(min = 0.0, max = 360.0)]
    pub fill_arc: f32,
    /// The part of the image to show: x, y, width and height in its pixels.
    #[field(min = 0.0)]
    pub region: Option<Vec4>,
    /// How many frames lie side by side in the image or its region.
    #[field(min = 1)]
    pub columns: u32,
    /// How many rows of frames there are.
    #[field(min = 1)]
    pub rows: u32,
    /// The frame to show, counted from 0 along each row. Past the last, it starts again.
    pub frame: u32,
    /// Swaps left and right.
    pub flip_x: bool,
    /// Swaps top and bottom.
    pub flip_y: bool,
    /// The left, top, right and bottom borders that keep their size, in the image's pixels.
    #[field(min = 0.0, uniform)]
    pub slice: Vec4,
    /// Repeats the image, or what lies between its borders, in place of stretching it.
    pub tile: bool,
    /// Blends the image's pixels in place of keeping them sharp.
    pub smooth: bool,
}

impl Sprite {
    /// The image at `path`, which is relative to the game's assets.
    pub fn new(path: impl Into<AssetPath>) -> Self {
        Self { path: Some(path.into()), ..Self::default() }
    }

    /// A plain rectangle.
    pub fn solid(color: Color) -> Self {
        Self { color, ..Self::default() }
    }

    /// Sets [`fill`](Self::fill) and [`amount`](Self::amount).
    #[must_use]
    pub fn with_fill(self, fill: SpriteFill, amount: f32) -> Self {
        Self { fill, amount, ..self }
    }

    /// Cuts the image into frames.
    #[must_use]
    pub fn with_sheet(self, columns: u32, rows: u32) -> Self {
        Self { columns, rows, ..self }
    }

    /// Left, top, right and bottom of what is shown of an image of this size, in its pixels. A flip
    /// swaps two of them.
    #[doc(hidden)]
    pub fn source_rect(&self, image_size: Vec2) -> Vec4 {
        let within = |point: Vec2| point.clamp(Vec2::ZERO, image_size);
        let (min, max) = match self.region.filter(|region| region.is_finite()) {
            Some(region) => (within(region.xy()), within(region.xy() + region.zw())),
            None => (Vec2::ZERO, image_size),
        };
        let (columns, rows) = (self.columns.max(1), self.rows.max(1));
        let size = (max - min).max(Vec2::ZERO) / Vec2::new(columns as f32, rows as f32);
        let cell = Vec2::new((self.frame % columns) as f32, (self.frame / columns % rows) as f32);
        let (min, max) = (min + cell * size, min + (cell + 1.0) * size);
        let (left, right) = if self.flip_x { (max.x, min.x) } else { (min.x, max.x) };
        let (top, bottom) = if self.flip_y { (max.y, min.y) } else { (min.y, max.y) };
        Vec4::new(left, top, right, bottom)
    }

    pub(super) fn frames(&self) -> u32 {
        self.columns.max(1).saturating_mul(self.rows.max(1))
    }
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            path: None,
            color: Color::WHITE,
            fill: SpriteFill::None,
            amount: 1.0,
            reverse: false,
            fill_start: 0.0,
            fill_arc: 360.0,
            region: None,
            columns: 1,
            rows: 1,
            frame: 0,
            flip_x: false,
            flip_y: false,
            slice: Vec4::ZERO,
            tile: false,
            smooth: false,
        }
    }
}

setters!(Sprite {
    with_color => color: Color,
    with_reverse => reverse: bool,
    with_fill_start => fill_start: f32,
    with_fill_arc => fill_arc: f32,
    with_region => region: Vec4,
    with_frame => frame: u32,
    with_flip_x => flip_x: bool,
    with_flip_y => flip_y: bool,
    with_slice => slice: Vec4,
    with_tile => tile: bool,
    with_smooth => smooth: bool,
});

/// Which part of a sprite its `amount` keeps.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpriteFill {
    /// All of it, whatever the amount.
    #[default]
    None,
    /// From the left.
    Horizontal,
    /// From the bottom.
    Vertical,
    /// Clockwise from the top.
    Radial,
}

/// Plays the frames of the entity's `Sprite`.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlipBook {
    /// The frame that it starts with.
    pub first: u32,
    /// How many frames it plays. 0 plays to the end of the sheet.
    pub count: u32,
    /// Frames a second. 0 pauses.
    #[field(min = 0.0)]
    pub fps: f32,
    /// Whether it starts again. If not, it stays on its last frame.
    pub looping: bool,
    /// How many frames it has played. Set it to 0 to start again.
    #[field(min = 0.0)]
    pub played: f64,
}

impl FlipBook {
    /// Plays the whole sheet at this rate, over and over.
    pub fn new(fps: f32) -> Self {
        Self { fps, ..Self::default() }
    }

    /// Sets [`first`](Self::first) and [`count`](Self::count).
    #[must_use]
    pub fn with_frames(self, first: u32, count: u32) -> Self {
        Self { first, count, ..self }
    }
}

impl Default for FlipBook {
    fn default() -> Self {
        Self { first: 0, count: 0, fps: 12.0, looping: true, played: 0.0 }
    }
}

setters!(FlipBook { with_looping => looping: bool });
