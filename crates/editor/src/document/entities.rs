//! Adds, removes and moves whole entities.

use dotglade_ecs::Registry;
use dotglade_sim::editing::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Document, Key, Touch, member, starts_with};

/// Where entities go among the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// After the last entity that has no parent.
    End,
    /// As its last children.
    Inside(Key),
    /// As its siblings, just ahead of it.
    Before(Key),
    /// As its siblings, just behind it.
    After(Key),
}

impl Place {
    pub(crate) fn key(self) -> Option<Key> {
        match self {
            Self::End => None,
            Self::Inside(key) | Self::Before(key) | Self::After(key) => Some(key),
        }
    }
}

/// The text of a scene that holds these entities.
pub(crate) fn scene_of(entities: &[String]) -> String {
    let lines: Vec<_> =
        entities.iter().map(|it| format!("\n{it}").replace('\n', "\n    ")).collect();
    format!("{{\n  \"version\": 1,\n  \"entities\": [{}\n  ]\n}}\n", lines.join(","))
}

impl Document {
    /// Those of the file's own entities that lie in none of the others, in the file's order.
    pub(crate) fn outermost(&self, keys: &[Key]) -> Vec<Key> {
        let chosen: FxHashSet<_> = keys.iter().copied().collect();
        let is_outermost = |key: &Key| {
            let mut above = std::iter::successors(self.parent(*key), |key| self.parent(*key));
            chosen.contains(key) && !above.any(|key| chosen.contains(&key))
        };
        self.keys().filter(is_outermost).collect()
    }

    pub(crate) fn parent_at(&self, place: Place) -> Option<Key> {
        match place {
            Place::Inside(key) => Some(key),
            _ => self.parent(place.key()?),
        }
    }

    /// The texts of entities, with no indentation of their own and `\n` between lines.
    pub(crate) fn excerpts(&self, keys: &[Key]) -> Vec<String> {
        let excerpt = |node: &super::Node| {
            let text = self.text[node.range.clone()].replace("\r\n", "\n").replace('\r', "\n");
            match text.contains('\n') {
                true => text.replace(&format!("\n{}", self.indent_at(node.range.start)), "\n"),
                false => text,
            }
        };
        keys.iter().filter_map(|key| self.node(*key)).map(excerpt).collect()
    }

    /// The list that holds an entity's children, or the roots, with where each of those lies.
    fn list_of(&self, parent: Option<Key>) -> Option<Span> {
        let mut list = match parent {
            Some(parent) => {
                let range = self.node(parent)?.children.clone()?;
                let mut list = Span::of(&self.text[range.clone()]).ok()?;
                super::relocate(&mut list, &|at| range.start + at);
                list
            }
            None => {
                let top = Span::of(&self.text).ok()?;
                top.members.into_iter().find(|it| dotglade_ecs::same_name(&it.name, "entities"))?
            }
        };
        list.members.iter_mut().for_each(|entity| entity.members = Vec::new());
        starts_with(&self.text, &list, b'[').then_some(list)
    }

    /// Gives the new entities that have no new parent. They and their descendants take `keys`, if
    /// there are any.
    fn insert_texts(
        &mut self,
        place: Place,
        texts: &[String],
        keys: &[Key],
    ) -> Result<Vec<Key>, String> {
        if place.key().is_some_and(|key| self.node(key).is_none()) {
            return Err(
                "Entities cannot be put inside a prefab. Open the prefab to change it".into()
            );
        }
        let parent = self.parent_at(place);
        let mut all: Vec<_> = self.keys().map(Some).collect();
        self.touch(Touch::Structure);
        if self.is_blank() {
            self.splice(0..self.text.len(), &scene_of(&[]));
        }
        if self.list_of(parent).is_none() {
            let holder = parent
                .map_or_else(|| Span::of(&self.text).ok().map(Into::into), |key| self.entity(key));
            let (holder, name) =
                (holder.unwrap_or_default(), parent.map_or("entities", |_| "children"));
            if member(&holder, name).is_some() || member(&holder, "GameObjects").is_some() {
                return Err(format!("This file has no list of \"{name}\" to add to"));
            }
            self.insert_members(&holder, holder.members.len(), &[self.keyed(name, "[]")], false);
            self.index(&all);
        }
        let list = self.list_of(parent).ok_or("This file is no scene")?;
        let index_of = |key| {
            let start = self.node(key).map_or(0, |node| node.range.start);
            list.members.partition_point(|member| member.start < start)
        };
        let (index, position) = match place {
            Place::End => (list.members.len(), all.len()),
            Place::Inside(key) => (list.members.len(), self.subtree(key).end),
            Place::Before(key) => (index_of(key), self.subtree(key).start),
            Place::After(key) => (index_of(key) + 1, self.subtree(key).end),
        };
        let count = Self::new(scene_of(texts)).nodes.len();
        all.splice(position..position, (0..count).map(|at| keys.get(at).copied()));
        self.insert_members(&list, index, texts, true);
        self.index(&all);
        if let Some(fault) = &self.fault {
            return Err(fault.cause.clone());
        }
        let added = self.nodes[position..position + count].iter();
        Ok(added.filter(|node| node.parent == parent).map(|node| node.key).collect())
    }

