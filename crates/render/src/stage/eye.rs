//! The camera that draws this frame, with the assets that it names.

use std::collections::BTreeMap;

use dotglade_assets::{Assets, Lens, ModelAsset, Palette, Texture};
use dotglade_ecs::Entity;
use dotglade_sim::{
    Camera, CameraRig, Complaint, Fog, PixelScale, PostPass, PostStage, Projection, Shake,
    Transform,
};
use glam::{Affine3A, UVec2, Vec3, Vec3A};

use super::batch::Textures;
use super::changes::Columns;
use super::holds_nan;
use super::looks::or_placeholder;
use super::pool::Shared;
use super::table::Word;
use super::watched::Watched;
use crate::Viewport;
use crate::program::{Program, ProgramKind};

/// In perspective, and with no rig to go by, a shake has its strength this far ahead.
const SHAKEN_DISTANCE: f32 = 10.0;

type Images = BTreeMap<String, Watched<Texture>>;

/// One of the camera's post passes, ready to run.
pub(crate) struct Post {
    pub program: Shared<Program>,
    pub stage: PostStage,
    pub params: Vec<Word>,
    pub textures: Textures,
}

#[derive(Default)]
pub(crate) struct Eye {
    /// `None` when no camera is active, and a default one that looks at the origin stands in.
    pub entity: Option<Entity>,
    pub camera: Camera,
    pub fog: Option<Fog>,
    pub palette: Option<Watched<Palette>>,
    pub posts: Vec<Post>,
    /// Keeps what the passes name loaded, broken or not, so that a mended file is noticed.
    held: Vec<(Watched<Program>, Images)>,
    assets_seen: Option<u64>,
}

impl Eye {
    pub(super) fn sync(
        &mut self,
        columns: &Columns,
        assets: &mut Assets,
        window: UVec2,
        complaints: &mut Vec<Complaint>,
    ) -> Viewport {
        let world = columns.world;
        let found = world.query::<&Camera>().find(|(_, camera)| camera.active);
        let stand_in = Camera::default();
        self.entity = found.map(|(entity, _)| entity);
        let entity = self.entity;
        let mut refuse = |component, cause: &str| {
            let complaint = |entity| Complaint { entity, component, cause: cause.to_owned() };
            complaints.extend(entity.map(complaint));
        };
        let mut camera = found.map_or(&stand_in, |(_, camera)| camera);
        if holds_nan(camera) || camera.texels_per_unit.is_infinite() || camera.fov.is_infinite() {
            refuse("Camera", "a default one stands in, because a number is NaN or infinite");
            camera = &stand_in;
        }
        self.fog = entity.and_then(|entity| world.get::<Fog>(entity)).copied();
        if self.fog.take_if(|fog| holds_nan(fog) || fog.start.is_infinite()).is_some() {
            refuse("Fog", "it is not drawn, because a number is NaN or infinite");
        }
        if entity.is_some_and(|entity| !columns.interpolated(entity.index()).is_finite()) {
            refuse("Transform", "the camera's place is NaN or infinite");
        }
        let mut complain = |cause| {
            complaints.extend(entity.map(|entity| Complaint { entity, component: "Camera", cause }))
        };

        if *camera != self.camera || self.assets_seen != Some(assets.generation()) {
            self.camera.clone_from(camera);
            let in_passes =
                camera.passes.iter().flat_map(|pass| pass.textures.values().chain([&pass.shader]));
            if camera.palette.iter().chain(in_passes).any(|path| path.as_str().is_empty()) {
                complain(
                    "its palette, or the shader or a texture of a pass, has no path".to_owned(),
                );
            }
            self.palette = camera.palette.as_ref().map(|path| Watched::load(assets, path));
            self.load_passes(&camera.passes, assets, &mut complain);
            self.assets_seen = Some(assets.generation());
        }

        let Some(index) = entity.map(|entity| entity.index()) else {
            return Viewport::new(camera, &stand_in_place(), window);
        };
        let place = columns.interpolated(index);
        match camera.model_camera.map(|number| in_model(number, index, camera, columns, assets)) {
            Some(Ok((camera, node))) => return view(&camera, place * node, index, columns, window),
            Some(Err(cause)) => complain(cause),
            None => {}
        }
        view(camera, place, index, columns, window)
    }

