mod lifetime;
mod prefabs;
mod problems;
mod random;
mod reading;
mod schema;
mod writing;

use std::collections::BTreeMap;

use dotglade_assets::{AssetPath, Assets, MemorySource, Problems};
use dotglade_ecs::{Component, Entity, Field, World};
use dotglade_sim::{Id, Loaded, Scenes, engine_registry};

/// A game's own component.
#[derive(Component, Clone, Debug, PartialEq)]
struct Guard {
    /// Hits that it can take.
    #[field(min = 1, max = 100)]
    health: u32,
    seed: u64,
    age: f64,
    motto: String,
    mood: Mood,
    weapon: Weapon,
    spare: Option<Weapon>,
    route: Vec<Entity>,
    loot: BTreeMap<String, i32>,
}

impl Default for Guard {
    fn default() -> Self {
        let (seed, age, motto, mood, spare, route, loot) = Default::default();
        let weapon = Weapon { damage: 5.0, ..Weapon::default() };
        Self { health: 10, seed, age, motto, mood, weapon, spare, route, loot }
    }
}

#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
enum Mood {
    /// Lets anyone pass.
    #[default]
    Calm,
    OnEdge,
}

#[derive(Field, Clone, Debug, Default, PartialEq)]
struct Weapon {
    damage: f32,
    #[field(asset = "model")]
    model: AssetPath,
    parts: Vec<Weapon>,
}

struct Game {
    files: MemorySource,
    assets: Assets,
    scenes: Scenes,
    world: World,
}

fn scene(entities: &str) -> String {
    format!("{{\"version\": 1, \"entities\": [{entities}]}}")
}

impl Game {
    fn over(files: &MemorySource) -> Self {
        let mut scenes = Scenes::new(engine_registry());
        scenes.registry_mut().register::<Guard>();
        Self {
            files: files.clone(),
            assets: Assets::new(files.clone()),
            scenes,
            world: World::new(),
        }
    }

    /// Each file is given by its entities. None is loaded.
    fn with(files: &[(&str, &str)]) -> Self {
        let game = Self::over(&MemorySource::new());
        files.iter().for_each(|(path, entities)| game.files.insert(*path, scene(entities)));
        game
    }

    /// The first file is loaded.
    fn playing(files: &[(&str, &str)]) -> Self {
        let mut game = Self::with(files);
        game.load(files[0].0).unwrap();
        game
    }

    fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, Problems> {
        let mut game = Self::with(&[]);
        game.files.insert("a.json", bytes);
        let loaded = game.load("a.json");
        assert!(loaded.is_ok() || game.world.is_empty(), "a failed load left entities");
        loaded.map(|_| game)
    }

    fn load(&mut self, path: &str) -> Result<Loaded, Problems> {
        self.scenes.load(&mut self.world, &mut self.assets, &path.into(), &mut |_| {})
    }

    fn reload(&mut self) -> Vec<Result<Loaded, Problems>> {
        self.scenes.reload_changed(&mut self.world, &mut self.assets)
    }

    fn write(&self, path: &str) -> String {
        self.scenes.write(&self.world, &path.into()).unwrap()
    }

    /// A new game that has loaded what this one writes.
    fn saved_and_loaded(&self, path: &str) -> Self {
        let text = self.write(path);
        self.files.insert(path, text.clone());
        let mut game = Self::over(&self.files);
        game.load(path).unwrap_or_else(|problems| panic!("{problems}\n{text}"));
        game
    }

    fn entity(&self, id: &str) -> Entity {
        self.scenes.find(&self.world, id).unwrap_or_else(|| panic!("no {id}"))
    }

    fn get<T: Component>(&self, id: &str) -> &T {
        self.world.get(self.entity(id)).unwrap()
    }

    fn child_ids(&self, id: &str) -> Vec<&str> {
        let children = self.world.children(self.entity(id));
        children.map(|child| self.world.get::<Id>(child).map_or("", |id| &id.0)).collect()
    }

    /// Every entity's id, children and components, with entities named by their place in `order`.
    fn contents(&self, order: &[Entity], with_ids: bool) -> Vec<String> {
        let place = |entity| order.iter().position(|other| *other == entity).unwrap();
        let describe = |&entity: &Entity| {
            let children: Vec<_> = self.world.children(entity).map(place).collect();
            let id = self.world.get::<Id>(entity).filter(|_| with_ids);
            let mut text = format!("{id:?} {children:?}");
            for info in self.scenes.registry().components() {
                let Some(mut fields) = info.read(&self.world, entity) else { continue };
                fields.for_each_entity(&mut |named| {
                    *named = Entity::from_bits(1 << 32 | place(*named) as u64).unwrap();
                });
                text += &format!(" {} {fields:?}", info.name()).replace("-0.0,", "0.0,");
            }
            text.replace("-0.0)", "0.0)")
        };
        order.iter().map(describe).collect()
    }

    fn by_index(&self) -> Vec<String> {
        self.contents(&self.world.entities().collect::<Vec<_>>(), true)
    }

    /// Leaves out indices and ids, which writing a world that code has changed may alter.
    fn by_tree(&self) -> Vec<String> {
        let roots = self.world.entities().filter(|&entity| self.world.parent(entity).is_none());
        let order = roots.flat_map(|root| [root].into_iter().chain(self.world.descendants(root)));
        self.contents(&order.collect::<Vec<_>>(), false)
    }
}
