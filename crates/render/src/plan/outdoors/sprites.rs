//! Lists the tufts, leaves and particles in view.
//!
//! ```text
//! a walker:   | place, radius |
//! a particle: | place, size | streak, flags | colour in sRGB |
//! ```

use std::ops::Range;

use dotglade_assets::Aabb;
use dotglade_outdoors::{ParticleShape, ParticleSprite};
use glam::{Vec3, Vec4};

use super::WaterJob;
use crate::plan::Plan;
use crate::plan::projector::Projector;
use crate::stage::Stage;
use crate::stage::batch::Role;
use crate::stage::outdoors::cover::MAX_SPRITE_SIDE;
use crate::stage::outdoors::foliage::{Run, SWAY_PIXELS};
use crate::stage::spatial::Overlap;
use crate::stage::table::{Word, floats};

const MAX_WALKERS: usize = 32;
const MAX_PARTICLES_IN_VIEW: usize = 1 << 17;
/// In perspective, sprites end where one of their pixels is this much of a texel.
const LEAST_SCALE: f32 = 0.3;

pub(super) fn widened(bounds: &Aabb, margin: f32) -> Aabb {
    Aabb { min: bounds.min - margin, max: bounds.max + margin }
}

fn is_in_a_mirror(waters: &[WaterJob], bounds: &Aabb) -> bool {
    let mut mirrors = waters.iter().filter_map(|water| water.mirror.as_ref());
    mirrors.any(|mirror| mirror.sees(bounds))
}

pub(super) fn plan_foliage(stage: &mut Stage, camera: &Projector, plan: &mut Plan) {
    let viewport = stage.viewport;
    let zoom = stage.eye.camera.texels_per_unit.clamp(1e-3, 1e6);
    let scale = camera.density / zoom;
    let texels_a_row = viewport.picture.y as f32 / stage.eye.camera.resolution.max(1) as f32;
    let least_scale = if viewport.is_perspective { LEAST_SCALE * texels_a_row } else { 0.0 };
    let weather = &mut plan.frame.weather;
    (weather.sprite_scale, weather.least_sprite_scale) = (scale, least_scale);

    let (frustum, waters) = (camera.frustum(), &plan.outdoors.waters);
    let farthest = scale / least_scale;
    stage.tend_foliage(&|role, bounds, margin| {
        let bounds = widened(bounds, margin);
        let nearest = viewport.distance_ahead(bounds.center())
            - viewport.axes.forward.abs().dot(bounds.half_size());
        nearest < farthest
            && (frustum.overlap(&bounds) != Overlap::Outside
                || (role == Role::Leaves && is_in_a_mirror(waters, &bounds)))
    });

    let batches = &stage.looks.batches;
    stage.foliage.runs.sort_unstable_by_key(|run| (batches.key(run.batch).order, run.pages.start));
    let stage = &*stage;
    let role_of = |run: &Run| batches.key(run.batch).state.role;
    let is_outlined = |run: &Run| stage.objects[run.object as usize].outline != 0;
    plan.outdoors.tufts = list(stage, plan, |run| role_of(run) == Role::Grass);
    plan.outdoors.leaves = list(stage, plan, |run| role_of(run) == Role::Leaves);
    plan.outdoors.outlined_leaves =
        list(stage, plan, |run| role_of(run) == Role::Leaves && is_outlined(run));
    let mut waters = std::mem::take(&mut plan.outdoors.waters);
    let overhang = (MAX_SPRITE_SIDE as f32 + SWAY_PIXELS) / zoom;
    for mirror in waters.iter_mut().filter_map(|water| water.mirror.as_mut()) {
        mirror.leaves = list(stage, plan, |run| {
            let is_seen = |own: &Aabb| mirror.sees(&widened(own, overhang));
            role_of(run) == Role::Leaves
                && stage.index.bounds(run.object as usize).is_some_and(is_seen)
        });
    }
    plan.outdoors.waters = waters;
    let count_in = |&page: &u32| stage.table.words()[page as usize][1];
    plan.outdoors.sprites += stage.foliage.pages.iter().map(count_in).sum::<u32>();

    if !plan.outdoors.tufts.is_empty() {
        let is_near = |walker: &&Vec4| {
            let (place, reach) = (walker.truncate(), walker.w * 2.0 + 1.0);
            frustum.overlap(&Aabb { min: place - reach, max: place + reach }) != Overlap::Outside
        };
        let near = stage.sky.walkers.iter().filter(is_near).take(MAX_WALKERS);
        let address = plan.append(near.map(|&walker| floats(walker)));
        plan.frame.weather.walkers = address;
        plan.frame.weather.walker_count = plan.table.len() as u32 - address;
    }
}

/// Sprites need no mesh, so parts that are shaded alike share a draw call.
fn list(stage: &Stage, plan: &mut Plan, wanted: impl Fn(&Run) -> bool) -> Range<usize> {
    let (first, batches) = (plan.lists.draws.len(), &stage.looks.batches);
    let mut leader = None;
    for run in stage.foliage.runs.iter().filter(|run| wanted(run)) {
        let own = batches.key(run.batch);
        let is_alike = |&leader: &u32| {
            let other = batches.key(leader);
            own.state == other.state && own.textures == other.textures
        };
        let batch = *leader.insert(leader.filter(is_alike).unwrap_or(run.batch));
        plan.lists.push(first, batch, false, &stage.foliage.pages[run.pages.clone()]);
    }
    first..plan.lists.draws.len()
}

pub(super) fn plan_particles(stage: &Stage, camera: &Projector, plan: &mut Plan) {
    let (frustum, waters) = (camera.frustum(), &plan.outdoors.waters);
    let is_seen = |particle: &&ParticleSprite| {
        let reach = particle.streak.abs() + Vec3::splat(particle.size.abs());
        let bounds = Aabb { min: particle.position - reach, max: particle.position + reach };
        (bounds.max - bounds.min).is_finite()
            && (!frustum.is_beside(&bounds) || is_in_a_mirror(waters, &bounds))
    };
    let address = plan.table.len();
    let seen = stage.sky.particles.iter().filter(is_seen).take(MAX_PARTICLES_IN_VIEW);
    seen.for_each(|particle| plan.table.extend(record(particle)));
    plan.frame.weather.particles = address as u32;
    plan.outdoors.particles = (plan.table.len() - address) as u32 / 3;
    plan.outdoors.sprites += plan.outdoors.particles;
}

fn record(particle: &ParticleSprite) -> [Word; 3] {
    let shape = match particle.shape {
        ParticleShape::Disc => 1,
        ParticleShape::Ring => 2,
        ParticleShape::Spark => 3,
        _ => 0,
    };
    let [x, y, z, _] = floats(particle.streak.extend(0.0));
    let flags = shape | u32::from(particle.glows) << 2 | u32::from(particle.lies_flat) << 3;
    [
        floats(particle.position.extend(particle.size)),
        [x, y, z, flags],
        floats(particle.color.to_array()),
    ]
}
