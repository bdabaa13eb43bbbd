//! Multi-channel distance fields, with the true distance in alpha.

use fdsm::bezier::scanline::FillRule;
use fdsm::bezier::{Point, Segment};
use fdsm::correct_error::{ErrorCorrectionConfig, correct_error_mtsdf};
use fdsm::render::correct_sign_mtsdf;
use fdsm::shape::{ColoredContour, ColoredSegment, Contour, Shape};
use glam::{UVec2, Vec2, Vec3};
use i_overlay::float::simplify::SimplifyShape;
use image::{Rgba, Rgba32FImage};

use crate::outline::Outline;

/// The atlas pixels to an em of each resolution, and the largest size that it is used for.
const RESOLUTIONS: [(u16, f32); 3] = [(48, 64.0), (96, 256.0), (192, f32::INFINITY)];
/// How many atlas pixels a field may reach past its glyph.
const MARGINS: [u16; 7] = [4, 8, 12, 16, 24, 36, 52];
/// The sine of the least turn that is a corner. The polygons of curves turn by less.
const CORNER: f64 = 0.5;
const SMALLEST_SQUARE: u32 = 4;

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
        let sides: Vec<_> = shape.contours.iter().flat_map(|contour| &contour.segments).collect();
        self.measure(&mut image, UVec2::ZERO, self.size.max_element().next_power_of_two(), &sides);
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

    /// Fills a square of the image, quartering it until few sides can be nearest to any of it.
    fn measure(
        &self,
        image: &mut Rgba32FImage,
        corner: UVec2,
        side: u32,
        sides: &[&ColoredSegment],
    ) {
        let end = (corner + side).min(self.size);
        if corner.cmpge(end).any() {
            return;
        }
        let (sides, clearance) = sides_near(corner.as_vec2() + 0.5, end.as_vec2() - 0.5, sides);
        let is_far = f64::from(clearance) > self.range / 2.0;
        if side > SMALLEST_SQUARE && !is_far {
            for quarter in [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE] {
                self.measure(image, corner + quarter * side / 2, side / 2, &sides);
            }
            return;
        }
        let segments = sides.into_iter().copied().collect();
        let near = Shape { contours: vec![ColoredContour { segments }] }.prepare();
        let value_at = |x: u32, y: u32| {
            let point = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
            let [red, green, blue, nearest] = near.distance4(point);
            let [red, green, blue] =
                [red, green, blue].map(|side| side.signed_pseudo_distance(point));
            let distances = [red, green, blue, nearest.value.distance()];
            distances.map(|distance| (distance / self.range + 0.5).clamp(0.0, 1.0) as f32)
        };
        let saturated = is_far.then(|| [value_at(corner.x, corner.y)[3]; 4]);
        for y in corner.y..end.y {
            for x in corner.x..end.x {
                image.put_pixel(x, y, Rgba(saturated.unwrap_or_else(|| value_at(x, y))));
            }
        }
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

/// The sides that may be the nearest of some channel to some point of a box, and how near to the
/// box any side may come.
fn sides_near<'a>(
    min: Vec2,
    max: Vec2,
    sides: &[&'a ColoredSegment],
) -> (Vec<&'a ColoredSegment>, f32) {
    let (middle, diameter) = (min.midpoint(max), min.distance(max) + 1e-3);
    // In each channel, with the channels that a side is not in infinitely far.
    let distances = |side: &&ColoredSegment| {
        let [from, to] = [side.segment.start(), side.segment.end()]
            .map(|at| Vec2::new(at.x as f32, at.y as f32));
        let along = (middle - from).dot(to - from) / from.distance_squared(to).max(1e-12);
        let distance = from.lerp(to, along.clamp(0.0, 1.0)).distance(middle);
        let channels = [side.color.has_red(), side.color.has_green(), side.color.has_blue()];
        Vec3::select(channels.into(), Vec3::splat(distance), Vec3::INFINITY)
    };
    let distances: Vec<_> = sides.iter().map(distances).collect();
    let nearest = distances.iter().copied().fold(Vec3::splat(1e9), Vec3::min);
    let near = sides
        .iter()
        .zip(distances)
        .filter(|(_, distances)| distances.cmple(nearest + diameter).any());
    (near.map(|(&side, _)| side).collect(), nearest.min_element() - diameter / 2.0)
}
