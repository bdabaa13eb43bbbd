//! The tree as a list of rows. It is made again only when the scene's structure changes.

use dotglade_assets::AssetPath;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::inspector::controls::is_found;
use crate::{Key, Session};

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub key: Key,
    pub depth: usize,
    pub has_children: bool,
    pub is_open: bool,
    /// It is listed only because a search found one of its descendants.
    pub is_context: bool,
}

#[derive(Default)]
pub(super) struct Rows {
    pub list: Vec<Row>,
    /// The revision and the search that the list is for.
    made_for: Option<(u64, String)>,
    /// For each scene, what has been folded or unfolded. At first only instances are folded.
    folds: FxHashMap<AssetPath, FxHashMap<Key, bool>>,
    /// Each entity's name and components, and the revision that they were gathered at.
    words: Option<(u64, Vec<(Key, String)>)>,
}

pub(super) fn ancestors(session: &Session, key: Key) -> impl Iterator<Item = Key> {
    std::iter::successors(session.parent(key), |key| session.parent(*key))
}

impl Rows {
    pub fn position(&self, key: Key) -> Option<usize> {
        self.list.iter().position(|row| row.key == key)
    }

    pub fn set_open(&mut self, session: &Session, key: Key, is_open: bool) {
        let folds = self.folds.entry(session.path().clone()).or_default();
        if folds.insert(key, is_open) != Some(is_open) {
            self.made_for = None;
        }
    }

    pub fn refresh(&mut self, session: &Session, search: &str) {
        let revision = session.revision();
        if self.made_for.as_ref().is_some_and(|it| it.0 == revision && it.1 == search) {
            return;
        }
        self.made_for = Some((revision, search.into()));
        let listed = (!search.is_empty()).then(|| self.found(session, search));
        let folds = self.folds.get(session.path());
        let mut waiting: Vec<_> = session.roots().into_iter().rev().map(|key| (key, 0)).collect();
        self.list.clear();
        while let Some((key, depth)) = waiting.pop() {
            if listed.as_ref().is_some_and(|(_, listed)| !listed.contains(&key)) {
                continue;
            }
            let children = session.children(key);
            let is_instance = !key.is_inner() && children.first().is_some_and(|it| it.is_inner());
            let fold = folds.and_then(|folds| folds.get(&key).copied());
            let is_open = listed.is_some() || fold.unwrap_or(!is_instance);
            let has_children = listed.is_none() && !children.is_empty();
            let is_context = listed.as_ref().is_some_and(|(found, _)| !found.contains(&key));
            self.list.push(Row { key, depth, has_children, is_open, is_context });
            waiting
                .extend(children.into_iter().rev().filter(|_| is_open).map(|it| (it, depth + 1)));
        }
    }

    /// What a search finds, and that with its ancestors.
    fn found(&mut self, session: &Session, search: &str) -> (FxHashSet<Key>, FxHashSet<Key>) {
        self.words.take_if(|(revision, _)| *revision != session.revision());
        let (_, words) = self.words.get_or_insert_with(|| {
            let words = |key| {
                let components = session.components(key).into_iter();
                (key, components.fold(session.label(key), |words, it| words + " " + it.name()))
            };
            (session.revision(), session.all_keys().into_iter().map(words).collect())
        });
        let found: FxHashSet<_> =
            words.iter().filter(|it| is_found(search, &it.1)).map(|it| it.0).collect();
        let mut listed = found.clone();
        listed.extend(found.iter().flat_map(|key| ancestors(session, *key)));
        (found, listed)
    }
}
