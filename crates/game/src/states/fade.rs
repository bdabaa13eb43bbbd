//! The veil that is drawn over the world and the UI.

use dotglade_assets::Color;
use dotglade_ecs::{Entity, World};
use dotglade_sim::{Canvas, Sprite, Transient, UiNode, UiPointer};

use crate::Game;

/// A root with a higher `order` shows in front of the veil.
const ORDER: i32 = 1_000_000;

pub(crate) struct Fade {
    from: f32,
    to: f32,
    seconds: f64,
    passed: f64,
    color: Color,
    veil: Option<Entity>,
}

impl Default for Fade {
    fn default() -> Self {
        Self { from: 0.0, to: 0.0, seconds: 0.0, passed: 0.0, color: Color::BLACK, veil: None }
    }
}

impl Fade {
    pub fn tick(&mut self, seconds: f64) {
        self.passed += seconds;
    }

    fn is_moving(&self) -> bool {
        // Ticks that should add up to the duration may fall a hair short of it.
        self.passed < self.seconds - 1e-6
    }

    fn level(&self) -> f32 {
        match self.is_moving() {
            true => self.from + (self.to - self.from) * (self.passed / self.seconds) as f32,
            false => self.to,
        }
    }

    pub fn dress(&mut self, world: &mut World) {
        self.veil.take_if(|&mut veil| !world.contains(veil));
        if self.level() == 0.0 {
            self.veil.take().map(|veil| world.despawn(veil));
            return;
        }
        let veil = *self.veil.get_or_insert_with(|| {
            let node = UiNode::filling().with_order(ORDER).with_pointer(UiPointer::Ignore);
            world.spawn((node, Canvas::WINDOW, Transient))
        });
        let color = self.color.with_alpha(self.level());
        if world.get::<Sprite>(veil).is_none_or(|sprite| sprite.color != color) {
            world.insert(veil, Sprite::solid(color));
        }
    }
}

impl Game {
    /// Fades the screen from where it is to `level`, over `seconds` of real time. 0 is clear, and
    /// 1 is all the fade's colour.
    pub fn fade_to(&mut self, level: f32, seconds: f32) {
        let (from, to) = (self.fade.level(), if level > 0.0 { level.min(1.0) } else { 0.0 });
        self.fade = Fade { from, to, seconds: seconds.into(), passed: 0.0, ..self.fade };
    }

    /// How far the screen is faded now.
    pub fn fade_level(&self) -> f32 {
        self.fade.level()
    }

    /// Whether a fade is under way.
    pub fn is_fading(&self) -> bool {
        self.fade.is_moving()
    }

    /// Sets what the screen fades to, which is black at first.
    pub fn set_fade_color(&mut self, color: Color) {
        self.fade.color = color;
    }
}
