//! Cuts the top of a cell into triangles.

use glam::Vec2;

use super::outline::Edge;

/// The top of a cell: its corners, each as a place on the plan and a height.
pub(super) struct Top {
    points: [(Vec2, f32); 25],
    count: usize,
    is_square: bool,
}

impl Top {
    pub fn new(outline: &[Edge; 4]) -> Self {
        let mut top = Self { points: [(Vec2::ZERO, 0.0); 25], count: 0, is_square: false };
        let mut hub = (Vec2::ZERO, 0.0);
        for (side, edge) in outline.iter().enumerate() {
            let points = edge.points();
            for end in [points[0], points[points.len() - 1]] {
                hub = (hub.0 + end.at / 8.0, hub.1 + end.own as f32 / 8.0);
            }
            // Only at a neck does a side not end where the next begins.
            let is_shared = points[points.len() - 1].at == outline[(side + 1) % 4].points()[0].at;
            for rim in &points[..points.len() - usize::from(is_shared)] {
                top.push((rim.at, rim.own as f32));
            }
        }
        top.is_square = top.count == 4 && top.points().iter().all(|(at, _)| *at == at.floor());
        if !top.is_square {
            top.push((top.in_sight_of_every_side(hub.0), hub.1));
        }
        top
    }

    pub fn points(&self) -> &[(Vec2, f32)] {
        &self.points[..self.count]
    }

    /// A fan around the last point, which is the hub or the square's last corner.
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        let last = self.count - 1;
        (0..if self.is_square { 2 } else { last }).map(move |from| [last, from, (from + 1) % last])
    }

    /// Moves a point until it is well inside every side, so that no triangle of its fan folds over.
    fn in_sight_of_every_side(&self, mut hub: Vec2) -> Vec2 {
        const CLEARANCE: f32 = 0.04;
        let points = self.points();
        for _ in 0..16 {
            let start = hub;
            for (&(from, _), &(to, _)) in points.iter().zip(points[1..].iter().chain(points)) {
                let inward = (from - to).perp().normalize_or_zero();
                hub += inward * (CLEARANCE - inward.dot(hub - from)).max(0.0);
            }
            if hub == start {
                break;
            }
        }
        hub
    }

    fn push(&mut self, point: (Vec2, f32)) {
        self.points[self.count] = point;
        self.count += 1;
    }
}
