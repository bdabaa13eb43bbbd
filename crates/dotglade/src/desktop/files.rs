//! Writes pictures to files.

use std::io;
use std::path::Path;

use dotglade_assets::Problem;
use dotglade_render::Picture;
use dotglade_storage::write_atomically;
use image::ImageEncoder;

/// Writes a picture as a PNG, making its folder if need be. A failure leaves any old file whole.
pub fn save_png(picture: &Picture, path: impl AsRef<Path>) -> Result<(), Problem> {
    write_atomically(path.as_ref(), |file| {
        let (pixels, size) = (picture.pixels().as_flattened(), picture.size());
        let encoder = image::codecs::png::PngEncoder::new(file);
        encoder
            .write_image(pixels, size.x, size.y, image::ExtendedColorType::Rgb8)
            .map_err(io::Error::other)
    })
}
