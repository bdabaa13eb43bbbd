//! The camera of play.

use dotglade_ecs::{Component, Entity, World};
use glam::{EulerRot, Quat, Vec2, Vec3};

use super::CameraPath;
use crate::components::{composed, setters};
use crate::transient::Transient;
use crate::{Camera, Projection, Transform, teleport};

/// The zoom at which a perspective camera is at its rig's `distance`.
const PLAIN_ZOOM: f32 = 16.0;
/// A glide that is this near its goal, in units, has arrived.
const ARRIVED: f32 = 1e-3;
const NUDGE_SECONDS: f32 = 0.15;

/// On a camera: follows an entity, turns and zooms between stops, and leans where it is nudged.
/// It sets the camera's `Transform`.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraRig {
    /// What to follow. When that is despawned, the camera stays where it is.
    pub target: Option<Entity>,
    /// The point at the picture's centre, from the target or else from the origin.
    pub offset: Vec3,
    /// The seconds in which the camera closes half of the gap to its target. 0 keeps up.
    #[field(min = 0.0)]
    pub smoothing: f32,
    /// Keeps the target on one spot of the window, and scrolls the world by whole texels.
    pub locked: bool,
    /// The heading, in degrees. The camera eases to a new one.
    pub yaw: f32,
    /// The slant, in degrees. Down is negative.
    #[field(min = -90.0, max = 90.0)]
    pub pitch: f32,
    /// How far back the camera stands.
    #[field(min = 0.0)]
    pub distance: f32,
    /// The degrees of one turn. 0 never turns.
    pub turn_angle: f32,
    /// The values of `texels_per_unit` that zooming goes between.
    #[field(above = 0.0, max_len = 64)]
    pub zoom_stops: Vec<f32>,
    /// How long a turn or a zoom takes, in seconds.
    #[field(min = 0.0)]
    pub ease: f32,
    /// How far a full nudge leans, in units.
    #[field(min = 0.0)]
    pub nudge_distance: f32,
    /// Whether the actions `rotate`, `zoom` and `nudge` steer it.
    pub controls: bool,
    #[field(skip)]
    asked: Transient<Asked>,
    #[field(skip)]
    pose: Transient<Option<Pose>>,
}

#[derive(Clone, Copy, Default)]
struct Asked {
    zooms: i32,
    nudge: Vec2,
}

#[derive(Clone, Copy)]
struct Pose {
    focus: Vec3,
    lean: Vec2,
    yaw: Glide,
    zoom: Option<Glide>,
}

/// A number on its way to a goal, which it reaches exactly.
#[derive(Clone, Copy)]
struct Glide {
    from: f32,
    to: f32,
    done: f32,
}

impl Glide {
    fn value(&self) -> f32 {
        let left = (1.0 - self.done).powi(3);
        self.to + (self.from - self.to) * left
    }

    fn toward(self, to: f32, share: f32) -> Self {
        let glide = if to == self.to { self } else { Self { from: self.value(), to, done: 0.0 } };
        Self { done: (glide.done + share).min(1.0), ..glide }
    }

    fn resting(at: f32) -> Self {
        Self { from: at, to: at, done: 1.0 }
    }
}

impl Default for CameraRig {
    fn default() -> Self {
        Self {
            target: None,
            offset: Vec3::ZERO,
            smoothing: 0.12,
            locked: false,
            yaw: 45.0,
            pitch: -30.0,
            distance: 60.0,
            turn_angle: 90.0,
            zoom_stops: vec![8.0, 16.0, 24.0, 32.0],
            ease: 0.3,
            nudge_distance: 4.0,
            controls: true,
            asked: Transient::default(),
            pose: Transient::default(),
        }
    }
}

impl CameraRig {
    /// Follows `target`.
    pub fn following(target: Entity) -> Self {
        Self { target: Some(target), ..Self::default() }
    }

    /// Goes round the target by so many turns. Positive ones carry the camera to the right.
    pub fn turn(&mut self, turns: i32) {
        self.yaw += self.turn_angle * turns as f32;
    }

    /// Zooms in by so many stops, or out if they are negative.
    pub fn zoom(&mut self, stops: i32) {
        self.asked.0.zooms = self.asked.0.zooms.saturating_add(stops);
    }

    /// Leans right and up the picture, by at most 1, for this tick.
    pub fn nudge(&mut self, way: Vec2) {
        self.asked.0.nudge += way;
    }

    /// Goes to its place at once, as after a teleport.
    pub fn cut(&mut self) {
        self.pose.0 = None;
    }

    /// The entity whose texel the camera is locked to.
    #[doc(hidden)]
    pub fn locked_to(&self) -> Option<Entity> {
        self.target.filter(|_| self.locked)
    }

