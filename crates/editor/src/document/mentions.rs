//! Finds the ids, references and paths in a scene's text, to change them together.

use std::ops::Range;

use dotglade_assets::AssetPath;
use dotglade_ecs::{Kind, Registry, Table, same_name};
use dotglade_sim::editing::{Span, relative_path, unquote};
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::quote;
use super::{Document, Key, Touch, member};

/// A kind of text that names something.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mention {
    Id,
    Reference,
    Path,
}

struct Finder<'a> {
    text: &'a str,
    registry: &'a Registry,
    found: Vec<(Mention, Range<usize>)>,
}

impl Finder<'_> {
    /// The holder of an entity's components, or of an override's.
    fn entity(&mut self, entity: &Span) {
        for part in &entity.members {
            match &*part.name.to_ascii_lowercase() {
                "id" => self.found.push((Mention::Id, part.value.clone())),
                "prefab" => self.found.push((Mention::Path, part.value.clone())),
                "children" | "overrides" => part.members.iter().for_each(|it| self.entity(it)),
                name => _ = self.registry.get(name).map(|info| self.fields(info.table(), part)),
            }
        }
    }

    fn fields(&mut self, table: &Table, object: &Span) {
        for part in &object.members {
            table.field(&part.name).map(|field| self.value(&field.kind, part));
        }
    }

    /// Returns whether the value is one of that kind, as far as it tells spellings apart.
    fn value(&mut self, kind: &Kind, span: &Span) -> bool {
        let typed = &self.text[span.value.clone()];
        match (kind, typed.as_bytes()[0]) {
            (Kind::Optional(inner), _) => return self.value(inner, span),
            (Kind::OneOf(kinds), _) => return kinds.iter().any(|kind| self.value(kind, span)),
            (Kind::Struct(table), b'{') => self.fields(table(), span),
            (Kind::List(inner), b'[') | (Kind::Map(inner), b'{') => {
                span.members.iter().for_each(|item| _ = self.value(inner, item))
            }
            (Kind::Entity, b'"') => self.found.push((Mention::Reference, span.value.clone())),
            (Kind::Path, b'"') => self.found.push((Mention::Path, span.value.clone())),
            (Kind::Text, b'"') => {}
            (Kind::Color, b'"') => return typed.starts_with("\"#"),
            (Kind::Choice(choices), b'"') => {
                return choices.iter().any(|it| same_name(it.word, typed.trim_matches('"')));
            }
            _ => return false,
        }
        true
    }
}

impl Document {
    /// Offers each mention to `change`, and writes what that gives in its place.
    pub(crate) fn rewrite(
        &mut self,
        registry: &Registry,
        mut change: impl FnMut(Mention, &str) -> Option<String>,
    ) {
        self.touch(Touch::Structure);
        let top = Span::of(&self.text).unwrap_or_default();
        let mut finder = Finder { text: &self.text, registry, found: Vec::new() };
        member(&top, "entities")
            .iter()
            .flat_map(|list| &list.members)
            .for_each(|it| finder.entity(it));
        let found = finder.found;
        let keys: Vec<_> = self.nodes.drain(..).map(|node| Some(node.key)).collect();
        for (mention, range) in found.into_iter().rev() {
            let old = unquote(&self.text[range.clone()], mention == Mention::Path);
            let new = old.and_then(|old| change(mention, &old).filter(|new| *new != old));
            new.inspect(|new| self.splice(range, &quote(new)));
        }
        self.index(&keys);
    }

    /// Keeps the paths naming the same files, for a text that moves from one file to another.
    pub(crate) fn move_paths(&mut self, registry: &Registry, from: &AssetPath, to: &AssetPath) {
        self.rewrite(registry, |mention, typed| {
            let is_moved = mention == Mention::Path
                && !typed.is_empty()
                && from.sibling(typed) != to.sibling(typed);
            is_moved.then(|| relative_path(to, &from.sibling(typed)).ok())?
        });
    }

    /// The id that a reference starts with, as its entity has it, and the rest of the reference.
    pub(crate) fn resolver(&self) -> impl Fn(&str) -> Option<(String, &str)> + use<> {
        let ids: FxHashSet<_> = self.nodes.iter().filter_map(|node| node.id.clone()).collect();
        let lower: FxHashMap<_, _> = ids.iter().map(|id| (id.to_lowercase(), id.clone())).collect();
        move |typed| {
            let (first, rest) = typed.split_at(typed.find('/').unwrap_or(typed.len()));
            Some((ids.get(first).or_else(|| lower.get(&first.to_lowercase()))?.clone(), rest))
        }
    }

    /// Changes ids, and the references to them.
    pub(crate) fn rename(&mut self, registry: &Registry, renamed: &FxHashMap<String, String>) {
        let resolve = self.resolver();
        self.rewrite(registry, |mention, typed| {
            let (id, rest) = resolve(typed).filter(|_| mention != Mention::Path)?;
            Some(format!("{}{rest}", renamed.get(&id)?))
        });
    }

    /// Every id, in lower case, since ids that differ in nothing else are easily confused.
    pub(crate) fn taken_ids(&self) -> TakenIds {
        TakenIds(
            self.nodes.iter().filter_map(|node| Some(node.id.as_ref()?.to_lowercase())).collect(),
        )
    }

    /// Sets or removes one entity's id, and leaves references alone.
    pub(crate) fn put_id(&mut self, key: Key, id: Option<&str>) {
        let (Some(entity), Some(at)) = (self.entity(key), self.position(key)) else { return };
        self.touch(Touch::Structure);
        let old = entity.members.iter().position(|it| it.name.eq_ignore_ascii_case("id"));
        match (old, id) {
            (Some(old), Some(id)) => self.splice(entity.members[old].value.clone(), &quote(id)),
            (Some(old), None) => self.remove_member(&entity, old),
            (None, Some(id)) => {
                self.insert_members(&entity, 0, &[self.keyed("id", &quote(id))], false)
            }
            (None, None) => {}
        }
        self.nodes[at].id = id.map(Into::into);
    }
}

pub(crate) struct TakenIds(FxHashSet<String>);

impl TakenIds {
    pub fn has(&self, id: &str) -> bool {
        self.0.contains(&id.to_lowercase())
    }

    pub fn join(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// `wanted` if it is free, and otherwise that with the next free number, as in `torch-2`.
    pub fn claim(&mut self, wanted: &str) -> String {
        let numbered = wanted.rsplit_once('-').and_then(|(stem, n)| Some((stem, n.parse().ok()?)));
        let (stem, mut number) =
            numbered.map_or((wanted, 1), |(stem, n): (_, u32)| (stem, n.into()));
        let mut id = wanted.to_owned();
        while !self.0.insert(id.to_lowercase()) {
            number += 1_u64;
            id = format!("{stem}-{number}");
        }
        id
    }
}
