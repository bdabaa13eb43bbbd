//! Turns steps and documents into entities.

use std::sync::Arc;

use dotglade_ecs::{Component, Entity, Registry, Value, World};

use super::Id;
use super::document::{Document, Node, Step, reference_of};

/// On an entity that instantiates a prefab.
pub struct PrefabRoot {
    pub prefab: Arc<Document>,
    /// What each of the prefab's nodes became, in ascending order.
    pub entities: Box<[Entity]>,
}

impl Component for PrefabRoot {}

/// The entity at the end of `route`, which starts among `entities`.
pub fn follow(world: &World, entities: &[Entity], route: &[Node]) -> Option<Entity> {
    let (first, rest) = route.split_first()?;
    rest.iter().try_fold(*entities.get(*first as usize)?, |outer, node| {
        world.get::<PrefabRoot>(outer)?.entities.get(*node as usize).copied()
    })
}

pub struct Spawner<'a> {
    world: &'a mut World,
    registry: &'a Registry,
    /// Everything made so far. Each file's own entities lie together, in order of node.
    pub entities: Vec<Entity>,
}

impl<'a> Spawner<'a> {
    pub fn new(world: &'a mut World, registry: &'a Registry) -> Self {
        Self { world, registry, entities: Vec::new() }
    }

    /// Takes a step of the outermost file.
    pub fn take_step(&mut self, step: &Step) {
        self.take_step_from(0, None, step);
    }

    /// Takes a step of the file whose entities start at `first`, and whose roots go under `root`.
    fn take_step_from(&mut self, first: usize, root: Option<Entity>, step: &Step) {
        let entity_of = |node: Node| self.entities[first + node as usize];
        match step {
            Step::Spawn { parent } => {
                let parent = parent.map(entity_of).or(root);
                let entity = self.world.spawn(());
                if parent.is_some() {
                    self.adopt(entity, parent);
                }
                self.entities.push(entity);
            }
            Step::Name { node, id } => _ = self.world.insert(entity_of(*node), Id(id.clone())),
            Step::Patch(patch) => self.merge(entity_of(patch.node), patch.component, &patch.fields),
        }
    }

    /// Does what had to wait until the outermost file had been read.
    pub fn finish(&mut self, document: &Document) {
        self.finish_from(0, document);
    }

    fn finish_from(&mut self, first: usize, document: &Document) {
        for instance in &document.instances {
            self.instantiate(self.entities[first + instance.node as usize], &instance.prefab);
        }
        for patch in &document.waiting {
            let fields = self.resolve(first, document, &patch.fields);
            self.merge(self.entities[first + patch.node as usize], patch.component, &fields);
        }
        for instance in &document.instances {
            let root = self.entities[first + instance.node as usize];
            for change in &instance.overrides {
                let inner = self.world.get::<PrefabRoot>(root).map(|root| &*root.entities);
                let target = follow(self.world, inner.unwrap_or_default(), &change.target);
                let target = target.expect("routes were checked when the file was read");
                match &change.fields {
                    Some(fields) => {
                        let fields = self.resolve(first, document, fields);
                        self.merge(target, change.component, &fields);
                    }
                    None => {
                        self.registry.components()[change.component].remove(self.world, target);
                    }
                }
            }
        }
    }

    /// Makes the prefab's entities the first children of `root`.
    pub fn instantiate(&mut self, root: Entity, prefab: &Arc<Document>) {
        let own_children: Vec<_> = self.world.children(root).collect();
        let first = self.entities.len();
        for step in &prefab.steps {
            self.take_step_from(first, Some(root), step);
        }
        let entities = self.entities[first..].into();
        self.world.insert(root, PrefabRoot { prefab: prefab.clone(), entities });
        for child in own_children {
            self.adopt(child, None);
            self.adopt(child, Some(root));
        }
        self.finish_from(first, prefab);
    }

    /// Leaves out each field that names an unknown id, which only an editor's load gets this far.
    fn resolve(&self, first: usize, document: &Document, fields: &Value) -> Value {
        let mut fields = fields.clone();
        let Value::Struct(items) = &mut fields else { return fields };
        items.retain_mut(|(_, value)| {
            let mut is_whole = true;
            value.for_each_entity(&mut |entity| {
                let route = &document.references[reference_of(*entity)];
                match follow(self.world, &self.entities[first..], route) {
                    Some(found) => *entity = found,
                    None => is_whole = false,
                }
            });
            is_whole
        });
        fields
    }

    fn merge(&mut self, entity: Entity, component: usize, fields: &Value) {
        let merged = self.registry.components()[component].merge(self.world, entity, fields);
        merged.expect("each field took its value when the file was read");
    }

    fn adopt(&mut self, child: Entity, parent: Option<Entity>) {
        self.world.set_parent(child, parent).expect("a file's entities are alive and form a tree");
    }
}
