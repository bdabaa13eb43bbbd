//! Writes components, changing only the text of the values that differ.

use dotglade_assets::AssetPath;
use dotglade_ecs::{Entity, Kind, Registry, Table, Value, World, same_name};
use dotglade_sim::editing::{Span, spell, thinned, unquote};

use super::layout::quote;
use super::{Document, Key, Touch, member, starts_with};

/// What spelling a value takes.
pub(crate) struct Speller<'a> {
    pub world: &'a World,
    pub file: &'a AssetPath,
    pub name_of: &'a dyn Fn(Entity) -> Option<String>,
}

impl Speller<'_> {
    /// Leaves out what reading over `base` fills in. With no base, that is the kind's defaults.
    pub fn thin(&self, kind: &Kind, value: &Value, base: Option<&Value>) -> Result<String, String> {
        self.whole(&thinned(self.world, kind, value.clone(), base))
    }

    fn whole(&self, value: &Value) -> Result<String, String> {
        spell(value, self.file, self.name_of)
    }

    /// A component's fields that differ from `base`.
    pub fn component(&self, table: &Table, value: &Value, base: &Value) -> Result<String, String> {
        let changed = changed_fields(table, value, base).map(|(name, kind, new, old)| {
            Ok(format!("{}: {}", quote(name), self.thin(kind, new, Some(old))?))
        });
        Ok(format!("{{{}}}", changed.collect::<Result<Vec<_>, String>>()?.join(", ")))
    }
}

fn changed_fields<'a>(
    table: &'a Table,
    new: &'a Value,
    old: &'a Value,
) -> impl DoubleEndedIterator<Item = (&'static str, &'a Kind, &'a Value, &'a Value)> {
    let items = |value: &'a Value| if let Value::Struct(items) = value { &items[..] } else { &[] };
    let fields = table.fields.iter().zip(items(new)).zip(items(old));
    fields
        .filter(|((_, new), old)| new.1 != old.1)
        .map(|((field, new), old)| (field.name, &field.kind, &new.1, &old.1))
}

/// The struct, list or map among a kind's spellings that holds `value`.
fn holder<'a>(kind: &'a Kind, value: &Value) -> Option<&'a Kind> {
    match (kind, value) {
        (Kind::Optional(inner), _) => holder(inner, value),
        (Kind::OneOf(kinds), _) => kinds.iter().find_map(|kind| holder(kind, value)),
        (Kind::Struct(_), Value::Struct(_))
        | (Kind::List(_), Value::List(_))
        | (Kind::Map(_), Value::Map(_)) => Some(kind),
        _ => None,
    }
}

/// A member of `overrides`, whose ids may be typed in another letter case.
fn target<'a>(overrides: &'a Span, ids: &str) -> Option<&'a Span> {
    let members = || overrides.members.iter();
    let exact = members().find(|member| member.name == ids);
    exact.or_else(|| members().find(|member| member.name.to_lowercase() == ids.to_lowercase()))
}

