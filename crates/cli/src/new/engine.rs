//! Where a new game gets the engine from.

use std::fs;
use std::path::Path;

use dotglade_assets::Problem;
use toml_edit::{DocumentMut, InlineTable};

use crate::project::plain;

/// The newest release of every library does not make a set that builds, so a game starts with
/// those that the engine was tested with. Cargo drops the ones that the game does not use.
const LOCK: &str = include_str!(env!("TESTED_LOCK"));
/// Whether this program was built from the package that a registry serves.
const IS_PACKAGED: bool = option_env!("IS_PACKAGED").is_some();

pub(super) struct Engine {
    /// What follows `dotglade =` in the manifest.
    pub dependency: InlineTable,
    pub lock: String,
}

impl Engine {
    pub fn of_this_program() -> Result<Self, Problem> {
        if let Some(url) = installed_from_git() {
            return Ok(Self::git(&url));
        }
        if IS_PACKAGED {
            let dependency = [("version", env!("CARGO_PKG_VERSION"))].into_iter().collect();
            return Ok(Self { dependency, lock: LOCK.to_owned() });
        }
        Self::folder(&Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("dotglade")).map_err(
            |gone| {
                let cause = "the engine that this program was built from is no longer here; name \
                             a folder or a git URL with --engine";
                Problem::new(gone.file, cause)
            },
        )
    }

    pub fn named(source: &str) -> Result<Self, Problem> {
        match source.split_once(':') {
            Some((_, rest)) if rest.starts_with("//") => Ok(Self::git(source)),
            // The short form that git has for SSH, and Cargo lacks.
            Some((host, path)) if host.contains('@') && !Path::new(source).exists() => {
                Ok(Self::git(&format!("ssh://{host}/{path}")))
            }
            _ => Self::folder(Path::new(source)),
        }
    }

    /// `source` may be as Cargo writes one: `git+URL?branch=NAME#REVISION`.
    fn git(source: &str) -> Self {
        let source = source.strip_prefix("git+").unwrap_or(source);
        let (url, revision) = source.split_once('#').unwrap_or((source, ""));
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let choice =
            if revision.is_empty() { query.split_once('=') } else { Some(("rev", revision)) };
        let dependency = [("git", url)].into_iter().chain(choice).collect();
        Self { dependency, lock: LOCK.to_owned() }
    }

    /// `folder` is the repository, or the crate in it.
    fn folder(folder: &Path) -> Result<Self, Problem> {
        let problem = |cause: &str| Problem::new(folder.display(), cause);
        let is_engine = |folder: &Path| {
            read_toml(&folder.join("Cargo.toml")).is_some_and(|all| {
                all.get("package").and_then(|it| it.get("name")?.as_str()) == Some("dotglade")
            })
        };
        let found = ([folder.join("crates/dotglade"), folder.to_owned()].iter())
            .find(|folder| is_engine(folder))
            .and_then(|folder| folder.canonicalize().ok())
            .ok_or_else(|| problem("this is neither a folder with Dotglade's source, nor a URL"))?;
        let path = plain(&found);
        let text = path.to_str().ok_or_else(|| problem("a manifest cannot hold this path"))?;
        let own_lock =
            path.ancestors().nth(2).map(|root| fs::read_to_string(root.join("Cargo.lock")));
        let lock = own_lock.and_then(Result::ok).unwrap_or_else(|| LOCK.to_owned());
        Ok(Self { dependency: [("path", text)].into_iter().collect(), lock })
    }
}

/// `cargo install` notes beside its `bin` where each program came from, with keys such as
/// `name 1.0.0 (git+URL#REVISION)`.
fn installed_from_git() -> Option<String> {
    let program = std::env::current_exe().ok()?.canonicalize().ok()?;
    let installed = read_toml(&program.parent()?.with_file_name(".crates.toml"))?;
    installed.get("v1")?.as_table()?.iter().find_map(|(key, _)| {
        let (_, source) =
            key.strip_prefix(concat!(env!("CARGO_PKG_NAME"), " "))?.split_once(' ')?;
        Some(source.strip_prefix("(git+")?.strip_suffix(')')?.to_owned())
    })
}

fn read_toml(file: &Path) -> Option<DocumentMut> {
    fs::read_to_string(file).ok()?.parse().ok()
}
