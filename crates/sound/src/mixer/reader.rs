//! Gives a clip's frames in order, and round its loop.

use std::sync::Arc;

use kira::Frame;

use crate::SoundClip;
use crate::clip::ClipData;
use crate::decoder::Decoder;

pub(super) struct Reader {
    source: Source,
    /// The index of the next frame in the source's buffer.
    next: usize,
    loop_start: Option<u64>,
}

enum Source {
    Whole(Arc<[Frame]>),
    /// Decoded by the mixer itself. That needs no thread, so the web streams too, and a rendering
    /// is the same each time.
    Packets(Box<Decoder>, Vec<Frame>),
}

impl Reader {
    pub fn new(clip: &SoundClip, loop_start: Option<f64>) -> Option<Self> {
        let source = match &clip.data {
            ClipData::Decoded(frames) => Source::Whole(frames.clone()),
            ClipData::Encoded(bytes) => {
                Source::Packets(Box::new(Decoder::open(bytes.clone()).ok()?), Vec::new())
            }
        };
        let frame_at = |seconds: f64| (seconds * f64::from(clip.sample_rate)).round() as u64;
        Some(Self { source, next: 0, loop_start: loop_start.map(frame_at) })
    }

    pub fn next_frame(&mut self) -> Option<Frame> {
        self.before_end().or_else(|| {
            // Taken, so that a loop with nothing in it ends.
            let start = self.loop_start.take()?;
            self.next = match &mut self.source {
                Source::Whole(_) => start as usize,
                Source::Packets(decoder, frames) => decoder.seek(start, frames).map(|()| 0)?,
            };
            self.before_end().inspect(|_| self.loop_start = Some(start))
        })
    }

    fn before_end(&mut self) -> Option<Frame> {
        let frame = match &mut self.source {
            Source::Whole(frames) => *frames.get(self.next)?,
            Source::Packets(decoder, frames) => {
                while self.next >= frames.len() {
                    frames.clear();
                    self.next = 0;
                    if decoder.decode_into(frames) == Ok(false) {
                        return None;
                    }
                }
                frames[self.next]
            }
        };
        self.next += 1;
        Some(frame)
    }
}
