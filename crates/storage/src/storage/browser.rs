//! Files as items of the browser's local storage, where setting one is atomic.

use dotglade_assets::Problem;

use super::Files;

/// Keys start with the game's name and nothing of the page's path, because a host such as itch.io
/// moves a game to a new path at each upload.
pub struct Browser {
    prefix: String,
}

impl Browser {
    pub fn open(game: &str) -> Result<Self, Problem> {
        local_storage().map(|_| Self { prefix: format!("dotglade/{game}/") })
    }

    fn key(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }
}

fn local_storage() -> Result<web_sys::Storage, Problem> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok().flatten());
    let cause = "this browser does not let the page store anything, so settings and saves last \
                 only until it is closed";
    storage.ok_or_else(|| Problem::new("", cause))
}

impl Files for Browser {
    fn get(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        let item = local_storage()?.get_item(&self.key(name));
        let item = item.map_err(|_| Problem::new(name, "the browser would not read this"))?;
        Ok(item.map(String::into_bytes))
    }

    fn put(&self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        let stored = local_storage()?.set_item(&self.key(name), &String::from_utf8_lossy(bytes));
        let cause = "cannot write this: the browser's storage for this site is full or denied";
        stored.map_err(|_| Problem::new(name, cause))
    }

    fn remove(&self, name: &str) -> Result<(), Problem> {
        let removed = local_storage()?.remove_item(&self.key(name));
        removed.map_err(|_| Problem::new(name, "the browser would not delete this"))
    }

    fn names(&self) -> Vec<String> {
        let Ok(storage) = local_storage() else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?);
        keys.filter_map(|key| key.strip_prefix(&self.prefix).map(String::from)).collect()
    }
}
