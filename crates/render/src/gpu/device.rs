//! Finds a graphics device, and holds it to WebGL2's limits on every platform.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// What is wrong with the graphics device, in words for the person at the machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GpuError(pub(crate) String);

impl fmt::Display for GpuError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for GpuError {}

/// Which graphics API to draw with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// What `WGPU_BACKEND` names, or else the best that the machine has.
    #[default]
    Best,
    /// Vulkan.
    Vulkan,
    /// OpenGL or OpenGL ES.
    Gl,
}

/// A graphics device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) instance: wgpu::Instance,
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// The first thing that went wrong. By default wgpu would panic.
    failure: Arc<Mutex<Option<GpuError>>>,
}

impl Gpu {
    /// A device that draws to no window.
    pub async fn headless(backend: Backend) -> Result<Self, GpuError> {
        Self::on(
            instance(wgpu::InstanceDescriptor::new_without_display_handle(), backend).await,
            None,
        )
        .await
    }

    pub(super) async fn on(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(no_driver)?;
        let required_limits = wgpu::Limits {
            max_buffer_size: adapter.limits().max_buffer_size,
            ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
        };
        let descriptor = wgpu::DeviceDescriptor {
            required_limits,
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(no_driver)?;

        let failure = Arc::new(Mutex::new(None));
        let (errors, losses) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error| {
            note(&errors, format!("the graphics device failed: {error}"))
        }));
        device.set_device_lost_callback(move |_, why| {
            note(&losses, format!("the graphics device was lost: {why}"))
        });
        Ok(Self { instance, adapter, device, queue, failure })
    }

    /// The device's name and API.
    pub fn describe(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({:?})", info.name, info.backend)
    }

    /// For the editor, which draws its panels on the same device.
    #[doc(hidden)]
    pub fn device_and_queue(&self) -> (&wgpu::Device, &wgpu::Queue) {
        (&self.device, &self.queue)
    }

    /// Waits for a whole texture of four bytes a pixel, and reads it.
    #[doc(hidden)]
    pub fn read(&self, texture: &wgpu::Texture) -> Result<crate::Picture, GpuError> {
        let size = glam::UVec2::new(texture.width(), texture.height());
        super::readback::read_picture(self, texture, glam::UVec2::ZERO, size)
    }

    /// Waits until the device has finished all that it was given.
    pub fn finish(&self) -> Result<(), GpuError> {
        // wgpu's GL back end gives up any wait after two seconds, and a software driver can take
        // longer over one frame.
        const MOST_WAITS: usize = 60;
        (0..MOST_WAITS)
            .map(|_| self.device.poll(wgpu::PollType::wait_indefinitely()))
            .find(|waited| !matches!(waited, Err(wgpu::PollError::Timeout)))
            .unwrap_or(Err(wgpu::PollError::Timeout))
            .map_err(|error| GpuError(format!("the graphics device does not answer: {error}")))?;
        self.check()
    }

    pub(crate) fn check(&self) -> Result<(), GpuError> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).clone().map_or(Ok(()), Err)
    }

    /// Whether one buffer can be this long. If not, the frame fails, and says what was too large.
    pub(crate) fn admits_buffer(&self, bytes: usize, what: &str) -> bool {
        let most = self.device.limits().max_buffer_size;
        if bytes as u64 > most {
            let (needed, most) = (bytes.div_ceil(1 << 20), most >> 20);
            note(
                &self.failure,
                format!(
                    "{what} is too large: it takes {needed} MiB in one piece, and this graphics device holds {most} MiB"
                ),
            );
        }
        bytes as u64 <= most
    }

    pub(crate) fn max_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }
}

fn note(failure: &Mutex<Option<GpuError>>, message: String) {
    failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(GpuError(message));
}

pub(super) async fn instance(
    descriptor: wgpu::InstanceDescriptor,
    backend: Backend,
) -> wgpu::Instance {
    // The drivers' debug layers are for work on the engine, and `WGPU_VALIDATION=1` asks for them.
    let mut descriptor =
        wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..descriptor }.with_env();
    match backend {
        Backend::Best => {}
        Backend::Vulkan => descriptor.backends = wgpu::Backends::VULKAN,
        Backend::Gl => descriptor.backends = wgpu::Backends::GL,
    }
    wgpu::util::new_instance_with_webgpu_detection(descriptor).await
}

pub(super) fn no_driver(cause: impl fmt::Display) -> GpuError {
    let remedy = if cfg!(target_arch = "wasm32") {
        "Use a browser with WebGPU or WebGL2, and turn its hardware acceleration on."
    } else if cfg!(target_os = "linux") {
        "Install a Vulkan or OpenGL driver. These also work with no graphics card:\n  \
         Debian, Ubuntu: sudo apt-get install mesa-vulkan-drivers libvulkan1 libegl1\n  \
         Fedora:         sudo dnf install mesa-vulkan-drivers vulkan-loader\n  \
         Arch:           sudo pacman -S vulkan-swrast vulkan-icd-loader"
    } else {
        "Install the latest driver for your graphics card."
    };
    let narrowed = std::env::var("WGPU_BACKEND")
        .map(|chosen| format!("\nWGPU_BACKEND is set to \"{chosen}\": unset it to try the others."))
        .unwrap_or_default();
    GpuError(format!("no usable graphics driver was found. {remedy}{narrowed}\n({cause})"))
}
