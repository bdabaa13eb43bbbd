//! Decides what a written file holds: which entities, in what order, under which ids, and which
//! of them fold back into a prefab with overrides.

use std::sync::Arc;

use dotglade_assets::AssetPath;
use dotglade_ecs::{Entity, Kind, Registry, Table, Value, World};
use rustc_hash::{FxHashMap, FxHashSet};

use super::document::{Document, Node};
use super::sparse::changed_fields;
use super::spawn::{PrefabRoot, Spawner};
use super::{Id, Transient};

/// Components by position in the registry, each with its changed fields, or `None` if removed.
pub type Changes = Vec<(usize, Option<Value>)>;

/// An instance that is written as its prefab and the differences from it.
pub struct Folded {
    pub prefab: AssetPath,
    pub overrides: Vec<(Arc<str>, Changes)>,
}

pub struct Outline {
    /// Each entity that is written out and its depth, parents first.
    pub order: Vec<(Entity, usize)>,
    pub folded: FxHashMap<Entity, Folded>,
    pub ids: FxHashMap<Entity, String>,
    /// The root and the ids by which an entity inside a folded instance is reached.
    inner: FxHashMap<Entity, (Entity, Arc<str>)>,
    /// Each registered component's defaults.
    pub defaults: Vec<Value>,
}

impl Outline {
    pub fn new(world: &World, registry: &Registry) -> Self {
        let (order, folded, ids, inner) = Default::default();
        let defaults = registry.components().iter().map(|info| info.table().defaults()).collect();
        let mut outline = Self { order, folded, ids, inner, defaults };
        let referrers = referrers(world, registry);
        let mut baselines = FxHashMap::default();
        let mut stack = Vec::new();
        let roots = world.entities().filter(|&entity| world.parent(entity).is_none());
        for root in roots.filter(|&root| world.get::<Transient>(root).is_none()) {
            stack.push((root, 0));
            while let Some((entity, depth)) = stack.pop() {
                outline.order.push((entity, depth));
                let folded_children = world.get::<PrefabRoot>(entity).and_then(|instance| {
                    let baseline = baselines
                        .entry(Arc::as_ptr(&instance.prefab))
                        .or_insert_with(|| Baseline::new(registry, &instance.prefab));
                    outline.fold(world, registry, entity, baseline, &referrers)
                });
                let first = stack.len();
                let children = lasting_children(world, entity).skip(folded_children.unwrap_or(0));
                stack.extend(children.map(|child| (child, depth + 1)));
                stack[first..].reverse();
            }
        }
        outline.give_ids(world, &referrers);
        outline
    }

    /// What a file calls `entity`. `None` if it is gone.
    pub fn reference(&self, entity: Entity) -> Option<String> {
        match self.inner.get(&entity) {
            Some((root, ids)) => Some(format!("{}/{ids}", self.ids.get(root)?)),
            None => self.ids.get(&entity).cloned(),
        }
    }

