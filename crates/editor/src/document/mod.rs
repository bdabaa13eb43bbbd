//! A scene file as text, which is the only truth about a scene that is being edited.
//!
//! Every edit is a few splices, and an index of where each entity lies is shifted along with them.
//! So changing a value reads only that entity's text, and only a change of structure reads it all.

mod encoding;
mod entities;
mod history;
mod layout;
mod mentions;
mod values;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use dotglade_assets::Problem;
use dotglade_ecs::{Registry, same_name};
use dotglade_sim::editing::{Span, unquote};
use rustc_hash::FxHashMap;

pub(crate) use encoding::Encoding;
pub use entities::Place;
pub(crate) use entities::scene_of;
use history::History;
pub(crate) use history::Touch;
pub(crate) use layout::quote;
pub(crate) use mentions::Mention;
pub(crate) use values::Speller;

/// Names an entity of one document. It outlasts edits, undoing and reloads of the preview.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key {
    serial: u32,
    /// 0 for the file's own entity, and otherwise counts those that its prefab makes.
    inner: u32,
}

impl Key {
    /// Whether this entity comes from a prefab, so that changes to it are overrides.
    pub fn is_inner(self) -> bool {
        self.inner != 0
    }

    /// The file's own entity that this is or, for an inner one, that names the prefab.
    pub fn owner(self) -> Self {
        self.with_inner(0)
    }

    pub(crate) fn with_inner(self, inner: u32) -> Self {
        Self { inner, ..self }
    }
}

/// Where an entity lies in the text.
struct Node {
    key: Key,
    parent: Option<Key>,
    id: Option<String>,
    range: Range<usize>,
    /// Its list of children, which reading the entity passes over.
    children: Option<Range<usize>>,
    descendants: usize,
}

/// The text of a scene file, its entities and its history.
#[derive(Default)]
pub struct Document {
    text: String,
    /// In the order that they open.
    nodes: Vec<Node>,
    positions: FxHashMap<Key, usize>,
    /// Why the text is not JSON. There are no nodes then.
    fault: Option<Problem>,
    serials: u32,
    history: History,
    parses: u64,
    /// The entities that have been read since the last splice. Panels ask of each many times.
    spans: RefCell<FxHashMap<Key, Rc<Span>>>,
}

/// The first member that a name means, as the engine matches components and fields.
fn member<'a>(object: &'a Span, name: &str) -> Option<&'a Span> {
    let is_reserved = Registry::ENTITY_KEYS.contains(&name);
    let is_it = |typed: &str| match is_reserved {
        true => typed.eq_ignore_ascii_case(name),
        false => same_name(typed, name),
    };
    object.members.iter().find(|member| is_it(&member.name))
}

fn starts_with(text: &str, span: &Span, mark: u8) -> bool {
    text.as_bytes()[span.value.start] == mark
}

fn relocate(span: &mut Span, moved: &impl Fn(usize) -> usize) {
    (span.start, span.value) = (moved(span.start), moved(span.value.start)..moved(span.value.end));
    span.members.iter_mut().for_each(|member| relocate(member, moved));
}

impl Document {
    pub(crate) fn new(text: String) -> Self {
        let mut document = Self { text, ..Self::default() };
        document.index(&[]);
        document
    }

