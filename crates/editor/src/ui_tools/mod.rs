//! Arranges a game's interface on the picture.
//!
//! `elements` reads what the engine laid out, and `placing` runs its rules backwards. A `gesture`
//! asks `dragging` for the new rectangle, and `writing` puts that in the file in round numbers.

mod adding;
mod arranging;
mod commands;
mod dragging;
mod elements;
mod gesture;
mod grips;
mod marks;
mod placing;
mod presets;
mod snapping;
mod toolbar;
mod writing;

use dotglade_ecs::Entity;
use dotglade_sim::Camera;
use egui::{PointerButton, Pos2, Rect, Ui};
use glam::Vec2;

use crate::{Key, Mode, Session, View};
use elements::{Element, Elements};
use gesture::Gesture;
use grips::{Grip, Tool};
use marks::Marks;
use presets::Presets;

/// A click within this many points of the last is in the same place.
const SAME_PLACE: f32 = 4.0;

enum Drag {
    Element(Box<Gesture>),
    /// A box from this point, which selects.
    Marquee(Pos2),
}

/// The viewport's tools in [`Mode::Ui`].
pub struct UiTools {
    tool: Tool,
    presets: Presets,
    /// Which of the window's shapes is previewed.
    shape: usize,
    /// The rows of texels in view, for a scene with no camera.
    rows: u32,
    drag: Option<Drag>,
    last_click: Option<Pos2>,
    menu_pixel: Vec2,
    /// Whether the last press was on the picture, so that the keys are meant for it.
    has_keys: bool,
    is_nudging: bool,
    /// What lacks its `Hidden` from `before_frame` to `overlay`, to be seen while it is selected.
    unveiled: Vec<Entity>,
}

impl Default for UiTools {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            presets: Presets::default(),
            shape: 0,
            rows: Camera::default().resolution,
            drag: None,
            last_click: None,
            menu_pixel: Vec2::ZERO,
            has_keys: false,
            is_nudging: false,
            unveiled: Vec::new(),
        }
    }
}

fn has_camera(session: &Session) -> bool {
    session.game().world.column::<Camera>().iter().any(|(_, camera)| camera.active)
}

/// The element that has grips, which it has only while nothing else is selected.
fn sole(session: &Session, elements: &Elements) -> Option<(Key, Element)> {
    let &[key] = session.selection() else { return None };
    Some((key, *elements.get(session.entity(key)?)?))
}

impl UiTools {
    /// Comes before the preview's frame is made. In [`Mode::Ui`], [`overlay`](Self::overlay) must
    /// follow it.
    pub fn before_frame(&mut self, session: &mut Session, mode: Mode) {
        if mode != Mode::Ui {
            self.drag = None;
            return;
        }
        if self.rows != Camera::default().resolution && !has_camera(session) {
            writing::lend_rows(session, self.rows);
        }
        self.unveiled = writing::unveil(session);
    }

    /// Takes the pointer and the keys, and draws over the picture.
    pub fn overlay(&mut self, ui: &mut Ui, view: &View, session: &mut Session) {
        writing::veil(session, std::mem::take(&mut self.unveiled));
        let (elements, marks) = (Elements::of(session.game()), Marks::new(ui, view));
        let response = &view.response;
        if ui.input(|input| input.pointer.any_pressed()) {
            self.has_keys = response.contains_pointer();
        }
        if response.drag_started_by(PointerButton::Primary)
            && let Some(point) = ui.input(|input| input.pointer.press_origin())
        {
            self.drag = Some(self.take_hold(ui, view, session, &elements, point));
            self.last_click = None;
        }
        self.show_selection(ui, view, session, &elements, &marks);

        let revision = session.revision();
        if self.drag.is_some() {
            return self.follow_drag(ui, view, session, &elements, &marks);
        } else if let Some(point) = response.interact_pointer_pos() {
            self.take_click(ui, view, session, &elements, point);
        }
        response.context_menu(|ui| commands::menu(ui, session, &elements, self.menu_pixel));
        adding::take_drop(ui, view, session, &elements, &marks);
        let is_free = ui.memory(|memory| memory.focused().is_none_or(|id| id == response.id))
            && !egui::Popup::is_any_open(ui.ctx())
            && ui.memory(|memory| memory.top_modal_layer().is_none());
        if is_free && (self.has_keys || response.hovered()) && session.revision() == revision {
            self.take_keys(ui, session, &elements);
        }
    }

