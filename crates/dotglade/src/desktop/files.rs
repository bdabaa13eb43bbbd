//! Writes files so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use dotglade_assets::Problem;
use dotglade_render::Picture;
use image::ImageEncoder;

/// Writes a picture as a PNG, making its folder if need be. A failure leaves any old file whole.
pub fn save_png(picture: &Picture, path: impl AsRef<Path>) -> Result<(), Problem> {
    write_atomically(path.as_ref(), |file| {
        let (pixels, size) = (picture.pixels().as_flattened(), picture.size());
        let encoder = image::codecs::png::PngEncoder::new(file);
        encoder
            .write_image(pixels, size.x, size.y, image::ExtendedColorType::Rgb8)
            .map_err(io::Error::other)
    })
}

/// Fills a new file beside `path`, and then renames it.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Problem> {
    let buffered = |file: &File| {
        let mut writer = BufWriter::new(file);
        fill(&mut writer).and_then(|()| writer.flush())
    };
    let write = || {
        let old = fs::metadata(path).ok();
        // A pipe or a device has no contents to keep, and must not be replaced.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return buffered(&File::create(path)?);
        }
        // Through any link, so that the link stays one.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let new = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        buffered(new.as_file())?;
        old.map_or(Ok(()), |old| new.as_file().set_permissions(old.permissions()))?;
        new.as_file().sync_data()?;
        new.persist(&path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Problem::new(path.display(), format!("cannot write this: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/out.txt");
        write_atomically(&path, |file| file.write_all(b"old")).unwrap();
        let problem = write_atomically(&path, |file| {
            file.write_all(&[0; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(
            problem.unwrap_err().to_string().contains("out.txt: cannot write this: no storage")
        );
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }
}
