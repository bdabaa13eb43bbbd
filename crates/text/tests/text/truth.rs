//! Outlines read by another parser, and filled by another rasteriser.

use glam::{IVec2, Vec2};
use ttf_parser::{Face, OutlineBuilder};
use zeno::{Command, Mask, Vector};

const PIECES: u16 = 24;

/// A glyph in pixels from its origin, with Y down.
pub struct Truth {
    contours: Vec<Vec<Vec2>>,
}

impl Truth {
    pub fn new(face: &Face, character: char, size: f32) -> Self {
        let mut truth = Self { contours: Vec::new() };
        face.outline_glyph(face.glyph_index(character).unwrap(), &mut truth).unwrap();
        let scale = Vec2::new(size, -size) / f32::from(face.units_per_em());
        truth.contours.iter_mut().flatten().for_each(|point| *point *= scale);
        truth
    }

    /// Whether each cell is at least half covered, with the glyph's origin at `origin`.
    pub fn fill(&self, origin: Vec2) -> impl Fn(IVec2) -> bool + use<> {
        self.covers(origin, 128)
    }

    /// The same for a coverage of at least `least` out of 255.
    pub fn covers(&self, origin: Vec2, least: u8) -> impl Fn(IVec2) -> bool + use<> {
        const SIDE: i32 = 1024;
        let point = |at: &Vec2| Vector::from((*at + origin + SIDE as f32 / 4.0).to_array());
        let mut path = Vec::new();
        for contour in &self.contours {
            path.push(Command::MoveTo(point(&contour[0])));
            path.extend(contour[1..].iter().map(|at| Command::LineTo(point(at))));
            path.push(Command::Close);
        }
        let (mask, _) = Mask::new(&path).size(SIDE as u32, SIDE as u32).render();
        move |cell| mask[((cell.y + SIDE / 4) * SIDE + cell.x + SIDE / 4) as usize] >= least
    }

    pub fn distance(&self, point: Vec2) -> f32 {
        let sides = self.contours.iter().flat_map(|contour| contour.windows(2));
        let to_side = |side: &[Vec2]| {
            let along = (point - side[0]).dot(side[1] - side[0])
                / side[0].distance_squared(side[1]).max(1e-9);
            side[0].lerp(side[1], along.clamp(0.0, 1.0)).distance(point)
        };
        sides.map(to_side).fold(f32::INFINITY, f32::min)
    }

    fn curve(&mut self, controls: &[(f32, f32)]) {
        let contour = self.contours.last_mut().unwrap();
        let start = *contour.last().unwrap();
        for piece in 1..=PIECES {
            let mut points: Vec<_> =
                [start].into_iter().chain(controls.iter().map(|&at| at.into())).collect();
            while points.len() > 1 {
                let t = f32::from(piece) / f32::from(PIECES);
                points = points.windows(2).map(|pair| pair[0].lerp(pair[1], t)).collect();
            }
            contour.push(points[0]);
        }
    }
}

impl OutlineBuilder for Truth {
    fn move_to(&mut self, x: f32, y: f32) {
        self.contours.push(vec![Vec2::new(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.contours.last_mut().unwrap().push(Vec2::new(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.curve(&[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.curve(&[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        let contour = self.contours.last_mut().unwrap();
        contour.push(contour[0]);
    }
}

/// From the top of a line to its baseline.
pub fn baseline(face: &Face, size: f32) -> f32 {
    (f32::from(face.ascender()) + f32::from(face.line_gap()) / 2.0) * size
        / f32::from(face.units_per_em())
}
