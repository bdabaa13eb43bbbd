//! Images, decoded and mipmapped.

use std::fmt;
use std::io::Cursor;
use std::sync::{Arc, LazyLock, Weak};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use rustc_hash::FxHashMap;

use crate::{Asset, Color, Import, Problem};

const LONGEST_SIDE: u32 = 8192;
/// No format does better than a one-bit PNG at the best ratio that deflate has.
const MOST_PIXELS_PER_BYTE: usize = 8 * 1032;

/// An image in sRGB, four bytes a pixel with straight alpha, and all its mip levels.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Texture {
    /// The width of the first level.
    pub width: u32,
    /// The height of the first level.
    pub height: u32,
    /// Rows from the top. Each level halves the sides of the one before, rounding down, to 1 × 1.
    #[doc(hidden)]
    pub levels: Vec<Vec<u8>>,
}

impl Texture {
    /// Makes the mip levels of an image given as rows of red, green, blue and alpha bytes.
    pub fn from_pixels(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, Problem> {
        check_size(width, height).map_err(|cause| Problem::new("", cause))?;
        let needed = width as usize * height as usize * 4;
        if rgba.len() != needed {
            let cause =
                format!("a {width} × {height} texture takes {needed} bytes, not {}", rgba.len());
            return Err(Problem::new("", cause));
        }
        Ok(Self::mipmapped(width, height, rgba))
    }

    /// The magenta and black checker that stands in for a missing or broken image.
    #[doc(hidden)]
    pub fn placeholder() -> Arc<Self> {
        static CHECKER: LazyLock<Arc<Texture>> = LazyLock::new(|| {
            let colors = [[255, 0, 255, 255], [0, 0, 0, 255]];
            let pixels = (0..256).flat_map(|i| colors[(i % 16 / 4 + i / 64) % 2]);
            Arc::new(Texture::mipmapped(16, 16, pixels.collect()))
        });
        CHECKER.clone()
    }

    fn decode(bytes: &[u8]) -> Result<Self, String> {
        let image = decode_image(bytes)?;
        Ok(Self::mipmapped(image.width(), image.height(), image.into_raw()))
    }

    fn mipmapped(width: u32, height: u32, rgba: Vec<u8>) -> Self {
        let mut levels = vec![rgba];
        let mut size = (width as usize, height as usize);
        while size != (1, 1) {
            let half = ((size.0 / 2).max(1), (size.1 / 2).max(1));
            levels.push(shrink(&levels[levels.len() - 1], size, half));
            size = half;
        }
        Self { width, height, levels }
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Texture({} × {})", self.width, self.height)
    }
}

impl Asset for Texture {
    fn import(file: &mut Import) -> Result<Self, Problem> {
        Self::decode(&file.bytes()?).map_err(|cause| file.problem(cause))
    }
}

fn check_size(width: u32, height: u32) -> Result<(), String> {
    if [width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
        return Ok(());
    }
    Err(format!("the image is {width} × {height} pixels; a side may have 1 to {LONGEST_SIDE}"))
}

/// Goes by the content, since a file's name or stated type is often wrong.
pub(crate) fn decode_image(bytes: &[u8]) -> Result<RgbaImage, String> {
    let format = image::guess_format(bytes).map_err(|_| "this is not a PNG, JPEG or GIF image")?;
    if !format.reading_enabled() {
        return Err(format!("{format:?} images are not supported; save it as PNG or JPEG"));
    }
    let damaged = |error| format!("the image is damaged or cut short: {error}");
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    let decoder = decoder.map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    if (width * height) as usize / MOST_PIXELS_PER_BYTE > bytes.len() {
        return Err(format!(
            "the image is cut short: {} bytes cannot hold {width} × {height} pixels",
            bytes.len()
        ));
    }
    if format == ImageFormat::Jpeg && !jpeg_has_end(bytes) {
        return Err("the image is cut short: it has no end marker".into());
    }
    Ok(DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8())
}

/// The decoder would fill what is missing with grey, and say nothing.
fn jpeg_has_end(bytes: &[u8]) -> bool {
    // The application segments at the start may hold a thumbnail, which has an end of its own.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xff, 0xe0..=0xef, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|marker| marker == [0xff, 0xd9])
}

/// Tables between sRGB bytes and linear light in 16 bits.
struct Srgb {
    to_linear: [u16; 256],
    from_linear: Vec<u8>,
}

static SRGB: LazyLock<Srgb> = LazyLock::new(|| {
    let linear = |byte: f32| Color::rgb(byte / 255.0, 0.0, 0.0).to_linear().x * 65535.0;
    let mut from_linear = Vec::new();
    for byte in 0..=255 {
        from_linear.resize((linear(f32::from(byte) + 0.5).ceil() as usize).min(1 << 16), byte);
    }
    Srgb { to_linear: std::array::from_fn(|byte| linear(byte as f32).round() as u16), from_linear }
});

/// Averages in linear light, weighted by alpha, so that the colour of clear pixels does not bleed.
/// Along an odd side, the last pixel takes three in place of two.
fn shrink(rgba: &[u8], from: (usize, usize), to: (usize, usize)) -> Vec<u8> {
    let Srgb { to_linear, from_linear } = &*SRGB;
    let pixels = rgba.as_chunks::<4>().0;
    let span =
        |at: usize, from: usize, to: usize| at * 2..if at + 1 == to { from } else { at * 2 + 2 };
    let mut smaller = vec![0; to.0 * to.1 * 4];
    for (y, out_row) in smaller.as_chunks_mut::<4>().0.chunks_mut(to.0).enumerate() {
        let rows = span(y, from.1, to.1);
        for (x, out) in out_row.iter_mut().enumerate() {
            let columns = span(x, from.0, to.0);
            let (mut weighted, mut plain, mut alphas) = ([0u32; 3], [0u32; 3], 0);
            for row in rows.clone() {
                for pixel in &pixels[row * from.0..][columns.clone()] {
                    let alpha = u32::from(pixel[3]);
                    for channel in 0..3 {
                        let light = u32::from(to_linear[usize::from(pixel[channel])]);
                        weighted[channel] += light * alpha;
                        plain[channel] += light;
                    }
                    alphas += alpha;
                }
            }
            let count = (rows.len() * columns.len()) as u32;
            let (sums, total) = if alphas == 0 { (plain, count) } else { (weighted, alphas) };
            let byte = |sum: u32| from_linear[((sum + total / 2) / total) as usize];
            *out =
                [byte(sums[0]), byte(sums[1]), byte(sums[2]), ((alphas + count / 2) / count) as u8];
        }
    }
    smaller
}

/// The textures of loaded models by their files' bytes: a kit embeds one atlas in all its models.
#[derive(Default)]
pub(crate) struct SharedTextures(FxHashMap<Box<[u8]>, Weak<Texture>>);

impl SharedTextures {
    pub fn get_or_decode(&mut self, bytes: &[u8]) -> Result<Arc<Texture>, String> {
        if let Some(texture) = self.0.get(bytes).and_then(Weak::upgrade) {
            return Ok(texture);
        }
        let texture = Arc::new(Texture::decode(bytes)?);
        self.0.insert(bytes.into(), Arc::downgrade(&texture));
        Ok(texture)
    }

    pub fn forget_unused(&mut self) {
        self.0.retain(|_, texture| texture.strong_count() > 0);
    }
}
