//! Writes pictures as they are drawn: to one PNG, a folder of them, or a GIF.

use std::io;
use std::path::Path;

use dotglade_assets::Problems;
use dotglade_render::Picture;
use image::codecs::gif::{GifEncoder, Repeat};

use crate::desktop::{save_png, write_atomically};

/// Browsers slow down a GIF whose frames are shorter than this many hundredths of a second.
const SHORTEST_GIF_FRAME: u32 = 2;
/// From 1 to 30. It matters only for a frame with more than 256 colours.
const GIF_SPEED: i32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Film {
    Png,
    Folder,
    Gif,
}

impl Film {
    /// What `--out` asks for, or what is wrong with it.
    pub fn at(out: &Path, has_frames: bool) -> Result<Self, String> {
        let extension = out.extension().map(|name| name.to_string_lossy().to_lowercase());
        let is_folder = out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator);
        let shown = out.display();
        match extension.as_deref() {
            Some("gif") if !is_folder => Ok(Self::Gif),
            _ if has_frames && out.is_file() => Err(format!(
                "with --frames, --out is a folder or a .gif, but {shown} is another file"
            )),
            _ if has_frames => Ok(Self::Folder),
            _ if is_folder => {
                Err(format!("{shown} is a folder: give --out a .png, or add --frames"))
            }
            Some("png") | None => Ok(Self::Png),
            Some(other) => Err(format!("--out takes a .png or a .gif, not a .{other}")),
        }
    }
}

pub(super) fn write_film(
    out: &Path,
    film: Film,
    fps: f64,
    pictures: impl Iterator<Item = Result<Picture, Problems>>,
) -> Result<(), Problems> {
    if film == Film::Gif {
        return write_gif(out, fps, pictures);
    }
    for (number, picture) in pictures.enumerate() {
        let path = if film == Film::Png { out } else { &out.join(format!("{number:04}.png")) };
        save_png(&picture?, path)?;
    }
    Ok(())
}

fn write_gif(
    out: &Path,
    fps: f64,
    pictures: impl Iterator<Item = Result<Picture, Problems>>,
) -> Result<(), Problems> {
    let mut not_drawn = None;
    let written = write_atomically(out, |file| {
        let mut encoder = GifEncoder::new_with_speed(file, GIF_SPEED);
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        // Each delay makes up for the rounding of those before, so that the whole keeps its length.
        let mut shown = 0;
        for (count, picture) in (1u32..).zip(pictures) {
            let picture = picture
                .map_err(|problems| io::Error::other(not_drawn.insert(problems).to_string()))?;
            let delay = ((f64::from(count) * 100.0 / fps).round() as u32).saturating_sub(shown);
            if delay < SHORTEST_GIF_FRAME && count > 1 {
                continue;
            }
            let delay = delay.max(SHORTEST_GIF_FRAME);
            shown += delay;
            let pixels = image::RgbaImage::from_fn(picture.size().x, picture.size().y, |x, y| {
                let [r, g, b] = picture.pixel(x, y);
                [r, g, b, 255].into()
            });
            let frame = image::Frame::from_parts(
                pixels,
                0,
                0,
                image::Delay::from_numer_denom_ms(delay * 10, 1),
            );
            encoder.encode_frame(frame).map_err(io::Error::other)?;
        }
        Ok(())
    });
    not_drawn.map_or_else(|| Ok(written?), Err)
}