impl Document {
    /// The object that holds an entity's components or, with `inner` ids, its overrides of them.
    fn holder_of_components<'a>(&self, entity: &'a Span, inner: Option<&str>) -> Option<&'a Span> {
        let Some(ids) = inner else { return Some(entity) };
        target(member(entity, "overrides")?, ids)
            .filter(|found| starts_with(&self.text, found, b'{'))
    }

    /// Each component's name as typed, and its text.
    pub(crate) fn components(&self, key: Key, inner: Option<&str>) -> Vec<(String, &str)> {
        let entity = self.entity(key.owner()).unwrap_or_default();
        let members =
            self.holder_of_components(&entity, inner).into_iter().flat_map(|it| &it.members);
        let is_reserved =
            |name: &str| Registry::ENTITY_KEYS.iter().any(|key| key.eq_ignore_ascii_case(name));
        let components = members.filter(|member| !is_reserved(&member.name));
        components.map(|member| (member.name.clone(), self.slice(member))).collect()
    }

    /// The text of a component, or of the value at `path` in it.
    pub(crate) fn value_text(
        &self,
        key: Key,
        inner: Option<&str>,
        component: &str,
        path: &[&str],
    ) -> Option<&str> {
        let entity = self.entity(key.owner())?;
        let mut span = member(self.holder_of_components(&entity, inner)?, component)?;
        for step in path {
            span = &span.members[self.index_of(span, step)?];
        }
        Some(self.slice(span))
    }

    /// The prefab's path as typed.
    pub(crate) fn prefab(&self, key: Key) -> Option<String> {
        unquote(self.slice(member(&*self.entity(key)?, "prefab")?), true)
    }

    fn index_of(&self, container: &Span, step: &str) -> Option<usize> {
        if starts_with(&self.text, container, b'[') {
            return step.parse().ok().filter(|index| *index < container.members.len());
        }
        let names = || container.members.iter().map(|member| &member.name);
        let exact = names().position(|name| name == step);
        exact.or_else(|| names().position(|name| same_name(name, step)))
    }

    /// Sets the whole text of a component, or of its override.
    pub(crate) fn put_component(&mut self, key: Key, inner: Option<&str>, name: &str, text: &str) {
        let Some(entity) = self.entity(key.owner()) else { return };
        let (mut outer, mut names) = (&*entity, Vec::new());
        names.extend(inner.into_iter().flat_map(|ids| ["overrides", ids]).chain([name]));
        for (depth, name) in names.iter().enumerate() {
            let is_target = depth == 1;
            let found = if is_target { target(outer, name) } else { member(outer, name) };
            let rest = &names[depth + 1..];
            let wrap = |text: String, name: &&str| format!("{{{}}}", self.keyed(name, &text));
            let text = rest.iter().rev().fold(text.to_owned(), wrap);
            match found {
                Some(found) if !rest.is_empty() && starts_with(&self.text, found, b'{') => {
                    outer = found;
                }
                Some(found) => return self.splice(found.value.clone(), &text),
                None => {
                    return match self.index_of(outer, "children").filter(|_| depth == 0) {
                        Some(at) => {
                            self.insert_members(outer, at, &[self.keyed(name, &text)], false)
                        }
                        None => self.add_member(outer, name, &text),
                    };
                }
            }
        }
    }

    /// Takes out a component, or the value at `path` in it, and any override left empty by that.
    pub(crate) fn erase(&mut self, key: Key, inner: Option<&str>, component: &str, path: &[&str]) {
        let Some(entity) = self.entity(key.owner()) else { return };
        let overrides = member(&entity, "overrides");
        let typed_ids = inner.map(|ids| target(overrides?, ids).map(|found| &*found.name));
        let mut steps = match typed_ids {
            None => vec![component],
            Some(Some(ids)) => vec!["overrides", ids, component],
            Some(None) => return,
        };
        steps.extend(path);
        let (mut outer, mut trail) = (&*entity, Vec::new());
        for step in steps {
            let Some(index) = self.index_of(outer, step) else { return };
            trail.push((outer, index));
            outer = &outer.members[index];
        }
        // An empty override of a component still adds it, so that is for the caller to take out.
        let is_left_empty = |container: &Span| {
            container.members.len() == 1 && !self.has_comments_between(container)
        };
        while inner.is_some() && path.is_empty() && trail.len() > 1 {
            if trail.pop_if(|(container, _)| is_left_empty(container)).is_none() {
                break;
            }
        }
        trail.pop().inspect(|(container, index)| self.remove_member(container, *index));
    }

    pub(super) fn has_comments_between(&self, container: &Span) -> bool {
        let ends = container.members.iter().map(|member| member.value.end);
        let starts = container.members.iter().map(|member| member.start);
        let mut gaps = std::iter::once(container.value.start)
            .chain(ends)
            .zip(starts.chain([container.value.end]));
        gaps.any(|(from, to)| self.text[from..to].contains('/'))
    }

    /// Makes a component that reads as `old` read as `new`. Both are whole.
    pub(crate) fn write(
        &mut self,
        (key, inner): (Key, Option<&str>),
        table: &'static Table,
        [old, new]: [&Value; 2],
        speller: &Speller,
    ) -> Result<(), String> {
        let entity = self.entity(key.owner()).unwrap_or_default();
        let found = self.holder_of_components(&entity, inner).and_then(|it| member(it, table.name));
        let found = found.filter(|it| starts_with(&self.text, it, b'{'));
        match found {
            Some(object) => self.write_fields(object.value.clone(), table, [old, new], speller)?,
            None => {
                self.put_component(key, inner, table.name, &speller.component(table, new, old)?)
            }
        }
        match (inner, found) {
            (Some(_), _) => self.touch_when_undone(Touch::Makeup),
            (None, Some(_)) => self.touch(Touch::Fields(key, table.name)),
            (None, None) => self.touch(Touch::Makeup),
        }
        Ok(())
    }

    fn reread(&self, range: std::ops::Range<usize>) -> Result<Span, String> {
        let mut span = Span::of(&self.text[range.clone()]).map_err(|fault| fault.cause)?;
        super::relocate(&mut span, &|at| range.start + at);
        Ok(span)
    }

    fn write_fields(
        &mut self,
        range: std::ops::Range<usize>,
        table: &Table,
        [old, new]: [&Value; 2],
        speller: &Speller,
    ) -> Result<(), String> {
        let tail = self.text.len() - range.end;
        for (name, kind, new, old) in changed_fields(table, new, old) {
            let object = self.reread(range.start..self.text.len() - tail)?;
            match self.index_of(&object, name) {
                Some(at) => self.write_value(&object.members[at], kind, [old, new], speller)?,
                None => self.add_member(&object, name, &speller.thin(kind, new, Some(old))?),
            }
        }
        Ok(())
    }

    fn write_value(
        &mut self,
        span: &Span,
        kind: &Kind,
        [old, new]: [&Value; 2],
        speller: &Speller,
    ) -> Result<(), String> {
        let (first, count) = (self.text.as_bytes()[span.value.start], span.members.len());
        match (holder(kind, new), old, new, first) {
            _ if old == new => {}
            (Some(Kind::Struct(table)), Value::Struct(_), _, b'{') => {
                self.write_fields(span.value.clone(), table(), [old, new], speller)?
            }
            (Some(Kind::List(kind)), Value::List(old), Value::List(new), b'[')
                if old.len() == count =>
            {
                let same_ends = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b);
                let tail = same_ends.count();
                let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
                let added = new.iter().skip(old.len()).map(|item| speller.thin(kind, item, None));
                self.insert_members(span, old.len(), &added.collect::<Result<Vec<_>, _>>()?, false);
                (new.len()..old.len()).rev().for_each(|index| self.remove_member(span, index));
                for ((item, old), new) in span.members.iter().zip(old).zip(new).rev() {
                    self.write_value(item, kind, [old, new], speller)?;
                }
            }
            (Some(Kind::Map(kind)), Value::Map(old), Value::Map(new), b'{') => {
                let find = |items: &[(String, Value)], name: &str| {
                    items.iter().position(|item| item.0 == name)
                };
                let added = new.iter().filter(|item| find(old, &item.0).is_none());
                let added = added
                    .map(|(name, item)| Ok(self.keyed(name, &speller.thin(kind, item, None)?)));
                let added = added.collect::<Result<Vec<_>, String>>()?;
                self.insert_members(span, count, &added, false);
                for (index, item) in span.members.iter().enumerate().rev() {
                    match (find(old, &item.name), find(new, &item.name)) {
                        (Some(was), Some(is)) => {
                            self.write_value(item, kind, [&old[was].1, &new[is].1], speller)?
                        }
                        _ => self.remove_member(span, index),
                    }
                }
            }
            // What it will be read over is hidden by the text that is there, so nothing is left out.
            (Some(Kind::Struct(_)), ..) => self.splice(span.value.clone(), &speller.whole(new)?),
            (Some(_), ..) => self.splice(span.value.clone(), &speller.thin(kind, new, None)?),
            (None, ..) => self.write_parts(span, &speller.thin(kind, new, None)?),
        }
        Ok(())
    }

    /// Of a vector, only the numbers that differ.
    fn write_parts(&mut self, span: &Span, spelt: &str) {
        let parts: Vec<_> = spelt.trim_matches(['[', ']']).split(", ").collect();
        let is_list = spelt.starts_with('[') && starts_with(&self.text, span, b'[');
        if !is_list || parts.len() != span.members.len() {
            return self.splice(span.value.clone(), spelt);
        }
        for (old, new) in span.members.iter().zip(parts).rev() {
            if self.slice(old).parse::<f64>().ok() != new.parse().ok() {
                self.splice(old.value.clone(), new);
            }
        }
    }
}
