//! Keeps each node's quads in one list, in drawing order, and moves as few of them as it can.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;
use dotglade_ecs::World;
use glam::{Mat2, Vec2, Vec2Swizzles, Vec4Swizzles};

use super::text_quads::SetText;
use super::tree::{Node, Step, Tree};
use super::{Grid, Quad, Run, Text, UiPicture, UiRect};
use crate::complaint_log::ComplaintLog;

/// Beyond this many, the changed ranges are merged.
const MOST_CHANGED_RANGES: usize = 1024;
/// The gap that is left where quads had to be pushed back, for whatever comes there next.
const GAP: usize = 64;
/// A quad that reaches farther than this is past what a rasteriser can place.
const FARTHEST_CELL: f32 = 1e9;

/// A node's room in the list. What it does not use is zeros.
#[derive(Default)]
pub(super) struct Berth {
    quads: Range<usize>,
    /// Whether the node has more quads than fit, which have not been written.
    is_outgrown: bool,
    /// The grid and the image's address that its run was made for.
    run: Option<(Grid, Option<usize>)>,
}

pub(super) struct Painter<'a> {
    pub picture: &'a mut UiPicture,
    pub complaints: &'a mut ComplaintLog,
    pub epoch: u32,
    pub scratch: &'a mut Vec<Quad>,
}

impl Painter<'_> {
    /// Writes the quads and the `UiRect` of each node that awaits it.
    pub fn paint(&mut self, tree: &mut Tree, world: &mut World, is_relinked: bool) {
        let (mut must_pack, mut must_group) = (is_relinked, false);
        while let Some(slot) = tree.next(Step::Paint) {
            let node = &mut tree.nodes[slot];
            match node.rect() {
                rect if rect.as_ref() == world.get(node.entity) => {}
                Some(rect) => drop(world.insert(node.entity, rect)),
                None => drop(world.remove::<UiRect>(node.entity)),
            }
            let image = node.art.as_ref().and_then(|art| art.image.as_ref());
            let run = Some((node.surface.grid, image.map(|image| Arc::as_ptr(image).addr())));
            must_group |= std::mem::replace(&mut node.berth.run, run) != run;

            let slack = self.make_quads(node, world);
            let room = node.berth.quads.len();
            node.berth.is_outgrown = self.scratch.len() > room || (room == 0 && slack > 0);
            if node.berth.is_outgrown {
                must_pack = true;
            } else {
                write(self.picture, node.berth.quads.clone(), self.scratch);
            }
        }
        if must_pack {
            self.pack(tree, world);
        }
        if must_pack || must_group {
            group(tree, &mut self.picture.runs);
        }
    }

    /// Fills the scratch list with a node's quads, and gives how many more to leave room for.
    fn make_quads(&mut self, node: &Node, world: &World) -> usize {
        self.scratch.clear();
        if let Some(art) = &node.art {
            art.paint(&node.placement, self.scratch);
        }
        let mut slack = 0;
        if let Some(label) = &node.label
            && let Some(layout) = label.layout(self.epoch)
            && let Some(text) = world.get::<Text>(node.entity)
        {
            let complain = &mut |cause| self.complaints.add(node.entity, "Text", cause);
            slack = SetText::new(text, layout, &node.placement).paint(
                &label.string,
                self.scratch,
                complain,
            );
        }
        for quad in self.scratch.iter_mut() {
            let moved = node.surface.start.map(|start| moved(*quad, start));
            *quad = moved.filter(can_show).unwrap_or(Quad::zeroed());
        }
        slack
    }

    /// Gives every node a berth, in order. A node stays where it is if it can, so that what hides
    /// and comes back finds its gap again.
    fn pack(&mut self, tree: &mut Tree, world: &World) {
        let in_use: usize = tree.order.iter().map(|&slot| tree.nodes[slot].berth.quads.len()).sum();
        let mut gaps_left = in_use / 2 + 4 * GAP;
        let (mut end, mut is_pushing) = (0, false);
        for &slot in &tree.order {
            let node = &mut tree.nodes[slot];
            let (old, is_outgrown) = (node.berth.quads.clone(), node.berth.is_outgrown);
            if old.is_empty() && !is_outgrown {
                continue;
            }
            let is_pushed = !old.is_empty() && old.start < end;
            let gap = match is_pushed {
                true if is_pushing => 0,
                true => GAP,
                false => old.start.saturating_sub(end),
            };
            let start = end + if gap <= gaps_left { gap } else { 0 };
            gaps_left -= start - end;
            is_pushing = is_pushed || (is_pushing && old.is_empty());
            write(self.picture, end..start, &[]);
            if start != old.start || is_outgrown {
                let slack = self.make_quads(node, world);
                node.berth.quads = start..start + self.scratch.len() + slack;
                node.berth.is_outgrown = false;
                write(self.picture, node.berth.quads.clone(), self.scratch);
            }
            end = node.berth.quads.end;
        }
        self.picture.quads.truncate(end);
        self.picture.changed.retain_mut(|range| {
            range.end = range.end.min(end as u32);
            range.start < range.end
        });
    }
}

