//! What the preview is lent for each frame, so that it can be worked on.

use dotglade_assets::Color;
use dotglade_ecs::{Entity, World};
use dotglade_outdoors::TimeOfDay;
use dotglade_sim::editing::from_degrees;
use dotglade_sim::{
    Camera, Fog, FogKind, Hidden, Outline, PointLight, Snap, SpotLight, Sun, Transform, Transient,
    UiNode,
};

use super::extent::place_of;
use super::grid;
use super::orbit::{Orbit, axis_of, focal_distance};
use super::pen::SELECTED;
use crate::Session;

/// About how wide the selection's outline is, in the window's pixels.
const OUTLINE_PIXELS: f32 = 2.5;

pub(super) struct Staging {
    pub shows_grid: bool,
    pub shows_fog: bool,
    pub shows_interface: bool,
    pub is_full_resolution: bool,
    /// For the sun, the grid and the axes. They have nothing but what they are lent.
    props: Option<[Entity; 3]>,
}

impl Default for Staging {
    fn default() -> Self {
        Self {
            shows_grid: true,
            shows_fog: true,
            shows_interface: false,
            is_full_resolution: false,
            props: None,
        }
    }
}

/// The camera that the game would draw with.
pub(super) fn scene_camera(world: &World) -> Option<(Entity, &Camera)> {
    world.query::<&Camera>().find(|(_, camera)| camera.active)
}

impl Staging {
    pub fn lend(&mut self, session: &mut Session, orbit: &Orbit, outlines: bool) {
        let [sun, cells, axes] = *self.props.get_or_insert_with(|| {
            let game = session.game_mut();
            grid::provide(&mut game.assets);
            // Aside, so that the scene's entities have the order that they would have in the game.
            game.world.set_spawning_aside(true);
            let props = [(); 3].map(|()| game.world.spawn((Transient, Snap::NEVER)));
            game.world.set_spawning_aside(false);
            props
        });
        self.lend_camera(session, orbit);
        if !has_light(&session.game().world) {
            session.lend(sun, Transform::IDENTITY.with_rotation(from_degrees([-60.0, 5.0, 0.0])));
            session.lend(sun, Sun::default());
        }
        if self.shows_grid {
            for (entity, (place, model, material)) in
                [cells, axes].into_iter().zip(grid::parts(orbit))
            {
                session.lend(entity, place);
                session.lend(entity, model);
                session.lend(entity, material);
            }
        }
        if outlines {
            outline_selection(session);
        }
        if !self.shows_interface {
            hide_interface(session);
        }
    }

    fn lend_camera(&self, session: &mut Session, orbit: &Orbit) {
        let (world, eye) = (&session.game().world, session.editor_camera());
        let own = scene_camera(world);
        let mut camera = orbit.camera(own.map_or_else(Camera::default, |(_, own)| own.clone()));
        camera.pixelated &= !self.is_full_resolution;
        let fog =
            own.filter(|_| self.shows_fog).and_then(|(entity, _)| fog_for(world, entity, orbit));
        session.lend(eye, orbit.transform());
        session.lend(eye, camera);
        if let Some(fog) = fog {
            session.lend(eye, fog);
        }
    }
}

/// A camera's fog, moved so that it lies as far behind the editor's subject as behind its own.
fn fog_for(world: &World, camera: Entity, orbit: &Orbit) -> Option<Fog> {
    let fog = *world.get::<Fog>(camera)?;
    let place = place_of(world, camera);
    let ahead = focal_distance(&place);
    // The pivot leaves the ground in a pan, and the fog must not go with it.
    let slant = orbit.forward().y;
    let to_ground = (axis_of(&place).at(ahead).y - orbit.pivot.y) / slant;
    let farther = orbit.distance() + if slant < -0.1 { to_ground } else { 0.0 } - ahead;
    Some(match fog.kind {
        FogKind::Distance => fog.with_start(fog.start + farther).with_end(fog.end + farther),
        _ => fog,
    })
}

fn has_light(world: &World) -> bool {
    !(world.column::<Sun>().is_empty()
        && world.column::<PointLight>().is_empty()
        && world.column::<SpotLight>().is_empty()
        && world.column::<TimeOfDay>().is_empty())
}

fn outline_selection(session: &mut Session) {
    let width = (OUTLINE_PIXELS / session.game().viewport().pixels_per_texel()).round().max(1.0);
    let color = Color::from_bytes(SELECTED.to_array());
    let outline = Outline::default().with_color(color).with_width(width).with_through_walls(true);
    for key in session.selection().to_vec() {
        if let Some(entity) = session.entity(key) {
            session.lend(entity, outline);
        }
    }
}

/// A menu would cover the world. It shows all the same while any node is selected.
fn hide_interface(session: &mut Session) {
    if session.selection().iter().any(|&key| session.get::<UiNode>(key).is_some()) {
        return;
    }
    let world = &session.game().world;
    let is_top = |entity| world.parent(entity).is_none_or(|it| world.get::<UiNode>(it).is_none());
    let nodes = world.query::<&UiNode>().map(|(entity, _)| entity);
    for entity in nodes.filter(|&entity| is_top(entity)).collect::<Vec<_>>() {
        session.lend(entity, Hidden);
    }
}
