//! Runs the UI's steps, once a frame.

use dotglade_assets::Assets;
use dotglade_ecs::{Entity, Stamp, World};
use dotglade_text::{GlyphAtlas, TextEngine};
use glam::{Vec2, Vec3};

use super::label::Typesetter;
use super::packing::Painter;
use super::playing::Playing;
use super::text_quads::SetText;
use super::tree::Tree;
use super::{Canvas, Quad, Screen, Text, UiPicture, UiPointer, UiRect};
use crate::Complaint;
use crate::complaint_log::ComplaintLog;

/// The work that the UI has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UiCounters {
    /// Nodes whose size or place was worked out, each once in an update.
    pub nodes_laid_out: u32,
    /// Texts that were shaped and wrapped.
    pub texts_shaped: u32,
}

/// Turns one world's UI components into a [`UiPicture`], at a cost that follows what changed.
#[derive(Default)]
pub struct Ui {
    tree: Tree,
    playing: Playing,
    engine: TextEngine,
    picture: UiPicture,
    scratch: Vec<Quad>,
    complaints: ComplaintLog,
    texts_shaped: u32,
    // What the last update saw.
    since: Stamp,
    screen: Option<Screen>,
    asset_generation: u64,
    atlas_epoch: u32,
}

impl Ui {
    /// Advances flip-books and text that is being typed out.
    pub fn animate(&mut self, world: &mut World, real_seconds: f64) {
        self.playing.advance(world, real_seconds);
    }

    /// Brings the picture and each node's [`UiRect`] up to date.
    ///
    /// `locate` gives the whole cell of the world's picture at which an entity, plus an offset, is
    /// drawn, or `None` if it is hidden or behind the camera.
    pub fn update(
        &mut self,
        world: &mut World,
        assets: &mut Assets,
        screen: &Screen,
        locate: &dyn Fn(&World, Entity, Vec3) -> Option<Vec2>,
    ) {
        let since = std::mem::replace(&mut self.since, world.checkpoint());
        let (tree, complaints, screen) = (&mut self.tree, &mut self.complaints, screen.usable());
        tree.updates += 1;
        self.engine.begin_frame();
        self.picture.pixels_per_unit = screen.pixels_per_unit;

        let is_relinked = tree.read_membership(world, since);
        if is_relinked {
            tree.link(world);
        }
        if self.asset_generation != assets.generation() {
            tree.read_assets(assets);
        }
        tree.read_components(world, assets, since, complaints);
        self.asset_generation = assets.generation();

        let are_canvases_new =
            is_relinked || world.column::<Canvas>().touched_since(since).next().is_some();
        if are_canvases_new {
            tree.complain_of_inner_canvases(world, complaints);
        }
        let window = |screen: Screen| (screen.window, screen.pixels_per_unit);
        let is_resized = self.screen.replace(screen).map(window) != Some(window(screen));
        let are_all_due = are_canvases_new || is_resized;
        for position in 0..if are_all_due { tree.roots.len() } else { tree.followers.len() } {
            let ranks = if are_all_due { &tree.roots } else { &tree.followers }[position].clone();
            tree.spread_surface(ranks, is_relinked, world, &screen, locate);
        }

        self.lay_out();
        let (picture, complaints, scratch) =
            (&mut self.picture, &mut self.complaints, &mut self.scratch);
        let mut painter = Painter { picture, complaints, epoch: self.atlas_epoch, scratch };
        painter.paint(&mut self.tree, world, is_relinked);
    }

    fn lay_out(&mut self) {
        let (engine, complaints, tree) = (&mut self.engine, &mut self.complaints, &mut self.tree);
        let mut typesetter =
            Typesetter { engine, complaints, texts_shaped: &mut self.texts_shaped };
        tree.lay_out(&mut typesetter);
        // Once is enough, because the atlas is emptied at most once in a frame.
        if typesetter.engine.epoch() != self.atlas_epoch {
            for slot in 0..tree.nodes.len() {
                if tree.nodes[slot].label.is_some() {
                    tree.mark_content(slot);
                }
            }
            tree.lay_out(&mut typesetter);
            self.atlas_epoch = typesetter.engine.epoch();
        }
        tree.place();
    }

    /// What to draw. The renderer empties the list of changes in each.
    pub fn drawn(&mut self) -> (&mut UiPicture, &mut GlyphAtlas) {
        (&mut self.picture, self.engine.atlas_mut())
    }

    /// The frontmost node that takes the pointer at this window pixel. One that is wholly faded out
    /// takes nothing.
    pub fn node_at(&self, world: &World, pixel: Vec2) -> Option<Entity> {
        let nodes = self.tree.order.iter().rev().map(|&slot| &self.tree.nodes[slot]);
        let takers = nodes.filter(|node| match node.spec.pointer {
            _ if node.placement.inside.opacity == 0.0 => false,
            UiPointer::Auto => node.art.is_some(),
            pointer => pointer == UiPointer::Take,
        });
        takers
            .map(|node| node.entity)
            .find(|&entity| world.get::<UiRect>(entity).is_some_and(|rect| rect.contains(pixel)))
    }

    /// Each place where a caret may stand in the entity's text as it was last laid out: its byte
    /// offset, and its top in the node's units.
    pub fn carets(&mut self, world: &World, entity: Entity) -> Vec<(usize, Vec2)> {
        let node = self.tree.slots.get(&entity.index()).map(|&slot| &self.tree.nodes[slot]);
        if let Some(node) =
            node.filter(|node| node.entity == entity && node.placement.zoom.min_element() > 0.0)
            && let (Some(label), Some(text)) = (&node.label, world.get::<Text>(entity))
            && let Some((layout, fineness)) = label.layout_with_carets(&mut self.engine)
        {
            let set = SetText::new(text, (&layout, fineness), &node.placement);
            let in_units = |top: Vec2| (set.corner + top * set.zoom) / node.placement.zoom;
            return layout.carets.iter().map(|&(offset, top)| (offset, in_units(top))).collect();
        }
        Vec::new()
    }

    /// The work done since the last call.
    pub fn take_counters(&mut self) -> UiCounters {
        UiCounters {
            nodes_laid_out: std::mem::take(&mut self.tree.laid_out),
            texts_shaped: std::mem::take(&mut self.texts_shaped),
        }
    }

    /// What was found wrong since the last call, each once.
    pub fn take_complaints(&mut self) -> Vec<Complaint> {
        self.complaints.take()
    }
}