    /// Folds the instance at `root`, and says how many of its children that accounts for. `None`
    /// if it has changed in a way that overrides cannot say.
    fn fold(
        &mut self,
        world: &World,
        registry: &Registry,
        root: Entity,
        baseline: &Baseline,
        referrers: &Referrers,
    ) -> Option<usize> {
        let mut members = vec![root];
        list_members(world, root, &mut members)?;
        let counterpart = |original: Entity| members[baseline.positions[original.index()]];
        let pairs = || baseline.members.iter().zip(&members);
        let has_its_shape = pairs().all(|((original, _), &member)| {
            let expected = baseline.world.children(*original).map(counterpart);
            if member == root {
                return lasting_children(world, root).take(baseline.roots).eq(expected);
            }
            lasting_children(world, member).eq(expected)
                && world.get::<Id>(member) == baseline.world.get::<Id>(*original)
        });
        if !has_its_shape {
            return None;
        }

        let inside: FxHashMap<_, _> =
            pairs().skip(1).map(|((_, ids), &member)| (member, ids.is_some())).collect();
        let mut overrides = Vec::new();
        for ((original, ids), &member) in pairs().skip(1) {
            let mut changes = self.changes(world, registry, member, |component| {
                let mut base = registry.components()[component].read(&baseline.world, *original)?;
                base.for_each_entity(&mut |entity| *entity = counterpart(*entity));
                Some(base)
            });
            let mut names_the_nameless = false;
            for fields in changes.iter_mut().filter_map(|(_, fields)| fields.as_mut()) {
                fields.for_each_entity(&mut |named| {
                    names_the_nameless |= inside.get(named) == Some(&false);
                });
            }
            let mut holders = referrers.get(&member).into_iter().flatten();
            let needs_id = !changes.is_empty() || holders.any(|from| !inside.contains_key(from));
            if names_the_nameless || (needs_id && ids.is_none()) {
                return None;
            }
            overrides.extend(ids.clone().filter(|_| !changes.is_empty()).map(|ids| (ids, changes)));
        }

        for ((_, ids), member) in pairs().filter(|(_, member)| referrers.contains_key(member)) {
            self.inner.extend(ids.clone().map(|ids| (*member, (root, ids))));
        }
        self.folded.insert(root, Folded { prefab: baseline.path.clone(), overrides });
        Some(baseline.roots)
    }

    /// How an entity's components differ from those that `base` gives.
    pub fn changes(
        &self,
        world: &World,
        registry: &Registry,
        entity: Entity,
        base: impl Fn(usize) -> Option<Value>,
    ) -> Changes {
        let changes = registry.components().iter().enumerate().filter_map(|(component, info)| {
            let fields = match (info.read(world, entity), base(component)) {
                (None, None) => return None,
                (None, Some(_)) => None,
                (Some(now), None) => {
                    Some(changed_fields(world, info.table(), now, &self.defaults[component]))
                }
                (Some(now), Some(base)) => match changed_fields(world, info.table(), now, &base) {
                    Value::Struct(fields) if fields.is_empty() => return None,
                    fields => Some(fields),
                },
            };
            Some((component, fields))
        });
        changes.collect()
    }

    /// Keeps each id that a file could hold, numbers those that are repeated, and invents one for
    /// each entity that a written reference leads to or through.
    fn give_ids(&mut self, world: &World, referrers: &Referrers) {
        let holders: FxHashSet<_> = referrers.values().flatten().collect();
        let written = self.order.iter().map(|(entity, _)| *entity);
        let written_holders: FxHashSet<_> =
            written.clone().filter(|at| holders.contains(at)).collect();
        let is_written = |from: &Entity| written_holders.contains(from);
        let mut named: Vec<_> = referrers
            .iter()
            .filter_map(|(target, holders)| holders.iter().any(is_written).then_some(*target))
            .collect();
        let overrides = self.folded.values_mut().flat_map(|folded| &mut folded.overrides);
        for fields in
            overrides.flat_map(|(_, changes)| changes).filter_map(|change| change.1.as_mut())
        {
            fields.for_each_entity(&mut |target| named.push(*target));
        }
        let through_root = |target| self.inner.get(&target).map_or(target, |(root, _)| *root);
        let named: FxHashSet<_> = named.into_iter().map(through_root).collect();

        let (mut taken, mut unnamed) = (FxHashSet::default(), Vec::new());
        for entity in written {
            match world.get::<Id>(entity).filter(|id| !id.0.is_empty()) {
                Some(Id(id)) if !id.contains('/') && taken.insert(id.clone()) => {
                    self.ids.insert(entity, id.clone());
                }
                Some(Id(id)) => unnamed.push((entity, id.replace('/', "-"))),
                None if named.contains(&entity) => unnamed.push((entity, "entity".into())),
                None => {}
            }
        }
        let mut counts = FxHashMap::<String, usize>::default();
        for (entity, stem) in unnamed {
            let count = counts.entry(stem.clone()).or_insert(usize::from(taken.contains(&stem)));
            let id = loop {
                *count += 1;
                let id = format!("{stem}-{count}");
                if taken.insert(id.clone()) {
                    break id;
                }
            };
            self.ids.insert(entity, id);
        }
    }
}

