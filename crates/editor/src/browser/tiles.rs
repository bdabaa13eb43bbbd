//! The grid of a folder's files.

use egui::{Align2, Color32, Id, Rect, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::{Browser, File, FileKind, split};
use crate::icons::{self, Icon};
use crate::inspector::controls::paint_line;
use crate::thumbnails::Thumbnails;
use crate::{DraggedAsset, Session, theme};

const TILE: Vec2 = vec2(96.0, 88.0);
const PICTURE: f32 = 64.0;

#[derive(Clone)]
pub(super) enum Tile {
    Folder(String),
    File(File),
}

impl Browser {
    pub(super) fn grid(&mut self, ui: &mut Ui, session: &mut Session, thumbnails: &mut Thumbnails) {
        if self.tiles.is_none() {
            self.tiles = Some(self.gather());
        }
        let count = self.tiles.as_ref().map_or(0, Vec::len);
        if count == 0 {
            let empty = "Models, images and scenes that you put in this folder appear here.";
            ui.add_space(16.0);
            ui.vertical_centered(|ui| {
                ui.weak(if self.search.is_empty() { empty } else { "No file fits." })
            });
            return;
        }
        let columns = ((ui.available_width() / TILE.x) as usize).max(1);
        let size = vec2(ui.available_width() / columns as f32, TILE.y);
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().id_salt((&self.folder, &self.search)).auto_shrink(false);
        list.show_rows(ui, TILE.y, count.div_ceil(columns), |ui, rows| {
            let tiles = self.tiles.iter().flatten().skip(rows.start * columns);
            let tiles: Vec<_> = tiles.take(rows.len() * columns).cloned().collect();
            for row in tiles.chunks(columns) {
                let (_, line) = ui.allocate_space(vec2(ui.available_width(), TILE.y));
                for (column, tile) in row.iter().enumerate() {
                    let rect =
                        Rect::from_min_size(line.min + vec2(size.x * column as f32, 0.0), size);
                    self.tile(ui, session, thumbnails, tile, rect.shrink(1.0));
                }
            }
        });
    }

    fn tile(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        thumbnails: &mut Thumbnails,
        tile: &Tile,
        rect: Rect,
    ) {
        let (path, icon, texture) = match tile {
            Tile::Folder(folder) => (folder.as_str(), Icon::Folder, None),
            Tile::File(File { path, kind }) => {
                let is_drawn =
                    matches!(kind, FileKind::Scene | FileKind::Model | FileKind::Texture);
                (path.as_str(), kind.icon(), is_drawn.then(|| thumbnails.of(path)).flatten())
            }
        };
        let is_selected = self.selected.as_deref() == Some(path);
        let response = ui.interact(rect, Id::unique(("tile", path)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| {
            WidgetInfo::selected(Role::ListItem, true, is_selected, format!("/{path}"))
        });
        let painter = ui.painter();
        if is_selected || response.hovered() {
            painter.rect_filled(rect, 4, if is_selected { theme::SELECTED } else { theme::RAISED });
        }
        let picture = Rect::from_center_size(
            rect.center_top() + vec2(0.0, 3.0 + PICTURE / 2.0),
            Vec2::splat(PICTURE),
        );
        let color = if icon == Icon::Prefab { theme::PREFAB } else { theme::WEAK };
        if icon != Icon::Folder {
            painter.rect_filled(picture, 4, theme::FIELD);
        }
        match texture {
            Some(texture) => {
                painter.image(
                    texture,
                    picture,
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    Color32::WHITE,
                );
                let badge = Rect::from_min_max(
                    picture.max - Vec2::splat(14.0),
                    picture.max - Vec2::splat(2.0),
                );
                icons::paint(painter, badge, icon, color);
            }
            None => icons::paint(
                painter,
                picture.shrink(if icon == Icon::Folder { 6.0 } else { 17.0 }),
                icon,
                color,
            ),
        }
        let below = rect.shrink2(vec2(2.0, 0.0)).with_min_y(picture.bottom());
        paint_line(ui, below, Align2::CENTER_CENTER, split(path).1, theme::TEXT);

        let response = response.on_hover_text(path);
        let is_opened = response.double_clicked() && is_selected;
        if response.clicked() || response.drag_started() {
            self.selected = Some(path.into());
        }
        match tile {
            Tile::Folder(folder) if is_opened => self.enter(folder),
            // The session tells of a failure itself.
            Tile::File(File { path, kind: FileKind::Scene }) if is_opened => {
                _ = session.open(path.clone())
            }
            Tile::File(File { path, kind }) if *kind != FileKind::Data => {
                response.dnd_set_drag_payload(DraggedAsset(path.clone()))
            }
            _ => {}
        }
    }
}
