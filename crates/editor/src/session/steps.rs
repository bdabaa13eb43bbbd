//! Gathers edits into the steps that undo takes back.

use super::Session;
use crate::document::Key;

/// The step that is being made.
#[derive(Default)]
pub(super) struct Step {
    /// How many edits are in progress, one inside another.
    depth: u32,
    /// Whether one of those has been refused, so that the rest must be too.
    is_refused: bool,
    is_in_bulk: bool,
    selection_before: Vec<Key>,
    drag: Option<Drag>,
}

struct Drag {
    name: String,
    is_cancelled: bool,
    /// Whether it has been called for in this frame.
    is_renewed: bool,
}

impl Session {
    /// Makes the edits that `make` does into one step. If any is refused, none is made.
    pub fn group<R>(&mut self, name: &str, make: impl FnOnce(&mut Self) -> R) -> R {
        if self.step.depth == 0 && self.step.drag.is_none() {
            self.step.selection_before = self.selection().to_vec();
        }
        let splices = self.document().splices();
        self.step.depth += 1;
        let made = make(self);
        self.step.depth -= 1;
        if self.step.depth == 0 {
            if std::mem::take(&mut self.step.is_refused) && self.document().splices() != splices {
                self.roll_back();
            }
            if self.step.drag.is_none() {
                self.commit(name);
            }
        }
        made
    }

    /// A group of edits to different entities, none of which reads what another did. The preview
    /// then follows once, and not after each.
    pub fn for_each(&mut self, name: &str, keys: &[Key], make: impl Fn(&mut Self, Key)) {
        self.group(name, |session| {
            session.step.is_in_bulk = true;
            keys.iter().for_each(|&key| make(session, key));
            session.step.is_in_bulk = false;
            session.catch_up();
        });
    }

    /// An edit of the text, which gives its reason if it is refused.
    pub(super) fn edit<R>(
        &mut self,
        name: &str,
        make: impl FnOnce(&mut Self) -> Result<R, String>,
    ) -> Option<R> {
        if self.step.is_refused || self.is_drag_cancelled() {
            return None;
        }
        self.group(name, |session| {
            let made = match session.fault() {
                _ if session.is_playing() => Err("Stop playing to change this".into()),
                Some(fault) => Err(format!("Mend the file first. {fault}")),
                None => make(session),
            };
            session.step.is_refused |= made.is_err();
            if made.is_ok() && !session.step.is_in_bulk {
                session.catch_up();
            }
            made.map_err(|cause| session.complain(cause)).ok()
        })
    }

    fn commit(&mut self, name: &str) {
        let selection = std::mem::take(&mut self.step.selection_before);
        self.document_mut().commit(name, selection);
        self.settle_doubts();
    }

    fn settle_doubts(&mut self) {
        self.catch_up();
        if self.preview.is_in_doubt {
            self.reload();
        }
    }

    fn roll_back(&mut self) {
        self.document_mut().roll_back();
        self.tab_mut().selection = self.step.selection_before.clone();
        self.catch_up();
    }

    /// Makes the edits that follow part of one step, which lasts until a frame in which this is not
    /// called and no button of the mouse is down.
    pub fn drag(&mut self, name: &str) {
        match &mut self.step.drag {
            Some(drag) if drag.name == name || drag.is_cancelled || drag.is_renewed => {
                drag.is_renewed = true;
            }
            _ => {
                self.end_drag();
                self.step.selection_before = self.selection().to_vec();
                self.step.drag =
                    Some(Drag { name: name.into(), is_cancelled: false, is_renewed: true });
            }
        }
    }

    /// Whether a gesture is in progress, cancelled or not.
    pub fn is_dragging(&self) -> bool {
        self.step.drag.is_some()
    }

    /// Whether edits are being ignored until the gesture ends.
    pub fn is_drag_cancelled(&self) -> bool {
        self.step.drag.as_ref().is_some_and(|drag| drag.is_cancelled)
    }

    /// Closes the gesture's step now.
    pub fn end_drag(&mut self) {
        if let Some(drag) = self.step.drag.take() {
            self.commit(&drag.name);
            self.redraw();
        }
    }

    /// Takes back what the gesture has done, and ignores the rest of it.
    pub fn cancel_drag(&mut self) {
        if let Some(drag) = &mut self.step.drag {
            drag.is_cancelled = true;
            self.roll_back();
        }
    }

    pub(super) fn follow_drag(&mut self, context: &egui::Context) {
        let Some(drag) = &mut self.step.drag else { return };
        drag.is_renewed = false;
        if context.input(|input| input.pointer.primary_pressed()) {
            self.end_drag();
        } else if context.input_mut(|input| input.consume_key(input.modifiers, egui::Key::Escape)) {
            self.cancel_drag();
        }
    }

    pub(super) fn end_idle_drag(&mut self, context: &egui::Context) {
        let Some(drag) = &self.step.drag else { return };
        let (is_down, is_released) =
            context.input(|input| (input.pointer.any_down(), input.pointer.any_released()));
        match drag.is_renewed {
            false if !is_down => self.end_drag(),
            _ => self.wants_frame |= is_released,
        }
    }

    /// The name of the step that undo would take back.
    pub fn undo_name(&self) -> Option<&str> {
        let open = self.step.drag.as_ref().filter(|_| self.document().splices() > 0);
        let name = open.map(|drag| &*drag.name).or(self.document().undo_name());
        name.filter(|_| self.can_travel())
    }

    /// The name of the step that redo would make again.
    pub fn redo_name(&self) -> Option<&str> {
        self.document().redo_name().filter(|_| self.can_travel())
    }

    /// A file that somebody has broken elsewhere is not undone, or a save would write over it.
    fn can_travel(&self) -> bool {
        !self.is_playing() && (self.fault().is_none() || self.tab().is_unsaved())
    }

    /// Takes back the last step.
    pub fn undo(&mut self) {
        self.travel(true, "Undid");
    }

    /// Makes the last step that was undone again.
    pub fn redo(&mut self) {
        self.travel(false, "Redid");
    }

    fn travel(&mut self, is_back: bool, verb: &str) {
        self.end_drag();
        if !self.can_travel() {
            return;
        }
        let tab = self.tab_mut();
        if let Some(name) = tab.document.travel(is_back, &mut tab.selection) {
            self.settle_doubts();
            self.say(format!("{verb}: {name}"));
        }
    }
}
