//! What each variant's pipeline is made of: entry points, constants, targets and states.

use dotglade_assets::Topology;
use dotglade_sim::{Blend, Cull};
use wgpu::{BlendComponent, BlendFactor, BlendState, CompareFunction};

use super::meshes::VERTEX_LAYOUTS;
use super::overlay::QUAD_LAYOUT;
use super::pipelines::{MeshPass, MeshVariant, ScreenBlend, ScreenVariant};
use super::targets::{COLOR, DEPTH, GEOMETRY, LINE_COLORS, MASK};
use crate::stage::batch::Role;

/// How far the depth pass pushes a face back, as a share of its change in depth over one texel.
/// It covers what two coplanar faces can differ by once their vertices are on the fine grid.
const COPLANAR_SLOPE: f32 = 0.04;

pub(super) struct Recipe {
    pub outdoors: bool,
    pub groups: usize,
    pub vertex: &'static str,
    pub vertex_buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    pub fragment: Option<&'static str>,
    pub constants: Vec<(&'static str, u8)>,
    pub targets: Vec<Option<wgpu::ColorTargetState>>,
    pub primitive: wgpu::PrimitiveState,
    pub depth: Option<wgpu::DepthStencilState>,
}

fn depth_state(
    writes: bool,
    compare: CompareFunction,
    slope_scale: f32,
) -> Option<wgpu::DepthStencilState> {
    Some(wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: wgpu::DepthBiasState { slope_scale, ..Default::default() },
    })
}

/// The blend state, and the `MIXING` of `mesh.wgsl`. The picture's own alpha is never changed.
fn blending(blend: Blend) -> (Option<BlendState>, u8) {
    let mix = |src_factor, dst_factor| BlendComponent {
        src_factor,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    };
    let (color, mixing) = match blend {
        Blend::Alpha => (mix(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha), 0),
        Blend::Add => (mix(BlendFactor::SrcAlpha, BlendFactor::One), 1),
        Blend::Multiply => (mix(BlendFactor::Dst, BlendFactor::Zero), 2),
        _ => (BlendComponent::REPLACE, 0),
    };
    (Some(BlendState { color, alpha: mix(BlendFactor::Zero, BlendFactor::One) }), mixing)
}

