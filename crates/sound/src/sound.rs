//! What a game plays its sound through.

use std::sync::Arc;

use dotglade_assets::{AssetPath, Assets, Handle, Problem};
use dotglade_ecs::{Entity, World};
use dotglade_sim::{Animator, Complaint};
use glam::{Affine3A, Vec3};
use rustc_hash::FxHashSet;

use crate::ear::Ear;
use crate::mixer::Mixer;
use crate::posts::{Origin, Posts, Request};
use crate::voices::{Surroundings, Voices};
use crate::volumes::Volumes;
use crate::watcher::Watcher;
use crate::{AnimationSounds, SoundBank};

const MOST_UNKNOWN_EVENTS: usize = 1024;
/// How often a device that was unplugged is looked for.
const RETRY_SECONDS: f64 = 2.0;

/// Plays the events of the game's [`SoundBank`].
///
/// Nothing here tells a game what is being heard, so it runs the same with no sound device.
pub struct Sound {
    bank_path: Option<AssetPath>,
    handle: Option<Handle<SoundBank>>,
    /// An empty one until a bank has loaded.
    bank: Arc<SoundBank>,
    has_bank: bool,
    waiting: Posts,
    posted: Posts,
    reported: FxHashSet<String>,
    volumes: Volumes,
    voices: Voices,
    watcher: Watcher,
    mixer: Option<Mixer>,
    /// The time until a lost device is next looked for.
    retry_in: Option<f64>,
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            bank_path: None,
            handle: None,
            bank: Arc::new(SoundBank::empty()),
            has_bank: false,
            waiting: Posts::default(),
            posted: Posts::default(),
            reported: FxHashSet::default(),
            volumes: Volumes::default(),
            voices: Voices::default(),
            watcher: Watcher::default(),
            mixer: None,
            retry_in: None,
        }
    }
}

impl Sound {
    /// Posts an event that has no place. It is heard from the end of this frame, also while the
    /// game is paused.
    pub fn post_event(&mut self, name: &str) {
        self.waiting.push(name, Request::Event(Origin::Nowhere));
    }

    /// Posts an event whose sound follows `entity`, and which stops and fades only that entity's
    /// sounds. When the entity is despawned a loop fades out, and any other sound ends where it was.
    pub fn post_event_at(&mut self, name: &str, entity: Entity) {
        self.waiting.push(name, Request::Event(Origin::Entity(entity)));
    }

    /// Posts an event whose sound stays at a point in the world. Use it for an entity that is
    /// despawned in this same frame, which has no place by the time that its sound starts.
    pub fn post_event_at_point(&mut self, name: &str, point: Vec3) {
        self.waiting.push(name, Request::Event(Origin::Point(point)));
    }

    /// Fades out all that has been posted so far, music too.
    pub fn stop_all(&mut self, fade_seconds: f32) {
        self.waiting.push("", Request::StopAll(fade_seconds));
    }

    /// Sets the player's volume for a bus, from 0, which is silent, to 1, which is the bank's own.
    /// Equal steps sound about even.
    #[doc(hidden)]
    pub fn set_volume(&mut self, bus: &str, volume: f32) {
        self.volumes.set(bus, volume);
    }

    /// The player's volume for a bus. It is 1 until it is set.
    #[doc(hidden)]
    pub fn volume(&self, bus: &str) -> f32 {
        self.volumes.get(bus)
    }

    /// `master`, `music`, `effects`, and then the bank's other buses by name.
    pub fn buses(&self) -> impl Iterator<Item = &str> {
        self.bank.buses.iter().map(|bus| bus.name.as_str())
    }

    /// The events that the last frame posted, in order, whether or not they were heard. This is
    /// for a game's tests.
    pub fn posted(&self) -> impl Iterator<Item = &str> {
        self.posted.iter().map(|(name, _)| name)
    }

    /// Names the bank, which the next [`update`](Self::update) loads.
    #[doc(hidden)]
    pub fn set_bank(&mut self, path: AssetPath) {
        (self.bank_path, self.handle) = (Some(path), None);
    }

    /// Plays through the system's default device from now on.
    #[doc(hidden)]
    pub fn open_device(&mut self) -> Result<(), Problem> {
        let mixer = Mixer::on_device().map_err(|cause| {
            let cause = cause.lines().next().unwrap_or_default().trim_end_matches('.');
            Problem::new("", format!("no sound device opened, so the game is silent ({cause})"))
        })?;
        self.use_mixer(Some(mixer));
        Ok(())
    }

    /// Plays through [`render`](Self::render) from now on.
    #[doc(hidden)]
    pub fn render_to_memory(&mut self, sample_rate: u32) {
        self.use_mixer(Some(Mixer::in_memory(sample_rate.max(1))));
    }

