//! Turns the bytes of a sound file into frames, a packet at a time.

use std::io::Cursor;
use std::sync::Arc;

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::units::Timestamp;

const HIGHEST_RATE: u32 = 768_000;
/// A packet of Vorbis or MP3 leans on those before it, so a seek lands this many frames early.
const RUN_UP: u64 = 16_384;
/// A WAV of floats may hold anything.
const LOUDEST_SAMPLE: f32 = 16.0;
const CUT_SHORT: &str = "the file is cut short, or a part of it is missing";

pub(crate) struct Decoder {
    bytes: Arc<[u8]>,
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    pub sample_rate: u32,
    stated_frames: Option<u64>,
    /// The timestamp of the first frame. It is above 0 in an Ogg that was cut from a longer one.
    origin: i64,
    /// The timestamp before which frames are dropped, after a seek.
    wanted: Option<i64>,
    samples: Vec<f32>,
}

/// What reading a file through, without decoding it, shows.
pub(crate) struct Survey {
    pub frames: u64,
    pub damage: Option<String>,
}

impl Decoder {
    pub fn open(bytes: Arc<[u8]>) -> Result<Self, String> {
        let stream = Box::new(Cursor::new(bytes.clone()));
        let stream = MediaSourceStream::new(stream, Default::default());
        let reader = symphonia::default::get_probe()
            .probe(&Default::default(), stream, Default::default(), Default::default())
            .map_err(|error| unreadable(&error))?;
        let no_sound = "it holds no sound in Ogg Vorbis, WAV or MP3";
        let track = reader.default_track(TrackType::Audio).ok_or(no_sound)?;
        let Some(CodecParameters::Audio(parameters)) = &track.codec_params else {
            return Err(no_sound.into());
        };
        let sample_rate = parameters.sample_rate.unwrap_or(0);
        if !(1..=HIGHEST_RATE).contains(&sample_rate) {
            return Err(format!("its sample rate is {sample_rate}, not 1 to {HIGHEST_RATE} Hz"));
        }
        let channels = parameters.channels.as_ref().map_or(0, |channels| channels.count());
        if !(1..=2).contains(&channels) {
            return Err(format!("it has {channels} channels: save it as mono or stereo"));
        }
        // With no LAME header, an MP3's length is a guess from its first frames: do not cut it there.
        let is_length_known = parameters.codec != CODEC_ID_MP3 || track.delay.is_some();
        let codec = symphonia::default::get_codecs()
            .make_audio_decoder(
                parameters,
                &AudioDecoderOptions::default().gapless(is_length_known),
            )
            .map_err(|error| unreadable(&error))?;
        let stated_frames = track.num_frames.filter(|_| is_length_known);
        let (track, origin) = (track.id, track.start_ts.get().max(0));
        let (wanted, samples) = Default::default();
        Ok(Self {
            bytes,
            reader,
            codec,
            track,
            sample_rate,
            stated_frames,
            origin,
            wanted,
            samples,
        })
    }

    pub fn survey(mut self) -> Survey {
        let mut frames = 0_u64;
        let error = loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track => {
                    frames = frames.saturating_add(packet.dur.get());
                }
                Ok(Some(_)) => {}
                Ok(None) => break None,
                Err(error) => break Some(error),
            }
        };
        let codec = self.codec.codec_params().codec;
        if codec == CODEC_ID_MP3 {
            // Its packets count the encoder's padding, which is not played.
            frames = frames.min(self.stated_frames.unwrap_or(frames));
        }
        let lacks_frames = self.stated_frames.is_some_and(|stated| frames < stated);
        let damage = match error {
            Some(Error::ResetRequired) => Some("only the first of its joined streams plays".into()),
            Some(Error::IoError(_)) if codec == CODEC_ID_VORBIS => Some(CUT_SHORT.into()),
            // A WAV that was written to a pipe states no length, and just ends.
            Some(Error::IoError(_)) | None => lacks_frames.then(|| CUT_SHORT.into()),
            Some(error) => Some(unreadable(&error)),
        };
        Survey { frames, damage }
    }

    /// Adds the next packet's frames, which may be none. False at the end. After an error, the
    /// packets that follow can still be read.
    pub fn decode_into(&mut self, frames: &mut Vec<Frame>) -> Result<bool, String> {
        // The survey has told of whatever ends a file early.
        let Ok(Some(packet)) = self.reader.next_packet() else { return Ok(false) };
        if packet.track_id != self.track {
            return Ok(true);
        }
        let decoded = self.codec.decode(&packet).map_err(|error| unreadable(&error))?;
        let channels = decoded.num_planes().max(1);
        decoded.copy_to_vec_interleaved(&mut self.samples);
        let early = self.wanted.map_or(0, |wanted| wanted.saturating_sub(packet.pts.get()).max(0));
        let tame = |sample: f32| {
            if sample.is_nan() { 0.0 } else { sample.clamp(-LOUDEST_SAMPLE, LOUDEST_SAMPLE) }
        };
        let samples = self.samples.chunks_exact(channels).skip(early as usize);
        frames.extend(samples.map(|frame| Frame::new(tame(frame[0]), tame(frame[channels - 1]))));
        Ok(true)
    }

    /// Goes to a frame exactly. `None` if the file does not allow it.
    pub fn seek(&mut self, frame: u64, frames: &mut Vec<Frame>) -> Option<()> {
        frames.clear();
        if frame < 2 * RUN_UP {
            // Timestamps near the start are muddled by the encoder's delay, so count instead.
            *self = Self::open(self.bytes.clone()).ok()?;
            while frames.len() < frame as usize && self.decode_into(frames) != Ok(false) {}
            frames.drain(..frames.len().min(frame as usize));
            return Some(());
        }
        let wanted = self.origin.saturating_add_unsigned(frame);
        let ts = Timestamp::new(wanted - RUN_UP as i64);
        self.reader
            .seek(SeekMode::Accurate, SeekTo::Timestamp { ts, track_id: self.track })
            .ok()?;
        self.codec.reset();
        self.wanted = Some(wanted);
        Some(())
    }
}

fn unreadable(error: &Error) -> String {
    match error {
        Error::IoError(_) => CUT_SHORT.into(),
        Error::Unsupported(what) => format!("it is not Ogg Vorbis, PCM WAV or MP3 ({what})"),
        other => format!("the file is damaged ({other})"),
    }
}
