//! Gestures, which are one step and cost little.

use dotglade_sim::Transform;
use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput};

use super::*;

/// A sixtieth of a second.
pub fn frame(
    context: &Context,
    session: &mut Session,
    events: Vec<Event>,
    act: impl Fn(&mut Session),
) {
    let mut output = context.run_ui(RawInput { events, ..RawInput::default() }, |ui| {
        session.begin_frame(ui.ctx());
        act(session);
        session.settle();
        session.end_frame(ui.ctx());
    });
    output.textures_delta.clear();
}

fn button(pressed: bool) -> Vec<Event> {
    let (pos, button, modifiers) = (Pos2::ZERO, PointerButton::Primary, Modifiers::NONE);
    vec![Event::PointerButton { pos, button, pressed, modifiers }]
}

fn nudge(id: &'static str) -> impl Fn(&mut Session) {
    move |session| {
        session.drag("Move");
        session.update::<Transform>(key(session, id), |it| it.position.x += 1.0);
    }
}

#[test]
fn a_drag_is_one_step_even_if_the_pointer_rests() {
    let ((_project, mut session), context) = (open_level(), Context::default());
    for _ in 0..2 {
        frame(&context, &mut session, button(true), nudge("lamp"));
        frame(&context, &mut session, vec![], |_| {});
        frame(&context, &mut session, button(false), nudge("lamp"));
    }
    frame(&context, &mut session, vec![], |_| {});
    assert!(!session.is_dragging());
    session.undo();
    assert_eq!(session.text(), LEVEL.replace("[0, 2.0, 1]", "[2, 2.0, 1]"));
    session.undo();
    assert_eq!((session.text(), session.redo_name()), (LEVEL, Some("Move")));
}

#[test]
fn escape_cancels_a_drag_and_ignores_the_rest_of_it() {
    let ((_project, mut session), context) = (open_level(), Context::default());
    let (key, modifiers) = (egui::Key::Escape, Modifiers::NONE);
    let escape = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    for events in [button(true), vec![], vec![escape], vec![], button(false)] {
        frame(&context, &mut session, events, nudge("post/flame"));
    }
    frame(&context, &mut session, vec![], |_| {});
    assert_eq!((session.text(), session.undo_name()), (LEVEL, None));
    assert_eq!(session.world_affine(super::key(&session, "post/flame")).translation.x, 0.0);
    set_range(&mut session, "lamp", 3.0);
    assert_eq!(range(&session, "lamp"), 3.0);
}

#[test]
fn dragging_one_of_ten_thousand_reads_and_reloads_nothing() {
    let crowd =
        (0..10_000).map(|at| format!("{{\"Transform\": {{\"position\": [{at}, 0, 0]}}}},\n"));
    let level = LEVEL.replacen("[\n", &format!("[\n{}", crowd.collect::<String>()), 1);
    // A fault of its own must not make each frame a reload either.
    let project = project_with(level.replace("[4, 0, 0]", "[4, 0, 0], \"tilt\": 3"));
    let (mut session, context) = (project.open("level.json"), Context::default());
    for id in ["lamp", "post/flame", "table"] {
        frame(&context, &mut session, button(true), nudge(id));
        let counters = |it: &Session| (it.loads(), it.document().parses(), it.revision());
        let (before, x) = (counters(&session), session.world_affine(key(&session, id)).translation);
        (0..80).for_each(|_| frame(&context, &mut session, vec![], nudge(id)));
        assert_eq!(counters(&session), before, "{id}");
        assert!(session.world_affine(key(&session, id)).translation.distance(x) >= 80.0);
        assert!(!project.recovery().exists(), "nothing is written during a drag");
        session.cancel_drag();
        frame(&context, &mut session, button(false), |_| {});
    }
}
