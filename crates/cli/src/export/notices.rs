//! Gathers the licence notices of all that is in the program.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Package;
use dotglade_assets::Problem;
use walkdir::WalkDir;

use super::tools::Target;
use super::{Built, at, copy};

const NOTICES: &str = "THIRD-PARTY.txt";
const RUST_NOTICES: &str = "THIRD-PARTY-RUST.html";
const NAMES_BEGIN: [&str; 6] =
    ["license", "licence", "copying", "copyright", "notice", "unlicense"];
/// The engine's own copy, for the standard library and the crates that ship none.
const APACHE: &str = include_str!("apache-2.0.txt");

/// Many parts share a licence word for word, so each text is given once, and referred to by number.
#[derive(Default)]
struct Notices {
    parts: String,
    texts: Vec<String>,
}

impl Notices {
    fn add(&mut self, heading: &str, details: &[&str], texts: Vec<String>) {
        self.parts += &format!("\n{heading}\n");
        for detail in details.iter().filter(|detail| !detail.is_empty()) {
            self.parts += &format!("    {detail}\n");
        }
        let numbers: Vec<_> = texts.iter().map(|text| format!("[{}]", self.number(text))).collect();
        if !numbers.is_empty() {
            self.parts += &format!("    See {}\n", numbers.join(" "));
        }
    }

    fn number(&mut self, text: &str) -> usize {
        let is_same = |known: &String| known.split_whitespace().eq(text.split_whitespace());
        1 + self.texts.iter().position(is_same).unwrap_or_else(|| {
            self.texts.push(text.replace("\r\n", "\n"));
            self.texts.len() - 1
        })
    }
}

pub(super) fn write(built: &Built, target: &Target, folder: &Path) -> Result<(), Problem> {
    let mut notices = Notices::default();
    // A toolchain that rustup did not install may keep this elsewhere.
    let rust_notices = target.sysroot.join("share/doc/rust/COPYRIGHT-library.html");
    let more = match rust_notices.is_file() {
        true => copy(&rust_notices, &folder.join(RUST_NOTICES)).map(|()| RUST_NOTICES)?,
        false => "https://github.com/rust-lang/rust/blob/HEAD/COPYRIGHT",
    };
    let details = ["Copyright The Rust Project Developers", &format!("Its own parts: {more}")];
    notices.add("The Rust standard library (MIT OR Apache-2.0)", &details, vec![APACHE.into()]);

    if let Some(font_crate) = &built.font_crate {
        let texts = read_all(licence_files(&font_crate.join("assets"), 2))?;
        notices.add("The built-in font, a subset of DejaVu Sans", &[], texts);
    }
    for package in &built.linked {
        let licence = package.license.as_deref().unwrap_or("no licence is named");
        let mut texts = read_all(files_of(package))?;
        if texts.is_empty() && licence.contains("Apache-2.0") {
            texts.push(APACHE.into());
        }
        let details = [&package.authors.join(", "), package.repository.as_deref().unwrap_or("")];
        notices.add(&format!("{} {} ({licence})", package.name, package.version), &details, texts);
    }

    let mut page = format!("{} contains this work of others.\n{}", built.title, notices.parts);
    for (number, text) in (1..).zip(&notices.texts) {
        page += &format!("\n{:=<80}\n\n{}\n", format!("[{number}] "), text.trim_end());
    }
    let file = folder.join(NOTICES);
    fs::write(&file, page).map_err(at(&file))
}

fn files_of(package: &Package) -> Vec<PathBuf> {
    // A crate in a repository often leaves its licence to the workspace around it.
    let is_published = package.source.as_ref().is_some_and(|from| !from.repr.starts_with("git+"));
    let folders = package.manifest_path.as_std_path().ancestors().skip(1);
    let mut files = (folders.take(if is_published { 1 } else { usize::MAX }))
        .filter(|folder| folder.join("Cargo.toml").is_file())
        .map(|folder| licence_files(folder, 1))
        .find(|files| !files.is_empty())
        .unwrap_or_default();
    let named = package.license_file().map(PathBuf::from);
    files.extend(named.filter(|named| named.is_file() && !files.contains(named)));
    files
}

/// Those with a licence's name down to `depth`, and all in a folder that has such a name.
fn licence_files(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let walk = |folder: &Path| WalkDir::new(folder).follow_links(true).sort_by_file_name();
    (walk(folder).min_depth(1).max_depth(depth).into_iter().flatten())
        .filter(|entry| {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            NAMES_BEGIN.iter().any(|start| name.starts_with(start))
        })
        .flat_map(|entry| walk(entry.path()).into_iter().flatten())
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path)
        .collect()
}

fn read_all(files: Vec<PathBuf>) -> Result<Vec<String>, Problem> {
    let read = |file| Ok(String::from_utf8_lossy(&fs::read(file).map_err(at(file))?).into_owned());
    files.iter().map(PathBuf::as_path).map(read).collect()
}
