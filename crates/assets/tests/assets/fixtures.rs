//! Small files, and ways to import them.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dotglade_assets::*;
use glam::Vec3;

/// Real files, which are kept beside the repository and may be absent.
pub fn sample_data() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    if !folder.is_dir() {
        println!("skipped: there is no sample data at {}", folder.display());
    }
    folder.is_dir().then_some(folder)
}

/// Imports the first of some files.
pub fn import_among<T: Asset>(files: &[(&str, &[u8])]) -> (Option<Arc<T>>, Problems) {
    let source = MemorySource::new();
    files.iter().for_each(|(path, bytes)| source.insert(*path, *bytes));
    let mut assets = Assets::new(source);
    let handle = assets.load::<T>(files[0].0);
    (assets.get(&handle).cloned(), assets.take_problems())
}

/// The asset, if there was no problem at all.
pub fn import<T: Asset>(path: &str, bytes: impl AsRef<[u8]>) -> Result<Arc<T>, Problems> {
    let (asset, problems) = import_among(&[(path, bytes.as_ref())]);
    problems.into_result().map(|()| asset.unwrap())
}

pub fn png(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let image = image::RgbaImage::from_raw(width, pixels.len() as u32 / width, pixels.concat());
    let mut file = Cursor::new(Vec::new());
    image.unwrap().write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

pub fn jpeg(side: u32, color: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let image = image::RgbImage::from_fn(side, side, |x, y| image::Rgb(color(x, y)));
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Jpeg).unwrap();
    file.into_inner()
}

/// A text in each way that editors save one.
pub fn as_editors_save(text: &str) -> [Vec<u8>; 5] {
    let marked = format!("\u{feff}{text}");
    [
        text.into(),
        text.replace('\n', "\r\n").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, 1e-4), "{found} is not {expected}");
}

#[track_caller]
pub fn assert_says(message: impl ToString, expected: &str) {
    let message = message.to_string();
    assert!(message.contains(expected), "{message:?} does not say {expected:?}");
}
