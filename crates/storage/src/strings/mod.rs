//! String tables: a game's text in the player's language.

mod argument;
mod localized;
mod table;
mod tags;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dotglade_assets::{AssetPath, Assets, Handle, Problem, likely_spelling};
use dotglade_ecs::{Stamp, World};
use rustc_hash::FxHashSet;

pub use argument::Argument;
pub use localized::Localized;
pub use table::StringTable;

/// The language of a game that names none.
const USUAL: &str = "en";
/// How many problems may wait, and how many missing keys are remembered.
const MOST_PROBLEMS: usize = 1000;

/// A game's text, from `strings/<language>.ftl` among its assets.
#[derive(Default)]
pub struct Strings {
    languages: Vec<String>,
    /// What was last asked for. `Some(None)` is the system's language.
    wanted: Option<Option<String>>,
    /// A position in `languages`.
    chosen: usize,
    /// `None` until an update has opened the files.
    shelves: Option<Vec<Shelf>>,
    /// The tables to look in, in order.
    chain: Vec<Arc<StringTable>>,
    /// When entities were last filled in. `None` if all are due.
    filled: Option<Stamp>,
    /// Behind a lock, so that looking a string up needs no `&mut`.
    faults: Mutex<Faults>,
}

struct Shelf {
    language: String,
    handle: Handle<StringTable>,
    table: Option<Arc<StringTable>>,
}

#[derive(Default)]
struct Faults {
    waiting: Vec<Problem>,
    missing_keys: FxHashSet<String>,
}

impl Strings {
    /// The message `key`: in the player's language, else in a wider one (`pt` for `pt-BR`), else
    /// in the game's first. Failing all, it is the key itself, and that is reported once.
    pub fn get(&self, key: &str) -> String {
        self.format(key, &[])
    }

    /// [`get`](Self::get), with a value for each `{ $name }` in the message.
    pub fn format(&self, key: &str, arguments: &[(&str, Argument)]) -> String {
        self.look_up(key, arguments.iter().map(|(name, value)| (*name, value))).unwrap_or_else(
            || {
                self.note_missing(key);
                key.into()
            },
        )
    }

    /// The message `key`, if any table has it.
    #[doc(hidden)]
    pub fn try_get(&self, key: &str) -> Option<String> {
        self.chain.iter().find_map(|table| table.format(key, &mut std::iter::empty(), &mut drop))
    }

    /// The languages that the game ships, the first being its own.
    #[doc(hidden)]
    pub fn set_languages(&mut self, languages: &[String]) {
        (self.languages, self.shelves, self.chosen) = (languages.to_vec(), None, 0);
        if let Some(wanted) = self.wanted.take() {
            self.choose(wanted.as_deref());
        }
    }

    /// What [`set_languages`](Self::set_languages) was given.
    #[doc(hidden)]
    pub fn languages(&self) -> &[String] {
        &self.languages
    }

    /// Takes the game's closest language to `wanted`, or to the system's, and else its first.
    /// Asking for the same again costs nothing.
    #[doc(hidden)]
    pub fn choose(&mut self, wanted: Option<&str>) {
        if self.wanted.as_ref().is_some_and(|earlier| earlier.as_deref() == wanted) {
            return;
        }
        self.wanted = Some(wanted.map(String::from));
        let closest = |tag: &str| tags::closest(tag, &self.languages);
        let found = match wanted {
            Some(tag) => closest(tag),
            None => sys_locale::get_locales().find_map(|tag| closest(&tag)),
        };
        self.chosen = self.languages.iter().position(|tag| Some(&**tag) == found).unwrap_or(0);
        self.link();
    }

    /// The language in use, as the game spells it.
    #[doc(hidden)]
    pub fn language(&self) -> &str {
        self.languages.get(self.chosen).map_or(USUAL, String::as_str)
    }

