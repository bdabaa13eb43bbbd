//! The editor's window. It sleeps between events, and paints only what has changed.

mod controls;

use std::sync::Arc;
use std::time::{Duration, Instant};

use dotglade_assets::Problem;
use dotglade_game::Game;
use dotglade_render::{Gpu, GpuError, WindowSurface};
use egui::epaint::ClippedShape;
use egui::{ViewportCommand, ViewportId};
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use controls::Controls;
pub use controls::{Hands, Heard};

use crate::{Editor, Painter, Session};

const FIRST_SIZE: LogicalSize<f64> = LogicalSize::new(1600.0, 900.0);
const SMALLEST_SIZE: LogicalSize<f64> = LogicalSize::new(640.0, 400.0);
/// How long to wait before trying again a window that cannot be drawn to.
const RETRY_AFTER: Duration = Duration::from_millis(100);
/// A press opens a dialog, which is measured, and then gives its field the focus.
const FRAMES_TO_OPEN: u32 = 3;

/// Shows the editor in a window until the user quits. `make_hands` is called for each Play.
pub fn edit(
    events: EventLoop<()>,
    session: Session,
    make_hands: fn(&mut Game) -> Hands,
) -> Result<(), Problem> {
    let controls = Controls::new(make_hands);
    let mut program = Program { session: Some(session), desk: None, controls, failure: None };
    events.run_app(&mut program).map_err(|error| Problem::new("", error))?;
    program.failure.map_or(Ok(()), Err)
}

struct Program {
    /// Until there is a window.
    session: Option<Session>,
    desk: Option<Desk>,
    controls: Controls,
    failure: Option<Problem>,
}

struct Desk {
    editor: Editor,
    painter: Painter,
    input: egui_winit::State,
    gpu: Gpu,
    surface: WindowSurface,
    window: Arc<Window>,
    /// As the events tell it.
    size: PhysicalSize<u32>,
    has_focus: bool,
    title: String,
    next_frame: Option<Instant>,
    /// What the window shows.
    shapes: Vec<ClippedShape>,
    /// Whether a press or release waits for a frame.
    has_press: bool,
}

impl Desk {
    fn open(events: &ActiveEventLoop, session: Session) -> Result<Self, Problem> {
        let mut size = FIRST_SIZE;
        if let Some(monitor) = events.primary_monitor().or(events.available_monitors().next()) {
            let room = monitor.size().to_logical::<f64>(monitor.scale_factor());
            size = LogicalSize::new(size.width.min(room.width), size.height.min(room.height));
        }
        let attributes = Window::default_attributes()
            .with_title("Dotglade")
            .with_inner_size(size)
            .with_min_inner_size(SMALLEST_SIZE);
        let window = events.create_window(attributes);
        let window = Arc::new(
            window.map_err(|error| Problem::new("", format!("cannot open a window: {error}")))?,
        );
        let opening = WindowSurface::open(Arc::clone(&window), events.owned_display_handle());
        let (gpu, surface) =
            pollster::block_on(opening).map_err(|error| Problem::new("", error))?;
        let longest_side = gpu.device_and_queue().0.limits().max_texture_dimension_2d as usize;
        let input = egui_winit::State::new(
            egui::Context::default(),
            ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            window.theme(),
            Some(longest_side),
        );
        window.request_redraw();
        let editor = Editor::new(session, Some(gpu.clone()));
        Ok(Self {
            painter: editor.painter().expect("an editor with a device has a painter"),
            size: window.inner_size(),
            has_focus: true,
            title: String::new(),
            next_frame: None,
            shapes: Vec::new(),
            has_press: false,
            editor,
            input,
            gpu,
            surface,
            window,
        })
    }

    /// Makes a frame, and returns whether it differs from the last.
    fn think(&mut self, controls: &mut Controls, show: fn(&mut Editor, &mut egui::Ui)) -> bool {
        controls.before_frame(&mut self.editor, &self.window, self.has_focus);
        let context = self.input.egui_ctx().clone();
        let input = self.input.take_egui_input(&self.window);
        let mut output = context.run_ui(input, |ui| show(&mut self.editor, ui));
        self.painter.take_textures(&mut output.textures_delta);
        self.has_press = false;
        self.input.handle_platform_output(&self.window, output.platform_output);
        let title = self.editor.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }

