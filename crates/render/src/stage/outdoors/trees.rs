//! Grows the mesh of a `Tree`.
//!
//! ```text
//! its indices: | the crown's lobes | the trunk | clumps |
//! ```
//!
//! The camera sees the lobes, under their leaves, and the trunk. Lights see the trunk and the
//! clumps, which fill the crown loosely and so dapple its shadow. Only the lobes have an alpha of 1,
//! so only they grow leaves.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, Weak};

use dotglade_assets::{Color, Mesh, ModelAsset};
use dotglade_outdoors::{Tree, TreeKind};
use glam::{Vec2, Vec3, Vec4, vec3};
use rustc_hash::FxHashMap;

use super::scatter::Dice;
use crate::stage::pool::Shared;

const SHAPES: u32 = 64;
/// How many of them trees with no seed take, which keeps a forest to a few draw calls.
const UNSEEDED_SHAPES: u32 = 7;
const BARK: Color = Color::hex(0x966a48);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Species {
    pub kind: TreeKind,
    seed: u32,
    /// Of the leaves and of the bark.
    colors: [[u8; 4]; 2],
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Grown {
    pub species: Species,
    pub model: Shared<ModelAsset>,
    /// The indices of the trunk.
    pub trunk: [u32; 2],
}

/// The trees that some look still has.
#[derive(Default)]
pub(crate) struct Nursery {
    trees: FxHashMap<Species, (Weak<ModelAsset>, [u32; 2])>,
    sweep_at: usize,
}

impl Nursery {
    pub fn grow(&mut self, tree: &Tree, birthmark: u32) -> Grown {
        let green = Color::hex(match tree.kind {
            TreeKind::Pine => 0x3a805c,
            TreeKind::Bush => 0x47903f,
            _ => 0x3f8a43,
        });
        let species = Species {
            kind: tree.kind,
            seed: tree.seed.map_or(birthmark % UNSEEDED_SHAPES, |seed| seed % SHAPES),
            colors: [tree.color.unwrap_or(green), tree.bark.unwrap_or(BARK)].map(Color::to_bytes),
        };
        let known = self.trees.get(&species);
        let known = known.and_then(|(model, trunk)| Some((model.upgrade()?, *trunk)));
        let (model, trunk) = known.unwrap_or_else(|| {
            if self.trees.len() >= self.sweep_at {
                self.trees.retain(|_, (model, _)| model.strong_count() > 0);
                self.sweep_at = self.trees.len() * 2 + 16;
            }
            let (model, trunk) = build(&species);
            self.trees.insert(species, (Arc::downgrade(&model), trunk));
            (model, trunk)
        });
        Grown { species, model: Shared(model), trunk }
    }
}

/// A ball that is a little flat, or a cone that stands on its centre.
#[derive(Clone, Copy)]
struct Lobe {
    centre: Vec3,
    radius: f32,
    cone_height: Option<f32>,
}

const FLATNESS: Vec3 = vec3(1.0, 0.8, 1.0);

impl Lobe {
    fn ball(centre: Vec3, radius: f32) -> Self {
        Self { centre, radius, cone_height: None }
    }

    /// The point and the normal, at an angle around it and a share of the way from top to bottom.
    fn surface(&self, around: Vec2, down: f32) -> (Vec3, Vec3) {
        let outward = vec3(around.x, 0.0, around.y);
        let Some(height) = self.cone_height else {
            let normal = outward * (down * PI).sin() + Vec3::Y * (down * PI).cos();
            return (self.centre + normal * self.radius * FLATNESS, normal);
        };
        // The last stretch closes the underside.
        let along = (down / 0.8).min(1.0);
        let bough = (around.to_angle() * 7.0 + self.centre.y * 5.0).cos() * along * along;
        let width = if down > 0.9 { 0.0 } else { along.powf(1.4) * (1.0 + bough * 0.13) };
        // A tier is dark under the one above, and catches the light at its tips.
        let rise = if down > 0.9 { -2.0 } else { along * along * 2.1 - 0.85 + bough * 0.25 };
        let normal = outward * 0.8 + Vec3::Y * rise;
        let place =
            outward * width * self.radius + Vec3::Y * (height * (1.0 - along) - bough * 0.1);
        (self.centre + place, normal.normalize())
    }

    fn buries(&self, point: Vec3) -> bool {
        self.cone_height.is_none()
            && ((point - self.centre) / FLATNESS).length() < self.radius - 0.08
    }
}

fn ring_of_lobes(
    dice: &mut Dice,
    count: u32,
    [reach, height, radius]: [f32; 3],
) -> impl Iterator<Item = Lobe> {
    let start = dice.share();
    (0..count).map(move |k| {
        let around =
            Vec2::from_angle((start + (k as f32 + dice.share() * 0.5) / count as f32) * TAU);
        let at = around * reach * dice.between(0.85, 1.15);
        let centre = vec3(at.x, height + dice.between(-0.35, 0.35) * radius, at.y);
        Lobe::ball(centre, radius * dice.between(0.8, 1.15))
    })
}

fn crown(kind: TreeKind, dice: &mut Dice) -> Vec<Lobe> {
    let mut lobes = Vec::new();
    match kind {
        TreeKind::Pine => {
            let (top, wide) = (dice.between(5.5, 6.1), dice.between(1.7, 2.0));
            lobes.extend((0..5).map(|tier| {
                let up = tier as f32 / 4.0;
                let centre = dice.offset() * 0.07 + Vec3::Y * (1.85 + (top - 1.85) * up.powf(0.9));
                let cone_height = Some(1.9 - up * 0.6);
                Lobe { centre, radius: wide * (1.0 - up * 0.74), cone_height }
            }));
        }
        TreeKind::Bush => {
            lobes.push(Lobe::ball(Vec3::Y * 0.48, dice.between(0.55, 0.65)));
            lobes.extend(ring_of_lobes(dice, 4, [0.55, 0.25, 0.42]));
        }
        _ => {
            let height = dice.between(2.9, 3.4);
            lobes.push(Lobe::ball(Vec3::Y * (height + 0.6), 1.45));
            lobes.extend(ring_of_lobes(dice, 6, [1.7, height, 0.9]));
            lobes.extend(ring_of_lobes(dice, 4, [1.2, height + 1.1, 0.9]));
            lobes.extend(ring_of_lobes(dice, 1, [0.25, height + 1.6, 0.9]));
        }
    }
    lobes
}

fn build(species: &Species) -> (Arc<ModelAsset>, [u32; 2]) {
    let dice = &mut Dice(species.seed.wrapping_mul(7919));
    let [green, bark] = species.colors.map(|color| Color::from_bytes(color).to_linear());
    let lobes = crown(species.kind, dice);
    let mut mesh = Mesh::default();
    for lobe in &lobes {
        let fineness = if lobe.cone_height.is_some() { [21, 5] } else { [10, 7] };
        let is_buried = |corners: [Vec3; 3]| {
            lobes.iter().any(|other| corners.into_iter().all(|corner| other.buries(corner)))
        };
        add_skin(&mut mesh, fineness, green.with_w(1.0), &is_buried, |around, down| {
            let (place, normal) = lobe.surface(around, down);
            // Each lobe takes on some of the whole crown's roundness, so that they read as one mass.
            let whole = (place - lobes[0].centre + Vec3::Y * 0.3).normalize_or(Vec3::Y);
            let share = if lobe.cone_height.is_some() { 0.0 } else { 0.42 };
            let is_tip = lobe.cone_height.is_some() && std::ptr::eq(lobe, &lobes[lobes.len() - 1]);
            let normal = if is_tip { normal.with_y(normal.y.max(0.6)) } else { normal };
            (place, normal.lerp(whole, share).normalize_or(Vec3::Y))
        });
    }
    let start = mesh.indices.len() as u32;
    add_trunk(&mut mesh, species.kind, &lobes, bark.with_w(0.0), dice);
    let trunk = [start, mesh.indices.len() as u32];
    for lobe in &lobes {
        add_clumps(&mut mesh, lobe, species.kind, dice);
    }
    (Arc::new(ModelAsset::from_mesh(mesh).expect("a tree is a valid mesh")), trunk)
}

/// A surface of sides around and rings from top to bottom, less the triangles that are buried.
fn add_skin(
    mesh: &mut Mesh,
    [sides, rings]: [u32; 2],
    color: Vec4,
    is_buried: &dyn Fn([Vec3; 3]) -> bool,
    surface: impl Fn(Vec2, f32) -> (Vec3, Vec3),
) {
    let first = mesh.positions.len() as u32;
    for (ring, side) in (0..=rings).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
        let around = Vec2::from_angle(side as f32 / sides as f32 * TAU);
        let (place, normal) = surface(around, ring as f32 / rings as f32);
        mesh.positions.push(place);
        mesh.normals.push(normal);
        mesh.colors.push(color);
    }
    for (ring, side) in (0..rings).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
        let [a, b] = [side, (side + 1) % sides].map(|side| first + ring * sides + side);
        for triangle in [[a, b, b + sides], [a, b + sides, a + sides]] {
            let corners @ [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
            if (b - a).cross(c - a).length() > 1e-5 && !is_buried(corners) {
                mesh.indices.extend(triangle);
            }
        }
    }
}

