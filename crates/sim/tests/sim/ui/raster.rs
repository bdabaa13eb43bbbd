//! Draws a `UiPicture` on the CPU, from what `Quad`'s documentation says.

use std::f32::consts::TAU;

use dotglade_sim::{Grid, Quad};
use glam::{Mat2, Vec2, Vec4Swizzles};

use super::Page;

pub const BLANK: [u8; 4] = [0; 4];

#[derive(PartialEq)]
pub struct Drawing {
    width: u32,
    pixels: Vec<[u8; 4]>,
    /// How many quads drew on each pixel.
    pub coats: Vec<u32>,
}

impl Drawing {
    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.width + x) as usize]
    }

    pub fn all(&self) -> impl Iterator<Item = (u32, u32, [u8; 4])> {
        (0..).zip(&self.pixels).map(|(at, pixel)| (at % self.width, at / self.width, *pixel))
    }

    pub fn inked(&self) -> impl Iterator<Item = (u32, u32, [u8; 4])> {
        self.all().filter(|(.., pixel)| *pixel != BLANK)
    }

    /// Left, top, right and bottom of what was drawn.
    pub fn extent(&self) -> [u32; 4] {
        self.inked().fold([u32::MAX, u32::MAX, 0, 0], |[left, top, right, bottom], (x, y, _)| {
            [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
        })
    }

    #[track_caller]
    pub fn assert_is(&self, expected: impl Fn(u32, u32) -> [u8; 4]) {
        for (x, y, pixel) in self.all() {
            assert_eq!(pixel, expected(x, y), "at {x}, {y}");
        }
    }
}

impl Page {
    /// The frontmost colour of each of the window's pixels. Nothing is blended or filtered.
    pub fn draw(&mut self) -> Drawing {
        self.update();
        let (screen, (picture, atlas)) = (self.screen, self.ui.drawn());
        let (width, count) = (screen.window.x as u32, screen.window.element_product() as usize);
        let mut drawing = Drawing { width, pixels: vec![BLANK; count], coats: vec![0; count] };
        for run in &picture.runs {
            let (corner, side) = match run.grid {
                Grid::Texels => (Vec2::ZERO, picture.pixels_per_unit),
                Grid::World => (screen.world_corner, screen.world_pixels_per_texel),
                Grid::Pixels => (Vec2::ZERO, 1.0),
            };
            let quads = &picture.quads[run.quads.start as usize..run.quads.end as usize];
            for (quad, at) in quads.iter().flat_map(|quad| (0..count).map(move |at| (quad, at))) {
                let pixel = Vec2::new((at as u32 % width) as f32, (at as u32 / width) as f32) + 0.5;
                let Some(source) = sample(quad, ((pixel - corner) / side).floor() + 0.5) else {
                    continue;
                };
                let index = |width: u32| (source.y as u32 * width + source.x as u32) as usize;
                let field = |level: u8| {
                    let distance = (f32::from(level) / 255.0 - 0.5) * quad.detail.x;
                    if distance + quad.detail.y + quad.detail.z / 2.0 > 0.0 {
                        [255; 4]
                    } else {
                        BLANK
                    }
                };
                let glyph = || atlas.pixels()[index(atlas.size().x)];
                let texel = match (quad.kind, &run.image) {
                    (Quad::SOLID, _) => [255; 4],
                    (Quad::PIXEL_GLYPH, _) => [255, 255, 255, glyph()[3]],
                    (Quad::FIELD_HALO, _) => field(glyph()[3]),
                    (Quad::FIELD_GLYPH, _) => {
                        let [red, green, blue, _] = glyph();
                        field(red.min(green).max(red.max(green).min(blue)))
                    }
                    (_, image) => {
                        let image = image.as_ref().expect("an image quad's run has an image");
                        image.levels[0][index(image.width) * 4..][..4].try_into().unwrap()
                    }
                };
                let color = [0, 1, 2, 3]
                    .map(|i| (u32::from(texel[i]) * u32::from(quad.color[i]) / 255) as u8);
                if color[3] > 0 {
                    drawing.pixels[at] = color;
                    drawing.coats[at] += 1;
                }
            }
        }
        drawing
    }
}

/// The point of the source that the quad shows at a cell's centre.
fn sample(quad: &Quad, centre: Vec2) -> Option<Vec2> {
    let within = |point: Vec2, min: Vec2, max: Vec2| (point.cmpge(min) & point.cmplt(max)).all();
    let share = Mat2::from_cols(quad.across, quad.down).inverse() * (centre - quad.origin);
    let turned = centre.x * quad.turned_clip.xy() + centre.y * quad.turned_clip.zw();
    let from_middle = centre - quad.detail.xy();
    let turn = from_middle.x.atan2(-from_middle.y) / TAU - quad.detail.z;
    let is_swept = (turn * quad.detail.w.signum()).rem_euclid(1.0) < quad.detail.w.abs();
    let is_kept = within(share, Vec2::ZERO, Vec2::ONE)
        && within(centre, quad.clip.xy(), quad.clip.zw())
        && within(turned + quad.turned_clip_offset, Vec2::ZERO, Vec2::ONE)
        && (quad.kind > Quad::SMOOTH_IMAGE || quad.detail.w >= 1.0 || is_swept);
    let (from, to) = (quad.source.xy(), quad.source.zw());
    is_kept.then(|| from + (to - from) * (share * quad.repeat).fract())
}
