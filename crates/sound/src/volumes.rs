//! The player's volume settings, and what they make of each bus.

use dotglade_ecs::same_name;

use crate::SoundBank;

const MOST_SETTINGS: usize = 1024;

#[derive(Default)]
pub(crate) struct Volumes {
    /// By name, because they are set before the bank loads and outlive its reloads.
    settings: Vec<(String, f32)>,
    /// For each of the bank's buses, with those above it. Empty when out of date.
    gains: Vec<f32>,
}

impl Volumes {
    pub fn get(&self, bus: &str) -> f32 {
        self.settings.iter().find(|(name, _)| same_name(name, bus)).map_or(1.0, |(_, it)| *it)
    }

    pub fn set(&mut self, bus: &str, volume: f32) {
        if volume.is_nan() {
            return;
        }
        let volume = volume.clamp(0.0, 1.0);
        match self.settings.iter().position(|(name, _)| same_name(name, bus)) {
            Some(known) if self.settings[known].1 == volume => return,
            Some(known) => self.settings[known].1 = volume,
            None if self.settings.len() < MOST_SETTINGS => self.settings.push((bus.into(), volume)),
            None => {}
        }
        self.forget_gains();
    }

    pub fn forget_gains(&mut self) {
        self.gains.clear();
    }

    /// Brings the gains up to date, and tells of settings for buses that the bank lacks.
    pub fn gains(&mut self, bank: &SoundBank, mut unknown: impl FnMut(&str)) -> &[f32] {
        if self.gains.is_empty() {
            for bus in 0..bank.buses.len() {
                // Squared, a slider's steps sound about even: half way is 12 dB down.
                let route = bank.route(bus).map(|bus| &bank.buses[bus]);
                let gains = route.map(|bus| f64::from(bus.volume * self.get(&bus.name).powi(2)));
                self.gains.push(gains.fold(1.0, |all, gain| (all * gain).min(1e6)) as f32);
            }
            let names = self.settings.iter().map(|(name, _)| name);
            names.filter(|name| bank.bus(name).is_none()).for_each(|name| unknown(name));
        }
        &self.gains
    }
}
