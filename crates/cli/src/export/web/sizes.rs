//! How much a player downloads, and whether itch.io takes it.

use std::fs::File;
use std::io;
use std::path::Path;

use dotglade_assets::Problem;
use flate2::Compression;
use flate2::read::GzEncoder;
use indicatif::DecimalBytes;
use walkdir::WalkDir;

use super::at;

const MOST_FILES: usize = 1000;
const LARGEST_FILE: u64 = 200_000_000;
const MOST_BYTES: u64 = 500_000_000;

/// `downloaded` names the files that the page fetches.
pub(super) fn report(folder: &Path, downloaded: &[&str]) -> Result<String, Problem> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder) {
        let entry = entry.map_err(at(folder))?;
        if entry.file_type().is_file() {
            let size = entry.metadata().map_err(at(entry.path()))?.len();
            files.push((entry.file_name().display().to_string(), size));
        }
    }
    let (mut plain, mut gzipped) = (0, 0);
    for (name, size) in files.iter().filter(|(name, _)| downloaded.contains(&name.as_str())) {
        let path = folder.join(name);
        plain += size;
        gzipped += gzipped_size(&path).map_err(at(&path))?;
    }
    let (plain, gzipped) = (DecimalBytes(plain), DecimalBytes(gzipped));
    let mut report = format!(
        "A player downloads {gzipped} gzipped, or {plain} from a host that does not compress"
    );
    for excess in excesses(&files) {
        report += &format!("\nwarning: itch.io will refuse this game: {excess}");
    }
    Ok(report)
}

fn gzipped_size(file: &Path) -> io::Result<u64> {
    io::copy(&mut GzEncoder::new(File::open(file)?, Compression::default()), &mut io::sink())
}

/// Other hosts take more, so none of these stops an export.
fn excesses(files: &[(String, u64)]) -> Vec<String> {
    let over = |what: &str, size, limit| {
        let (size, limit) = (DecimalBytes(size), DecimalBytes(limit));
        format!("{what} is {size}, and its limit is {limit}")
    };
    let large = files.iter().filter(|(_, size)| *size > LARGEST_FILE);
    let mut found: Vec<_> = large.map(|(name, size)| over(name, *size, LARGEST_FILE)).collect();
    let whole = files.iter().map(|(_, size)| size).sum();
    if whole > MOST_BYTES {
        found.push(over("the whole", whole, MOST_BYTES));
    }
    if files.len() > MOST_FILES {
        found.push(format!("it has {} files, and the limit is {MOST_FILES}", files.len()));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_is_told_of_once_it_is_passed() {
        let files = |count, size| excesses(&vec![("assets.pack".to_owned(), size); count]);
        assert!(files(1000, 500_000).is_empty() && files(2, 200_000_000).is_empty());
        assert_eq!(files(1001, 1), ["it has 1001 files, and the limit is 1000"]);
        assert_eq!(files(1, 210_000_000), ["assets.pack is 210.00 MB, and its limit is 200.00 MB"]);
        assert_eq!(files(3, 170_000_000), ["the whole is 510.00 MB, and its limit is 500.00 MB"]);
    }

    #[test]
    fn a_file_that_no_player_fetches_counts_only_against_the_limits() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("game.js"), [7; 5000]).unwrap();
        File::create(folder.path().join("notices")).unwrap().set_len(LARGEST_FILE + 1).unwrap();
        let report = report(folder.path(), &["game.js"]).unwrap();
        assert!(report.contains(" B gzipped, or 5.00 kB from"), "{report}");
        assert!(report.contains("refuse this game: notices is"), "{report}");
    }
}
