//! What the player keeps between runs: settings, bindings and saves.

use dotglade_assets::{AssetPath, Handle, Problems};
use dotglade_ecs::Field;
use dotglade_input::Bindings;
use dotglade_sim::PixelScale;
use dotglade_storage::{Settings, Storage};

use super::Game;
use super::reload::CameraPose;

/// The game's own, among its assets, and the player's choices, in storage.
const BINDINGS: &str = "bindings.json";
const SOUND_BANK: &str = "sounds.json";
/// Settings are written once they have been still for this long, so that a drag is one write.
const STORE_AFTER_SECONDS: f64 = 0.4;

pub(crate) struct Profile {
    storage: Storage,
    /// The language when the player has chosen none. `None` is the system's.
    pub usual_language: Option<String>,
    applied: Option<Settings>,
    stored: Settings,
    still_seconds: f64,
    /// With the revision that the input has.
    bindings: Option<(Handle<Bindings>, Option<u32>)>,
    has_bank: bool,
}

impl Profile {
    pub fn new(storage: Storage) -> Self {
        Self {
            storage,
            usual_language: None,
            applied: None,
            stored: Settings::default(),
            still_seconds: 0.0,
            bindings: None,
            has_bank: false,
        }
    }
}

impl Game {
    /// Writes the entities that have `Saved`, and `data`, to a slot. If it fails, the slot is as it was.
    pub fn save<T: Field>(&self, slot: &str, data: &T) -> Result<(), Problems> {
        self.saves.save(slot, data, &self.world, &self.scenes, &self.states.scenes())
    }

    /// Puts back a slot's scenes and entities, and gives its data. If it fails, nothing changes.
    pub fn load<T: Field>(&mut self, slot: &str) -> Result<T, Problems> {
        let (world, scenes, assets) = (&mut self.world, &mut self.scenes, &mut self.assets);
        let restored = self.saves.load(slot, world, scenes, assets, &self.states.scenes())?;
        self.report(restored.notes);
        self.open_all(&restored.mentions, &mut |_| {});
        self.has_unloaded = true;
        self.camera_as_loaded = CameraPose::of(&self.world);
        Ok(restored.data)
    }

    pub(crate) fn open_profile(&mut self) {
        self.find_bindings_and_bank();
        let (settings, problems) = Settings::load(&self.profile.storage);
        self.report(problems);
        (self.settings, self.profile.stored) = (settings.clone(), settings);
        let parse = |text: &str, file: &str| self.input.set_player_bindings(text, file);
        let (_, problems) = self.profile.storage.read(BINDINGS, parse);
        self.report(problems);
        self.input.take_bindings_changed();
        self.apply_settings();
    }

    #[doc(hidden)]
    pub fn has_sounds(&self) -> bool {
        self.profile.has_bank
    }

    /// From now on nothing that the player has stored is changed.
    pub(crate) fn leave_profile_alone(&mut self) {
        self.profile.storage = Storage::memory();
    }

    /// Neither file has to be there, and either may appear while the game runs.
    pub(super) fn find_bindings_and_bank(&mut self) {
        let [bindings, bank] = [BINDINGS, SOUND_BANK].map(AssetPath::new);
        if !self.profile.has_bank && self.assets.source().version(&bank).is_some() {
            self.profile.has_bank = true;
            self.sound.set_bank(bank);
        }
        if self.profile.bindings.is_none() && self.assets.source().version(&bindings).is_some() {
            self.profile.bindings = Some((self.assets.load(&bindings), None));
        }
        if let Some((handle, seen)) = &mut self.profile.bindings
            && seen.replace(self.assets.revision(handle)) != Some(self.assets.revision(handle))
            && let Some(bindings) = self.assets.get(handle)
        {
            self.input.set_bindings(Bindings::clone(bindings));
        }
    }

    pub(crate) fn apply_settings(&mut self) {
        if self.profile.applied.as_ref() == Some(&self.settings) {
            return;
        }
        let (new, old) = (&self.settings, self.profile.applied.replace(self.settings.clone()));
        for bus in new.volumes.keys().chain(old.iter().flat_map(|old| old.volumes.keys())) {
            self.sound.set_volume(bus, new.volumes.get(bus).copied().unwrap_or(1.0));
        }
        if old.as_ref().is_none_or(|old| old.mouse_sensitivity != new.mouse_sensitivity) {
            self.input.set_sensitivity(new.mouse_sensitivity);
        }
        if old.is_none_or(|old| old.language != new.language) {
            self.strings.choose(new.language.as_deref().or(self.profile.usual_language.as_deref()));
        }
        self.world.insert_resource(PixelScale(new.pixel_scale));
        self.strings.update(&mut self.world, &mut self.assets);
        self.profile.still_seconds = 0.0;
    }

    pub(super) fn keep_profile(&mut self, seconds: f64) {
        self.profile.still_seconds += seconds;
        self.apply_settings();
        if self.profile.still_seconds >= STORE_AFTER_SECONDS || self.is_quitting {
            self.store_settings();
        }
        if self.input.take_bindings_changed()
            && let Err(problem) =
                self.profile.storage.write(BINDINGS, &self.input.player_bindings())
        {
            self.problems.push(problem);
        }
    }

    #[doc(hidden)]
    pub fn store_settings(&mut self) {
        if self.profile.stored != self.settings {
            self.profile.stored.clone_from(&self.settings);
            self.problems.extend(self.settings.store(&self.profile.storage).err());
        }
    }

    /// The window has closed. States are left, so that they can save.
    #[doc(hidden)]
    pub fn shut_down(&mut self) {
        self.leave_all_states();
        self.quit();
        self.keep_profile(0.0);
    }
}
