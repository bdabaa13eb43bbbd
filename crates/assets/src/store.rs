//! The cache of loaded assets.

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::import::Dependency;
use crate::texture::SharedTextures;
use crate::{Asset, AssetPath, Handle, Import, Problem, Problems, Source};

/// How many problems may wait to be taken, and how many are remembered so as to drop repeats.
const MOST_PROBLEMS: usize = 10_000;

/// Every loaded asset, by type and path.
pub struct Assets {
    /// In order of first use, so that reloads and their reports come in a fixed order.
    shelves: Vec<Box<dyn AnyShelf>>,
    loader: Loader,
}

/// What the shelves of all types share.
struct Loader {
    source: Box<dyn Source>,
    textures: SharedTextures,
    generation: u64,
    queued: Problems,
    reported: FxHashSet<Problem>,
}

/// The assets of one type.
struct Shelf<T> {
    slots: Vec<Option<Slot<T>>>,
    by_path: FxHashMap<AssetPath, usize>,
    free: BTreeSet<usize>,
    /// Counted for the whole shelf, so that an index used again never repeats a revision.
    latest_revision: u32,
}

struct Slot<T> {
    handle: Handle<T>,
    value: Option<Arc<T>>,
    revision: u32,
    error: Option<Problem>,
    /// All that the latest import reported.
    reports: Vec<Problem>,
    origin: Origin,
}

enum Origin {
    NotImported,
    Files(Vec<Dependency>),
    Code,
}

impl Assets {
    /// An empty cache that reads from `source`.
    #[doc(hidden)]
    pub fn new(source: impl Source) -> Self {
        let loader = Loader {
            source: Box::new(source),
            textures: SharedTextures::default(),
            generation: 0,
            queued: Problems::default(),
            reported: FxHashSet::default(),
        };
        Self { shelves: Vec::new(), loader }
    }

    /// Where files are read from.
    #[doc(hidden)]
    pub fn source(&self) -> &dyn Source {
        &*self.loader.source
    }

    /// Imports a file now, unless it is loaded already. A failure is reported once.
    pub fn load<T: Asset>(&mut self, path: impl Into<AssetPath>) -> Handle<T> {
        let shelf = shelf_mut::<T>(&mut self.shelves);
        let handle = shelf.handle(&path.into());
        if shelf.slot(&handle).is_some_and(|slot| matches!(slot.origin, Origin::NotImported)) {
            shelf.import(handle.index(), &mut self.loader);
        }
        handle
    }

    /// The asset, unless it never loaded. After a failed reload this is the last good copy.
    pub fn get<T: Asset>(&self, handle: &Handle<T>) -> Option<&Arc<T>> {
        self.slot(handle)?.value.as_ref()
    }

    /// Why the latest import failed, if it did.
    pub fn error<T: Asset>(&self, handle: &Handle<T>) -> Option<&Problem> {
        self.slot(handle)?.error.as_ref()
    }

    /// A number that rises whenever [`get`](Self::get) gives a new value. 0 until the first.
    #[doc(hidden)]
    pub fn revision<T: Asset>(&self, handle: &Handle<T>) -> u32 {
        self.slot(handle).map_or(0, |slot| slot.revision)
    }

    /// A number that rises whenever any revision does.
    #[doc(hidden)]
    pub fn generation(&self) -> u64 {
        self.loader.generation
    }

    /// Gives a path to an asset made in code, in place of whatever had that path.
    /// It is kept until [`remove`](Self::remove).
    pub fn insert<T: Asset>(&mut self, path: impl Into<AssetPath>, value: T) -> Handle<T> {
        let shelf = shelf_mut::<T>(&mut self.shelves);
        let handle = shelf.handle(&path.into());
        shelf.replace(handle.index(), Some(value), Origin::Code, &mut self.loader);
        handle
    }

    /// Drops an asset now. From then on its path means a file again.
    pub fn remove<T: Asset>(&mut self, path: impl Into<AssetPath>) {
        let shelf = shelf_mut::<T>(&mut self.shelves);
        if let Some(&index) = shelf.by_path.get(&path.into()) {
            shelf.replace(index, None, Origin::NotImported, &mut self.loader);
            shelf.release_if_unused(index);
        }
    }

    /// Imports again every asset, failed ones too, whose file or a file that it names has changed.
    #[doc(hidden)]
    pub fn reload_changed(&mut self) {
        for shelf in &mut self.shelves {
            shelf.reload_changed(&mut self.loader);
        }
        self.loader.textures.forget_unused();
    }

    /// Drops every asset from a file to which no [`Handle`] is held.
    pub fn unload_unused(&mut self) {
        for shelf in &mut self.shelves {
            shelf.unload_unused();
        }
        self.loader.textures.forget_unused();
    }

    /// Queues a problem for [`take_problems`](Self::take_problems), unless it was reported before.
    #[doc(hidden)]
    pub fn report(&mut self, problem: Problem) {
        self.loader.report(problem);
    }