pub(super) fn mesh_recipe(variant: &MeshVariant) -> Recipe {
    let MeshVariant { ref state, pass, holes, clouds } = *variant;
    let (blend, mixing) = blending(state.blend);
    let plain = |formats: &[wgpu::TextureFormat]| {
        formats.iter().map(|&format| Some(format.into())).collect()
    };
    let nearer = CompareFunction::GreaterEqual;
    let own_test = if state.depth_test { nearer } else { CompareFunction::Always };
    let cuts = (state.cutout || holes).then_some("depth_fragment");
    // Points and lines can have no depth bias, so they are not in the depth pass.
    let has_faces = state.topology == Topology::Triangles;
    let solid = |entry, formats| (Some(entry), plain(formats), depth_state(true, nearer, 0.0));
    let (fragment, targets, depth) = match pass {
        MeshPass::Shadow => (cuts, vec![], depth_state(true, nearer, 0.0)),
        MeshPass::Depth | MeshPass::MirrorDepth => {
            (cuts, vec![], depth_state(true, nearer, -COPLANAR_SLOPE))
        }
        MeshPass::Opaque | MeshPass::OpaqueAfterDepth => {
            let writes = pass == MeshPass::Opaque || !has_faces;
            (
                Some("opaque_fragment"),
                plain(&[COLOR, GEOMETRY, LINE_COLORS]),
                depth_state(writes, nearer, 0.0),
            )
        }
        MeshPass::Late => {
            let target = wgpu::ColorTargetState { blend, ..COLOR.into() };
            (
                Some("transparent_fragment"),
                vec![Some(target)],
                depth_state(state.depth_write, own_test, 0.0),
            )
        }
        MeshPass::LateLines => (
            Some("transparent_lines_fragment"),
            plain(&[GEOMETRY, LINE_COLORS]),
            depth_state(true, own_test, 0.0),
        ),
        MeshPass::Mask => (Some("mask_fragment"), plain(&[MASK]), depth_state(true, nearer, 0.0)),
        MeshPass::Leaves => solid("leaf_fragment", &[COLOR, GEOMETRY, LINE_COLORS]),
        MeshPass::LeafMask => solid("leaf_mask_fragment", &[MASK]),
        MeshPass::Tufts => solid("tuft_fragment", &[COLOR]),
        MeshPass::Water => solid("water_fragment", &[COLOR]),
        MeshPass::Particles | MeshPass::MirrorParticles => solid("particle_fragment", &[COLOR]),
        MeshPass::MirrorLeaves => solid("mirrored_leaf_fragment", &[COLOR]),
        MeshPass::Mirror => solid("mirror_fragment", &[COLOR]),
        MeshPass::MirrorAfterDepth => {
            (Some("mirror_fragment"), plain(&[COLOR]), depth_state(!has_faces, nearer, 0.0))
        }
    };
    let (vertex, buffers) = match pass {
        MeshPass::Particles | MeshPass::MirrorParticles => ("particle_vertex", 0),
        MeshPass::Tufts => ("tuft_vertex", 1),
        MeshPass::Leaves | MeshPass::LeafMask | MeshPass::MirrorLeaves => ("leaf_vertex", 1),
        _ if state.skinned => ("skinned_vertex", 3),
        _ => ("rigid_vertex", 2),
    };
    let draws_sprites = buffers < 2;
    let growth = match state.role {
        Role::Grass => 1,
        Role::Leaves => 2,
        Role::Plain | Role::Water => 0,
    };
    let flags = [
        ("MORPHED", state.morphed),
        ("TEXTURED", state.textured),
        ("GLOWS", state.glows),
        ("CUTOUT", state.cutout),
        ("HOLES", holes),
        ("CLOUDS", clouds),
    ];
    Recipe {
        outdoors: pass.is_outdoors(),
        groups: match pass {
            MeshPass::Shadow => 2,
            MeshPass::Tufts | MeshPass::Water => 4,
            _ => 3,
        },
        vertex,
        vertex_buffers: &VERTEX_LAYOUTS[..buffers],
        fragment,
        constants: flags
            .map(|(name, on)| (name, u8::from(on)))
            .into_iter()
            .chain([("MIXING", mixing), ("GROWTH", growth)])
            .chain(pass.is_mirror().then_some(("MIRROR", 1)))
            .collect(),
        targets,
        primitive: wgpu::PrimitiveState {
            topology: match state.topology {
                Topology::Points => wgpu::PrimitiveTopology::PointList,
                Topology::Lines => wgpu::PrimitiveTopology::LineList,
                _ => wgpu::PrimitiveTopology::TriangleList,
            },
            cull_mode: match state.cull {
                _ if draws_sprites => None,
                Cull::None => None,
                Cull::Front => Some(wgpu::Face::Front),
                _ => Some(wgpu::Face::Back),
            },
            ..Default::default()
        },
        depth,
    }
}

pub(super) fn screen_recipe(variant: &ScreenVariant) -> Recipe {
    let blend = match variant.blend {
        ScreenBlend::Replace => None,
        ScreenBlend::Alpha => blending(Blend::Alpha).0,
        ScreenBlend::Premultiplied => Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    };
    let mut constants = vec![("ENCODES", u8::from(!variant.format.is_srgb()))];
    constants.extend(variant.after_upscale.then_some(("AFTER_UPSCALE", 1)));
    constants.extend(variant.clouds.then_some(("CLOUDS", 1)));
    Recipe {
        outdoors: false,
        groups: if variant.entry.is_some() { 4 } else { 2 },
        vertex: match variant.entry {
            None => "reset_tile",
            Some(_) if variant.draws_quads => "quad_vertex",
            Some(_) => "cover",
        },
        vertex_buffers: if variant.draws_quads { &QUAD_LAYOUT } else { &[] },
        fragment: variant.entry,
        constants,
        targets: vec![Some(wgpu::ColorTargetState { blend, ..variant.format.into() })],
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth: match variant.entry {
            None => depth_state(true, CompareFunction::Always, 0.0),
            Some(_) if variant.skips_background => depth_state(false, CompareFunction::Less, 0.0),
            Some(_) => None,
        },
    }
}
