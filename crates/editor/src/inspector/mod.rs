//! The inspector. It knows components only by their tables, so a game's own appear with no code.

mod chooser;
mod collections;
mod color;
pub(crate) mod controls;
mod editors;
mod form;
mod heading;
mod number;
mod pickers;
mod rehearsal;
mod section;
mod shader_inputs;
pub(crate) mod typing;
mod values;

use dotglade_assets::{AssetPath, Handle};
use dotglade_ecs::ComponentInfo;
use egui::{Button, ScrollArea, Ui, vec2};
use rustc_hash::FxHashMap;

use crate::{Key, Session};
use chooser::{Offer, choose};
use rehearsal::Rehearsal;
use shader_inputs::ShaderInputs;

/// Stands for a value in which the selected entities differ.
const MIXED: &str = "—";
/// Of a larger selection, this many are compared. An edit still goes to all.
const MOST_COMPARED: usize = 64;

/// What lasts for as long as the same entities are shown.
#[derive(Default)]
struct Kept {
    /// The box that was being typed in at the end of the last frame.
    focused: Option<egui::Id>,
    rehearsal: Rehearsal,
    shaders: FxHashMap<AssetPath, Handle<ShaderInputs>>,
}

/// Shows and changes the components of the selected entities.
#[derive(Default)]
pub struct Inspector {
    keys: Vec<Key>,
    /// The file that the keys are of, and whether it is in play.
    scene: Option<(AssetPath, bool)>,
    kept: Kept,
}

impl Inspector {
    /// Fills `ui`.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        self.follow_selection(ui, session);
        if self.keys.is_empty() {
            ui.add_space(24.0);
            ui.vertical_centered(|ui| ui.weak("Select an entity to see its components."));
            return;
        }
        ScrollArea::vertical().id_salt("inspector").auto_shrink(false).show(ui, |ui| {
            // The scroll bar floats over this strip.
            ui.set_width((ui.available_width() - 4.0).max(140.0));
            heading::show(ui, session, &self.keys);
            ui.spacing_mut().item_spacing.y = 3.0;
            // The heading may have opened another scene.
            if self.scene.as_ref().is_some_and(|(path, _)| path == session.path()) {
                self.components(ui, session);
            }
        });
        self.kept.focused =
            ui.memory(|memory| memory.focused()).filter(|id| typing::has_draft(ui, *id));
    }

    fn follow_selection(&mut self, ui: &Ui, session: &mut Session) {
        let scene = Some((session.path().clone(), session.is_playing()));
        if self.keys == session.selection() && self.scene == scene {
            return;
        }
        session.redraw();
        if let Some(id) = self.kept.focused {
            ui.memory_mut(|memory| memory.surrender_focus(id));
            // A half-typed value belongs to the entities that it was typed for, so they stay a frame.
            if self.scene == scene && self.keys.iter().all(|key| session.contains(*key)) {
                return;
            }
            typing::drop_draft(ui, id);
        }
        *self = Self { keys: session.selection().to_vec(), scene, ..Self::default() };
    }

    fn components(&mut self, ui: &mut Ui, session: &mut Session) {
        let keys = &self.keys[..];
        let stride = keys.len().div_ceil(MOST_COMPARED);
        let sample: Vec<_> = keys.iter().rev().step_by(stride).copied().collect();
        let lists: Vec<_> = sample.iter().map(|key| session.components(*key)).collect();
        let all_have = |info: &ComponentInfo| {
            lists.iter().all(|list| list.iter().any(|other| other.name() == info.name()))
        };
        if !session.is_playing() && !sample.iter().all(|key| session.can_edit(*key)) {
            ui.disable();
        }
        for info in lists[0].iter().filter(|info| all_have(info)) {
            section::known(ui, session, &mut self.kept, *info, [keys, &sample]);
        }
        if let &[key] = keys {
            for (name, text) in session.unknown_components(key) {
                section::unknown(ui, session, key, &name, &text);
            }
        } else if !lists.iter().flatten().all(all_have) {
            ui.add_space(4.0);
            ui.weak("Components that only some of them have are not shown.");
        }

        ui.add_space(10.0);
        let button =
            Button::new("Add component").min_size(vec2(ui.available_width().min(240.0), 24.0));
        let button = ui.vertical_centered(|ui| ui.add(button)).inner;
        ui.add_space(10.0);
        let offers = || {
            let lacking = session.registry().components().iter().filter(|info| !all_have(info));
            let offer = |it: &ComponentInfo| Offer {
                text: it.name().into(),
                doc: it.table().doc,
                value: it.name(),
            };
            let mut offers: Vec<_> = lacking.map(offer).collect();
            offers.sort_by_key(|offer| offer.value);
            offers
        };
        if let Some(name) = choose(&button, offers) {
            session.for_each(&format!("Add {name}"), keys, |it, key| it.add_component(key, name));
        }
    }
}

/// A doc comment without its marks of code and its breaks within paragraphs.
fn plain(doc: &str) -> String {
    let bare = doc.replace("[`", "").replace("`]", "").replace('`', "");
    bare.split("\n\n")
        .map(|paragraph| paragraph.replace('\n', " "))
        .collect::<Vec<_>>()
        .join("\n\n")
}
