//! Chooses how a font is fitted to the texel grid at one size.

use std::f32::consts::TAU;

use glam::Vec2;
use skrifa::instance::{Location, Size};
use skrifa::outline::{DrawSettings, Engine, HintingInstance, HintingOptions, Target};
use skrifa::{GlyphId, MetadataProvider};

use crate::Font;
use crate::outline::Outline;

/// How well outlines must agree with a grid, out of 1, to be taken as drawn on it.
const ON_GRID: f32 = 0.7;
/// The same for stems that instructions have put on the texels.
const FITTED: f32 = 0.9;
/// No letters can be drawn on a coarser grid.
const MIN_DOTS_PER_EM: f32 = 5.0;

pub(crate) enum Hinting {
    /// A pixel font at a size that it was drawn for, with this many texels to a dot.
    OnGrid(f32),
    /// The font's own instructions, when they were written for black and white.
    Instructed(HintingInstance),
    /// The autohinter, in both axes.
    Automatic(HintingInstance),
    /// A pixel font at another size, or a font that cannot be hinted.
    Unhinted,
}

impl Hinting {
    pub fn choose(font: &Font, size: f32, location: &Location) -> Self {
        let outlines = font.file().outline_glyphs();
        let instance = |engine| {
            let options = HintingOptions { engine, target: Target::Mono };
            HintingInstance::new(&outlines, Size::new(size), location, options).ok()
        };
        // Round letters, since only a pixel font draws those with level and upright sides.
        let round_letters = Self::Unhinted.outlines_of("aosS2", font, size, location);
        let is_on_grid = |pitch: &f32| {
            let agreements = round_letters.iter().map(|letter| find_grid(letter.sides(), *pitch).0);
            agreements.sum::<f32>() > ON_GRID * round_letters.len() as f32
        };
        let dots = (1..=(size / MIN_DOTS_PER_EM) as u32).map(|texels| texels as f32);
        if let Some(dot) = dots.rev().find(is_on_grid) {
            return Self::OnGrid(dot);
        }
        // All level and upright sides agree on so coarse a grid. Hinting would pull dots apart.
        if is_on_grid(&(size * 100.0)) {
            return Self::Unhinted;
        }
        // Most instructions today fit only heights, and leave upright stems between texels.
        let is_placed = |hinting: &Self| hinting.stems_lie_on_texels(font, size, location);
        let instructed = instance(Engine::Interpreter).map(Self::Instructed);
        instructed
            .filter(is_placed)
            .or_else(|| instance(Engine::Auto(Some(font.autohint_styles()))).map(Self::Automatic))
            .unwrap_or(Self::Unhinted)
    }

    pub fn outline(
        &self,
        font: &Font,
        glyph: GlyphId,
        size: f32,
        location: &Location,
    ) -> Option<Outline> {
        let settings = match self {
            Self::Instructed(hints) | Self::Automatic(hints) => DrawSettings::hinted(hints, false),
            Self::OnGrid(_) | Self::Unhinted => DrawSettings::unhinted(Size::new(size), location),
        };
        let mut outline = Outline::read(font, glyph, settings, size)?;
        if let Self::OnGrid(dot) = *self {
            // Some pixel fonts centre each glyph in its cell, between the dots if need be.
            let (agreement, offset) = find_grid(outline.sides(), dot);
            if agreement > ON_GRID {
                let snap = |point: &mut Vec2| *point = ((*point - offset) / dot).round() * dot;
                outline.contours.iter_mut().flatten().for_each(snap);
            }
        }
        Some(outline)
    }

    fn outlines_of(
        &self,
        sample: &str,
        font: &Font,
        size: f32,
        location: &Location,
    ) -> Vec<Outline> {
        let characters = font.file().charmap();
        let glyphs = sample.chars().filter_map(|character| characters.map(character));
        glyphs.filter_map(|glyph| self.outline(font, glyph, size, location)).collect()
    }

    fn stems_lie_on_texels(&self, font: &Font, size: f32, location: &Location) -> bool {
        let outlines = self.outlines_of("HELT", font, size, location);
        find_grid(outlines.iter().flat_map(Outline::sides), 1.0).0 > FITTED
    }
}

/// How well the sides agree on a grid of this pitch, from 0 to 1, and that grid's offset.
///
/// Each level or upright side votes by its length for its place between two lines, as an angle.
fn find_grid(sides: impl Iterator<Item = (Vec2, Vec2)>, pitch: f32) -> (f32, Vec2) {
    let (mut votes, mut lengths) = ([Vec2::ZERO; 2], Vec2::splat(f32::EPSILON));
    for (from, to) in sides {
        let span = (to - from).abs();
        for axis in 0..2 {
            lengths[axis] += span[1 - axis];
            if span[axis] <= span[1 - axis] / 16.0 {
                votes[axis] += Vec2::from_angle(from[axis] / pitch * TAU) * span[1 - axis];
            }
        }
    }
    // A grid that is half a dot off always moves the same way, so that baselines stay level.
    let offset = votes.map(|vote| ((vote.to_angle() / TAU + 0.25).rem_euclid(1.0) - 0.25) * pitch);
    ((Vec2::from(votes.map(Vec2::length)) / lengths).min_element(), offset.into())
}
