//! A window to draw to, which may be resized, minimised or taken away at any time.

use std::fmt::Debug;
use std::sync::Arc;

use glam::UVec2;
use wgpu::CurrentSurfaceTexture as Current;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

use super::device::{instance, no_driver};
use super::{Backend, Gpu, GpuError};

type MakeSurface = Box<dyn Fn(&wgpu::Instance) -> Result<wgpu::Surface<'static>, GpuError>>;

/// The part of a window that frames are shown in.
pub struct WindowSurface {
    /// `None` after it was lost, until the next frame.
    surface: Option<wgpu::Surface<'static>>,
    make: MakeSurface,
    /// The size that the surface is set up for.
    size: Option<UVec2>,
}

impl WindowSurface {
    /// A surface on the window, and a device that can draw to it.
    pub async fn open<W, D>(window: Arc<W>, display: D) -> Result<(Gpu, Self), GpuError>
    where
        W: HasWindowHandle + HasDisplayHandle + Send + Sync + 'static,
        D: HasDisplayHandle + Debug + Send + Sync + 'static,
    {
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display));
        let instance = instance(descriptor, Backend::Best).await;
        let make: MakeSurface = Box::new(move |instance| {
            instance.create_surface(Arc::clone(&window)).map_err(no_driver)
        });
        let surface = make(&instance)?;
        let gpu = Gpu::on(instance, Some(&surface)).await?;
        Ok((gpu, Self { surface: Some(surface), make, size: None }))
    }

    /// Acts as if the system had taken the surface away, as a phone does with an app's.
    pub fn lose(&mut self) {
        (self.surface, self.size) = (None, None);
    }

    /// The texture for this frame, or `None` if the window cannot take one now.
    #[doc(hidden)]
    pub fn acquire(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
    ) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert((self.make)(&gpu.instance)?),
        };
        if self.size != Some(size) {
            let Some(mut config) = surface.get_default_config(&gpu.adapter, size.x, size.y) else {
                return Err(GpuError("the graphics device cannot draw to this window".to_owned()));
            };
            let is_plain = |format: &wgpu::TextureFormat| {
                use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
                matches!(format, Bgra8Unorm | Rgba8Unorm)
            };
            let formats = surface.get_capabilities(&gpu.adapter).formats;
            config.format = formats.into_iter().find(is_plain).unwrap_or(config.format);
            config.present_mode = wgpu::PresentMode::AutoVsync;
            surface.configure(&gpu.device, &config);
            // wgpu panics when asked for the texture of a surface that it could not set up. It
            // tells of some lost devices only once they are polled.
            gpu.device.poll(wgpu::PollType::Poll).ok();
            gpu.check()?;
            self.size = Some(size);
        }
        match surface.get_current_texture() {
            Current::Success(texture) => return Ok(Some(texture)),
            Current::Suboptimal(texture) => {
                self.size = None;
                return Ok(Some(texture));
            }
            Current::Outdated => self.size = None,
            Current::Lost => self.lose(),
            Current::Timeout | Current::Occluded | Current::Validation => {}
        }
        gpu.check().map(|()| None)
    }
}
