//! A number that is dragged or typed.

use dotglade_ecs::{Kind, Rules};
use egui::{
    Color32, CursorIcon, Id, Rect, Role, Sense, StrokeKind, TextStyle, Ui, WidgetInfo, vec2,
};

use super::{MIXED, typing};

/// A range that is wider than this is a limit, and says nothing of the usual values.
const WIDEST_BAR: f64 = 400.0;

/// Which numbers a field takes.
#[derive(Clone, Copy)]
pub(super) struct Span {
    min: f64,
    max: f64,
    is_whole: bool,
    is_wide: bool,
    /// What one point of dragging adds, if the range does not say.
    step: f64,
}

impl Span {
    pub const DEGREES: Self =
        Self { min: -1e6, max: 1e6, is_whole: false, is_wide: false, step: 1.0 };

    pub fn of(kind: &Kind, rules: &Rules) -> Self {
        let (least, most) = match *kind {
            Kind::Integer { min, max } => (min as f64, max as f64),
            Kind::F64 => (f64::MIN, f64::MAX),
            _ => (f32::MIN.into(), f32::MAX.into()),
        };
        let is_whole = matches!(kind, Kind::Integer { .. });
        let above = rules.above.map(|bound| bound + if is_whole { 1.0 } else { 0.001 });
        Self {
            min: [rules.min, above].into_iter().flatten().fold(least, f64::max),
            max: rules.max.into_iter().fold(most, f64::min),
            is_whole,
            is_wide: matches!(kind, Kind::F64 | Kind::Integer { .. }),
            step: if is_whole { 0.2 } else { 0.02 },
        }
    }

    pub fn with_step(self, step: f64) -> Self {
        Self { step, ..self }
    }

    pub fn confine(self, number: f64) -> f64 {
        // Adding zero turns -0 into 0.
        if self.is_whole { number.round() } else { number }.min(self.max).max(self.min) + 0.0
    }

    fn share(self, number: f64) -> Option<f32> {
        let width = self.max - self.min;
        let has_bar = !self.is_whole && width > 0.0 && width <= WIDEST_BAR;
        has_bar.then(|| ((number - self.min) / width).clamp(0.0, 1.0) as f32)
    }

    /// Large numbers move faster, so that a range of 80 is as easy to drag as an intensity of 1.
    fn step_from(self, start: f64) -> f64 {
        match self.share(start) {
            Some(_) => (self.max - self.min) / 200.0,
            None if self.step >= 1.0 => self.step,
            None => self.step.max(start.abs() / 200.0),
        }
    }

    fn exact(self, number: f64) -> String {
        if self.is_wide { number.to_string() } else { (number as f32).to_string() }
    }
}

pub(super) struct Number<'a> {
    /// What a screen reader calls it.
    pub name: &'a str,
    pub value: f64,
    pub is_mixed: bool,
    pub span: Span,
    pub axis: Option<(&'a str, Color32)>,
    pub unit: &'a str,
}

