//! Adds, removes, moves and names entities.

use dotglade_assets::AssetPath;
use dotglade_ecs::Component;
use dotglade_sim::editing::{Span, from_degrees, to_degrees};
use dotglade_sim::{Transform, UiNode};
use glam::{Affine3A, Vec3};

use super::Session;
use super::outline::stem;
use crate::document::{Document, Key, Mention, Place, quote, scene_of};

/// Arithmetic leaves errors smaller than this, which are not worth writing to a file.
const ROUNDING: f32 = 1e-4;

/// The file that copied text is written as if it lay in, so that its paths start at the root.
fn clipboard() -> AssetPath {
    AssetPath::new("clipboard")
}

fn tidy(vector: Vec3) -> Vec3 {
    vector.map(|part| ((f64::from(part) * 1e4).round() / 1e4) as f32 + 0.0)
}

/// Reads a scene, a list of entities, or entities with commas between them.
fn entities_in(text: &str) -> Result<Document, String> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let is_list = |member: &Span| member.name.eq_ignore_ascii_case("entities");
    let scene = match Span::of(text) {
        Ok(top) if top.members.iter().any(is_list) => text.into(),
        Ok(top) if text[top.start..].starts_with('[') => format!("{{\"entities\": {text}\n}}"),
        _ => scene_of(&[text.into()]),
    };
    let found = Some(Document::new(scene)).filter(|it| it.keys().len() > 0);
    found.ok_or_else(|| "That text holds no entities".into())
}

impl Session {
    /// Those of `keys` that lie in none of the others, which must be the file's own.
    pub(super) fn own(&self, keys: &[Key]) -> Result<Vec<Key>, String> {
        match self.document().outermost(keys) {
            own if !own.is_empty() => Ok(own),
            _ if keys.iter().any(|key| key.is_inner()) => {
                Err("That belongs to a prefab. Open the prefab to change it".into())
            }
            _ => Err("Nothing is selected".into()),
        }
    }

    /// Adds the entities in `json`, whose paths start at the root, and selects them.
    pub fn insert(&mut self, name: &str, place: Place, json: &str) -> Vec<Key> {
        let inserted = self.edit(name, |session| {
            let mut other = entities_in(json)?;
            other.move_paths(session.registry(), &clipboard(), session.path());
            let is_this = |key| {
                other.prefab(key).is_some_and(|it| session.path().sibling(&it) == *session.path())
            };
            if other.keys().any(is_this) {
                return Err("A scene cannot be put inside itself".into());
            }
            let keys = session.graft(place, other)?;
            session.select(keys.clone());
            Ok(keys)
        });
        inserted.unwrap_or_default()
    }

    pub(super) fn graft(&mut self, place: Place, other: Document) -> Result<Vec<Key>, String> {
        self.tabs[self.current].document.insert(&self.recipe.registry, place, other)
    }

