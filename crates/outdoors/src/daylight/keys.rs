//! The `TimeOfDay` component and its keys.

use dotglade_assets::Color;
use dotglade_ecs::{Component, Field};
use glam::FloatExt;

use super::oklab::mix;
use dotglade_sim::setters;

/// Hour, elevation, azimuth, intensity; then the light's colour, the ambient and the background.
type Row = ([f32; 4], [u32; 3]);

const NOON: Row = ([12.0, 58.0, -5.0, 1.15], [0xfffbea, 0x8098c4, 0x94cbea]);

/// The light keeps to the sides of the usual camera, which looks from an azimuth of 45°, so that
/// one face of a box is lit and the other is not. The moon goes back the way that the sun came, so
/// the light never jumps. A low sun is strong, so that level ground stays lit beside its long shadows.
const DAY: [Row; 13] = [
    ([2.0, 48.0, -5.0, 0.4], [0x78a4ff, 0x2c3a86, 0x11142f]),
    ([4.5, 34.0, -32.0, 0.52], [0x84a0ff, 0x36428e, 0x22265a]),
    ([5.25, 24.0, -38.0, 0.85], [0xbcb0ff, 0x4c5cac, 0x7a6aa4]),
    ([6.0, 19.0, -40.0, 2.7], [0xffbeac, 0x747cc4, 0xf2b8b0]),
    ([7.5, 31.0, -32.0, 1.75], [0xffe4c0, 0x7c8cc4, 0xd0dce0]),
    ([9.0, 42.0, -22.0, 1.35], [0xfff2d6, 0x7c90c4, 0xa6d2e6]),
    NOON,
    ([15.0, 46.0, 98.0, 1.3], [0xfff0cc, 0x7e8ec2, 0xa8d0e4]),
    ([17.5, 28.0, 114.0, 1.9], [0xffd694, 0x807ec0, 0xf4c690]),
    ([19.0, 19.0, 122.0, 2.7], [0xffa25e, 0x6866b0, 0xcc6e7c]),
    ([19.75, 22.0, 124.0, 0.9], [0xc4a8f4, 0x4854a8, 0x5c4684]),
    ([20.5, 30.0, 120.0, 0.6], [0x8ca0ff, 0x384292, 0x262658]),
    ([22.0, 44.0, 108.0, 0.42], [0x78a4ff, 0x2c3a86, 0x141838]),
];

/// On a sun: sets its direction, colour and intensity, and the cameras' ambient light and
/// background, from the hour. At night the same light is the moon.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimeOfDay {
    /// The hour, where 17.5 is half past five. It wraps at 24.
    pub hour: f32,
    /// Hours that pass in a second.
    #[field(min = -1000.0, max = 1000.0)]
    pub speed: f32,
    /// How often the light changes. Between steps, shadows hold still and are not redrawn.
    #[field(min = 1, max = 3600)]
    pub steps_per_hour: u32,
    /// Turns the sun's whole path about Y, in degrees.
    pub heading: f32,
    /// The light at some hours, in any order. Those between are mixed.
    #[field(max_len = 256)]
    pub keys: Vec<DayKey>,
}

impl Default for TimeOfDay {
    fn default() -> Self {
        let keys = DAY.map(DayKey::of_row);
        Self { hour: 10.0, speed: 0.0, steps_per_hour: 4, heading: 0.0, keys: keys.into() }
    }
}

setters!(TimeOfDay {
    with_speed => speed: f32,
    with_steps_per_hour => steps_per_hour: u32,
    with_heading => heading: f32,
    with_keys => keys: Vec<DayKey>,
});

impl TimeOfDay {
    /// Standing still at this hour.
    pub fn at(hour: f32) -> Self {
        Self { hour, ..Self::default() }
    }

    /// The light that the keys give at an hour. `None` if there are no keys.
    pub fn light_at(&self, hour: f32) -> Option<DayKey> {
        let since = |key: &DayKey| (hour - key.hour).rem_euclid(24.0);
        let by_age = |one: &&DayKey, other: &&DayKey| since(one).total_cmp(&since(other));
        let (from, to) = (self.keys.iter().min_by(by_age)?, self.keys.iter().max_by(by_age)?);
        let share =
            if since(from) > 0.0 { since(from) / (since(from) + 24.0 - since(to)) } else { 0.0 };
        let turn = (to.azimuth - from.azimuth + 180.0).rem_euclid(360.0) - 180.0;
        Some(DayKey {
            hour,
            elevation: from.elevation.lerp(to.elevation, share),
            azimuth: from.azimuth + turn * share,
            color: mix(from.color, to.color, share),
            intensity: from.intensity.lerp(to.intensity, share),
            ambient: mix(from.ambient, to.ambient, share),
            background: mix(from.background, to.background, share),
        })
    }
}

/// The light at one hour.
#[derive(Field, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DayKey {
    /// When it holds.
    #[field(min = 0.0, max = 24.0)]
    pub hour: f32,
    /// How far above the horizon the light stands, in degrees.
    #[field(min = -90.0, max = 90.0)]
    pub elevation: f32,
    /// Where it stands, in degrees: 0 is toward +Z and 90 toward +X. It takes the short way round.
    #[field(min = -360.0, max = 360.0)]
    pub azimuth: f32,
    /// The sun's colour.
    pub color: Color,
    /// The sun's intensity.
    #[field(min = 0.0)]
    pub intensity: f32,
    /// The light that reaches the shade.
    pub ambient: Color,
    /// The colour where nothing is drawn, and of fog that has none of its own.
    pub background: Color,
}

impl Default for DayKey {
    fn default() -> Self {
        Self::of_row(NOON)
    }
}

impl DayKey {
    /// The light of noon, at this hour.
    pub fn at(hour: f32) -> Self {
        Self { hour, ..Self::default() }
    }

    fn of_row(([hour, elevation, azimuth, intensity], colors): Row) -> Self {
        let [color, ambient, background] = colors.map(Color::hex);
        Self { hour, elevation, azimuth, color, intensity, ambient, background }
    }
}

setters!(DayKey {
    with_elevation => elevation: f32,
    with_azimuth => azimuth: f32,
    with_color => color: Color,
    with_intensity => intensity: f32,
    with_ambient => ambient: Color,
    with_background => background: Color,
});