    /// What a language calls itself: its own `language-name` message, or else the tag.
    #[doc(hidden)]
    pub fn language_name(&self, language: &str) -> String {
        let name = |table: &Arc<StringTable>| {
            table.format("language-name", &mut std::iter::empty(), &mut drop)
        };
        self.table(language).and_then(name).unwrap_or_else(|| language.into())
    }

    /// Loads the tables, takes in those that were reloaded, fills in [`Localized`] entities and
    /// reports problems. Call it once a frame, and before the first.
    #[doc(hidden)]
    pub fn update(&mut self, world: &mut World, assets: &mut Assets) {
        let mut has_changed = self.shelves.is_none();
        for shelf in self.shelves.get_or_insert_with(|| open(&self.languages, assets)) {
            let table = assets.get(&shelf.handle);
            if table.map(Arc::as_ptr) != shelf.table.as_ref().map(Arc::as_ptr) {
                (shelf.table, has_changed) = (table.cloned(), true);
            }
        }
        if has_changed {
            self.link();
        }
        if !world.column::<Localized>().is_empty() {
            localized::fill(self, world, self.filled);
            self.filled = Some(world.checkpoint());
        }
        self.faults().waiting.drain(..).for_each(|problem| assets.report(problem));
    }

    fn link(&mut self) {
        let own = self.languages.first().map_or(USUAL, String::as_str);
        let languages = tags::widening(self.language()).chain(tags::widening(own));
        self.chain = languages.filter_map(|language| self.table(language)).cloned().collect();
        self.filled = None;
        self.faults().missing_keys.clear();
    }

    fn table(&self, language: &str) -> Option<&Arc<StringTable>> {
        let mut shelves = self.shelves.iter().flatten();
        shelves.find(|shelf| tags::same(&shelf.language, language))?.table.as_ref()
    }

    fn look_up<'a>(
        &self,
        key: &str,
        mut arguments: impl Iterator<Item = (&'a str, &'a Argument)>,
    ) -> Option<String> {
        let mut report = |problem| {
            let waiting = &mut self.faults().waiting;
            waiting.extend((waiting.len() < MOST_PROBLEMS).then_some(problem));
        };
        // A table that lacks the message takes none of the arguments.
        self.chain.iter().find_map(|table| table.format(key, &mut arguments, &mut report))
    }

    fn note_missing(&self, key: &str) {
        let mut faults = self.faults();
        if faults.missing_keys.len() >= MOST_PROBLEMS || !faults.missing_keys.insert(key.into()) {
            return;
        }
        let own = self.languages.first().map_or(USUAL, String::as_str);
        let table = self.table(own);
        let likely = table.and_then(|table| likely_spelling(key, table.keys()));
        let advice = likely.map(|likely| format!(". Did you mean \"{likely}\"?"));
        let file = table.map_or_else(|| path(own).to_string(), |table| table.file().into());
        let cause = format!("there is no string {key:?}{}", advice.unwrap_or_default());
        faults.waiting.push(Problem::new(file, cause));
    }

    fn faults(&self) -> MutexGuard<'_, Faults> {
        self.faults.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn path(language: &str) -> AssetPath {
    AssetPath::new(&format!("strings/{language}.ftl"))
}

/// Every language is opened, since a menu shows their names. Those that the game names must be
/// there, and wider ones may be.
fn open(languages: &[String], assets: &mut Assets) -> Vec<Shelf> {
    let named = languages.iter().map(String::as_str);
    let wider = named.clone().flat_map(tags::widening).chain(languages.is_empty().then_some(USUAL));
    let present = wider.filter(|language| assets.source().version(&path(language)).is_some());
    let mut shelves: Vec<Shelf> = Vec::new();
    for language in named.chain(present).collect::<Vec<_>>() {
        if !shelves.iter().any(|shelf| shelf.language == language) {
            let handle = assets.load(path(language));
            shelves.push(Shelf { language: language.into(), handle, table: None });
        }
    }
    shelves
}