    /// The whole file, without any byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file's own entities, in the order that they open in it.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = Key> + '_ {
        self.nodes.iter().map(|node| node.key)
    }

    /// How often the whole text has been read.
    pub fn parses(&self) -> u64 {
        self.parses
    }

    /// Whether the file has only just been made, and has nothing in it to lose.
    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    pub(crate) fn fault(&self) -> Option<&Problem> {
        self.fault.as_ref()
    }

    fn node(&self, key: Key) -> Option<&Node> {
        self.positions.get(&key).map(|&position| &self.nodes[position])
    }

    pub(crate) fn position(&self, key: Key) -> Option<usize> {
        self.positions.get(&key).copied()
    }

    pub(crate) fn id(&self, key: Key) -> Option<&str> {
        self.node(key)?.id.as_deref()
    }

    pub(crate) fn parent(&self, key: Key) -> Option<Key> {
        self.node(key)?.parent
    }

    /// With no parent, the roots.
    pub(crate) fn children(&self, parent: Option<Key>) -> impl Iterator<Item = Key> + '_ {
        let mut left = parent.map_or(0..self.nodes.len(), |parent| {
            let subtree = self.subtree(parent);
            subtree.start + 1..subtree.end
        });
        std::iter::from_fn(move || {
            let node = &self.nodes[left.next()?];
            left.start += node.descendants;
            Some(node.key)
        })
    }

    /// The positions of an entity and its descendants.
    fn subtree(&self, key: Key) -> Range<usize> {
        self.position(key).map_or(0..0, |at| at..at + 1 + self.nodes[at].descendants)
    }

    /// One entity's members. Its list of children shows as empty.
    fn entity(&self, key: Key) -> Option<Rc<Span>> {
        if let Some(known) = self.spans.borrow().get(&key) {
            return Some(known.clone());
        }
        let Node { range, children, .. } = self.node(key)?;
        let hole = children.as_ref().map_or(range.end..range.end, |at| at.start + 1..at.end - 1);
        let text = [&self.text[range.start..hole.start], &self.text[hole.end..range.end]].concat();
        let mut span = Span::of(&text).ok()?;
        let hole_at = hole.start - range.start;
        relocate(&mut span, &|at| range.start + at + if at > hole_at { hole.len() } else { 0 });
        Some(self.spans.borrow_mut().entry(key).or_insert(span.into()).clone())
    }

    /// The innermost entity that starts on a line or, with none, that holds it.
    pub(crate) fn keys_at_lines(&self) -> impl Fn(u32) -> Option<Key> + '_ {
        let breaks = self.text.match_indices(self.line_break()).map(|(at, it)| at + it.len());
        let starts: Vec<_> = std::iter::once(0).chain(breaks).collect();
        move |line| {
            let start = *starts.get((line as usize).checked_sub(1)?)?;
            let end = starts.get(line as usize).copied().unwrap_or(self.text.len());
            let opened = self.nodes.partition_point(|node| node.range.start < start);
            let starting = self.nodes.get(opened).filter(|node| node.range.start < end);
            let holding = || self.nodes[..opened].iter().rfind(|node| node.range.end > start);
            starting.or_else(holding).map(|node| node.key)
        }
    }

    /// Reads the whole text. Its entities take `keys` in order, and new ones where those lack.
    fn index(&mut self, keys: &[Option<Key>]) {
        self.parses += 1;
        self.spans.take();
        self.nodes.clear();
        match Span::of(&self.text) {
            Ok(top) => {
                self.fault = None;
                member(&top, "entities").inspect(|list| self.index_list(list, None, keys));
            }
            Err(fault) => self.fault = Some(fault),
        }
        self.find_positions();
    }

    fn find_positions(&mut self) {
        self.positions = self.nodes.iter().enumerate().map(|(at, node)| (node.key, at)).collect();
    }

    fn index_list(&mut self, list: &Span, parent: Option<Key>, keys: &[Option<Key>]) {
        for entity in &list.members {
            if !starts_with(&self.text, list, b'[') || !starts_with(&self.text, entity, b'{') {
                continue;
            }
            let at = self.nodes.len();
            let key = keys.get(at).copied().flatten().unwrap_or_else(|| {
                self.serials += 1;
                Key { serial: self.serials, inner: 0 }
            });
            let id = member(entity, "id").and_then(|id| unquote(self.slice(id), false));
            let list = member(entity, "children").filter(|it| starts_with(&self.text, it, b'['));
            let (range, children) = (entity.value.clone(), list.map(|list| list.value.clone()));
            self.nodes.push(Node { key, parent, id, range, children, descendants: 0 });
            list.inspect(|list| self.index_list(list, Some(key), keys));
            self.nodes[at].descendants = self.nodes.len() - at - 1;
        }
    }

    fn slice(&self, span: &Span) -> &str {
        &self.text[span.value.clone()]
    }

    /// Changes the text, and shifts the index. It leaves the history alone.
    fn overwrite(&mut self, range: Range<usize>, new: &str) {
        self.text.replace_range(range.clone(), new);
        self.spans.take();
        if new.len() == range.len() {
            return;
        }
        let shift = |lying: &mut Range<usize>| {
            if lying.end > range.start && lying.end >= range.end {
                lying.end = lying.end + new.len() - range.len();
            }
            if lying.start >= range.end {
                lying.start = lying.start + new.len() - range.len();
            }
        };
        for node in &mut self.nodes {
            shift(&mut node.range);
            if let Some(children) = &mut node.children {
                shift(children);
            }
        }
    }
}
