//! A generous idea of what the camera sees, for leaving out particles that are far from it.

use dotglade_assets::Aabb;
use dotglade_ecs::World;
use dotglade_sim::{Camera, Projection};
use glam::{Vec3, Vec4};

use crate::placing::drawn_place_of;

/// Wider than any monitor, since the window's shape is not known here.
const WIDEST: f32 = 3.6;
/// Room above and below, for what water mirrors into view.
const TALLER: f32 = 1.5;
/// The camera's place is rounded to this, so that a pan seldom changes what is in sight.
const STRIDE: f32 = 2.0;

/// Planes that face inward. The default sees everything.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Sight([Vec4; 4]);

impl Sight {
    pub fn of(world: &World) -> Self {
        let active = world.query::<&Camera>().find(|(_, camera)| camera.active);
        let Some((entity, camera)) = active.filter(|(_, camera)| camera.model_camera.is_none())
        else {
            return Self::default();
        };
        let place = drawn_place_of(world, entity);
        let eye = (Vec3::from(place.translation) / STRIDE).round() * STRIDE;
        let [right, up, back] =
            [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| place.transform_vector3(axis).normalize());
        let (half_height, widening) = match camera.projection {
            Projection::Perspective => (0.0, (camera.fov.to_radians() / 2.0).tan()),
            _ => (camera.resolution as f32 / camera.texels_per_unit / 2.0, 0.0),
        };
        let sides = [(right, WIDEST), (-right, WIDEST), (up, TALLER), (-up, TALLER)];
        Self(sides.map(|(side, stretch)| {
            let inward = (-side - back * widening * stretch).normalize();
            inward.extend(half_height * stretch + STRIDE - inward.dot(eye))
        }))
    }

    /// True where anything is NaN, so that a broken camera hides nothing.
    pub fn may_see(&self, bounds: &Aabb) -> bool {
        let (center, half) = (bounds.center().extend(1.0), bounds.half_size());
        !self.0.iter().any(|plane| plane.dot(center) + plane.truncate().abs().dot(half) < 0.0)
    }
}
