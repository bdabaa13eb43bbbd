//! The quads of a text: its shadow, glow and outline, and over all of those its faces.

use bytemuck::Zeroable;
use dotglade_assets::Color;
use dotglade_text::{PlacedGlyph, TextLayout};
use glam::{Vec2, Vec4};
use unicode_segmentation::UnicodeSegmentation;

use super::layout::tame;
use super::placement::{Placement, mend_whole, round_edge};
use super::sprite_quads::faded;
use super::{Quad, Text, TextAlign, TextStyle};

/// A pixel effect is a copy of the text for each texel within its reach.
const MOST_PIXEL_REACH: f32 = 8.0;
const MOST_QUADS_WITH_EFFECTS: usize = 1 << 19;

/// How far a text's effects reach from its glyphs, in UI units.
pub(super) struct Effects {
    outline: f32,
    glow: f32,
    blur: f32,
}

impl Effects {
    pub fn of(text: &Text) -> Self {
        let width = |width: Option<f32>| width.map_or(0.0, tame).max(0.0);
        Self {
            outline: width(text.outline.map(|outline| outline.width)),
            glow: width(text.glow.map(|glow| glow.radius)),
            blur: width(text.shadow.map(|shadow| shadow.blur)),
        }
    }

    pub fn reach(&self) -> f32 {
        self.outline + self.glow.max(self.blur / 2.0)
    }
}

/// One copy of all the glyphs, behind their faces. Its lengths are in the layout's units.
struct Layer {
    color: [u8; 4],
    shift: Vec2,
    grown: f32,
    fade: f32,
}

/// A shaped text in its node.
pub(super) struct SetText<'a> {
    text: &'a Text,
    layout: &'a TextLayout,
    placement: &'a Placement,
    fineness: f32,
    /// How many cells a unit of the layout is.
    pub zoom: Vec2,
    /// The text's top left corner, in cells along the node's sides.
    pub corner: Vec2,
}

