//! Colours as files and artists give them.

use glam::Vec4;

/// An sRGB colour with straight alpha, each part from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color([f32; 4]);

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);

    /// An opaque colour from `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::from_bytes([r, g, b, 255])
    }

    /// An opaque colour from sRGB parts.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self([r, g, b, 1.0])
    }

    /// A colour from sRGB parts and alpha.
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self([r, g, b, a])
    }

    /// A colour from red, green, blue and alpha bytes.
    pub const fn from_bytes([r, g, b, a]: [u8; 4]) -> Self {
        Self([r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, a as f32 / 255.0])
    }

    /// A colour from linear light and alpha.
    pub fn from_linear(linear: Vec4) -> Self {
        let encode =
            |c: f32| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
        Self([encode(linear.x), encode(linear.y), encode(linear.z), linear.w])
    }

    /// The same colour with another alpha.
    pub const fn with_alpha(self, alpha: f32) -> Self {
        Self([self.0[0], self.0[1], self.0[2], alpha])
    }

    /// Red, green, blue and alpha, in sRGB.
    pub const fn to_array(self) -> [f32; 4] {
        self.0
    }

    /// Red, green, blue and alpha, rounded to bytes.
    pub fn to_bytes(self) -> [u8; 4] {
        self.0.map(|part| (part * 255.0).round() as u8)
    }

    /// The colour in linear light, with alpha in `w`.
    pub fn to_linear(self) -> Vec4 {
        let decode =
            |c: f32| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
        let [r, g, b, a] = self.0;
        Vec4::new(decode(r), decode(g), decode(b), a)
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}
