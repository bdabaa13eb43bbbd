//! A folder of assets that lasts as long as a test, with a place for recovery beside it.

use std::fs;
use std::path::PathBuf;

use dotglade_assets::FolderSource;
use dotglade_editor::Session;
use dotglade_game::Recipe;
use tempfile::TempDir;

pub struct Project(TempDir);

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        fs::create_dir(project.root()).unwrap();
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    pub fn root(&self) -> PathBuf {
        self.0.path().join("assets")
    }

    pub fn recovery(&self) -> PathBuf {
        self.0.path().join("recovery")
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let file = self.root().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }

    pub fn bytes(&self, path: &str) -> Vec<u8> {
        fs::read(self.root().join(path)).unwrap()
    }

    pub fn file(&self, path: &str) -> String {
        String::from_utf8(self.bytes(path)).unwrap()
    }

    pub fn session(&self, recipe: Recipe) -> Session {
        Session::new(recipe, self.root(), FolderSource::game(self.root()), Some(self.recovery()))
    }

    pub fn open(&self, path: &str) -> Session {
        let mut session = self.session(Recipe::default());
        session.open(path).unwrap();
        session
    }
}
