//! The system's default sound output.
//!
//! kira's own cpal back end is not used, because its thread panics when a device goes and the next
//! one does not open.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use kira::backend::Renderer;
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, ErrorKind};

pub(super) struct Device {
    _stream: cpal::Stream,
    is_lost: Arc<AtomicBool>,
}

impl Device {
    pub fn open(mut renderer: Renderer) -> Result<Self, String> {
        // With no sound card, ALSA would print a dozen lines of its own.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();

        let cause = |error: cpal::Error| error.to_string();
        let device = cpal::default_host().default_output_device().ok_or("none was found")?;
        let config = device.default_output_config().map_err(cause)?.config();
        let channels = config.channels;
        renderer.on_change_sample_rate(config.sample_rate);
        let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
            renderer.on_start_processing();
            renderer.process(samples, channels);
        };
        let is_lost = Arc::new(AtomicBool::new(false));
        let note_loss = {
            let is_lost = is_lost.clone();
            move |error: cpal::Error| {
                use ErrorKind::{DeviceNotAvailable, HostUnavailable, StreamInvalidated};
                if matches!(error.kind(), DeviceNotAvailable | HostUnavailable | StreamInvalidated)
                {
                    is_lost.store(true, Ordering::Relaxed);
                }
            }
        };
        let stream = device.build_output_stream(config, fill, note_loss, None).map_err(cause)?;
        stream.play().map_err(cause)?;
        Ok(Self { _stream: stream, is_lost })
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }
}
