//! A window goes on drawing after its surface has been taken away.

use std::process::Command;
use std::sync::Arc;

use dotglade::assets::{Assets, MemorySource};
use dotglade::glam::UVec2;
use dotglade::prelude::*;
use dotglade_render::{Output, Overlay, Renderer, Stage, WindowSurface};
use winit::dpi::PhysicalSize;
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::Window;

use crate::content::{GREEN, RED};
use crate::display::{Display, picture_of, wait_for};
use crate::sandbox::{assert_has, box_of, expect};

/// Set for the copy of this test that has a display.
const IN_CHILD: &str = "DOTGLADE_TEST_HAS_DISPLAY";

/// A process has one display and one event loop, so each back end gets a process.
#[test]
fn a_lost_surface_is_survived() {
    if std::env::var_os(IN_CHILD).is_some() {
        return draw_lose_and_draw();
    }
    let Some(display) = Display::start() else { return };
    for backend in ["vulkan", "gl"] {
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args(["--exact", "lost_surface::a_lost_surface_is_survived"]);
        child.env(IN_CHILD, "1").env("DISPLAY", &display.name).env("WGPU_BACKEND", backend);
        assert_has(&expect(0, &mut child).out, &["1 passed"]);
    }
}

fn draw_lose_and_draw() {
    let events = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
    let attributes = Window::default_attributes().with_inner_size(PhysicalSize::new(80, 60));
    #[expect(deprecated, reason = "the test draws with no loop of events")]
    let window = Arc::new(events.create_window(attributes).unwrap());
    let opened = WindowSurface::open(window, events.owned_display_handle());
    let (gpu, mut surface) = pollster::block_on(opened).unwrap();
    let (mut renderer, mut stage) = (Renderer::new(gpu), Stage::default());
    let (mut world, mut assets) = (World::new(), Assets::new(MemorySource::default()));
    let mut ui = dotglade_sim::Ui::default();
    let camera = world.spawn((Transform::IDENTITY,));

    for (background, color) in [(0xff0000, RED), (0x00ff00, GREEN), (0xff0000, RED)] {
        world.insert(camera, Camera::default().with_background(Color::hex(background)));
        let frame = || {
            stage.sync(&mut world, &mut assets, UVec2::new(80, 60));
            let (ui, glyphs) = ui.drawn();
            renderer
                .draw(&mut stage, Overlay { ui, glyphs, lines: &[] }, Output::Window(&mut surface))
                .unwrap();
            box_of(&picture_of(&std::env::var("DISPLAY").unwrap()), color)
        };
        wait_for("the background", frame, |&seen| seen == Some([0, 0, 80, 60]));
        surface.lose();
    }
}
