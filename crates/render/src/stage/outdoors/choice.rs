//! Chooses what lies over an entity's body: water, else leaves, else the grass that it inherits.

use dotglade_assets::{Assets, Color};
use dotglade_outdoors::{Leaves, TreeKind};

use super::cover::CoverKey;
use crate::stage::changes::Columns;
use crate::stage::look_key::Body;
use crate::stage::{HOLDS_NAN, Stage, holds_nan};

const NEEDS_A_MESH: &str = "it needs a Shape or a Model on the same entity";

impl Stage {
    pub(in crate::stage) fn cover_of(
        &mut self,
        index: usize,
        body: Option<&Body>,
        columns: &Columns,
        assets: &mut Assets,
    ) -> Option<CoverKey> {
        let owner = (self.objects[index].grass as usize).checked_sub(1);
        let has_mesh = matches!(body, Some(Body::Shape(_) | Body::Model { .. }));
        let tree = if let Some(Body::Tree(tree)) = body { Some(tree.species.kind) } else { None };
        let mut admits = |component, has_nan: bool, has_place: bool| {
            if has_nan || !has_place {
                let cause = if has_nan { HOLDS_NAN } else { NEEDS_A_MESH };
                self.complain(columns, index, component, cause.to_owned());
            }
            has_place && !has_nan
        };
        let water = columns.waters.get(index);
        let water = water.filter(|water| admits("Water", holds_nan(water), has_mesh));
        let leaves = (columns.leaves.get(index))
            .filter(|leaves| admits("Leaves", holds_nan(leaves), has_mesh || tree.is_some()));
        if let Some(own) = columns.grass.get(index) {
            admits("Grass", holds_nan(own), has_mesh || columns.links.first_child(index).is_some());
        }

        if let Some(water) = water {
            let painted = columns.materials.get(index).map(|material| material.color);
            let painted = painted.filter(|color| !holds_nan(color)).unwrap_or(Color::WHITE);
            return Some(CoverKey::water(water, painted));
        }
        let of_tree = tree.map(|_| Leaves::default());
        if let Some(leaves) = leaves.or(of_tree.as_ref()) {
            return Some(CoverKey::leaves(leaves, tree == Some(TreeKind::Pine), assets));
        }
        let grass = columns.grass.get(owner.filter(|_| has_mesh)?)?;
        (grass.density > 0.0 && !holds_nan(grass)).then(|| CoverKey::grass(grass, assets))
    }
}
