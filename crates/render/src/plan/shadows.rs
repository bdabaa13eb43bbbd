//! Keeps each light's place in the shadow atlas, and finds the tiles that must be redrawn.
//!
//! A tile is redrawn when its view differs from the one that it holds, or when the old or new
//! bounds of a changed caster touch it. A light's colour and intensity are no part of its view.

use std::collections::BTreeMap;
use std::ops::Range;

use dotglade_assets::{Aabb, LightKind};
use dotglade_ecs::IndexSet;
use glam::Vec3;

use super::Plan;
use super::atlas::{ATLAS_SIDE, Atlas, Tile};
use super::lights::LightsInView;
use super::projector::Projector;
use super::shadow_budget::{Claim, fit_claims, single_tile_tangent};
use super::sun_fit::fit_sun;
use crate::stage::Stage;
use crate::stage::lights::{Light, LightId};
use crate::stage::spatial::Overlap;
use crate::stage::table::floats;
use crate::viewport::Axes;

/// In the order of `cube_face` in `lighting.wgsl`.
const CUBE_FACES: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

/// One tile to draw.
pub(crate) struct ShadowJob {
    pub tile: Tile,
    /// Into [`Plan::views`].
    pub view: usize,
    pub draws: Range<usize>,
}

struct Face {
    tile: Tile,
    /// The view that the tile was last drawn from.
    holds: Option<Projector>,
    /// The object that was left out of it.
    fixture: Option<usize>,
}

#[derive(Default)]
pub(super) struct Shadows {
    atlas: Atlas,
    residents: BTreeMap<LightId, Vec<Face>>,
    claims: Vec<Claim>,
    nearby_changes: Vec<Aabb>,
    /// The objects that one lamp reaches, for all of its tiles.
    reached: Vec<(usize, Aabb)>,
    casters: IndexSet,
}

impl Shadows {
    pub fn plan(&mut self, stage: &mut Stage, lights: &LightsInView, plan: &mut Plan) {
        let _span = tracing::info_span!("shadows").entered();
        self.claims.clear();
        let casting = lights.all.iter().enumerate().filter(|(_, (_, light))| light.shadows);
        self.claims.extend(casting.map(|(index, (id, light))| {
            let current = self.residents.get(id).map(|faces| faces[0].tile.size);
            Claim::new(index, light, &stage.viewport, current)
        }));
        fit_claims(&mut self.claims, lights.sun_count);
        self.evict(lights);
        if self.house(lights).is_none() {
            // The free space is too broken up. From large to small, whatever fits by area fits.
            (self.atlas, self.residents) = Default::default();
            self.house(lights).expect("the claims were fitted to the atlas");
        }

        for claim in 0..self.claims.len() {
            self.plan_light(self.claims[claim].light, stage, lights, plan);
        }
        plan.shadow_jobs.sort_unstable_by_key(|job| (job.tile.layer, job.view));
        plan.shadow_squares = plan.table.len() as u32;
        plan.table.extend(plan.shadow_jobs.iter().map(|job| {
            let Tile { x, y, size, .. } = job.tile;
            floats([x, y, x + size, y + size].map(|side| side as f32 / ATLAS_SIDE as f32))
        }));
        plan.shadowed_lights = self.claims.len();
        stage.changed_casters.clear();
        stage.notes_casters = !self.residents.is_empty();
    }

    /// Frees the tiles of lights that have left, or that need others.
    fn evict(&mut self, lights: &LightsInView) {
        self.residents.retain(|id, faces| {
            let claim = self.claims.iter().find(|claim| lights.all[claim.light].0 == *id);
            let stays = claim.is_some_and(|claim| {
                (claim.tiles, claim.size) == (faces.len() as u32, faces[0].tile.size)
            });
            if !stays {
                faces.iter().for_each(|face| self.atlas.give_back(face.tile));
            }
            stays
        });
    }

    fn house(&mut self, lights: &LightsInView) -> Option<()> {
        for claim in &self.claims {
            if let std::collections::btree_map::Entry::Vacant(place) =
                self.residents.entry(lights.all[claim.light].0)
            {
                let faces = (0..claim.tiles).map(|_| {
                    Some(Face { tile: self.atlas.take(claim.size)?, holds: None, fixture: None })
                });
                place.insert(faces.collect::<Option<_>>()?);
            }
        }
        Some(())
    }

