//! The caret of the focused text field.

use dotglade_ecs::{Entity, World};

use crate::ui::{Text, Ui};

/// How long the caret is on, and then off.
const BLINK_SECONDS: f64 = 0.5;

#[derive(Default)]
pub(super) struct Caret {
    /// In bytes.
    pub offset: usize,
    /// From the start of the text, in UI units.
    pub x: f32,
    /// How much of the text is out of sight to the left.
    pub scroll: f32,
    /// Since it last moved or came on.
    seconds: f64,
    /// Each offset that it can be at, with its `x`, and the text that those are of.
    stops: Vec<(usize, f32)>,
    measured: Option<Text>,
}

impl Caret {
    pub fn at(offset: usize) -> Self {
        Self { offset, ..Self::default() }
    }

    pub fn move_to(&mut self, offset: usize) {
        (self.offset, self.seconds) = (offset, 0.0);
    }

    pub fn is_lit(&self) -> bool {
        self.seconds < BLINK_SECONDS
    }

    /// Returns whether it came on or went off.
    pub fn blink(&mut self, seconds: f64) -> bool {
        let was_lit = self.is_lit();
        self.seconds = (self.seconds + seconds) % (2.0 * BLINK_SECONDS);
        was_lit != self.is_lit()
    }

    pub fn reads_leftward(&self) -> bool {
        self.stops.first().zip(self.stops.last()).is_some_and(|(first, last)| first.1 > last.1)
    }

    /// Finds its place in `label` as that is laid out, and scrolls so that it is within `room`.
    /// Returns whether either changed.
    pub fn follow(&mut self, world: &World, ui: &mut Ui, label: Entity, room: f32) -> bool {
        if self.measured.as_ref() != world.get(label) {
            self.measured = world.get(label).cloned();
            self.stops = ui.carets(world, label).into_iter().map(|(at, top)| (at, top.x)).collect();
            self.stops.sort_by_key(|(offset, _)| *offset);
        }
        let stop = self.stops.iter().find(|(offset, _)| *offset >= self.offset);
        let x = stop.or(self.stops.last()).map_or(0.0, |(_, x)| x.round());
        let width = self.stops.iter().fold(0.0, |width, (_, x)| x.round().max(width));
        let scroll = self.scroll.min(width - room).max(x - room).min(x).max(0.0).round();
        let old = (self.x, self.scroll);
        (self.x, self.scroll) = (x, scroll);
        old != (x, scroll)
    }
}
