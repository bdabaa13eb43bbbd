//! The `Terrain` component, and edits to its cells.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use dotglade_ecs::Component;
use glam::{IVec2, UVec2, Vec2};

use super::ground::{GRASS, Ground};
use super::rows::Rows;
use dotglade_sim::setters;

/// The most rows, and the most columns.
pub(super) const MAX_SIDE: i32 = 1024;

/// The heights and kinds of a terrain that has no rows of its own.
static KNOLL: LazyLock<[Rows; 2]> = LazyLock::new(|| {
    let rows = [
        ["1222222211111100", ".,,,............"],
        ["2222222221111110", ",,,.##.........."],
        ["2222222221111110", ",,.####........."],
        ["22222222--111100", "...###======...."],
        ["2222222111111100", "....#......=...."],
        ["1222211111111000", "..........==...."],
        ["1111111111||0000", "..........==...."],
        ["1111111100||0000", ".,,.......==...."],
        ["1111110000000000", ",,,,......==...."],
        ["0111100000000000", ".,,......==....."],
        ["0000000000000000", ".......===......"],
        ["0000000000000110", "....====........"],
        ["0000000000001110", "=====........,,."],
        ["0000000000001100", "==..........,,.."],
        ["0000000000000000", ".....::::......."],
        ["0000000000000000", "....:::::::....."],
    ];
    [0, 1].map(|which| Rows::new(rows.map(|row| row[which])))
});

/// Terraces with rounded cliffs, from rows of characters. They are centred on the entity, with
/// columns along +X, rows along +Z and level 0 at its height. With no rows it is a small knoll.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Terrain {
    /// A character for each cell: a level from `0` to `9` and on from `a` to `z`, `-` for a slope
    /// along the row, `|` for a slope along the column, or `.` for no ground.
    #[field(max_len = MAX_SIDE as usize)]
    heights: Rows,
    /// A character for each cell: `.` grass, `,` dark grass, `=` path, `:` sand, `#` stone, `~` mud,
    /// `*` snow, or one from the legend. With none, all is grass.
    #[field(max_len = MAX_SIDE as usize)]
    kinds: Rows,
    /// More kinds of ground, and changes to the built-in ones, each under its character.
    pub legend: BTreeMap<String, Ground>,
    /// The side of a cell, in units.
    #[field(min = 0.001, max = 1000.0)]
    pub cell_size: f32,
    /// The height of a level, in units.
    #[field(min = 0.001, max = 1000.0)]
    pub step_height: f32,
    /// How far the outer edge reaches below level 0, in levels.
    #[field(min = 0.0, max = 36.0)]
    pub skirt: f32,
    /// How much cliffs and borders wander. At 0, a straight row of cells has a straight edge.
    #[field(min = 0.0, max = 1.0)]
    pub roughness: f32,
    /// How much lighter and yellower grassy kinds are at each higher level, which tells terraces apart.
    #[field(min = 0.0, max = 1.0)]
    pub height_tint: f32,
}

impl Default for Terrain {
    fn default() -> Self {
        Self {
            heights: Rows::default(),
            kinds: Rows::default(),
            legend: BTreeMap::new(),
            cell_size: 1.0,
            step_height: 1.0,
            skirt: 1.0,
            roughness: 0.5,
            height_tint: 0.5,
        }
    }
}

setters!(Terrain {
    with_cell_size => cell_size: f32,
    with_step_height => step_height: f32,
    with_skirt => skirt: f32,
    with_roughness => roughness: f32,
    with_height_tint => height_tint: f32,
});

impl Terrain {
    /// Grass with these rows of heights, spelt as in a scene file.
    pub fn new(heights: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { heights: Rows::new(heights), ..Self::default() }
    }

    /// Grass at level 0, with this many columns and rows.
    pub fn flat(size: UVec2) -> Self {
        // One too many is enough to be complained of.
        let size = size.clamp(UVec2::Y, UVec2::splat(MAX_SIDE as u32 + 1)).as_ivec2();
        Self { heights: Rows::filled(size, '0'), ..Self::default() }
    }

    /// Sets the rows of kinds, spelt as in a scene file.
    #[must_use]
    pub fn with_kinds(self, kinds: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { kinds: Rows::new(kinds), ..self }
    }