    /// The problems reported since the last call.
    #[doc(hidden)]
    pub fn take_problems(&mut self) -> Problems {
        std::mem::take(&mut self.loader.queued)
    }

    fn slot<T: Asset>(&self, handle: &Handle<T>) -> Option<&Slot<T>> {
        let mut shelves = self.shelves.iter().map(|shelf| &**shelf as &dyn Any);
        shelves.find_map(<dyn Any>::downcast_ref::<Shelf<T>>)?.slot(handle)
    }
}

impl Loader {
    fn report(&mut self, problem: Problem) {
        if self.queued.len() > MOST_PROBLEMS || self.reported.contains(&problem) {
            return;
        }
        if self.queued.len() == MOST_PROBLEMS {
            let cause = format!("there are more problems than these {MOST_PROBLEMS}");
            return self.queued.push(Problem::new("", cause));
        }
        if self.reported.len() >= MOST_PROBLEMS {
            self.reported.clear();
        }
        self.reported.insert(problem.clone());
        self.queued.push(problem);
    }
}

fn shelf_mut<T: Asset>(shelves: &mut Vec<Box<dyn AnyShelf>>) -> &mut Shelf<T> {
    let found = shelves.iter().position(|shelf| (&**shelf as &dyn Any).is::<Shelf<T>>());
    let index = found.unwrap_or_else(|| {
        shelves.push(Box::new(Shelf::<T> {
            slots: Vec::new(),
            by_path: FxHashMap::default(),
            free: BTreeSet::new(),
            latest_revision: 0,
        }));
        shelves.len() - 1
    });
    (&mut *shelves[index] as &mut dyn Any).downcast_mut().expect("the shelf was found by its type")
}

impl<T: Asset> Shelf<T> {
    fn slot(&self, handle: &Handle<T>) -> Option<&Slot<T>> {
        self.slots.get(handle.index())?.as_ref().filter(|slot| slot.handle == *handle)
    }

    fn handle(&mut self, path: &AssetPath) -> Handle<T> {
        if let Some(slot) = self.by_path.get(path).and_then(|&index| self.slots[index].as_ref()) {
            return slot.handle.clone();
        }
        let index = self.free.pop_first().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        let handle = Handle::new(path.clone(), index);
        self.by_path.insert(path.clone(), index);
        self.slots[index] = Some(Slot {
            handle: handle.clone(),
            value: None,
            revision: 0,
            error: None,
            reports: Vec::new(),
            origin: Origin::NotImported,
        });
        handle
    }

    fn replace(&mut self, index: usize, value: Option<T>, origin: Origin, loader: &mut Loader) {
        let Some(slot) = &mut self.slots[index] else { return };
        self.latest_revision += 1;
        loader.generation += 1;
        slot.value = value.map(Arc::new);
        slot.revision = self.latest_revision;
        slot.error = None;
        slot.origin = origin;
    }

    fn import(&mut self, index: usize, loader: &mut Loader) {
        let Some(slot) = &mut self.slots[index] else { return };
        let path = slot.handle.path().clone();
        let mut file = Import::new(&*loader.source, &path, &mut loader.textures);
        let result = T::import(&mut file);
        let Import { dependencies, mut reports, .. } = file;
        reports.extend(result.as_ref().err().cloned());

        // Someone who saves a file and has not mended it should hear so again.
        for old in &slot.reports {
            loader.reported.remove(old);
        }
        for problem in &reports {
            loader.report(problem.clone());
        }
        slot.reports = reports;
        match result {
            Ok(value) => self.replace(index, Some(value), Origin::Files(dependencies), loader),
            Err(problem) => {
                slot.error = Some(problem);
                slot.origin = Origin::Files(dependencies);
            }
        }
    }

    fn release_if_unused(&mut self, index: usize) {
        let is_unused =
            |slot: &mut Slot<T>| !slot.handle.has_clones() && !matches!(slot.origin, Origin::Code);
        if let Some(slot) = self.slots[index].take_if(is_unused) {
            self.by_path.remove(slot.handle.path());
            self.free.insert(index);
        }
    }
}

trait AnyShelf: Any + Send + Sync {
    fn reload_changed(&mut self, loader: &mut Loader);
    fn unload_unused(&mut self);
}

impl<T: Asset> AnyShelf for Shelf<T> {
    fn reload_changed(&mut self, loader: &mut Loader) {
        for index in 0..self.slots.len() {
            let is_stale = self.slots[index].as_ref().is_some_and(|slot| match &slot.origin {
                Origin::NotImported => true,
                Origin::Files(files) => {
                    files.iter().any(|(path, version)| loader.source.version(path) != *version)
                }
                Origin::Code => false,
            });
            if is_stale {
                self.import(index, loader);
            }
        }
    }

    fn unload_unused(&mut self) {
        for index in 0..self.slots.len() {
            self.release_if_unused(index);
        }
    }
}
