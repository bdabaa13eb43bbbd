//! Moves one capsule through its surroundings.
//!
//! A move is cut into strides that are too short to pass through anything. Each sets the capsule
//! down on the highest ground in reach, and then pushes it sideways out of all that is not ground.
//! So whether it climbs something depends on that thing's height and slope, and never on its speed.

use dotglade_ecs::Entity;
use glam::Vec3;

use super::surroundings::{SLOP, Surroundings, Touch};
use crate::space::Role;

const MOST_STRIDES: f32 = 64.0;
/// How often a stride may be pushed out of something. A corner takes a push for each wall.
const MOST_PUSHES: usize = 6;

pub(super) struct Strider<'a> {
    pub around: Surroundings<'a>,
    pub step_height: f32,
    /// The least Y of a normal that can be stood on.
    pub flattest_wall: f32,
    pub feet: Vec3,
    pub ground: Option<Entity>,
    pub has_hit_ceiling: bool,
    /// The last thing that was in its way.
    pub obstacle: Option<Touch>,
}

impl Strider<'_> {
    /// Gets it out of whatever it has been put in, or has been put in it.
    pub fn come_free(&mut self) {
        let Surroundings { radius, height, .. } = self.around;
        self.around.gather(self.feet, Vec3::splat(radius));
        // Triangles have no inside, so a floor through its waist would push it any way.
        let floor = self.around.surface_under(self.feet + Vec3::Y * height, self.feet.y + SLOP);
        if let Some((floor, _)) = floor.filter(|&(_, up)| up >= self.flattest_wall) {
            self.feet.y = floor;
        }
        for _ in 0..MOST_PUSHES {
            self.around.gather(self.feet, Vec3::ZERO);
            let Some((depth, Touch { normal, .. })) = self.around.deepest(self.feet) else { break };
            self.feet += match normal.y {
                up if up >= self.flattest_wall => Vec3::Y * depth / up,
                // What comes down on it must not press it into the floor.
                up if up < 0.0 && self.ground.is_some() => normal.with_y(0.0) * depth,
                _ => normal * depth,
            };
        }
    }

    /// Keeps to the ground if it is on it and `is_walking`. Otherwise goes by `motion` alone.
    /// `spread` is how far it may move besides, to get out of other characters.
    pub fn go(&mut self, motion: Vec3, is_walking: bool, spread: f32) {
        let longest = self.around.radius / 2.0;
        let count = (motion.length() / longest).ceil().clamp(1.0, MOST_STRIDES);
        let mut stride = (motion / count).clamp_length_max(longest);
        let spread = (spread / count).min(longest);
        for _ in 0..count as u32 {
            let is_on_ground = is_walking && self.ground.is_some();
            if is_on_ground || (self.has_hit_ceiling && stride.y > 0.0) {
                stride.y = 0.0;
            }
            let aside = self.out_of_characters(self.feet + stride);
            let aside = aside.clamp_length_max(stride.with_y(0.0).length() + spread);
            self.stride((stride + aside).clamp_length_max(longest * 1.5), is_on_ground);
        }
    }

    fn stride(&mut self, stride: Vec3, is_on_ground: bool) {
        let (from, mut to) = (self.feet, self.feet + stride);
        let steepest = (1.0 - self.flattest_wall.powi(2)).sqrt() / self.flattest_wall;
        let climb = self.step_height + stride.with_y(0.0).length() * steepest + 2.0 * SLOP;
        let across = self.around.radius / 2.0 + stride.length();
        self.around.gather(to, Vec3::splat(across).with_y(climb + stride.y.abs()));
        let mut wedge = None;
        for push in 0..=MOST_PUSHES {
            let lowest = if is_on_ground { from.y - climb } else { to.y - SLOP / 2.0 };
            let lifted = to.with_y(from.y.max(to.y) + climb);
            let rest = self.around.highest_rest(lifted, lowest, |it| self.can_stand(it, from.y));
            let at = to.with_y(rest.map_or(to.y, |(height, _)| height));
            let Some((depth, touch)) = self.around.deepest(at) else {
                (self.feet, self.ground) = (at, rest.map(|(_, touch)| touch.entity));
                return;
            };
            self.obstacle = Some(touch);
            let (away, share) = touch.normal.with_y(0.0).normalize_and_length();
            if touch.normal.y < -0.1 && rest.is_none() && !is_on_ground {
                self.has_hit_ceiling |= touch.normal.y < -0.7;
                to += touch.normal * depth;
            } else if share > 0.05 {
                // Clearing the touched point is exact for a rim, and too little for a sloping face.
                // Clearing its plane is exact for the face, and would leave a gap before the rim.
                let (radius, distance) = (self.around.radius, self.around.radius - depth);
                let clear = (radius.powi(2) - (distance * touch.normal.y).powi(2)).sqrt();
                let is_rim = push == 0 && distance > 0.0;
                let length = if is_rim { clear - distance * share } else { depth / share };
                to += away * length.min(radius / 2.0);
            }
            wedge = Some((at, depth, rest, touch));
        }
        // No room was found. It stays, unless it is squeezed no less where it is.
        let Some((at, depth, rest, touch)) = wedge else { return };
        if self.around.deepest(from).is_some_and(|(before, _)| depth <= before + SLOP / 4.0) {
            (self.feet, self.ground) = (at, rest.map(|(_, touch)| touch.entity));
        } else if stride.y != 0.0 && stride.with_y(0.0) != Vec3::ZERO {
            self.stride(Vec3::Y * stride.y, false);
        } else if stride.y < 0.0 {
            // Caught between steep sides, it stands on them, so that it can jump out.
            self.ground = Some(touch.entity);
        } else {
            self.has_hit_ceiling |= stride.y > 0.0;
        }
    }

    /// Whether feet that were at the height `base` may rest on a touch.
    fn can_stand(&self, touch: &Touch, base: f32) -> bool {
        let top = base + self.step_height + SLOP / 2.0;
        let (is_gentle, is_low) = (touch.normal.y >= self.flattest_wall, touch.point.y <= top);
        let (radius, inward) = (self.around.radius, -touch.normal.with_y(0.0).normalize_or_zero());
        let is_ground_at = |beyond: f32, from: f32| {
            let (point, lowest) = (touch.point + inward * beyond, touch.point.y - radius / 8.0);
            let surface = self.around.surface_under(point.with_y(from), lowest);
            surface.is_some_and(|(_, up)| up.abs() >= self.flattest_wall)
        };
        match (is_gentle, is_low) {
            (true, true) => true,
            // A slope, which leads up to the touch, and not the rim of a wall.
            (true, false) => is_ground_at(-radius / 64.0, touch.point.y + radius / 8.0),
            // The rim of a step, which may be bevelled, and not the side of a steep slope.
            (false, true) => {
                [0.05, 0.5].iter().any(|share| is_ground_at(share * radius, top + SLOP))
            }
            (false, false) => false,
        }
    }

    /// How far to move to be out of other characters. They only ever push sideways, so none
    /// stands on another, and walls have the last word, so none is pushed through one.
    fn out_of_characters(&self, feet: Vec3) -> Vec3 {
        let Surroundings { space, own, radius, height, .. } = self.around;
        let (bounds, mut at) = (self.around.bounds_at(feet), feet);
        for piece in space.near(Role::Character, &bounds).map(|key| space.piece(key)) {
            let other = space.holder(piece);
            if !own.meets(other) {
                continue;
            }
            let (there, size) = (other.place.pose.translation, other.traits.size);
            let apart = radius + size.x / 2.0;
            let rise = ((at.y - there.y - size.y).max(there.y - at.y - height) + apart).max(0.0);
            let wanted = (apart * apart - rise * rise).max(0.0).sqrt();
            let (away, distance) = (at - there).with_y(0.0).normalize_and_length();
            if wanted - distance > SLOP / 2.0 {
                // Those on the very same spot each go their own way.
                let (x, z) = (own.traits.entity.index() as f32 * 2.4).sin_cos();
                at +=
                    if distance > 0.0 { away } else { Vec3::new(x, 0.0, z) } * (wanted - distance);
            }
        }
        at - feet
    }
}
