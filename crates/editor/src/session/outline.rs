//! Which entities the scene has, and what they are called.

use dotglade_assets::AssetPath;
use dotglade_ecs::{Entity, Value};
use dotglade_sim::{Id, composed};
use glam::Affine3A;

use super::Session;
use crate::document::Key;

/// Components that nearly everything has, and so say little about an entity.
const COMMONPLACE: [&str; 3] = ["Transform", "Material", "UiNode"];

impl Session {
    /// The entities that have no parent.
    pub fn roots(&self) -> Vec<Key> {
        self.document().children(None).collect()
    }

    /// Those of its prefab, and then its own.
    pub fn children(&self, key: Key) -> Vec<Key> {
        let (world, cast) = (&self.preview.game.world, &self.preview.cast);
        let children = cast.entities.get(&key).into_iter().flat_map(|it| world.children(*it));
        let keys = children.filter_map(|child| cast.keys.get(&child).copied());
        keys.filter(|key| key.is_inner()).chain(self.document().children(Some(key))).collect()
    }

    /// Its parent in the file, wherever play has put it.
    pub fn parent(&self, key: Key) -> Option<Key> {
        if !key.is_inner() {
            return self.document().parent(key);
        }
        let (world, cast) = (&self.preview.game.world, &self.preview.cast);
        cast.keys.get(&world.parent(*cast.entities.get(&key)?)?).copied()
    }

    /// Every entity, with those of prefabs, each ahead of its children.
    pub fn all_keys(&self) -> Vec<Key> {
        let (mut keys, mut waiting) = (Vec::new(), self.roots());
        waiting.reverse();
        while let Some(key) = waiting.pop() {
            keys.push(key);
            waiting.extend(self.children(key).into_iter().rev());
        }
        keys
    }

    /// Whether the scene has this entity now.
    pub fn contains(&self, key: Key) -> bool {
        self.document().position(key.owner()).is_some()
            && (!key.is_inner() || self.preview.cast.entities.contains_key(&key))
    }

    /// Whether changes to it can be written. One in a prefab needs an id for that.
    pub fn can_edit(&self, key: Key) -> bool {
        self.fault().is_none() && self.contains(key) && self.route(key).is_ok()
    }

    /// For an inner entity, the key of its overrides.
    pub(super) fn route(&self, key: Key) -> Result<Option<String>, String> {
        match self.preview.cast.routes.get(&key) {
            None if key.is_inner() => {
                Err("This has no id, so it cannot be overridden. Open its prefab to name it".into())
            }
            route => Ok(route.cloned()),
        }
    }

    /// Its id in the file that holds it.
    pub fn id(&self, key: Key) -> Option<&str> {
        if !key.is_inner() {
            return self.document().id(key);
        }
        Some(&self.preview.game.world.get::<Id>(*self.preview.cast.entities.get(&key)?)?.0)
    }

    /// Its id or, lacking one, a word for what it is.
    pub fn label(&self, key: Key) -> String {
        if let Some(id) = self.id(key) {
            return id.into();
        }
        let file = self.prefab(key).or_else(|| match self.value(key, "Model", &["path"])? {
            Value::Path(path) if !path.is_empty() => Some(AssetPath::new(&path)),
            _ => None,
        });
        file.map(|file| stem(&file).to_owned()).unwrap_or_else(|| {
            let names: Vec<_> = self.components(key).iter().map(|info| info.name()).collect();
            names.into_iter().find(|name| !COMMONPLACE.contains(name)).unwrap_or("Entity").into()
        })
    }

    /// The file that it instantiates.
    pub fn prefab(&self, key: Key) -> Option<AssetPath> {
        if !key.is_inner() {
            return Some(self.path().sibling(&self.document().prefab(key)?));
        }
        let entity = *self.preview.cast.entities.get(&key)?;
        Some(dotglade_sim::editing::instance_of(&self.preview.game.world, entity)?.0.clone())
    }

    /// The entity with an id. `gate/flame` reaches into a prefab.
    pub fn find(&self, id: &str) -> Option<Key> {
        self.preview.cast.keys.get(&self.preview.game.find(id)?).copied()
    }

    /// What it is in the game that is shown, until the next change of structure.
    pub fn entity(&self, key: Key) -> Option<Entity> {
        self.cast().entities.get(&key).copied().filter(|it| self.game().world.contains(*it))
    }

    /// The key of an entity of the game that is shown, or of its nearest ancestor that has one.
    pub fn key_of(&self, entity: Entity) -> Option<Key> {
        let mut chain = std::iter::successors(Some(entity), |it| self.game().world.parent(*it));
        chain.find_map(|entity| self.cast().keys.get(&entity).copied())
    }

    /// From its own space to the world's.
    pub fn world_affine(&self, key: Key) -> Affine3A {
        composed(&self.game().world, self.entity(key))
    }

    /// From the space of its `Transform` to the world's.
    pub fn parent_affine(&self, key: Key) -> Affine3A {
        let world = &self.game().world;
        composed(world, self.entity(key).and_then(|entity| world.parent(entity)))
    }
}

pub(super) fn file_name(path: &AssetPath) -> &str {
    path.as_str().rsplit('/').next().unwrap_or_default()
}

/// A file's name without its folder and extension.
pub(super) fn stem(path: &AssetPath) -> &str {
    file_name(path).rsplit_once('.').map_or(file_name(path), |(stem, _)| stem)
}
