//! A game's buses and sound events.

mod format;
mod link;

use dotglade_assets::{AssetPath, likely_spelling};
use dotglade_ecs::same_name;

use crate::SoundClip;
use format::{BankFile, EventEntry};

const MASTER: usize = 0;
const MUSIC: usize = 1;
const EFFECTS: usize = 2;

/// The buses and events of a bank file, with the sounds that it names.
pub struct SoundBank {
    pub(crate) voices: u32,
    pub(crate) buses: Vec<Bus>,
    /// In the order of their names.
    pub(crate) events: Vec<Event>,
    files: Vec<AssetPath>,
}

pub(crate) struct Bus {
    pub name: String,
    /// Only `master` has none, and there are no cycles.
    pub parent: Option<usize>,
    pub volume: f32,
}

pub(crate) struct Event {
    pub name: String,
    pub entry: EventEntry,
    pub bus: usize,
    /// Those of its files that can be played.
    pub clips: Vec<SoundClip>,
    pub stops: Vec<usize>,
    pub fades: Vec<(usize, f32)>,
}

impl SoundBank {
    /// Each sound file that the bank names, once, whether or not it could be read.
    pub fn files(&self) -> impl Iterator<Item = &AssetPath> {
        self.files.iter()
    }

    pub(crate) fn empty() -> Self {
        let bus = |name: &str, parent| Bus { name: name.into(), parent, volume: 1.0 };
        Self {
            voices: BankFile::default().voices,
            buses: vec![
                bus("master", None),
                bus("music", Some(MASTER)),
                bus("effects", Some(MASTER)),
            ],
            events: Vec::new(),
            files: Vec::new(),
        }
    }

    pub(crate) fn event(&self, name: &str) -> Option<usize> {
        let exact = self.events.binary_search_by(|event| event.name.as_str().cmp(name));
        exact.ok().or_else(|| self.events.iter().position(|event| same_name(&event.name, name)))
    }

    pub(crate) fn bus(&self, name: &str) -> Option<usize> {
        self.buses.iter().position(|bus| same_name(&bus.name, name))
    }

    /// A bus, its parent, and so on up to `master`.
    pub(crate) fn route(&self, bus: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(bus), |&bus| self.buses[bus].parent)
    }

    pub(crate) fn unknown_event(&self, name: &str) -> String {
        unknown("sound event", name, self.events.iter().map(|event| event.name.as_str()))
    }

    pub(crate) fn unknown_bus(&self, name: &str) -> String {
        unknown("bus", name, self.buses.iter().map(|bus| bus.name.as_str()))
    }
}

pub(crate) fn unknown<'a>(what: &str, typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    match likely_spelling(typed, known) {
        Some(likely) => format!("there is no {what} \"{typed}\". Did you mean \"{likely}\"?"),
        None => format!("there is no {what} \"{typed}\""),
    }
}
