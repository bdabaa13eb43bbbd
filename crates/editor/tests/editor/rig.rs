//! Drives the whole editor as a user does, over a folder of its own.

#![allow(dead_code, reason = "it offers every gesture, whether or not a test makes it yet")]

use std::path::PathBuf;

use dotglade_editor::{Editor, Key, Painter, Session};
use dotglade_game::Recipe;
use dotglade_render::{Backend, Gpu};
use egui::accesskit::Role;
use egui::{Event, Modifiers, PointerButton, Pos2, Rect, TexturesDelta, Vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, TestRenderer};

use crate::project::Project;

const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// Enough for a change to be laid out, and for what it opens to find its size.
const SETTLING_FRAMES: usize = 3;
const DRAG_FRAMES: u32 = 5;

struct Textures(Option<Painter>);

impl TestRenderer for Textures {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        match &self.0 {
            Some(painter) => painter.take_textures(delta),
            None => delta.clear(),
        }
    }
}

fn screenshot_folder() -> Option<PathBuf> {
    std::env::var_os("DOTGLADE_SCREENSHOTS").map(Into::into)
}

pub struct Rig {
    pub harness: Harness<'static, Editor>,
    pub project: Project,
    held: Modifiers,
}

impl Rig {
    /// With a scene open as `level.json`.
    pub fn new(scene: &str) -> Self {
        Self::with_files(&[("level.json", scene)])
    }

