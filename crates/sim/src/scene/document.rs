//! What is kept of a scene file once it has been read.

use std::sync::{Arc, OnceLock};

use dotglade_assets::AssetPath;
use dotglade_ecs::{Entity, Value};
use rustc_hash::FxHashMap;

use super::Mention;
use super::makeup::Makeup;

/// An entity's number within its file, in the order that entities open.
pub type Node = u32;

/// A node, then a node of the prefab that it instantiates, and so on inward.
pub type Route = Box<[Node]>;

/// Fields to set on one component of one entity.
pub struct Patch {
    pub node: Node,
    /// The position in the registry.
    pub component: usize,
    pub fields: Value,
}

impl Patch {
    /// Gives back spare room, which adds up when many patches are kept.
    pub fn shrink(&mut self) {
        if let Value::Struct(fields) = &mut self.fields {
            fields.shrink_to_fit();
        }
    }
}

/// One thing to do to a world. The reader hands these out as it goes.
pub enum Step {
    Spawn { parent: Option<Node> },
    Name { node: Node, id: String },
    Patch(Patch),
}

/// A change to one component of an entity inside a prefab.
pub struct Override {
    /// From the prefab inward.
    pub target: Route,
    pub component: usize,
    /// `None` removes the component.
    pub fields: Option<Value>,
    pub line: u32,
}

pub struct Instance {
    pub node: Node,
    pub prefab: Arc<Document>,
    pub overrides: Vec<Override>,
}

/// How much a file makes, its prefabs included.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub entities: usize,
    pub component_bytes: usize,
    pub prefab_depth: usize,
}

#[derive(Default)]
pub struct Document {
    pub path: AssetPath,
    pub version: Option<u64>,
    /// Kept only for a prefab. A scene's steps go straight to the world.
    pub steps: Vec<Step>,
    /// Patches that name entities, and so wait until all exist.
    pub waiting: Vec<Patch>,
    /// What each [`stand_in`] in `waiting` and in overrides stands for.
    pub references: Vec<Route>,
    /// In order of node.
    pub instances: Vec<Instance>,
    /// Each distinct prefab among `instances`.
    pub prefabs: Vec<Arc<Document>>,
    pub ids: FxHashMap<Box<str>, Node>,
    /// `ids` in lower case, made at the first need. `None` where that makes two alike.
    pub lower_ids: OnceLock<FxHashMap<String, Option<Node>>>,
    pub mentions: Vec<Mention>,
    pub size: Size,
    /// The line that each node opens on.
    pub lines: Vec<u32>,
    pub makeup: Makeup,
    /// Node, component and line, for components that are not on their entity's first line.
    pub component_lines: Vec<(Node, u32, u32)>,
}

impl Document {
    pub fn instance_at(&self, node: Node) -> Option<&Instance> {
        let position = self.instances.binary_search_by_key(&node, |instance| instance.node);
        Some(&self.instances[position.ok()?])
    }

    /// The node with this id or, failing that, the only one that has it in another letter case.
    pub fn node(&self, id: &str) -> Option<Node> {
        self.ids.get(id).copied().or_else(|| {
            let lower_ids = self.lower_ids.get_or_init(|| {
                let mut lower_ids = FxHashMap::default();
                for (id, &node) in &self.ids {
                    lower_ids
                        .entry(id.to_lowercase())
                        .and_modify(|first| *first = None)
                        .or_insert(Some(node));
                }
                lower_ids
            });
            // A game may ask every loaded scene for an id in every tick.
            match id.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
                true => *lower_ids.get(id)?,
                false => *lower_ids.get(&id.to_lowercase())?,
            }
        })
    }

    /// The route to `torch/flame`. Failing that, the id that was not found, and the file that lacks
    /// it, which is `None` if the entity before it instantiates nothing.
    pub fn route<'a>(&self, ids: &'a str) -> Result<Route, (&'a str, Option<&Self>)> {
        let mut scope = Some(self);
        let mut route = Vec::new();
        for id in ids.split('/') {
            let node = scope.and_then(|file| file.node(id)).ok_or((id, scope))?;
            route.push(node);
            scope = scope.and_then(|file| file.instance_at(node)).map(|inner| &*inner.prefab);
        }
        Ok(route.into())
    }

    pub fn line_of(&self, node: Node, component: Option<usize>) -> u32 {
        let key = component.map(|component| (node, component as u32));
        let own = self.component_lines.iter().find(|entry| Some((entry.0, entry.1)) == key);
        own.map_or(self.lines[node as usize], |entry| entry.2)
    }
}

/// Holds the place, in a [`Value`], of the entity that a file's nth reference names.
pub fn stand_in(reference: usize) -> Entity {
    Entity::from_bits(1 << 32 | reference as u64).expect("the first generation of any index")
}

/// The reverse of [`stand_in`].
pub fn reference_of(stand_in: Entity) -> usize {
    stand_in.index()
}
