//! Paints the panels and the game's picture, on the engine's own device.

use std::cell::RefCell;
use std::rc::Rc;

use dotglade_render::{Gpu, GpuError, Picture};
use egui::epaint::ClippedShape;
use egui::{TextureId, TexturesDelta};
use egui_wgpu::{RendererOptions, ScreenDescriptor};
use wgpu::{FilterMode, TextureFormat, TextureUsages, TextureView};

/// The game's picture. It is the only texture that egui does not manage, so it gets the first id.
pub(crate) const PICTURE: TextureId = TextureId::User(0);

/// Paints what the editor shows, to a window or a picture. Clones share their textures.
#[derive(Clone)]
pub struct Painter {
    gpu: Gpu,
    kit: Rc<RefCell<Kit>>,
}

#[derive(Default)]
struct Kit {
    /// Made for the first target, whose format is not known before.
    renderer: Option<egui_wgpu::Renderer>,
    waiting: TexturesDelta,
    /// Until it is painted.
    picture: Option<(TextureView, FilterMode)>,
}

impl Drop for Kit {
    fn drop(&mut self) {
        self.waiting.clear();
    }
}

impl Painter {
    pub(crate) fn new(gpu: Gpu) -> Self {
        Self { gpu, kit: Rc::default() }
    }

    pub(crate) fn set_picture(&self, picture: Option<&TextureView>, filter: FilterMode) {
        self.kit.borrow_mut().picture = picture.map(|view| (view.clone(), filter));
    }

    /// Whether a texture has changed since the last painting.
    pub(crate) fn has_news(&self) -> bool {
        let kit = self.kit.borrow();
        kit.picture.is_some() || !kit.waiting.is_empty()
    }

    /// Takes the textures of a frame. It must be given those of every frame, painted or not.
    pub fn take_textures(&self, delta: &mut TexturesDelta) {
        self.kit.borrow_mut().waiting.append(std::mem::take(delta));
    }

    /// The whole editor, as a frame of it shows it.
    pub fn screenshot(
        &self,
        context: &egui::Context,
        output: &egui::FullOutput,
    ) -> Result<Picture, GpuError> {
        let size = (context.content_rect().size() * context.pixels_per_point()).round();
        let (width, height) = (size.x as u32, size.y as u32);
        let texture = self.gpu.device_and_queue().0.create_texture(&wgpu::TextureDescriptor {
            label: Some("screenshot"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: TextureFormat::Rgba8Unorm,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        self.paint(context, output.shapes.clone(), &texture);
        self.gpu.read(&texture)
    }

    pub(crate) fn paint(
        &self,
        context: &egui::Context,
        shapes: Vec<ClippedShape>,
        target: &wgpu::Texture,
    ) {
        let (device, queue) = self.gpu.device_and_queue();
        let Kit { renderer, waiting, picture } = &mut *self.kit.borrow_mut();
        let renderer = renderer.get_or_insert_with(|| {
            // Dither would change the game's colours.
            let options = RendererOptions { dithering: false, ..RendererOptions::default() };
            egui_wgpu::Renderer::new(device, target.format(), options)
        });
        for (id, images) in waiting.set.drain() {
            images.iter().for_each(|image| renderer.update_texture(device, queue, id, image));
        }
        match (picture.take(), renderer.texture(&PICTURE).is_some()) {
            (Some((view, filter)), false) => {
                _ = renderer.register_native_texture(device, &view, filter)
            }
            (Some((view, filter)), true) => {
                renderer.update_egui_texture_from_wgpu_texture(device, &view, filter, PICTURE);
            }
            (None, _) => {}
        }

        let pixels_per_point = context.pixels_per_point();
        let screen = ScreenDescriptor {
            size_in_pixels: [target.width(), target.height()],
            pixels_per_point,
        };
        let meshes = context.tessellate(shapes, pixels_per_point);
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = renderer.update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let attachment = wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            },
        };
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        renderer.render(&mut pass.forget_lifetime(), &meshes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        waiting.free.drain().for_each(|id| renderer.free_texture(&id));
    }
}