    fn plan_light(&mut self, index: usize, stage: &Stage, lights: &LightsInView, plan: &mut Plan) {
        let (id, light) = &lights.all[index];
        let faces = self.residents.get_mut(id).expect("every claim is housed");
        let in_reach = |bounds: &Aabb| {
            let nearest = light.position.clamp(bounds.min, bounds.max);
            light.kind == LightKind::Sun
                || nearest.distance_squared(light.position) <= light.range * light.range
        };
        self.nearby_changes.clear();
        self.nearby_changes.extend(stage.changed_casters.iter().filter(|bounds| in_reach(bounds)));

        let fixture = fixture_of(light, stage);
        let mut has_looked_around = false;
        let views = [plan.table.len() as u32, faces.len() as u32];
        LightsInView::link_shadows(&plan.frame, &mut plan.table, index, views);
        for (number, face) in faces.iter_mut().enumerate() {
            let view = view_of(light, number, face, stage);
            let Tile { size, layer, x, y } = face.tile;
            let in_atlas = |texels: u32| texels as f32 / ATLAS_SIDE as f32;
            plan.table.extend(view.words());
            plan.table.push(floats([
                in_atlas(x + size / 2),
                in_atlas(y + size / 2),
                in_atlas(size / 2),
                layer as f32,
            ]));

            let is_current = stage.notes_casters
                && face.holds.as_ref() == Some(&view)
                && face.fixture == fixture;
            if is_current && self.nearby_changes.is_empty() {
                continue;
            }
            let frustum = view.frustum();
            if is_current
                && self
                    .nearby_changes
                    .iter()
                    .all(|bounds| frustum.overlap(bounds) == Overlap::Outside)
            {
                continue;
            }
            // What is drawn must be exactly what would dirty the tile.
            let volume = |bounds: &Aabb| match in_reach(bounds) {
                true => frustum.overlap(bounds),
                false => Overlap::Outside,
            };
            if light.kind == LightKind::Sun {
                plan.lists.gather(stage, &volume);
            } else {
                if !std::mem::replace(&mut has_looked_around, true) {
                    find_reached(stage, in_reach, fixture, &mut self.reached);
                }
                self.casters.clear();
                for (index, bounds) in &self.reached {
                    if frustum.overlap(bounds) != Overlap::Outside {
                        self.casters.insert(*index);
                    }
                }
                plan.lists.gather_from(stage, &self.casters, &volume);
            }
            let draws = plan.lists.list(stage, |batch| batch.casts_shadows);
            // Depth alone is the same in any order, and this one changes pipelines least.
            plan.lists.draws[draws.clone()].sort_unstable_by_key(|draw| {
                let state = &stage.looks.batches.key(draw.batch).state;
                (state.skinned, state.cutout, state.cull as u8, draw.is_mirrored)
            });
            let job = ShadowJob { tile: face.tile, view: plan.add_view(&view), draws };
            plan.shadow_jobs.push(job);
            (face.holds, face.fixture) = (Some(view), fixture);
        }
    }
}

fn find_reached(
    stage: &Stage,
    in_reach: impl Fn(&Aabb) -> bool,
    fixture: Option<usize>,
    reached: &mut Vec<(usize, Aabb)>,
) {
    reached.clear();
    // Cells are never taken whole, since their corners may be out of reach.
    let volume = |bounds: &Aabb| if in_reach(bounds) { Overlap::Partly } else { Overlap::Outside };
    stage.index.query(&volume, &mut |index| {
        let bounds = stage.index.bounds(index).filter(|_| Some(index) != fixture);
        reached.extend(bounds.map(|&bounds| (index, bounds)));
    });
}

/// A torch or a lantern lies so close to its light that its shadow would blot out the whole wall. So
/// a lamp's holder casts none from it, if it is small. A house that holds a lamp is not.
fn fixture_of(light: &Light, stage: &Stage) -> Option<usize> {
    const LARGEST_SHARE_OF_RANGE: f32 = 0.2;
    let is_small = |bounds: &Aabb| {
        (bounds.max - bounds.min).max_element() <= light.range * LARGEST_SHARE_OF_RANGE
    };
    light.holder.filter(|&holder| {
        light.kind != LightKind::Sun && stage.index.bounds(holder).is_some_and(is_small)
    })
}

fn view_of(light: &Light, number: usize, face: &Face, stage: &Stage) -> Projector {
    let size = face.tile.size;
    if light.kind == LightKind::Sun {
        return fit_sun(
            light.forward,
            &stage.viewport,
            &stage.extent.bounds(),
            stage.lowest_mirror(),
            number,
            size,
            face.holds.as_ref(),
        );
    }
    let (forward, tangent) = match single_tile_tangent(light) {
        Some(tangent) => (light.forward, tangent),
        None => (CUBE_FACES[number], 1.0),
    };
    let axes = Axes::looking(forward, if forward.y.abs() > 0.9 { Vec3::Z } else { Vec3::Y });
    Projector::of_lamp(light.position, axes, tangent, light.range, size)
}
