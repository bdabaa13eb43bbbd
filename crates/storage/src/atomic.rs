//! Writes files so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use dotglade_assets::Problem;

/// What starts the name of a file until it is whole.
pub(crate) const UNFINISHED: &str = ".dotglade-unfinished-";

/// Fills a new file beside `path`, and then renames it. A stream is written to as it is, and its
/// reader may stop early, as `head` does.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Problem> {
    let write = || {
        if let Some(stream) = open_stream(path)? {
            let mut stream = BufWriter::new(UntilClosed(stream));
            return fill(&mut stream).and_then(|()| stream.flush());
        }
        let permissions = fs::metadata(path).ok().map(|old| old.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::other("it is read-only"));
        }
        // Through any link, so that the link stays one.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => io::Error::other("its folder is a file"),
            _ => io::Error::other(format!("its folder cannot be made: {error}")),
        })?;
        let new = tempfile::Builder::new()
            .prefix(UNFINISHED)
            .make_in(folder, |name| File::create_new(name))?;
        let mut writer = BufWriter::new(new.as_file());
        fill(&mut writer).and_then(|()| writer.flush())?;
        drop(writer);
        permissions.map_or(Ok(()), |old| new.as_file().set_permissions(old))?;
        new.as_file().sync_data()?;
        new.persist(&path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Problem::new(path.display(), format!("cannot write this: {error}")))
}

/// Opens `path` if it must not be replaced: a pipe, a device, or a file that the shell has opened
/// for this process, and may go on writing to.
fn open_stream(path: &Path) -> io::Result<Option<Box<dyn Write>>> {
    let descriptor = ["/dev/fd", "/proc/self/fd"]
        .into_iter()
        .find_map(|folder| path.strip_prefix(folder).ok()?.to_str());
    Ok(match (path.to_str(), descriptor) {
        (Some("/dev/stdout"), _) | (_, Some("1")) => Some(Box::new(io::stdout())),
        (Some("/dev/stderr"), _) | (_, Some("2")) => Some(Box::new(io::stderr())),
        _ if descriptor.is_some() || fs::metadata(path).is_ok_and(|old| !old.is_file()) => {
            Some(Box::new(File::options().append(true).open(path)?))
        }
        _ => None,
    })
}

/// Drops what comes after its reader has gone.
struct UntilClosed(Box<dyn Write>);

impl Write for UntilClosed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or_else(|error| unless_closed(error).map(|()| bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or_else(unless_closed)
    }
}

fn unless_closed(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
}