    /// With the first of these files open. It has a device only if screenshots are wanted.
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        Self::of(files, false)
    }

    /// With a device.
    pub fn drawing(files: &[(&str, &str)]) -> Self {
        Self::of(files, true)
    }

    fn of(files: &[(&str, &str)], has_device: bool) -> Self {
        let project = Project::new(files);
        let mut session = project.session(Recipe::default());
        files.iter().take(1).for_each(|(path, _)| session.open(*path).unwrap());
        Self::over(project, session, has_device)
    }

    pub fn over(project: Project, session: Session, has_device: bool) -> Self {
        let gpu = (has_device || screenshot_folder().is_some())
            .then(|| pollster::block_on(Gpu::headless(Backend::default())).unwrap());
        let editor = Editor::new(session, gpu);
        let harness = Harness::builder()
            .with_size([1280.0, 800.0])
            .with_step_dt(FRAME_SECONDS as f32)
            .renderer(Textures(editor.painter()))
            .build_ui_state(|ui, editor: &mut Editor| editor.show(ui), editor);
        let mut rig = Self { harness, project, held: Modifiers::NONE };
        rig.run();
        rig
    }

    pub fn session(&mut self) -> &mut Session {
        self.harness.state_mut().session_mut()
    }

    #[track_caller]
    pub fn key(&self, id: &str) -> Key {
        let key = self.harness.state().session().find(id);
        key.unwrap_or_else(|| panic!("no entity is called {id} in {}", self.text()))
    }

    pub fn select(&mut self, id: &str) {
        let key = self.key(id);
        self.session().select([key]);
        self.run();
    }

    /// The scene that is shown, saved or not.
    pub fn text(&self) -> String {
        self.harness.state().session().text().into()
    }

    pub fn file(&self, path: &str) -> String {
        self.project.file(path)
    }

    pub fn write(&self, path: &str, text: &str) {
        self.project.write(path, text);
    }

    pub fn root(&self) -> PathBuf {
        self.project.root()
    }

    pub fn run(&mut self) {
        self.harness.run_steps(SETTLING_FRAMES);
    }

    /// Lets time pass at once, with no frames in it.
    pub fn wait(&mut self, seconds: f64) {
        self.pass(seconds);
        self.run();
    }

    fn pass(&mut self, seconds: f64) {
        let now = self.harness.ctx.input(|input| input.time);
        self.harness.input_mut().time = Some(now + seconds);
    }

    /// One frame, in which this happens.
    pub fn event(&mut self, event: Event) {
        self.harness.event(event);
        self.harness.step();
    }

    /// Everything that can be found by its label.
    pub fn labels(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        let labels = nodes.filter_map(|node| match node.role() {
            Role::Label => node.value(),
            _ => node.label(),
        });
        labels.collect()
    }

    pub fn has(&self, label: &str) -> bool {
        self.harness.query_all_by_label(label).next().is_some()
    }

    /// Of several with the label, a control comes before plain text, and the last drawn first.
    #[track_caller]
    pub fn rect(&self, label: &str) -> Rect {
        let found = self.harness.query_all_by_label(label);
        match found.max_by_key(|node| node.accesskit_node().role() != Role::Label) {
            Some(node) => node.rect(),
            None => panic!("nothing is labelled {label:?} among {:?}", self.labels()),
        }
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.rect(label).center());
    }

    #[track_caller]
    pub fn right_click(&mut self, label: &str) {
        self.right_click_at(self.rect(label).center());
    }

    #[track_caller]
    pub fn double_click(&mut self, label: &str) {
        self.double_click_at(self.rect(label).center());
    }

    pub fn click_at(&mut self, point: Pos2) {
        self.clicks(PointerButton::Primary, point, 1);
    }

    pub fn click_with(&mut self, modifiers: Modifiers, point: Pos2) {
        self.holding(modifiers, |rig| rig.click_at(point));
    }

    pub fn right_click_at(&mut self, point: Pos2) {
        self.clicks(PointerButton::Secondary, point, 1);
    }

    pub fn double_click_at(&mut self, point: Pos2) {
        self.clicks(PointerButton::Primary, point, 2);
    }

    fn clicks(&mut self, button: PointerButton, point: Pos2, count: u32) {
        self.approach(point);
        for _ in 0..count {
            self.button(button, point, true);
            self.button(button, point, false);
        }
        self.run();
    }

    /// Takes long enough that the next click does not double the last.
    fn approach(&mut self, point: Pos2) {
        self.pass(0.7);
        self.move_to(point);
    }

    fn button(&mut self, button: PointerButton, pos: Pos2, pressed: bool) {
        self.event(Event::PointerButton { pos, button, pressed, modifiers: self.held });
    }

    pub fn move_to(&mut self, point: Pos2) {
        self.event(Event::PointerMoved(point));
    }

    pub fn press(&mut self, point: Pos2) {
        self.approach(point);
        self.button(PointerButton::Primary, point, true);
    }

    pub fn release(&mut self, point: Pos2) {
        self.move_to(point);
        self.button(PointerButton::Primary, point, false);
        self.run();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_with(PointerButton::Primary, self.held, from, to);
    }

    pub fn drag_with(&mut self, button: PointerButton, modifiers: Modifiers, from: Pos2, to: Pos2) {
        self.holding(modifiers, |rig| {
            rig.approach(from);
            rig.button(button, from, true);
            for frame in 1..=DRAG_FRAMES {
                rig.move_to(from.lerp(to, frame as f32 / DRAG_FRAMES as f32));
            }
            rig.harness.step();
            rig.button(button, to, false);
        });
        self.run();
    }

    pub fn scroll(&mut self, point: Pos2, delta: Vec2) {
        self.move_to(point);
        let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
        let source = egui::MouseWheelSource::Unknown;
        self.event(Event::MouseWheel { unit, delta, phase, source, modifiers: self.held });
        self.wait(1.0);
    }

    /// Keeps these down until the next call.
    pub fn hold(&mut self, modifiers: Modifiers) {
        // As on Linux and Windows, where one key is both.
        let command = modifiers.command || modifiers.ctrl;
        self.held = Modifiers { command, ctrl: command, ..modifiers };
        self.harness.input_mut().events.push(Event::ModifiersChanged(self.held));
    }

    fn holding(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self)) {
        let before = self.held;
        self.hold(modifiers);
        act(self);
        self.hold(before);
    }

    pub fn tap(&mut self, key: egui::Key) {
        self.chord(self.held, key);
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: egui::Key) {
        self.holding(modifiers, |rig| {
            for pressed in [true, false] {
                let modifiers = rig.held;
                rig.event(Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers,
                });
            }
        });
        self.run();
    }

    pub fn type_text(&mut self, text: &str) {
        self.event(Event::Text(text.into()));
        self.run();
    }

    /// Replaces what a field holds, and presses Enter.
    #[track_caller]
    pub fn type_into(&mut self, label: &str, text: &str) {
        self.click(label);
        self.chord(Modifiers::COMMAND, egui::Key::A);
        self.type_text(text);
        self.tap(egui::Key::Enter);
    }

    /// Writes `name.png` to the folder that `DOTGLADE_SCREENSHOTS` names, if it is set.
    pub fn screenshot(&mut self, name: &str) {
        let Some(folder) = screenshot_folder() else { return };
        self.run();
        let painter = self.harness.state().painter().unwrap();
        let picture = painter.screenshot(&self.harness.ctx, self.harness.output()).unwrap();
        std::fs::create_dir_all(&folder).unwrap();
        let (file, size) = (folder.join(format!("{name}.png")), picture.size());
        let bytes = picture.pixels().as_flattened();
        image::save_buffer(file, bytes, size.x, size.y, image::ColorType::Rgb8).unwrap();
    }
}
