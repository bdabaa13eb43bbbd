//! The panel that shows the renderer's picture, pixel for pixel.

use dotglade_assets::AssetPath;
use dotglade_render::{Gpu, Output, Renderer};
use dotglade_sim::{Animator, UiNode};
use egui::emath::GuiRounding;
use egui::{
    Button, Color32, Context, Event, Margin, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2,
};
use glam::UVec2;
use rustc_hash::FxHashMap;
use wgpu::FilterMode;

use super::Editor;
use super::commands::Command;
use crate::painter::PICTURE;
use crate::scene_tools::SceneTools;
use crate::ui_tools::UiTools;
use crate::{Key, Mode, Painter, Session, View, theme};

/// What a picture was drawn from, as far as that can be compared.
#[derive(PartialEq)]
struct Subject {
    edits: u64,
    mode: Mode,
    selection: Vec<Key>,
    camera: dotglade_render::Viewport,
    filter: FilterMode,
}

pub(super) struct Viewport {
    pub device: Option<(Renderer, Painter)>,
    /// `None` in a frame that has not shown the panel.
    pub view: Option<View>,
    /// Whether this frame only takes in events, and will not be painted.
    pub is_unseen: bool,
    drawn: Option<Subject>,
    pictures_drawn: u64,
    /// For how many more frames the picture may change in ways that its subject does not show.
    stirred_frames: u32,
    /// The scene that is shown, and the modes that the others were left in.
    path: AssetPath,
    modes: FxHashMap<AssetPath, Mode>,
    scene_tools: SceneTools,
    ui_tools: UiTools,
}

fn usual_mode(session: &mut Session) -> Mode {
    session.settle();
    let has_ui = || session.all_keys().iter().any(|&key| session.get::<UiNode>(key).is_some());
    if session.game().stage.bounds().is_empty() && has_ui() { Mode::Ui } else { Mode::Scene }
}

impl Viewport {
    pub fn new(session: &mut Session, gpu: Option<Gpu>) -> Self {
        session.mode = usual_mode(session);
        Self {
            device: gpu.map(|gpu| (Renderer::new(gpu.clone()), Painter::new(gpu))),
            view: None,
            is_unseen: false,
            drawn: None,
            pictures_drawn: 0,
            stirred_frames: 0,
            path: session.path().clone(),
            modes: FxHashMap::default(),
            scene_tools: SceneTools::default(),
            ui_tools: UiTools::default(),
        }
    }

    /// The scene that is shown has been given another name.
    pub fn keep_mode_for(&mut self, path: &AssetPath) {
        self.path = path.clone();
    }

    pub fn begin_frame(&mut self, context: &Context, session: &mut Session) {
        self.view = None;
        if *session.path() != self.path {
            let left = std::mem::replace(&mut self.path, session.path().clone());
            self.modes.insert(left, session.mode);
            session.mode = self.modes.remove(&self.path).unwrap_or_else(|| usual_mode(session));
        }
        let is_typing = context.text_edit_focused();
        let is_stirred = context.input(|input| {
            let stirs =
                |event: &Event| matches!(event, Event::Key { .. } | Event::PointerButton { .. });
            (!is_typing && input.events.iter().any(stirs)) || input.pointer.any_down()
        });
        // The inspector asks for frame after frame while it plays a clip.
        let is_animated =
            session.primary().is_some_and(|key| session.get::<Animator>(key).is_some());
        let is_stirred =
            is_stirred || (is_animated && !is_typing && context.requested_repaint_last_pass());
        self.stirred_frames = if is_stirred { 2 } else { self.stirred_frames.saturating_sub(1) };
    }

    fn draw(&mut self, session: &mut Session, filter: FilterMode, is_moving: bool) {
        let subject = Subject {
            edits: session.edits(),
            mode: session.mode,
            selection: session.selection().to_vec(),
            camera: *session.game().viewport(),
            filter,
        };
        if !is_moving && self.stirred_frames == 0 && self.drawn.as_ref() == Some(&subject) {
            return;
        }
        if self.is_unseen {
            return self.drawn = None;
        }
        (self.drawn, self.pictures_drawn) = (Some(subject), self.pictures_drawn + 1);
        let Some((renderer, painter)) = &mut self.device else { return };
        match session.game_mut().draw(renderer, Output::Offscreen) {
            Ok(_) => painter.set_picture(renderer.offscreen_view(), filter),
            Err(error) => session.complain(error),
        }
    }
}

impl Editor {
    /// How often the viewport's picture has been drawn, or would have been with a device.
    pub fn pictures_drawn(&self) -> u64 {
        self.viewport.pictures_drawn
    }

    pub(super) fn show_viewport(&mut self, ui: &mut Ui) {
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
        self.show_scene_tabs(ui);
        egui::Frame::new().inner_margin(Margin::symmetric(6, 4)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = spacing;
            ui.horizontal_wrapped(|ui| self.show_toolbar(ui));
        });
        ui.spacing_mut().item_spacing.y = spacing;

