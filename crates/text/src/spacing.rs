//! Puts shaped glyphs on whole texels, and spaces letters.
//!
//! Rounding each advance alone makes some pairs touch and others gape. So it is the designed space
//! between two glyphs' ink that is rounded, and the result is checked against the texels themselves.

use glam::Vec2;

use crate::hinting::Hinting;
use crate::paragraph::{Cluster, Glyph, Kind, Paragraph};
use crate::pixel_glyph::PixelGlyph;
use crate::strike::Strike;

/// Outlines that are closer than this many texels were drawn to join.
const JOINED: f32 = 0.02;
/// In ems. Narrower spaces are meant to be hardly seen.
const NARROWEST_WORD_SPACE: f32 = 0.15;
/// In ems. Letters are at least a texel apart, so a small font's own space may not part its words.
const LEAST_WORD_GAP: f32 = 0.25;
/// In texels. A gap this wide is seen at any size.
const CLEAR_WORD_GAP: f32 = 4.0;

/// The outermost glyph with an advance on one side of a cluster.
#[derive(Clone, Copy)]
struct Side<'a> {
    glyph: &'a PixelGlyph,
    /// Its origin from that side of the cluster, as shaped and on texels.
    design: Vec2,
    placed: Vec2,
    /// Whether its advance is to be trusted over the space about its ink.
    keeps_advance: bool,
    /// A pixel font is spaced as it was drawn, and a hinted monospaced one keeps its columns.
    is_fixed: bool,
    is_cursive: bool,
}

/// Makes every origin, width and gap whole.
pub(crate) fn snap_to_texels<'a>(
    paragraph: &mut Paragraph,
    size: f32,
    strike_of: impl Fn(usize) -> &'a Strike,
) {
    let mut previous: Option<([Side; 2], u8)> = None;
    // The sides of the last glyph of a word, and how far the pen has come since.
    let mut word_end: Option<([Side; 2], f32)> = None;
    let mut is_after_space = false;
    for cluster in &mut paragraph.clusters {
        let glyphs = &mut paragraph.glyphs[cluster.glyphs.clone()];
        let design_width = cluster.width;
        let sides = snap_cluster(cluster, glyphs, strike_of(cluster.font));
        if let (Some((before, level)), Some(sides)) = (previous, sides)
            && level == cluster.level
        {
            let (left, right) =
                if cluster.is_right_to_left() { (sides, before) } else { (before, sides) };
            cluster.gap = gap_between(left[1], right[0]);
        }
        if cluster.kind == Kind::Space {
            is_after_space = design_width >= size * NARROWEST_WORD_SPACE;
            word_end = word_end.map(|(sides, since)| (sides, since + cluster.gap + cluster.width));
        } else if cluster.kind != Kind::Invisible {
            if let (Some((before, since)), Some(sides)) = (word_end, sides)
                && is_after_space
                && previous.is_some_and(|(_, level)| level == cluster.level)
            {
                let (left, right) =
                    if cluster.is_right_to_left() { (sides, before) } else { (before, sides) };
                cluster.gap = cluster.gap.max(least_word_gap(left[1], right[0], size) - since);
            }
            (word_end, is_after_space) = (sides.map(|sides| (sides, 0.0)), false);
        }
        if cluster.kind != Kind::Invisible {
            previous = sides.map(|sides| (sides, cluster.level));
        }
    }
}

