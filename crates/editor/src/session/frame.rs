//! What a session does in each frame of the interface.

use std::time::Duration;

use dotglade_ecs::{Component, Entity, World};

use super::Session;

/// The seconds between looks at the files, and the most that unsaved work waits to be kept.
const CHECK_SECONDS: f64 = 1.0;

/// Puts a component in a world, and gives what puts back the one that was there.
pub(super) type Loan = Box<dyn FnOnce(&mut World) -> Box<dyn FnOnce(&mut World)>>;

impl Session {
    /// Comes before any panel.
    pub fn begin_frame(&mut self, context: &egui::Context) {
        self.follow_drag(context);
        let now = context.input(|input| input.time);
        if now - self.checked_at >= CHECK_SECONDS && !context.input(|it| it.pointer.any_down()) {
            self.checked_at = now;
            self.check_files();
            self.keep_recovery_if_edited();
        }
    }

    /// Comes after every panel.
    pub fn end_frame(&mut self, context: &egui::Context) {
        self.end_idle_drag(context);
        if std::mem::take(&mut self.wants_frame) {
            context.request_repaint();
        }
        context.request_repaint_after(Duration::from_secs_f64(CHECK_SECONDS));
    }

    /// Asks for another frame after this one.
    pub fn redraw(&mut self) {
        self.wants_frame = true;
    }

    /// The preview's entity for the editor's own camera, which comes ahead of the scene's.
    pub fn editor_camera(&self) -> Entity {
        self.preview.camera
    }

    /// Gives an entity of the preview a component for the next [`settle`](Self::settle) alone.
    pub fn lend<T: Component>(&mut self, entity: Entity, component: T) {
        self.loans.push(Box::new(move |world| {
            let own = world.remove::<T>(entity);
            world.insert(entity, component);
            Box::new(move |world| match own {
                Some(own) => _ = world.insert(entity, own),
                None => _ = world.remove::<T>(entity),
            })
        }));
    }

    /// Makes the preview's frame, ready to be drawn.
    pub fn settle(&mut self) {
        if self.is_playing() {
            return self.loans.clear();
        }
        let game = &mut self.preview.game;
        let returns: Vec<_> = self.loans.drain(..).map(|loan| loan(&mut game.world)).collect();
        game.settle();
        returns.into_iter().rev().for_each(|give_back| give_back(&mut game.world));
        let known = self.preview.findings.len();
        self.preview.gather(&self.tabs[self.current].path);
        self.wants_frame |= self.preview.findings.len() != known;
    }
}