fn add_trunk(mesh: &mut Mesh, kind: TreeKind, lobes: &[Lobe], bark: Vec4, dice: &mut Dice) {
    let (top, girth, crook) = match kind {
        TreeKind::Bush => return,
        TreeKind::Pine => (Vec3::Y * 3.0, 0.22, Vec3::ZERO),
        _ => (lobes[0].centre, 0.27, dice.offset().with_y(0.0) * 0.3),
    };
    let spine = |up: f32| top * up + crook * (up * PI).sin();
    // It flares into roots, and goes on under the ground for the sake of slopes.
    add_skin(mesh, [10, 10], bark, &|_| false, |around, down| {
        let up = (1.0 - down).powi(2) * 1.06 - 0.06;
        let roots = 1.0 + (around.to_angle() * 5.0).cos() * 0.35;
        let radius =
            girth * (1.0 - up * 0.45 + (1.0 - up * 7.0).clamp(0.0, 1.2).powi(2) * roots * 0.7);
        let outward = vec3(around.x, 0.0, around.y);
        (spine(up) + outward * radius, outward)
    });
    for lobe in lobes.iter().skip(1).take(6).step_by(2).filter(|_| kind != TreeKind::Pine) {
        let fork = spine(dice.between(0.3, 0.45));
        add_skin(mesh, [6, 3], bark, &|_| false, |around, down| {
            let outward = vec3(around.x, 0.0, around.y);
            let sag = Vec3::Y * (down * PI).sin() * 0.15;
            (lobe.centre.lerp(fork, down) - sag + outward * (0.09 + down * 0.08), outward)
        });
    }
}