        let panel = ui.available_rect_before_wrap().intersect(ui.clip_rect());
        let panel = panel.round_to_pixels(ui.pixels_per_point());
        if !panel.is_positive() {
            return;
        }
        let response = ui.allocate_rect(panel, Sense::click_and_drag() - Sense::FOCUSABLE);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Viewport"));
        let (rect, size) = self.place_picture(panel, ui.pixels_per_point());
        let view = View { response, rect, pixels_per_point: size.x as f32 / rect.width() };
        self.make_picture(ui, &view, size);

        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(panel));
        ui.set_clip_rect(panel);
        ui.painter().rect_filled(panel, 0.0, theme::FIELD);
        if self.viewport.device.is_some() {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter().image(PICTURE, rect, whole, Color32::WHITE);
        }
        match self.session.mode {
            _ if self.session.is_playing() => self.watch_play(ui, &view),
            _ if self.session.fault().is_some() => self.show_fault(ui),
            Mode::Scene => self.viewport.scene_tools.overlay(ui, &view, &mut self.session),
            Mode::Ui => self.viewport.ui_tools.overlay(ui, &view, &mut self.session),
            Mode::Game => {}
        }
        self.viewport.view = Some(view);
    }

    fn show_toolbar(&mut self, ui: &mut Ui) {
        ui.set_min_height(24.0);
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
        for (label, mode) in [("Scene", Mode::Scene), ("Game", Mode::Game), ("UI", Mode::Ui)] {
            let button = Button::selectable(self.session.mode == mode, label);
            if ui.add_enabled(self.can(Command::Look(mode)), button).clicked() {
                self.commands.push(Command::Look(mode));
            }
        }
        ui.spacing_mut().item_spacing.x = spacing;
        ui.separator();
        match self.session.mode {
            Mode::Scene => self.viewport.scene_tools.toolbar(ui, &mut self.session),
            Mode::Ui => self.viewport.ui_tools.toolbar(ui, &mut self.session),
            Mode::Game if self.session.is_playing() => {
                ui.weak(format!("{:.2} s", self.session.game().time().elapsed()));
            }
            Mode::Game if self.session.game().stage.camera().is_none() => {
                ui.colored_label(theme::WARNING, "This scene has no active Camera");
            }
            Mode::Game => {}
        }
    }

    /// Where the picture lies, on whole pixels, and how many pixels it has.
    fn place_picture(&self, panel: Rect, pixels_per_point: f32) -> (Rect, UVec2) {
        let room = (glam::vec2(panel.width(), panel.height()) * pixels_per_point).round();
        let fit = |shape: UVec2| (room / shape.as_vec2()).min_element();
        let fixed = self.viewport.ui_tools.window_shape();
        let (shown, size) = match (self.session.mode, fixed) {
            (Mode::Ui, Some(shape)) => {
                let scale = if fit(shape) > 1.0 { fit(shape).floor() } else { fit(shape) };
                ((shape.as_vec2() * scale).round(), Some(shape))
            }
            (Mode::Game, _) => {
                let shape = self.session.recipe().window_size.max(UVec2::ONE);
                ((shape.as_vec2() * fit(shape)).round(), None)
            }
            _ => (room, None),
        };
        let shown = shown.max(glam::Vec2::ONE);
        let margin = ((room - shown) / 2.0).floor();
        let points = |pixels: glam::Vec2| vec2(pixels.x, pixels.y) / pixels_per_point;
        let rect = Rect::from_min_size(panel.min + points(margin), points(shown));
        (rect, size.unwrap_or(shown.as_uvec2()))
    }

    fn make_picture(&mut self, ui: &Ui, view: &View, size: UVec2) {
        let session = &mut self.session;
        session.game_mut().set_window_size(size.x, size.y);
        self.viewport.scene_tools.before_frame(session, session.mode);
        self.viewport.ui_tools.before_frame(session, session.mode);
        session.settle();
        let is_playing = session.is_playing();
        if is_playing {
            self.advance_play(ui.ctx().time());
        }
        let is_shrunk = view.pixels_per_point > ui.pixels_per_point() * 1.0001;
        let filter = if is_shrunk { FilterMode::Linear } else { FilterMode::Nearest };
        self.viewport.draw(&mut self.session, filter, is_playing && !self.play.is_paused);
    }

    fn watch_play(&mut self, ui: &Ui, view: &View) {
        let color = if self.play.is_paused { theme::WARNING } else { theme::ACCENT };
        let edge = ui.painter().with_clip_rect(ui.clip_rect());
        edge.rect_stroke(view.rect, 0.0, (2.0, color), egui::StrokeKind::Outside);
        if ui.input(|input| input.pointer.any_pressed()) {
            self.play.has_keys = view.response.contains_pointer();
        }
        self.play.has_keys &= !ui.ctx().text_edit_focused();
        let clicked = view.response.interact_pointer_pos().filter(|_| view.response.clicked());
        if let Some(point) = clicked.filter(|_| self.play.is_paused) {
            let hit = self.session.game().pick(view.to_pixel(point));
            self.session.select(hit.and_then(|hit| self.session.key_of(hit.entity)));
        }
    }

    fn show_fault(&self, ui: &mut Ui) {
        let Some(fault) = self.session.fault() else { return };
        ui.painter().rect_filled(ui.max_rect(), 0.0, theme::FIELD);
        ui.add_space(ui.available_height() / 3.0);
        ui.vertical_centered(|ui| {
            ui.heading("This file cannot be read as a scene");
            ui.colored_label(theme::ERROR, fault.to_string());
            ui.weak("Mend it in a text editor. It is shown here as soon as it is saved.");
        });
    }
}
