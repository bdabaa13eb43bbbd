//! The viewport's tools for arranging the world: a camera, selection, gizmos, handles and a brush.

mod brush;
mod compass;
mod dropping;
mod extent;
mod gizmo;
mod grid;
mod handles;
mod lens;
mod markers;
mod navigation;
mod orbit;
mod pen;
mod selecting;
mod staging;
mod tidy;
mod toolbar;

use egui::{CursorIcon, Modifiers, Pos2, Ui};

use crate::{Mode, Session, View};
use brush::{Brush, BrushDrag};
use gizmo::{Action, Gizmo, GizmoDrag};
use handles::KnobDrag;
use lens::Lens;
use markers::Markers;
use navigation::Navigation;
use pen::Pen;
use staging::Staging;
use tidy::Steps;

/// A press that strays by less than this many points is a click.
const SLACK: f32 = 3.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tool {
    Select,
    #[default]
    Move,
    Turn,
    Scale,
    Brush,
}

impl Tool {
    fn action(self) -> Option<Action> {
        match self {
            Self::Move => Some(Action::Move),
            Self::Turn => Some(Action::Turn),
            Self::Scale => Some(Action::Scale),
            Self::Select | Self::Brush => None,
        }
    }
}

/// What the left button has taken hold of.
enum Hold {
    Box,
    Gizmo(Box<GizmoDrag>),
    Knob(KnobDrag),
    Brush(Box<BrushDrag>),
}

struct Gesture {
    hold: Hold,
    pressed: Pos2,
    has_moved: bool,
}

/// The pointer and the keys in this frame.
#[derive(Clone, Copy)]
struct Hand {
    /// Where the pointer is, if it is on the picture and free to work there.
    hover: Option<Pos2>,
    modifiers: Modifiers,
    steps: Option<Steps>,
}

/// The tools of [`Mode::Scene`].
#[derive(Default)]
pub(crate) struct SceneTools {
    tool: Tool,
    uses_local_axes: bool,
    snaps: bool,
    steps: Steps,
    shows_colliders: bool,
    brush: Brush,
    navigation: Navigation,
    staging: Staging,
    markers: Markers,
    gesture: Option<Gesture>,
}

impl SceneTools {
    /// Lends the preview the editor's camera, and whatever else only the editor shows.
    pub fn before_frame(&mut self, session: &mut Session, mode: Mode) {
        if mode != Mode::Scene {
            self.gesture = None;
        } else if !session.is_playing() {
            let orbit = *self.navigation.orbit(session);
            self.staging.lend(session, &orbit, self.tool != Tool::Brush);
        }
    }

    /// Takes the pointer and the keys, and draws over the picture.
    pub fn overlay(&mut self, ui: &mut Ui, view: &View, session: &mut Session) {
        if !view.rect.is_positive() {
            return;
        }
        let lens = Lens::new(*session.game().viewport(), view.rect);
        let pen = Pen { painter: ui.painter_at(view.rect), lens };
        let is_navigating =
            self.gesture.is_none() && self.navigation.steer(ui, &view.response, &lens, session);
        let is_free = !is_navigating && !egui::DragAndDrop::has_any_payload(ui.ctx());
        if is_free && self.gesture.is_none() && takes_keys(ui) {
            self.read_keys(ui, view, session);
        }
        let modifiers = ui.input(|input| input.modifiers);
        let hand = Hand {
            hover: view.response.hover_pos().filter(|_| is_free && self.gesture.is_none()),
            modifiers,
            steps: (self.snaps != modifiers.command).then_some(self.steps),
        };

        if self.shows_colliders {
            handles::show_all_colliders(&pen, session);
        }
        let pressed = press_on(ui, view).filter(|_| is_free);
        let hold = match self.tool {
            Tool::Brush => self.offer_brush(&pen, session, hand, pressed),
            _ => self.offer_handles(ui, &pen, session, hand, pressed),
        };
        if let Some((pressed, hold)) = pressed.zip(hold) {
            self.gesture = Some(Gesture { hold, pressed, has_moved: false });
        }
        self.go_on(ui, &pen, session, hand);
        dropping::offer(&view.response, &pen, session, hand.steps);
        self.navigation.show_compass(ui, view.rect, session);
        if self.tool == Tool::Brush {
            self.brush.show_options(ui, view.rect, session);
        }
    }

