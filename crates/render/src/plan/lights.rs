//! Chooses the lights in view, and notes for each square of the picture which of them reach it.
//!
//! ```text
//! a light: | place or direction, 1/range² | colour | cone | shadow views' address and count |
//! a bin:   | a bit for each of 256 lights, in two words |
//! ```

use dotglade_assets::{Aabb, LightKind};
use glam::{UVec2, Vec2, Vec3, Vec4};

use super::projector::{Frustum, NEAR};
use super::uniforms::FrameUniform;
use crate::Viewport;
use crate::stage::Stage;
use crate::stage::lights::{Light, LightId};
use crate::stage::table::{Word, floats};

const MAX_SUNS: usize = 4;
const MAX_LOCAL_LIGHTS: usize = 256;
const LIGHT_WORDS: usize = 4;

/// The suns, and then the other lights in view, each in the order of their entities.
#[derive(Default)]
pub(crate) struct LightsInView {
    pub all: Vec<(LightId, Light)>,
    pub sun_count: usize,
    /// How many were left out because there were too many.
    pub dropped: usize,
}

/// How far a light is from where the player looks.
pub(super) fn remoteness(light: &Light, viewport: &Viewport) -> f32 {
    let offset = viewport.axes.measure(light.position - viewport.eye);
    match light.kind {
        LightKind::Sun => 0.0,
        _ if viewport.is_perspective => offset.length(),
        _ => offset.truncate().length(),
    }
}

impl LightsInView {
    pub fn choose(&mut self, stage: &Stage, frustum: &Frustum) {
        self.all.clear();
        self.all.extend(stage.lights.suns());
        self.dropped = self.all.len().saturating_sub(MAX_SUNS);
        self.all.truncate(MAX_SUNS);
        self.sun_count = self.all.len();
        stage.lights.collect_local(&|bounds| frustum.overlap(bounds), &mut self.all);
        let local = &mut self.all[self.sun_count..];
        if local.len() > MAX_LOCAL_LIGHTS {
            self.dropped += local.len() - MAX_LOCAL_LIGHTS;
            local.select_nth_unstable_by_key(MAX_LOCAL_LIGHTS, |(id, light)| {
                (remoteness(light, &stage.viewport).to_bits(), *id)
            });
            self.all.truncate(self.sun_count + MAX_LOCAL_LIGHTS);
        }
        self.all[self.sun_count..].sort_unstable_by_key(|(id, _)| *id);
    }

    /// Appends the records, with no shadows yet, and the bins.
    pub fn write(&self, viewport: &Viewport, frame: &mut FrameUniform, table: &mut Vec<Word>) {
        frame.lights = table.len() as u32;
        frame.sun_count = self.sun_count as u32;
        frame.local_count = (self.all.len() - self.sun_count) as u32;
        table.extend(self.all.iter().flat_map(|(_, light)| record(light)));

        let bin_size = viewport.texels.max_element().div_ceil(48).next_power_of_two().max(16);
        let bins = (viewport.texels + bin_size - 1) / bin_size;
        (frame.bins, frame.bin_columns, frame.bin_size) = (table.len() as u32, bins.x, bin_size);
        if frame.local_count == 0 {
            return;
        }
        table.resize(table.len() + bins.element_product() as usize * 2, [0; 4]);
        let bits = table[frame.bins as usize..].as_flattened_mut();
        for (number, (_, light)) in self.all[self.sun_count..].iter().enumerate() {
            let [low, high] = picture_area(&light.bounds_along(viewport), viewport)
                .map(|corner| (corner.as_uvec2() / bin_size).min(bins - 1));
            for bin in
                (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| UVec2::new(x, y)))
            {
                bits[(bin.y * bins.x + bin.x) as usize * 8 + number / 32] |= 1 << (number % 32);
            }
        }
    }

    /// Tells the light at `index` in `all` where its shadow views are.
    pub fn link_shadows(frame: &FrameUniform, table: &mut [Word], index: usize, views: [u32; 2]) {
        table[frame.lights as usize + index * LIGHT_WORDS + 3] = [views[0], views[1], 0, 0];
    }
}

impl Light {
    /// The corners of a box around its reach that is square to the camera.
    fn bounds_along(&self, viewport: &Viewport) -> [Vec3; 8] {
        let axes = &viewport.axes;
        Aabb { min: Vec3::NEG_ONE, max: Vec3::ONE }.corners().map(|corner| {
            self.position
                + (axes.right * corner.x + axes.up * corner.y + axes.forward * corner.z)
                    * self.range
        })
    }
}

/// The top left and bottom right of the texels that a box may cover. They may lie off the picture.
pub(super) fn picture_area(corners: &[Vec3; 8], viewport: &Viewport) -> [Vec2; 2] {
    if viewport.is_perspective
        && corners.iter().any(|&corner| viewport.distance_ahead(corner) < NEAR)
    {
        return [Vec2::splat(-1e6), Vec2::splat(1e6)];
    }
    let area =
        Aabb::from_points(corners.map(|corner| viewport.world_to_texels(corner).extend(0.0)));
    [area.min.truncate() - 1.0, area.max.truncate() + 1.0]
}

fn record(light: &Light) -> [Word; LIGHT_WORDS] {
    let place = match light.kind {
        LightKind::Sun => (-light.forward).extend(0.0),
        _ => light.position.extend(light.range.powi(-2)),
    };
    // A plane in the space of directions to the light: 0 at the cone's rim, and 1 where it is full.
    let cone = match light.kind {
        LightKind::Spot { inner, outer } => {
            (-light.forward).extend(-outer.cos()) / (inner.cos() - outer.cos()).max(1e-4)
        }
        _ => Vec4::W,
    };
    [floats(place), floats(light.color.extend(0.0)), floats(cone), [0; 4]]
}
