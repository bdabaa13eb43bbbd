//! A game that has only sound.

use dotglade_assets::{Assets, MemorySource};
use dotglade_ecs::{Entity, World};
use dotglade_sim::{Stepper, Transform};
use dotglade_sound::Sound;
use glam::Affine3A;

use crate::signal::{Frames, RATE, flat, frames_in, tone};

pub struct Studio {
    pub files: MemorySource,
    pub assets: Assets,
    pub world: World,
    pub stepper: Stepper,
    pub sound: Sound,
    pub view: Option<Affine3A>,
    pub is_paused: bool,
}

impl Studio {
    pub fn new(events: &str) -> Self {
        Self::with_bank(&format!(r#""events": {{{events}}}"#))
    }

    pub fn with_bank(fields: &str) -> Self {
        let mut studio = Self::without_device(fields);
        studio.sound.render_to_memory(RATE);
        studio
    }

    /// Nothing is loaded until the first frame.
    pub fn without_device(fields: &str) -> Self {
        let files = MemorySource::new();
        files.insert("audio/flat.wav", flat(0.25, 2.0));
        for hertz in [400, 600, 1000] {
            files.insert(format!("audio/{hertz}.wav"), tone(RATE, hertz.into(), 0.5));
        }
        let (world, stepper, sound) = Default::default();
        let (assets, view) = (Assets::new(files.clone()), Some(Affine3A::IDENTITY));
        let mut studio = Self { files, assets, world, stepper, sound, view, is_paused: false };
        studio.save_bank(fields);
        studio.sound.set_bank("audio/sounds.json".into());
        studio
    }

    pub fn save_bank(&mut self, fields: &str) {
        self.save("sounds.json", format!(r#"{{"version": 1, {fields}}}"#));
    }

    pub fn save(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert(format!("audio/{name}"), bytes);
        self.assets.reload_changed();
    }

    pub fn spawn_at(&mut self, x: f32, y: f32, z: f32) -> Entity {
        self.world.spawn(Transform::at(x, y, z))
    }

    /// One frame of this length.
    pub fn run(&mut self, seconds: f64) -> Frames {
        self.stepper.end_frame(&mut self.world);
        self.sound.update(&self.world, &mut self.assets, self.view, self.is_paused, seconds);
        self.sound.render(frames_in(seconds))
    }

    pub fn play(&mut self, event: &str, seconds: f64) -> Frames {
        self.sound.post_event(event);
        self.run(seconds)
    }

    /// Left and right, once changes have taken hold, as shares of `flat.wav`.
    pub fn gains(&mut self) -> [f32; 2] {
        self.run(0.15).last().unwrap().map(|sample| sample / 0.25)
    }

    pub fn problems(&mut self) -> Vec<String> {
        self.assets.take_problems().iter().map(ToString::to_string).collect()
    }
}
