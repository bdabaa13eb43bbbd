//! The files of a game, to drag into a scene or onto a field.

mod files;
mod tiles;

use std::path::PathBuf;

use egui::{Align2, Id, Rect, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use rustc_hash::FxHashSet;

use crate::icons::{self, Icon};
use crate::inspector::controls::{drag_tag, fold_arrow, is_found, paint_line, search_box};
use crate::thumbnails::Thumbnails;
use crate::{DraggedAsset, Session, theme};
pub(crate) use files::{File, FileKind, Listing, split};
use tiles::Tile;

/// The seconds between looks at the folders' times.
const CHECK_SECONDS: f64 = 1.0;
const ROW: f32 = 20.0;
const TREE_WIDTH: f32 = 160.0;
/// A narrower panel has no room for the tree of folders.
const NARROWEST_WITH_TREE: f32 = 460.0;

/// Shows the assets folder.
#[derive(Default)]
pub struct Browser {
    listing: Listing,
    /// The folder that was listed, and when it was last looked at.
    checked: Option<(PathBuf, f64)>,
    folder: String,
    unfolded: FxHashSet<String>,
    search: String,
    /// What the folder holds, or the search finds. `None` when it must be gathered again.
    tiles: Option<Vec<Tile>>,
    selected: Option<String>,
}

impl Browser {
    /// Fills `ui`.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, thumbnails: &mut Thumbnails) {
        self.keep_up(ui, session);
        ui.horizontal(|ui| self.toolbar(ui));
        let mut room = ui.available_rect_before_wrap();
        if room.width() >= NARROWEST_WITH_TREE && self.listing.folders.len() > 1 {
            let tree = room.with_max_x(room.left() + TREE_WIDTH);
            room.min.x = tree.right() + 9.0;
            ui.painter().vline(tree.right() + 4.0, room.y_range(), (1.0, theme::LINE));
            self.tree(&mut ui.new_child(UiBuilder::new().id_salt("folders").max_rect(tree)));
        }
        ui.scope_builder(UiBuilder::new().id_salt("tiles").max_rect(room), |ui| {
            self.grid(ui, session, thumbnails)
        });
        if let Some(DraggedAsset(path)) = egui::DragAndDrop::payload(ui.ctx()).as_deref() {
            drag_tag(
                ui,
                FileKind::of(path).map_or(Icon::File, FileKind::icon),
                split(path.as_str()).1,
            );
        }
    }

    fn keep_up(&mut self, ui: &Ui, session: &Session) {
        let (now, is_held) = ui.input(|input| (input.time, input.pointer.any_down()));
        let last = self.checked.as_ref().filter(|it| it.0 == session.root()).map(|it| it.1);
        if last.is_some_and(|last| now - last < CHECK_SECONDS || is_held) {
            return;
        }
        self.checked = Some((session.root().into(), now));
        if last.is_none() || self.listing.is_stale() {
            (self.listing, self.tiles) = (Listing::read(session.root()), None);
            while !self.folder.is_empty() && !self.listing.folders.contains(&self.folder) {
                self.folder = split(&self.folder).0.into();
            }
        }
    }

    fn enter(&mut self, folder: &str) {
        self.unfolded.extend(folder.match_indices('/').map(|(at, _)| folder[..at].to_owned()));
        (self.folder, self.tiles) = (folder.into(), None);
        self.search.clear();
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        let folder = self.folder.clone();
        let up =
            ui.add_enabled_ui(!folder.is_empty(), |ui| icons::button(ui, Icon::Up, "Up a folder"));
        if up.inner.clicked() {
            self.enter(split(&folder).0);
        }
        ui.allocate_ui(vec2(ui.available_width().min(TREE_WIDTH + 70.0), ROW), |ui| {
            if search_box(ui, &mut self.search, "Search files").changed() {
                self.tiles = None;
            }
        });
        if self.listing.is_cut_short {
            let why = format!("Only the first {} files are listed", files::MOST_ENTRIES);
            icons::show(ui, Icon::Warning, theme::WARNING).on_hover_text(why);
        }
        let place = if self.search.is_empty() { &folder } else { "In all folders" };
        paint_line(
            ui,
            ui.available_rect_before_wrap(),
            Align2::LEFT_CENTER,
            &place.replace('/', " / "),
            theme::WEAK,
        );
    }

    fn tree(&mut self, ui: &mut Ui) {
        let folders = &self.listing.folders;
        let is_shown = |folder: &str| {
            folder.match_indices('/').all(|(at, _)| self.unfolded.contains(&folder[..at]))
        };
        let has_children = |at: usize| {
            at > 0 && folders.get(at + 1).is_some_and(|next| split(next).0 == folders[at])
        };
        let shown = (0..folders.len()).filter(|at| is_shown(&folders[*at]));
        let shown: Vec<_> = shown.map(|at| (folders[at].clone(), has_children(at))).collect();
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, shown.len(), |ui, rows| {
            shown[rows]
                .iter()
                .for_each(|(folder, has_children)| self.folder_row(ui, folder, *has_children));
        });
    }

    fn folder_row(&mut self, ui: &mut Ui, folder: &str, has_children: bool) {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
        let (id, is_current) = (Id::unique(("folder", folder)), folder == self.folder);
        let response = ui.interact(rect, id, Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::selected(Role::TreeItem, true, is_current, format!("Go to /{folder}"))
        });
        if is_current || response.hovered() {
            ui.painter().rect_filled(
                rect,
                3,
                if is_current { theme::SELECTED } else { theme::RAISED },
            );
        }
        let depth = folder.matches('/').count() + usize::from(!folder.is_empty());
        let left = rect.left() + 4.0 + 14.0 * depth as f32;
        let square = |x: f32| Rect::from_min_size(egui::pos2(x, rect.top()), vec2(14.0, ROW));
        let is_open = self.unfolded.contains(folder);
        if has_children
            && fold_arrow(ui, square(left - 15.0), id.with("fold"), folder, is_open).clicked()
            && !self.unfolded.remove(folder)
        {
            self.unfolded.insert(folder.into());
        }
        icons::paint(ui.painter(), square(left), Icon::Folder, theme::WEAK);
        let name = if folder.is_empty() { "All assets" } else { split(folder).1 };
        paint_line(ui, rect.with_min_x(left + 19.0), Align2::LEFT_CENTER, name, theme::TEXT);
        if response.clicked() {
            self.enter(folder);
        }
    }

    fn gather(&self) -> Vec<Tile> {
        let search = self.search.trim();
        let is_here =
            |path: &str| search.is_empty() && !path.is_empty() && split(path).0 == self.folder;
        let folders = self.listing.folders.iter().filter(|folder| is_here(folder));
        let files = self.listing.files.iter().filter(|File { path, kind }| {
            is_here(path.as_str())
                || !search.is_empty() && is_found(search, &format!("{path} {}", kind.word()))
        });
        folders.cloned().map(Tile::Folder).chain(files.cloned().map(Tile::File)).collect()
    }
}
