//! What can be wrong with a terrain.

use dotglade_ecs::{Field, Rules};
use glam::IVec2;

use super::component::{MAX_SIDE, Relief, Terrain};
use super::grid::{Grid, MAX_RUN};
use super::ground::{BUILT_IN, Ground, is_known};

const MOST_LISTED: usize = 20;

fn broken_number(terrain: &Terrain) -> Option<(&'static str, f32, f32, f32)> {
    let numbers = [
        ("cell_size", terrain.cell_size, 0.001, 1000.0),
        ("step_height", terrain.step_height, 0.001, 1000.0),
        ("skirt", terrain.skirt, 0.0, 36.0),
        ("roughness", terrain.roughness, 0.0, 1.0),
        ("height_tint", terrain.height_tint, 0.0, 1.0),
    ];
    numbers.into_iter().find(|(_, value, least, most)| !(least..=most).contains(&value))
}

pub(super) fn is_drawable(terrain: &Terrain) -> bool {
    broken_number(terrain).is_none() && terrain.size().max_element() <= MAX_SIDE as u32
}

/// Everything that is wrong, or as much of it as is worth reading.
pub(super) fn all_faults(terrain: &Terrain) -> Vec<String> {
    if let Some((name, value, least, most)) = broken_number(terrain) {
        return vec![format!("{name}: must be from {least} to {most}, but is {value}")];
    }
    if !is_drawable(terrain) {
        return vec![format!("it is not drawn, because {MAX_SIDE} rows and columns are the most")];
    }
    let grid = Grid::new(terrain);
    let cells = (0..grid.size.y).flat_map(|z| (0..grid.size.x).map(move |x| IVec2::new(x, z)));
    let mut faults = (legend_faults(terrain).chain(shape_faults(terrain, grid.size)))
        .chain(cells.filter_map(|at| cell_fault(&grid, at)));
    let mut listed: Vec<_> = faults.by_ref().take(MOST_LISTED).collect();
    listed.extend(faults.next().map(|_| format!("there are more faults than these {MOST_LISTED}")));
    listed
}

fn legend_faults(terrain: &Terrain) -> impl Iterator<Item = String> {
    terrain.legend.iter().filter_map(|(key, ground)| {
        if key.chars().count() != 1 {
            return Some(format!("legend: the key {key:?} must be one character"));
        }
        let checked = Rules::NONE.check(&Ground::KIND, &ground.to_value());
        checked.err().map(|error| format!("legend: {key:?}: {error}"))
    })
}

fn shape_faults(terrain: &Terrain, size: IVec2) -> impl Iterator<Item = String> {
    let (width, height) = (size.x as usize, size.y as usize);
    let grids = ["heights", "kinds"].into_iter().zip(terrain.rows());
    grids.filter(|(_, rows)| !rows.is_empty()).flat_map(move |(name, rows)| {
        let count = rows.0.len();
        let ragged = (1..).zip(&rows.0).filter(move |(_, row)| row.len() != width);
        let ragged = ragged.map(move |(number, row)| {
            let ends = row.len();
            format!(
                "{name}: row {number} ends at column {ends}, but the terrain has {width} columns"
            )
        });
        (count != height)
            .then(|| format!("{name}: it ends at row {count}, but heights has {height} rows"))
            .into_iter()
            .chain(ragged)
    })
}

pub(super) fn cell_fault(grid: &Grid, at: IVec2) -> Option<String> {
    let [heights, kinds] = grid.terrain.rows();
    let place = || format!("row {}, column {}", at.y + 1, at.x + 1);
    if let Some(letter) = heights.get(at).filter(|&letter| Relief::of(letter).is_none()) {
        return Some(format!(
            "heights: {}: {letter:?} is no height. Use 0 to 9 or a to z for a level, - or | for a \
             slope, and . for no ground",
            place()
        ));
    }
    if let Some(axis) = grid.relief(at).axis().filter(|_| grid.slope(at).is_none()) {
        let ends = if axis == IVec2::X { "to its left and right" } else { "above and below it" };
        return Some(format!(
            "heights: {}: a slope needs a level {ends}, with at most {MAX_RUN} cells between them",
            place()
        ));
    }
    let kind = kinds.get(at).filter(|&kind| !is_known(kind, &grid.terrain.legend))?;
    let built_in = BUILT_IN.map(|known| known.0.to_string()).join(" ");
    Some(format!("kinds: {}: {kind:?} is not in the legend, nor one of {built_in}", place()))
}
