//! What shaders know of the frame as a whole. This mirrors `Frame` in `common.wgsl`.

use bytemuck::{Pod, Zeroable};
use dotglade_sim::FogKind;
use glam::{Vec3, Vec4};

use super::outdoors::Weather;
use super::projector::Projector;
use crate::stage::Stage;
use crate::stage::material_block::rule_number;
use crate::stage::table::Word;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FrameUniform {
    camera: [Word; 4],
    distance: [f32; 4],
    ambient: [f32; 3],
    seconds: f32,
    fog_color: [f32; 4],
    fog_plane: [f32; 4],
    fog_bands: f32,
    fog_dither: f32,
    edge_rule: u32,
    edge_strength: f32,
    texels: [f32; 2],
    pixels: [f32; 2],
    corner: [f32; 2],
    pixels_per_texel: f32,
    pub debug_view: u32,
    pub lights: u32,
    pub sun_count: u32,
    pub local_count: u32,
    pub bins: u32,
    pub bin_columns: u32,
    pub bin_size: u32,
    pub palette: u32,
    pub palette_count: u32,
    pub outline_styles: u32,
    pub outline_margin: i32,
    pub holes: u32,
    pub hole_count: u32,
    pub flood_area: [[i32; 2]; 2],
    pub weather: Weather,
}

impl FrameUniform {
    /// The public fields, which say where things are in the frame table, are left at zero.
    pub fn new(stage: &Stage, view: &Projector) -> Self {
        let (viewport, camera) = (&stage.viewport, &stage.eye.camera);
        let forward = viewport.axes.forward;
        let distance = forward.extend(-forward.dot(viewport.eye));
        let fog = stage.eye.fog.unwrap_or_default();
        let fog_color = stage.eye.fog.map(|fog| fog.color.unwrap_or(camera.background).to_linear());
        let measure = if fog.kind == FogKind::Height { Vec3::Y.extend(0.0) } else { distance };
        let thickening =
            Some(fog.end - fog.start).filter(|length| length.abs() > 1e-4).unwrap_or(1e-4);
        Self {
            camera: view.words(),
            distance: distance.into(),
            ambient: camera.ambient.to_linear().truncate().into(),
            seconds: stage.seconds as f32,
            fog_color: fog_color.unwrap_or_default().into(),
            fog_plane: ((measure - Vec4::W * fog.start) / thickening).into(),
            fog_bands: fog.bands.into(),
            fog_dither: fog.dither,
            edge_rule: rule_number(camera.edge_rule),
            edge_strength: camera.edge_strength,
            texels: viewport.texels.as_vec2().into(),
            pixels: viewport.window.as_vec2().into(),
            corner: viewport.corner.into(),
            pixels_per_texel: viewport.pixels_per_texel,
            ..Self::default()
        }
    }
}
