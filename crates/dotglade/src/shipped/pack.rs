//! All of a game's files in one.
//!
//! ```text
//! "DOTGPACK"  version  count  file...
//! file:       length  name (UTF-8)  length  bytes
//! ```
//!
//! Numbers are 32 bits, little-endian. Nothing is compressed, since the zip or the web server that
//! carries a pack does that.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Write};
use std::ops::Range;

use dotglade_assets::{AssetPath, Problem, Source, likely_spelling};

const MAGIC: &[u8; 8] = b"DOTGPACK";
const VERSION: u32 = 1;

/// The files of an exported game. As in a folder, a name may be typed in any letter case.
pub struct Pack {
    bytes: Vec<u8>,
    /// By the name in lower case.
    files: BTreeMap<String, Range<usize>>,
}

impl Pack {
    /// The pack's name, beside the program or the page.
    pub const FILE_NAME: &str = "assets.pack";

    /// Takes the bytes of a pack, or says why they are not one.
    pub fn new(bytes: Vec<u8>) -> Result<Self, Problem> {
        let problem = |cause: &str| Problem::new(Self::FILE_NAME, cause);
        let damaged = || problem("this file is damaged or cut short; download the game again");
        if !bytes.starts_with(MAGIC) {
            return Err(problem("this is not a game's pack; download the game again"));
        }
        let mut reader = Reader { bytes: &bytes, at: MAGIC.len() };
        let version = reader.number().ok_or_else(damaged)?;
        if version != VERSION {
            let cause = format!("this pack has version {version}, but the game reads {VERSION}");
            return Err(problem(&cause));
        }
        let files = reader.files().ok_or_else(damaged)?;
        Ok(Self { bytes, files })
    }

    /// Writes the pack of the files with these names. Their order makes no difference.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page only reads its pack"))]
    pub fn write(
        out: &mut dyn Write,
        names: &[AssetPath],
        mut read: impl FnMut(&AssetPath) -> io::Result<Vec<u8>>,
    ) -> io::Result<()> {
        let number = |number| u32::try_from(number).map(u32::to_le_bytes).map_err(io::Error::other);
        let mut names: Vec<_> = names.iter().collect();
        names.sort_unstable();
        out.write_all(MAGIC)?;
        out.write_all(&VERSION.to_le_bytes())?;
        out.write_all(&number(names.len())?)?;
        for name in names {
            for block in [name.as_str().as_bytes(), &read(name)?] {
                out.write_all(&number(block.len())?)?;
                out.write_all(block)?;
            }
        }
        Ok(())
    }

    fn find(&self, path: &AssetPath) -> Option<&[u8]> {
        self.bytes.get(self.files.get(&path.as_str().to_lowercase())?.clone())
    }
}

impl Source for Pack {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        self.find(path).map(<[u8]>::to_vec).ok_or_else(|| {
            let hint = likely_spelling(path.as_str(), self.files.keys().map(String::as_str))
                .map_or(String::new(), |likely| format!(". Did you mean \"{likely}\"?"));
            let cause = format!("no such file in {}{hint}", Self::FILE_NAME);
            io::Error::new(ErrorKind::NotFound, cause)
        })
    }

    fn describe(&self, path: &AssetPath) -> String {
        path.to_string()
    }

    fn version(&self, path: &AssetPath) -> Option<u64> {
        self.find(path).map(|_| 0)
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Reader<'_> {
    fn take(&mut self, length: usize) -> Option<Range<usize>> {
        let end = self.at.checked_add(length).filter(|&end| end <= self.bytes.len())?;
        Some(std::mem::replace(&mut self.at, end)..end)
    }

    fn number(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.bytes[self.take(4)?].try_into().ok()?))
    }

    fn block(&mut self) -> Option<Range<usize>> {
        let length = self.number()?;
        self.take(length as usize)
    }

    fn files(&mut self) -> Option<BTreeMap<String, Range<usize>>> {
        let mut files = BTreeMap::new();
        for _ in 0..self.number()? {
            let name = str::from_utf8(&self.bytes[self.block()?]).ok()?.to_lowercase();
            if files.insert(name, self.block()?).is_some() {
                return None;
            }
        }
        (self.at == self.bytes.len()).then_some(files)
    }
}
