//! Chooses a scene's file, within the assets folder.

use std::path::{Path, PathBuf};

use dotglade_assets::AssetPath;
use egui::text::{CCursor, CCursorRange};
use egui::{Button, Key, ScrollArea, TextEdit, Ui};

const LIST_HEIGHT: f32 = 240.0;
/// Windows allows none of these in a name, and a game's files should open everywhere.
const FORBIDDEN: [char; 7] = ['<', '>', ':', '"', '|', '?', '*'];

struct Entry {
    is_file: bool,
    name: String,
}

pub(super) struct Chooser {
    root: PathBuf,
    /// The names that lead from the root to the folder that is listed.
    trail: Vec<String>,
    entries: Vec<Entry>,
    name: String,
    is_new: bool,
    /// Why the last choice would not do.
    pub fault: Option<String>,
}

fn is_scene_name(name: &str) -> bool {
    matches!(AssetPath::new(name).extension().as_str(), "json" | "jsonc")
}

impl Chooser {
    /// Starts in the folder of `near`. With `takes_name`, its name is filled in.
    pub fn new(root: &Path, near: &AssetPath, takes_name: bool) -> Self {
        let mut trail: Vec<_> = near.as_str().split('/').map(str::to_owned).collect();
        let name = trail.pop().filter(|_| takes_name).unwrap_or_default();
        let (root, entries) = (root.to_owned(), Vec::new());
        let mut chooser = Self { root, trail, entries, name, is_new: true, fault: None };
        chooser.list();
        chooser
    }

    fn list(&mut self) {
        let folder = self.root.join(".").join(self.trail.join("/"));
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let entries = entries.filter_map(|entry| {
            let (name, is_file) = (entry.file_name().into_string().ok()?, !entry.path().is_dir());
            let is_listed = !name.starts_with('.') && (!is_file || is_scene_name(&name));
            is_listed.then_some(Entry { is_file, name })
        });
        self.entries = entries.collect();
        self.entries.sort_by_cached_key(|entry| (entry.is_file, entry.name.to_lowercase()));
    }

    /// Returns whether Enter or a double click has confirmed the name.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        self.show_trail(ui);
        let mut is_confirmed = self.show_entries(ui);
        ui.horizontal(|ui| {
            let label = ui.label("File name");
            let mut field =
                TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY).show(ui);
            let response = Clone::clone(&*field.response).labelled_by(label.id);
            // A dialog is measured in a first pass, in which nothing can take the focus.
            if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
                response.request_focus();
                let stem = self.name.rsplit_once('.').map_or(&*self.name, |(stem, _)| stem);
                let stem = CCursorRange::two(CCursor::new(0), CCursor::new(stem.chars().count()));
                field.state.cursor.set_char_range(Some(stem));
                field.state.store(ui.ctx(), response.id);
            }
            if response.changed() {
                self.fault = None;
            }
            if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                is_confirmed = true;
                response.request_focus();
            }
        });
        if let Some(fault) = &self.fault {
            ui.colored_label(ui.visuals().error_fg_color, fault);
        }
        is_confirmed
    }

    fn show_trail(&mut self, ui: &mut Ui) {
        let root = std::path::absolute(self.root.join(".")).unwrap_or_default();
        let root = root.file_name().unwrap_or_default().to_string_lossy();
        let mut depth = None;
        ui.horizontal_wrapped(|ui| {
            let names = std::iter::once(&*root).chain(self.trail.iter().map(String::as_str));
            for (index, name) in names.enumerate() {
                if ui.add(Button::new(name).frame_when_inactive(false)).clicked() {
                    depth = Some(index);
                }
                ui.weak("/");
            }
        });
        if let Some(depth) = depth {
            self.trail.truncate(depth);
            self.list();
        }
    }

    fn show_entries(&mut self, ui: &mut Ui) -> bool {
        let (mut entered, mut is_confirmed) = (None, false);
        let frame = egui::Frame::new().fill(ui.visuals().extreme_bg_color);
        frame.corner_radius(4).inner_margin(4).show(ui, |ui| {
            ui.set_height(LIST_HEIGHT);
            ui.spacing_mut().item_spacing.y = 0.0;
            let row = egui::vec2(ui.available_width(), ui.spacing().interact_size.y + 2.0);
            let list = ScrollArea::vertical().auto_shrink(false).max_height(LIST_HEIGHT);
            list.show_rows(ui, row.y, self.entries.len(), |ui, range| {
                for Entry { is_file, name } in &self.entries[range] {
                    let text = if *is_file { name.clone() } else { format!("{name}/") };
                    let button =
                        Button::selectable(text == self.name, text).right_text(egui::Atom::grow());
                    let response = ui.add(button.truncate().min_size(row));
                    if response.clicked() && *is_file {
                        is_confirmed = response.double_clicked() && self.name == *name;
                        (self.name, self.fault) = (name.clone(), None);
                    } else if response.clicked() && !response.double_clicked() {
                        entered = Some(name.clone());
                    }
                }
            });
        });
        if let Some(folder) = entered {
            self.trail.push(folder);
            self.list();
        }
        is_confirmed
    }

    /// The file that is named, and whether it exists. Otherwise `fault` says what is wrong.
    pub fn choice(&mut self) -> Option<(AssetPath, bool)> {
        let name = self.name.trim().replace('\\', "/");
        let extension = if is_scene_name(&name) { "" } else { ".json" };
        let parts = self.trail.iter().map(String::as_str).chain([&*name]);
        let path = AssetPath::new(&(parts.collect::<Vec<_>>().join("/") + extension));
        self.fault = if name.is_empty() || name.ends_with('/') {
            Some("Type the file's name.".to_owned())
        } else if name.starts_with('/') || path.as_str().starts_with("../") {
            Some("That is outside the assets folder.".to_owned())
        } else {
            let slip = name.chars().find(|it| FORBIDDEN.contains(it) || it.is_control());
            slip.map(|slip| format!("A file's name cannot hold {slip:?}."))
        };
        let exists = self.root.join(path.as_str()).exists();
        self.fault.is_none().then_some((path, exists))
    }
}
