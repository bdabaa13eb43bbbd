//! Draws a game with no window.

use dotglade_render::{Backend, Gpu, GpuError, Output, Picture, Renderer};

use crate::Game;

/// Draws a game's latest frame into memory.
///
/// ```no_run
/// # use dotglade::{App, Screenshots, save_png, view::Backend};
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let mut game = App::new().scene("main.json").start()?;
/// game.advance(2.0);
/// save_png(&Screenshots::new(Backend::Best)?.window(&mut game)?, "shot.png")?;
/// # Ok(()) }
/// ```
pub struct Screenshots {
    pub(crate) renderer: Renderer,
}

impl Screenshots {
    /// Finds a graphics device, or says which driver to install.
    pub fn new(backend: Backend) -> Result<Self, GpuError> {
        Ok(Self { renderer: Renderer::new(pollster::block_on(Gpu::headless(backend))?) })
    }

    /// What the window would show.
    pub fn window(&mut self, game: &mut Game) -> Result<Picture, GpuError> {
        game.draw(&mut self.renderer, Output::Offscreen)?;
        self.renderer.picture()
    }

    /// The texel picture, before the upscale and the scroll by less than a texel.
    pub fn texels(&mut self, game: &mut Game) -> Result<Picture, GpuError> {
        game.draw(&mut self.renderer, Output::Texels)?;
        self.renderer.picture()
    }
}
