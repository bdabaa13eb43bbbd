//! Save slots. `dotglade_sim` records and restores the entities; this keeps the files.

mod envelope;
mod old_save;

use std::collections::BTreeSet;

use dotglade_assets::{Assets, Problem, Problems};
use dotglade_ecs::{Field, Rules, World};
use dotglade_sim::{Restored, SceneId, Scenes};

pub use old_save::OldSave;

use crate::Storage;
use crate::storage::names;

/// The data of a save that holds only entities.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NoData;

type Migration = Box<dyn Fn(u32, &mut OldSave) -> Result<(), String>>;

/// A player's save slots, each under a name of any text.
pub struct Saves {
    storage: Storage,
    version: u32,
    migration: Option<Migration>,
}

impl Saves {
    /// At version 1 of the game.
    #[doc(hidden)]
    pub fn new(storage: Storage) -> Self {
        Self { storage, version: 1, migration: None }
    }

    /// The game's own version, which new saves carry.
    #[doc(hidden)]
    pub fn set_version(&mut self, version: u32) {
        self.version = version;
    }

    /// `migration` takes a save from the version that it is given to the next.
    #[doc(hidden)]
    pub fn set_migration(&mut self, migration: Migration) {
        self.migration = Some(migration);
    }

    /// Writes a slot. The scenes in `left_out` are no part of the game, as menus are not.
    #[doc(hidden)]
    pub fn save<T: Field>(
        &self,
        slot: &str,
        data: &T,
        world: &World,
        scenes: &Scenes,
        left_out: &[SceneId],
    ) -> Result<(), Problems> {
        let name = file_name(slot)?;
        let body = scenes.snapshot(data, world, left_out, &self.storage.describe(&name))?;
        let newest = self.slots().iter().filter_map(|slot| self.claimed_number(slot)).max();
        let text = envelope::seal(self.version, newest.unwrap_or(0).saturating_add(1), body);
        let check = |old: &str, file: &str| envelope::open(old, file, self.version).map(drop);
        Ok(self.storage.write_checking(&name, &text, check)?)
    }

    /// Replaces all scenes but those `left_alone`, and all saved entities, with those of a slot.
    /// A failure changes nothing.
    #[doc(hidden)]
    pub fn load<T: Field>(
        &self,
        slot: &str,
        world: &mut World,
        scenes: &mut Scenes,
        assets: &mut Assets,
        left_alone: &[SceneId],
    ) -> Result<Restored<T>, Problems> {
        let (save, file, notes) = self.migrated(slot)?;
        let mut restored =
            scenes.restore((&save.tree, &file), &save.renamed_ids, world, assets, left_alone)?;
        restored.notes = notes.into_iter().chain(restored.notes).collect();
        Ok(restored)
    }

    /// The game's data in a slot, with nothing loaded. Entities that it names read as despawned.
    pub fn peek<T: Field>(&self, slot: &str) -> Result<T, Problems> {
        let (mut save, file, _) = self.migrated(slot)?;
        save.data().read_checked(&file, "data", &Rules::NONE)
    }

    /// The name of every slot, sorted.
    pub fn slots(&self) -> Vec<String> {
        let slots = self.storage.names().filter_map(|name| names::slot_of(&name));
        slots.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The slot that was saved last, whatever the clock said. One that is damaged counts as its
    /// previous copy. This reads the files, so keep the answer rather than ask each frame.
    pub fn latest(&self) -> Option<String> {
        let numbered = self.slots().into_iter().filter_map(|slot| {
            let number = match self.open(&slot) {
                Ok((save, _)) => save.number,
                // Loading it will say what is wrong, which going back to an older slot would not.
                Err(problems) if problems.has_newer_file() => self.claimed_number(&slot)?,
                Err(_) => return None,
            };
            Some((number, slot))
        });
        numbered.max().map(|(_, slot)| slot)
    }

    /// Whether there is a slot of this name.
    pub fn has(&self, slot: &str) -> bool {
        names::of_slot(slot).is_some_and(|name| self.storage.names().any(|known| known == name))
    }

    /// Deletes a slot, with its previous copy. It is no fault if there is none.
    pub fn delete(&self, slot: &str) -> Result<(), Problem> {
        self.storage.remove(&file_name(slot)?)
    }

    /// A slot's number, without the cost of checking that the slot is whole.
    fn claimed_number(&self, slot: &str) -> Option<u64> {
        let number = |text: &str, file: &str| {
            envelope::number(text).ok_or_else(|| Problem::new(file, "it has no number").into())
        };
        self.storage.read(&names::of_slot(slot)?, number).0
    }

    fn open(&self, slot: &str) -> Result<(envelope::Envelope, Problems), Problems> {
        let name = file_name(slot)?;
        match self.storage.read(&name, |text, file| envelope::open(text, file, self.version)) {
            (Some(save), notes) => Ok((save, notes)),
            (None, problems) if !problems.is_empty() => Err(problems),
            (None, _) => {
                let cause = format!("there is no save in the slot {slot:?}");
                Err(Problem::new(self.storage.describe(&name), cause).into())
            }
        }
    }

    /// A slot at today's version, its file, and what there is to tell of reading it.
    fn migrated(&self, slot: &str) -> Result<(OldSave, String, Problems), Problems> {
        let (envelope::Envelope { game_version, tree, file, .. }, notes) = self.open(slot)?;
        let mut save = OldSave { tree, renamed_ids: Vec::new() };
        if let Some(migration) = &self.migration {
            for from in game_version..self.version {
                migration(from, &mut save).map_err(|cause| {
                    let step = format!("from version {from} to {}", from + 1);
                    Problem::new(&file, format!("cannot bring this save {step}: {cause}"))
                })?;
            }
        }
        Ok((save, file, notes))
    }
}

fn file_name(slot: &str) -> Result<String, Problem> {
    let cause = "this name is too long for a save slot. Any 40 letters fit, and an emoji is two";
    names::of_slot(slot).ok_or_else(|| Problem::new("", cause))
}
