//! Cliffs: a lip of the top's colour, its shadow, and strata below.
//!
//! Each band is a strip between two upright columns of vertices. A column has a vertex wherever any
//! wall or top that meets it has one, so there are no T-junctions.

use dotglade_assets::Mesh;
use glam::{Vec2, Vec3};

use super::grid::{Grid, LEVEL};
use super::ground::Paint;
use super::mesh::add_vertices;
use super::outline::Rim;
use crate::chance::noise;

// In units, to suit 16 texels a unit.
const LIP: f32 = 0.2;
const LIP_RAGGEDNESS: f32 = 0.11;
const LIP_SHADOW: f32 = 0.08;
const STRATUM: f32 = 0.42;
const SEAM: f32 = 0.13;

// These multiply the cliff's colour. Dark tones lean to violet, and light ones to yellow.
const SHADOW_TONE: Vec3 = Vec3::new(0.42, 0.42, 0.52);
const SEAM_TONE: Vec3 = Vec3::new(0.62, 0.6, 0.68);
const STRATUM_TONES: [Vec3; 3] =
    [Vec3::ONE, Vec3::new(1.16, 1.17, 1.1), Vec3::new(0.86, 0.84, 0.88)];

#[derive(Default)]
struct Column {
    /// Where each band ends, from the foot up. A band may have no height.
    bands: Vec<i32>,
    /// The heights of the vertices, ascending.
    stops: Vec<i32>,
}

pub(super) struct Walls<'a> {
    grid: &'a Grid<'a>,
    /// Heights in a unit of the measures above. Very tall or low steps stretch them.
    scale: f32,
    columns: [Column; 2],
}

impl<'a> Walls<'a> {
    pub fn new(grid: &'a Grid<'a>) -> Self {
        let scale = LEVEL as f32 / grid.terrain.step_height.clamp(0.5, 2.0);
        Self { grid, scale, columns: Default::default() }
    }

    /// Adds the wall under one segment of a cell's outline.
    pub fn hang(&mut self, mesh: &mut Mesh, ends: [Rim; 2], paint: &Paint) {
        let stratum_at = |height: i32| (height as f32 / (STRATUM * self.scale)).floor() as i32;
        let lowest = stratum_at(ends[0].other.min(ends[1].other)) - 1;
        let highest = stratum_at(ends[0].own.max(ends[1].own)) + 1;
        for (side, rim) in ends.iter().enumerate() {
            self.measure(side, rim, lowest..=highest);
        }

        let cliff = paint.cliff.to_linear().truncate();
        let tone_under = |stratum: i32| STRATUM_TONES[stratum.rem_euclid(3) as usize];
        let strata = (lowest..=highest).flat_map(|stratum| [tone_under(stratum), SEAM_TONE]);
        let tones = strata.chain([tone_under(highest + 1), SHADOW_TONE]);
        let colors = tones.map(|tone| (cliff * tone).min(Vec3::ONE));
        let along = (ends[1].at - ends[0].at).normalize_or(Vec2::X);
        let normal = Vec3::new(-along.y, 0.0, along.x);
        for (band, color) in colors.chain([paint.top.to_linear().truncate()]).enumerate() {
            let [left, right] = self.columns.each_ref().map(|Column { bands, stops }| {
                let from = stops.partition_point(|&stop| stop < bands[band]);
                &stops[from..stops.partition_point(|&stop| stop <= bands[band + 1])]
            });
            if left.len() + right.len() == 2 {
                continue;
            }
            let positions = [(left, ends[0].at), (right, ends[1].at)]
                .into_iter()
                .flat_map(|(stops, at)| stops.iter().map(move |&stop| (at, stop as f32)));
            let positions = positions.map(|(at, height)| self.grid.position(at, height));
            let left_foot = add_vertices(mesh, positions, normal, color.extend(0.0));
            let right_foot = left_foot + left.len() as u32;
            let (left_head, right_head) = (right_foot - 1, right_foot + right.len() as u32 - 1);
            mesh.indices.extend((left_foot..left_head).flat_map(|low| [low + 1, low, right_foot]));
            mesh.indices.extend((right_foot..right_head).flat_map(|low| [left_head, low, low + 1]));
        }
    }

    fn measure(&mut self, side: usize, rim: &Rim, strata: std::ops::RangeInclusive<i32>) {
        let Column { bands, stops } = &mut self.columns[side];
        let at = rim.at * self.grid.terrain.cell_size.clamp(0.5, 2.0);
        let lip = ((LIP + LIP_RAGGEDNESS * noise(at * 2.9, i32::MIN)) * self.scale) as i32;
        let shadow = lip + (LIP_SHADOW * self.scale) as i32;

        stops.clear();
        for stratum in strata {
            let foot = (stratum as f32 + 0.3 * noise(at * 0.6, stratum * 2)) * STRATUM;
            let seam = SEAM * (0.3 + 1.4 * noise(at * 1.3, stratum * 2 + 1)).clamp(0.0, 1.0);
            // A seam thinner than a texel would be drawn as specks.
            let seam = if seam < SEAM * 0.4 { 0.0 } else { seam };
            stops.extend([foot, foot + seam].map(|height| (height * self.scale) as i32));
        }
        bands.clear();
        bands.push(rim.other);
        bands.extend(stops.iter().map(|&height| height.min(rim.own - shadow).max(rim.other)));
        bands.extend([shadow, lip, 0].map(|drop| (rim.own - drop).max(rim.other)));

        match rim.vertex {
            Some(vertex) => {
                let tops = self.grid.heights_around(vertex);
                stops.extend(tops.into_iter().flat_map(|top| [top, top - lip, top - shadow]));
                stops.sort_unstable();
            }
            None => stops.clone_from(bands),
        }
        stops.dedup();
    }
}
