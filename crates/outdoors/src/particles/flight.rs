//! One particle, as a function of its seed and its age.

use std::f32::consts::TAU;

use dotglade_assets::Aabb;
use glam::{Affine3A, FloatExt, Vec2, Vec3};

use super::component::Emission;
use super::effect::Effect;
use super::sprites::{ParticleShape, ParticleSprite};
use crate::chance::Chance;
use crate::terrain::PlacedTerrain;

const SPLASH_SECONDS: f32 = 0.25;
/// A splash's size as it begins and as it ends.
const SPLASH_SIZES: Vec2 = Vec2::new(0.15, 0.55);
/// Keeps a splash out of the ground that it lies on.
const SPLASH_LIFT: f32 = 0.03;

/// A part of an emitter's area, in shares of it from -0.5 to 0.5.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub from: Vec3,
    pub to: Vec3,
}

impl Patch {
    pub const WHOLE: Self = Self { from: Vec3::splat(-0.5), to: Vec3::splat(0.5) };
}

/// What particles splash on.
pub(super) struct Landing<'a> {
    pub terrains: &'a [PlacedTerrain<'a>],
    pub floor: Option<f32>,
}

impl Landing<'_> {
    fn height(&self, of: impl Fn(&PlacedTerrain) -> Option<f32>) -> f32 {
        self.terrains.iter().filter_map(of).chain(self.floor).reduce(f32::max).unwrap_or(0.0)
    }
}

struct Flight<'a> {
    effect: &'a Effect,
    start: Vec3,
    velocity: Vec3,
    /// Of its wandering along each axis.
    phases: Vec3,
    paces: Vec3,
}

impl Flight<'_> {
    fn position(&self, age: f32) -> Vec3 {
        let (coasted, fallen) = self.effect.travel(age);
        let path = self.start + self.velocity * coasted + self.effect.gravity * fallen;
        if self.effect.turbulence == 0.0 {
            return path;
        }
        let sway = (self.phases + self.paces * age).map(f32::sin) - self.phases.map(f32::sin);
        path + sway * self.effect.turbulence / 2.0
    }

    fn is_down(&self, age: f32, landing: &Landing) -> bool {
        let at = self.position(age);
        at.y < landing.height(|terrain| terrain.rough_height_at(at))
    }

    /// The last moment before it is down. The search is the same at any age, so a splash holds still.
    fn landing_time(&self, life: f32, landing: &Landing) -> f32 {
        let (mut before, mut after) = (0.0, life);
        for _ in 0..8 {
            let middle = (before + after) / 2.0;
            *if self.is_down(middle, landing) { &mut after } else { &mut before } = middle;
        }
        before
    }
}

impl Effect {
    pub fn longest_life(&self) -> f32 {
        self.lifetime.y + if self.splashes { SPLASH_SECONDS } else { 0.0 }
    }

    /// How far a unit of starting speed has taken a particle, and how far a unit of gravity has.
    fn travel(&self, age: f32) -> (f32, f32) {
        if self.drag * age < 1e-3 {
            return (age, age * age / 2.0);
        }
        let coasted = -(-self.drag * age).exp_m1() / self.drag;
        (coasted, (age - coasted) / self.drag)
    }

    /// A box around every particle that starts in `patch` while the emitter is at `place`.
    pub fn bounds(&self, patch: Patch, place: &Affine3A) -> Aabb {
        let [min, max] = [patch.from, patch.to].map(|share| self.offset + share * self.area);
        let start = Aabb { min, max }.transformed(place);
        let (coasted, fallen) = self.travel(self.lifetime.y);
        let (flown, fall) = (self.heading(place) * self.speed.y * coasted, self.gravity * fallen);
        let fastest = self.speed.y + self.gravity.length() * self.lifetime.y;
        let margin = self.speed.y * coasted * 2.0 * (self.spread.to_radians() / 2.0).sin()
            + self.turbulence
            + start.half_size().length() * self.taper
            + self.streak * fastest
            + self.sizes.iter().copied().fold(SPLASH_SIZES.y, f32::max);
        Aabb {
            min: start.min + flown.min(Vec3::ZERO) + fall.min(Vec3::ZERO) - margin,
            max: start.max + flown.max(Vec3::ZERO) + fall.max(Vec3::ZERO) + margin,
        }
    }

    fn heading(&self, place: &Affine3A) -> Vec3 {
        place.transform_vector3(self.direction).normalize_or(self.direction)
    }

