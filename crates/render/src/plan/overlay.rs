//! Groups the UI's runs into layers, and turns lines in the world into quads.

use std::ops::Range;

use dotglade_assets::Color;
use dotglade_sim::{Grid, Quad, UiPicture};
use glam::{UVec2, Vec2, Vec3};

use super::Plan;
use super::projector::NEAR;
use crate::Viewport;
use crate::stage::table::floats;
use crate::viewport::MAX_PICTURE_SIDE;

/// A line in the world, drawn one texel wide over everything in it.
pub type Line = (Vec3, Vec3, Color);

/// Runs that follow each other on one grid.
pub(crate) struct Layer {
    pub grid: Grid,
    /// In cells.
    pub size: UVec2,
    /// Into [`Plan::views`].
    pub view: usize,
    /// Into the UI's runs. `None` is the layer of [`Plan::line_quads`].
    pub runs: Option<Range<usize>>,
}

pub(super) fn plan_overlay(viewport: &Viewport, ui: &UiPicture, lines: &[Line], plan: &mut Plan) {
    plan.layers.clear();
    plan.line_quads.clear();
    plan.line_quads.extend(lines.iter().filter_map(|line| line_quad(line, viewport)));
    let of_lines = (!plan.line_quads.is_empty()).then_some((Grid::World, None));
    let mut end = 0;
    let of_runs = ui.runs.chunk_by(|a, b| a.grid == b.grid).map(|runs| {
        end += runs.len();
        (runs[0].grid, Some(end - runs.len()..end))
    });
    for (grid, runs) in of_lines.into_iter().chain(of_runs) {
        let (size, corner, scale) = match grid {
            Grid::Pixels => (viewport.window, Vec2::ZERO, 1.0),
            Grid::World => (viewport.texels, viewport.corner, viewport.pixels_per_texel),
            Grid::Texels => {
                let cells = (viewport.window.as_vec2() / ui.pixels_per_unit).ceil().as_uvec2();
                (
                    cells.clamp(UVec2::ONE, UVec2::splat(MAX_PICTURE_SIDE)),
                    Vec2::ZERO,
                    ui.pixels_per_unit,
                )
            }
        };
        let [across, down] =
            size.to_array().map(|cells| floats([0.0, 0.0, 0.0, 2.0 / cells as f32]));
        plan.views.push([
            across,
            down,
            [0; 4],
            floats([corner.x, corner.y, scale, f32::from(grid == Grid::Pixels)]),
        ]);
        plan.layers.push(Layer { grid, size, view: plan.views.len() - 1, runs });
    }
}

/// One texel thick along its shorter axis, so that it covers one texel of each column, or of each row.
fn line_quad(&(a, b, color): &Line, viewport: &Viewport) -> Option<Quad> {
    let [to_a, to_b] = [a, b].map(|end| viewport.distance_ahead(end) - NEAR);
    if viewport.is_perspective && to_a < 0.0 && to_b < 0.0 {
        return None;
    }
    let cut = |end, ahead| {
        if viewport.is_perspective && ahead < 0.0 { a.lerp(b, to_a / (to_a - to_b)) } else { end }
    };
    // The nudge keeps ends that lie on a texel's corner from flickering between two in a pan.
    let [from, to] = [cut(a, to_a), cut(b, to_b)]
        .map(|end| (viewport.world_to_texels(end) + 0.013).floor() + 0.5);
    let run = to - from;
    let step = if run == Vec2::ZERO { Vec2::X } else { run / run.abs().max_element() };
    let down = if step.x.abs() >= step.y.abs() { Vec2::Y } else { Vec2::X };
    let origin = from - step * 0.5 - down * 0.49;
    (origin.is_finite() && run.is_finite()).then_some(Quad {
        origin,
        across: run + step,
        down,
        color: color.to_bytes(),
        ..Quad::PLAIN
    })
}