    /// Adds the entities of another scene. Those whose ids are taken get new ones, and references
    /// among them follow.
    pub(crate) fn insert(
        &mut self,
        registry: &Registry,
        place: Place,
        mut other: Self,
    ) -> Result<Vec<Key>, String> {
        let mut taken = self.taken_ids();
        let ids = other.nodes.iter().filter_map(|node| node.id.clone());
        let clashing: Vec<_> = ids.filter(|id| taken.has(id)).collect();
        taken.join(other.taken_ids());
        let renamed = clashing.into_iter().map(|id| (id.clone(), taken.claim(&id)));
        other.rename(registry, &renamed.collect());
        let roots: Vec<_> = other.children(None).collect();
        self.insert_texts(place, &other.excerpts(&roots), &[])
    }

    /// `keys` are [`outermost`](Self::outermost).
    pub(crate) fn delete(&mut self, keys: &[Key]) {
        self.touch(Touch::Structure);
        let mut lists = FxHashMap::default();
        for key in keys {
            lists.entry(self.parent(*key)).or_insert_with_key(|parent| self.list_of(*parent));
        }
        let gone: FxHashSet<_> = keys.iter().flat_map(|key| self.subtree(*key)).collect();
        let left = self.keys().enumerate().filter(|(at, _)| !gone.contains(at));
        let left: Vec<_> = left.map(|(_, key)| Some(key)).collect();
        let nodes = keys.iter().filter_map(|key| self.node(*key));
        let starts: Vec<_> = nodes.map(|node| (node.parent, node.range.start)).collect();
        self.nodes.clear();
        for (parent, start) in starts.into_iter().rev() {
            let Some(list) = &lists[&parent] else { continue };
            self.remove_member(list, list.members.partition_point(|member| member.start < start));
        }
        self.index(&left);

        let mut parents: Vec<_> = lists.into_keys().flatten().collect();
        parents.sort_unstable();
        for parent in parents {
            let (Some(entity), Some(at)) = (self.entity(parent), self.position(parent)) else {
                continue;
            };
            let is_empty = |list: &Span| {
                Some(&list.value) == self.nodes[at].children.as_ref()
                    && self.slice(list).trim_matches(['[', ']']).trim().is_empty()
            };
            if let Some(index) = entity.members.iter().position(is_empty) {
                self.nodes[at].children = None;
                self.remove_member(&entity, index);
            }
        }
    }

    /// `keys` are [`outermost`](Self::outermost), and keep naming the same entities.
    pub(crate) fn move_to(&mut self, keys: &[Key], place: Place) -> Result<(), String> {
        let moved: Vec<_> =
            keys.iter().flat_map(|key| self.subtree(*key)).map(|at| self.nodes[at].key).collect();
        if self.parent_at(place).is_some_and(|parent| moved.contains(&parent)) {
            return Err("An entity cannot be put inside itself".into());
        }
        let place = match place {
            Place::Before(key) | Place::After(key) if keys.contains(&key) => {
                let later = self.children(self.parent(key)).skip_while(|sibling| *sibling != key);
                let last = self.parent(key).map_or(Place::End, Place::Inside);
                later
                    .into_iter()
                    .find(|sibling| !keys.contains(sibling))
                    .map_or(last, Place::Before)
            }
            place => place,
        };
        let texts = self.excerpts(keys);
        self.delete(keys);
        self.insert_texts(place, &texts, &moved).map(drop)
    }
}