    fn offer_brush(
        &self,
        pen: &Pen,
        session: &mut Session,
        hand: Hand,
        pressed: Option<Pos2>,
    ) -> Option<Hold> {
        hand.hover.inspect(|&pointer| self.brush.paint_cursor(pen, session, pointer));
        let drag = self.brush.begin(&pen.lens, session, pressed?, hand.modifiers.shift)?;
        Some(Hold::Brush(Box::new(drag)))
    }

    /// Draws all that can be clicked, and gives what a press takes hold of.
    fn offer_handles(
        &mut self,
        ui: &Ui,
        pen: &Pen,
        session: &Session,
        hand: Hand,
        pressed: Option<Pos2>,
    ) -> Option<Hold> {
        let (lens, pointer) = (&pen.lens, pressed.or(hand.hover));
        let gizmo = (self.tool.action())
            .and_then(|action| Gizmo::of_selection(session, action, self.uses_local_axes));
        let mut knobs = handles::show(pen, session, gizmo.and_then(|it| lens.project(it.origin)));
        let knob = pointer.and_then(|pointer| knobs.at(pointer));
        let part = (gizmo.zip(pointer).filter(|_| knob.is_none()))
            .and_then(|(gizmo, pointer)| gizmo.part_at(lens, pointer));
        self.markers.show(pen, session, hand.hover.filter(|_| knob.is_none() && part.is_none()));
        match self.gesture.as_ref().map(|gesture| &gesture.hold) {
            Some(Hold::Gizmo(drag)) => gizmo.inspect(|it| it.paint(pen, Some(drag.part()), true)),
            Some(Hold::Knob(_)) => None,
            _ => gizmo.inspect(|gizmo| gizmo.paint(pen, part, false)),
        };
        knobs.paint(pen, knob);
        if knob.is_some() || part.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        let pressed = pressed?;
        Some(match (knob, gizmo.zip(part)) {
            (Some(knob), _) => Hold::Knob(knobs.take(knob, pressed)),
            (_, Some((gizmo, part))) => {
                Hold::Gizmo(Box::new(GizmoDrag::new(session, gizmo, part, pressed)?))
            }
            _ => Hold::Box,
        })
    }

    /// Follows the gesture that is in progress, and ends it with the button's release.
    fn go_on(&mut self, ui: &Ui, pen: &Pen, session: &mut Session, hand: Hand) {
        let Some(mut gesture) = self.gesture.take() else { return };
        if session.is_drag_cancelled() || ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            return;
        }
        let (pointer, is_down) =
            ui.input(|it| (it.pointer.interact_pos(), it.pointer.primary_down()));
        if let Some(pointer) = pointer {
            gesture.has_moved |= pointer.distance(gesture.pressed) > SLACK;
            let (area, adds) = (
                egui::Rect::from_two_pos(gesture.pressed, pointer),
                hand.modifiers.shift || hand.modifiers.command,
            );
            match &mut gesture.hold {
                Hold::Brush(drag) => drag.follow(pen, session, pointer),
                _ if !gesture.has_moved && is_down => {}
                _ if !gesture.has_moved => {
                    selecting::click(session, &pen.lens, &self.markers, pointer, adds)
                }
                Hold::Gizmo(drag) => drag.follow(pen, session, pointer, hand.steps),
                Hold::Knob(drag) => drag.follow(pen, session, pointer, hand.steps),
                Hold::Box if is_down => selecting::paint_box(pen, area),
                Hold::Box => selecting::enclose(session, &pen.lens, &self.markers, area, adds),
            }
        }
        if is_down {
            self.gesture = Some(gesture);
        } else {
            session.end_drag();
        }
    }
}

/// Where the left button went down on the picture in this frame.
fn press_on(ui: &Ui, view: &View) -> Option<Pos2> {
    let is_here = view.response.is_pointer_button_down_on() || view.response.clicked();
    ui.input(|input| {
        let is_pressed = is_here && input.pointer.primary_pressed() && !input.modifiers.alt;
        input.pointer.press_origin().or(input.pointer.interact_pos()).filter(|_| is_pressed)
    })
}

/// Whether plain keys are shortcuts now, and not typing or meant for a dialog.
fn takes_keys(ui: &Ui) -> bool {
    !ui.ctx().text_edit_focused() && ui.memory(|memory| memory.top_modal_layer().is_none())
}