    /// Adds a kind to the legend.
    #[must_use]
    pub fn with_ground(mut self, kind: char, ground: Ground) -> Self {
        self.legend.insert(kind.into(), ground);
        self
    }

    /// How many columns and rows it has.
    pub fn size(&self) -> UVec2 {
        let [heights, kinds] = self.rows();
        if heights.is_empty() { kinds.size() } else { heights.size() }.as_uvec2()
    }

    /// The middle of a cell, as X and Z in the terrain's own space.
    pub fn cell_center(&self, cell: UVec2) -> Vec2 {
        (cell.as_vec2() + 0.5 - self.size().as_vec2() / 2.0) * self.cell_size
    }

    /// The cell whose square holds a point, given as X and Z in the terrain's own space.
    pub fn cell_at(&self, point: Vec2) -> Option<UVec2> {
        let size = self.size().as_vec2();
        let at = point / self.cell_size + size / 2.0;
        (at.cmpge(Vec2::ZERO) & at.cmplt(size)).all().then(|| at.as_uvec2())
    }

    /// The shape of the cell in that column and row, which count from 0.
    pub fn relief(&self, cell: UVec2) -> Option<Relief> {
        let [heights, _] = self.rows();
        let letter = if heights.is_empty() { Some('0') } else { heights.get(cell.as_ivec2()) };
        letter.filter(|_| self.holds(cell)).and_then(Relief::of)
    }

    /// The character of a cell's kind.
    pub fn kind(&self, cell: UVec2) -> Option<char> {
        self.holds(cell).then(|| self.rows()[1].get(cell.as_ivec2()).unwrap_or(GRASS))
    }

    /// Reshapes a cell. Returns false if there is no such cell, or the level is above 35.
    pub fn set_relief(&mut self, cell: UVec2, relief: Relief) -> bool {
        relief.letter().is_some_and(|letter| self.set(0, '0', cell, letter))
    }

    /// Gives a cell another kind. Returns false if there is no such cell.
    pub fn set_kind(&mut self, cell: UVec2, kind: char) -> bool {
        self.set(1, GRASS, cell, kind)
    }

    /// The heights and the kinds. At most one of them is empty.
    pub(super) fn rows(&self) -> [&Rows; 2] {
        match self.heights.is_empty() && self.kinds.is_empty() {
            true => KNOLL.each_ref(),
            false => [&self.heights, &self.kinds],
        }
    }

    fn holds(&self, cell: UVec2) -> bool {
        cell.cmplt(self.size()).all()
    }

    fn set(&mut self, which: usize, blank: char, cell: UVec2, letter: char) -> bool {
        if !self.holds(cell) {
            return false;
        }
        if self.heights.is_empty() && self.kinds.is_empty() {
            [self.heights, self.kinds] = KNOLL.clone();
        }
        let size: IVec2 = self.size().as_ivec2();
        let rows = if which == 0 { &mut self.heights } else { &mut self.kinds };
        if rows.is_empty() {
            *rows = Rows::filled(size, blank);
        }
        rows.set(cell.as_ivec2(), letter)
    }
}

/// The shape of one cell of a terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relief {
    /// Flat, at a level from 0 to 35.
    Level(u8),
    /// Part of a slope between the nearest flat cells in its row.
    SlopeX,
    /// Part of a slope between the nearest flat cells in its column.
    SlopeZ,
    /// No ground.
    Gap,
}

impl Relief {
    #[inline]
    pub(super) fn of(letter: char) -> Option<Self> {
        match letter {
            '-' => Some(Self::SlopeX),
            '|' => Some(Self::SlopeZ),
            '.' => Some(Self::Gap),
            _ => letter.to_digit(36).map(|level| Self::Level(level as u8)),
        }
    }

    fn letter(self) -> Option<char> {
        match self {
            Self::Level(level) => char::from_digit(level.into(), 36),
            Self::SlopeX => Some('-'),
            Self::SlopeZ => Some('|'),
            Self::Gap => Some('.'),
        }
    }

    /// The way that a slope runs.
    pub(super) fn axis(self) -> Option<IVec2> {
        match self {
            Self::SlopeX => Some(IVec2::X),
            Self::SlopeZ => Some(IVec2::Y),
            _ => None,
        }
    }
}
