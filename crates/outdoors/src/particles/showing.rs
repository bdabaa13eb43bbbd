//! Works out the particles that an emitter has in sight.

use dotglade_assets::Aabb;
use glam::{Affine3A, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::component::Emission;
use super::emitter::Emitter;
use super::flight::{Landing, Patch};
use super::sight::Sight;
use super::sprites::ParticleSprite;

/// A wide box is cut into tiles of about this side, each with a stream of its own, so that only
/// those in sight cost anything.
const TILE: f32 = 6.0;

/// The start of the step that holds `time`.
pub(super) fn stepped(time: f64, steps_per_second: f32) -> f64 {
    let steps = f64::from(steps_per_second);
    // The slack keeps a frame that falls on a step from being rounded to the one before.
    if steps > 0.0 { (time * steps + 1e-6).floor() / steps } else { time }
}

pub(super) struct Showing<'a> {
    pub emitter: &'a Emitter,
    pub time: f64,
    /// Where the emitter is drawn, if its particles follow it.
    pub carried_to: Option<Affine3A>,
    pub sight: &'a Sight,
    pub landing: Landing<'a>,
    pub sprites: &'a mut Vec<ParticleSprite>,
    pub worked_out: &'a mut u64,
}

impl Showing<'_> {
    /// What is left out for the limit never depends on what is in sight.
    pub fn run(mut self) {
        let Emitter { effect, settings, trail, scale, .. } = self.emitter;
        let mut room = effect.limit;
        for burst in self.emitter.bursts.iter().rev().filter(|burst| burst.time <= self.time) {
            // A burst steps on its own clock, so that it shows at once.
            let age = stepped(self.time - burst.time, settings.steps_per_second) as f32;
            let count = if age < effect.longest_life() { burst.count.min(room) } else { 0 };
            room -= count;
            let place = self.carried_to.unwrap_or(burst.place);
            if self.sight.may_see(&effect.bounds(Patch::WHOLE, &place)) {
                *self.worked_out += u64::from(count);
                self.sprites.extend((0..count).filter_map(|number| {
                    let chance = burst.chance.with(number.into());
                    effect.sprite(chance, age, (Patch::WHOLE, &place), &self.landing)
                }));
            }
        }

        let most = (effect.limit / 16).max(1).isqrt() as f32;
        let tiles = match effect.emission {
            Emission::Box => (effect.area * scale).xz() / TILE,
            _ => Vec2::ONE,
        };
        let tiles = tiles.round().max(Vec2::ONE).min(Vec2::splat(most)).as_uvec2();
        let reach = effect.offset.length() + effect.area.length() / 2.0;
        let flown = effect.speed.y * effect.lifetime.y / scale.min_element().max(1e-6);
        let stray = if settings.follows { 0.0 } else { trail.stray(reach + flown) };
        self.stream_in(
            UVec2::ZERO,
            tiles,
            &Tiling { tiles, stray, room: room / tiles.element_product() },
        );
    }

    /// Halves a block of tiles until it is out of sight or is one tile.
    fn stream_in(&mut self, from: UVec2, to: UVec2, tiling: &Tiling) {
        let share = |tile: UVec2, y| {
            let share = tile.as_vec2() / tiling.tiles.as_vec2() - 0.5;
            Vec3::new(share.x, y, share.y)
        };
        let patch = Patch { from: share(from, -0.5), to: share(to, 0.5) };
        let place = self.carried_to.as_ref().unwrap_or(self.emitter.trail.latest());
        let Aabb { min, max } = self.emitter.effect.bounds(patch, place);
        if !self.sight.may_see(&Aabb { min: min - tiling.stray, max: max + tiling.stray }) {
            return;
        }
        let size = to - from;
        if size == UVec2::ONE {
            return self.stream_of(from.y * tiling.tiles.x + from.x, patch, tiling);
        }
        let half = if size.x > size.y { UVec2::X } else { UVec2::Y };
        self.stream_in(from, to - half * size / 2, tiling);
        self.stream_in(from + half * (size - size / 2), to, tiling);
    }

    /// The particle with each number is born somewhere between that count and the next.
    fn stream_of(&mut self, tile: u32, patch: Patch, tiling: &Tiling) {
        let Emitter { effect, settings, trail, spans, chance, .. } = self.emitter;
        let time = stepped(self.time, settings.steps_per_second);
        let oldest = time - f64::from(effect.longest_life());
        let tiles = f64::from(tiling.tiles.element_product());
        let (chance, mut room) = (chance.with(tile.into()), tiling.room);
        for span in spans.iter().rev().filter(|span| span.from <= time && span.until > oldest) {
            let [first, last] = [span.from.max(oldest), time].map(|at| span.emitted_by(at) / tiles);
            for number in (first.floor() as i64..=last.floor() as i64).rev() {
                let mut chance = chance.with(number as u64);
                let count = number as f64 + f64::from(chance.unit());
                if !(first..last).contains(&count) {
                    continue;
                }
                let Some(left) = room.checked_sub(1) else { return };
                (room, *self.worked_out) = (left, *self.worked_out + 1);
                let born = span.mark.0 + (count * tiles - span.mark.1) / span.rate;
                let place = self.carried_to.unwrap_or_else(|| trail.at(born));
                let age = (time - born).max(0.0) as f32;
                self.sprites.extend(effect.sprite(chance, age, (patch, &place), &self.landing));
            }
        }
    }
}

struct Tiling {
    tiles: UVec2,
    /// How far the emitter's moves may have left particles from where its bounds are now.
    stray: f32,
    /// The most particles in one tile.
    room: u32,
}
