//! Multi-channel distance fields, with the true distance in alpha.

use fdsm::bezier::scanline::FillRule;
use fdsm::bezier::{Point, Segment};
use fdsm::correct_error::{ErrorCorrectionConfig, correct_error_mtsdf};
use fdsm::generate::generate_mtsdf;
use fdsm::render::correct_sign_mtsdf;
use fdsm::shape::{ColoredContour, Contour, Shape};
use glam::{UVec2, Vec2};
use i_overlay::float::simplify::SimplifyShape;
use image::Rgba32FImage;

use crate::outline::Outline;

/// The atlas pixels to an em of each resolution, and the largest size that it is used for.
const RESOLUTIONS: [(u16, f32); 3] = [(48, 64.0), (96, 256.0), (192, f32::INFINITY)];
/// How many atlas pixels a field may reach past its glyph.
const MARGINS: [u16; 7] = [4, 8, 12, 16, 24, 36, 52];
/// The sine of the least turn that is a corner. The polygons of curves turn by less.
const CORNER: f64 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FieldScale {
    pub em: u16,
    margin: u16,
}

impl FieldScale {
    /// The finest field that the size calls for and whose widest margin holds the reach.
    pub fn new(size: f32, reach: f32) -> Self {
        let finest = RESOLUTIONS.iter().position(|&(_, largest)| size <= largest).unwrap_or(0);
        let fitting = RESOLUTIONS[..=finest].iter().rev().find_map(|&(em, _)| {
            // Half a unit more is for the smoothing of an edge.
            let needed = (reach + 0.5) * f32::from(em) / size;
            let margin = MARGINS.into_iter().find(|&margin| f32::from(margin) >= needed)?;
            Some(Self { em, margin })
        });
        fitting.unwrap_or(Self { em: RESOLUTIONS[0].0, margin: MARGINS[MARGINS.len() - 1] })
    }

    pub fn range(self) -> f32 {
        2.0 * f32::from(self.margin)
    }
}

/// A field that has been measured, and is yet to be computed.
pub(crate) struct Field<'a> {
    outline: &'a Outline,
    range: f64,
    /// From the glyph's origin, in atlas pixels.
    pub corner: Vec2,
    pub size: UVec2,
}

impl<'a> Field<'a> {
    /// `None` for a blank.
    pub fn around(outline: &'a Outline, scale: FieldScale) -> Option<Self> {
        let (min, max) = outline.bounds();
        let margin = f32::from(scale.margin) + 1.0;
        let corner = min.floor() - margin;
        let size = (max.ceil() + margin - corner).as_uvec2();
        min.cmplt(max).all().then_some(Self { outline, range: scale.range().into(), corner, size })
    }

    pub fn paint(&self) -> Vec<[u8; 4]> {
        let shape = self.merged_shape();
        let prepared = shape.prepare();
        let mut image = Rgba32FImage::new(self.size.x, self.size.y);
        generate_mtsdf(&prepared, self.range, &mut image);
        correct_sign_mtsdf(&mut image, &prepared, FillRule::Nonzero);
        correct_error_mtsdf(
            &mut image,
            &shape,
            &prepared,
            self.range,
            &ErrorCorrectionConfig::default(),
        );
        image.pixels().map(|pixel| pixel.0.map(|value| (value * 255.0 + 0.5) as u8)).collect()
    }

    /// The border of what is filled. Edges buried in an overlap would show as seams.
    fn merged_shape(&self) -> Shape<ColoredContour> {
        let polygon = |contour: &Vec<Vec2>| -> Vec<[f64; 2]> {
            contour.iter().map(|&at| (at - self.corner).as_dvec2().to_array()).collect()
        };
        let polygons: Vec<_> = self.outline.contours.iter().map(polygon).collect();
        let merged = polygons.simplify_shape(i_overlay::core::fill_rule::FillRule::NonZero);
        let contours = merged.iter().flatten().map(|polygon| {
            let corners = polygon.iter().rev().map(|&[x, y]| Point::new(x, y));
            let sides = corners.clone().zip(corners.cycle().skip(1));
            Contour { segments: sides.map(|(from, to)| Segment::line(from, to)).collect() }
        });
        Shape::edge_coloring_simple(Shape { contours: contours.collect() }, CORNER, 0)
    }
}
