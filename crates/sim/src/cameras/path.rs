//! The camera of a cutscene.

use dotglade_ecs::{Component, Entity, Field, World};
use glam::Vec3;

use crate::components::{composed, setters};
use crate::transient::Transient;
use crate::{Transform, teleport};

/// On a camera: travels through stops on a smooth curve. While it plays, a `CameraRig` waits.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraPath {
    /// The places to pass, in order. The camera cuts to the first.
    #[field(max_len = 4096)]
    pub stops: Vec<PathStop>,
    /// Whether it is under way. This turns false at the end.
    pub playing: bool,
    /// Whether it starts again at the end.
    pub looping: bool,
    /// The seconds since its start.
    #[field(min = 0.0)]
    pub time: f32,
    /// The time at which the camera was last placed.
    #[field(skip)]
    placed: Transient<Option<f32>>,
}

/// One place on a `CameraPath`.
#[derive(Field, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathStop {
    /// Where the camera is, in the world.
    pub position: Vec3,
    /// What it looks at. Stops that all have none only pan, which keeps the picture steady.
    pub look_at: Option<Vec3>,
    /// Its zoom. With none it stays as it was.
    #[field(above = 0.0)]
    pub texels_per_unit: Option<f32>,
    /// How long the way here from the stop before takes.
    #[field(min = 0.0)]
    pub seconds: f32,
    /// How long the camera rests here.
    #[field(min = 0.0)]
    pub hold: f32,
}

impl Default for CameraPath {
    fn default() -> Self {
        Self::new([])
    }
}

impl Default for PathStop {
    fn default() -> Self {
        Self::new(Vec3::ZERO, 2.0)
    }
}

impl PathStop {
    /// Arrives at `position` after `seconds`.
    pub const fn new(position: Vec3, seconds: f32) -> Self {
        Self { position, look_at: None, texels_per_unit: None, seconds, hold: 0.0 }
    }
}

setters!(PathStop {
    with_look_at => look_at: Vec3,
    with_texels_per_unit => texels_per_unit: f32,
    with_hold => hold: f32,
});
setters!(CameraPath { with_playing => playing: bool, with_looping => looping: bool });

impl CameraPath {
    /// Plays these stops from the start.
    pub fn new(stops: impl IntoIterator<Item = PathStop>) -> Self {
        let stops = stops.into_iter().collect();
        Self { stops, playing: true, looping: false, time: 0.0, placed: Transient::default() }
    }

    /// The seconds from its start to its end.
    pub fn duration(&self) -> f32 {
        let travel: f32 = self.stops.iter().skip(1).map(|stop| stop.seconds).sum();
        travel + self.stops.iter().map(|stop| stop.hold).sum::<f32>()
    }

    /// Goes to the end in the next tick.
    pub fn skip(&mut self) {
        (self.time, self.looping, self.placed.0) = (self.duration(), false, None);
    }

    pub(super) fn has_the_camera(&self) -> bool {
        self.playing && !self.stops.is_empty()
    }

    /// The stop that the camera is at or going to, and the share of the way there that is done.
    fn leg(&self) -> (usize, f32) {
        let mut left = self.time;
        for (index, stop) in self.stops.iter().enumerate() {
            let travel = if index == 0 { 0.0 } else { stop.seconds };
            if left < travel + stop.hold {
                return (index, (left / travel).min(1.0));
            }
            left -= travel + stop.hold;
        }
        (self.stops.len() - 1, 1.0)
    }

    /// A cubic through the stops' values, whose speed has no jump, and is 0 at rests and ends.
    /// A stop with no value has that of the nearest one before it that has, or else after it.
    fn curve(&self, value: impl Fn(&PathStop) -> Option<Vec3>) -> Option<Vec3> {
        let at = |index: usize| {
            let (before, after) = self.stops.split_at(index + 1);
            before.iter().rev().chain(after).find_map(&value)
        };
        let speed = |index: usize| {
            let (stop, next) = (&self.stops[index], self.stops.get(index + 1)?);
            let span = stop.seconds + next.seconds;
            let passes = stop.hold == 0.0 && stop.seconds > 0.0 && next.seconds > 0.0;
            let way = at(index + 1)? - at(index.checked_sub(1)?)?;
            passes.then(|| way / span)
        };
        let (index, t) = self.leg();
        if index == 0 || t >= 1.0 {
            return at(index);
        }
        let (from, to, seconds) = (at(index - 1)?, at(index)?, self.stops[index].seconds);
        let [leaving, arriving] =
            [index - 1, index].map(|i| speed(i).unwrap_or_default() * seconds);
        let bend = (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t);
        Some(from + (to - from) * t * t * (3.0 - 2.0 * t) + bend)
    }
}

pub(super) fn travel(world: &mut World, entity: Entity, seconds: f32) -> Option<()> {
    world
        .get::<CameraPath>(entity)
        .filter(|path| path.playing && (seconds > 0.0 || path.placed.0.is_none()))?;
    let (_, rotation, _) = composed(world, Some(entity)).to_scale_rotation_translation();
    let kept = world.get::<Transform>(entity).filter(|_| world.parent(entity).is_none());
    let rotation = kept.map_or(rotation, |own| own.rotation);

    let path = world.get_mut::<CameraPath>(entity)?;
    let (duration, next) = (path.duration(), path.time + seconds);
    let mut is_cut = path.placed.0 != Some(path.time);
    path.time = next.min(duration);
    if next >= duration && path.looping && duration > 0.0 {
        (path.time, is_cut) = (next % duration, true);
    } else if next >= duration && seconds > 0.0 {
        path.playing = false;
    }
    path.placed.0 = Some(path.time);
    path.stops.first()?;

    let position = path.curve(|stop| Some(stop.position))?;
    let zoom = path.curve(|stop| stop.texels_per_unit.map(|zoom| Vec3::splat(zoom.log2())));
    let wanted = Transform { position, rotation, scale: Vec3::ONE };
    let wanted = path.curve(|stop| stop.look_at).map_or(wanted, |point| wanted.looking_at(point));
    // A logarithm and back is not exact, and a stop's own zoom must be.
    let zoom = zoom.map(|zoom| {
        let mut given = path.stops.iter().filter_map(|stop| stop.texels_per_unit);
        given.find(|given| given.log2() == zoom.x).unwrap_or(zoom.x.exp2())
    });
    super::place(world, entity, wanted, zoom);
    if is_cut {
        teleport(world, entity);
    }
    None
}
