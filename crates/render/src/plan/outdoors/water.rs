//! Sorts the water in view by its height, and plans a mirrored view for each height.
//!
//! ```text
//! a wader, which is a thing that stands in water: | centre and half its size | height, phase |
//! ```

use std::ops::Range;

use dotglade_assets::Aabb;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::OutdoorsPlanner;
use super::sprites::widened;
use crate::plan::lights::picture_area;
use crate::plan::projector::{Frustum, Origin, Projector, power_above};
use crate::plan::{COPLANAR_TEXELS, Plan};
use crate::stage::Stage;
use crate::stage::batch::Role;
use crate::stage::spatial::Overlap;
use crate::stage::table::{floats, matrix_of};
use crate::viewport::Axes;

const MAX_MIRRORS: usize = 4;
const MAX_WADERS: usize = 32;
/// In units. What is wider is a bank, and the ripples of banks follow the water's depth instead.
const WIDEST_WADER: f32 = 4.0;
/// How far rings spread, in units.
const RING_REACH: f32 = 1.2;
/// How far, in a sprite's pixels, water may look to the side.
const WOBBLE: f32 = 4.0;

/// One part that is water.
pub(super) struct Surface {
    height: f32,
    bounds: Aabb,
    reflects: bool,
    batch: u32,
    is_mirrored: bool,
    record: u32,
    /// Its place in the order of drawing.
    turn: usize,
}

pub(crate) struct WaterJob {
    pub draws: Range<usize>,
    pub mirror: Option<Mirror>,
}

pub(crate) struct Mirror {
    height: f32,
    /// Of the camera, through the part of the picture that the water is in.
    frustum: Frustum,
    /// Into [`Plan::views`], as the depth pass's is.
    pub view: usize,
    pub depth_view: Option<usize>,
    pub draws: Range<usize>,
    pub leaves: Range<usize>,
    /// The top left and bottom right of the texels that the water may read.
    pub area: [UVec2; 2],
}

impl Mirror {
    /// Whether a box shows in it.
    pub(super) fn sees(&self, bounds: &Aabb) -> bool {
        let flip = |y: f32| 2.0 * self.height - y;
        let min = bounds.min.with_y(flip(bounds.max.y));
        let max = bounds.max.with_y(flip(bounds.min.y.max(self.height)));
        bounds.max.y > self.height && !self.frustum.is_beside(&Aabb { min, max })
    }
}

impl OutdoorsPlanner {
    pub(super) fn plan_water(&mut self, stage: &Stage, camera: &Projector, plan: &mut Plan) {
        plan.outdoors.waters.clear();
        self.surfaces.clear();
        let is_water = |batch| stage.looks.batches.key(batch).state.role == Role::Water;
        let gathered = plan.lists.gathered(is_water).enumerate();
        self.surfaces.extend(gathered.map(|(turn, (batch, is_mirrored, record))| {
            let (key, words) = (stage.looks.batches.key(batch), stage.table.words());
            let matrix = matrix_of(&words[record as usize..]);
            let bounds = key.model.mesh_bounds(key.mesh).transformed(&matrix);
            let height = (bounds.max.y * 256.0).round() / 256.0;
            Surface { height, bounds, reflects: key.reflects, batch, is_mirrored, record, turn }
        }));
        self.surfaces
            .sort_unstable_by(|a, b| a.height.total_cmp(&b.height).then(a.turn.cmp(&b.turn)));

        plan.frame.weather.waders = plan.table.len() as u32;
        let mut mirrors = 0;
        for level in self.surfaces.chunk_by(|a, b| a.height == b.height) {
            let first = plan.lists.draws.len();
            for surface in level {
                plan.lists.push(first, surface.batch, surface.is_mirrored, &[surface.record]);
            }
            let draws = first..plan.lists.draws.len();
            let height = level[0].height;
            let bounds = level.iter().fold(Aabb::EMPTY, |all, part| all.union(&part.bounds));
            add_waders(stage, camera, &bounds, plan, &mut self.waders);
            let reflects = mirrors < MAX_MIRRORS && level.iter().any(|surface| surface.reflects);
            let mirror = reflects.then(|| plan_mirror(stage, camera, height, &bounds, plan));
            mirrors += usize::from(reflects);
            plan.outdoors.waters.push(WaterJob { draws, mirror: mirror.flatten() });
        }
    }
}

