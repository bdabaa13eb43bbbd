//! Between the world and the points of the interface, as the last frame was drawn.

use std::f32::consts::TAU;

use dotglade_render::{Ray, Viewport};
use egui::{Pos2, Rect};
use glam::{Vec2, Vec3};

/// Lines are cut this far ahead of the eye.
const NEAR: f32 = 0.05;
const SIDES_OF_A_CIRCLE: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Lens {
    viewport: Viewport,
    pub rect: Rect,
    eye: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
}

impl Lens {
    /// `rect` is where the viewport's picture is shown.
    pub fn new(viewport: Viewport, rect: Rect) -> Self {
        let size = viewport.window_size().as_vec2();
        let Ray { origin: eye, direction: forward } = viewport.ray(size / 2.0);
        let aside = viewport.ray(size * Vec2::new(1.0, 0.5));
        let sideways = (aside.origin - eye) + (aside.direction - forward);
        let right = sideways.reject_from_normalized(forward).normalize_or(Vec3::X);
        Self { viewport, rect, eye, right, up: right.cross(forward), forward }
    }

    fn pixels_per_point(&self) -> Vec2 {
        self.viewport.window_size().as_vec2() / Vec2::new(self.rect.width(), self.rect.height())
    }

    pub fn pixel(&self, point: Pos2) -> Vec2 {
        Vec2::new(point.x - self.rect.min.x, point.y - self.rect.min.y) * self.pixels_per_point()
    }

    pub fn ray(&self, point: Pos2) -> Ray {
        self.viewport.ray(self.pixel(point))
    }

    /// `None` behind the eye.
    pub fn project(&self, place: Vec3) -> Option<Pos2> {
        let offset = self.viewport.world_to_window(place)? / self.pixels_per_point();
        offset.is_finite().then(|| self.rect.min + egui::vec2(offset.x, offset.y))
    }

    /// The way from the eye to a place.
    pub fn sight(&self, place: Vec3) -> Vec3 {
        self.project(place).map_or(self.forward, |point| self.ray(point).direction)
    }

    /// How long a point of the interface is, at a place in the world.
    pub fn units_per_point(&self, place: Vec3) -> f32 {
        let ahead = self.forward.dot(place - self.eye).max(NEAR);
        let [top, bottom] = [self.rect.center_top(), self.rect.center_bottom()].map(|point| {
            let ray = self.ray(point);
            ray.at(ahead / ray.direction.dot(self.forward))
        });
        top.distance(bottom) / self.rect.height()
    }

    /// What is in view of a line.
    pub fn segment(&self, from: Vec3, to: Vec3) -> Option<[Pos2; 2]> {
        let [first, second] = [from, to].map(|end| self.forward.dot(end - self.eye) - NEAR);
        if first < 0.0 && second < 0.0 {
            return None;
        }
        let cut = from.lerp(to, first / (first - second));
        let [from, to] = [(from, first), (to, second)]
            .map(|(end, ahead)| self.project(if ahead < 0.0 { cut } else { end }));
        let ends = [from?, to?];
        self.rect.intersects(Rect::from_points(&ends)).then_some(ends)
    }

    /// Where the pointer is on a plane.
    pub fn on_plane(&self, point: Pos2, origin: Vec3, normal: Vec3) -> Option<Vec3> {
        let ray = self.ray(point);
        let slant = ray.direction.dot(normal);
        let distance = (origin - ray.origin).dot(normal) / slant;
        (slant.abs() > 1e-3 && distance > 0.0).then(|| ray.at(distance))
    }

    /// How far along a line the pointer is. `way` has length 1.
    pub fn along(&self, point: Pos2, origin: Vec3, way: Vec3) -> Option<f32> {
        let start = self.project(origin)?;
        let stride = way * self.units_per_point(origin) * 50.0;
        let shown = self.project(origin + stride)? - start;
        if shown.length() < 1.0 {
            return None;
        }
        // Taken to the line on the screen first, so that straying sideways moves nothing.
        let point = start + shown * (point - start).dot(shown) / shown.length_sq();
        let facing = self.sight(origin).reject_from_normalized(way).try_normalize()?;
        Some((self.on_plane(point, origin, facing)? - origin).dot(way))
    }
}

/// Points around an ellipse with these half axes. The last is the first again.
pub(super) fn circle(centre: Vec3, across: Vec3, up: Vec3) -> impl Iterator<Item = Vec3> {
    (0..=SIDES_OF_A_CIRCLE).map(move |side| {
        let (sin, cos) = (side as f32 / SIDES_OF_A_CIRCLE as f32 * TAU).sin_cos();
        centre + across * cos + up * sin
    })
}

pub(super) fn distance_to_segment(point: Pos2, [from, to]: [Pos2; 2]) -> f32 {
    let run = to - from;
    let share = ((point - from).dot(run) / run.length_sq().max(1e-6)).clamp(0.0, 1.0);
    point.distance(from + run * share)
}
