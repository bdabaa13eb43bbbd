//! Font files, and the built-in font.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use dotglade_assets::{Asset, Import, Problem};
use fontique::Blob;
use skrifa::instance::{Location, Size};
use skrifa::outline::GlyphStyles;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider, Tag};

const WEIGHT_AXIS: Tag = Tag::new(b"wght");

/// A TrueType or OpenType font, or the first face of a collection.
pub struct Font {
    pub(crate) name: String,
    pub(crate) data: Blob<u8>,
    /// These three are in ems.
    pub(crate) ascent: f32,
    pub(crate) descent: f32,
    pub(crate) line_gap: f32,
    pub(crate) has_weights: bool,
    /// Takes a pass over the whole font, so every size shares it.
    autohint_styles: OnceLock<GlyphStyles>,
}

impl Font {
    /// Reads a font file's bytes. Problems and warnings call it by `name`.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Result<Self, Problem> {
        Self::new(name, bytes.into()).map_err(|cause| Problem::new(name, cause))
    }

    pub(crate) fn built_in() -> &'static Arc<Self> {
        static FONT: LazyLock<Arc<Font>> = LazyLock::new(|| {
            let bytes: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/built_in.ttf"));
            let font = Font::new("the built-in font", Blob::new(Arc::new(bytes)));
            Arc::new(font.expect("the built-in font is sound"))
        });
        &FONT
    }

    fn new(name: &str, data: Blob<u8>) -> Result<Self, String> {
        if data.data().starts_with(b"wOF") {
            return Err("this is a WOFF web font: convert it to TTF or OTF".into());
        }
        let file = FontRef::from_index(data.data(), 0)
            .map_err(|_| "this is not a TrueType or OpenType font")?;
        for record in file.table_directory.table_records() {
            if u64::from(record.offset()) + u64::from(record.length()) > data.len() as u64 {
                let table = record.tag();
                return Err(format!(
                    "the font is cut short: its `{table}` table ends past the file"
                ));
            }
        }
        let broken = |table| format!("the font's `{table}` table is missing or broken");
        let head = file.head().ok().filter(|head| (16..=16384).contains(&head.units_per_em()));
        head.ok_or_else(|| broken("head"))?;
        file.maxp().map_err(|_| broken("maxp"))?;
        file.hmtx().map_err(|_| broken("hmtx"))?;
        if !file.charmap().has_map() {
            return Err("the font has no Unicode character map".into());
        }
        if file.outline_glyphs().format().is_none() {
            return Err("the font has no outlines: bitmap fonts are not supported".into());
        }
        let metrics = file.metrics(Size::unscaled(), &Location::default());
        let em = f32::from(metrics.units_per_em);
        Ok(Self {
            name: name.to_owned(),
            ascent: metrics.ascent.abs() / em,
            descent: metrics.descent.abs() / em,
            line_gap: metrics.leading.max(0.0) / em,
            has_weights: file.axes().get_by_tag(WEIGHT_AXIS).is_some(),
            autohint_styles: OnceLock::new(),
            data,
        })
    }

    /// Differs for every font that was ever read.
    pub(crate) fn id(&self) -> u64 {
        self.data.id()
    }

    pub(crate) fn file(&self) -> FontRef<'_> {
        FontRef::from_index(self.data.data(), 0).expect("it was read when the font was made")
    }

    pub(crate) fn location(&self, weight: Option<f32>) -> Location {
        self.file().axes().location(weight.map(|weight| (WEIGHT_AXIS, weight)))
    }

    pub(crate) fn autohint_styles(&self) -> GlyphStyles {
        self.autohint_styles.get_or_init(|| GlyphStyles::new(&self.file().outline_glyphs())).clone()
    }
}

impl Asset for Font {
    fn import(file: &mut Import) -> Result<Self, Problem> {
        Self::new(&file.path().to_string(), file.bytes()?.into())
            .map_err(|cause| file.problem(cause))
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Font").field(&self.name).finish()
    }
}
