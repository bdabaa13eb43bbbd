//! A game in miniature, for the tests of saves.

use std::collections::BTreeMap;

use dotglade_assets::{Assets, Color, MemorySource, Problems};
use dotglade_ecs::{Component, Entity, Field, World};
use dotglade_sim::{SceneId, Scenes, engine_registry};
use dotglade_storage::{Restored, Saves, Storage};
use glam::{Quat, Vec3};

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Health {
    #[field(max = 99)]
    pub points: u32,
    pub armour: u32,
}

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Knows {
    pub others: Vec<Entity>,
}

/// A field of each kind.
#[derive(Component, Clone, Debug, Default)]
pub struct Sundry {
    pub narrow: f32,
    pub wide: f64,
    pub whole: u64,
    pub text: String,
    pub place: Vec3,
    pub turn: Quat,
    pub color: Option<Color>,
    pub flags: BTreeMap<String, Vec<bool>>,
}

#[derive(Field, Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub coins: u64,
    pub diary: String,
    pub friend: Option<Entity>,
}

pub fn coins(coins: u64) -> Progress {
    Progress { coins, ..Progress::default() }
}

pub struct Game {
    pub world: World,
    pub scenes: Scenes,
    pub assets: Assets,
    pub files: MemorySource,
    pub saves: Saves,
    pub storage: Storage,
    pub menus: Vec<SceneId>,
}

impl Game {
    pub fn new(storage: Storage) -> Self {
        Self::with_files(storage, MemorySource::new())
    }

    fn with_files(storage: Storage, files: MemorySource) -> Self {
        let mut registry = engine_registry();
        dotglade_storage::register(&mut registry);
        registry.register::<Health>();
        registry.register::<Knows>();
        registry.register::<Sundry>();
        let (assets, saves) = (Assets::new(files.clone()), Saves::new(storage.clone()));
        let (world, scenes) = (World::new(), Scenes::new(registry));
        Self { world, scenes, assets, files, saves, storage, menus: Vec::new() }
    }

    /// The same game on the next day.
    pub fn restarted(&self) -> Self {
        Self::with_files(self.storage.clone(), self.files.clone())
    }

    pub fn file(&self, path: &str, entities: &str) {
        self.files.insert(path, format!("{{\"entities\": [{entities}]}}"));
    }

    pub fn add_scene(&mut self, path: &str) -> SceneId {
        let loaded = self.scenes.load(&mut self.world, &mut self.assets, &path.into(), &mut drop);
        loaded.unwrap().scene
    }

    pub fn instantiate(&mut self, path: &str) -> Entity {
        self.scenes.instantiate(&mut self.world, &mut self.assets, &path.into()).unwrap()
    }

    #[track_caller]
    pub fn at(&self, id: &str) -> Entity {
        self.find(id).unwrap_or_else(|| panic!("there is no {id}"))
    }

    pub fn find(&self, id: &str) -> Option<Entity> {
        self.scenes.find(&self.world, id)
    }

    pub fn points(&self, entity: Entity) -> Option<u32> {
        self.world.get::<Health>(entity).map(|health| health.points)
    }

    pub fn save<T: Field>(&self, slot: &str, data: &T) -> Result<(), Problems> {
        self.saves.save(slot, data, &self.world, &self.scenes, &self.menus)
    }

    pub fn load<T: Field>(&mut self, slot: &str) -> Result<Restored<T>, Problems> {
        self.saves.load(slot, &mut self.world, &mut self.scenes, &mut self.assets, &self.menus)
    }
}

pub fn health(points: u32) -> Health {
    Health { points, armour: 0 }
}

/// The sorted names of a folder's files, but for the lock.
pub fn listing(folder: &std::path::Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.filter(|name| name != ".lock").collect();
    names.sort();
    names
}

/// `text` as editors on each system would save it.
pub fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.replace('\n', "\r").into(),
        text.replace("    ", "\t").into(),
        text.trim_end().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[track_caller]
pub fn assert_says(problems: impl ToString, parts: &[&str]) {
    let said = problems.to_string();
    for part in parts {
        assert!(said.contains(part), "{part:?} is not in: {said}");
    }
}
