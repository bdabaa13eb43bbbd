//! The scenes that are loaded, and what a game does with them.

use dotglade_assets::{AssetPath, Assets, Problems, Source};
use dotglade_ecs::{Entity, Registry, World};

use super::document::{Document, Node};
use super::link::{Findings, Linker, Prefabs, Text, Versions};
use super::spawn::{PrefabRoot, Spawner, follow};
use super::{Loaded, Mention, SceneId};

pub struct Scene {
    pub id: SceneId,
    pub document: Document,
    /// The file's own entities in order of node, then those of its prefabs. They ascend.
    pub entities: Vec<Entity>,
    /// The files of the latest attempt to load it, whether or not that went well.
    pub versions: Versions,
}

/// Loads scene files into a world, and writes a world as one.
pub struct Scenes {
    pub(super) registry: Registry,
    pub(super) prefabs: Prefabs,
    pub(super) loaded: Vec<Scene>,
    loads: u64,
}

impl Scenes {
    /// With nothing loaded. Files may name the components in `registry`.
    pub fn new(registry: Registry) -> Self {
        Self { registry, prefabs: Prefabs::default(), loaded: Vec::new(), loads: 0 }
    }

    /// The components that files may name.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// To register more components.
    pub fn registry_mut(&mut self) -> &mut Registry {
        // What has been read knows components by position, and the caller may replace them all.
        self.prefabs = Prefabs::default();
        &mut self.registry
    }

