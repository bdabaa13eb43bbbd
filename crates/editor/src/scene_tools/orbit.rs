//! Where the editor's camera is.

use dotglade_assets::Aabb;
use dotglade_render::Ray;
use dotglade_sim::{Camera, Projection, Transform};
use glam::{Affine3A, EulerRot, Quat, Vec3};

/// How far an orthographic eye stands back, at the least, so that it cuts nothing in two.
const STANDOFF: f32 = 200.0;
const LEAST_HEIGHT: f32 = 0.05;
const MOST_HEIGHT: f32 = 5000.0;
/// How much room is left around what is framed.
const MARGIN: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Orbit {
    /// What is in the middle of the picture, and is turned about.
    pub pivot: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    /// How many units fit between the picture's top and bottom, at the pivot.
    pub height: f32,
    pub fov: f32,
    pub is_perspective: bool,
}

impl Default for Orbit {
    fn default() -> Self {
        let (yaw, pitch) = (45.0, -30.0);
        Self { pivot: Vec3::ZERO, yaw, pitch, height: 22.5, fov: 45.0, is_perspective: false }
    }
}

impl Orbit {
    /// What a camera at `place` sees, turning about what is `ahead` of it.
    pub fn of(camera: &Camera, place: &Affine3A, ahead: f32) -> Self {
        let ray = axis_of(place);
        let way = ray.direction;
        // Looking straight down, the top of the picture tells the heading.
        let heading = if way.y.abs() > 0.9999 { Vec3::from(place.y_axis) * -way.y } else { way };
        let is_perspective = camera.projection == Projection::Perspective;
        Self {
            pivot: ray.at(ahead),
            yaw: (-heading.x).atan2(-heading.z).to_degrees(),
            pitch: way.y.clamp(-1.0, 1.0).asin().to_degrees(),
            height: height_seen(camera, ahead).clamp(LEAST_HEIGHT, MOST_HEIGHT),
            fov: camera.fov.clamp(1.0, 150.0),
            is_perspective,
        }
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw.to_radians(), self.pitch.to_radians(), 0.0)
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation() * Vec3::NEG_Z
    }

    /// From the eye to the pivot.
    pub fn distance(&self) -> f32 {
        match self.is_perspective {
            true => self.height / 2.0 / (self.fov.to_radians() / 2.0).tan(),
            false => STANDOFF.max(3.0 * self.height),
        }
    }

    pub fn transform(&self) -> Transform {
        let eye = self.pivot - self.forward() * self.distance();
        Transform::IDENTITY.with_position(eye).with_rotation(self.rotation())
    }

    /// A camera that has the look of `look`, and this lens.
    pub fn camera(&self, look: Camera) -> Camera {
        let mut camera = look.with_active(true).with_fov(self.fov);
        camera.texels_per_unit = camera.resolution as f32 / self.height;
        camera.projection =
            if self.is_perspective { Projection::Perspective } else { Projection::Orthographic };
        camera.model_camera = None;
        camera
    }

    pub fn turn(&mut self, yaw: f32, pitch: f32) {
        self.yaw = (self.yaw + yaw) % 360.0;
        self.pitch = (self.pitch + pitch).clamp(-90.0, 90.0);
    }

    /// Looks at the pivot from that side.
    pub fn look_from(&mut self, side: Vec3) {
        self.yaw = if side.y == 0.0 { side.x.atan2(side.z).to_degrees() } else { 0.0 };
        self.pitch = -90.0 * side.y;
    }

    /// Moves the pivot along the line of sight to the depth of `place`. The picture stays as it is.
    pub fn focus_on(&mut self, place: Vec3) {
        let (farther, distance) = (self.forward().dot(place - self.pivot), self.distance());
        let growth = if self.is_perspective { (distance + farther) / distance } else { 1.0 };
        if (LEAST_HEIGHT..=MOST_HEIGHT).contains(&(self.height * growth)) {
            self.pivot += self.forward() * farther;
            self.height *= growth;
        }
    }

    /// Enlarges the picture, and keeps `fixed` where it is in it.
    pub fn zoom(&mut self, factor: f32, fixed: Vec3) {
        let height = (self.height / factor).clamp(LEAST_HEIGHT, MOST_HEIGHT);
        self.pivot = fixed + (self.pivot - fixed) * (height / self.height);
        self.height = height;
    }

    /// Fits a box in a picture that is `aspect` times as wide as it is high.
    pub fn frame(&mut self, bounds: Aabb, aspect: f32) {
        if bounds.is_empty() || !bounds.half_size().is_finite() {
            return;
        }
        let half = bounds.transformed(&Affine3A::from_quat(self.rotation().inverse())).half_size();
        let nearness = if self.is_perspective { (self.fov.to_radians() / 2.0).tan() } else { 0.0 };
        let height = 2.0 * (half.y.max(half.x / aspect) * MARGIN + half.z * nearness);
        (self.pivot, self.height) = (bounds.center(), height.clamp(LEAST_HEIGHT, MOST_HEIGHT));
    }
}

/// The line along which a camera or a light points.
pub(super) fn axis_of(place: &Affine3A) -> Ray {
    let direction = Vec3::from(-place.z_axis).normalize_or(Vec3::NEG_Z);
    Ray { origin: place.translation.into(), direction }
}

/// How many units fit between the top and bottom of a camera's picture, so far ahead.
pub(super) fn height_seen(camera: &Camera, ahead: f32) -> f32 {
    match camera.projection {
        Projection::Perspective => 2.0 * ahead * (camera.fov.to_radians() / 2.0).tan(),
        _ => camera.resolution as f32 / camera.texels_per_unit,
    }
}

/// How far ahead a camera's subject is likely to be: on the ground, or else abreast of the origin.
pub(super) fn focal_distance(place: &Affine3A) -> f32 {
    let ray = axis_of(place);
    let on_ground = ray.at_height(0.0).filter(|_| ray.direction.y < -0.1);
    let ahead = ray.direction.dot(on_ground.unwrap_or_default() - ray.origin);
    if ahead > 1.0 { ahead } else { 10.0 }
}
