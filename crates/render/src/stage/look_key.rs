//! What decides how an entity looks, in a form that can be hashed.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dotglade_assets::{Assets, Color, ModelAsset, Texture};
use dotglade_sim::{Material, Model, Param, ShapeKind};

use super::billboard::{Card, card_model};
use super::geometry::{placeholder_model, shape_model};
use super::holds_nan;
use super::outdoors::cover::CoverKey;
use super::outdoors::trees::Grown;
use super::watched::Watched;
use crate::program::Program;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Body {
    Shape(ShapeKind),
    Card(Card),
    Tree(Grown),
    Model { file: Watched<ModelAsset>, hide: Vec<String>, lights: bool },
}

impl Body {
    pub fn of_model(model: &Model, assets: &mut Assets) -> Self {
        let file = Watched::load(assets, &model.path);
        Self::Model { file, hide: model.hide.clone(), lights: model.lights }
    }

    pub fn component(&self) -> &'static str {
        match self {
            Self::Shape(_) => "Shape",
            Self::Card(_) => "Billboard",
            Self::Tree(_) => "Tree",
            Self::Model { .. } => "Model",
        }
    }

    pub fn model(&self) -> &Arc<ModelAsset> {
        match self {
            Self::Shape(kind) => shape_model(*kind),
            Self::Card(_) => card_model(),
            Self::Tree(tree) => &tree.model.0,
            Self::Model { file, .. } => file.value.as_ref().unwrap_or_else(|| placeholder_model()),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct LookKey {
    pub body: Body,
    pub material: ExactMaterial,
    pub texture: Option<Watched<Texture>>,
    pub shader: Option<Watched<Program>>,
    pub textures: BTreeMap<String, Watched<Texture>>,
    pub cover: Option<CoverKey>,
}

impl LookKey {
    pub fn new(
        body: Body,
        material: &Material,
        cover: Option<CoverKey>,
        assets: &mut Assets,
    ) -> Self {
        Self {
            body,
            cover,
            texture: material.texture.as_ref().map(|path| Watched::load(assets, path)),
            shader: material.shader.as_ref().map(|path| Watched::load(assets, path)),
            textures: (material.textures.iter())
                .map(|(name, path)| (name.clone(), Watched::load(assets, path)))
                .collect(),
            material: ExactMaterial::new(material),
        }
    }

    pub fn is_stale(&self, assets: &Assets) -> bool {
        matches!(&self.body, Body::Model { file, .. } if file.is_stale(assets))
            || matches!(&self.body, Body::Card(Card { image: Some(image), .. }) if image.is_stale(assets))
            || self.cover.as_ref().is_some_and(|cover| cover.is_stale(assets))
            || self.shader.as_ref().is_some_and(|shader| shader.is_stale(assets))
            || self.texture.iter().chain(self.textures.values()).any(|image| image.is_stale(assets))
    }
}

/// A material that is equal to itself, which one that holds a NaN is not.
#[derive(Clone, PartialEq)]
pub(super) struct ExactMaterial {
    pub value: Material,
    pub held_nan: bool,
}

impl ExactMaterial {
    fn new(material: &Material) -> Self {
        let held_nan = holds_nan(material);
        Self {
            value: if held_nan { Material::new(Color::hex(0xff00ff)) } else { material.clone() },
            held_nan,
        }
    }
}

impl Eq for ExactMaterial {}

impl Hash for ExactMaterial {
    /// Materials that hash alike are compared one by one, so this takes in all that may differ
    /// among thousands of entities. The key hashes the files.
    fn hash<H: Hasher>(&self, state: &mut H) {
        let material = &self.value;
        (material.bands, material.tones, material.blend, material.cull).hash(state);
        material.params.keys().for_each(|name| name.hash(state));
        // Adding zero makes -0 and 0, which are equal, hash alike.
        let mut add =
            |numbers: &[f32]| numbers.iter().for_each(|n| state.write_u32((n + 0.0).to_bits()));
        for color in [&material.color, &material.emissive].into_iter().chain(&material.ramp) {
            add(&color.to_array());
        }
        add(&[
            material.hue_shift,
            material.dither,
            material.reach,
            material.edge_strength.unwrap_or(0.0),
        ]);
        for param in material.params.values() {
            match param {
                Param::Number(number) => add(&[*number]),
                Param::Vec2(pair) => add(&pair.to_array()),
                Param::Vec3(three) => add(&three.to_array()),
                Param::Vec4(four) => add(&four.to_array()),
                Param::Color(color) => add(&color.to_array()),
                Param::Bool(flag) => add(&[f32::from(*flag)]),
                _ => {}
            }
        }
    }
}
