//! The CPU time of a whole frame of the editor, without the device's work, while the gizmo drags
//! one of 10,000 entities: `cargo bench -p dotglade-editor`.

#[allow(dead_code)]
#[path = "../tests/editor/project.rs"]
mod project;

use std::time::Instant;

use dotglade_editor::Editor;
use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};
use project::Project;

const SIDE: i32 = 100;
const FRAMES: usize = 240;

fn scene() -> String {
    let entities = (0..SIDE * SIDE).map(|at| {
        let (x, z) = (at % SIDE - SIDE / 2, at / SIDE - SIDE / 2);
        let look = if at % 100 == 7 { "PointLight" } else { "Shape" };
        format!(
            r#"{{"id": "{x},{z}", "Transform": {{"position": [{x}, 0, {z}]}}, "{look}": {{}}}}"#
        )
    });
    let entities = entities.collect::<Vec<_>>().join(",\n  ");
    format!("{{\"entities\": [\n  {{\"Sun\": {{}}}},\n  {entities}\n]}}\n")
}

/// Gives its milliseconds.
fn frame(context: &Context, editor: &mut Editor, event: Option<Event>) -> f64 {
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
    let input = RawInput { screen_rect, events: event.into_iter().collect(), ..Default::default() };
    let start = Instant::now();
    let mut output = context.run_ui(input, |ui| editor.show(ui));
    std::hint::black_box(context.tessellate(std::mem::take(&mut output.shapes), 1.0));
    output.textures_delta.clear();
    start.elapsed().as_secs_f64() * 1000.0
}

fn main() {
    let project = Project::new(&[("crowd.json", &scene())]);
    let start = Instant::now();
    let mut editor = Editor::new(project.open("crowd.json"), None);
    println!("opening: {:.1} ms", start.elapsed().as_secs_f64() * 1000.0);
    let (context, key) = (Context::default(), editor.session().find("0,0").unwrap());
    editor.session_mut().select([key]);
    let idle = (0..30).map(|_| frame(&context, &mut editor, None)).fold(f64::MAX, f64::min);
    println!("idle: {idle:.2} ms");

    let pixel = editor.session().game().viewport().world_to_window(glam::Vec3::ZERO).unwrap();
    let from = editor.view().unwrap().to_point(pixel);
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    let button = |pos, pressed| Some(Event::PointerButton { pos, button, pressed, modifiers });
    let at = |frame: usize| from + vec2(1.0, 0.3) * (10 + frame) as f32;
    frame(&context, &mut editor, Some(Event::PointerMoved(from)));
    frame(&context, &mut editor, button(from, true));
    let edits = editor.session().edits();
    let mut times: Vec<_> = (0..FRAMES)
        .map(|number| frame(&context, &mut editor, Some(Event::PointerMoved(at(number)))))
        .collect();
    assert!(editor.session().edits() - edits >= FRAMES as u64, "each frame must move it");
    times.sort_by(f64::total_cmp);
    let [least, median, most] = [0, FRAMES / 2, FRAMES - 1].map(|at| times[at]);
    println!("dragging: median {median:.2} ms, least {least:.2} ms, most {most:.2} ms");
    println!("letting go: {:.2} ms", frame(&context, &mut editor, button(at(FRAMES), false)));
    editor.session_mut().duplicate(&[key]);
    let start = Instant::now();
    editor.session_mut().duplicate(&[key]);
    let edit = start.elapsed().as_secs_f64() * 1000.0;
    println!(
        "duplicating: {edit:.1} ms, and its frame {:.1} ms",
        frame(&context, &mut editor, None)
    );
}
