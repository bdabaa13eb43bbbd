//! The page that loads a game and holds its canvas.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::path::Path;

use dotglade_assets::Problem;
use serde_json::{Value, json};

use super::{BINDINGS, PROGRAM, at};
use crate::Pack;

/// The page for the game's files, which are in `folder`.
pub(super) fn page(title: &str, folder: &Path) -> Result<String, Problem> {
    let describe = |name| describe(name, folder).map_err(at(&folder.join(name)));
    let files = json!({
        "bindings": describe(BINDINGS)?,
        "program": describe(PROGRAM)?,
        "pack": describe(Pack::FILE_NAME)?,
    });
    Ok(fill(title, &files))
}

fn fill(title: &str, files: &Value) -> String {
    include_str!("page.html")
        .replace("{{style}}", include_str!("page.css"))
        .replace("{{script}}", include_str!("page.js"))
        .replace("{{files}}", &files.to_string())
        // Last, so that nothing in it is taken for a gap to fill.
        .replace("{{title}}", &title.replace('&', "&amp;").replace('<', "&lt;"))
}

/// The URL changes with the content, so that no cache mixes the files of two exports.
fn describe(name: &str, folder: &Path) -> io::Result<Value> {
    let mut file = File::open(folder.join(name))?;
    let (mut hasher, mut chunk) = (DefaultHasher::new(), vec![0; 1 << 16]);
    while let length @ 1.. = file.read(&mut chunk)? {
        hasher.write(&chunk[..length]);
    }
    let url = format!("./{name}?{:08x}", hasher.finish() as u32);
    Ok(json!({ "name": name, "url": url, "size": file.metadata()?.len() }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text() {
        let page = fill("</title><script>{{script}} &lt;", &Value::Null);
        assert_eq!(page.matches("&lt;/title>&lt;script>{{script}} &amp;lt;</").count(), 2);
        assert_eq!(page.matches("<script").count(), page.matches("</script>").count());
    }

    #[test]
    fn a_url_follows_the_content() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second, again] = ["one", "two", "one"].map(|text| {
            std::fs::write(folder.path().join("file"), text).unwrap();
            describe("file", folder.path()).unwrap()
        });
        assert!(first == again && first["url"] != second["url"]);
        assert_eq!(first["size"], 3);
    }
}
