//! Finds the place on a terrain that the pointer is over.

use dotglade_outdoors::Terrain;
use egui::Pos2;
use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::stroke::{HIGHEST, height, on_plan};
use crate::scene_tools::extent::{is_hidden, place_of};
use crate::scene_tools::lens::Lens;
use crate::{Key, Session};

/// How many things may stand between the eye and a terrain.
const MOST_SURFACES: usize = 16;
/// A ray is tried against the cells this often in each level.
const SLICES: i32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub key: Key,
    /// The terrain's, in the world.
    pub place: Affine3A,
    /// In the terrain's own space.
    pub local: Vec3,
}

impl Spot {
    /// The terrain that is drawn under the pointer, or else one that has a gap there.
    pub fn under(session: &Session, lens: &Lens, pointer: Pos2) -> Option<Self> {
        let world = &session.game().world;
        let terrains = world.query::<&Terrain>().filter(|(entity, _)| !is_hidden(world, *entity));
        let mut spots = terrains.filter_map(|(entity, terrain)| {
            let (key, place) = (session.key_of(entity)?, place_of(world, entity));
            let spot = Self { key, place, local: Vec3::ZERO }.level_with(lens, pointer)?;
            terrain.cell_at(spot.local.xz()).map(|_| spot)
        });
        Self::drawn_under(session, lens, pointer).or_else(|| spots.next())
    }

    /// It looks past what stands on the terrain, and through water.
    fn drawn_under(session: &Session, lens: &Lens, pointer: Pos2) -> Option<Self> {
        let (game, mut ray) = (session.game(), lens.ray(pointer));
        for _ in 0..MOST_SURFACES {
            let hit = game.cast(ray)?;
            ray.origin = ray.at(hit.distance + 0.01);
            let Some(key) = session.key_of(hit.entity) else { continue };
            let Some(terrain) = session.get::<Terrain>(key) else { continue };
            let place = place_of(&game.world, session.entity(key)?);
            let local = place.inverse().transform_point3(hit.position);
            // A cliff belongs to the cell above it, but a skirt is all that shows of a small gap.
            let outward = place.inverse().transform_vector3(hit.normal).normalize_or_zero();
            let local = local - outward.with_y(0.0) * 0.3 * terrain.cell_size;
            return (local.y > -0.02 * terrain.step_height).then_some(Self { key, place, local });
        }
        None
    }

    /// The place under the pointer that is as high as this one.
    pub fn level_with(&self, lens: &Lens, pointer: Pos2) -> Option<Self> {
        let inward = self.place.inverse();
        let normal = (inward.matrix3.transpose() * Vec3::Y).try_normalize()?;
        let reached = lens.on_plane(pointer, self.place.transform_point3(self.local), normal)?;
        Some(Self { local: inward.transform_point3(reached), ..*self })
    }

    /// The place under the pointer if the terrain had these cells, whatever is drawn now.
    pub fn on_cells_of(&self, terrain: &Terrain, lens: &Lens, pointer: Pos2) -> Option<Self> {
        (0..=HIGHEST * SLICES).rev().find_map(|slice| {
            let level = slice as f32 / SLICES as f32;
            let plane = Self { local: Vec3::Y * level * terrain.step_height, ..*self };
            let spot = plane.level_with(lens, pointer)?;
            let cell = on_plan(terrain, spot.local.xz()).floor().as_ivec2();
            (slice == 0 || height(terrain, cell) >= level).then_some(spot)
        })
    }
}
