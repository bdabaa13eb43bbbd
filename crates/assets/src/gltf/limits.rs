//! How large a model may be.

use super::fault::Result;

pub const MOST_NODES: usize = 1_000_000;
pub const MOST_PARTS: usize = 1_000_000;
pub const MOST_JOINTS: usize = 4096;
/// Over all parts, so a mesh counts each time that it is placed.
pub const MOST_DRAWN_VERTICES: u64 = 300_000_000;
/// Nothing in the file backs the count of an accessor that has no buffer view.
pub const MOST_UNBACKED_ELEMENTS: usize = 1 << 22;
pub const MOST_TEXTURE_BYTES: u64 = 1 << 30;

/// The bytes that an import may produce, in proportion to those that it was given.
///
/// Compression, sparse accessors and shared data all let a few bytes ask for many. Every such
/// request is paid from here before it is met, which bounds both memory and time.
pub struct Budget {
    given: u64,
    spent: u64,
}

impl Budget {
    pub fn new(file_size: usize) -> Self {
        Self { given: file_size as u64, spent: 0 }
    }

    pub fn add_file(&mut self, size: usize) {
        self.given += size as u64;
    }

    fn allowed(&self) -> u64 {
        ((128 << 20) + self.given * 256).min(1 << 30)
    }

    pub fn left(&self) -> u64 {
        self.allowed() - self.spent
    }

    /// Pays for `count` things of `size` bytes, and gives the product, which is known to fit.
    pub fn spend(&mut self, count: usize, size: usize) -> Result<usize> {
        let bytes = (count as u64).saturating_mul(size as u64);
        if bytes > self.left() {
            return Err(format!(
                "the model would unpack to more than {} MiB, the limit for one of {} bytes",
                self.allowed() >> 20,
                self.given
            ));
        }
        self.spent += bytes;
        Ok(bytes as usize)
    }
}
