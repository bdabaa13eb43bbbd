//! The panel of problems, whose rows lead to the entity at fault.

use dotglade_assets::{AssetPath, Problem};
use egui::{Button, RichText, ScrollArea, Ui, vec2};

use super::Editor;
use super::docks::Pane;
use crate::icons::{self, Icon};
use crate::{Finding, theme};

impl Editor {
    /// Those of the last play that the preview does not have too.
    fn problems_of_play(&self) -> impl Iterator<Item = &Problem> {
        let findings = self.session.findings();
        self.play
            .problems
            .iter()
            .filter(|problem| !findings.iter().any(|it| it.problem == **problem))
    }

    pub(super) fn problem_count(&self) -> usize {
        self.session.findings().len() + self.problems_of_play().count()
    }

    pub(super) fn show_problems(&mut self, ui: &mut Ui) {
        if self.problem_count() == 0 {
            ui.centered_and_justified(|ui| ui.weak("No problems in this scene"));
            return;
        }
        let (mut chosen, mut clears) = (None, false);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for finding in self.session.findings() {
                if self.show_finding(ui, finding) {
                    chosen = Some(finding.clone());
                }
            }
            for (index, problem) in self.problems_of_play().enumerate() {
                if index == 0 {
                    ui.horizontal(|ui| {
                        ui.weak("From the last play");
                        clears = icons::button(ui, Icon::Trash, "Clear these").clicked();
                    });
                }
                let finding = Finding { problem: problem.clone(), key: None };
                if self.show_finding(ui, &finding) {
                    chosen = Some(finding);
                }
            }
        });
        if clears {
            self.play.problems.clear();
        }
        chosen.into_iter().for_each(|finding| self.go_to(&finding));
    }

    /// Returns whether it was clicked.
    fn show_finding(&self, ui: &mut Ui, finding: &Finding) -> bool {
        let row = ui.horizontal(|ui| {
            match finding.is_warning() {
                true => icons::show(ui, Icon::Warning, theme::WARNING),
                false => icons::show(ui, Icon::Error, theme::ERROR),
            };
            let is_selected = finding.key.is_some_and(|key| self.session.is_selected(key));
            let entity = finding.key.map(|key| self.session.label(key)).unwrap_or_default();
            let button = Button::selectable(is_selected, finding.problem.to_string())
                .right_text(RichText::new(entity).color(theme::WEAK));
            ui.add(button.wrap().min_size(vec2(ui.available_width(), 0.0))).clicked()
        });
        row.inner
    }

    /// Selects the entity or, for a problem in another scene, opens that.
    fn go_to(&mut self, Finding { problem, key }: &Finding) {
        let file = AssetPath::new(&problem.file);
        let is_scene =
            file.extension() == "json" && self.session.root().join(file.as_str()).is_file();
        if key.is_none() && is_scene && self.session.open(file).is_err() {
            return;
        }
        let at_line =
            || problem.line.filter(|_| is_scene).and_then(self.session.document().keys_at_lines());
        if let Some(key) = key.or_else(at_line) {
            self.session.select([key]);
            self.docks.reveal(Pane::Inspector);
        }
    }
}
