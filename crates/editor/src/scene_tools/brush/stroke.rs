//! What a stroke of the brush does to a terrain's cells.

use dotglade_outdoors::{Ground, Relief, Terrain};
use glam::{IVec2, UVec2, Vec2};

/// A gap counts as the level below the lowest.
const GAP: i32 = -1;
pub(super) const HIGHEST: i32 = 35;
const LONGEST_SLOPE: i32 = 64;
const GRASS: char = '.';
/// The built-in kinds on which no tufts grow.
const BARE_KINDS: &str = "=:#~*";
/// The characters that mown grass may take in the legend.
const MOWN_KINDS: &str = "_'`^mnopq";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effect {
    #[default]
    Raise,
    Lower,
    Flatten,
    Slope,
    Paint(char),
    Sow,
    Mow,
}

impl Effect {
    /// What undo calls a stroke.
    pub fn step_name(self) -> &'static str {
        match self {
            Self::Raise => "Raise ground",
            Self::Lower => "Lower ground",
            Self::Flatten => "Flatten ground",
            Self::Slope => "Lay a slope",
            Self::Paint(_) => "Paint ground",
            Self::Sow => "Sow grass",
            Self::Mow => "Mow grass",
        }
    }

    /// What it does while Shift is held.
    pub fn reversed(self) -> Self {
        match self {
            Self::Raise => Self::Lower,
            Self::Lower => Self::Raise,
            Self::Sow => Self::Mow,
            other => other,
        }
    }
}

/// A point on a terrain, in cells from its first corner.
pub(super) fn on_plan(terrain: &Terrain, local: Vec2) -> Vec2 {
    local / terrain.cell_size + terrain.size().as_vec2() / 2.0
}

/// The cells under a round brush that is `size` cells wide. Some may lie outside the terrain.
pub(super) fn footprint(at: Vec2, size: u32) -> impl Iterator<Item = IVec2> {
    let (first, half) = (first_cell(at, size), size as f32 / 2.0);
    let square =
        (0..size as i32).flat_map(move |z| (0..size as i32).map(move |x| IVec2::new(x, z)));
    let round = square.filter(move |cell| (cell.as_vec2() + 0.5 - half).length() <= half);
    round.map(move |cell| first + cell)
}

fn first_cell(at: Vec2, size: u32) -> IVec2 {
    (at - size as f32 / 2.0 + 0.5).floor().as_ivec2()
}

fn inside(terrain: &Terrain, cell: IVec2) -> Option<UVec2> {
    UVec2::try_from(cell).ok().filter(|cell| cell.cmplt(terrain.size()).all())
}

fn relief(terrain: &Terrain, cell: IVec2) -> Relief {
    inside(terrain, cell).and_then(|cell| terrain.relief(cell)).unwrap_or(Relief::Gap)
}

/// The height of a cell's middle, in levels.
pub(super) fn height(terrain: &Terrain, cell: IVec2) -> f32 {
    match relief(terrain, cell) {
        Relief::Level(level) => level.into(),
        _ => slope_height(terrain, cell).unwrap_or(GAP as f32),
    }
}

/// `None` unless the cell is part of a slope that has a level at each end.
fn slope_height(terrain: &Terrain, cell: IVec2) -> Option<f32> {
    let own = relief(terrain, cell);
    let axis = SLOPES.iter().find(|(slope, _)| *slope == own)?.1;
    let end = |way: IVec2| {
        let steps =
            (1..=LONGEST_SLOPE).find(|&steps| relief(terrain, cell + way * steps) != own)?;
        let Relief::Level(level) = relief(terrain, cell + way * steps) else { return None };
        Some((steps as f32 - 0.5, f32::from(level)))
    };
    let ((before, from), (after, to)) = (end(-axis)?, end(axis)?);
    (before + after <= LONGEST_SLOPE as f32).then(|| from + (to - from) * before / (before + after))
}

const SLOPES: [(Relief, IVec2); 2] = [(Relief::SlopeX, IVec2::X), (Relief::SlopeZ, IVec2::Y)];

pub(super) struct Stroke {
    effect: Effect,
    size: u32,
    pub before: Terrain,
    pub terrain: Terrain,
    start: Vec2,
    last: Vec2,
    /// That of the cell where it began. Raising and lowering go one from it, which makes a terrace.
    level: i32,
}

impl Stroke {
    pub fn new(terrain: &Terrain, effect: Effect, size: u32, start: Vec2) -> Self {
        let level = height(terrain, start.floor().as_ivec2()).round() as i32;
        let (before, terrain) = (terrain.clone(), terrain.clone());
        Self { effect, size, before, terrain, start, last: start, level }
    }

