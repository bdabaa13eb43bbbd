//! Which controls each action has: the built-in set, a game's file over it, and the player's
//! choices over both.

mod choices;
mod file;
mod overlay;

use std::sync::LazyLock;

use dotglade_assets::{Asset, AssetPath, Import, Problem, Problems};
use dotglade_ecs::same_name;

pub(crate) use choices::Choices;

use crate::{Control, Device, Direction};

/// The newest version of both a game's file and the player's.
const VERSION: u32 = 1;

/// A game's actions and their controls. The default is the built-in set.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings {
    pub(crate) actions: Vec<Action>,
    /// Built-in actions that the game took away. The engine still asks about them.
    pub(crate) removed: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Action {
    pub name: String,
    pub label: String,
    /// None is always.
    pub context: Option<String>,
    pub dead_zone: f32,
    pub is_fixed: bool,
    pub follows_mouse: bool,
    /// One for a button, two for an axis and four for a 2D axis.
    pub lanes: Vec<Lane>,
}

/// A button, or one direction of an axis. Sticks are split among the lanes, so that every lane is
/// rebound alike.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lane {
    pub direction: Option<Direction>,
    pub label: Option<String>,
    pub controls: Vec<Control>,
}

impl Action {
    pub fn is_2d(&self) -> bool {
        self.lanes.len() == 4
    }

    /// On a lone axis, up is the same as right, and down as left.
    pub fn lane_toward(&self, direction: Option<Direction>) -> Option<usize> {
        let sign = |direction: Option<Direction>| direction.map(Direction::is_positive);
        self.lanes.iter().position(|lane| {
            lane.direction == direction
                || (!self.is_2d() && sign(lane.direction) == sign(direction))
        })
    }

    pub fn shares_context_with(&self, other: &Self) -> bool {
        match (&self.context, &other.context) {
            (Some(one), Some(other)) => same_name(one, other),
            // A menu gives its own actions the first say, so Escape can both pause and go back.
            _ => !self.is_the_menus() && !other.is_the_menus(),
        }
    }

    fn is_the_menus(&self) -> bool {
        self.is_fixed && self.context.as_ref().is_some_and(|context| same_name(context, "menu"))
    }

    pub fn lane_label(&self, lane: &Lane) -> String {
        match (&lane.label, lane.direction) {
            (Some(label), _) => label.clone(),
            (None, Some(direction)) => {
                format!("{} {}", self.label, format!("{direction:?}").to_lowercase())
            }
            (None, None) => self.label.clone(),
        }
    }
}

impl Lane {
    pub fn controls_of(&self, device: Device) -> impl Iterator<Item = Control> {
        self.controls.iter().copied().filter(move |control| control.device() == device)
    }

    fn add(&mut self, control: Control) {
        if !self.controls.contains(&control) {
            self.controls.push(control);
        }
    }
}

impl Bindings {
    /// Reads a game's bindings, which lie over the built-in ones. `file` names it in problems.
    pub fn parse(text: &str, path: &AssetPath, file: &str) -> Result<Self, Problems> {
        overlay::lay(Self::default(), text, path, file)
    }
}

impl Default for Bindings {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Bindings> = LazyLock::new(|| {
            let none = Bindings { actions: Vec::new(), removed: Vec::new() };
            overlay::lay(none, include_str!("defaults.json"), &AssetPath::new(""), "defaults.json")
                .expect("the built-in bindings are right")
        });
        BUILT_IN.clone()
    }
}

impl Asset for Bindings {
    fn import(file: &mut Import) -> Result<Self, Problem> {
        let name = file.problem("").file;
        Self::parse(&file.text()?, file.path(), &name).map_err(|problems| {
            let mut problems = problems.into_iter();
            let last = problems.next_back().expect("a refusal has a cause");
            problems.for_each(|problem| file.report(problem));
            last
        })
    }
}
