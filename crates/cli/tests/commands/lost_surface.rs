//! A window goes on drawing after its surface or its device has been taken away.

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
fn a_lost_surface_or_device_is_survived() {
    if std::env::var_os(IN_CHILD).is_some() {
        return draw_lose_and_draw();
    }
    let Some(display) = Display::start() else { return };
    for backend in ["vulkan", "gl"] {
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args(["--exact", "lost_surface::a_lost_surface_or_device_is_survived"]);
        child.env(IN_CHILD, "1").env("DISPLAY", &display.name).env("WGPU_BACKEND", backend);
        assert_has(&expect(0, &mut child).out, &["1 passed"]);
    }
}

fn draw_lose_and_draw() {
    let events = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
    let attributes = Window::default_attributes().with_inner_size(PhysicalSize::new(80, 60));
    #[expect(deprecated, reason = "the test draws with no loop of events")]
    let window = Arc::new(events.create_window(attributes).unwrap());
    let open = || {
        let opened = WindowSurface::open(Arc::clone(&window), events.owned_display_handle());
        let (gpu, surface) = pollster::block_on(opened).unwrap();
        (Renderer::new(gpu), surface)
    };
    let (mut world, mut assets) = (World::new(), Assets::new(MemorySource::default()));
    let (mut stage, mut ui) = (Stage::default(), dotglade_sim::Ui::default());
    world.spawn((Transform::at(0.0, 0.0, 200.0), Camera::default()));
    let wall = world.spawn((Transform::IDENTITY.with_scale(Vec3::splat(100.0)), Shape::default()));
    dotglade_sim::Stepper::default().begin_frame(&mut world, 0.0);
    let mut draw = |(renderer, surface): &mut (Renderer, WindowSurface), paint: Option<u32>| {
        if let Some(paint) = paint {
            world.insert(wall, Material::new(Color::hex(paint)).with_unlit(true));
        }
        stage.sync(&mut world, &mut assets, UVec2::new(80, 60));
        let (ui, glyphs) = ui.drawn();
        renderer.draw(&mut stage, Overlay { ui, glyphs, lines: &[] }, Output::Window(surface))
    };
    let seen = |color| box_of(&picture_of(&std::env::var("DISPLAY").unwrap()), color);
    let fills = |seen: &_| *seen == Some([0, 0, 80, 60]);

    let mut device = open();
    for (paint, color) in [(0xff0000, RED), (0x00ff00, GREEN), (0xff0000, RED)] {
        wait_for(
            "the wall",
            || draw(&mut device, Some(paint)).map(|_| seen(color)).unwrap(),
            fills,
        );
        device.1.lose();
    }

    // The lost device is sent this change, and the next one must get it too.
    device.0.gpu().device_and_queue().0.destroy();
    let error = (0..3).find_map(|_| draw(&mut device, Some(0x00ff00)).err()).unwrap();
    assert_has(&error.to_string(), &["the graphics device"]);
    drop(device);
    let mut device = open();
    wait_for("the wall again", || draw(&mut device, None).map(|_| seen(GREEN)).unwrap(), fills);
}
