//! The panels, and where each is docked.

use egui::{Color32, Id, Margin, Stroke, Ui, Visuals, WidgetText};
use egui_tiles::{
    Behavior, Container, Linear, LinearDir, ResizeState, SimplificationOptions, TabState, Tile,
    TileId, Tiles, Tree, UiResponse,
};

use super::Editor;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pane {
    Hierarchy,
    Viewport,
    Inspector,
    Assets,
    Problems,
}

pub(super) struct Docks {
    tree: Tree<Pane>,
    /// It is brought forward in the next frame, since a panel may ask while the tree is shown.
    wanted: Option<Pane>,
}

impl Default for Docks {
    fn default() -> Self {
        let mut tiles = Tiles::default();
        let mut tabs = |panes: &[Pane]| {
            let panes = panes.iter().map(|&pane| tiles.insert_pane(pane)).collect();
            tiles.insert_tab_tile(panes)
        };
        let [hierarchy, viewport, inspector] =
            [Pane::Hierarchy, Pane::Viewport, Pane::Inspector].map(|pane| tabs(&[pane]));
        let below = tabs(&[Pane::Assets, Pane::Problems]);
        let mut split = |direction, parts, share| {
            tiles.insert_container(Linear::new_binary(direction, parts, share))
        };
        let above = split(LinearDir::Horizontal, [hierarchy, viewport], 0.22);
        let left = split(LinearDir::Vertical, [above, below], 0.74);
        let root = split(LinearDir::Horizontal, [left, inspector], 0.76);
        Self { tree: Tree::new(Id::unique("docks"), root, tiles), wanted: None }
    }
}

impl Docks {
    /// Brings a panel in front of those that share its dock.
    pub fn reveal(&mut self, pane: Pane) {
        self.wanted = Some(pane);
    }
}

impl Editor {
    pub(super) fn show_docks(&mut self, ui: &mut Ui) {
        let mut tree = std::mem::replace(&mut self.docks.tree, Tree::empty(Id::NULL));
        if let Some(wanted) = self.docks.wanted.take() {
            tree.make_active(|_, tile| matches!(tile, Tile::Pane(pane) if *pane == wanted));
        }
        let is_alone = |tabs: &TileId| matches!(tree.tiles.get_container(*tabs), Some(Container::Tabs(it)) if it.children.len() == 1);
        let viewport = tree.tiles.find_pane(&Pane::Viewport);
        let bare = viewport.and_then(|pane| tree.tiles.parent_of(pane)).filter(is_alone);
        tree.ui(&mut Panes { editor: self, bare }, ui);
        self.docks.tree = tree;
    }
}

struct Panes<'a> {
    editor: &'a mut Editor,
    /// The viewport's dock, while it shares it with nothing. The scenes' tabs head it then.
    bare: Option<TileId>,
}

impl Behavior<Pane> for Panes<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        let editor = &mut *self.editor;
        ui.painter().rect_filled(ui.max_rect(), 0.0, ui.visuals().panel_fill);
        let margin = Margin::same(if *pane == Pane::Viewport { 0 } else { 6 });
        egui::Frame::new().inner_margin(margin).show(ui, |ui| editor.show_pane(ui, *pane));
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        match (pane, self.editor.problem_count()) {
            (Pane::Problems, count @ 1..) => format!("Problems ({count})").into(),
            _ => format!("{pane:?}").into(),
        }
    }

    fn is_tab_bar_visible(&self, tile: TileId, _: &egui_tiles::Tabs) -> bool {
        Some(tile) != self.bare
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        super::TAB_HEIGHT
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        3.0
    }

    fn resize_stroke(&self, _: &egui::Style, state: ResizeState) -> Stroke {
        match state {
            // A line as wide as the gap would shade the picture's edge.
            ResizeState::Idle => Stroke::NONE,
            _ => Stroke::new(2.0, crate::theme::ACCENT),
        }
    }

    fn min_size(&self) -> f32 {
        96.0
    }

    fn tab_title_spacing(&self, _: &Visuals) -> f32 {
        12.0
    }

    fn tab_hover_cursor_icon(&self) -> egui::CursorIcon {
        egui::CursorIcon::Default
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        crate::theme::BACKDROP
    }

    fn tab_outline_stroke(&self, _: &Visuals, _: &Tiles<Pane>, _: TileId, _: &TabState) -> Stroke {
        Stroke::NONE
    }

    fn tab_bar_hline_stroke(&self, _: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(
        &self,
        visuals: &Visuals,
        _: &Tiles<Pane>,
        _: TileId,
        tab: &TabState,
    ) -> Color32 {
        if tab.active { visuals.strong_text_color() } else { visuals.weak_text_color() }
    }
}
