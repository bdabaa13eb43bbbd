//! A long list to choose from, with a search.

use egui::{
    Align2, Key, Modifiers, Popup, PopupCloseBehavior, Response, Role, ScrollArea, Sense, Ui,
    WidgetInfo, vec2,
};

use super::controls::{is_found, paint_line, search_box};
use super::form::ROW;
use super::plain;
use crate::theme;

const MOST_ROWS: usize = 14;

pub(super) struct Offer<T> {
    pub text: String,
    pub doc: &'static str,
    pub value: T,
}

/// Lasts while the list is open, so that its offers are gathered once.
struct Open<T> {
    offers: Vec<Offer<T>>,
    search: String,
    found: Vec<usize>,
    /// The one among `found` that Enter takes.
    marked: usize,
}

/// Opens under `button` when that is clicked, and gives what is chosen.
pub(super) fn choose<T: Clone + Send + Sync + 'static>(
    button: &Response,
    offers: impl FnOnce() -> Vec<Offer<T>>,
) -> Option<T> {
    type Shared<T> = std::sync::Arc<egui::mutex::Mutex<Open<T>>>;
    let (context, id) = (&button.ctx, button.id.with("offers"));
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        let kept = context.data(|data| data.get_temp::<Shared<T>>(id));
        let open = kept.unwrap_or_else(|| {
            let offers = offers();
            let found = (0..offers.len()).collect();
            Shared::new(egui::mutex::Mutex::new(Open {
                offers,
                search: String::new(),
                found,
                marked: 0,
            }))
        });
        context.data_mut(|data| data.insert_temp(id, open.clone()));
        ui.set_width(button.rect.width().max(240.0));
        let chosen = open.lock().show(ui);
        chosen.inspect(|_| ui.close())
    });
    if shown.is_none() {
        context.data_mut(|data| data.remove::<Shared<T>>(id));
    }
    shown?.inner
}

impl<T: Clone> Open<T> {
    fn show(&mut self, ui: &mut Ui) -> Option<T> {
        let [is_up, is_down, is_entered] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let search = search_box(ui, &mut self.search, "Type to find");
        if !search.has_focus() {
            search.request_focus();
        }
        if search.changed() {
            let offers = &self.offers;
            self.found =
                (0..offers.len()).filter(|at| is_found(&self.search, &offers[*at].text)).collect();
            // So that "sun" and Enter gives Sun, whatever else holds those letters.
            self.found.sort_by_key(|at| !offers[*at].text.eq_ignore_ascii_case(self.search.trim()));
            self.marked = 0;
        }
        let last = self.found.len().saturating_sub(1);
        self.marked = (self.marked + usize::from(is_down)).saturating_sub(is_up.into()).min(last);
        let mut chosen = self.found.get(self.marked).copied().filter(|_| is_entered);

        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = ROW * self.offers.len().clamp(1, MOST_ROWS) as f32;
        let mut list = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        if is_up || is_down || search.changed() {
            list =
                list.vertical_scroll_offset(ROW * self.marked.saturating_sub(MOST_ROWS / 2) as f32);
        }
        list.show_rows(ui, ROW, self.found.len(), |ui, rows| {
            for row in rows {
                let offer = &self.offers[self.found[row]];
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
                response.widget_info(|| {
                    WidgetInfo::labeled(Role::MenuItem, true, format!("Choose {}", offer.text))
                });
                if row == self.marked || response.hovered() {
                    let fill = if row == self.marked { theme::SELECTED } else { theme::RAISED };
                    ui.painter().rect_filled(rect, 3, fill);
                }
                paint_line(
                    ui,
                    rect.shrink2(vec2(6.0, 0.0)),
                    Align2::LEFT_CENTER,
                    &offer.text,
                    theme::TEXT,
                );
                if response.clicked() {
                    chosen = Some(self.found[row]);
                } else if !offer.doc.is_empty() {
                    response.on_hover_text(plain(offer.doc));
                }
            }
            if self.found.is_empty() {
                ui.weak("Nothing fits");
            }
        });
        chosen.map(|at| self.offers[at].value.clone())
    }
}
