//! The curves that a tween may follow.

use dotglade_ecs::Field;

/// How a tween's progress is spread over its time.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ease {
    /// At an even speed.
    #[default]
    Linear,
    /// Speeds up along a sine wave.
    SineIn,
    /// Slows down along a sine wave.
    SineOut,
    /// Speeds up and slows down along a sine wave.
    SineInOut,
    /// Speeds up as a square.
    QuadIn,
    /// Slows down as a square.
    QuadOut,
    /// Speeds up and slows down as a square.
    QuadInOut,
    /// Speeds up as a cube.
    CubicIn,
    /// Slows down as a cube.
    CubicOut,
    /// Speeds up and slows down as a cube.
    CubicInOut,
    /// Speeds up as a fourth power.
    QuartIn,
    /// Slows down as a fourth power.
    QuartOut,
    /// Speeds up and slows down as a fourth power.
    QuartInOut,
    /// Speeds up as a fifth power.
    QuintIn,
    /// Slows down as a fifth power.
    QuintOut,
    /// Speeds up and slows down as a fifth power.
    QuintInOut,
    /// Speeds up exponentially.
    ExpoIn,
    /// Slows down exponentially.
    ExpoOut,
    /// Speeds up and slows down exponentially.
    ExpoInOut,
    /// Speeds up along a circle.
    CircIn,
    /// Slows down along a circle.
    CircOut,
    /// Speeds up and slows down along a circle.
    CircInOut,
    /// Backs away before it starts.
    BackIn,
    /// Overshoots and comes back.
    BackOut,
    /// Backs away, then overshoots.
    BackInOut,
    /// Winds up like a spring.
    ElasticIn,
    /// Settles like a spring.
    ElasticOut,
    /// Winds up and settles like a spring.
    ElasticInOut,
    /// Bounces away from the start.
    BounceIn,
    /// Bounces on the end.
    BounceOut,
    /// Bounces at both ends.
    BounceInOut,
}

impl Ease {
    /// The progress when the share `time` of the time has passed: exactly 0 up to 0, and exactly 1
    /// from 1 on.
    pub fn at(self, time: f32) -> f32 {
        match self {
            _ if time <= 0.0 => 0.0,
            _ if time >= 1.0 => 1.0,
            Self::Linear => time,
            Self::SineIn => simple_easing::sine_in(time),
            Self::SineOut => simple_easing::sine_out(time),
            Self::SineInOut => simple_easing::sine_in_out(time),
            Self::QuadIn => simple_easing::quad_in(time),
            Self::QuadOut => simple_easing::quad_out(time),
            Self::QuadInOut => simple_easing::quad_in_out(time),
            Self::CubicIn => simple_easing::cubic_in(time),
            Self::CubicOut => simple_easing::cubic_out(time),
            Self::CubicInOut => simple_easing::cubic_in_out(time),
            Self::QuartIn => simple_easing::quart_in(time),
            Self::QuartOut => simple_easing::quart_out(time),
            Self::QuartInOut => simple_easing::quart_in_out(time),
            Self::QuintIn => simple_easing::quint_in(time),
            Self::QuintOut => simple_easing::quint_out(time),
            Self::QuintInOut => simple_easing::quint_in_out(time),
            Self::ExpoIn => simple_easing::expo_in(time),
            Self::ExpoOut => simple_easing::expo_out(time),
            Self::ExpoInOut => simple_easing::expo_in_out(time),
            Self::CircIn => simple_easing::circ_in(time),
            Self::CircOut => simple_easing::circ_out(time),
            Self::CircInOut => simple_easing::circ_in_out(time),
            Self::BackIn => simple_easing::back_in(time),
            Self::BackOut => simple_easing::back_out(time),
            Self::BackInOut => simple_easing::back_in_out(time),
            Self::ElasticIn => simple_easing::elastic_in(time),
            Self::ElasticOut => simple_easing::elastic_out(time),
            Self::ElasticInOut => simple_easing::elastic_in_out(time),
            Self::BounceIn => simple_easing::bounce_in(time),
            Self::BounceOut => simple_easing::bounce_out(time),
            Self::BounceInOut => simple_easing::bounce_in_out(time),
        }
    }
}
