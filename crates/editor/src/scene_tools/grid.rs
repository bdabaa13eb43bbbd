//! The ground grid. It is a model of lines, so that it lies behind things and cannot be picked.

use dotglade_assets::{Assets, Color, Mesh, ModelAsset, Topology};
use dotglade_sim::{Blend, Material, Model, Transform};
use glam::{Vec3, Vec4};

use super::orbit::Orbit;
use super::tidy::stepped;
use crate::theme;

/// No file can have these names.
const PATHS: [&str; 2] = ["<editor's grid>", "<editor's axes>"];
/// Cells from the middle to the rim, where it has faded away.
const RADIUS: i32 = 60;
/// Cells from one strong line to the next.
const BLOCK: i32 = 5;

/// Gives a game the grid's models.
pub(super) fn provide(assets: &mut Assets) {
    let plain = (-RADIUS..=RADIUS).flat_map(|line| {
        let color = Vec4::new(0.75, 0.78, 0.9, if line % BLOCK == 0 { 0.07 } else { 0.022 });
        [(Vec3::X, Vec3::Z * line as f32, color), (Vec3::Z, Vec3::X * line as f32, color)]
    });
    let axes = [0, 2].map(|axis| {
        let color = Color::from_bytes(theme::AXES[axis].to_array()).to_linear();
        (Vec3::AXES[axis], Vec3::ZERO, color.with_w(0.35))
    });
    for (path, mesh) in PATHS.into_iter().zip([fading(plain), fading(axes)]) {
        assets.insert(path, ModelAsset::from_mesh(mesh).expect("these lines are well formed"));
    }
}

/// Each line is its direction, its middle and its colour.
fn fading(lines: impl IntoIterator<Item = (Vec3, Vec3, Vec4)>) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.topology = Topology::Lines;
    for (way, middle, color) in lines {
        for along in (-RADIUS..=RADIUS).step_by(10) {
            let (place, index) = (middle + way * along as f32, mesh.positions.len() as u32);
            let strength = (2.0 - 2.0 * place.length() / RADIUS as f32).clamp(0.0, 1.0);
            mesh.positions.push(place);
            mesh.colors.push(color.with_w(color.w * strength));
            mesh.indices
                .extend((along > -RADIUS).then(|| [index - 1, index]).into_iter().flatten());
        }
    }
    mesh
}

/// The grid and the world's axes, with cells that suit the zoom.
pub(super) fn parts(orbit: &Orbit) -> [(Transform, Model, Material); 2] {
    let cell = (BLOCK as f32).powf((orbit.height / 45.0).log(BLOCK as f32).ceil().max(0.0));
    let below = orbit.pivot - orbit.forward() * orbit.pivot.y / orbit.forward().y.min(-0.3);
    let middle = below.map(|part| stepped(part, cell * BLOCK as f32));
    // A few texels farther from the eye, so that a floor hides it.
    let back = orbit.forward() * orbit.height / 120.0;
    let mut material = Material::new(Color::WHITE);
    (material.unlit, material.cast_shadows, material.fades) = (true, false, false);
    (material.blend, material.depth_write) = (Some(Blend::Alpha), Some(false));
    [(PATHS[0], middle), (PATHS[1], Vec3::ZERO)].map(|(path, middle)| {
        let place = Transform::IDENTITY
            .with_position(middle.with_y(0.0) + back)
            .with_scale(Vec3::splat(cell));
        (place, Model::new(path), material.clone())
    })
}
