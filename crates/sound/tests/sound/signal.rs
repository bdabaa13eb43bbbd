//! Making and measuring samples.

use std::f64::consts::TAU;

pub const RATE: u32 = 48_000;
pub type Frames = Vec<[f32; 2]>;

pub fn frames_in(seconds: f64) -> usize {
    (seconds * f64::from(RATE)).round() as usize
}

/// A WAV of 32-bit floats, whose channels alternate in `samples`.
pub fn wav(rate: u32, channels: u16, samples: impl IntoIterator<Item = f32>) -> Vec<u8> {
    let data: Vec<u8> = samples.into_iter().flat_map(f32::to_le_bytes).collect();
    let (length, block) = (data.len() as u32, channels * 4);
    let parts: [&[u8]; 13] = [
        b"RIFF",
        &(36 + length).to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &3_u16.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &32_u16.to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
        &data,
    ];
    parts.concat()
}

/// A sine of amplitude 0.25.
pub fn tone(rate: u32, hertz: f64, seconds: f64) -> Vec<u8> {
    let sample = |index| 0.25 * (TAU * hertz * f64::from(index) / f64::from(rate)).sin() as f32;
    wav(rate, 1, (0..(seconds * f64::from(rate)).round() as u32).map(sample))
}

/// One value throughout, so that what is rendered shows the gain at each moment.
pub fn flat(value: f32, seconds: f64) -> Vec<u8> {
    wav(RATE, 1, vec![value; frames_in(seconds)])
}

/// The amplitude of one frequency on one side.
pub fn amplitude(frames: &[[f32; 2]], side: usize, hertz: f64) -> f32 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, frame) in frames.iter().enumerate() {
        let (sine, cosine) = (TAU * hertz * index as f64 / f64::from(RATE)).sin_cos();
        real += f64::from(frame[side]) * cosine;
        imaginary += f64::from(frame[side]) * sine;
    }
    (2.0 * f64::hypot(real, imaginary) / frames.len() as f64) as f32
}

/// From the first and last of the left side's upward crossings.
pub fn frequency(frames: &[[f32; 2]]) -> f32 {
    let rises = |&index: &usize| frames[index - 1][0] < 0.0 && frames[index][0] >= 0.0;
    let crossings: Vec<_> = (1..frames.len()).filter(rises).collect();
    (crossings.len() - 1) as f32 * RATE as f32 / (crossings.last().unwrap() - crossings[0]) as f32
}

pub fn peak(frames: &[[f32; 2]]) -> f32 {
    frames.as_flattened().iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

pub fn largest_step(frames: &[[f32; 2]]) -> f32 {
    let steps = frames.windows(2).flat_map(|two| [0, 1].map(|side| two[1][side] - two[0][side]));
    steps.fold(0.0, |most, step| most.max(step.abs()))
}

pub fn decibels(gain: f32) -> f32 {
    20.0 * gain.log10()
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, tolerance: f32) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}
