//! Plays a game in a window.

use std::sync::Arc;
use std::time::Duration;

use dotglade_assets::{Problem, Problems};
use dotglade_render::{GpuError, Output, Renderer, WindowSurface};
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::hands::Hands;
use super::wishes::Wishes;
use super::{VIEWER_KEYS, Viewer, device_problem, say};
use crate::Game;

/// After a longer stall the game goes on from where it was, and does not race to catch up.
const LONGEST_FRAME: f64 = 0.25;
const RELOAD_EVERY: Duration = Duration::from_millis(250);
/// How long to wait before trying again a window that cannot be drawn to.
const RETRY_AFTER: Duration = Duration::from_millis(50);

struct Session {
    game: Game,
    viewer: Option<Viewer>,
    window: Option<Arc<Window>>,
    /// As the events tell it. Asking a window that another program has destroyed would panic.
    size: PhysicalSize<u32>,
    device: Option<(Renderer, WindowSurface)>,
    /// Whether the device has drawn a frame. One that has is worth replacing when it fails.
    device_has_worked: bool,
    last_frame: Option<Instant>,
    last_reload: Instant,
    hands: Hands,
    wishes: Wishes,
    has_tried_sound: bool,
    failure: Option<Problems>,
}

/// Returns when the window is closed.
pub(crate) fn play(mut game: Game, title: &str, viewer: Option<Viewer>) -> Result<(), Problems> {
    title.clone_into(&mut game.title);
    play_and_keep(game, viewer).1
}

/// The same, and gives the game back as it ended.
pub(super) fn play_and_keep(mut game: Game, viewer: Option<Viewer>) -> (Game, Result<(), Problems>) {
    tell_problems(&mut game);
    if game.stage.camera().is_none() && !game.states.has_any() {
        say("there is no active Camera, so a default one looks at the origin");
    }
    let events = match open_event_loop() {
        Ok(events) => events,
        Err(problems) => return (game, Err(problems)),
    };
    let mut session = Session {
        hands: Hands::new(&mut game),
        game,
        viewer,
        window: None,
        size: PhysicalSize::default(),
        device: None,
        device_has_worked: false,
        last_frame: None,
        last_reload: Instant::now(),
        wishes: Wishes::default(),
        has_tried_sound: false,
        failure: None,
    };
    let ran = events.run_app(&mut session).map_err(no_window);
    session.game.shut_down();
    tell_problems(&mut session.game);
    (session.game, session.failure.map_or(ran, Err))
}

fn open_event_loop() -> Result<EventLoop<()>, Problems> {
    #[cfg(target_os = "linux")]
    find_keyboard_library()?;
    EventLoop::new().map_err(no_window)
}

fn tell_problems(game: &mut Game) {
    let problems = game.take_problems();
    game.debug.show_problems(&problems);
    problems.into_iter().for_each(say);
}

fn no_window(cause: impl std::fmt::Display) -> Problems {
    // The library's message starts with a place in its own source.
    let cause = cause.to_string();
    let cause = cause
        .rsplit_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*cause, |(_, rest)| rest);
    let remedy = "Start it from a desktop session. With no display, \
                  `dotglade render PATH --out picture.png` draws to a file.";
    Problem::new("", format!("cannot open a window: {cause}\n{remedy}")).into()
}

/// winit loads this library when it meets an X display, and panics if it is missing.
#[cfg(target_os = "linux")]
fn find_keyboard_library() -> Result<(), Problem> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let uses_x = is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET");
    if !uses_x || xkbcommon_dl::x11::xkbcommon_x11_option().is_some() {
        return Ok(());
    }
    let cause = "cannot open a window: the library libxkbcommon-x11 is missing. Install it:\n  \
                 Debian, Ubuntu: sudo apt-get install libxkbcommon-x11-0\n  \
                 Fedora:         sudo dnf install libxkbcommon-x11\n  \
                 Arch:           sudo pacman -S libxkbcommon-x11";
    Err(Problem::new("", cause))
}