    /// Adds a scene's entities to those that the world has. If it has problems, none is added.
    ///
    /// `progress` hears the share that is done, from 0 to 1.
    pub fn load(
        &mut self,
        world: &mut World,
        assets: &mut Assets,
        path: &AssetPath,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Loaded, Problems> {
        self.prefabs.forget_changed(assets.source());
        self.load_text(world, assets.source(), path, None, progress)
    }

    /// [`load`](Self::load), from `text` if the file has been opened already.
    pub(super) fn load_text(
        &mut self,
        world: &mut World,
        source: &dyn Source,
        path: &AssetPath,
        text: Option<Text>,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Loaded, Problems> {
        let mut linker = Linker::new(&self.registry, source, &mut self.prefabs);
        let text = text.or_else(|| linker.open(path));
        let built = text.and_then(|text| build(&mut linker, &self.registry, world, text, progress));
        let Findings { problems, mentions, versions } = linker.finish(path);
        let (document, entities) = built.ok_or(problems)?;
        let scene = self.keep(document, entities, versions);
        progress(1.0);
        Ok(Loaded { scene, mentions })
    }

    pub(super) fn keep(
        &mut self,
        document: Document,
        entities: Vec<Entity>,
        versions: Versions,
    ) -> SceneId {
        let id = SceneId(self.loads);
        self.loads += 1;
        self.loaded.push(Scene { id, document, entities, versions });
        id
    }

    /// Reads a scene without spawning it. Gives its problems, and the assets that it names, which
    /// a failed [`load`](Self::load) cannot.
    pub fn check(&mut self, assets: &Assets, path: &AssetPath) -> (Problems, Vec<Mention>) {
        self.prefabs.forget_changed(assets.source());
        let mut linker = Linker::new(&self.registry, assets.source(), &mut self.prefabs);
        if let Some(text) = linker.open(path) {
            linker.read(&text, &mut drop, &mut |_| {});
        }
        let findings = linker.finish(path);
        (findings.problems, findings.mentions)
    }

    /// Spawns a new entity with a prefab's entities as its children. It belongs to no scene.
    ///
    /// The file is read the first time, and again only after a load or reload has seen it change.
    pub fn instantiate(
        &mut self,
        world: &mut World,
        assets: &mut Assets,
        path: &AssetPath,
    ) -> Result<Entity, Problems> {
        let prefab = match self.prefabs.get(path) {
            Some(prefab) => prefab.clone(),
            None => {
                let mut linker = Linker::new(&self.registry, assets.source(), &mut self.prefabs);
                let prefab = linker.open(path).and_then(|text| linker.read_prefab(&text));
                prefab.ok_or_else(|| linker.finish(path).problems)?
            }
        };
        let root = world.spawn(());
        Spawner::new(world, &self.registry).instantiate(root, &prefab);
        Ok(root)
    }

    /// Despawns a scene's entities, wherever they are now, with their descendants.
    pub fn unload(&mut self, world: &mut World, scene: SceneId) {
        for scene in self.loaded.extract_if(.., |loaded| loaded.id == scene) {
            despawn_all(world, &scene.entities);
        }
    }

    /// Unloads every scene.
    pub fn unload_all(&mut self, world: &mut World) {
        self.unload_all_but(world, &[]);
    }

    /// Unloads every scene that is not `kept`.
    pub fn unload_all_but(&mut self, world: &mut World, kept: &[SceneId]) {
        for scene in self.loaded.extract_if(.., |loaded| !kept.contains(&loaded.id)) {
            despawn_all(world, &scene.entities);
        }
    }

    /// The living entity with this id in a loaded scene, the oldest scene first. `torch/flame` is
    /// the `flame` in the prefab that `torch` instantiates.
    pub fn find(&self, world: &World, id: &str) -> Option<Entity> {
        let (first, rest) =
            id.split_once('/').map_or((id, None), |(first, rest)| (first, Some(rest)));
        self.loaded.iter().find_map(|scene| {
            let entity = scene.entities[scene.document.node(first)? as usize];
            match rest {
                Some(inner) => self.find_in(world, entity, inner),
                None => world.contains(entity).then_some(entity),
            }
        })
    }

    /// The living entity with this id in the prefab that `root` instantiates.
    pub fn find_in(&self, world: &World, root: Entity, id: &str) -> Option<Entity> {
        let root = world.get::<PrefabRoot>(root)?;
        let route = root.prefab.route(id).ok()?;
        follow(world, &root.entities, &route).filter(|&entity| world.contains(entity))
    }

    /// Loads afresh each scene whose file, or any prefab in it, has changed. One that now has
    /// problems keeps its old entities, and is reported once for each save.
    pub fn reload_changed(
        &mut self,
        world: &mut World,
        assets: &mut Assets,
    ) -> Vec<Result<Loaded, Problems>> {
        let source = assets.source();
        self.prefabs.forget_changed(source);
        let has_changed = |scene: &&mut Scene| {
            scene.versions.iter().any(|(path, version)| source.version(path) != *version)
        };
        let changed = self.loaded.iter_mut().filter(has_changed);
        changed
            .map(|scene| reload(scene, &self.registry, source, &mut self.prefabs, world))
            .collect()
    }

    /// The text of a scene file that holds the whole world, with paths relative to `file`.
    ///
    /// Only registered components are written, and only their fields that differ from the defaults.
    pub fn write(&self, world: &World, file: &AssetPath) -> Result<String, Problems> {
        super::write::write(world, &self.registry, file)
    }

    /// The JSON Schema of a scene, with every registered component.
    pub fn schema(&self) -> serde_json::Value {
        super::schema::schema(&self.registry)
    }

    /// The file and line that an entity's component came from: the outermost override of it, if
    /// there is one. For a component that no file gave it, the line is the entity's.
    pub fn locate(
        &self,
        world: &World,
        assets: &Assets,
        entity: Entity,
        component_name: &str,
    ) -> Option<(String, u32)> {
        let component = self.registry.position(component_name);
        let (mut document, mut node, mut root) = self.origin(world, entity)?;
        let mut place = (&document.path, document.line_of(node, component));
        let mut route = vec![node];
        while let Some(outer) = root.and_then(|root| self.origin(world, root)) {
            (document, node, root) = outer;
            let overrides = document.instance_at(node).map(|instance| &*instance.overrides);
            let change = overrides
                .unwrap_or_default()
                .iter()
                .find(|change| Some(change.component) == component && *change.target == *route);
            place = change.map_or(place, |change| (&document.path, change.line));
            route.insert(0, node);
        }
        Some((assets.source().describe(place.0), place.1))
    }

    /// The file and node that an entity came from and, if that is a prefab, the instance's root.
    fn origin<'a>(
        &'a self,
        world: &'a World,
        entity: Entity,
    ) -> Option<(&'a Document, Node, Option<Entity>)> {
        let scenes = self
            .loaded
            .iter()
            .map(|scene| (&scene.document, &scene.entities[..scene.document.lines.len()], None));
        let instances = world
            .query::<&PrefabRoot>()
            .map(|(root, instance)| (&*instance.prefab, &*instance.entities, Some(root)));
        scenes.chain(instances).find_map(|(document, entities, root)| {
            Some((document, entities.binary_search(&entity).ok()? as Node, root))
        })
    }
}

/// Streams a file into the world, and takes it out again if it turns out to have problems.
pub fn build(
    linker: &mut Linker,
    registry: &Registry,
    world: &mut World,
    text: Text,
    progress: &mut dyn FnMut(f32),
) -> Option<(Document, Vec<Entity>)> {
    let mut spawner = Spawner::new(world, registry);
    let document = linker.read(&text, &mut |step| spawner.take_step(&step), progress);
    drop(text);
    if let Some(document) = &document {
        spawner.finish(document);
    }
    let entities = spawner.entities;
    if document.is_none() {
        despawn_all(world, &entities);
    }
    Some((document?, entities))
}

fn reload(
    scene: &mut Scene,
    registry: &Registry,
    source: &dyn Source,
    prefabs: &mut Prefabs,
    world: &mut World,
) -> Result<Loaded, Problems> {
    let path = scene.document.path.clone();
    let mut linker = Linker::new(registry, source, prefabs);
    // The old entities must go first for the new to take their indices, so a dry run comes before.
    let text =
        linker.open(&path).filter(|text| linker.read(text, &mut drop, &mut |_| {}).is_some());
    let built = text.and_then(|text| {
        despawn_all(world, &scene.entities);
        build(&mut linker, registry, world, text, &mut |_| {})
    });
    let Findings { problems, mentions, versions } = linker.finish(&path);
    scene.versions = versions;
    (scene.document, scene.entities) = built.ok_or(problems)?;
    Ok(Loaded { scene: scene.id, mentions })
}

fn despawn_all(world: &mut World, entities: &[Entity]) {
    for &entity in entities {
        world.despawn(entity);
    }
}
