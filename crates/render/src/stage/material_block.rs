//! Joins a `Material` with one of a model's own surfaces, into what `material.wgsl` reads.

use dotglade_assets::{
    AlphaMode, Crossing, Mesh, Sampler, Surface, Texture, TextureUse, Topology, Wrap,
};
use dotglade_sim::{Blend, Cull, EdgeRule, Material};
use glam::{Affine2, Mat2, Vec2, Vec4, Vec4Swizzles};

use super::batch::Batch;
use super::table::{Word, floats};

const MAX_RAMP: usize = 16;
const RULE_OF_CAMERA: u32 = 4;

/// The number by which the shaders know a rule.
pub(crate) fn rule_number(rule: EdgeRule) -> u32 {
    match rule {
        EdgeRule::Light => 1,
        EdgeRule::Ramp => 2,
        EdgeRule::None => 3,
        _ => 0,
    }
}

/// One part's surface, with the material laid over it.
pub(super) struct Finish<'a> {
    pub material: &'a Material,
    pub surface: &'a Surface,
    pub mesh: &'a Mesh,
    /// The material's texture, which takes the place of the surface's.
    pub replacement: Option<&'a TextureUse>,
}

impl Finish<'_> {
    pub fn color_texture(&self) -> Option<&TextureUse> {
        self.replacement.or(self.surface.texture.as_ref())
    }

    /// A material's own glow covers the whole surface, so it is not masked by the model's texture.
    pub fn glow_texture(&self) -> Option<&TextureUse> {
        let own_glow = self.material.emissive.to_linear().truncate().max_element() > 0.0;
        self.surface.emissive_texture.as_ref().filter(|_| !own_glow)
    }

    pub fn blend(&self) -> Blend {
        self.material.blend.unwrap_or(match self.surface.alpha {
            _ if self.material.color.to_array()[3] < 1.0 => Blend::Alpha,
            AlphaMode::Blend => Blend::Alpha,
            AlphaMode::Opaque if self.replacement.is_none() => Blend::Opaque,
            _ => Blend::Cutout,
        })
    }

    pub fn is_transparent(&self) -> bool {
        !matches!(self.blend(), Blend::Opaque | Blend::Cutout)
    }

    pub fn cull(&self) -> Cull {
        self.material.cull.unwrap_or(if self.surface.double_sided {
            Cull::None
        } else {
            Cull::Back
        })
    }

    /// `None` leaves the rule to the camera.
    pub fn edge_rule(&self) -> Option<EdgeRule> {
        let has_no_faces = self.mesh.topology != Topology::Triangles;
        let rule = self.material.edges.filter(|_| !has_no_faces);
        rule.or((self.is_transparent() || has_no_faces).then_some(EdgeRule::None))
    }

    fn cutoff(&self) -> f32 {
        /// Keeps the clear parts of a transparent surface out of its outline and the depth buffer.
        const INVISIBLE: f32 = 0.004;
        match (self.surface.alpha, self.is_transparent()) {
            (AlphaMode::Mask(cutoff), true) => cutoff * self.material.color.to_array()[3],
            (AlphaMode::Mask(cutoff), false) if self.blend() == Blend::Cutout => cutoff,
            (_, true) => INVISIBLE,
            (_, false) => 0.5,
        }
    }

    /// `deform` says where the part's joints and morph targets are; `params` are its shader's.
    /// `cover` is the address of its grass, leaves or water.
    pub fn block(&self, deform: Word, cover: u32, params: &[Word]) -> Vec<Word> {
        let Self { material, surface, .. } = self;
        let ramp = &material.ramp[..material.ramp.len().min(MAX_RAMP)];
        let bands = if ramp.is_empty() { f32::from(material.bands) } else { ramp.len() as f32 };
        let masked_away = surface.emissive_texture.is_some() && self.glow_texture().is_none();
        let own_glow = if masked_away { glam::Vec3::ZERO } else { surface.emissive };
        let glow = own_glow + material.emissive.to_linear().truncate();
        let is_unlit = material.unlit || surface.unlit || self.mesh.normals.is_empty();
        // A texture that is read pixel by pixel is pixel art already, and its colours are chosen.
        let is_painterly = self.color_texture().is_some_and(|texture| texture.sampler.smooth_mag);
        let tones =
            if is_painterly && !is_unlit && bands > 0.0 { material.tones.into() } else { 0 };
        let flags =
            [is_unlit, material.receive_shadows, material.fades, self.blend() == Blend::Opaque];
        let flags = (0..).zip(flags).map(|(bit, set)| u32::from(set) << bit).sum::<u32>();
        let flags = flags | cover << 4;
        let [color_uv, glow_uv] = [self.color_texture(), self.glow_texture()]
            .map(|texture| texture.map_or(Affine2::IDENTITY, |texture| texture.transform));
        let mut block = vec![
            floats(surface.color * material.color.to_linear()),
            floats(glow.extend(self.cutoff())),
            floats([
                bands,
                material.hue_shift,
                material.dither,
                material.edge_strength.unwrap_or(-1.0),
            ]),
            [flags, self.edge_rule().map_or(RULE_OF_CAMERA, rule_number), ramp.len() as u32, tones],
            deform,
            floats(color_uv.matrix2.to_cols_array()),
            floats(glow_uv.matrix2.to_cols_array()),
            floats(Vec4::from((color_uv.translation, glow_uv.translation))),
        ];
        block.extend(ramp.iter().map(|color| floats(color.to_linear())));
        block.extend(params);
        block
    }
}

/// Whether the point where a ray crosses a part is drawn, by its batch and what [`Finish::block`]
/// wrote for it. What a shader's hooks cut away is not known here.
pub(super) fn is_drawn(batch: &Batch, block: &[Word], crossing: Crossing) -> bool {
    let is_culled = match batch.state.cull {
        Cull::None => false,
        Cull::Front => crossing.is_front,
        _ => !crossing.is_front,
    };
    let [color, glow, uv_columns, uv_offsets] =
        [0, 1, 5, 7].map(|at| Vec4::from(block[at].map(f32::from_bits)));
    let uv = Mat2::from_cols_array(&uv_columns.into()) * crossing.uv + uv_offsets.xy();
    let texture = batch.textures.color.as_ref();
    let painted = texture.map_or(1.0, |(image, sampler)| nearest_alpha(image, sampler, uv));
    !is_culled
        && (batch.state.blend == Blend::Opaque || color.w * crossing.alpha * painted >= glow.w)
}

fn nearest_alpha(image: &Texture, sampler: &Sampler, uv: Vec2) -> f32 {
    let pixel = |along: f32, wrap, count: u32| {
        let along = match wrap {
            Wrap::Repeat => along.rem_euclid(1.0),
            Wrap::Mirror => 1.0 - (along.rem_euclid(2.0) - 1.0).abs(),
            Wrap::Clamp => along,
        };
        ((along * count as f32) as u32).min(count - 1) as usize
    };
    let column = pixel(uv.x, sampler.wrap_u, image.width);
    let row = pixel(uv.y, sampler.wrap_v, image.height);
    f32::from(image.levels[0][(row * image.width as usize + column) * 4 + 3]) / 255.0
}
