//! What moves by itself: flip-books, and text that is being typed out.
//!
//! Only touched components are looked at. One that is still playing writes itself, and so comes up
//! again in the next frame, while one that has stopped costs nothing.

use dotglade_ecs::{Entity, Stamp, World};
use unicode_segmentation::UnicodeSegmentation;

use super::{FlipBook, Sprite, Text};

#[derive(Default)]
pub(super) struct Playing {
    since: Stamp,
    entities: Vec<Entity>,
}

impl Playing {
    pub fn advance(&mut self, world: &mut World, seconds: f64) {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        let since = std::mem::replace(&mut self.since, world.checkpoint());
        let (books, texts) = (world.column::<FlipBook>(), world.column::<Text>());
        let sheets = world.column::<Sprite>().touched_since(since);
        let flipping =
            books.touched_since(since).chain(sheets).filter(|&at| books.get(at).is_some());
        let typing = texts.touched_since(since).filter(|&at| texts.get(at).is_some_and(is_typing));
        self.entities.extend(flipping.chain(typing).filter_map(|index| world.entity_at(index)));
        self.entities.sort_unstable();
        self.entities.dedup();
        for entity in self.entities.drain(..) {
            flip(world, entity, seconds);
            type_out(world, entity, seconds);
        }
    }
}

fn flip(world: &mut World, entity: Entity, seconds: f64) -> Option<()> {
    let (book, sprite) = (*world.get::<FlipBook>(entity)?, world.get::<Sprite>(entity)?);
    let to_the_end = sprite.frames().saturating_sub(book.first).max(1);
    let count = f64::from(if book.count == 0 { to_the_end } else { book.count });
    let old_frame = sprite.frame;
    let mut played = book.played.max(0.0);
    if book.fps > 0.0 && (book.looping || played < count) {
        played += seconds * f64::from(book.fps);
        played = if book.looping { (played % count).max(0.0) } else { played.min(count) };
        world.get_mut::<FlipBook>(entity)?.played = played;
    }
    // Steps that should add up to a whole frame may fall a hair short of it.
    let step = (played + 1e-6).floor();
    let step = if book.looping { step % count } else { step.min(count - 1.0) };
    let frame = book.first.saturating_add(step as u32);
    if frame != old_frame {
        world.get_mut::<Sprite>(entity)?.frame = frame;
    }
    Some(())
}

fn is_typing(text: &Text) -> bool {
    text.reveal.is_some() && text.reveal_speed > 0.0
}

fn type_out(world: &mut World, entity: Entity, seconds: f64) -> Option<()> {
    world.get::<Text>(entity).filter(|text| is_typing(text))?;
    let text = world.get_mut::<Text>(entity)?;
    let shown = text.reveal?.max(0.0) + text.reveal_speed * seconds as f32;
    let has_more = text.joined().graphemes(true).nth(shown as usize).is_some();
    text.reveal = has_more.then_some(shown);
    Some(())
}
