//! Files that last no longer than the process.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use dotglade_assets::Problem;

use super::Files;

#[derive(Default)]
pub struct Memory(Mutex<BTreeMap<String, Vec<u8>>>);

impl Memory {
    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Memory {
    fn get(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        Ok(self.files().get(name).cloned())
    }

    fn put(&self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.files().insert(name.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, name: &str) -> Result<(), Problem> {
        self.files().remove(name);
        Ok(())
    }

    fn names(&self) -> Vec<String> {
        self.files().keys().cloned().collect()
    }
}
