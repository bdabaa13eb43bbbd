//! Finds the outlined objects in view, and how far and where their outlines must be flooded.

use std::ops::Range;

use dotglade_ecs::IndexSet;
use glam::{IVec2, UVec2, Vec2};

use super::Plan;
use super::lights::picture_area;
use super::projector::Projector;
use crate::stage::Stage;
use crate::stage::spatial::Overlap;
use crate::viewport::MAX_PICTURE_SIDE;

pub(crate) struct OutlineJob {
    /// Into [`Plan::views`]: the camera's, with the margin.
    pub view: usize,
    pub draws: Range<usize>,
    /// How far the mask reaches past each side of the picture.
    pub margin: u32,
    /// The top left and bottom right of the part of the mask that any outline can reach.
    pub area: [UVec2; 2],
    /// Jumps of 1, 2, 4 and so on add up to one less than the next, hence log2 of one more.
    pub floods: u32,
}

pub(super) fn plan_outlines(
    stage: &Stage,
    camera: &Projector,
    longest_side: u32,
    plan: &mut Plan,
    in_view: &mut IndexSet,
) -> Option<OutlineJob> {
    let viewport = &stage.viewport;
    let width_of = |style: &[[u32; 4]; 2]| f32::from_bits(style[1][0]);
    // Whole steps keep a pulsing width from resizing the mask in every frame.
    let widest = stage.outline_styles.iter().map(|(_, style, _)| width_of(style) as u32).max()?;
    let room = longest_side.min(MAX_PICTURE_SIDE) - viewport.texels.max_element();
    let margin = widest.next_multiple_of(16).min(room / 2);
    let view = Projector { texels: camera.texels + 2.0 * margin as f32, ..camera.clone() };
    let frustum = view.frustum();

    let (mut low, mut high, mut widest) = (Vec2::INFINITY, Vec2::NEG_INFINITY, 0);
    in_view.clear();
    for &index in &stage.outlined {
        let Some(bounds) = stage.index.bounds(index as usize) else { continue };
        let width = width_of(
            stage.outline_styles.key(u32::from(stage.objects[index as usize].outline) - 1),
        );
        if width >= 1.0 && frustum.overlap(bounds) != Overlap::Outside {
            let area = picture_area(&bounds.corners(), viewport);
            let look = stage.objects[index as usize].look().map(|look| stage.looks.get(look));
            let cover = look.and_then(|look| look.cover).map(|cover| &stage.looks.covers[cover]);
            // Leaves stand out from their mesh.
            let leaves = cover.map_or(0.0, |cover| cover.longest_side as f32 + 4.0);
            let scale = viewport.density_at(bounds.center()) / stage.eye.camera.texels_per_unit;
            let reach = width + (leaves * scale).max(0.0);
            (low, high) = (low.min(area[0] - reach), high.max(area[1] + reach + 1.0));
            widest = widest.max(width as u32);
            in_view.insert(index as usize);
        }
    }
    let area = [low, high]
        .map(|corner| (corner + margin as f32).clamp(Vec2::ZERO, view.texels).as_uvec2());
    if widest == 0 || area[0].cmpge(area[1]).any() {
        return None;
    }

    plan.frame.outline_styles = plan.table.len() as u32;
    plan.frame.outline_margin = margin as i32;
    plan.frame.flood_area = area.map(|corner| IVec2::to_array(&corner.as_ivec2()));
    let start = plan.table.len();
    plan.table.resize(start + stage.outline_styles.id_limit() * 2, [0; 4]);
    for (id, style, _) in stage.outline_styles.iter() {
        plan.table[start + id as usize * 2..][..2].copy_from_slice(style);
    }
    plan.lists.gather_from(stage, in_view, &|bounds| frustum.overlap(bounds));
    let draws = plan.lists.list(stage, |_| true);
    Some(OutlineJob { view: plan.add_view(&view), draws, margin, area, floods: widest.ilog2() + 1 })
}
