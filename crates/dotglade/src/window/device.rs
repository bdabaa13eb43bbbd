//! The graphics device of a window.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use dotglade_render::{Gpu, GpuError, Renderer, WindowSurface};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

type Opening = Pin<Box<dyn Future<Output = Result<(Gpu, WindowSurface), GpuError>>>>;

#[derive(Default)]
pub(super) struct Device {
    opening: Option<Opening>,
    open: Option<(Renderer, WindowSurface)>,
    pub frames_drawn: u64,
}

impl Device {
    /// `None` until it has opened. A desktop's opens at once, and a browser cannot be waited for.
    pub fn get(
        &mut self,
        window: &Arc<Window>,
        events: &ActiveEventLoop,
    ) -> Result<Option<&mut (Renderer, WindowSurface)>, GpuError> {
        if self.open.is_none() {
            let opening = self.opening.get_or_insert_with(|| {
                Box::pin(WindowSurface::open(Arc::clone(window), events.owned_display_handle()))
            });
            let polled = opening.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            if let Poll::Ready(opened) = polled {
                self.opening = None;
                let (gpu, surface) = opened?;
                self.open = Some((Renderer::new(gpu), surface));
            }
        }
        Ok(self.open.as_mut())
    }

    pub fn lose_surface(&mut self) {
        self.open.iter_mut().for_each(|(_, surface)| surface.lose());
    }
}
