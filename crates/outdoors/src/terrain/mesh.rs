//! The mesh of a block of cells.

use dotglade_assets::Mesh;
use glam::{IVec2, Vec3, Vec4};

use super::grid::{Grid, LEVEL};
use super::ground::Paint;
use super::top::Top;
use super::walls::Walls;

/// Every block is in the terrain's own space, so the vertices that two share are the same numbers.
pub(super) fn mesh_of(grid: &Grid, from: IVec2, to: IVec2) -> Mesh {
    let mut mesh = Mesh::default();
    let mut walls = Walls::new(grid);
    for at in (from.y..to.y).flat_map(|z| (from.x..to.x).map(move |x| IVec2::new(x, z))) {
        let cell = grid.cell(at);
        let Some(kind) = cell.kind else { continue };
        let level = (cell.height(IVec2::ZERO) + cell.height(IVec2::ONE)) / (2 * LEVEL);
        let paint = Paint::of(kind, &grid.terrain.legend).raised(level, grid.terrain.height_tint);
        let color = paint.top.to_linear().with_w(paint.grass);
        let outline = grid.outline(at);
        let top = Top::new(&outline);
        let corners = top.points().iter().map(|&(at, height)| grid.position(at, height));
        let first = add_vertices(&mut mesh, corners, grid.normal(&cell), color);
        mesh.indices.extend(top.triangles().flatten().map(|corner| first + corner as u32));

        for pair in outline.iter().flat_map(|edge| edge.points().windows(2)) {
            if pair.iter().any(|rim| rim.own > rim.other) {
                walls.hang(&mut mesh, [pair[0], pair[1]], &paint);
            }
        }
    }
    mesh
}

/// Returns the index of the first.
pub(super) fn add_vertices(
    mesh: &mut Mesh,
    positions: impl Iterator<Item = Vec3>,
    normal: Vec3,
    color: Vec4,
) -> u32 {
    let first = mesh.positions.len() as u32;
    mesh.positions.extend(positions);
    mesh.normals.resize(mesh.positions.len(), normal);
    mesh.colors.resize(mesh.positions.len(), color);
    first
}
