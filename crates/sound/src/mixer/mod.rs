//! Mixes the sounds that play, for a device or into memory.

mod control;
mod device;
mod limiter;
mod player;
mod reader;

use std::convert::Infallible;
use std::sync::Arc;

use kira::backend::{Backend, Renderer};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings};

pub(crate) use control::{Control, Mix};
use device::Device;
use limiter::Limiter;
pub(crate) use player::Cue;
use player::Player;

/// Room for the highest voice limit, as many that are paused, and those on their way out.
const MOST_PLAYERS: usize = 1024;

pub(crate) struct Mixer {
    manager: AudioManager<Handover>,
    device: Option<Device>,
}

/// A back end that only keeps kira's renderer, for [`Mixer::render`] to run or a device to take.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl Mixer {
    pub fn in_memory(sample_rate: u32) -> Self {
        let track = MainTrackBuilder::new().sound_capacity(MOST_PLAYERS);
        let Ok(manager) = AudioManager::new(AudioManagerSettings {
            main_track_builder: track.with_effect(Limiter::default()),
            backend_settings: sample_rate,
            ..AudioManagerSettings::default()
        });
        Self { manager, device: None }
    }

    pub fn on_device() -> Result<Self, String> {
        let mut mixer = Self::in_memory(48_000);
        mixer.device = mixer.manager.backend_mut().0.take().map(Device::open).transpose()?;
        Ok(mixer)
    }

    pub fn has_lost_device(&self) -> bool {
        self.device.as_ref().is_some_and(Device::is_lost)
    }

    pub fn play(&mut self, cue: &Cue) -> Option<Arc<Control>> {
        self.manager.play(Player::new(cue)?).ok()
    }

    /// Leaves `frames` as they are if a device has the renderer.
    pub fn render(&mut self, frames: &mut [[f32; 2]]) {
        if let Some(renderer) = &mut self.manager.backend_mut().0 {
            renderer.on_start_processing();
            renderer.process(frames.as_flattened_mut(), 2);
        }
    }
}
