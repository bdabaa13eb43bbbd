//! Small square pictures of models, prefabs and images.

use std::collections::VecDeque;

use dotglade_assets::{AssetPath, Color, FolderSource, ModelAsset, Source, Texture};
use dotglade_ecs::Entity;
use dotglade_game::Game;
use dotglade_render::{Gpu, Output, Renderer};
use dotglade_sim::{Camera, Model, Sun, Transform, UiNode};
use egui::{Color32, ColorImage, TextureHandle, TextureId, TextureOptions};
use glam::{Affine3A, EulerRot, Quat, Vec3};
use rustc_hash::FxHashMap;

use crate::Session;
use crate::drafts::Drafts;
use crate::preview::still_game;

/// In pixels.
const SIDE: usize = 128;
const TEXEL_ROWS: u32 = 64;
/// The share of the picture that a model's box fills.
const FILL: f32 = 0.95;
/// A scene with UI is laid out for a window of this shape, and then shrunk.
const UI_WINDOW: [usize; 2] = [640, 360];
const ENTRANCE_TICKS: u32 = 60;

struct Thumbnail {
    /// `None` while it waits, and for a file that shows nothing.
    texture: Option<TextureHandle>,
    /// Of the file that it was drawn from.
    version: Option<u64>,
    is_waiting: bool,
}

/// Each is drawn when it is first asked for, and again when its file has changed.
#[derive(Default)]
pub struct Thumbnails {
    known: FxHashMap<AssetPath, Thumbnail>,
    waiting: VecDeque<AssetPath>,
    /// Its own, so that the viewport's keeps its picture, meshes and shadows.
    renderer: Option<Renderer>,
}

impl Thumbnails {
    /// `None` until it is drawn, with no device, and for a file that shows nothing.
    pub fn of(&mut self, path: &AssetPath) -> Option<TextureId> {
        if !self.known.contains_key(path) {
            let unseen = Thumbnail { texture: None, version: None, is_waiting: true };
            self.known.insert(path.clone(), unseen);
            self.waiting.push_back(path.clone());
        }
        self.known[path].texture.as_ref().map(TextureHandle::id)
    }

    pub(crate) fn look_for_changes(&mut self, session: &Session) {
        let folder = FolderSource::loose(session.root());
        for (path, thumbnail) in &mut self.known {
            if !thumbnail.is_waiting && folder.version(path) != thumbnail.version {
                thumbnail.is_waiting = true;
                self.waiting.push_back(path.clone());
            }
        }
    }

    /// One a frame, so that the editor answers meanwhile.
    pub(crate) fn draw_next(&mut self, context: &egui::Context, gpu: &Gpu, session: &Session) {
        let Some(path) = self.waiting.pop_front() else { return };
        let folder = FolderSource::loose(session.root());
        let version = folder.version(&path);
        let mut game = still_game(session.recipe(), Drafts::over(folder));
        let image = match path.extension().as_str() {
            "png" | "jpg" | "jpeg" => {
                let handle = game.assets.load::<Texture>(&path);
                game.assets.get(&handle).map(|texture| of_texture(texture))
            }
            _ => arrange(&mut game, &path).and_then(|()| {
                let renderer = self.renderer.get_or_insert_with(|| Renderer::new(gpu.clone()));
                photograph(&mut game, renderer)
            }),
        };
        let load = |image| context.load_texture(path.as_str(), image, TextureOptions::LINEAR);
        let thumbnail = Thumbnail { texture: image.map(load), version, is_waiting: false };
        self.known.insert(path, thumbnail);
        context.request_repaint();
    }
}

