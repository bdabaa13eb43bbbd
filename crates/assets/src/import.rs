//! What an importer is given.

use std::fmt;
use std::io;
use std::sync::Arc;

use crate::texture::SharedTextures;
use crate::{AssetPath, Problem, Source, Texture, decode_text};

/// Something that is made from a file.
pub trait Asset: Sized + Send + Sync + 'static {
    /// Makes the asset, or says what is wrong with the file.
    fn import(file: &mut Import) -> Result<Self, Problem>;
}

/// A file that an import read or looked for, and its [`Source::version`] at the time.
pub(crate) type Dependency = (AssetPath, Option<u64>);

/// The file being imported. Every file read through this is watched for changes.
pub struct Import<'a> {
    source: &'a dyn Source,
    path: &'a AssetPath,
    textures: &'a mut SharedTextures,
    pub(crate) dependencies: Vec<Dependency>,
    pub(crate) reports: Vec<Problem>,
}

impl<'a> Import<'a> {
    pub(crate) fn new(
        source: &'a dyn Source,
        path: &'a AssetPath,
        textures: &'a mut SharedTextures,
    ) -> Self {
        let dependencies = vec![(path.clone(), source.version(path))];
        Self { source, path, textures, dependencies, reports: Vec::new() }
    }

    /// The file's path.
    pub fn path(&self) -> &AssetPath {
        self.path
    }

    /// Reads the file.
    pub fn bytes(&self) -> Result<Vec<u8>, Problem> {
        self.source.read(self.path).map_err(|error| self.problem(error))
    }

    /// Reads the file as text: see [`decode_text`].
    pub fn text(&self) -> Result<String, Problem> {
        decode_text(self.bytes()?).map_err(|problem| self.claim(problem))
    }

    /// Reads a file that this one names.
    pub fn read_sibling(&mut self, relative: &str) -> Result<Vec<u8>, Problem> {
        self.read(self.path.sibling(relative))
            .map_err(|error| self.problem(format!("cannot read \"{relative}\": {error}")))
    }

    /// A fault in this file.
    pub fn problem(&self, cause: impl fmt::Display) -> Problem {
        Problem::new(self.source.describe(self.path), cause)
    }

    /// Reports a fault that the import can go on from.
    pub fn report(&mut self, problem: Problem) {
        self.reports.push(problem);
    }

    /// Places in this file a fault that has none yet.
    pub(crate) fn claim(&self, problem: Problem) -> Problem {
        problem.in_file(self.source.describe(self.path))
    }

    pub(crate) fn read(&mut self, path: AssetPath) -> io::Result<Vec<u8>> {
        // The version is taken first, so that a save during the read causes another import.
        self.dependencies.push((path.clone(), self.source.version(&path)));
        self.source.read(&path)
    }

    /// Decodes an image, unless one with the same bytes is still in use.
    pub(crate) fn texture(&mut self, bytes: &[u8]) -> Result<Arc<Texture>, String> {
        self.textures.get_or_decode(bytes)
    }
}