    fn show_selection(
        &self,
        ui: &Ui,
        view: &View,
        session: &Session,
        elements: &Elements,
        marks: &Marks,
    ) {
        let is_idle = self.drag.is_none() && !egui::DragAndDrop::has_any_payload(ui.ctx());
        let (pointer, sole) =
            (view.response.hover_pos().filter(|_| is_idle), sole(session, elements));
        let hot = match &self.drag {
            Some(Drag::Element(gesture)) => Some(gesture.grip),
            _ => pointer.zip(sole).and_then(|(at, it)| grips::grip_at(&it.1, view, self.tool, at)),
        };
        if let Some(point) = pointer.filter(|_| hot.is_none()) {
            elements.at(view.to_pixel(point)).first().inspect(|top| marks.hovered(top));
        }
        let chosen = session.selection().iter().filter_map(|key| session.entity(*key));
        chosen.filter_map(|entity| elements.get(entity)).for_each(|it| marks.selected(it));
        if let Some((_, element)) = sole {
            marks.grips(&element, self.tool, hot);
            hot.inspect(|grip| ui.ctx().set_cursor_icon(grips::cursor(&element, *grip)));
        }
    }

    /// A grip comes first, then the selection, then what is on top.
    fn take_hold(
        &self,
        ui: &Ui,
        view: &View,
        session: &mut Session,
        elements: &Elements,
        point: Pos2,
    ) -> Drag {
        let pixel = view.to_pixel(point);
        let hold = |session: &Session, grip, lead| {
            Drag::Element(Box::new(Gesture::new(session, grip, lead, pixel)))
        };
        if let Some(lead) = sole(session, elements)
            && let Some(grip) = grips::grip_at(&lead.1, view, self.tool, point)
        {
            return hold(session, grip, lead);
        }
        let hits = elements.at(pixel).into_iter();
        let hits: Vec<_> =
            hits.filter_map(|it| Some((session.key_of(it.entity)?, it.entity))).collect();
        let Some(&(key, entity)) =
            hits.iter().find(|it| session.is_selected(it.0)).or(hits.first())
        else {
            return Drag::Marquee(point);
        };
        if !session.is_selected(key) {
            match ui.input(|input| input.modifiers.shift) {
                true => session.toggle(key),
                false => session.select([key]),
            }
        }
        let mut outermost = arranging::selected(session, elements).into_iter();
        let lead = outermost.find(|it| elements.is_within(entity, &[it.1.entity]));
        lead.map_or(Drag::Marquee(point), |lead| hold(session, Grip::Body, lead))
    }

    fn follow_drag(
        &mut self,
        ui: &Ui,
        view: &View,
        session: &mut Session,
        elements: &Elements,
        marks: &Marks,
    ) {
        let is_last = !view.response.dragged_by(PointerButton::Primary);
        let (point, modifiers) = ui.input(|input| (input.pointer.interact_pos(), input.modifiers));
        let is_escaped = ui.input(|input| input.key_pressed(egui::Key::Escape));
        match (&self.drag, point.filter(|_| !is_escaped)) {
            (Some(Drag::Element(gesture)), _) if gesture.is_void(session) => self.drag = None,
            (Some(Drag::Element(gesture)), Some(point)) => {
                gesture.follow(session, marks, view, (view.to_pixel(point), modifiers), is_last);
            }
            (Some(Drag::Marquee(start)), Some(point)) => {
                let rect = Rect::from_two_pos(*start, point);
                let is_inside = |it: &&Element| {
                    it.drawn_corners().iter().all(|corner| rect.contains(view.to_point(*corner)))
                };
                let is_outermost = |it: &&Element| {
                    is_inside(it)
                        && !it
                            .parent
                            .and_then(|it| elements.get(it))
                            .is_some_and(|it| is_inside(&it))
                };
                let outermost =
                    elements.all.iter().filter(is_outermost).inspect(|it| marks.hovered(it));
                let keys = outermost.filter_map(|it| session.key_of(it.entity));
                let kept = session.selection().iter().copied().filter(|_| modifiers.shift);
                let keys: Vec<_> = kept.chain(keys).collect();
                marks.marquee(rect);
                if is_last {
                    session.select(keys);
                }
            }
            _ => {}
        }
        if is_last {
            self.drag = None;
            session.redraw();
        }
    }

    fn take_click(
        &mut self,
        ui: &Ui,
        view: &View,
        session: &mut Session,
        elements: &Elements,
        point: Pos2,
    ) {
        let hits = elements.at(view.to_pixel(point)).into_iter();
        let hits: Vec<_> = hits.filter_map(|it| session.key_of(it.entity)).collect();
        let chosen = hits.iter().position(|key| session.is_selected(*key));
        if view.response.secondary_clicked() {
            self.menu_pixel = view.to_pixel(point);
            if chosen.is_none() && !hits.is_empty() {
                session.select([hits[0]]);
            }
        } else if !view.response.clicked() {
            return;
        } else if ui.input(|input| input.modifiers.shift || input.modifiers.command) {
            hits.first().inspect(|key| session.toggle(**key));
        } else {
            let last = self.last_click.replace(point);
            let is_again = last.is_some_and(|last| last.distance(point) <= SAME_PLACE);
            let next = chosen.filter(|_| is_again).map_or(0, |at| (at + 1) % hits.len());
            session.select(hits.get(next).copied());
        }
        session.redraw();
    }
}