    /// A share of the area, and how near its rim that is, from 0 to 1.
    fn start(&self, chance: &mut Chance, patch: Patch) -> (Vec3, f32) {
        let shares = Vec3::new(chance.unit(), chance.unit(), chance.unit());
        let around = Vec2::from_angle(shares.x * TAU);
        let round = |radius: f32, y: f32| Vec3::new(around.x * radius, y, around.y * radius) / 2.0;
        let y = shares.y * 2.0 - 1.0;
        let share = match self.emission {
            Emission::Box => patch.from + (patch.to - patch.from) * shares,
            Emission::Sphere => round((1.0 - y * y).sqrt(), y) * shares.z.cbrt(),
            Emission::Disc => round(shares.z.sqrt(), y),
            Emission::Ring => round(1.0, y),
        };
        let is_hollow = self.emission == Emission::Ring;
        (share, if is_hollow { 0.0 } else { (share.with_y(0.0).length() * 2.0).min(1.0) })
    }

    /// The particle that set off `age` seconds ago from an emitter at `place`, if it still shows.
    pub fn sprite(
        &self,
        mut chance: Chance,
        age: f32,
        (patch, place): (Patch, &Affine3A),
        landing: &Landing,
    ) -> Option<ParticleSprite> {
        let (share, outness) = self.start(&mut chance, patch);
        let life = chance.within(self.lifetime) * (1.0 - self.taper * outness);
        if age >= life && !self.splashes {
            return None;
        }
        let ahead = self.heading(place);
        let (right, up) = ahead.any_orthonormal_pair();
        let along = 1.0.lerp(self.spread.to_radians().cos(), chance.unit());
        let aside = Vec2::from_angle(chance.unit() * TAU) * (1.0 - along * along).max(0.0).sqrt();
        let speed = chance.within(self.speed);
        let scale = 1.0 - self.unevenness * chance.unit();
        let mut three = || Vec3::new(chance.unit(), chance.unit(), chance.unit());
        let flight = Flight {
            effect: self,
            start: place.transform_point3(self.offset + share * self.area),
            velocity: (ahead * along + right * aside.x + up * aside.y) * speed
                - place.transform_vector3(share * self.area) * self.taper / life,
            phases: three() * TAU,
            // Each turns about once in its life, however long that is.
            paces: (three() + 0.6) * TAU / life,
        };

        let is_down = self.splashes && flight.is_down(age.min(life), landing);
        if is_down && flight.is_down((age - SPLASH_SECONDS).max(0.0), landing) {
            return None;
        }
        let landed = is_down.then(|| flight.landing_time(life, landing).min(age));
        let lived = landed.unwrap_or(age.min(life)) / life;
        let step = ((lived * self.colors.len() as f32) as usize).min(self.colors.len() - 1);
        let mut sprite = ParticleSprite {
            position: flight.position(landed.unwrap_or(age)),
            streak: Vec3::ZERO,
            size: self.size(lived) * scale,
            color: self.colors[step],
            shape: self.shape,
            glows: self.glows,
            lies_flat: false,
        };
        if let Some(landed) = landed {
            let spent = (age - landed) / SPLASH_SECONDS;
            if spent >= 1.0 {
                return None;
            }
            let at = sprite.position;
            let ground = landing.height(|terrain| Some(terrain.ground_at(at)?.position.y));
            sprite.position.y = ground + SPLASH_LIFT;
            sprite.size = SPLASH_SIZES.x.lerp(SPLASH_SIZES.y, spent) * scale;
            let fade = if spent < 0.6 { 1.0 } else { 0.5 };
            sprite.color = sprite.color.with_alpha(sprite.color.to_array()[3] * fade);
            return Some(ParticleSprite { shape: ParticleShape::Ring, lies_flat: true, ..sprite });
        }
        if self.streak > 0.0 {
            sprite.streak = flight.position((age - self.streak).max(0.0)) - sprite.position;
        }
        (age < life && sprite.size > 0.0 && sprite.color.to_array()[3] > 0.0).then_some(sprite)
    }

    fn size(&self, lived: f32) -> f32 {
        let along = lived * (self.sizes.len() - 1) as f32;
        let size = |step: usize| self.sizes[step.min(self.sizes.len() - 1)];
        size(along as usize).lerp(size(along as usize + 1), along.fract())
    }
}
