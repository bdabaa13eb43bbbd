//! The tree of a scene's entities. A frame costs only the rows that are in view.

mod commands;
mod dropping;
mod rows;
mod templates;

use egui::{
    Align2, DragAndDrop, Id, Modifiers, Popup, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2,
};
use rustc_hash::FxHashSet;

use crate::icons::{self, Icon};
use crate::inspector::controls::{fold_arrow, paint_line, search_box};
use crate::inspector::typing;
use crate::{Key, Session, theme};
use commands::PrefabPrompt;
pub(crate) use dropping::DraggedEntities;
use rows::{Row, Rows, ancestors};

const ROW: f32 = 22.0;
const INDENT: f32 = 14.0;

/// Lists, selects and arranges entities.
#[derive(Default)]
pub struct Hierarchy {
    rows: Rows,
    search: String,
    /// The selection as last seen, in order and for looking up.
    selection: Vec<Key>,
    selected: FxHashSet<Key>,
    /// Where a range that is selected with Shift starts.
    anchor: Option<Key>,
    /// A row to scroll to.
    sought: Option<Key>,
    renaming: Option<Key>,
    prompt: Option<PrefabPrompt>,
    /// The last click was here, so the arrow keys are the tree's.
    is_active: bool,
}

impl Hierarchy {
    /// Fills `ui`.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        if ui.input(|input| input.pointer.any_pressed()) && !Popup::is_any_open(ui.ctx()) {
            self.is_active = ui.rect_contains_pointer(ui.max_rect());
        }
        ui.horizontal(|ui| {
            let can_add = !session.is_playing() && session.fault().is_none();
            let add =
                ui.add_enabled_ui(can_add, |ui| icons::button(ui, Icon::Add, "Add an entity"));
            Popup::menu(&add.inner).width(130.0).show(|ui| templates::menu(ui, session, None));
            if search_box(ui, &mut self.search, "Search entities").changed() {
                self.reveal(session);
            }
        });
        self.rows.refresh(session, self.search.trim());
        self.take_keys(ui, session);
        if self.selection != session.selection() {
            self.reveal(session);
        }
        self.rows.refresh(session, self.search.trim());
        let list = ScrollArea::vertical().id_salt("hierarchy").auto_shrink(false).animated(false);
        list.show_viewport(ui, |ui, view| self.tree(ui, session, view));
        self.ask_for_prefab(ui, session);
    }

    /// Unfolds what holds the selection, and scrolls to it.
    fn reveal(&mut self, session: &Session) {
        let holders: FxHashSet<_> =
            session.selection().iter().flat_map(|it| ancestors(session, *it)).collect();
        holders.into_iter().for_each(|key| self.rows.set_open(session, key, true));
        self.selection = session.selection().to_vec();
        self.selected = self.selection.iter().copied().collect();
        self.sought = session.primary();
        self.anchor = self.anchor.filter(|key| self.selected.contains(key)).or(self.sought);
    }

    fn row_rect(tree: Rect, at: usize) -> Rect {
        Rect::from_min_size(tree.min + vec2(0.0, ROW * at as f32), vec2(tree.width(), ROW))
    }

    fn tree(&mut self, ui: &mut Ui, session: &mut Session, view: Rect) {
        let count = self.rows.list.len();
        // A spare row is left at the end, to drop on and to open the menu in.
        let height = (ROW * (count + 1) as f32).max(view.height());
        let (_, tree) = ui.allocate_space(vec2(ui.available_width(), height));
        let spare = tree.with_min_y(tree.top() + ROW * count as f32);
        let blank = ui.interact(spare, Id::unique("hierarchy space"), Sense::CLICK);
        blank.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Select nothing"));
        if blank.clicked() || blank.secondary_clicked() {
            session.select([]);
        }
        blank.context_menu(|ui| self.context_menu(ui, session, None));
        if count == 0 {
            let text = if self.search.is_empty() { "Add an entity with +" } else { "Nothing fits" };
            paint_line(ui, Self::row_rect(tree, 1), Align2::CENTER_CENTER, text, theme::WEAK);
        }

        let sought = self.sought.take().and_then(|key| self.rows.position(key));
        if let Some(at) = sought {
            ui.scroll_to_rect(Self::row_rect(tree, at), None);
            session.redraw();
        }
        let shown = (view.top() / ROW) as usize..((view.bottom() / ROW) as usize + 1).min(count);
        let renamed = self.renaming.and_then(|key| self.rows.position(key));
        self.renaming = self.renaming.filter(|_| renamed.is_some());
        let revision = session.revision();
        for at in shown.clone().chain(renamed.filter(|at| !shown.contains(at))) {
            // After an edit from a menu, the rest of the rows are still drawn, but may be gone.
            if session.revision() == revision || session.contains(self.rows.list[at].key) {
                self.row(ui, session, at, Self::row_rect(tree, at));
            }
        }
        self.take_drops(ui, session, tree);
    }

    fn row(&mut self, ui: &mut Ui, session: &mut Session, at: usize, rect: Rect) {
        let Row { key, depth, has_children, is_open, is_context } = self.rows.list[at];
        let (id, label) = (Id::unique(("hierarchy", key)), session.label(key));
        let is_selected = self.selected.contains(&key);
        let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_selected, &label));
        if is_selected || response.hovered() {
            ui.painter().rect_filled(
                rect,
                3,
                if is_selected { theme::SELECTED } else { theme::RAISED },
            );
        }

        let left = rect.left() + (INDENT * depth as f32).min(rect.width() - 110.0).max(0.0);
        let square = |x: f32| Rect::from_min_size(egui::pos2(x, rect.top()), vec2(16.0, ROW));
        if has_children && fold_arrow(ui, square(left), id.with("fold"), &label, is_open).clicked()
        {
            self.rows.set_open(session, key, !is_open);
            session.redraw();
        }
        let icon = Icon::of(session, key);
        let color =
            if key.is_inner() || icon == Icon::Prefab { theme::PREFAB } else { theme::TEXT };
        let is_faint = is_context || session.id(key).is_none();
        icons::paint(
            ui.painter(),
            square(left + 17.0).shrink(1.0),
            icon,
            color.gamma_multiply(0.85),
        );
        let room = rect.with_min_x(left + 38.0).with_max_x(rect.right() - 22.0);
        let end = square(room.right() + 1.0).shrink(1.5);
        if let Some(finding) = session.findings().iter().find(|finding| finding.key == Some(key)) {
            let (icon, color) = if finding.is_warning() {
                (Icon::Warning, theme::WARNING)
            } else {
                (Icon::Error, theme::ERROR)
            };
            icons::paint(ui.painter(), end, icon, color);
        } else if key.is_inner() && !session.overrides(key).is_empty() {
            ui.painter().circle_filled(end.center(), 2.5, theme::PREFAB);
        }
        if self.renaming == Some(key) {
            self.name_box(
                ui,
                session,
                key,
                room.shrink2(vec2(0.0, 1.0)).translate(vec2(-4.0, 0.0)),
            );
        } else {
            paint_line(
                ui,
                room,
                Align2::LEFT_CENTER,
                &label,
                color.gamma_multiply(if is_faint { 0.7 } else { 1.0 }),
            );
        }

        let modifiers = ui.input(|input| input.modifiers);
        if response.double_clicked() && modifiers.is_none() && session.selection() == [key] {
            self.start_renaming(session);
        } else if response.clicked() {
            self.pick(session, at, modifiers);
        } else if response.secondary_clicked() && !is_selected {
            self.pick(session, at, Modifiers::NONE);
        } else if response.drag_started_by(egui::PointerButton::Primary) {
            let keys = if is_selected { self.selection.clone() } else { vec![key] };
            DragAndDrop::set_payload(ui.ctx(), DraggedEntities(keys));
        }
        response.context_menu(|ui| self.context_menu(ui, session, Some(key)));
    }

    /// Selects a row as a click does, with Ctrl or Shift.
    fn pick(&mut self, session: &mut Session, at: usize, modifiers: Modifiers) {
        let key = self.rows.list[at].key;
        match self.anchor.and_then(|key| self.rows.position(key)).filter(|_| modifiers.shift) {
            Some(from) => {
                let range = self.rows.list[from.min(at)..=from.max(at)].iter();
                let range = range.filter(|row| !row.is_context).map(|row| row.key);
                let kept = self.selection.iter().copied().filter(|_| modifiers.command);
                session.select(kept.chain(range).filter(|other| *other != key).chain([key]));
                return;
            }
            None if modifiers.command => session.toggle(key),
            None => session.select([key]),
        }
        self.anchor = Some(key);
    }

    fn start_renaming(&mut self, session: &mut Session) {
        match session.primary() {
            Some(key) if key.is_inner() => {
                session.complain("Open the prefab to rename what is in it")
            }
            Some(key) if !session.is_playing() => {
                self.renaming = Some(key);
                self.reveal(session);
                session.redraw();
            }
            _ => {}
        }
    }

    fn name_box(&mut self, ui: &mut Ui, session: &mut Session, key: Key, rect: Rect) {
        let id = Id::unique("hierarchy name");
        if !typing::has_draft(ui, id) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let (response, typed) =
            typing::line(ui, rect, id, session.id(key).unwrap_or_default(), &session.label(key));
        response.accessible_name("New name");
        typed.inspect(|typed| session.rename(key, typed));
        self.renaming = self.renaming.filter(|_| typing::has_draft(ui, id));
    }
}