    /// Adds an entity that shows a model, or instantiates a prefab.
    pub fn insert_asset(&mut self, path: &AssetPath, place: Place) -> Option<Key> {
        let (id, file) = (quote(stem(path)), quote(path.as_str()));
        let json = match &*path.extension() {
            "json" => format!(r#"{{"id": {id}, "prefab": {file}}}"#),
            "glb" | "gltf" => {
                format!(r#"{{"id": {id}, "Model": {{"path": {file}}}}}"#)
            }
            _ => {
                self.complain(format!("{path} is neither a model nor a prefab"));
                return None;
            }
        };
        self.insert(&format!("Add {}", stem(path)), place, &json).pop()
    }

    /// Removes entities, with their descendants.
    pub fn delete(&mut self, keys: &[Key]) {
        self.edit("Delete", |session| {
            let keys = session.own(keys)?;
            session.document_mut().delete(&keys);
            Ok(())
        });
    }

    /// Puts copies of entities behind them, and selects those.
    pub fn duplicate(&mut self, keys: &[Key]) -> Vec<Key> {
        let copies = self.edit("Duplicate", |session| {
            let (keys, mut copies) = (session.own(keys)?, Vec::new());
            let families =
                keys.chunk_by(|one, other| session.parent(*one) == session.parent(*other));
            for family in families.collect::<Vec<_>>() {
                let other = Document::new(scene_of(&session.document().excerpts(family)));
                copies.extend(session.graft(Place::After(family[family.len() - 1]), other)?);
            }
            session.select(copies.clone());
            Ok(copies)
        });
        copies.unwrap_or_default()
    }

    /// The text of a scene that holds these entities, with its paths from the root.
    pub fn copy(&self, keys: &[Key]) -> Option<String> {
        let mut copy = Document::new(scene_of(&self.document().excerpts(&self.own(keys).ok()?)));
        copy.move_paths(self.registry(), self.path(), &clipboard());
        Some(copy.text().into())
    }

    /// Adds copied entities behind the one that was selected last, and selects them.
    pub fn paste(&mut self, text: &str) -> Vec<Key> {
        self.insert("Paste", self.primary().map_or(Place::End, |it| Place::After(it.owner())), text)
    }

    /// Reorders entities or gives them another parent. They stay where they are in the world.
    pub fn move_to(&mut self, keys: &[Key], place: Place) {
        let parent = self.document().parent_at(place);
        let is_reorder = keys.iter().all(|key| self.parent(*key) == parent);
        self.edit(if is_reorder { "Reorder" } else { "Reparent" }, |session| {
            let keys = session.own(keys)?;
            let space = parent.map_or(Affine3A::IDENTITY, |parent| session.world_affine(parent));
            for &key in &keys {
                session.express_in(key, space)?;
            }
            session.document_mut().move_to(&keys, place)
        });
    }

    /// Writes the `Transform` that would leave an entity where it is, if its parent had `space`.
    pub(super) fn express_in(&mut self, key: Key, space: Affine3A) -> Result<(), String> {
        let local = space.inverse() * self.world_affine(key);
        let (scale, rotation, position) = local.to_scale_rotation_translation();
        let (old, info) =
            (self.get::<Transform>(key).copied().unwrap_or_default(), Transform::info());
        let is_flat = self.get::<UiNode>(key).is_some() && self.get::<Transform>(key).is_none();
        let is_same = is_flat || self.parent_affine(key) == space;
        let is_sound = local.is_finite() && rotation.is_finite();
        let Some(info) = info.filter(|_| is_sound && !is_same) else { return Ok(()) };
        let mut new = old;
        if !position.abs_diff_eq(old.position, ROUNDING) {
            new.position = tidy(position);
        }
        if !local.matrix3.abs_diff_eq(old.to_affine().matrix3, ROUNDING / 10.0) {
            let angles = to_degrees(rotation.normalize());
            let angles = angles.map(|angle| (angle * 1e3).round() / 1e3 + 0.0);
            if ![rotation, -rotation].iter().any(|it| it.abs_diff_eq(old.rotation, 1e-6)) {
                new.rotation = from_degrees(angles);
            }
            if !scale.abs_diff_eq(old.scale, 1e-6) {
                new.scale = if scale.abs().min_element() < 0.1 { scale } else { tidy(scale) };
            }
        }
        if new == old { Ok(()) } else { self.write(key, info, &info.table().read(&new)) }
    }

    /// Changes an entity's id, and the references to it in this file. An empty one removes it.
    pub fn rename(&mut self, key: Key, id: &str) {
        let id = id.trim();
        self.edit("Rename", |session| {
            session.own(&[key])?;
            let (registry, document) =
                (&session.recipe.registry, &mut session.tabs[session.current].document);
            let old = document.id(key).map(str::to_owned);
            let others =
                || document.keys().filter(|it| *it != key).filter_map(|it| document.id(it));
            if old.as_deref().unwrap_or_default() == id {
                return Ok(());
            } else if id.contains('/') {
                return Err("An id cannot hold a \"/\"".into());
            } else if others().any(|other| other.to_lowercase() == id.to_lowercase()) {
                return Err(format!("Another entity is already called \"{id}\""));
            }
            match old.filter(|old| !others().any(|other| other == old)) {
                Some(old) if id.is_empty() => {
                    let (resolve, mut is_named) = (document.resolver(), false);
                    document.rewrite(registry, |mention, typed| {
                        is_named |= mention == Mention::Reference
                            && resolve(typed).is_some_and(|(id, _)| id == old);
                        None
                    });
                    if is_named {
                        return Err(format!("\"{old}\" needs an id, because a field names it"));
                    }
                    document.put_id(key, None);
                }
                Some(old) => document.rename(registry, &[(old, id.into())].into_iter().collect()),
                None => document.put_id(key, Some(id).filter(|id| !id.is_empty())),
            }
            Ok(())
        });
    }
}
