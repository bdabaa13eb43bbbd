//! Cuts DejaVu Sans down to the built-in font, which every game and web download carries.
//!
//! Glyphs keep their numbers and only lose their outlines, so the hinting, kerning and substitution
//! tables stay valid as they are.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use ttf_parser::{Face, Tag};

const KEPT: [RangeInclusive<char>; 21] = [
    ' '..='\u{17f}',         // Basic Latin, Latin-1 and Latin Extended-A
    '\u{1a0}'..='\u{1b0}',   // Vietnamese horns
    '\u{218}'..='\u{21b}',   // Romanian
    '\u{237}'..='\u{237}',   // the j that takes an accent
    '\u{300}'..='\u{328}',   // combining accents
    '\u{384}'..='\u{3ce}',   // Greek
    '\u{400}'..='\u{45f}',   // Cyrillic
    '\u{490}'..='\u{491}',   // Ukrainian
    '\u{1e9e}'..='\u{1ef9}', // the capital sharp s, and Vietnamese
    '\u{2000}'..='\u{203a}', // spaces and punctuation
    '€'..='€',
    '™'..='™',
    '←'..='↕',
    '−'..='∞',
    '≈'..='≈',
    '≠'..='≥',
    '■'..='●',
    '★'..='☆',
    '♠'..='♫',
    '✓'..='✗',
    '\u{fb00}'..='\u{fb06}', // the ligatures that shaping substitutes
];
/// Glyphs that shaping may put in, though no kept character maps to them.
const SUBSTITUTED: [&str; 15] = [
    ".notdef",
    "Acute",
    "Breve",
    "Caron",
    "Circumflex",
    "Dieresis",
    "Dotaccent",
    "Doublegrave",
    "Grave",
    "Hungarumlaut",
    "Ringabove",
    "Tilde",
    "iogonek.dotless",
    "uni0311.case",
    "uni1ECB.dotless",
];
const COPIED_TABLES: [&[u8; 4]; 12] = [
    b"GDEF", b"GPOS", b"GSUB", b"OS/2", b"cvt ", b"fpgm", b"head", b"hhea", b"hmtx", b"maxp",
    b"name", b"prep",
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let face = Face::parse(dejavu::sans::regular(), 0).expect("DejaVu Sans is sound");
    let table = |tag| face.raw_face().table(Tag::from_bytes(tag)).expect("it has this table");
    let places = face.raw_face().table(Tag::from_bytes(b"loca")).expect("it is TrueType");
    let place = |glyph: usize| u32::from_be_bytes(places.as_chunks().0[glyph]) as usize;
    let outline = |glyph: u16| &table(b"glyf")[place(glyph.into())..place(usize::from(glyph) + 1)];

    let mapped = |character| Some((character, face.glyph_index(character)?.0));
    let characters: BTreeMap<char, u16> = KEPT.into_iter().flatten().filter_map(mapped).collect();
    let substituted = SUBSTITUTED.map(|name| face.glyph_index_by_name(name).expect(name).0);
    let mut pending: Vec<u16> = characters.values().copied().chain(substituted).collect();
    let mut kept = BTreeSet::new();
    while let Some(glyph) = pending.pop() {
        if kept.insert(glyph) {
            pending.extend(components(outline(glyph)));
        }
    }

    let mut tables: BTreeMap<_, _> = COPIED_TABLES.map(|tag| (tag, table(tag).to_vec())).into();
    let (mut outlines, mut places) = (Vec::new(), vec![0; 4]);
    let mut metrics = tables.get_mut(b"hmtx").expect("it was copied").chunks_mut(4);
    for glyph in 0..face.number_of_glyphs() {
        let metrics = metrics.next().filter(|_| glyph < face.tables().hhea.number_of_metrics);
        if kept.contains(&glyph) {
            outlines.extend(outline(glyph));
        } else if let Some(metrics) = metrics {
            metrics.fill(0);
        }
        places.extend((outlines.len() as u32).to_be_bytes());
    }
    tables.extend([(b"glyf", outlines), (b"loca", places), (b"cmap", character_map(&characters))]);
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
    std::fs::write(folder.join("built_in.ttf"), font_file(&tables)).expect("OUT_DIR is writable");
}

/// The glyphs that a composite glyph is put together from.
fn components(outline: &[u8]) -> Vec<u16> {
    const LONG_OFFSETS: u16 = 0x01;
    const MORE: u16 = 0x20;
    /// The flag and length of each kind of transform.
    const TRANSFORMS: [(u16, usize); 3] = [(0x08, 2), (0x40, 4), (0x80, 8)];
    let word = |at: usize| u16::from_be_bytes([outline[at], outline[at + 1]]);
    let mut found = Vec::new();
    let is_composite = !outline.is_empty() && word(0).cast_signed() < 0;
    let mut next = is_composite.then_some(10);
    while let Some(at) = next {
        let has = |flag| word(at) & flag != 0;
        found.push(word(at + 2));
        let transform =
            TRANSFORMS.into_iter().find(|&(flag, _)| has(flag)).map_or(0, |kind| kind.1);
        next = has(MORE).then_some(at + if has(LONG_OFFSETS) { 8 } else { 6 } + transform);
    }
    found
}

/// A `cmap` table with one Unicode subtable of format 12.
fn character_map(characters: &BTreeMap<char, u16>) -> Vec<u8> {
    let pairs: Vec<_> =
        characters.iter().map(|(&code, &id)| (code as u32, u32::from(id))).collect();
    let runs = pairs.chunk_by(|a, b| (a.0 + 1, a.1 + 1) == *b);
    let groups: Vec<_> = runs.map(|run| [run[0].0, run[run.len() - 1].0, run[0].1]).collect();
    let count = groups.len() as u32;
    let header = [1, 3 << 16 | 10, 12, 12 << 16, 16 + 12 * count, 0, count];
    header.into_iter().chain(groups.into_iter().flatten()).flat_map(u32::to_be_bytes).collect()
}

/// Checksums and search hints are left at zero: the one reader of this file uses neither.
fn font_file(tables: &BTreeMap<&[u8; 4], Vec<u8>>) -> Vec<u8> {
    let mut directory = vec![0x0001_0000, (tables.len() as u32) << 16, 0];
    let mut body = Vec::new();
    for (tag, table) in tables {
        let offset = 12 + 16 * tables.len() + body.len();
        directory.extend([u32::from_be_bytes(**tag), 0, offset as u32, table.len() as u32]);
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    directory.into_iter().flat_map(u32::to_be_bytes).chain(body).collect()
}
