//! How a sound's place becomes its loudness and its side.

use dotglade_ecs::{Entity, World};
use dotglade_sim::{Camera, Projection, Transform, WorldTransform};
use glam::{Affine3A, Vec3};

use crate::Listener;

pub(crate) struct Ear {
    place: Vec3,
    right: Vec3,
    /// The direction along which distance does not count, or zero.
    axis: Vec3,
}

#[derive(Clone, Copy)]
pub(crate) struct Heard {
    pub falloff: f32,
    /// From -1, the left, to 1. With none, a stereo sound keeps its two sides.
    pub pan: Option<f32>,
}

impl Heard {
    pub const EVERYWHERE: Self = Self { falloff: 1.0, pan: None };
}

impl Ear {
    pub fn find(world: &World, view: Option<Affine3A>) -> Option<Self> {
        let view = view.filter(Affine3A::is_finite);
        let right = view.map_or(Vec3::X, |view| Vec3::from(view.x_axis).normalize_or_zero());
        if let Some(place) = world.query::<&Listener>().find_map(|(it, _)| place_of(world, it)) {
            return Some(Self { place, right, axis: Vec3::ZERO });
        }
        let view = view?;
        let camera = world.query::<&Camera>().find(|(_, camera)| camera.active);
        let axis = match camera.map(|(_, camera)| camera.projection) {
            Some(Projection::Perspective) => Vec3::ZERO,
            _ => Vec3::from(view.z_axis).normalize_or_zero(),
        };
        Some(Self { place: view.translation.into(), right, axis })
    }

    pub fn hear(&self, place: Vec3, near: f32, far: f32) -> Heard {
        let offset = place - self.place;
        let offset = offset - self.axis * offset.dot(self.axis);
        let distance = offset.length();
        if !distance.is_finite() {
            return Heard { falloff: 0.0, pan: Some(0.0) };
        }
        let nearness = ((far - distance) / (far - near)).clamp(0.0, 1.0);
        // `near` keeps a sound that passes through the listener from jumping between the ears.
        let pan = offset.dot(self.right) / (distance + near).max(f32::EPSILON);
        Heard { falloff: nearness * nearness, pan: Some(pan.clamp(-1.0, 1.0)) }
    }
}

pub(crate) fn place_of(world: &World, entity: Entity) -> Option<Vec3> {
    let composed = world.get::<WorldTransform>(entity).map(WorldTransform::position);
    let place = composed.or_else(|| Some(world.get::<Transform>(entity)?.position));
    place.filter(|place| place.is_finite())
}