    fn stop_after(&self, zoom: f32, stops: i32) -> f32 {
        let way = stops.signum() as f32;
        (0..stops.unsigned_abs().min(self.zoom_stops.len() as u32)).fold(zoom, |zoom, _| {
            let beyond = self.zoom_stops.iter().filter(|&&stop| (stop - zoom) * way > 0.0);
            beyond.copied().min_by(|a, b| (a * way).total_cmp(&(b * way))).unwrap_or(zoom)
        })
    }
}

setters!(CameraRig {
    with_offset => offset: Vec3,
    with_smoothing => smoothing: f32,
    with_locked => locked: bool,
    with_yaw => yaw: f32,
    with_pitch => pitch: f32,
    with_distance => distance: f32,
    with_turn_angle => turn_angle: f32,
    with_zoom_stops => zoom_stops: Vec<f32>,
    with_ease => ease: f32,
    with_nudge_distance => nudge_distance: f32,
    with_controls => controls: bool,
});

/// Where a point has got to after `seconds`, if it closes half of the gap in `half_life`.
fn approach(from: Vec3, to: Vec3, half_life: f32, seconds: f32) -> Vec3 {
    let next = to + (from - to) * 0.5f32.powf(seconds / half_life);
    if next.distance(to) > ARRIVED { next } else { to }
}

pub(super) fn follow(world: &mut World, entity: Entity, seconds: f32) -> Option<()> {
    let rig = world.get::<CameraRig>(entity)?;
    if seconds == 0.0 && rig.pose.0.is_some() {
        return None;
    }
    let camera = world.get::<Camera>(entity);
    let zoom = camera.map_or(PLAIN_ZOOM, |camera| camera.texels_per_unit);
    let is_perspective = camera.is_some_and(|camera| camera.projection == Projection::Perspective);
    let reach = |zoom: f32| rig.distance * if is_perspective { PLAIN_ZOOM / zoom } else { 1.0 };

    let goal = match (rig.target, rig.pose.0) {
        (Some(target), Some(pose)) if !world.contains(target) => pose.focus,
        (target, _) => Vec3::from(composed(world, target).translation) + rig.offset,
    };
    let is_cut = rig.pose.0.is_none();
    let at_rest = Pose { focus: goal, lean: Vec2::ZERO, yaw: Glide::resting(rig.yaw), zoom: None };
    let mut pose = rig.pose.0.filter(|pose| pose.yaw.from.is_finite()).unwrap_or(at_rest);

    if world.get::<CameraPath>(entity).is_some_and(CameraPath::has_the_camera) {
        // The rig glides on from wherever the path leaves off.
        let place = composed(world, Some(entity));
        pose.focus = place.transform_point3(Vec3::NEG_Z * reach(zoom));
        let rig = world.get_mut::<CameraRig>(entity)?;
        (rig.pose.0, rig.asked.0) = (Some(pose), Asked::default());
        return None;
    }

    let share = if rig.ease > 0.0 { seconds / rig.ease } else { 1.0 };
    let asked = rig.asked.0;
    pose.focus = approach(pose.focus, goal, if rig.locked { 0.0 } else { rig.smoothing }, seconds);
    let lean = asked.nudge.clamp_length_max(1.0) * rig.nudge_distance;
    pose.lean =
        approach(pose.lean.extend(0.0), lean.extend(0.0), NUDGE_SECONDS, seconds).truncate();
    pose.yaw = pose.yaw.toward(rig.yaw, share);
    // Between zooms the camera's own value counts, so that a game may set or tween it.
    pose.zoom = pose.zoom.filter(|glide| glide.done < 1.0);
    if pose.zoom.is_some() || asked.zooms != 0 {
        let glide = pose.zoom.unwrap_or(Glide::resting(zoom));
        pose.zoom = Some(glide.toward(rig.stop_after(glide.to, asked.zooms), share));
    }

    let eased_zoom = pose.zoom.map(|glide| glide.value());
    let yaw = pose.yaw.value().rem_euclid(360.0).to_radians();
    let rotation = Quat::from_euler(EulerRot::YXZ, yaw, rig.pitch.to_radians(), 0.0);
    let position = pose.focus + rotation * pose.lean.extend(reach(eased_zoom.unwrap_or(zoom)));
    super::place(world, entity, Transform { position, rotation, scale: Vec3::ONE }, eased_zoom);
    if is_cut {
        teleport(world, entity);
    }
    let rig = world.get_mut::<CameraRig>(entity)?;
    (rig.pose.0, rig.asked.0) = (Some(pose), Asked::default());
    None
}
