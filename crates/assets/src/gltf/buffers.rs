//! A model's bytes: files, data URIs, buffers and buffer views. Each is read when first needed.

use std::io::ErrorKind;
use std::ops::{Deref, Range};
use std::rc::Rc;

use data_url::DataUrl;
use percent_encoding::percent_decode_str;

use super::document::Whole;
use super::fault::{Placed, Result, visit};
use super::{Reader, meshopt};

/// A shared run of bytes.
#[derive(Clone)]
pub struct Bytes {
    all: Rc<Vec<u8>>,
    range: Range<usize>,
}

impl Bytes {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { range: 0..bytes.len(), all: Rc::new(bytes) }
    }

    pub fn part(&self, offset: usize, length: usize) -> Result<Self> {
        if offset.saturating_add(length) > self.len() {
            return Err(format!(
                "it needs {length} bytes from byte {offset}, but its data ends at {}",
                self.len()
            ));
        }
        let start = self.range.start + offset;
        Ok(Self { all: self.all.clone(), range: start..start + length })
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.all[self.range.clone()]
    }
}

impl Reader<'_, '_> {
    pub fn view(&mut self, index: Whole) -> Result<Bytes> {
        if let Some(bytes) = self.unpacked_views.get(&index.0) {
            return Ok(bytes.clone());
        }
        visit(&self.document.buffer_views, "buffer view", index, |view| {
            // A packed view's own buffer is only a fallback, and need not exist.
            let Some(packed) = &view.extensions.meshopt else {
                return self.buffer(view.buffer)?.part(view.byte_offset.0, view.byte_length.0);
            };
            let source =
                self.buffer(packed.buffer)?.part(packed.byte_offset.0, packed.byte_length.0)?;
            let bytes =
                Bytes::new(meshopt::unpack(packed, &source, &mut self.budget).within("meshopt")?);
            self.unpacked_views.insert(index.0, bytes.clone());
            Ok(bytes)
        })
    }

    fn buffer(&mut self, index: Whole) -> Result<Bytes> {
        if let Some(bytes) = self.buffers.get(&index.0) {
            return bytes.clone();
        }
        let bytes = visit(&self.document.buffers, "buffer", index, |buffer| {
            let (bytes, name) = match (&buffer.uri, &self.binary_chunk) {
                (Some(uri), _) if is_data(uri) => (self.uri(uri)?, "its data URI".into()),
                (Some(uri), _) => (self.uri(uri)?, format!("\"{uri}\"")),
                (None, Some(chunk)) if index.0 == 0 => (chunk.clone(), "the binary chunk".into()),
                (None, _) => {
                    return Err("it has no uri, and is not a GLB file's binary chunk".into());
                }
            };
            let length = buffer.byte_length.0;
            let cut_short =
                |_| format!("{name} is cut short: it has {} of {length} bytes", bytes.len());
            bytes.part(0, length).map_err(cut_short)
        });
        self.buffers.insert(index.0, bytes.clone());
        bytes
    }

    pub fn uri(&mut self, uri: &str) -> Result<Bytes> {
        if is_data(uri) {
            let url = DataUrl::process(uri).map_err(|error| format!("bad data URI: {error}"))?;
            let (bytes, _) =
                url.decode_to_vec().map_err(|error| format!("bad data URI: {error}"))?;
            return Ok(Bytes::new(bytes));
        }
        if uri.contains("://") {
            return Err(format!("\"{uri}\" is a URL; name a file by its path from the model"));
        }
        // A URI should be percent-encoded, but some exporters write the file's name as it is.
        let decoded = percent_decode_str(uri).decode_utf8().unwrap_or(uri.into());
        let read = match self.sibling(&decoded) {
            Err(error) if error.kind() == ErrorKind::NotFound && decoded != uri => {
                self.sibling(uri).map_err(|_| error)
            }
            read => read,
        };
        read.map_err(|error| format!("cannot read \"{decoded}\": {error}"))
    }

    fn sibling(&mut self, relative: &str) -> std::io::Result<Bytes> {
        let path = self.file.path().sibling(relative);
        if let Some(bytes) = self.siblings.get(&path) {
            return Ok(bytes.clone());
        }
        let bytes = Bytes::new(self.file.read(path.clone())?);
        self.budget.add_file(bytes.len());
        self.budget.spend(bytes.len(), 1).map_err(std::io::Error::other)?;
        self.siblings.insert(path, bytes.clone());
        Ok(bytes)
    }
}

pub fn is_data(uri: &str) -> bool {
    uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}
