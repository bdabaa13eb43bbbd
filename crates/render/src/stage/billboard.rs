//! Sprites that stand in the world.

use std::sync::{Arc, LazyLock};

use dotglade_assets::{Assets, Color, Mesh, ModelAsset, Texture, TextureUse};
use dotglade_sim::{Billboard, EdgeRule, Material, Sprite};
use glam::{Affine2, Affine3A, Mat3, UVec2, UVec4, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::geometry::whole_texture;
use super::looks::or_placeholder;
use super::watched::Watched;
use crate::viewport::{Axes, Grid};

/// The side, in texels, of a billboard whose sprite has no image.
const PLAIN_SIDE: f32 = 4.0;

/// One picture of a sprite. Floats are held as their bits, so that it can be part of a key.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Card {
    pub image: Option<Watched<Texture>>,
    source: UVec4,
    pivot: UVec2,
    tint: [u8; 4],
}

/// A card's size, and its pivot from the bottom left corner, in whole texels.
#[derive(Clone, Copy)]
pub(crate) struct CardShape {
    size: Vec2,
    pivot: Vec2,
}

/// What cards face.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Facing {
    pub axes: Axes,
    pub texels_per_unit: f32,
}

impl Card {
    pub fn new(sprite: &Sprite, billboard: &Billboard, assets: &mut Assets) -> Self {
        let image = sprite.path.as_ref().map(|path| Watched::load(assets, path));
        let size = image
            .as_ref()
            .map_or(Vec2::splat(PLAIN_SIDE), |image| size_of_image(&or_placeholder(image)));
        Self {
            image,
            source: sprite.source_rect(size).to_array().map(f32::to_bits).into(),
            pivot: billboard.pivot.to_array().map(f32::to_bits).into(),
            tint: sprite.color.to_bytes(),
        }
    }

    fn source(&self) -> Vec4 {
        self.source.to_array().map(f32::from_bits).into()
    }

    /// The entity's material, tinted by the sprite. A sprite has its own lines drawn in.
    pub fn material(&self, own: &Material) -> Material {
        let mut material =
            own.clone().with_cast_shadows(false).with_edges(own.edges.unwrap_or(EdgeRule::None));
        if self.tint != [255; 4] {
            material.color = Color::from_linear(
                own.color.to_linear() * Color::from_bytes(self.tint).to_linear(),
            );
        }
        material
    }

    pub fn texture(&self) -> Option<TextureUse> {
        let image = or_placeholder(self.image.as_ref()?);
        let [from, to] =
            [self.source().xy(), self.source().zw()].map(|corner| corner / size_of_image(&image));
        Some(TextureUse {
            transform: Affine2::from_scale_angle_translation(to - from, 0.0, from),
            ..whole_texture(image, false)
        })
    }

    pub fn shape(&self) -> CardShape {
        let size = (self.source().zw() - self.source().xy()).abs();
        let [across, down] = self.pivot.to_array().map(f32::from_bits);
        CardShape { size, pivot: (Vec2::new(across, 1.0 - down) * size).floor() }
    }
}

fn size_of_image(image: &Texture) -> Vec2 {
    UVec2::new(image.width, image.height).as_vec2()
}

impl CardShape {
    /// Where the unit square of [`card_model`] goes, for an entity at `place`.
    pub(super) fn matrix(
        &self,
        place: &Affine3A,
        facing: &Facing,
        grid: Option<&Grid>,
    ) -> Affine3A {
        let Axes { right, up, forward } = facing.axes;
        // Upright and stretched to make up for it, so that it does not lean into the wall behind.
        let rise = if up.y > 0.3 && right.y.abs() < 1e-4 { Vec3::Y / up.y } else { up };
        let [across, rise] = [right * place.x_axis.length(), rise * place.y_axis.length()]
            .map(|axis| axis / facing.texels_per_unit);
        let at = Vec3::from(place.translation);
        let corner =
            grid.map_or(at, |grid| grid.snap(at)) - across * self.pivot.x - rise * self.pivot.y;
        let toward_eye = -forward.reject_from(rise).normalize_or_zero();
        Affine3A::from_mat3_translation(
            Mat3::from_cols(across * self.size.x, rise * self.size.y, toward_eye),
            corner,
        )
    }
}

/// A unit square from the origin. Its normals point up, so that it is lit like the ground.
pub(super) fn card_model() -> &'static Arc<ModelAsset> {
    static MODEL: LazyLock<Arc<ModelAsset>> = LazyLock::new(|| {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        let mesh =
            Mesh::new(corners.map(|corner| corner.extend(0.0)).to_vec(), vec![0, 1, 2, 0, 2, 3])
                .with_normals(vec![Vec3::Y; 4])
                .with_uvs(corners.map(|corner| Vec2::new(corner.x, 1.0 - corner.y)).to_vec());
        Arc::new(ModelAsset::from_mesh(mesh).expect("a square is a valid mesh"))
    });
    &MODEL
}