    /// The next frames, left and right. They are silent before `render_to_memory`.
    #[doc(hidden)]
    pub fn render(&mut self, frames: usize) -> Vec<[f32; 2]> {
        let mut rendered = vec![[0.0; 2]; frames];
        if let Some(mixer) = &mut self.mixer {
            mixer.render(&mut rendered);
        }
        rendered
    }

    /// Posts the sounds of animation events. Call it after each tick.
    #[doc(hidden)]
    pub fn tick(&mut self, world: &World) {
        for (entity, (sounds, animator)) in world.query::<(&AnimationSounds, &Animator)>() {
            let names = animator.events().map(|event| sounds.sound_for(event));
            for name in names.filter(|name| !name.is_empty()) {
                self.waiting.push(name, Request::EventIfKnown(entity));
            }
        }
    }

    /// Acts on what was posted, and follows what moved. Call it once a frame, when world transforms
    /// are up to date. `seconds` is the frame's length in real time.
    #[doc(hidden)]
    pub fn update(
        &mut self,
        world: &World,
        assets: &mut Assets,
        view: Option<Affine3A>,
        is_paused: bool,
        seconds: f64,
    ) {
        self.load_bank(assets);
        self.keep_device(seconds);
        // A bank that would not load has been reported, and what it lacks is not known.
        let knows_names = self.has_bank || self.bank_path.is_none();
        let (bank, has_bank) = (&*self.bank, self.has_bank);
        let unknown_event = |name: &str| {
            let advice = if has_bank { "" } else { ": the game has no sound bank" };
            (knows_names && bank.event(name).is_none()).then(|| bank.unknown_event(name) + advice)
        };
        let mut report = |cause| {
            let file = self.bank_path.as_ref().map(|path| assets.source().describe(path));
            assets.report(Problem::new(file.unwrap_or_default(), cause));
        };

        self.watcher.look(world, &mut self.waiting, unknown_event);
        self.posted.clear();
        for (name, request) in self.waiting.iter() {
            match (request, bank.event(name)) {
                (Request::Event(origin), Some(event)) => {
                    self.posted.push(name, request);
                    self.voices.post(bank, event, origin);
                }
                (Request::Event(_), None) => {
                    self.posted.push(name, request);
                    if self.reported.len() < MOST_UNKNOWN_EVENTS && !self.reported.contains(name) {
                        self.reported.insert(name.to_owned());
                        unknown_event(name).into_iter().for_each(&mut report);
                    }
                }
                (Request::EventIfKnown(entity), Some(event)) => {
                    self.posted.push(&bank.events[event].name, request);
                    self.voices.post(bank, event, Origin::Entity(entity));
                }
                (Request::Release(entity), Some(event)) => self.voices.release(bank, event, entity),
                (Request::EventIfKnown(_) | Request::Release(_), None) => {}
                (Request::StopAll(seconds), _) => self.voices.stop_all(seconds),
            }
        }
        self.waiting.clear();

        let bus_gains = self.volumes.gains(bank, |name| {
            if knows_names {
                report(format!("a volume is set, but {}", bank.unknown_bus(name)));
            }
        });
        let around = Surroundings { world, ear: Ear::find(world, view), bus_gains, is_paused };
        self.voices.mix(bank, &around, self.mixer.as_mut());
    }

    /// The faults found in components since the last call.
    #[doc(hidden)]
    pub fn take_complaints(&mut self) -> Vec<Complaint> {
        std::mem::take(&mut self.watcher.complaints)
    }

    fn load_bank(&mut self, assets: &mut Assets) {
        let Some(path) = &self.bank_path else { return };
        let handle = self.handle.get_or_insert_with(|| assets.load(path));
        if let Some(bank) = assets.get(handle).filter(|bank| !Arc::ptr_eq(bank, &self.bank)) {
            self.voices.change_bank(&self.bank, bank);
            self.watcher.leave_bank(&self.bank, bank);
            self.volumes.forget_gains();
            self.reported.clear();
            (self.bank, self.has_bank) = (bank.clone(), true);
        }
    }

    fn use_mixer(&mut self, mixer: Option<Mixer>) {
        self.voices.leave_mixer(&self.bank);
        (self.mixer, self.retry_in) = (mixer, None);
    }

    fn keep_device(&mut self, seconds: f64) {
        if self.mixer.as_ref().is_some_and(Mixer::has_lost_device) {
            self.use_mixer(None);
            self.retry_in = Some(0.0);
        }
        let Some(left) = self.retry_in.map(|left| left - seconds.max(0.0)) else { return };
        if left > 0.0 {
            self.retry_in = Some(left);
        } else if self.open_device().is_err() {
            self.retry_in = Some(RETRY_SECONDS);
        }
    }
}
