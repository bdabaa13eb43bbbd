//! Scatters sprites over the triangles in one cell of space, into pages of the table.
//!
//! Each square of a grid holds one sprite, somewhere in it, so they cover evenly and form no rows.
//! All that a sprite is comes from its square alone: it is the same whenever it is scattered.
//!
//! ```text
//! a page:   | the part's record, how many sprites | sprite 0 | sprite 1 | … |
//! a sprite: | place in the mesh, normal | UV, colour, which picture, style |
//! ```

use dotglade_assets::{Aabb, Mesh, Texture};
use glam::{IVec2, Mat3, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::cover::Cover;
use crate::stage::table::{Table, Word, floats};

pub(crate) const SPRITES_A_PAGE: u32 = 32;
pub(super) const PAGE_WORDS: usize = 1 + 2 * SPRITES_A_PAGE as usize;
/// A model may stack any number of faces in one cell.
const MOST_IN_A_CELL: usize = 1 << 15;

/// The bits of a style, as `foliage.wgsl` reads them.
const LIGHTER: u32 = 1;
const DARKER: u32 = 2;
const PETAL_SHIFT: u32 = 2;
const FLIPPED: u32 = 32;
const FLOWERS: u32 = 64;

/// One part of one object, as it is scattered over.
pub(super) struct Soil<'a> {
    pub mesh: &'a Mesh,
    /// The mesh's own box.
    pub bounds: Aabb,
    pub cover: &'a Cover,
    /// The part's scale and tilt: its matrix, less what moves it or turns it about Y.
    pub shape: Mat3,
    /// Between sprites, in units.
    pub spacing: f32,
    pub record: u32,
    pub seed: u32,
}

/// The same numbers for the same seed, on every machine.
pub(super) struct Dice(pub u32);

impl Dice {
    fn at(seed: u32, square: IVec2) -> Self {
        Self(Self(Self(seed).bits() ^ square.x as u32).bits() ^ square.y as u32)
    }

    fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let bits = (self.0 ^ self.0 >> 16).wrapping_mul(0x21f0_aaad);
        let bits = (bits ^ bits >> 15).wrapping_mul(0x735a_2d97);
        bits ^ bits >> 15
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.share()
    }

    /// Within a cube from -1 to 1.
    pub fn offset(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.between(-1.0, 1.0)))
    }
}