/// Loads a model or a scene, with a camera that sees all of it. `None` if it shows nothing.
fn arrange(game: &mut Game, path: &AssetPath) -> Option<()> {
    // The first camera is the one that draws.
    let camera = game.world.spawn(Transform::IDENTITY);
    match path.extension().as_str() {
        "gltf" | "glb" => {
            let handle = game.assets.load::<ModelAsset>(path);
            game.assets.get(&handle)?;
            game.world.spawn(Model::new(path.clone()));
        }
        "json" | "jsonc" => _ = game.add_scene(path.clone()).ok()?,
        _ => return None,
    }
    game.set_window_size(SIDE as u32, SIDE as u32);
    game.settle();
    let lens = Camera::default().with_background(Color::from_bytes(crate::theme::FIELD.to_array()));
    let has_ui = game.world.query::<&UiNode>().next().is_some();
    let has_camera = game.stage.camera().is_some();
    if game.stage.bounds().is_empty() || (has_ui && has_camera) {
        if !has_ui {
            return None;
        } else if !has_camera {
            game.world.insert(camera, lens);
        }
        game.set_window_size(UI_WINDOW[0] as u32, UI_WINDOW[1] as u32);
        // A menu often starts out of sight, and slides or fades in.
        game.step(ENTRANCE_TICKS);
    } else {
        frame(game, camera, lens);
    }
    game.settle();
    Some(())
}

fn frame(game: &mut Game, camera: Entity, lens: Camera) {
    let turned = |pitch: f32, yaw: f32| {
        Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), 0.0)
    };
    let (bounds, rotation) = (game.stage.bounds(), turned(-30.0, 45.0));
    let half_seen = bounds.transformed(&Affine3A::from_quat(rotation.inverse())).half_size();
    let zoom = TEXEL_ROWS as f32 / 2.0 / half_seen.truncate().max_element().max(1e-3) * FILL;
    let eye = bounds.center() + rotation * Vec3::Z * (half_seen.length() * 2.0 + 1.0);
    game.world.insert(camera, Transform::IDENTITY.with_position(eye).with_rotation(rotation));
    game.world.insert(camera, lens.with_resolution(TEXEL_ROWS).with_texels_per_unit(zoom));
    if game.world.query::<&Sun>().next().is_none() {
        let place = Transform::IDENTITY.with_rotation(turned(-60.0, 5.0));
        game.world.spawn((place, Sun::default()));
    }
}

fn photograph(game: &mut Game, renderer: &mut Renderer) -> Option<ColorImage> {
    game.draw(renderer, Output::Offscreen).ok()?;
    let picture = renderer.picture().ok()?;
    Some(squared(picture.size().x as usize, picture.size().y as usize, |at| {
        let [red, green, blue] = picture.pixels()[at];
        Color32::from_rgb(red, green, blue)
    }))
}

fn of_texture(texture: &Texture) -> ColorImage {
    let longest = texture.width.max(texture.height) as usize;
    let level = (longest / SIDE).checked_ilog2().unwrap_or(0) as usize;
    let [width, height] =
        [texture.width, texture.height].map(|side| (side as usize >> level).max(1));
    squared(width, height, |at| {
        let pixel = &texture.levels[level][at * 4..];
        Color32::from_rgba_unmultiplied(pixel[0], pixel[1], pixel[2], pixel[3])
    })
}

/// Fits an image in the middle of the square. A small one grows by whole pixels, and stays sharp.
fn squared(width: usize, height: usize, pixel: impl Fn(usize) -> Color32) -> ColorImage {
    let scale = SIDE as f32 / width.max(height) as f32;
    let scale = if scale > 1.0 { scale.floor() } else { scale };
    let source = |at: usize, side: usize| {
        let margin = ((SIDE as f32 - side as f32 * scale) / 2.0).round();
        let at = (at as f32 + 0.5 - margin) / scale;
        (0.0..side as f32).contains(&at).then_some(at as usize)
    };
    let pixels = (0..SIDE * SIDE).map(|at| {
        let place = source(at % SIDE, width).zip(source(at / SIDE, height));
        place.map_or(Color32::TRANSPARENT, |(x, y)| pixel(y * width + x))
    });
    ColorImage::new([SIDE, SIDE], pixels.collect())
}
