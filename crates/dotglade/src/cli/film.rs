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

pub(super) fn write_film(
    out: &Path,
    is_folder: bool,
    fps: f64,
    pictures: impl Iterator<Item = Result<Picture, Problems>>,
) -> Result<(), Problems> {
    if out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif")) {
        return write_gif(out, fps, pictures);
    }
    for (number, picture) in pictures.enumerate() {
        save_png(
            &picture?,
            if is_folder { out.join(format!("{number:04}.png")) } else { out.to_owned() },
        )?;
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
