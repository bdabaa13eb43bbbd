//! A node's text as it was shaped, which is kept until something that shaping depends on changes.

use std::sync::Arc;

use dotglade_assets::{Assets, Handle};
use dotglade_ecs::Entity;
use dotglade_text::{Align, Font, GlyphStyle, TextEngine, TextLayout, TextRequest};
use glam::Vec2;

use super::layout::tame;
use super::text_quads::Effects;
use super::{Text, TextAlign, TextStyle};
use crate::complaint_log::ComplaintLog;

/// The fields of a `Text`, besides its string and fonts, that shaping depends on.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    size: f32,
    weight: Option<f32>,
    style: TextStyle,
    threshold: f32,
    reach: f32,
    align: TextAlign,
    line_height: Option<f32>,
    letter_spacing: f32,
}

impl Setting {
    fn of(text: &Text) -> Self {
        Self {
            size: tame(text.size),
            weight: text.weight.map(tame),
            style: text.style,
            threshold: tame(text.threshold),
            // In whole units, so that a pulsing glow seldom shapes anew.
            reach: if text.style == TextStyle::Msdf {
                Effects::of(text).reach().ceil()
            } else {
                0.0
            },
            align: text.align,
            line_height: text.line_height.map(tame),
            letter_spacing: tame(text.letter_spacing),
        }
    }
}

/// What shaping depends on from outside the `Text`.
#[derive(Clone, Copy, PartialEq)]
struct Conditions {
    /// How many of the layout's units make a UI unit.
    fineness: f32,
    max_width: Option<f32>,
    epoch: u32,
}

pub(super) struct Label {
    /// The text and its spans.
    pub string: String,
    pub wrap: bool,
    handles: Vec<Handle<Font>>,
    fonts: Vec<Arc<Font>>,
    setting: Setting,
    shaped: Option<(Conditions, TextLayout)>,
}

impl Label {
    /// Takes in a node's text, and says whether it must be measured again.
    pub fn read(label: &mut Option<Box<Self>>, text: Option<&Text>, assets: &mut Assets) -> bool {
        let Some(text) = text else { return label.take().is_some() };
        let setting = Setting::of(text);
        let paths = || text.font.iter().chain(&text.fallbacks);
        if let Some(label) = label
            && label.setting == setting
            && label.handles.iter().map(Handle::path).eq(paths())
            && text.pieces().try_fold(&*label.string, |rest, piece| rest.strip_prefix(piece))
                == Some("")
        {
            return std::mem::replace(&mut label.wrap, text.wrap) != text.wrap;
        }
        let handles = paths().map(|path| assets.load(path)).collect();
        let (string, wrap) = (text.joined().into_owned(), text.wrap);
        let new = Self { string, wrap, handles, fonts: Vec::new(), setting, shaped: None };
        label.insert(Box::new(new)).reload(assets);
        true
    }

    /// Says whether a font is another than before.
    pub fn reload(&mut self, assets: &Assets) -> bool {
        let fonts = || self.handles.iter().filter_map(|handle| assets.get(handle));
        let is_new = !fonts().map(Arc::as_ptr).eq(self.fonts.iter().map(Arc::as_ptr));
        if is_new {
            self.fonts = fonts().cloned().collect();
            self.shaped = None;
        }
        is_new
    }

    /// In UI units.
    pub fn size(&self) -> Vec2 {
        self.shaped.as_ref().map_or(Vec2::ZERO, |(under, layout)| layout.size / under.fineness)
    }

    /// The layout and how many of its units make a UI unit, unless its glyphs have left the atlas.
    pub fn layout(&self, epoch: u32) -> Option<(&TextLayout, f32)> {
        let (under, layout) = self.shaped.as_ref().filter(|(under, _)| under.epoch == epoch)?;
        Some((layout, under.fineness))
    }

    /// The same once more, with its carets.
    pub fn layout_with_carets(&self, engine: &mut TextEngine) -> Option<(TextLayout, f32)> {
        let (under, _) = self.shaped.as_ref()?;
        Some((engine.layout_with_carets(&self.request(under)), under.fineness))
    }

    fn request(&self, under: &Conditions) -> TextRequest<'_> {
        let Setting { size, weight, threshold, reach, line_height, letter_spacing, .. } =
            self.setting;
        TextRequest {
            text: &self.string,
            fonts: &self.fonts,
            size: size * under.fineness,
            weight,
            style: match self.setting.style {
                TextStyle::Pixel => GlyphStyle::Pixel { threshold },
                TextStyle::Msdf => GlyphStyle::Field { reach },
            },
            max_width: under.max_width,
            align: match self.setting.align {
                TextAlign::Start => Align::Start,
                TextAlign::Left => Align::Left,
                TextAlign::Center => Align::Center,
                TextAlign::Right => Align::Right,
            },
            line_height,
            letter_spacing: letter_spacing * under.fineness,
        }
    }
}

pub(super) struct Typesetter<'a> {
    pub engine: &'a mut TextEngine,
    pub complaints: &'a mut ComplaintLog,
    pub texts_shaped: &'a mut u32,
}

impl Typesetter<'_> {
    /// Shapes a label unless it is shaped for this already, and gives its size in UI units.
    pub fn shape(
        &mut self,
        label: &mut Label,
        entity: Entity,
        cells_per_unit: f32,
        width: Option<f32>,
    ) -> Vec2 {
        // A glyph's pixel is a whole number of cells. Where a unit is not, the glyphs are made a
        // little finer, which keeps both their pixels even and their size right.
        let fineness = match label.setting.style {
            TextStyle::Pixel => cells_per_unit / (cells_per_unit + 1e-3).floor().max(1.0),
            TextStyle::Msdf => 1.0,
        };
        let max_width = width.map(|width| width * fineness);
        let mut under = Conditions { fineness, max_width, epoch: self.engine.epoch() };
        if label.shaped.as_ref().is_none_or(|(old, _)| *old != under) {
            let mut layout = self.engine.layout(&label.request(&under));
            for warning in std::mem::take(&mut layout.warnings) {
                self.complaints.add(entity, "Text", warning);
            }
            under.epoch = self.engine.epoch();
            label.shaped = Some((under, layout));
            *self.texts_shaped = self.texts_shaped.saturating_add(1);
        }
        label.size()
    }
}