impl<'a> SetText<'a> {
    pub fn new(
        text: &'a Text,
        (layout, fineness): (&'a TextLayout, f32),
        placement: &'a Placement,
    ) -> Self {
        let across = match text.align {
            TextAlign::Start if layout.is_right_to_left => 1.0,
            TextAlign::Start | TextAlign::Left => 0.0,
            TextAlign::Center => 0.5,
            TextAlign::Right => 1.0,
        };
        let zoom = (placement.zoom / fineness).map(mend_whole);
        let spare = placement.extent - layout.size * zoom;
        let corner = (spare * Vec2::new(across, text.vertical_align.share())).map(round_edge);
        Self { text, layout, placement, fineness, zoom, corner }
    }

    /// Adds the quads of `string`, the same number however much is revealed. Gives how many more to
    /// leave room for, so that a text that grows a little moves no other.
    pub fn paint(
        &self,
        string: &str,
        quads: &mut Vec<Quad>,
        complain: &mut dyn FnMut(String),
    ) -> usize {
        let (text, glyphs) = (self.text, &self.layout.glyphs);
        let mut layers: usize = 0;
        self.for_each_layer(complain, &mut |_| layers += 1);
        if layers.saturating_mul(glyphs.len()) > MOST_QUADS_WITH_EFFECTS {
            complain(
                "this text is too long for its outline, shadow and glow, which are left out".into(),
            );
            layers = 0;
        }
        let first_hidden =
            text.reveal.and_then(|count| string.grapheme_indices(true).nth(count as usize));
        let shown_bytes = first_hidden.map_or(usize::MAX, |(offset, _)| offset);
        let is_pixel = text.style == TextStyle::Pixel;
        let mut add = |glyph: &PlacedGlyph, layer: &Layer, field_kind: u32| {
            quads.push(match glyph.text_offset < shown_bytes {
                true if is_pixel => self.quad(glyph, layer, Quad::PIXEL_GLYPH),
                true => Quad {
                    detail: field_detail(glyph, layer),
                    ..self.quad(glyph, layer, field_kind)
                },
                false => Quad::zeroed(),
            });
        };
        if layers > 0 {
            self.for_each_layer(&mut drop, &mut |layer| {
                glyphs.iter().for_each(|glyph| add(glyph, &layer, Quad::FIELD_HALO));
            });
        }

        let mut end = text.text.len();
        let starts = text.spans.iter().map(|span| {
            end += span.text.len();
            end - span.text.len()
        });
        let starts: Vec<_> = starts.collect();
        for glyph in glyphs {
            let span = starts.partition_point(|&start| start <= glyph.text_offset).checked_sub(1);
            let color = span.and_then(|span| text.spans[span].color).unwrap_or(text.color);
            let color = faded(color, self.placement.inside.opacity);
            add(
                glyph,
                &Layer { color, shift: Vec2::ZERO, grown: 0.0, fade: 0.0 },
                Quad::FIELD_GLYPH,
            );
        }
        (2 + glyphs.len() / 4) * (layers + 1)
    }

    fn quad(&self, glyph: &PlacedGlyph, layer: &Layer, kind: u32) -> Quad {
        let frame = self.placement.frame;
        let size = (glyph.max - glyph.min) * self.zoom;
        Quad {
            origin: frame.transform_point2(self.corner + (glyph.min + layer.shift) * self.zoom),
            across: frame.matrix2.x_axis * size.x,
            down: frame.matrix2.y_axis * size.y,
            source: glyph.source,
            color: layer.color,
            kind,
            ..self.placement.inside.clip.quad()
        }
    }

    /// From back to front.
    fn for_each_layer(&self, complain: &mut dyn FnMut(String), visit: &mut dyn FnMut(Layer)) {
        let (text, opacity) = (self.text, self.placement.inside.opacity);
        let Effects { outline, glow, blur } = Effects::of(text);
        let halos = [
            text.shadow.map(|shadow| (shadow.color, shadow.offset.map(tame), outline, blur)),
            text.glow
                .filter(|_| glow > 0.0)
                .map(|it| (it.color, Vec2::ZERO, outline + glow / 2.0, glow)),
            text.outline.filter(|_| outline > 0.0).map(|it| (it.color, Vec2::ZERO, outline, 0.0)),
        ];
        if text.style == TextStyle::Msdf {
            let layer = |(color, shift, grown, fade)| Layer {
                color: faded(color, opacity),
                shift,
                grown,
                fade,
            };
            return halos.into_iter().flatten().map(layer).for_each(visit);
        }

        if outline + glow > MOST_PIXEL_REACH {
            complain(format!(
                "in the pixel style, an outline and a glow together reach at most \
                 {MOST_PIXEL_REACH} units. Use the msdf style for more"
            ));
        }
        // A glow is never solid, so that it thins out where fewer copies overlap.
        let spreads = [(outline, 1.0), (outline + glow, 0.6), (outline, 1.0)];
        for (halo, (reach, strength)) in halos.into_iter().zip(spreads) {
            let Some((color, shift, ..)) = halo else { continue };
            let whole =
                |length: f32| (length.abs() * self.fineness).round().max((length != 0.0).into());
            let shift = shift.map(|length| whole(length).copysign(length));
            let radius = whole(reach.min(MOST_PIXEL_REACH)) as i32;
            copies(color, opacity * strength, shift, radius).for_each(&mut *visit);
        }
    }
}

/// A layer for each texel of a disc. At a radius of 1, that is the whole square.
fn copies(color: Color, opacity: f32, shift: Vec2, radius: i32) -> impl Iterator<Item = Layer> {
    let square = (-radius..=radius).flat_map(move |y| (-radius..=radius).map(move |x| (x, y)));
    let disc = square.filter(move |(x, y)| x * x + y * y <= radius * radius + radius);
    let shifts = disc.map(move |(x, y)| shift + Vec2::new(x as f32, y as f32));
    let shifts = shifts.filter(move |&shift| radius == 0 || shift != Vec2::ZERO);
    // Beside a stroke, about three copies in eight overlap. Each is thinned so that together they
    // come to the alpha that was asked for.
    let overlapping = (shifts.clone().count() as f32 * 0.375).max(1.0);
    let alpha = color.to_array()[3].clamp(0.0, 1.0) * opacity;
    let color = color.with_alpha(1.0 - (1.0 - alpha).powf(overlapping.recip())).to_bytes();
    shifts.map(move |shift| Layer { color, shift, grown: 0.0, fade: 0.0 })
}

/// The field's range, and the layer's growth and fade in atlas pixels.
fn field_detail(glyph: &PlacedGlyph, layer: &Layer) -> Vec4 {
    let pixels_per_unit = (glyph.source.z - glyph.source.x) / (glyph.max.x - glyph.min.x);
    let (grown, fade) = (layer.grown * pixels_per_unit, layer.fade * pixels_per_unit);
    // Past where the field runs out, a halo would fill its whole quad.
    let (asked, most) = (grown + fade / 2.0, (glyph.field_range / 2.0 - 0.5).max(0.0));
    let kept = if asked > most { most / asked } else { 1.0 };
    Vec4::new(glyph.field_range, grown * kept, fade * kept, 1.0)
}
