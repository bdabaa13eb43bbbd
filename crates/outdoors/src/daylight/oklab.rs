//! Mixes colours in Oklab, where equal steps look equal.

use dotglade_assets::Color;
use glam::{Mat3, Vec3, Vec4};

/// From linear sRGB.
const TO_CONES: Mat3 = Mat3::from_cols_array_2d(&[
    [0.412_221_46, 0.211_903_5, 0.088_302_46],
    [0.536_332_55, 0.680_699_5, 0.281_718_85],
    [0.051_445_995, 0.107_396_96, 0.629_978_7],
]);

/// Oklab is a linear map of the cones' cube roots, so mixing those is mixing in Oklab.
pub(super) fn mix(from: Color, to: Color, share: f32) -> Color {
    if share == 0.0 || from == to {
        return from;
    }
    let seen = |color: Color| {
        let linear = color.to_linear();
        (TO_CONES * linear.truncate()).map(f32::cbrt).extend(linear.w)
    };
    let mixed = seen(from).lerp(seen(to), share);
    let roots: Vec3 = mixed.truncate();
    let linear = (TO_CONES.inverse() * (roots * roots * roots)).extend(mixed.w);
    // Whole bytes, so that a saved scene spells it as `#rrggbb`.
    Color::from_bytes(Color::from_linear(linear.clamp(Vec4::ZERO, Vec4::ONE)).to_bytes())
}
