//! Names each entity that a file made, in a way that outlasts the process and edits to the file.
//!
//! `0/gate/flame` is `gate/flame` in a save's first scene, and `#2/flame` is in the instance that
//! is its third entity made by code. An entity with no id is named by its parent, its components
//! and its place among the siblings that have the same: `0/hero//Model+Transform.0`. So an edit to
//! the file is more likely to leave such a name without an owner than to give it to a stranger.

use dotglade_assets::AssetPath;
use dotglade_ecs::{Entity, Registry, World};
use rustc_hash::FxHashMap;

use super::document::{Document, Node};
use super::spawn::PrefabRoot;

/// The name of no entity: one that has been despawned, or the parent of a root.
pub const NOBODY: &str = "";
/// The name of a living entity that a load will not bring back.
pub const UNSAVED: &str = "?";

/// An entity as its file describes it. A scene is a member too, and so is an entity made by code.
#[derive(Default)]
pub struct Member<'a> {
    pub name: String,
    /// `None` once it has been despawned, and for a scene.
    pub entity: Option<Entity>,
    /// An earlier member. `None` if no file describes this one.
    pub parent: Option<usize>,
    /// Ascends among siblings: a prefab's entities come before the instance's own children.
    pub rank: (bool, usize),
    /// By position in the registry.
    pub components: Vec<usize>,
    pub place: Option<(&'a AssetPath, u32)>,
    /// The member that keeps ids alone from leading to this one: itself, or an instance's root.
    pub lacking_id: Option<usize>,
    /// Where the members of its prefab start.
    first_inner: usize,
}

pub struct Roster<'a> {
    world: &'a World,
    registry: &'a Registry,
    pub members: Vec<Member<'a>>,
    pub positions: FxHashMap<Entity, usize>,
}

impl<'a> Roster<'a> {
    pub fn new(world: &'a World, registry: &'a Registry) -> Self {
        Self { world, registry, members: Vec::new(), positions: FxHashMap::default() }
    }

    pub fn member(&self, entity: Entity) -> Option<&Member<'a>> {
        self.positions.get(&entity).map(|&position| &self.members[position])
    }

    pub fn add_scene(&mut self, number: usize, document: &'a Document, entities: &[Entity]) {
        let root = self.push(Member { name: number.to_string(), ..Member::default() });
        self.add_file(root, document, entities, &mut FxHashMap::default());
    }

    /// Adds an entity that code made and, if it instantiates a prefab, all that is in that.
    pub fn add_spawned(&mut self, name: String, entity: Entity) {
        let root = self.push(Member { name, entity: Some(entity), ..Member::default() });
        if let Some(instance) = self.world.get::<PrefabRoot>(entity) {
            self.add_file(root, &instance.prefab, &instance.entities, &mut FxHashMap::default());
        }
    }

    fn push(&mut self, member: Member<'a>) -> usize {
        self.positions.extend(member.entity.map(|entity| (entity, self.members.len())));
        self.members.push(member);
        self.members.len() - 1
    }

    /// `alike` counts the members that have no id, by their parent and components.
    fn add_file(
        &mut self,
        root: usize,
        document: &'a Document,
        entities: &[Entity],
        alike: &mut FxHashMap<(usize, String), usize>,
    ) {
        let (world, first) = (self.world, self.members.len());
        self.members[root].first_inner = first;
        for (node, line) in document.lines.iter().enumerate() {
            let parent = document.makeup.parent(node as Node).map(|above| first + above as usize);
            self.push(Member {
                entity: entities.get(node).copied().filter(|&entity| world.contains(entity)),
                parent: parent.or(Some(root)),
                rank: (parent.is_some(), node),
                components: document.makeup.components(node as Node),
                place: Some((&document.path, *line)),
                lacking_id: self.members[root].lacking_id,
                ..Member::default()
            });
        }
        for (id, &node) in &document.ids {
            self.members[first + node as usize].name = format!("{}/{id}", self.members[root].name);
        }
        for position in first..self.members.len() {
            let member = &self.members[position];
            if member.name.is_empty() {
                let (parent, look) = (member.parent.unwrap_or(root), self.look(member));
                let name = format!("{}//{look}", self.members[parent].name);
                let count = alike.entry((parent, look)).or_default();
                self.members[position].name = format!("{name}.{count}");
                self.members[position].lacking_id = Some(position);
                *count += 1;
            }
        }
        for instance in &document.instances {
            let outer = first + instance.node as usize;
            let made = self.members[outer].entity.and_then(|root| world.get::<PrefabRoot>(root));
            self.add_file(outer, &instance.prefab, made.map_or(&[], |made| &made.entities), alike);
            for change in &instance.overrides {
                let inward = |at: usize, node: &u32| self.members[at].first_inner + *node as usize;
                let target = change.target.iter().fold(outer, inward);
                let components = &mut self.members[target].components;
                components.retain(|component| *component != change.component);
                components.extend(change.fields.as_ref().map(|_| change.component));
            }
        }
    }

    fn look(&self, member: &Member) -> String {
        let infos = member.components.iter().filter_map(|at| self.registry.components().get(*at));
        let mut names: Vec<_> = infos.map(|info| info.name()).collect();
        names.sort_unstable();
        names.join("+")
    }
}
