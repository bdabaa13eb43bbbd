//! Colliders as lines, for debugging and for the editor.

use dotglade_assets::Color;
use dotglade_ecs::Entity;
use dotglade_sim::DebugDisplay;
use glam::Vec3;
use rapier3d::parry::shape::TypedShape;

use crate::Collision;
use crate::space::{Piece, Role};

/// How many lines make a circle.
const SIDES: u32 = 24;

impl Collision {
    /// Draws every collider: scenery in green, bodies in orange, characters in blue and triggers
    /// in yellow.
    pub fn show(&self, debug: &mut DebugDisplay) {
        self.lines(None, |from, to, color| debug.line(from, to, color));
    }

    /// Gives the lines, in the world, of one entity's collider or character. `None` gives all.
    #[doc(hidden)]
    pub fn lines(&self, entity: Option<Entity>, mut each: impl FnMut(Vec3, Vec3, Color)) {
        let mut draw = |piece: &Piece| {
            let placed = self.space.holder(piece);
            let color = Color::hex(match placed.traits.role {
                Role::Trigger => 0xffe14d,
                Role::Character => 0x4dc3ff,
                Role::Solid if placed.is_scenery() => 0x5cf27a,
                Role::Solid => 0xff8c3a,
            });
            outline(piece, &mut |from, to| each(piece.pose * from, piece.pose * to, color));
        };
        match entity {
            None => self.space.pieces().for_each(draw),
            Some(entity) => {
                let keys = self.space.of(entity).into_iter().flat_map(|placed| &placed.pieces);
                keys.for_each(|&key| draw(self.space.piece(key)));
            }
        }
    }
}

fn outline(piece: &Piece, line: &mut dyn FnMut(Vec3, Vec3)) {
    let (points, ends) = match piece.shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => cuboid.to_outline(),
        TypedShape::Ball(ball) => ball.to_outline(SIDES),
        TypedShape::Capsule(capsule) => capsule.to_outline(SIDES),
        TypedShape::Cylinder(cylinder) => cylinder.to_outline(SIDES),
        TypedShape::ConvexPolyhedron(hull) => {
            // The other edges cut faces into triangles.
            let mut edges = hull.edges_adj_to_face().to_vec();
            edges.sort_unstable();
            edges.dedup();
            let ends = edges.iter().map(|&edge| hull.edges()[edge as usize].vertices);
            (hull.points().to_vec(), ends.collect())
        }
        TypedShape::TriMesh(mesh) => {
            let sides = mesh.indices().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
            let mut ends: Vec<_> = sides.map(|[a, b]| [a.min(b), a.max(b)]).collect();
            ends.sort_unstable();
            ends.dedup();
            (mesh.vertices().to_vec(), ends)
        }
        _ => return,
    };
    ends.iter().for_each(|&[from, to]| line(points[from as usize], points[to as usize]));
}