impl Soil<'_> {
    fn vertices(&self, triangle: u32) -> [usize; 3] {
        self.mesh.indices.as_chunks::<3>().0[triangle as usize].map(|index| index as usize)
    }

    pub fn corners(&self, triangle: u32) -> [Vec3; 3] {
        self.vertices(triangle).map(|vertex| self.shape * self.mesh.positions[vertex])
    }

    /// The triangles that anything can grow on.
    pub fn fertile(&self) -> Vec<u32> {
        let outward = self.shape.determinant().signum();
        let is_fertile = |&triangle: &u32| {
            let [a, b, c] = self.corners(triangle);
            let normal = (b - a).cross(c - a).try_normalize();
            let is_bare = |vertex| self.mesh.colors.get(vertex).is_some_and(|c: &Vec4| c.w <= 0.0);
            normal.is_some_and(|normal| {
                self.cover.sowing.least_up.is_none_or(|least| normal.y * outward >= least)
            }) && !self.vertices(triangle).into_iter().all(is_bare)
        };
        (0..self.mesh.indices.len() as u32 / 3).filter(is_fertile).collect()
    }

    /// Returns the addresses of the pages. `sprites` is room to work in, and is left with them all.
    pub fn sow(
        &self,
        triangles: &[u32],
        cell: &Aabb,
        sprites: &mut Vec<[Word; 2]>,
        table: &mut Table,
    ) -> Vec<u32> {
        sprites.clear();
        for &triangle in triangles {
            if sprites.len() < MOST_IN_A_CELL {
                self.sow_triangle(triangle, cell, sprites);
            }
        }
        let page = |sprites: &[[Word; 2]]| {
            let address = table.allocate(PAGE_WORDS);
            table.write(address, &[[self.record, sprites.len() as u32, 0, 0]]);
            table.write(address + 1, sprites.as_flattened());
            address
        };
        sprites.chunks(SPRITES_A_PAGE as usize).map(page).collect()
    }

    fn sow_triangle(&self, triangle: u32, cell: &Aabb, sprites: &mut Vec<[Word; 2]>) {
        let corners = self.corners(triangle);
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        // The grid lies across the axis that the face looks along most.
        let axis = self.cover.sowing.least_up.map_or(normal.abs().max_position(), |_| 1);
        let flat = |point: Vec3| [point.yz(), point.xz(), point.xy()][axis];
        let [a, b, c] = corners.map(flat);
        let around = Aabb::from_points(corners);
        let [low, high] = [around.min.max(cell.min), around.max.min(cell.max)]
            .map(|corner| (flat(corner) / self.spacing).floor().as_ivec2());
        let area = (b - a).perp_dot(c - a);
        let seed = self.seed ^ (axis as u32 * 2 + u32::from(area < 0.0)) << 28;
        for square in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
        {
            let mut dice = Dice::at(seed, square);
            let point = (square.as_vec2() + Vec2::new(dice.share(), dice.share())) * self.spacing;
            let [v, w] = [(point - a).perp_dot(c - a) / area, (b - a).perp_dot(point - a) / area];
            let place = corners[0] + (corners[1] - corners[0]) * v + (corners[2] - corners[0]) * w;
            if v.min(w) >= 0.0
                && v + w < 1.0
                && (place.cmpge(cell.min) & place.cmplt(cell.max)).all()
            {
                sprites.extend(self.sprite(triangle, [v, w], square, &mut dice));
            }
        }
    }

    fn sprite(
        &self,
        triangle: u32,
        [v, w]: [f32; 2],
        square: IVec2,
        dice: &mut Dice,
    ) -> Option<[Word; 2]> {
        let (mesh, vertices) = (self.mesh, self.vertices(triangle));
        // Exact where all three are the same, so that a tuft vanishes in its ground.
        let blend = |of: &dyn Fn(usize) -> Vec4| {
            let [a, b, c] = vertices.map(of);
            a + (b - a) * v + (c - a) * w
        };
        let place = blend(&|k| mesh.positions[k].extend(0.0)).truncate();
        let normal = blend(&|k| mesh.normals[k].extend(0.0)).truncate().normalize_or(Vec3::Y);
        let color = blend(&|k| mesh.colors.get(k).copied().unwrap_or(Vec4::ONE));
        let uv = blend(&|k| mesh.uvs.get(k).copied().unwrap_or_default().extend(0.0).extend(0.0));
        let on_mask = match mesh.uvs.is_empty() {
            true => ((place - self.bounds.min) / (self.bounds.max - self.bounds.min)).xz(),
            false => Vec2::new(uv.x, uv.y),
        };
        let masked = self.cover.mask.as_ref().map_or(1.0, |mask| whiteness(mask, on_mask));
        if dice.share() >= color.w * masked {
            return None;
        }
        let (picture, style) = self.choose(square, dice);
        let [x, y, z] = ((normal * 511.0).round() + 511.0).as_uvec3().into();
        let [r, g, b, _] = (color.clamp(Vec4::ZERO, Vec4::ONE) * 65535.0).round().as_uvec4().into();
        let ([px, py, pz, _], [u, v, ..]) = (floats(place.extend(0.0)), floats(uv));
        Some([
            [px, py, pz, x | y << 10 | z << 20],
            [u, v, r | g << 16, b | picture << 16 | style << 22],
        ])
    }

    /// Flowers of one colour, and accents, stand together in drifts, with calm ground between.
    fn choose(&self, square: IVec2, dice: &mut Dice) -> (u32, u32) {
        let Cover { sowing, sprites: [plain, accents, flowers], .. } = self.cover;
        let (flowering, mut drift) = drift_at(self.seed ^ 1, square, 22, sowing.flowers);
        let (accented, mut tone) = drift_at(self.seed ^ 2, square, 9, sowing.accents);
        let (pictures, style) = if dice.share() < flowering {
            (flowers, FLOWERS | (drift.bits() % sowing.petals) << PETAL_SHIFT)
        } else if dice.share() < accented {
            (accents, if tone.share() < 0.5 { LIGHTER } else { DARKER })
        } else {
            (plain, 0)
        };
        (pictures.start + dice.bits() % pictures.len() as u32, style | dice.bits() & FLIPPED)
    }
}

/// Each block of `side` squares has one round drift. Returns the chance here, whose mean over the
/// block is `share`, and the drift's own dice.
fn drift_at(seed: u32, square: IVec2, side: i32, share: f32) -> (f32, Dice) {
    const RADIUS: f32 = 0.22;
    const AREA: f32 = std::f32::consts::PI * RADIUS * RADIUS;
    let mut dice = Dice::at(seed, square.div_euclid(IVec2::splat(side)));
    let centre = Vec2::from([(); 2].map(|()| dice.between(RADIUS, 1.0 - RADIUS)));
    let here = (square.rem_euclid(IVec2::splat(side)).as_vec2() + 0.5) / side as f32;
    // Some drifts are thin and some thick. What they cannot hold is spread between them.
    let gathered = (share * 0.9 / AREA).min(0.2 * (1.0 - share));
    let is_within = here.distance(centre) < RADIUS;
    let in_drift = if is_within { gathered * dice.share() * 2.0 } else { 0.0 };
    (share - gathered * AREA + in_drift, dice)
}

fn whiteness(mask: &Texture, uv: Vec2) -> f32 {
    let pixel =
        |along: f32, count: u32| ((along.rem_euclid(1.0) * count as f32) as u32).min(count - 1);
    let at = pixel(uv.y, mask.height) as usize * mask.width as usize;
    let [r, g, b, a] = mask.levels[0].as_chunks::<4>().0[at + pixel(uv.x, mask.width) as usize];
    f32::from(r.max(g).max(b)) * f32::from(a) / (255.0 * 255.0)
}
