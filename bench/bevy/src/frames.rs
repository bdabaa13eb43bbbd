//! Draws frames into an image, and times them.

use std::time::Instant;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    Extent3d, PipelineCache, TextureDimension, TextureFormat, TextureUsages,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;

use crate::clocks::{EngineClocks, median, milliseconds_since};
use crate::{number, scenes};

const SIZE: Extent3d = Extent3d { width: 640, height: 360, depth_or_array_layers: 1 };

pub fn add_target(world: &mut World) -> Handle<Image> {
    let (format, usages) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    let mut image = Image::new_uninit(SIZE, TextureDimension::D2, format, usages);
    image.texture_descriptor.usage |= TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
    world.resource_mut::<Assets<Image>>().add(image)
}

fn wait(device: &RenderDevice) {
    device.wgpu_device().poll(wgpu::PollType::wait_indefinitely()).expect("the device answers");
}

fn frame(app: &mut App) {
    app.update();
    wait(app.world().resource());
    assert_eq!(app.should_exit(), None);
}

/// Warms up until no pipeline waits and every model plays, for `warm` frames in a row. Then it
/// measures for `secs` seconds, and from 10 to 300 frames.
pub fn measure(app: &mut App) {
    let (start, mut calm) = (Instant::now(), 0);
    while calm < number("warm", 10) {
        frame(app);
        let pipelines = app.sub_app(RenderApp).world().resource::<PipelineCache>();
        let is_ready = pipelines.waiting_pipelines().count() == 0 && scenes::is_ready(app.world());
        calm = if is_ready { calm + 1 } else { 0 };
        assert!(start.elapsed().as_secs() < 180, "the scene never got ready");
    }
    let (start, clocks) = (Instant::now(), EngineClocks::find());
    let (mut whole, mut cpu) = (Vec::new(), Vec::new());
    let seconds = number("secs", 4) as u64;
    while whole.len() < 10 || (whole.len() < 300 && start.elapsed().as_secs() < seconds) {
        let before = (Instant::now(), clocks.milliseconds());
        frame(app);
        whole.push(milliseconds_since(before.0));
        cpu.push(clocks.milliseconds() - before.1);
    }
    println!("RESULT frame={:.2} engine_cpu={:.2}", median(whole), median(cpu));
}

/// Draws until the middle of the picture shows the red cube.
pub fn time_first(app: &mut App, target: &Handle<Image>, start: Instant) {
    loop {
        frame(app);
        if middle_pixel(app, target).is_some_and(|[red, green]| red > 100 && green < 80) {
            return println!("RESULT from_main={:.0}", milliseconds_since(start));
        }
    }
}

fn middle_pixel(app: &App, target: &Handle<Image>) -> Option<[u8; 2]> {
    let world = app.sub_app(RenderApp).world();
    let texture = &world.resource::<RenderAssets<GpuImage>>().get(target)?.texture;
    let device = world.resource::<RenderDevice>();
    let buffer = device.wgpu_device().create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 4,
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let origin = wgpu::Origin3d { x: SIZE.width / 2, y: SIZE.height / 2, z: 0 };
    let mut encoder = device.wgpu_device().create_command_encoder(&default());
    encoder.copy_texture_to_buffer(
        wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: default() },
        Extent3d::default(),
    );
    world.resource::<RenderQueue>().submit([encoder.finish()]);
    buffer.slice(..).map_async(wgpu::MapMode::Read, |_| {});
    wait(device);
    let bytes = buffer.slice(..).get_mapped_range();
    Some([bytes[0], bytes[1]])
}