fn add_waders(
    stage: &Stage,
    camera: &Projector,
    water: &Aabb,
    plan: &mut Plan,
    found: &mut Vec<usize>,
) {
    let (frustum, height) = (camera.frustum(), water.max.y);
    // What floats just above the water counts too.
    let slab = Aabb { min: water.min.with_y(height), max: water.max.with_y(height + 0.08) };
    let volume = |bounds: &Aabb| {
        let rings = widened(bounds, RING_REACH);
        match slab.intersects(bounds) && frustum.overlap(&rings) != Overlap::Outside {
            true => Overlap::Partly,
            false => Overlap::Outside,
        }
    };
    found.clear();
    stage.index.query(&volume, &mut |index| found.push(index));
    found.sort_unstable();
    for &index in found.iter() {
        let is_plain = |look| stage.looks.get(look).cover.is_none();
        let Some(bounds) = stage.index.bounds(index) else { continue };
        let (centre, half) = (bounds.center().xz(), bounds.half_size().xz());
        if half.max_element() * 2.0 <= WIDEST_WADER
            && stage.objects[index].look().is_some_and(is_plain)
            && (plan.frame.weather.wader_count as usize) < MAX_WADERS
        {
            let phase = (index as f32 * 0.618).fract();
            plan.table.push(floats([centre.x, centre.y, half.x, half.y]));
            plan.table.push(floats([height, phase, 0.0, 0.0]));
            plan.frame.weather.wader_count += 1;
        }
    }
}

fn plan_mirror(
    stage: &Stage,
    camera: &Projector,
    height: f32,
    water: &Aabb,
    plan: &mut Plan,
) -> Option<Mirror> {
    let viewport = &stage.viewport;
    let is_above = if viewport.is_perspective {
        viewport.eye.y > height
    } else {
        camera.axes.forward.y < -0.01
    };
    let margin = WOBBLE * (camera.texels.y / stage.eye.camera.resolution.max(1) as f32).max(1.0);
    let [low, high] = picture_area(&water.corners(), viewport);
    let area = [low - margin, high + margin]
        .map(|corner| corner.clamp(Vec2::ZERO, camera.texels).as_uvec2());
    if !is_above || area[0].cmpge(area[1]).any() {
        return None;
    }

    let flip = |axis: Vec3| axis * Vec3::new(1.0, -1.0, 1.0);
    let Axes { right, up, forward } = camera.axes;
    let origin = match camera.origin {
        Origin::Perspective(eye) => Origin::Perspective(eye.with_y(2.0 * height - eye.y)),
        // On the fine grid, so that a pan is still exact.
        Origin::Orthographic(centre) => {
            let shift = Vec2::new(right.y, up.y) * 2.0 * height * camera.density;
            Origin::Orthographic(centre - (shift * 64.0).round() / 64.0)
        }
    };
    let axes = Axes { right: flip(right), up: flip(up), forward: flip(forward) };
    let words = Projector { axes, origin, ..camera.clone() }.words();
    let mut add_view = |push: f32| {
        plan.views.push(words);
        let view = plan.views.len() - 1;
        // Height serves an orthographic view as depth. The near plane is then the water itself, and
        // cuts away all that is under it.
        if !viewport.is_perspective {
            let range = power_above((stage.extent.bounds().max.y - height).max(0.0) + 4.0, 1.0);
            plan.views[view][2] = floats([0.0, -1.0 / range, 0.0, 1.0 + (height - push) / range]);
        }
        view
    };
    let view = add_view(0.0);
    let depth_view = viewport.grid().map(|_| add_view(COPLANAR_TEXELS / camera.density));

    let [low, high] = area.map(|corner| corner.as_vec2());
    let frustum = match camera.origin {
        Origin::Perspective(_) => camera.frustum(),
        Origin::Orthographic(centre) => {
            let middle = centre + (low + high - camera.texels) * Vec2::new(0.5, -0.5);
            let origin = Origin::Orthographic(middle);
            Projector { texels: high - low, origin, ..camera.clone() }.frustum()
        }
    };
    let mut mirror = Mirror { height, frustum, view, depth_view, draws: 0..0, leaves: 0..0, area };
    let volume = |bounds: &Aabb| match mirror.sees(bounds) {
        true => Overlap::Partly,
        false => Overlap::Outside,
    };
    plan.lists.gather(stage, &volume);
    mirror.draws = plan.lists.list(stage, |batch| !batch.state.is_late());
    Some(mirror)
}
