//! The brush that shapes and paints terraces, and sows grass.

mod options;
mod spot;
mod stroke;

use dotglade_outdoors::{Grass, Terrain};
use egui::{Color32, Pos2, Shape};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::extent::lineage;
use super::lens::Lens;
use super::pen::{HOT, Pen};
use crate::Session;
use spot::Spot;
use stroke::{Effect, Stroke, footprint, height, on_plan};

const LARGEST: u32 = 32;

pub(super) struct Brush {
    effect: Effect,
    /// The kind of ground that was painted last.
    kind: char,
    /// Its width in cells.
    size: u32,
}

impl Default for Brush {
    fn default() -> Self {
        Self { effect: Effect::default(), kind: '=', size: 3 }
    }
}

impl Brush {
    pub fn grow(&mut self, cells: i32) {
        self.size = self.size.saturating_add_signed(cells).clamp(1, LARGEST);
    }

    pub fn paint_cursor(&self, pen: &Pen, session: &Session, pointer: Pos2) {
        let Some(spot) = Spot::under(session, &pen.lens, pointer) else { return };
        if let Some(terrain) = session.get::<Terrain>(spot.key) {
            paint_footprint(pen, terrain, &spot, self.size, Color32::WHITE);
        }
    }

    pub fn begin(
        &self,
        lens: &Lens,
        session: &mut Session,
        pressed: Pos2,
        is_reversed: bool,
    ) -> Option<BrushDrag> {
        let effect = if is_reversed { self.effect.reversed() } else { self.effect };
        let Some(spot) = Spot::under(session, lens, pressed) else {
            dress_body(session, lens, pressed, effect);
            return None;
        };
        let terrain = session.get::<Terrain>(spot.key)?;
        let stroke = Stroke::new(terrain, effect, self.size, on_plan(terrain, spot.local.xz()));
        let drift =
            spot.level_with(lens, pressed).map_or(Vec3::ZERO, |level| spot.local - level.local);
        Some(BrushDrag { spot, drift, effect, size: self.size, stroke })
    }
}

/// What is not a terrain has no cells, so grass covers it all or none of it.
fn dress_body(session: &mut Session, lens: &Lens, pressed: Pos2, effect: Effect) -> Option<()> {
    let entity = session.game().pick(lens.pixel(pressed))?.entity;
    let (key, world) = (session.key_of(entity)?, &session.game().world);
    let density = lineage(world, entity).find_map(|it| world.get::<Grass>(it)).map(|it| it.density);
    match effect {
        Effect::Sow if density.is_none_or(|density| density == 0.0) => {
            session.update::<Grass>(key, |grass| grass.density = Grass::default().density);
        }
        Effect::Mow if density.is_some() => {
            session.update::<Grass>(key, |grass| grass.density = 0.0)
        }
        Effect::Sow | Effect::Mow => {}
        _ => session.say("Only a Terrain can be shaped and painted"),
    }
    Some(())
}

pub(super) struct BrushDrag {
    spot: Spot,
    /// How far from the pointer the stroke began, if that was on a cliff.
    drift: Vec3,
    effect: Effect,
    size: u32,
    stroke: Stroke,
}

impl BrushDrag {
    pub fn follow(&mut self, pen: &Pen, session: &mut Session, pointer: Pos2) {
        let (key, lens) = (self.spot.key, &pen.lens);
        session.drag(self.effect.step_name());
        // Ground that rises under the pointer would draw the brush toward the eye.
        let level = self
            .spot
            .level_with(lens, pointer)
            .map(|it| Spot { local: it.local + self.drift, ..it });
        let spot = match self.effect {
            Effect::Raise | Effect::Lower | Effect::Flatten => level,
            _ => self.spot.on_cells_of(&self.stroke.before, lens, pointer).or(level),
        };
        let Some(spot) = spot else { return };
        let painted = &mut self.stroke;
        painted.reach(on_plan(&painted.terrain, spot.local.xz()));
        if session.get::<Terrain>(key).is_some_and(|terrain| *terrain != painted.terrain) {
            session.update::<Terrain>(key, |terrain| terrain.clone_from(&painted.terrain));
        }
        if self.effect == Effect::Sow && session.get::<Grass>(key).is_none() {
            session.add_component(key, "Grass");
        }
        paint_footprint(pen, &painted.terrain, &spot, self.size, HOT);
    }
}

/// Tints the cells that the brush covers, each at its own height, and draws their border.
fn paint_footprint(pen: &Pen, terrain: &Terrain, spot: &Spot, size: u32, color: Color32) {
    const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    /// The neighbour across the side that starts at each corner.
    const NEIGHBOURS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
    let grid = terrain.size().as_ivec2();
    let cells = footprint(on_plan(terrain, spot.local.xz()), size);
    let cells: Vec<_> =
        cells.filter(|cell| (cell.cmpge(IVec2::ZERO) & cell.cmplt(grid)).all()).collect();
    let (mut tint, mut border) = (egui::Mesh::default(), Vec::new());
    for &cell in &cells {
        let level = height(terrain, cell);
        let corners = CORNERS.map(|corner| {
            let flat = (cell.as_vec2() + corner - grid.as_vec2() / 2.0) * terrain.cell_size;
            let local = Vec3::new(flat.x, level.max(0.0) * terrain.step_height, flat.y);
            pen.lens.project(spot.place.transform_point3(local))
        });
        let [Some(a), Some(b), Some(c), Some(d)] = corners else { continue };
        let (corners, first) = ([a, b, c, d], tint.vertices.len() as u32);
        corners
            .into_iter()
            .for_each(|corner| tint.colored_vertex(corner, color.gamma_multiply(0.2)));
        tint.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        for (side, neighbour) in NEIGHBOURS.map(|way| cell + way).into_iter().enumerate() {
            if height(terrain, neighbour) != level || !cells.contains(&neighbour) {
                border.push(vec![corners[side], corners[(side + 1) % 4]]);
            }
        }
    }
    pen.painter.add(Shape::mesh(tint));
    border.into_iter().for_each(|side| pen.shaded(side, egui::Stroke::new(1.5, color)));
}
