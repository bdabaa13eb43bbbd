//! Brings an entity's look, and what it inherits from its ancestors, up to date.

use dotglade_assets::{Assets, Color};
use dotglade_sim::{Complaint, Material, Outline};

use super::billboard::Card;
use super::changes::Columns;
use super::look_key::{Body, LookKey};
use super::table::{Word, floats};
use super::{RECORD_WORDS, Stage};

/// A seed holds a width in 16 bits, as 256ths.
const MAX_OUTLINE_WIDTH: f32 = 255.0;

/// The two words that `outlines.wgsl` reads.
pub(crate) type OutlineStyle = [Word; 2];

fn outline_style(outline: &Outline) -> OutlineStyle {
    let width = if outline.width > 0.0 { outline.width.min(MAX_OUTLINE_WIDTH) } else { 0.0 };
    let numbers = [width, outline.softness.clamp(0.0, 1.0), f32::from(outline.through_walls), 0.0];
    [floats(outline.color.to_linear()), floats(numbers)]
}

impl Stage {
    /// The parent must be up to date.
    pub(super) fn restyle(&mut self, index: usize, columns: &Columns, assets: &mut Assets) {
        let parent = columns.links.parent(index).and_then(|parent| self.objects.get(parent));
        let parent = parent.copied().unwrap_or_default();
        let is_hidden = parent.is_hidden || columns.hidden.get(index).is_some();
        let body = match (columns.models.get(index), columns.shapes.get(index)) {
            (Some(model), _) => Some(Body::of_model(model, assets)),
            (None, Some(shape)) => Some(Body::Shape(shape.kind)),
            (None, None) => (columns.billboards.get(index).zip(columns.sprites.get(index)))
                .map(|(billboard, sprite)| Body::Card(Card::new(sprite, billboard, assets))),
        };
        let starts_group = body.is_some() || columns.see_through.get(index).is_some();
        let outline =
            self.own_outline(index, columns.outlines.get(index)).unwrap_or(parent.outline);

        // A hidden entity keeps its look, so that showing it loads and builds nothing.
        let look = body.map(|body| {
            static PLAIN: Material = Material::new(Color::WHITE);
            let key = LookKey::new(body, columns.materials.get(index).unwrap_or(&PLAIN), assets);
            self.looks.acquire(key, &mut self.table, &mut |component, cause| {
                let entity = columns.world.entity_at(index);
                self.complaints.extend(entity.map(|entity| Complaint { entity, component, cause }));
            })
        });
        self.change_look(index, look);

        let look = look.filter(|_| !is_hidden).map(|look| self.looks.get(look));
        for (set, is_member) in [
            (&mut self.outlined, look.is_some() && outline != 0),
            (&mut self.restless, look.is_some_and(|look| look.is_restless)),
        ] {
            match is_member {
                true => set.insert(index as u32),
                false => set.remove(&(index as u32)),
            };
        }
        let has_lights = !is_hidden
            && (look.is_some_and(|look| !look.lights.is_empty())
                || columns.suns.get(index).is_some()
                || columns.points.get(index).is_some()
                || columns.spots.get(index).is_some());

        let object = &mut self.objects[index];
        if object.has_lights && !has_lights {
            self.lights.set(index, std::iter::empty());
        }
        (object.is_hidden, object.has_lights, object.outline) = (is_hidden, has_lights, outline);
        object.group =
            if parent.group == 0 && starts_group { index as u32 + 1 } else { parent.group };
    }

    /// The number of the style that the entity's own `Outline` has, from 1.
    fn own_outline(&mut self, index: usize, outline: Option<&Outline>) -> Option<u16> {
        let style =
            outline.map(|outline| self.outline_styles.acquire(outline_style(outline), |_| ()));
        let before = match style {
            Some(style) => self.own_outlines.insert(index as u32, style),
            None => self.own_outlines.remove(&(index as u32)),
        };
        if let Some(before) = before {
            self.outline_styles.release(before);
        }
        style.map(|style| u16::try_from(style + 1).unwrap_or(u16::MAX))
    }

    /// Takes over the caller's use of `look`.
    fn change_look(&mut self, index: usize, look: Option<u32>) {
        let before = self.objects[index].look();
        if look != before {
            self.withdraw(index);
            let length = |look: Option<u32>| {
                look.map_or(0, |look| self.looks.get(look).parts.len()) * RECORD_WORDS
            };
            let (old_length, new_length) = (length(before), length(look));
            let object = &mut self.objects[index];
            self.table.free(object.records, old_length);
            object.records = self.table.allocate(new_length);
            object.set_look(look);
        }
        // After the new one is held, so that the batches which both use are never dropped.
        if let Some(before) = before {
            self.looks.release(before, &mut self.table);
        }
    }
}
