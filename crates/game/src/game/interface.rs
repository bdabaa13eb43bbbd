//! The UI's part of the frame.

use std::time::Duration;

use dotglade_ecs::{Entity, World};
use dotglade_sim::UiInput;
use glam::Vec3;

use super::Game;

/// Carets and scroll bars follow the layout, and may change it in turn.
const MOST_LAYOUT_ROUNDS: usize = 4;

/// How long recent frames took, in milliseconds.
#[derive(Clone, Copy, Default)]
pub struct FrameTimes {
    whole: f32,
    simulating: f32,
    drawing: f32,
}

impl FrameTimes {
    /// Keeps a running average, which can be read.
    pub fn take_in(&mut self, whole: Duration, simulating: Duration, drawing: Duration) {
        for (average, time) in [
            (&mut self.whole, whole),
            (&mut self.simulating, simulating),
            (&mut self.drawing, drawing),
        ] {
            let weight = if *average == 0.0 { 1.0 } else { 0.1 };
            *average += (time.as_secs_f32() * 1000.0 - *average) * weight;
        }
    }
}

impl Game {
    /// Gives the UI something that the player did. Returns whether the UI took it, in which case
    /// the world should not. A game in a window does this itself for the pointer, typing and the
    /// menu's actions.
    pub fn send_to_ui(&mut self, input: UiInput) -> bool {
        if let UiInput::PointerMoved(pixel) = input {
            self.pointer = pixel;
        }
        self.widgets.hear(&mut self.world, &mut self.ui, input)
    }

    pub(super) fn show_frame_costs(&mut self) {
        if let Some(times) = self.frame_times {
            self.debug.show_rounded("frame ms", times.whole, 1);
            self.debug.show_rounded("simulating ms", times.simulating, 2);
            self.debug.show_rounded("drawing ms", times.drawing, 2);
            self.debug.show("entities", self.world.len());
            self.stats.counters().for_each(|(name, count)| self.debug.show(name, count));
        }
    }

    /// Before the stage's sync, since a flip-book may be on a billboard.
    pub(super) fn dress_ui(&mut self, seconds: f64) {
        self.strings.update(&mut self.world, &mut self.assets);
        self.fade.dress(&mut self.world);
        self.debug.flush(&mut self.world);
        self.widgets.dress(&mut self.world, &mut self.assets, seconds);
        self.ui.animate(&mut self.world, seconds);
    }

    /// After it, since nodes may follow what is drawn.
    pub(super) fn lay_out_ui(&mut self) {
        let screen = self.stage.screen();
        let locate = |world: &World, entity: Entity, offset: Vec3| {
            self.stage.texel_of(world, entity, offset)
        };
        for _ in 0..MOST_LAYOUT_ROUNDS {
            self.ui.update(&mut self.world, &mut self.assets, &screen, &locate);
            if !self.widgets.fit(&mut self.world, &mut self.ui) {
                break;
            }
        }
    }
}