    fn load_passes(
        &mut self,
        passes: &[PostPass],
        assets: &mut Assets,
        complain: &mut dyn FnMut(String),
    ) {
        self.posts.clear();
        self.held.clear();
        for pass in passes {
            let shader = Watched::<Program>::load(assets, &pass.shader);
            let images = pass
                .textures
                .iter()
                .map(|(name, path)| (name.clone(), Watched::load(assets, path)));
            let images = images.collect();
            match &shader.value {
                Some(program) if program.kind == ProgramKind::Post => {
                    let slots = program.inputs.texture_slots(&images, complain);
                    let custom = slots.map(|slot| slot.map(|image| Shared(or_placeholder(&image))));
                    self.posts.push(Post {
                        program: Shared::of(program),
                        stage: pass.stage,
                        params: program.inputs.block(&pass.params, complain),
                        textures: Textures { custom, ..Textures::default() },
                    });
                }
                Some(_) => complain(format!(
                    "\"{}\" has no `post` hook, so it cannot be a pass",
                    pass.shader
                )),
                None => {}
            }
            self.held.push((shader, images));
        }
    }
}

/// What the camera with that index sees, with its lock and its shake.
fn view(
    camera: &Camera,
    mut place: Affine3A,
    index: usize,
    columns: &Columns,
    window: UVec2,
) -> Viewport {
    let world = columns.world;
    let scale = world.resource::<PixelScale>().and_then(|scale| scale.0);
    let steady = Viewport::at_scale(camera, &place, window, scale);
    let (Some(entity), mut shift) = (world.entity_at(index), Vec3::ZERO) else { return steady };
    let rig = world.get::<CameraRig>(entity);
    let target = rig.and_then(CameraRig::locked_to).filter(|&target| world.contains(target));
    if let (Some(target), Some(grid)) = (target, steady.grid()) {
        let exact = Vec3::from(columns.interpolated(target.index()).translation);
        shift += grid.snap(exact) - exact;
    }
    if let Some(jolt) = world.get::<Shake>(entity).map(Shake::offset) {
        let distance = rig.map_or(SHAKEN_DISTANCE, |rig| rig.distance);
        let texel = 1.0 / steady.density_at(steady.eye + steady.axes.forward * distance);
        // At full resolution a jolt is as large as it would be in texels.
        let rows = steady.picture.y as f32 / camera.resolution.max(1) as f32;
        let unit = texel * if camera.pixelated { 1.0 } else { rows };
        shift += (steady.axes.right * jolt.x + steady.axes.up * jolt.y) * unit;
    }
    if shift == Vec3::ZERO || !shift.is_finite() {
        return steady;
    }
    place.translation += Vec3A::from(shift);
    Viewport::at_scale(camera, &place, window, scale)
}

pub(super) fn stand_in_place() -> Affine3A {
    Transform::at(40.0, 32.66, 40.0).looking_at(Vec3::ZERO).to_affine()
}

/// The camera with the lens of one in the entity's model, and that one's place in the model.
fn in_model(
    number: u32,
    index: usize,
    camera: &Camera,
    columns: &Columns,
    assets: &mut Assets,
) -> Result<(Camera, Affine3A), String> {
    let path =
        &columns.models.get(index).ok_or("model_camera needs a Model on the same entity")?.path;
    let model = Watched::<ModelAsset>::load(assets, path)
        .value
        .ok_or(format!("\"{path}\" did not load"))?;
    let inner = model.cameras.get(number as usize).ok_or_else(|| {
        format!("\"{path}\" has no camera {number}: it has {}, counted from 0", model.cameras.len())
    })?;
    let posed = columns.poses.get(index).and_then(|posed| posed.nodes.get(inner.node)).copied();
    let node = posed.unwrap_or_else(|| {
        let ancestors = std::iter::successors(Some(inner.node), |&node| model.nodes[node].parent);
        ancestors.fold(Affine3A::IDENTITY, |below, node| model.nodes[node].rest.to_affine() * below)
    });
    let scale = columns.interpolated(index).y_axis.length();
    let camera = match inner.lens {
        Lens::Perspective { vertical_fov } => camera
            .clone()
            .with_projection(Projection::Perspective)
            .with_fov(vertical_fov.to_degrees()),
        Lens::Orthographic { half_height } => {
            (camera.clone().with_projection(Projection::Orthographic))
                .with_texels_per_unit(camera.resolution as f32 / (2.0 * half_height * scale))
        }
    };
    Ok((camera, node))
}
