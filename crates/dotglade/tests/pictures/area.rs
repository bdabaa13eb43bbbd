//! Sets of texels, and other ways to read a picture.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use crate::prelude::*;

/// Columns and rows.
pub type Area = BTreeSet<[i32; 2]>;

pub const SIDES: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

pub trait Reading {
    fn texels(&self) -> impl Iterator<Item = (IVec2, Rgb)>;

    fn at(&self, texel: impl Into<IVec2>) -> Rgb;

    fn area_where(&self, wanted: impl Fn(Rgb) -> bool) -> Area {
        self.texels().filter(|(_, rgb)| wanted(*rgb)).map(|(at, _)| at.into()).collect()
    }

    fn area_of(&self, wanted: Rgb) -> Area {
        self.area_where(|rgb| rgb == wanted)
    }

    fn colors(&self) -> BTreeSet<Rgb> {
        self.texels().map(|(_, rgb)| rgb).collect()
    }

    fn changes_from(&self, other: &Self) -> Area {
        self.texels().filter(|&(at, rgb)| other.at(at) != rgb).map(|(at, _)| at.into()).collect()
    }
}

impl Reading for Picture {
    fn texels(&self) -> impl Iterator<Item = (IVec2, Rgb)> {
        let width = self.size().x as i32;
        (0..).zip(self.pixels()).map(move |(k, &rgb)| (ivec2(k % width, k / width), rgb))
    }

    fn at(&self, texel: impl Into<IVec2>) -> Rgb {
        let texel = texel.into();
        self.pixel(texel.x as u32, texel.y as u32)
    }
}

/// The texels that a rectangle covers in [`Scene::from_the_front`].
pub fn front_area([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Area {
    let columns = (80.0 + left * 16.0) as i32..(80.0 + right * 16.0) as i32;
    let rows = (60.0 - top * 16.0) as i32..(60.0 - bottom * 16.0) as i32;
    columns.flat_map(|x| rows.clone().map(move |y| [x, y])).collect()
}

pub fn shifted(area: &Area, by: IVec2) -> Area {
    area.iter().map(|&at| (IVec2::from(at) + by).into()).collect()
}

/// The texels of an area that have a side on its outside.
pub fn rim(area: &Area) -> Area {
    let is_out = |at: IVec2| !area.contains(&at.to_array());
    let on_rim = |at: &[i32; 2]| SIDES.iter().any(|&side| is_out(IVec2::from(*at) + side));
    area.iter().copied().filter(on_rim).collect()
}

/// The exact distance transform: how far each texel of a picture is from the nearest of an area.
pub fn distances(picture: &Picture, area: &Area) -> BTreeMap<[i32; 2], f32> {
    let rim: Vec<_> = rim(area).into_iter().map(IVec2::from).collect();
    let nearest = |at: IVec2| match area.contains(&at.to_array()) {
        true => 0,
        false => rim.iter().map(|seed| seed.distance_squared(at)).min().unwrap(),
    };
    picture.texels().map(|(at, _)| (at.into(), (nearest(at) as f32).sqrt())).collect()
}

/// The texels outside an area that are at most `width` from it.
pub fn band(picture: &Picture, area: &Area, width: f32) -> Area {
    let all = distances(picture, area).into_iter();
    all.filter(|&(_, distance)| distance > 0.0 && distance <= width).map(|(at, _)| at).collect()
}

pub fn linear(rgb: Rgb) -> Vec3 {
    let decode = |c: f32| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
    Vec3::from(rgb.map(|byte| decode(f32::from(byte) / 255.0)))
}

pub fn encoded(light: Vec3) -> Rgb {
    let encode =
        |c: f32| if c <= 0.0031308 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
    light.to_array().map(|c| (encode(c) * 255.0).round() as u8)
}

pub fn is_near(a: Rgb, b: Rgb, tolerance: u8) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= tolerance)
}

pub fn brightness(rgb: Rgb) -> u32 {
    rgb.into_iter().map(u32::from).sum()
}

#[track_caller]
pub fn assert_same_area(seen: &Area, wanted: &Area, what: impl Debug) {
    let (extra, missing) = (seen - wanted, wanted - seen);
    assert!(
        extra.is_empty() && missing.is_empty(),
        "{what:?}: of {} texels, {} are missing, from {:?}, and {} are extra, from {:?}",
        wanted.len(),
        missing.len(),
        missing.first(),
        extra.len(),
        extra.first(),
    );
}

#[track_caller]
pub fn assert_same_picture(seen: &Picture, wanted: &Picture, what: impl Debug) {
    assert_eq!(seen.size(), wanted.size(), "{what:?}");
    assert_same_area(&seen.changes_from(wanted), &Area::new(), what);
}

/// Compares each texel with the truth at its centre, unless the truth has no answer there or
/// another one `margin` texels away. Returns how many texels had each answer.
#[track_caller]
pub fn assert_agrees<T: Ord + Debug>(
    picture: &Picture,
    margin: f32,
    truth: impl Fn(Vec2) -> Option<T>,
    read: impl Fn(Rgb) -> T,
) -> BTreeMap<T, usize> {
    let (mut counts, mut wrong) = (BTreeMap::new(), Vec::new());
    for (at, rgb) in picture.texels() {
        let centre = at.as_vec2() + 0.5;
        let Some(wanted) = truth(centre) else { continue };
        // Rings from wide to tight, so that a sliver close to the centre is not stepped over.
        let turn = |k: i32| Vec2::from_angle(k as f32 * std::f32::consts::FRAC_PI_4);
        let mut around = (0..48).map(|k| centre + turn(k) * margin / 2f32.powi(k / 8));
        if read(rgb) == wanted {
            *counts.entry(wanted).or_default() += 1;
        } else if around.all(|near| truth(near).as_ref() == Some(&wanted)) {
            wrong.push((at, rgb, wanted));
        }
    }
    assert!(
        wrong.is_empty(),
        "{} texels are wrong: {:?}",
        wrong.len(),
        &wrong[..wrong.len().min(4)]
    );
    counts
}
