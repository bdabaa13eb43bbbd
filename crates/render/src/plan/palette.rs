//! Lays a palette out for `palette.wgsl`.

use dotglade_assets::Palette;
use glam::{Mat3, Vec3};

use crate::stage::table::{Word, floats};

/// For each colour, its Oklab and its linear light.
pub(super) fn palette_words(palette: &Palette) -> impl Iterator<Item = Word> {
    palette.colors.iter().flat_map(|color| {
        let linear = color.to_linear().truncate();
        [floats(oklab(linear).extend(0.0)), floats(linear.extend(1.0))]
    })
}

/// Björn Ottosson's perceptual colour space, in which distance is close to seen difference.
fn oklab(linear: Vec3) -> Vec3 {
    let to_cones = Mat3::from_cols_array_2d(&[
        [0.412_221_46, 0.536_332_55, 0.051_445_995],
        [0.211_903_5, 0.680_699_5, 0.107_396_96],
        [0.088_302_46, 0.281_718_85, 0.629_978_7],
    ]);
    let to_lab = Mat3::from_cols_array_2d(&[
        [0.210_454_26, 0.793_617_8, -0.004_072_047],
        [1.977_998_5, -2.428_592_2, 0.450_593_7],
        [0.025_904_037, 0.782_771_77, -0.808_675_77],
    ]);
    to_lab.transpose() * (to_cones.transpose() * linear).map(f32::cbrt)
}
