//! The loop that plays a game.

use std::sync::Arc;
use std::time::Duration;

use dotglade_assets::{Problem, Problems};
use dotglade_render::{GpuError, Output};
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Window, WindowId};

use super::device::Device;
use super::hands::Hands;
use super::platform::{self, Wishes, say};
use crate::Game;

/// After a longer stall the game goes on from where it was, and does not race to catch up.
const LONGEST_FRAME: f64 = 0.25;
const RELOAD_EVERY: Duration = Duration::from_millis(250);
/// How long to wait before trying again a window that cannot be drawn to.
const RETRY_AFTER: Duration = Duration::from_millis(50);

pub(crate) struct Session {
    pub game: Game,
    #[cfg(not(target_arch = "wasm32"))]
    pub viewer: Option<crate::desktop::Viewer>,
    /// Why the loop ended, unless the game or the player ended it.
    pub failure: Option<Problems>,
    window: Option<Arc<Window>>,
    /// As the events tell it. Asking a window that another program has destroyed would panic.
    size: PhysicalSize<u32>,
    device: Device,
    last_frame: Option<Instant>,
    last_reload: Instant,
    hands: Hands,
    wishes: Wishes,
    has_tried_sound: bool,
}

fn tell_problems(game: &mut Game) {
    let problems = game.take_problems();
    game.debug.show_problems(&problems);
    problems.into_iter().for_each(say);
}

impl Session {
    pub fn new(mut game: Game) -> Self {
        tell_problems(&mut game);
        if game.stage.camera().is_none() && !game.has_states() {
            say("there is no active Camera, so a default one looks at the origin");
        }
        Self {
            hands: Hands::new(&mut game),
            game,
            #[cfg(not(target_arch = "wasm32"))]
            viewer: None,
            failure: None,
            window: None,
            size: PhysicalSize::default(),
            device: Device::default(),
            last_frame: None,
            last_reload: Instant::now(),
            wishes: Wishes::default(),
            has_tried_sound: false,
        }
    }

    /// Returns whether anything was drawn.
    fn frame(&mut self, window: &Arc<Window>, events: &ActiveEventLoop) -> Result<bool, GpuError> {
        let size = self.size;
        if size.width == 0 || size.height == 0 || window.is_minimized() == Some(true) {
            self.last_frame = None;
            return Ok(false);
        }
        let Some((renderer, surface)) = self.device.get(window, events)? else { return Ok(false) };
        let now = Instant::now();
        let since_last = self.last_frame.replace(now).map_or(Duration::ZERO, |last| now - last);
        let seconds = since_last.as_secs_f64().min(LONGEST_FRAME);
        let is_shipped = cfg!(any(feature = "shipped", target_arch = "wasm32"));
        if !is_shipped && now - self.last_reload > RELOAD_EVERY {
            self.last_reload = now;
            self.game.reload_changed();
        }
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(viewer) = &mut self.viewer {
            viewer.steer(&mut self.game, seconds as f32);
        }
        self.game.set_window_size(size.width, size.height);
        self.hands.poll_pads(&mut self.game);
        // A game with no sounds leaves the device alone, and has no silence to tell of. It opens
        // before the ticks, so that the press that allows sound is itself heard.
        if !self.has_tried_sound && self.game.has_sounds() && platform::allows_sound() {
            self.has_tried_sound = true;
            self.game.sound.open_device().unwrap_or_else(say);
        }
        self.game.advance(seconds);
        tell_problems(&mut self.game);
        self.wishes.grant(&mut self.game, window, self.hands.has_focus);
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
                self.device.frames_drawn += 1;
                if self.device.frames_drawn == 1 {
                    self.greet();
                }
                events.set_control_flow(ControlFlow::Wait);
                window.request_redraw();
            }
            Ok(false) => events.set_control_flow(ControlFlow::wait_duration(RETRY_AFTER)),
            Err(error) if self.device.frames_drawn >= platform::FRAMES_OF_A_GOOD_DEVICE => {
                say(format!("{error}\nStarting the graphics device again."));
                self.device = Device::default();
                window.request_redraw();
            }
            Err(error) => self.failure = Some(Problem::new("", error).into()),
        }
    }

    /// There is a picture now.
    fn greet(&self) {
        #[cfg(target_arch = "wasm32")]
        platform::show();
        #[cfg(not(target_arch = "wasm32"))]
        self.viewer.iter().for_each(|_| say(crate::desktop::VIEWER_KEYS));
    }

    /// The system may close a game that is out of sight, and not tell it.
    fn go_out_of_sight(&mut self) {
        self.last_frame = None;
        self.game.store_settings();
    }

    #[cfg(target_arch = "wasm32")]
    fn hear(&mut self, event: &WindowEvent) {
        self.hands.hear(&mut self.game, event);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn hear(&mut self, event: &WindowEvent) {
        let pointer_before = self.game.pointer;
        let is_for_ui = self.hands.hear(&mut self.game, event);
        if let Some(viewer) =
            self.viewer.as_mut().filter(|_| !is_for_ui || *event == WindowEvent::Focused(false))
        {
            viewer.hear(&mut self.game, event, pointer_before);
        }
    }

    fn is_over(&self) -> bool {
        #[cfg(target_arch = "wasm32")]
        if platform::has_stopped() {
            return true;
        }
        self.game.is_quitting() || self.failure.is_some()
    }
}

impl ApplicationHandler for Session {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            match platform::open_window(&self.game, events) {
                Ok(window) => {
                    self.size = window.inner_size();
                    self.window = Some(Arc::new(window));
                }
                Err(problems) => self.failure = Some(problems),
            }
        }
        self.window.iter().for_each(|window| window.request_redraw());
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.go_out_of_sight();
        self.device.lose_surface();
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(window)) = (cause, &self.window) {
            events.set_control_flow(ControlFlow::Wait);
            window.request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.game.quit(),
            WindowEvent::Occluded(true) => self.go_out_of_sight(),
            WindowEvent::Resized(size) => {
                self.size = size;
                #[cfg(not(target_arch = "wasm32"))]
                if let Some(window) = &self.window {
                    self.wishes.notice_resize(&mut self.game, window);
                }
            }
            WindowEvent::RedrawRequested if !self.is_over() => self.redraw(events),
            WindowEvent::Touch(touch) => {
                self.hands.as_mouse(touch).into_iter().flatten().for_each(|it| self.hear(&it));
            }
            _ => self.hear(&event),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.hands.move_mouse(&mut self.game, delta);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.is_over() {
            events.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the connection to the display is still open.
        (self.device, self.window) = (Device::default(), None);
        self.game.shut_down();
        tell_problems(&mut self.game);
        #[cfg(target_arch = "wasm32")]
        platform::end(self.failure.take());
    }
}