    /// Goes on to a point of the plan, and misses no cell on the way.
    pub fn reach(&mut self, at: Vec2) {
        let margin = Vec2::splat(self.size as f32 + 1.0);
        let at = at.clamp(-margin, self.terrain.size().as_vec2() + margin);
        if self.effect == Effect::Slope {
            return self.lay_slope(at);
        }
        let dabs = (self.last.distance(at) * 2.0).ceil().max(1.0);
        for dab in 0..=dabs as u32 {
            for cell in footprint(self.last.lerp(at, dab as f32 / dabs), self.size) {
                self.dab(cell);
            }
        }
        self.last = at;
    }

    fn dab(&mut self, at: IVec2) -> Option<()> {
        let cell = inside(&self.terrain, at)?;
        let (now, kind) = (height(&self.terrain, at), self.terrain.kind(cell)?);
        let (above, below) = ((self.level + 1).min(HIGHEST), (self.level - 1).max(GAP));
        let is_grassy = match self.terrain.legend.get(&kind.to_string()) {
            Some(Ground { grass: Some(share), .. }) => *share > 0.0,
            _ => !BARE_KINDS.contains(kind),
        };
        let new_kind = match self.effect {
            Effect::Raise if now < above as f32 => return self.set_level(at, above),
            Effect::Lower if now > below as f32 => return self.set_level(at, below),
            Effect::Flatten => return self.set_level(at, self.level),
            Effect::Paint(kind) => kind,
            Effect::Sow if !is_grassy => GRASS,
            Effect::Mow if is_grassy => self.mown_kind()?,
            _ => kind,
        };
        (new_kind != kind && self.terrain.set_kind(cell, new_kind)).then_some(())
    }

    /// A kind with the colour of the terrain's grass and no tufts, which the legend gains if need be.
    fn mown_kind(&mut self) -> Option<char> {
        let legend = &mut self.terrain.legend;
        let mown = legend.get(".").copied().unwrap_or_default().with_grass(0.0);
        let kind = (MOWN_KINDS.chars())
            .find(|kind| legend.get(&kind.to_string()).is_none_or(|listed| *listed == mown))?;
        legend.insert(kind.into(), mown);
        Some(kind)
    }

    fn set_level(&mut self, at: IVec2, level: i32) -> Option<()> {
        self.set_relief(at, u8::try_from(level).map_or(Relief::Gap, Relief::Level))?;
        self.mend_slopes(at);
        Some(())
    }

    fn set_relief(&mut self, at: IVec2, new: Relief) -> Option<()> {
        let cell = inside(&self.terrain, at).filter(|_| relief(&self.terrain, at) != new)?;
        self.terrain.set_relief(cell, new).then_some(())
    }

    /// A slope that has lost an end would be a fault and a hole, so its last cell becomes one.
    fn mend_slopes(&mut self, changed: IVec2) {
        for (slope, way) in SLOPES.into_iter().flat_map(|(it, axis)| [(it, axis), (it, -axis)]) {
            let at = changed + way;
            if relief(&self.terrain, at) == slope && slope_height(&self.terrain, at).is_none() {
                let level = height(&self.before, at).round().max(0.0) as u8;
                self.set_relief(at, Relief::Level(level));
            }
        }
    }

    /// A straight ramp as wide as the brush. With no drag, it runs whichever way there is a step.
    fn lay_slope(&mut self, end: Vec2) {
        let (from, to) = (self.start.floor().as_ivec2(), end.floor().as_ivec2());
        let (first, size) = (first_cell(self.start, self.size), self.size as i32);
        let lanes = |axis: usize| {
            let (low, high) = match from == to {
                true => (first[axis], first[axis] + size - 1),
                false => (from[axis].min(to[axis]), from[axis].max(to[axis])),
            };
            let lane = |across: i32| {
                let cell = |along| [IVec2::new(along, across), IVec2::new(across, along)][axis];
                let ends = [low - 1, high + 1].map(|along| relief(&self.before, cell(along)));
                let is_a_step = matches!(ends, [Relief::Level(a), Relief::Level(b)] if a != b);
                (is_a_step && high - low < LONGEST_SLOPE).then(|| (low..=high).map(cell).collect())
            };
            let lanes: Vec<Vec<_>> =
                (first[1 - axis]..first[1 - axis] + size).filter_map(lane).collect();
            lanes.concat()
        };
        let (cells, run) = ([lanes(0), lanes(1)], (to - from).abs());
        let axis = usize::from((run.y, cells[1].len()) > (run.x, cells[0].len()));
        self.terrain = self.before.clone();
        for &cell in &cells[axis] {
            self.set_relief(cell, SLOPES[axis].0);
        }
        cells[axis].iter().for_each(|&cell| self.mend_slopes(cell));
    }
}
