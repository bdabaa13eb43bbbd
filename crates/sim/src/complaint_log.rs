//! Collects complaints, so that each is said once.

use dotglade_assets::likely_spelling;
use dotglade_ecs::Entity;
use rustc_hash::FxHashSet;

use crate::Complaint;

/// How many complaints may wait to be taken, and how many are remembered so as to drop repeats.
const MOST_COMPLAINTS: usize = 10_000;
const MOST_NAMES_LISTED: usize = 200;

/// Complaints that wait to be taken.
#[derive(Default)]
pub struct ComplaintLog {
    waiting: Vec<Complaint>,
    said: FxHashSet<(Entity, String)>,
}

impl ComplaintLog {
    /// Adds one, unless it has been said of that entity before.
    pub fn add(&mut self, entity: Entity, component: &'static str, cause: String) {
        if self.waiting.len() == MOST_COMPLAINTS {
            let cause = format!("there are more problems than these {MOST_COMPLAINTS}");
            self.waiting.push(Complaint { entity, component, cause });
        }
        if self.waiting.len() > MOST_COMPLAINTS {
            return;
        }
        if self.said.len() > MOST_COMPLAINTS {
            self.said.clear();
        }
        if self.said.insert((entity, cause.clone())) {
            self.waiting.push(Complaint { entity, component, cause });
        }
    }

    /// Those added since the last call.
    pub fn take(&mut self) -> Vec<Complaint> {
        std::mem::take(&mut self.waiting)
    }
}

/// Says that `typed` is no `what`, which name it may be a slip for, and which names there are.
pub fn unknown<'a>(what: &str, typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.filter(|name| !name.is_empty()).collect();
    let guess = likely_spelling(typed, known.iter().copied());
    let guess = guess.map_or(String::new(), |name| format!(" Did you mean \"{name}\"?"));
    format!("there is no {what} \"{typed}\".{guess} {}", list_names(&known))
}

pub(crate) fn list_names(known: &[&str]) -> String {
    let listed = known[..known.len().min(MOST_NAMES_LISTED)].join(", ");
    match known.len() {
        0 => "There are none with a name".to_owned(),
        1..=MOST_NAMES_LISTED => format!("There are: {listed}"),
        count => format!("There are: {listed}, and {} more", count - MOST_NAMES_LISTED),
    }
}
