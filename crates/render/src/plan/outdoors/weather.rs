//! The wind, the clouds and the shafts of light, as shaders know them at this moment.
//!
//! All of it follows from the game's time alone. What drifts is wrapped here, in double precision,
//! at the period of `plane_noise`, so that it is as steady after a week as at the start.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec3Swizzles};

use crate::plan::Plan;
use crate::plan::lights::LightsInView;
use crate::stage::Stage;

const NOISE_PERIOD: f64 = 256.0;
/// As `sway` in `foliage.wgsl` has it.
const GUSTS_A_UNIT: f64 = 0.14;
/// The standard deviation of the noise in `cloud_over`.
const CLOUD_SPREAD: f32 = 0.15;
const NO_SUN: u32 = u32::MAX;

/// This mirrors the end of `Frame` in `common.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Weather {
    clouds: [f32; 4],
    cloud_shape: [f32; 4],
    gusts: [f32; 4],
    shafts: [f32; 4],
    shaft_shape: [f32; 4],
    cloud_sun: u32,
    pub(super) sprite_scale: f32,
    pub(super) least_sprite_scale: f32,
    pub(super) particles: u32,
    pub(super) walkers: u32,
    pub(super) walker_count: u32,
    pub(super) waders: u32,
    pub(super) wader_count: u32,
}

fn wrapped(offset: DVec2) -> Vec2 {
    let offset = offset.rem_euclid(DVec2::splat(NOISE_PERIOD)).as_vec2();
    if offset.is_finite() { offset } else { Vec2::ZERO }
}

pub(super) fn plan_weather(stage: &Stage, lights: &LightsInView, plan: &mut Plan) {
    let (sky, weather) = (&stage.sky, &mut plan.frame.weather);
    let suns = &lights.all[..lights.sun_count];
    let sun_of = |entity| suns.iter().position(|(id, _)| id.0 == entity);

    let steps = f64::from(sky.wind.steps_per_second.min(1e3));
    // Frames fall on the steps, so the steps come a moment early.
    let stepped =
        if steps > 0.0 { (stage.seconds * steps + 1e-3).floor() / steps } else { stage.seconds };
    let gusts = wrapped(sky.wind.velocity.as_dvec2() * stepped * GUSTS_A_UNIT);
    let to_right =
        if sky.wind.velocity.dot(stage.viewport.axes.right.xz()) < 0.0 { -1.0 } else { 1.0 };
    let flutter = (stepped * 2.7 % TAU) as f32;
    weather.gusts = [gusts.x, gusts.y, flutter, sky.wind.strength.clamp(0.0, 4.0) * to_right];

    weather.cloud_sun = NO_SUN;
    if let Some((entity, clouds)) = sky.clouds
        && let Some(sun) = sun_of(entity)
    {
        let per_unit = clouds.size.clamp(1e-3, 1e9).recip();
        let start = DVec2::new(37.31, 91.77) * f64::from(clouds.seed);
        let drift = wrapped(start + (clouds.velocity * per_unit).as_dvec2() * stage.seconds);
        // The noise is close to a bell curve, and this is close to that curve's quantile.
        let cover = clouds.cover.clamp(0.0, 1.0);
        let threshold = 0.5 + CLOUD_SPREAD * (((1.0 - cover) / cover).ln() / 1.6).clamp(-9.0, 9.0);
        let forward = suns[sun].1.forward;
        let slant = forward.xz() / forward.y.min(-0.1);
        let rim = clouds.softness.clamp(1e-3, 1.0) * CLOUD_SPREAD * 2.0;
        weather.cloud_sun = sun as u32;
        weather.clouds = [drift.x, drift.y, per_unit, threshold];
        weather.cloud_shape = [slant.x, slant.y, clouds.darkness.clamp(0.0, 1.0), rim.recip()];
    }

    plan.outdoors.has_shafts = false;
    if let Some((entity, shafts)) = sky.shafts.filter(|(_, shafts)| shafts.strength > 0.0)
        && let Some(sun) = sun_of(entity)
    {
        let floor = stage.extent.bounds().min.y;
        plan.outdoors.has_shafts = suns[sun].1.color.max_element() > 0.0;
        weather.shafts = [shafts.strength.min(1.0), shafts.bands.into(), 0.0, 0.0];
        weather.shaft_shape =
            [shafts.height.clamp(1e-3, 1e4), floor, shafts.beams.clamp(0.0, 1.0), sun as f32];
    }
}
