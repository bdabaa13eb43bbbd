//! Runs each day's clock, and writes its light to the world when a step changes it.

use std::collections::BTreeMap;

use dotglade_ecs::{Entity, Mut, World};
use dotglade_sim::{Camera, Complaint, Sun, Transform, teleport};
use glam::{EulerRot, Quat};

use super::keys::{DayKey, TimeOfDay};
use crate::fields::broken_rule;
use crate::placing::is_hidden;

/// Keeps an hour that lies on a step from being rounded to the step before. In steps.
const SLACK: f64 = 0.01;

#[derive(Default)]
pub(crate) struct Daylight {
    /// By the index of the entity.
    days: BTreeMap<usize, Day>,
}

struct Day {
    entity: Entity,
    /// The component as it was last seen or written.
    settings: TimeOfDay,
    /// Runs on between steps, while the component's own hour waits.
    hour: f64,
    /// `None` while the settings are at fault.
    light: Option<DayKey>,
}

impl Daylight {
    /// `tick` is the length of the tick that is being run, if one is.
    pub fn update(&mut self, world: &mut World, tick: Option<f64>, said: &mut Vec<Complaint>) {
        self.days.retain(|_, day| world.get::<TimeOfDay>(day.entity).is_some());
        for (entity, settings) in world.query::<&TimeOfDay>() {
            let old = self.days.get(&entity.index());
            if old.is_some_and(|day| day.settings == *settings) {
                continue;
            }
            let fault = broken_rule(settings)
                .or_else(|| settings.keys.is_empty().then(|| "keys: it needs at least one".into()));
            let is_news = old.is_none_or(|day| day.light.is_some());
            let hour = match old {
                Some(day) if day.settings.hour == settings.hour => day.hour,
                _ => f64::from(settings.hour).rem_euclid(24.0),
            };
            let light =
                fault.is_none().then(|| settings.light_at(step_of(hour, settings))).flatten();
            said.extend(fault.filter(|_| is_news).map(|cause| Complaint {
                entity,
                component: "TimeOfDay",
                cause,
            }));
            self.days
                .insert(entity.index(), Day { entity, settings: settings.clone(), hour, light });
        }

        for day in self.days.values_mut() {
            tick.into_iter().for_each(|seconds| day.run(world, seconds));
            day.shine(world, tick.is_some());
        }
        let mut shown = self.days.values().filter(|day| !is_hidden(world, day.entity));
        let Some(light) = shown.find_map(|day| day.light) else { return };
        for (_, mut camera) in world.query_mut::<Mut<Camera>>() {
            if (camera.ambient, camera.background) != (light.ambient, light.background) {
                (camera.ambient, camera.background) = (light.ambient, light.background);
            }
        }
    }
}

/// The hour at which the step that holds `hour` began.
fn step_of(hour: f64, settings: &TimeOfDay) -> f32 {
    let steps = f64::from(settings.steps_per_hour);
    ((hour * steps + SLACK).floor() / steps).rem_euclid(24.0) as f32
}

impl Day {
    fn run(&mut self, world: &mut World, seconds: f64) {
        let Some(light) = self.light else { return };
        self.hour = (self.hour + f64::from(self.settings.speed) * seconds).rem_euclid(24.0);
        let step = step_of(self.hour, &self.settings);
        if step != light.hour
            && let Some(settings) = world.get_mut::<TimeOfDay>(self.entity)
        {
            (settings.hour, self.settings.hour) = (step, step);
            self.light = settings.light_at(step);
        }
    }

    fn shine(&self, world: &mut World, in_tick: bool) {
        let Some(light) = self.light else { return };
        let old = world.get::<Sun>(self.entity).copied();
        let sun = old.unwrap_or_default().with_color(light.color).with_intensity(light.intensity);
        if old != Some(sun) {
            world.insert(self.entity, sun);
        }

        let yaw = (light.azimuth + self.settings.heading).to_radians();
        let rotation = Quat::from_euler(EulerRot::YXZ, yaw, -light.elevation.to_radians(), 0.0);
        let place = world.get::<Transform>(self.entity).copied().unwrap_or_default();
        if place.rotation != rotation {
            world.insert(self.entity, place.with_rotation(rotation));
            if in_tick {
                // A glide would redraw the shadows in every frame of this tick.
                teleport(world, self.entity);
            }
        }
    }
}
