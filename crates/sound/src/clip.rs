//! One sound file.

use std::hash::BuildHasher;
use std::sync::Arc;

use dotglade_assets::{Asset, Import, Problem};
use kira::Frame;
use rustc_hash::FxBuildHasher;

use crate::decoder::{Decoder, Survey};

/// A longer sound is decoded as it plays.
const LONGEST_DECODED_SECONDS: u64 = 5;

/// An Ogg Vorbis, WAV or MP3 file, in mono or stereo. Games play sounds through a
/// [`SoundBank`](crate::SoundBank).
#[derive(Clone)]
pub struct SoundClip {
    pub(crate) data: ClipData,
    pub(crate) sample_rate: u32,
    frames: u64,
    /// Tells whether a reload changed the file.
    pub(crate) fingerprint: u64,
}

#[derive(Clone)]
pub(crate) enum ClipData {
    Decoded(Arc<[Frame]>),
    Encoded(Arc<[u8]>),
}

impl SoundClip {
    /// How long it plays at its own pitch.
    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.sample_rate)
    }

    /// The bytes that it keeps in memory.
    #[doc(hidden)]
    pub fn memory(&self) -> usize {
        match &self.data {
            ClipData::Decoded(frames) => size_of_val(&**frames),
            ClipData::Encoded(bytes) => bytes.len(),
        }
    }

    /// Also gives what is wrong with a file of which a part can be played.
    pub(crate) fn read(bytes: Vec<u8>) -> Result<(Self, Option<String>), String> {
        if bytes.is_empty() {
            return Err("the file is empty".into());
        }
        if bytes.starts_with(b"version https://git-lfs") {
            return Err("it is a Git LFS pointer: run `git lfs pull`".into());
        }
        let fingerprint = FxBuildHasher.hash_one(&bytes);
        let bytes = Arc::<[u8]>::from(bytes);
        let decoder = Decoder::open(bytes.clone())?;
        let sample_rate = decoder.sample_rate;
        let Survey { mut frames, mut damage } = decoder.survey();
        let data = if frames > LONGEST_DECODED_SECONDS * u64::from(sample_rate) {
            ClipData::Encoded(bytes)
        } else {
            let (mut decoder, mut decoded) = (Decoder::open(bytes)?, Vec::new());
            loop {
                match decoder.decode_into(&mut decoded) {
                    Ok(true) => {}
                    Ok(false) => break,
                    Err(cause) => damage = damage.or(Some(cause)),
                }
            }
            frames = decoded.len() as u64;
            ClipData::Decoded(decoded.into())
        };
        if frames == 0 {
            return Err(damage.unwrap_or_else(|| "it holds no samples".into()));
        }
        Ok((Self { data, sample_rate, frames, fingerprint }, damage))
    }
}

impl Asset for SoundClip {
    fn import(file: &mut Import) -> Result<Self, Problem> {
        let (clip, damage) = Self::read(file.bytes()?).map_err(|cause| file.problem(cause))?;
        if let Some(cause) = damage {
            file.report(file.problem(cause));
        }
        Ok(clip)
    }
}
