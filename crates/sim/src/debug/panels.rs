//! The entities that the debug display is made of: two pools of text, each under a root of its own.

use dotglade_assets::Color;
use dotglade_ecs::{Entity, World};
use glam::{Vec2, Vec4};

use crate::ui::{Canvas, Sprite, Text, TextAlign, TextStyle, UiNode, UiPointer, UiRect, UiStack};
use crate::{Hidden, Transient};

const TEXT_SIZE: f32 = 7.0;

#[derive(Default)]
pub(super) struct Panels {
    lines: Pool,
    problems: Pool,
}

impl Panels {
    pub fn show_lines<'a>(&mut self, world: &mut World, lines: impl Iterator<Item = &'a String>) {
        let root = |world: &mut World| {
            let node = passive().pinned(0.0, 0.0).at(2.0, 2.0).with_order(i32::MAX - 1);
            world.spawn((node, UiStack::column()))
        };
        // A strip behind each line keeps it readable on any background.
        let strip = Sprite::solid(Color::hex(0x0d0b1a).with_alpha(0.8));
        let row = |world: &mut World| {
            let padded = UiStack { padding: Vec4::new(2.0, 0.0, 2.0, 0.0), ..UiStack::row() };
            let row = world.spawn((passive(), padded, strip.clone()));
            let label = world.spawn((passive(), text(Color::WHITE)));
            world.set_parent(label, Some(row)).expect("both are new");
            (row, label)
        };
        self.lines.show(world, lines, root, row);
    }

    pub fn show_problems<'a>(
        &mut self,
        world: &mut World,
        texts: impl Iterator<Item = &'a String>,
    ) {
        let root = |world: &mut World| {
            let node = passive().pinned(0.5, 1.0).with_anchors(Vec2::Y, Vec2::ONE);
            let stack = UiStack::column().with_gap(3.0).with_padding(4.0);
            let back = Sprite::solid(Color::hex(0x7a1220).with_alpha(0.94));
            world.spawn((node.with_order(i32::MAX), stack, back))
        };
        let row = |world: &mut World| {
            let node = passive().with_anchors(Vec2::ZERO, Vec2::X);
            let label = world.spawn((node, text(Color::hex(0xfff0ea)).with_wrap(true)));
            (label, label)
        };
        self.problems.show(world, texts, root, row);
    }
}

fn passive() -> UiNode {
    UiNode::default().with_pointer(UiPointer::Ignore)
}

fn text(color: Color) -> Text {
    let text = Text::default().with_style(TextStyle::Msdf).with_size(TEXT_SIZE);
    text.with_align(TextAlign::Left).with_color(color)
}

#[derive(Default)]
struct Pool {
    root: Option<Entity>,
    /// Each row, and the entity in it that has the text.
    rows: Vec<(Entity, Entity)>,
    in_use: usize,
}

impl Pool {
    fn show<'a>(
        &mut self,
        world: &mut World,
        texts: impl Iterator<Item = &'a String>,
        new_root: impl Fn(&mut World) -> Entity,
        new_row: impl Fn(&mut World) -> (Entity, Entity),
    ) {
        let mut texts = texts.peekable();
        if texts.peek().is_none() && self.in_use == 0 {
            return;
        }
        let is_whole = |root| {
            let has_text = |&(_, label)| world.get::<Text>(label).is_some();
            world.get::<UiNode>(root).is_some() && self.rows.iter().all(has_text)
        };
        let root = self.root.filter(|&root| is_whole(root)).unwrap_or_else(|| {
            self.root.map(|broken| world.despawn(broken));
            self.rows.clear();
            let root = new_root(world);
            world.insert(root, (Canvas::WINDOW, Transient));
            root
        });
        self.root = Some(root);
        keep_legible(world, root);

        self.in_use = 0;
        for text in texts {
            if self.in_use == self.rows.len() {
                let (row, label) = new_row(world);
                world.insert(row, Transient);
                world.insert(label, Transient);
                world.set_parent(row, Some(root)).expect("the row is new");
                self.rows.push((row, label));
            }
            let (_, label) = self.rows[self.in_use];
            if world.get::<Text>(label).is_some_and(|shown| shown.text != *text)
                && let Some(shown) = world.get_mut::<Text>(label)
            {
                shown.text.clone_from(text);
            }
            self.in_use += 1;
        }
        for (position, &(row, _)) in self.rows.iter().enumerate() {
            set_hidden(world, row, position >= self.in_use);
        }
        set_hidden(world, root, self.in_use == 0);
    }
}

/// Doubles the size where a texel is a single pixel, going by the last layout.
fn keep_legible(world: &mut World, root: Entity) -> Option<()> {
    let scale = world.get::<Canvas>(root)?.scale;
    let pixels_per_texel = world.get::<UiRect>(root)?.to_window().x_axis.length() / scale;
    let wanted = if pixels_per_texel < 1.5 { 2.0 } else { 1.0 };
    if wanted != scale {
        world.get_mut::<Canvas>(root)?.scale = wanted;
    }
    Some(())
}

fn set_hidden(world: &mut World, entity: Entity, is_hidden: bool) {
    if !is_hidden {
        world.remove::<Hidden>(entity);
    } else if world.get::<Hidden>(entity).is_none() {
        world.insert(entity, Hidden);
    }
}
