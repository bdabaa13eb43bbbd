//! Brings an entity's look, and what it inherits from its ancestors, up to date.

use std::sync::LazyLock;

use dotglade_assets::{Assets, Color};
use dotglade_sim::{Billboard, Complaint, Material, Outline};

use super::billboard::Card;
use super::changes::Columns;
use super::look_key::{Body, LookKey};
use super::table::{Word, floats};
use super::{HOLDS_NAN, RECORD_WORDS, Stage, holds_nan};

/// A seed holds a width in 16 bits, as 256ths.
const MAX_OUTLINE_WIDTH: f32 = 255.0;

/// A seed holds its style in 16 bits too, and 0 is none.
const MAX_OUTLINE_STYLES: usize = u16::MAX as usize;
/// As many records as a table of 16,384 rows holds. A short scene can name a large model so often
/// that they would take all memory.
const MAX_PARTS: usize = 1 << 23;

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
        let above = columns.links.parent(index);
        let parent = above.and_then(|parent| self.objects.get(parent)).copied().unwrap_or_default();
        let is_hidden = parent.is_hidden || columns.hidden.get(index).is_some();
        let body = match (columns.models.get(index), columns.shapes.get(index)) {
            (Some(model), _) => Some(Body::of_model(model, assets)),
            (None, Some(shape)) => Some(Body::Shape(shape.kind)),
            (None, None) => (columns.billboards.get(index).zip(columns.sprites.get(index)))
                .map(|(billboard, sprite)| Body::Card(Card::new(sprite, billboard, assets))),
        };
        let tree = columns.trees.get(index);
        let grass = columns.grass.get(index).map_or(parent.grass, |_| index as u32 + 1);
        let birthmark = birthmark_of(index, grass.checked_sub(1), columns);
        (self.objects[index].grass, self.objects[index].birthmark) = (grass, birthmark);
        let body = body.or_else(|| Some(Body::Tree(self.looks.nursery.grow(tree?, birthmark))));
        let cover = self.cover_of(index, body.as_ref(), columns, assets);
        let starts_group = body.is_some() || columns.see_through.get(index).is_some();
        let outline = self.own_outline(index, columns).unwrap_or(parent.outline);
        let body = body.filter(|body| self.admits(index, body, columns));
        self.owners[index] = columns.world.entity_at(index);

        // A hidden entity keeps its look, so that showing it loads and builds nothing.
        let look = body.map(|body| {
            static PLAIN: Material = Material::new(Color::WHITE);
            // Leaves have tones of their own, and with more bands a crown would look airbrushed.
            static LEAFY: LazyLock<Material> = LazyLock::new(|| PLAIN.clone().with_bands(4));
            let usual = if matches!(body, Body::Tree(_)) { &LEAFY } else { &PLAIN };
            let key =
                LookKey::new(body, columns.materials.get(index).unwrap_or(usual), cover, assets);
            self.looks.acquire(key, &mut self.table, &mut |component, cause| {
                let owner = if component == "Grass" { grass as usize - 1 } else { index };
                let entity = columns.world.entity_at(owner);
                self.complaints.extend(entity.map(|entity| Complaint { entity, component, cause }));
            })
        });
        self.change_look(index, look);

        let look = look.filter(|_| !is_hidden).map(|look| self.looks.get(look));
        let cover = look.and_then(|look| look.cover).map(|cover| &self.looks.covers[cover]);
        for (set, is_member) in [
            (&mut self.mirrors, cover.is_some_and(|cover| cover.reflects)),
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
        // The bodies that the engine makes for an entity, such as a terrain's chunks, are that entity's.
        let head = above.filter(|_| columns.transients.get(index).is_some()).unwrap_or(index);
        object.group =
            if parent.group == 0 && starts_group { head as u32 + 1 } else { parent.group };
    }

    /// Whether a body can be drawn. If not, the entity is told why.
    fn admits(&mut self, index: usize, body: &Body, columns: &Columns) -> bool {
        let others = self.part_count - self.parts_of(self.objects[index].look());
        let is_lost = |billboard: &Billboard| !billboard.pivot.is_finite();
        let (component, cause) = match body {
            Body::Card(_) if columns.billboards.get(index).is_some_and(is_lost) => {
                ("Billboard", "it is not drawn, because its pivot is NaN or infinite".to_owned())
            }
            _ if others + body.model().parts.len() > MAX_PARTS => (
                body.component(),
                format!("it is not drawn, because a world may have {MAX_PARTS} meshes at most"),
            ),
            _ => return true,
        };
        self.complain(columns, index, component, cause);
        false
    }

    fn parts_of(&self, look: Option<u32>) -> usize {
        look.map_or(0, |look| self.looks.get(look).parts.len())
    }

    /// The number of the style that the entity's own `Outline` has, from 1.
    fn own_outline(&mut self, index: usize, columns: &Columns) -> Option<u16> {
        if let Some(before) = self.own_outlines.remove(&(index as u32)) {
            self.outline_styles.release(before);
        }
        let outline = columns.outlines.get(index)?;
        if holds_nan(outline) {
            self.complain(columns, index, "Outline", HOLDS_NAN.to_owned());
            return None;
        }
        let style = outline_style(outline);
        if self.outline_styles.len() == MAX_OUTLINE_STYLES && !self.outline_styles.contains(&style)
        {
            let cause = format!(
                "it is not drawn, because {MAX_OUTLINE_STYLES} different outlines are the most at once"
            );
            self.complain(columns, index, "Outline", cause);
            return None;
        }
        let style = self.outline_styles.acquire(style, |_| ());
        self.own_outlines.insert(index as u32, style);
        Some(style as u16 + 1)
    }

    /// Takes over the caller's use of `look`.
    fn change_look(&mut self, index: usize, look: Option<u32>) {
        let before = self.objects[index].look();
        if look != before {
            self.withdraw(index);
            let (old_parts, new_parts) = (self.parts_of(before), self.parts_of(look));
            self.part_count = self.part_count - old_parts + new_parts;
            let object = &mut self.objects[index];
            self.table.free(object.records, old_parts * RECORD_WORDS);
            object.records = self.table.allocate(new_parts * RECORD_WORDS);
            object.set_look(look);
        }
        // After the new one is held, so that the batches which both use are never dropped.
        if let Some(before) = before {
            self.looks.release(before, &mut self.table);
        }
    }
}

/// Tiles under one `Grass` differ by how far after it they come. A terrain's chunks are all in the
/// terrain's space, and share one scatter.
fn birthmark_of(index: usize, grass: Option<u32>, columns: &Columns) -> u32 {
    let inherited = || {
        let own = columns.transients.get(index).map_or((index as u32).wrapping_sub(grass?), |_| 0);
        Some(columns.birthmarks.get(grass? as usize)?.0.wrapping_add(own))
    };
    columns.birthmarks.get(index).map(|own| own.0).or_else(inherited).unwrap_or_default()
}
