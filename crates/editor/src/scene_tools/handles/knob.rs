//! A dot that is dragged to set a field, and the ways in which one can move.

use egui::Pos2;
use glam::{Quat, Vec3};

use crate::scene_tools::lens::Lens;
use crate::scene_tools::tidy::{Steps, grain, stepped};

/// What a drag gives an entity.
#[derive(Clone, Copy)]
pub(super) enum Setting {
    PointRange(f32),
    SpotRange(f32),
    SpotAngle(f32),
    Rotation(Quat),
    Fov(f32),
    TexelsPerUnit(f32),
    Collider { size: Vec3, offset: Vec3 },
    CharacterRadius(f32),
    CharacterHeight(f32),
}

pub(super) struct Pull<'a> {
    pub lens: &'a Lens,
    /// Where the knob would be if it kept to the pointer.
    pub point: Pos2,
    pub steps: Option<Steps>,
}

type Follow = dyn Fn(&Pull) -> Option<Setting>;

pub struct Knob {
    pub(super) name: &'static str,
    pub(super) at: Vec3,
    /// Knows the entity as it was when the knob was made.
    pub(super) follow: Box<Follow>,
}

impl Knob {
    /// Sets a length that is `start` now. One more of it would move the knob by `stride`.
    pub(super) fn length(
        name: &'static str,
        at: Vec3,
        stride: Vec3,
        start: f32,
        set: impl Fn(f32) -> Setting + 'static,
    ) -> Self {
        let follow = move |Pull { lens, point, steps }: &Pull| {
            let moved = lens.along(*point, at, stride.try_normalize()?)? / stride.length();
            let fine = grain(lens.units_per_point(at) / stride.length());
            let step = steps.map_or(fine, |steps| steps.length);
            Some(set(stepped(start + moved, step).max(stepped(step, 1e-5))))
        };
        Self { name, at, follow: Box::new(follow) }
    }

    /// Sets whole degrees, up to `most`. `place` tells where the knob is at an angle.
    pub(super) fn angle(
        name: &'static str,
        now: f32,
        most: u32,
        place: impl Fn(f32) -> Vec3 + 'static,
        set: fn(f32) -> Setting,
    ) -> Self {
        let at = place(now);
        let follow = move |Pull { lens, point, steps }: &Pull| {
            let step = steps.map_or(1, |steps| steps.degrees.max(1.0) as usize);
            let angles = (step as u32..=most).step_by(step).map(|degrees| degrees as f32);
            let misses =
                angles.filter_map(|it| Some((it, lens.project(place(it))?.distance(*point))));
            misses.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(degrees, _)| set(degrees))
        };
        Self { name, at, follow: Box::new(follow) }
    }
}