impl Number<'_> {
    /// Gives the new number, if there is one.
    pub fn show(&self, ui: &mut Ui, rect: Rect, id: Id) -> Option<f64> {
        if typing::has_draft(ui, id) || ui.memory(|memory| memory.has_focus(id)) {
            let current = if self.is_mixed { String::new() } else { self.span.exact(self.value) };
            let (response, typed) = typing::line(ui, rect, id, &current, "");
            response.accessible_name(self.name);
            return typed.and_then(|typed| evaluate(&typed)).map(|it| self.span.confine(it));
        }
        let response = ui
            .interact(rect, id, Sense::click_and_drag())
            .on_hover_cursor(CursorIcon::ResizeHorizontal);
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(self.text(3)),
            ..WidgetInfo::labeled(Role::SpinButton, ui.is_enabled(), self.name)
        });
        self.paint(ui, rect, response.hovered() || response.dragged());
        if response.clicked() {
            response.request_focus();
        }
        if !response.dragged() {
            return None;
        }
        let (mut exact, step) = ui
            .data(|data| data.get_temp::<(f64, f64)>(id))
            .filter(|_| !response.drag_started())
            .unwrap_or((self.value, self.span.step_from(self.value)));
        let fine = step * if ui.input(|input| input.modifiers.shift) { 0.1 } else { 1.0 };
        exact += f64::from(response.drag_delta().x) * fine;
        exact = exact.min(self.span.max).max(self.span.min);
        ui.data_mut(|data| data.insert_temp(id, (exact, step)));
        let scale = 10f64.powf(-fine.log10().floor().min(0.0));
        let rounded = self.span.confine((exact * scale).round() / scale);
        (response.drag_delta().x != 0.0).then_some(rounded)
    }

    fn text(&self, decimals: usize) -> String {
        if self.is_mixed { MIXED.into() } else { short(self.value, decimals) + self.unit }
    }

    fn paint(&self, ui: &Ui, rect: Rect, is_hot: bool) {
        let (visuals, painter) = (ui.visuals(), ui.painter_at(rect));
        let (corners, font) =
            (visuals.widgets.inactive.corner_radius, TextStyle::Body.resolve(ui.style()));
        painter.rect_filled(rect, corners, visuals.text_edit_bg_color());
        if let Some(share) = self.span.share(self.value).filter(|_| !self.is_mixed) {
            let bar = Rect::from_min_size(rect.min, vec2(rect.width() * share, rect.height()));
            painter.rect_filled(bar, corners, visuals.selection.bg_fill.gamma_multiply(0.6));
        }
        if is_hot {
            painter.rect_stroke(
                rect,
                corners,
                visuals.widgets.hovered.bg_stroke,
                StrokeKind::Inside,
            );
        }
        let laid_out = |text: String, color| painter.layout_no_wrap(text, font.clone(), color);
        let mut axis = self.axis.map(|(letter, color)| laid_out(letter.into(), color));
        let room = rect.width() - 5.0 - axis.as_ref().map_or(0.0, |axis| axis.size().x + 2.0);
        // A number that is cut off reads as another, so it loses decimals, and then its letter.
        let mut texts = (1..=3).rev().map(|it| laid_out(self.text(it), visuals.text_color()));
        let text = texts.find(|text| text.size().x <= room).unwrap_or_else(|| {
            axis = None;
            laid_out(self.text(1), visuals.text_color())
        });
        let mut at = rect.left_center() + vec2(4.0, -text.size().y / 2.0);
        for galley in axis.into_iter().chain([text]) {
            let width = galley.size().x;
            painter.galley(at, galley, Color32::PLACEHOLDER);
            at.x += width + 2.0;
        }
    }
}

/// With so many decimals at most, unless that would hide the number.
fn short(number: f64, decimals: usize) -> String {
    if number != 0.0 && !(0.5 * 0.1f64.powi(decimals as i32)..1e12).contains(&number.abs()) {
        return format!("{number:.0e}");
    }
    let text = format!("{:.decimals$}", number + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A number, or a sum of products such as `360 / 16 - 1`. A comma may be the decimal point.
fn evaluate(typed: &str) -> Option<f64> {
    fn value(text: &str) -> Option<f64> {
        text.parse().ok().or_else(|| {
            let follows_digit = |at: &usize| text[..*at].ends_with(|it: char| it.is_ascii_digit());
            let last =
                |signs| text.rmatch_indices::<[char; 2]>(signs).map(|it| it.0).find(follows_digit);
            let at = last(['+', '-']).or_else(|| last(['*', '/']))?;
            let (left, right) = (value(&text[..at])?, value(&text[at + 1..])?);
            Some(match &text[at..=at] {
                "+" => left + right,
                "-" => left - right,
                "*" => left * right,
                _ => left / right,
            })
        })
    }
    let clean = typed.replace([' ', '°'], "").replace(',', ".");
    Some(&clean).filter(|it| it.len() < 400).and_then(|it| value(it)).filter(|it| it.is_finite())
}