impl Session {
    fn frame(&mut self, window: &Arc<Window>, events: &ActiveEventLoop) -> Result<bool, GpuError> {
        let size = self.size;
        if size.width == 0 || size.height == 0 || window.is_minimized() == Some(true) {
            self.last_frame = None;
            return Ok(false);
        }
        let (renderer, surface) = match &mut self.device {
            Some(device) => device,
            none => {
                let opened = WindowSurface::open(Arc::clone(window), events.owned_display_handle());
                let (gpu, surface) = pollster::block_on(opened)?;
                if self.viewer.is_some() {
                    say(VIEWER_KEYS);
                }
                none.insert((Renderer::new(gpu), surface))
            }
        };
        let now = Instant::now();
        let since_last = self.last_frame.replace(now).map_or(Duration::ZERO, |last| now - last);
        let seconds = since_last.as_secs_f64().min(LONGEST_FRAME);
        if !cfg!(feature = "shipped") && now - self.last_reload > RELOAD_EVERY {
            self.last_reload = now;
            self.game.reload_changed();
        }
        if let Some(viewer) = &mut self.viewer {
            viewer.steer(&mut self.game, seconds as f32);
        }
        self.game.set_window_size(size.width, size.height);
        self.hands.poll_pads(&mut self.game);
        self.game.advance(seconds);
        // A game with no sounds leaves the device alone, and has no silence to tell of.
        if self.game.has_sounds() && !std::mem::replace(&mut self.has_tried_sound, true) {
            self.game.sound.open_device().unwrap_or_else(say);
        }
        tell_problems(&mut self.game);
        self.wishes.grant(&self.game, window, self.hands.has_focus);
        let simulated = now.elapsed();
        window.pre_present_notify();
        let drawn = self.game.draw(renderer, Output::Window(surface));
        if let Some(times) = &mut self.game.frame_times {
            times.take_in(since_last, simulated, now.elapsed() - simulated);
        }
        drawn
    }

    fn redraw(&mut self, events: &ActiveEventLoop) {
        let Some(window) = self.window.clone() else { return };
        match self.frame(&window, events) {
            Ok(true) => {
                self.device_has_worked = true;
                events.set_control_flow(ControlFlow::Wait);
                window.request_redraw();
            }
            Ok(false) => events.set_control_flow(ControlFlow::wait_duration(RETRY_AFTER)),
            Err(error) if std::mem::take(&mut self.device_has_worked) => {
                say(format!("{error}\nStarting the graphics device again."));
                self.device = None;
                window.request_redraw();
            }
            Err(error) => self.failure = Some(device_problem(error)),
        }
    }
}

impl ApplicationHandler for Session {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            let size = self.game.viewport().window_size();
            let attributes = Window::default_attributes()
                .with_title(&self.game.title)
                .with_inner_size(LogicalSize::new(size.x, size.y));
            match events.create_window(attributes) {
                Ok(window) => {
                    self.size = window.inner_size();
                    self.window = Some(Arc::new(window));
                }
                Err(error) => self.failure = Some(no_window(error)),
            }
        }
        self.window.iter().for_each(|window| window.request_redraw());
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.device.iter_mut().for_each(|(_, surface)| surface.lose());
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(window)) = (cause, &self.window) {
            events.set_control_flow(ControlFlow::Wait);
            window.request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let pointer_before = self.game.pointer;
        let is_for_ui = self.hands.hear(&mut self.game, &event);
        if let Some(viewer) =
            self.viewer.as_mut().filter(|_| !is_for_ui || event == WindowEvent::Focused(false))
        {
            viewer.hear(&mut self.game, &event, pointer_before);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.game.quit(),
            WindowEvent::Resized(size) => {
                self.size = size;
                if let Some(window) = &self.window {
                    self.wishes.notice_resize(&mut self.game, window);
                }
            }
            WindowEvent::RedrawRequested if !self.game.is_quitting && self.failure.is_none() => {
                self.redraw(events)
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.hands.move_mouse(&mut self.game, delta);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.game.is_quitting || self.failure.is_some() {
            events.exit();
        }
    }

    /// The surface must go while the connection to the display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        (self.device, self.window) = (None, None);
    }
}
