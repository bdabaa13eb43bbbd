//! Times a frame's passes by the device's own clock.

use std::time::Duration;

use super::readback::read_back;
use super::{Gpu, GpuError};

/// Passes after these are not timed.
const MOST_PASSES: u32 = 256;

pub(crate) struct PassTimer {
    /// The start and the end of each pass.
    stamps: wgpu::QuerySet,
    labels: Vec<&'static str>,
}

impl PassTimer {
    /// `None` if the device has no clock.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let descriptor = wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count: MOST_PASSES * 2,
        };
        let has_clock = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        has_clock.then(|| Self { stamps: gpu.device.create_query_set(&descriptor), labels: vec![] })
    }

    /// Forgets the frame before.
    pub fn restarted(&mut self) -> &mut Self {
        self.labels.clear();
        self
    }

    pub fn time(&mut self, label: &'static str) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let pass = self.labels.len() as u32;
        (pass < MOST_PASSES).then(|| {
            self.labels.push(label);
            wgpu::RenderPassTimestampWrites {
                query_set: &self.stamps,
                beginning_of_pass_write_index: Some(pass * 2),
                end_of_pass_write_index: Some(pass * 2 + 1),
            }
        })
    }

    pub fn read(&self, gpu: &Gpu) -> Result<Vec<(&'static str, Duration)>, GpuError> {
        let size = u64::from(MOST_PASSES * 2 * wgpu::QUERY_SIZE);
        let resolved = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage: wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
            mapped_at_creation: false,
        });
        let bytes = read_back(gpu, size, |encoder, buffer| {
            encoder.resolve_query_set(&self.stamps, 0..self.labels.len() as u32 * 2, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, buffer, 0, size);
        })?;
        let nanoseconds = f64::from(gpu.queue.get_timestamp_period());
        let times = bytes.as_chunks().0.as_chunks().0.iter().map(|stamps| {
            let [start, end] = stamps.map(u64::from_ne_bytes);
            Duration::from_nanos((end.saturating_sub(start) as f64 * nanoseconds) as u64)
        });
        Ok(self.labels.iter().copied().zip(times).collect())
    }
}
