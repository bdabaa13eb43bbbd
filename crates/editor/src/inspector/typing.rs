//! Text boxes whose text is taken when they are left.

use egui::text::CCursorRange;
use egui::{Align2, Id, Key, Rect, Response, TextEdit, Ui, UiBuilder};

/// What a box has shown since it was entered, and what it showed then.
#[derive(Clone)]
struct Draft {
    text: String,
    first: String,
    /// When it was last shown. A box that went away must not hand its text to a later one.
    pass: u64,
}

fn draft_of(ui: &Ui, id: Id) -> Option<Draft> {
    let now = ui.ctx().cumulative_pass_nr();
    ui.data(|data| data.get_temp::<Draft>(id)).filter(|draft| draft.pass + 1 >= now)
}

/// Whether a box has text that it has not yet handed over or dropped.
pub(crate) fn has_draft(ui: &Ui, id: Id) -> bool {
    draft_of(ui, id).is_some()
}

pub(super) fn drop_draft(ui: &Ui, id: Id) {
    ui.data_mut(|data| data.remove::<Draft>(id));
}

/// Gives what was typed, once Enter is pressed or the box is left. Escape drops it.
pub(crate) fn line(
    ui: &mut Ui,
    rect: Rect,
    id: Id,
    current: &str,
    hint: &str,
) -> (Response, Option<String>) {
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let kept = draft_of(ui, id);
    drop_draft(ui, id);
    if kept.is_none() && has_focus {
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::select_all_str(current)));
        state.store(ui.ctx(), id);
        ui.scroll_to_rect(rect, None);
    }
    let mut draft =
        kept.unwrap_or_else(|| Draft { text: current.into(), first: current.into(), pass: 0 });
    let edit = TextEdit::singleline(&mut draft.text)
        .id(id)
        .hint_text(hint.to_owned())
        .align(Align2::LEFT_CENTER)
        .min_size(rect.size())
        .desired_width(rect.width());
    let response = ui.new_child(UiBuilder::new().max_rect(rect)).add(edit);
    if has_focus && ui.memory(|memory| memory.has_focus(id)) {
        draft.pass = ui.ctx().cumulative_pass_nr();
        ui.data_mut(|data| data.insert_temp(id, draft));
        return (response, None);
    }
    let is_taken = draft.text != draft.first && !ui.input(|input| input.key_pressed(Key::Escape));
    (response, is_taken.then_some(draft.text))
}