        let wishes = &output.viewport_output[&ViewportId::ROOT];
        if wishes.commands.contains(&ViewportCommand::RequestPaste) {
            let pasted = self.input.clipboard_text().map(egui::Event::Paste);
            self.input.egui_input_mut().events.extend(pasted);
        }
        self.next_frame = Instant::now().checked_add(wishes.repaint_delay);
        if wishes.repaint_delay.is_zero() {
            self.window.request_redraw();
            // In case the window is out of sight, where the system asks for no frames.
            self.next_frame = Some(Instant::now() + RETRY_AFTER);
        }
        let is_new = self.shapes != output.shapes || self.painter.has_news();
        self.shapes = output.shapes;
        is_new
    }

    fn paint(&mut self) -> Result<(), GpuError> {
        let size = UVec2::new(self.size.width, self.size.height);
        if size.min_element() == 0 {
            return Ok(());
        }
        match self.surface.acquire(&self.gpu, size)? {
            Some(shown) => {
                self.painter.paint(self.input.egui_ctx(), self.shapes.clone(), &shown.texture);
                self.window.pre_present_notify();
                self.gpu.device_and_queue().1.present(shown);
            }
            None => {
                self.shapes.clear();
                self.next_frame = Some(Instant::now() + RETRY_AFTER);
            }
        }
        Ok(())
    }

    fn hear(&mut self, controls: &mut Controls, event: &WindowEvent) {
        match *event {
            WindowEvent::CloseRequested => {
                self.editor.ask_to_quit();
                // The question cannot be answered in a window that is out of sight.
                self.window.set_minimized(false);
            }
            WindowEvent::Resized(size) => self.size = size,
            WindowEvent::Focused(has_focus) => self.has_focus = has_focus,
            _ => {}
        }
        // Each press gets frames of its own, however slow painting is. Otherwise what is typed
        // just after a click would not find the field that the click opened.
        let is_press = match event {
            WindowEvent::KeyboardInput { event, .. } => event.state.is_pressed() && !event.repeat,
            _ => matches!(event, WindowEvent::MouseInput { .. }),
        };
        if self.has_press && (is_press || matches!(event, WindowEvent::CursorMoved { .. })) {
            (0..FRAMES_TO_OPEN).for_each(|_| _ = self.think(controls, Editor::show_unseen));
        }
        if !controls.route(&mut self.editor, event) {
            return;
        }
        self.has_press |= is_press;
        if self.input.on_window_event(&self.window, event).repaint {
            self.window.request_redraw();
        }
    }
}

impl ApplicationHandler for Program {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match self.session.take().map(|session| Desk::open(events, session)) {
            Some(Ok(desk)) => self.desk = Some(desk),
            Some(Err(problem)) => self.failure = Some(problem),
            None => {}
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(desk) = self.desk.as_mut().filter(|_| !events.exiting()) else { return };
        match event {
            WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => {
                desk.think(&mut self.controls, Editor::show);
                self.failure = desk.paint().err().map(|error| {
                    Problem::new("", format!("{error}\nUnsaved work is offered at the next start."))
                });
            }
            _ => desk.hear(&mut self.controls, &event),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(desk), DeviceEvent::MouseMotion { delta }) = (&mut self.desk, event) {
            self.controls.tell(&mut desk.editor, Heard::MouseMotion(delta));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match &mut self.desk {
            Some(desk) if self.failure.is_none() && !desk.editor.has_quit() => {
                let is_due = desk.next_frame.is_some_and(|due| due <= Instant::now());
                if is_due && desk.think(&mut self.controls, Editor::show) {
                    desk.window.request_redraw();
                }
                events.set_control_flow(
                    desk.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
                );
            }
            _ => events.exit(),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the connection to the display is still open.
        if let Some(mut desk) = self.desk.take() {
            desk.editor.session_mut().keep_recovery();
        }
    }
}