/// Gives the cluster's left and right sides, unless it has no glyph with an advance.
fn snap_cluster<'a>(
    cluster: &mut Cluster,
    glyphs: &mut [Glyph],
    strike: &'a Strike,
) -> Option<[Side<'a>; 2]> {
    let made = |glyph: &Glyph| {
        strike.pixel_glyph(glyph.id).expect("glyphs are prepared before they are spaced")
    };
    let design_width = cluster.width;
    let side = |glyph: &Glyph, placed_x: f32| Side {
        glyph: made(glyph),
        design: glyph.origin,
        placed: Vec2::new(placed_x, glyph.origin.y.round()),
        keeps_advance: cluster.kind == Kind::Tabular
            || made(glyph).is_blank()
            || strike.is_monospaced
            || matches!(strike.hinting, Hinting::OnGrid(_) | Hinting::Instructed(_)),
        is_fixed: match strike.hinting {
            Hinting::OnGrid(_) => true,
            Hinting::Unhinted => false,
            Hinting::Instructed(_) | Hinting::Automatic(_) => strike.is_monospaced,
        },
        is_cursive: cluster.kind == Kind::Cursive,
    };
    let Some(first) = glyphs.iter().find(|glyph| !glyph.is_mark).map(|glyph| side(glyph, 0.0))
    else {
        glyphs.iter_mut().for_each(|glyph| glyph.origin = glyph.origin.round());
        cluster.width = design_width.round();
        return None;
    };
    let mut last = first;
    let mut has_passed_first = false;
    for glyph in glyphs {
        if glyph.is_mark {
            let drift = |glyph: &PixelGlyph| glyph.left_shift.midpoint(glyph.right_shift);
            let follow = Vec2::X * (drift(last.glyph) - drift(made(glyph)));
            glyph.origin = last.placed + (glyph.origin - last.design + follow).round();
            continue;
        }
        if std::mem::replace(&mut has_passed_first, true) {
            let next = side(glyph, 0.0);
            last = side(glyph, last.placed.x + distance(last, next));
        }
        glyph.origin = last.placed;
    }
    // The shaper makes spaces that a font lacks from its plain one, with another advance.
    let is_space = cluster.kind == Kind::Space;
    cluster.width =
        if is_space { design_width.round() } else { last.placed.x + last.glyph.advance };
    last.design.x -= design_width;
    last.placed.x -= cluster.width;
    Some([first, last])
}

fn gap_between(left: Side, right: Side) -> f32 {
    distance(left, right) + left.placed.x - right.placed.x
}

/// The least room between two words' clusters that leaves a clear gap between their ink.
fn least_word_gap(left: Side, right: Side, size: f32) -> f32 {
    let contact =
        left.glyph.profile.contact(&right.glyph.profile, right.placed.y - left.placed.y, 1);
    let clear = (size * LEAST_WORD_GAP).ceil().min(CLEAR_WORD_GAP);
    let contact = contact.filter(|_| !left.is_fixed);
    contact.map_or(f32::MIN, |contact| contact + clear + left.placed.x - right.placed.x)
}

/// The whole texels between two neighbours' origins.
fn distance(left: Side, right: Side) -> f32 {
    let (a, b) = (left.glyph, right.glyph);
    let design = right.design - left.design;
    let after = if left.keeps_advance { a.advance - a.design_advance } else { a.right_shift };
    let before = if right.keeps_advance { 0.0 } else { b.left_shift };
    let wanted = (design.x + after - before).round();
    if left.is_fixed && right.is_fixed {
        return wanted;
    }
    let Some(contact) = a.profile.contact(&b.profile, right.placed.y - left.placed.y, 1) else {
        return wanted;
    };
    if wanted > contact && !left.is_cursive && design.x > a.design_advance {
        return wanted;
    }
    let design_contact = a.design_profile.contact(&b.design_profile, design.y, 0);
    if design_contact.is_some_and(|contact| design.x - contact < JOINED) {
        wanted.min(contact)
    } else {
        wanted.max(contact + 1.0)
    }
}

pub(crate) fn add_letter_spacing(paragraph: &mut Paragraph, spacing: f32) {
    let mut previous = None;
    for cluster in paragraph.clusters.iter_mut().filter(|cluster| cluster.kind != Kind::Invisible) {
        if previous
            .is_some_and(|previous| previous != Kind::Cursive || cluster.kind != Kind::Cursive)
        {
            cluster.gap += spacing;
        }
        previous = Some(cluster.kind);
    }
}
