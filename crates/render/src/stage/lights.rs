//! The lights in the world, from components and from models, in one form.

use std::collections::{BTreeMap, BTreeSet};

use dotglade_assets::{Aabb, Color, LightKind, ModelLight};
use dotglade_sim::{PointLight, SpotLight, Sun};
use glam::{Affine3A, Vec3};

use super::spatial::{Overlap, SpatialIndex};

/// An entity's index, and which of its lights.
pub(crate) type LightId = (u32, u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Light {
    pub kind: LightKind,
    pub position: Vec3,
    pub forward: Vec3,
    /// Linear, times the intensity.
    pub color: Vec3,
    pub range: f32,
    pub shadows: bool,
    /// The entity whose body it is part of or hangs on.
    pub holder: Option<usize>,
}

impl Light {
    fn new(kind: LightKind, place: &Affine3A, color: Vec3, range: f32, shadows: bool) -> Self {
        let forward = Vec3::from(-place.z_axis).normalize_or(Vec3::NEG_Z);
        Self {
            kind,
            position: place.translation.into(),
            forward,
            color,
            range,
            shadows,
            holder: None,
        }
    }

    pub(super) fn sun(sun: &Sun, place: &Affine3A) -> Self {
        Self::new(LightKind::Sun, place, radiance(sun.color, sun.intensity), 1.0, sun.shadows)
    }

    pub(super) fn point(lamp: &PointLight, place: &Affine3A) -> Self {
        Self::new(
            LightKind::Point,
            place,
            radiance(lamp.color, lamp.intensity),
            lamp.range,
            lamp.shadows,
        )
    }

    pub(super) fn spot(spot: &SpotLight, place: &Affine3A) -> Self {
        let outer = spot.angle.clamp(0.1, 180.0).to_radians() / 2.0;
        let kind = LightKind::Spot { inner: outer * (1.0 - spot.softness.clamp(0.0, 1.0)), outer };
        Self::new(kind, place, radiance(spot.color, spot.intensity), spot.range, spot.shadows)
    }

    /// A file gives lux and candela, which mean nothing without an exposure. A light counts as at
    /// most full, and one with no range reaches to where a quarter of a lux would be left.
    pub(super) fn of_model(light: &ModelLight, place: &Affine3A) -> Self {
        let range = light.range.unwrap_or_else(|| (2.0 * light.intensity.sqrt()).clamp(1.0, 20.0));
        let range = range * place.matrix3.determinant().abs().cbrt();
        Self::new(light.kind, place, light.color * light.intensity.min(1.0), range, true)
    }

    pub fn bounds(&self) -> Aabb {
        Aabb { min: self.position - self.range, max: self.position + self.range }
    }

    pub(super) fn is_finite(&self) -> bool {
        let cone_is_nan =
            matches!(self.kind, LightKind::Spot { inner, outer } if (inner + outer).is_nan());
        self.color.is_finite() && self.bounds().half_size().is_finite() && !cone_is_nan
    }

    fn is_usable(&self) -> bool {
        self.range > 0.0 && self.is_finite()
    }
}

fn radiance(color: Color, intensity: f32) -> Vec3 {
    color.to_linear().truncate() * intensity.clamp(0.0, f32::INFINITY)
}

#[derive(Default)]
pub(crate) struct Lights {
    by_entity: BTreeMap<u32, Vec<Light>>,
    with_suns: BTreeSet<u32>,
    /// Entities, by the reach of their other lights.
    index: SpatialIndex,
}

impl Lights {
    pub(super) fn set(&mut self, entity: usize, lights: impl Iterator<Item = Light>) {
        let own = self.by_entity.entry(entity as u32).or_default();
        own.clear();
        own.extend(lights.filter(Light::is_usable));
        let local = own.iter().filter(|light| light.kind != LightKind::Sun);
        match local.map(Light::bounds).reduce(|all, bounds| all.union(&bounds)) {
            Some(bounds) => self.index.set(entity, bounds),
            None => self.index.remove(entity),
        }
        match own.iter().any(|light| light.kind == LightKind::Sun) {
            true => self.with_suns.insert(entity as u32),
            false => self.with_suns.remove(&(entity as u32)),
        };
        if own.is_empty() {
            self.by_entity.remove(&(entity as u32));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_entity.is_empty()
    }

    fn of(&self, entity: u32) -> impl Iterator<Item = (LightId, Light)> {
        (0..).zip(&self.by_entity[&entity]).map(move |(number, light)| ((entity, number), *light))
    }

    pub fn suns(&self) -> impl Iterator<Item = (LightId, Light)> {
        let lights = self.with_suns.iter().flat_map(|&entity| self.of(entity));
        lights.filter(|(_, light)| light.kind == LightKind::Sun)
    }

    /// Adds the point and spot lights that may reach into a volume, in no fixed order.
    pub fn collect_local(
        &self,
        volume: &impl Fn(&Aabb) -> Overlap,
        out: &mut Vec<(LightId, Light)>,
    ) {
        self.index.query(volume, &mut |entity| {
            out.extend(self.of(entity as u32).filter(|(_, light)| {
                light.kind != LightKind::Sun && volume(&light.bounds()) != Overlap::Outside
            }));
        });
    }
}