/// The children that belong in a file.
fn lasting_children(world: &World, parent: Entity) -> impl Iterator<Item = Entity> {
    world.children(parent).filter(|&child| world.get::<Transient>(child).is_none())
}

/// A prefab instantiated alone, to compare instances with.
struct Baseline {
    path: AssetPath,
    world: World,
    /// The root, then each entity inside with the ids that lead to it, if it has them all.
    members: Vec<(Entity, Option<Arc<str>>)>,
    /// Where in `members` each index of `world` is.
    positions: Vec<usize>,
    /// How many children the prefab gives its root.
    roots: usize,
}

impl Baseline {
    fn new(registry: &Registry, prefab: &Arc<Document>) -> Self {
        let mut world = World::new();
        let root = world.spawn(());
        Spawner::new(&mut world, registry).instantiate(root, prefab);
        let mut entities = vec![root];
        list_members(&world, root, &mut entities);

        let mut members = vec![(root, None::<Arc<str>>); entities.len()];
        let mut positions = vec![0; entities.len()];
        for (position, &entity) in entities.iter().enumerate() {
            positions[entity.index()] = position;
            members[position].0 = entity;
        }
        for (position, &outer) in entities.iter().enumerate() {
            let Some(instance) = world.get::<PrefabRoot>(outer) else { continue };
            let prefix = match &members[position].1 {
                Some(ids) => format!("{ids}/"),
                None if outer == root => String::new(),
                None => continue,
            };
            for (id, &node) in &instance.prefab.ids {
                let inner = positions[instance.entities[node as usize].index()];
                members[inner].1 = Some(format!("{prefix}{id}").into());
            }
        }
        let roots = world.children(root).count();
        Self { path: prefab.path.clone(), world, members, positions, roots }
    }
}

/// Lists what an instance was made with, each root before its own. `None` if a root is gone.
fn list_members(world: &World, root: Entity, members: &mut Vec<Entity>) -> Option<()> {
    let instance = world.get::<PrefabRoot>(root)?;
    for (node, &entity) in instance.entities.iter().enumerate() {
        members.push(entity);
        if instance.prefab.instance_at(node as Node).is_some() {
            list_members(world, entity, members)?;
        }
    }
    Some(())
}

/// For each entity that a component names, the entities that hold such components.
type Referrers = FxHashMap<Entity, Vec<Entity>>;

fn referrers(world: &World, registry: &Registry) -> Referrers {
    let mut referrers = Referrers::default();
    let components = registry.components().iter();
    for info in components.filter(|info| table_names_entities(info.table(), &mut Vec::new())) {
        for holder in world.entities() {
            if let Some(mut fields) = info.read(world, holder) {
                fields.for_each_entity(&mut |named| {
                    referrers.entry(*named).or_default().push(holder)
                });
            }
        }
    }
    referrers
}

fn table_names_entities(table: &Table, seen: &mut Vec<*const Table>) -> bool {
    if seen.contains(&std::ptr::from_ref(table)) {
        return false;
    }
    seen.push(table);
    table.fields.iter().any(|field| names_entities(&field.kind, seen))
}

fn names_entities(kind: &Kind, seen: &mut Vec<*const Table>) -> bool {
    match kind {
        Kind::Optional(inner) | Kind::List(inner) | Kind::Map(inner) => names_entities(inner, seen),
        Kind::OneOf(kinds) => kinds.iter().any(|kind| names_entities(kind, seen)),
        Kind::Struct(table) => table_names_entities(table(), seen),
        _ => matches!(kind, Kind::Entity),
    }
}