fn moved(mut quad: Quad, by: Vec2) -> Quad {
    if by == Vec2::ZERO {
        return quad;
    }
    quad.origin += by;
    quad.clip += by.xyxy();
    quad.turned_clip_offset -= Mat2::from_cols_array(&quad.turned_clip.to_array()) * by;
    if quad.detail.w < 1.0 {
        quad.detail += by.extend(0.0).extend(0.0);
    }
    quad
}

fn can_show(quad: &Quad) -> bool {
    let reach = quad.origin.abs() + quad.across.abs() + quad.down.abs();
    quad.color[3] > 0
        && reach.cmplt(Vec2::splat(FARTHEST_CELL)).all()
        && quad.clip.zw().cmpgt(quad.clip.xy()).all()
        && (quad.repeat + quad.turned_clip_offset).is_finite()
        && (quad.source + quad.turned_clip + quad.detail).is_finite()
}

/// Fills `range` with `quads` and then zeros, and notes the part of it that this changed.
fn write(picture: &mut UiPicture, range: Range<usize>, quads: &[Quad]) {
    if range.is_empty() {
        return;
    }
    let old_length = picture.quads.len();
    picture.quads.resize(old_length.max(range.end), Quad::zeroed());
    let mut changed: Option<Range<u32>> = None;
    for (position, at) in range.enumerate() {
        let quad = quads.get(position).copied().unwrap_or(Quad::zeroed());
        // The renderer's copy may hold anything past the old end.
        if at >= old_length || picture.quads[at] != quad {
            picture.quads[at] = quad;
            changed.get_or_insert(at as u32..at as u32).end = at as u32 + 1;
        }
    }
    let (Some(range), list) = (changed, &mut picture.changed) else { return };
    match list.last_mut() {
        Some(last) if (last.start..=last.end).contains(&range.start) => {
            last.end = last.end.max(range.end)
        }
        _ => list.push(range),
    }
    if list.len() > MOST_CHANGED_RANGES {
        // Joining neighbours in pairs halves their number, and covers little that did not change.
        list.sort_unstable_by_key(|range| range.start);
        *list = list
            .chunks(2)
            .map(|pair| pair[0].start..pair[0].end.max(pair[pair.len() - 1].end))
            .collect();
    }
}

/// Starts a new run only where the grid changes, or an image follows another.
fn group(tree: &Tree, runs: &mut Vec<Run>) {
    runs.clear();
    let nodes = tree.order.iter().map(|&slot| &tree.nodes[slot]);
    for node in nodes.filter(|node| !node.berth.quads.is_empty()) {
        let quads = node.berth.quads.start as u32..node.berth.quads.end as u32;
        let (grid, image) =
            (node.surface.grid, node.art.as_ref().and_then(|art| art.image.as_ref()));
        match runs.last_mut() {
            Some(run)
                if run.grid == grid
                    && run.image.as_ref().zip(image).is_none_or(|(a, b)| Arc::ptr_eq(a, b)) =>
            {
                run.image = run.image.take().or_else(|| image.cloned());
                run.quads.end = quads.end;
            }
            _ => runs.push(Run { grid, image: image.cloned(), quads }),
        }
    }
}
