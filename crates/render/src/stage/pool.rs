//! Values that many objects share: found by what they were made from, and dropped with their last
//! user.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, Index};
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) struct Pool<K, V> {
    ids: FxHashMap<K, u32>,
    slots: Vec<Option<Slot<K, V>>>,
    free: Vec<u32>,
}

struct Slot<K, V> {
    key: K,
    value: V,
    users: u32,
}

impl<K, V> Default for Pool<K, V> {
    fn default() -> Self {
        Self { ids: FxHashMap::default(), slots: Vec::new(), free: Vec::new() }
    }
}

impl<K: Hash + Eq + Clone, V> Pool<K, V> {
    /// The id of the value for `key`, which gains a user.
    pub fn acquire(&mut self, key: K, make: impl FnOnce(&K) -> V) -> u32 {
        if let Some(&id) = self.ids.get(&key) {
            self.slots[id as usize].as_mut().expect("a listed id is in use").users += 1;
            return id;
        }
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[id as usize] = Some(Slot { value: make(&key), key: key.clone(), users: 1 });
        self.ids.insert(key, id);
        id
    }

    pub fn contains(&self, key: &K) -> bool {
        self.ids.contains_key(key)
    }

    /// How many values there are. No id is as high as the most that there have been.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Returns the value if that was its last user.
    pub fn release(&mut self, id: u32) -> Option<V> {
        let slot = self.slots[id as usize].take_if(|slot| {
            slot.users -= 1;
            slot.users == 0
        })?;
        self.ids.remove(&slot.key);
        self.free.push(id);
        Some(slot.value)
    }
}

impl<K, V> Pool<K, V> {
    pub fn key(&self, id: u32) -> &K {
        &self.slot(id).key
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &K, &V)> {
        (0..)
            .zip(&self.slots)
            .filter_map(|(id, slot)| slot.as_ref().map(|slot| (id, &slot.key, &slot.value)))
    }

    /// One more than the highest id that there has been.
    pub fn id_limit(&self) -> usize {
        self.slots.len()
    }

    fn slot(&self, id: u32) -> &Slot<K, V> {
        self.slots[id as usize].as_ref().expect("an id is not used after its release")
    }
}

impl<K, V> Index<u32> for Pool<K, V> {
    type Output = V;

    fn index(&self, id: u32) -> &V {
        &self.slot(id).value
    }
}

/// An `Arc` that is equal only to its own clones, so that a large asset can be part of a key.
pub(crate) struct Shared<T>(pub Arc<T>);

impl<T> Shared<T> {
    pub fn of(value: &Arc<T>) -> Self {
        Self(Arc::clone(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self::of(&self.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for Shared<T> {}

impl<T> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}
