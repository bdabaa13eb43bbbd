//! Moves a camera about the point that it looks at.
//!
//! Turning and zooming cannot keep pixel art steady, so both go quickly from one stop to the next,
//! and arrive exactly.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use dotglade_ecs::{Entity, World};
use dotglade_render::Ray;
use dotglade_sim::{Camera, LookAt, Projection, Transform, Velocity, WorldTransform};
use glam::{EulerRot, Quat, Vec2, Vec3};

use crate::Game;

const EASE_SECONDS: f32 = 0.2;
/// Zoom stops are this many to a doubling, and this many from where the camera started.
const STOPS_PER_DOUBLING: f32 = 2.0;
const FARTHEST_STOP: f32 = 10.0;

/// A number on its way to a goal.
#[derive(Clone, Copy)]
struct Eased {
    from: f32,
    goal: f32,
    seconds_left: f32,
}

impl Eased {
    fn at(value: f32) -> Self {
        Self { from: value, goal: value, seconds_left: 0.0 }
    }

    fn value(&self) -> f32 {
        self.goal + (self.from - self.goal) * (self.seconds_left / EASE_SECONDS).powi(3)
    }

    fn head_for(&mut self, goal: f32) {
        *self = Self { from: self.value(), goal, seconds_left: EASE_SECONDS };
    }
}

pub(super) struct Orbit {
    pub camera: Entity,
    pivot: Vec3,
    pitch: f32,
    yaw: Eased,
    stop: Eased,
    /// The camera's distance and zoom at stop 0.
    distance: f32,
    texels_per_unit: f32,
    is_perspective: bool,
    /// The camera's own transform when it was seized, and the last that it was given.
    first_place: Transform,
    last_place: Transform,
}

impl Orbit {
    /// Takes the camera over from whatever moved it until now.
    pub fn seize(game: &mut Game) -> Option<Self> {
        let camera = game.stage.camera()?;
        let lens = game.world.get::<Camera>(camera).filter(|lens| lens.model_camera.is_none())?;
        let (texels_per_unit, is_perspective) =
            (lens.texels_per_unit, lens.projection == Projection::Perspective);
        let place = game
            .world
            .get::<WorldTransform>(camera)
            .map(WorldTransform::affine)
            .unwrap_or_default();
        let (_, rotation, eye) = place.to_scale_rotation_translation();
        let (yaw, pitch, _) = rotation.to_euler(EulerRot::YXZ);
        let axis = Ray { origin: eye, direction: rotation * Vec3::NEG_Z };
        let pivot = game
            .cast(axis)
            .map(|hit| hit.position)
            .or(axis.at_height(0.0))
            .unwrap_or(axis.at(10.0));
        let local = game.world.get(camera).copied().unwrap_or_default();
        free(&mut game.world, camera)?;
        let distance = eye.distance(pivot).max(0.01);
        Some(Self {
            camera,
            pivot,
            pitch,
            yaw: Eased::at(yaw),
            stop: Eased::at(0.0),
            distance,
            texels_per_unit,
            is_perspective,
            first_place: local,
            last_place: local,
        })
    }

    /// Goes on with the camera that a reload has brought, unless the file has moved it.
    pub fn carried_over(mut self, world: &mut World) -> Option<Self> {
        let (camera, lens) = world.query::<&Camera>().find(|(_, lens)| lens.active)?;
        let place = world.get::<Transform>(camera).copied().unwrap_or_default();
        // With the file's values as they were, the camera has those, or the game has given it back
        // the ones from play.
        let is_unmoved = place == self.first_place || place == self.last_place;
        let zooms = [self.texels_per_unit, self.texels_per_unit * self.magnification()];
        let is_perspective = lens.projection == Projection::Perspective;
        if !is_unmoved || is_perspective != self.is_perspective || lens.model_camera.is_some() {
            return None;
        }
        if !is_perspective && !zooms.contains(&lens.texels_per_unit) {
            (self.texels_per_unit, self.stop) = (lens.texels_per_unit, Eased::at(0.0));
        }
        free(world, camera)?;
        Some(Self { camera, ..self })
    }

    /// Moves the picture's centre by this many of the window's pixels, along the ground if it can.
    pub fn pan(&mut self, game: &Game, pixels: Vec2) {
        let viewport = game.viewport();
        let centre = viewport.window_size().as_vec2() / 2.0;
        let normal = if self.pitch.abs() > 0.15 { Vec3::Y } else { self.rotation() * Vec3::Z };
        // Measured over a short way and scaled, since a long one may pass the horizon.
        let short = pixels.clamp_length_max(16.0);
        let [from, to] = [centre, centre + short].map(|pixel| {
            let ray = viewport.ray(pixel);
            ray.at((self.pivot - ray.origin).dot(normal) / ray.direction.dot(normal))
        });
        let step = (to - from) * pixels.length() / short.length();
        self.pivot += if step.is_finite() { step } else { Vec3::ZERO };
    }

    /// Heads for the next eighth of a turn, to the left for -1 and to the right for 1.
    pub fn turn(&mut self, way: f32) {
        self.yaw.head_for((self.yaw.goal / FRAC_PI_4 + way * 0.51).round() * FRAC_PI_4);
    }

    pub fn turn_freely(&mut self, radians: Vec2) {
        self.yaw = Eased::at(self.yaw.value() - radians.x);
        self.pitch = (self.pitch - radians.y).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    pub fn zoom(&mut self, stops: f32) {
        self.stop.head_for((self.stop.goal + stops).clamp(-FARTHEST_STOP, FARTHEST_STOP));
    }

    fn magnification(&self) -> f32 {
        (self.stop.value() / STOPS_PER_DOUBLING).exp2()
    }

    fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw.value(), self.pitch, 0.0)
    }

    pub fn apply(&mut self, game: &mut Game, seconds: f32) {
        for eased in [&mut self.yaw, &mut self.stop] {
            eased.seconds_left = (eased.seconds_left - seconds).max(0.0);
        }
        let zoom = self.magnification();
        // An orthographic camera backs away as it zooms out, or it would cut into the ground.
        let distance = self.distance / if self.is_perspective { zoom } else { zoom.min(1.0) };
        let rotation = self.rotation();
        let place = Transform::IDENTITY.with_position(self.pivot + rotation * Vec3::Z * distance);
        self.last_place = place.with_rotation(rotation);
        game.world.insert(self.camera, self.last_place);
        if let Some(lens) =
            game.world.get_mut::<Camera>(self.camera).filter(|_| !self.is_perspective)
        {
            lens.texels_per_unit = self.texels_per_unit * zoom;
        }
    }
}

/// Cuts a camera loose from all else that moves it.
fn free(world: &mut World, camera: Entity) -> Option<()> {
    world.remove::<LookAt>(camera);
    world.remove::<Velocity>(camera);
    world.set_parent(camera, None).ok()
}