fn add_clumps(mesh: &mut Mesh, lobe: &Lobe, kind: TreeKind, dice: &mut Dice) {
    let (radius, thickness) = match kind {
        TreeKind::Pine => (0.24, 9.0),
        TreeKind::Bush => (0.22, 40.0),
        _ => (0.33, 10.0),
    };
    // A solid heart keeps the middle of the shadow calm.
    let share = if lobe.cone_height.is_some() { 0.8 } else { 0.5 };
    let heart = Lobe { radius: lobe.radius * share, ..*lobe };
    add_skin(mesh, [7, 5], Vec4::ZERO, &|_| false, |around, down| heart.surface(around, down));
    for _ in 0..(lobe.radius * lobe.radius * thickness).ceil() as u32 {
        let around = Vec2::from_angle(dice.share() * TAU);
        let (place, _) = lobe.surface(around, dice.between(-0.8, 1.0).acos() / PI);
        let middle = lobe.centre + Vec3::Y * lobe.cone_height.unwrap_or(0.0) * 0.2;
        let centre = place.move_towards(middle, radius * dice.between(0.55, 1.3));
        add_skin(mesh, [5, 3], Vec4::ZERO, &|_| false, |around, down| {
            Lobe::ball(centre, radius).surface(around, down)
        });
    }
}
