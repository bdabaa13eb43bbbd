//! Undo and redo, as the splices that each step made.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Document, Key};

/// What an edit may have changed, so that the preview need redo no more than that.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Touch {
    /// The fields of a component that the entity had before, and still has.
    Fields(Key, &'static str),
    /// Anything within one entity's own text, apart from its id and children.
    Makeup,
    /// Which entities there are, their order or their ids.
    Structure,
}

struct Splice {
    at: usize,
    old: String,
    new: String,
}

#[derive(Default)]
struct Step {
    name: String,
    splices: Vec<Splice>,
    touches: FxHashSet<Touch>,
    /// If the structure changed, the keys on the other side of this step.
    keys: Option<Vec<Option<Key>>>,
    /// Likewise the selection.
    selection: Vec<Key>,
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    open: Step,
    /// What the preview has not yet been told.
    news: FxHashSet<Touch>,
}

impl Document {
    /// The name of the step that undo would take back.
    pub fn undo_name(&self) -> Option<&str> {
        self.history.done.last().map(|step| &*step.name)
    }

    /// The name of the step that redo would make again.
    pub fn redo_name(&self) -> Option<&str> {
        self.history.undone.last().map(|step| &*step.name)
    }

    pub(super) fn splice(&mut self, range: Range<usize>, new: &str) {
        let old = self.text[range.clone()].to_owned();
        if old != new {
            self.history.open.splices.push(Splice { at: range.start, old, new: new.into() });
            self.overwrite(range, new);
        }
    }

    /// A change of structure must be noted before the index is made again.
    pub(crate) fn touch(&mut self, touch: Touch) {
        if touch == Touch::Structure && self.history.open.keys.is_none() {
            self.history.open.keys = Some(self.keys().map(Some).collect());
        }
        self.history.open.touches.insert(touch.clone());
        self.history.news.insert(touch);
    }

    /// For a change that the preview has taken in by other means, but could not take back.
    pub(crate) fn touch_when_undone(&mut self, touch: Touch) {
        self.history.open.touches.insert(touch);
    }

    pub(crate) fn take_news(&mut self) -> FxHashSet<Touch> {
        std::mem::take(&mut self.history.news)
    }

    /// How many splices the open step has made.
    pub(crate) fn splices(&self) -> usize {
        self.history.open.splices.len()
    }

    /// Makes the edits since the last step into one. `selection` is what it was before them.
    pub(crate) fn commit(&mut self, name: &str, selection: Vec<Key>) {
        let step = std::mem::take(&mut self.history.open);
        if !step.splices.is_empty() {
            self.history.done.push(Step { name: name.into(), selection, ..step });
            self.history.undone.clear();
        }
    }

    /// For a text that has moved to another folder. Steps that may hold a path would put back one
    /// that starts from the old folder, so they go, with all that lies beyond them.
    pub(crate) fn forget_steps_with_paths(&mut self) {
        let has_extension =
            |text: &str| text.split('.').skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
        let has_path = |step: &Step| {
            step.splices.iter().any(|it| has_extension(&it.old) || has_extension(&it.new))
        };
        let History { done, undone, open, .. } = &mut self.history;
        let is_rewritten = !std::mem::take(open).splices.is_empty();
        for steps in [done, undone] {
            let last = steps.iter().rposition(|step| is_rewritten || has_path(step));
            steps.drain(..last.map_or(0, |last| last + 1));
        }
    }

    /// Takes back the edits since the last step.
    pub(crate) fn roll_back(&mut self) {
        let mut step = std::mem::take(&mut self.history.open);
        self.reverse(&mut step);
    }

    /// Gives the name of the step, if there was one.
    pub(crate) fn travel(&mut self, is_back: bool, selection: &mut Vec<Key>) -> Option<String> {
        let History { done, undone, .. } = &mut self.history;
        let mut step = if is_back { done.pop() } else { undone.pop() }?;
        self.reverse(&mut step);
        std::mem::swap(selection, &mut step.selection);
        let name = step.name.clone();
        let History { done, undone, .. } = &mut self.history;
        if is_back { undone } else { done }.push(step);
        Some(name)
    }

    /// Takes a step back, and turns it into the step that leads here again.
    fn reverse(&mut self, step: &mut Step) {
        let keys_now = step.keys.as_ref().map(|_| self.keys().map(Some).collect());
        if keys_now.is_some() {
            self.nodes.clear();
        }
        step.splices.reverse();
        for Splice { at, old, new } in &mut step.splices {
            self.overwrite(*at..*at + new.len(), old);
            std::mem::swap(old, new);
        }
        std::mem::replace(&mut step.keys, keys_now).inspect(|keys| self.index(keys));
        self.history.news.extend(step.touches.iter().cloned());
    }

    /// Takes another text. An entity keeps its key if it has the same id or, lacking one, if there
    /// are as many entities as before.
    pub(crate) fn replace_text(&mut self, text: &str) {
        self.touch(Touch::Structure);
        let old = std::mem::take(&mut self.nodes);
        self.splice(0..self.text.len(), text);
        self.index(&[]);
        let mut named: FxHashMap<_, _> =
            old.iter().filter_map(|node| Some((node.id.as_deref()?, node.key))).collect();
        let is_as_long = old.len() == self.nodes.len();
        let keys = self.nodes.iter().enumerate().map(|(at, node)| match &node.id {
            Some(id) => named.remove(&**id),
            None => old.get(at).filter(|old| is_as_long && old.id.is_none()).map(|old| old.key),
        });
        self.index(&keys.collect::<Vec<_>>());
    }
}
