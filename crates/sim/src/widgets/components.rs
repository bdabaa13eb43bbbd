//! The widgets, and the markers that govern them.

use dotglade_ecs::Component;

use crate::components::setters;

/// A background for the entity's `UiNode`, in the skin's look. It stops the pointer.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// Whether it lies below its surroundings, as a text field does.
    pub sunken: bool,
}

setters!(Panel { with_sunken => sunken: bool });

/// Something to click. `UiEvents` tells when it was.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Button {
    /// What it says.
    pub label: String,
}

impl Button {
    /// A button that says `label`.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into() }
    }
}

/// A box that is ticked or not.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Toggle {
    /// What it says beside the box.
    pub label: String,
    /// Whether it is ticked.
    pub on: bool,
}

impl Toggle {
    /// A toggle that says `label`, and is off.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), on: false }
    }
}

setters!(Toggle { with_on => on: bool });

/// One of a few options, with an arrow at each side that goes round them.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// What there is to choose from.
    pub options: Vec<String>,
    /// Which is chosen, counted from 0.
    pub selected: usize,
}

impl Choice {
    /// A choice that stands at the first of `options`.
    pub fn new(options: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { options: options.into_iter().map(Into::into).collect(), selected: 0 }
    }

    /// The option that is chosen.
    pub fn option(&self) -> Option<&str> {
        self.options.get(self.selected).map(String::as_str)
    }
}

setters!(Choice { with_selected => selected: usize });

/// Shows the entity's children in a column that scrolls, with a bar when they do not all fit.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ScrollList {
    /// How far down it is scrolled, in UI units. A value past the end is brought back to the end.
    #[field(min = 0.0)]
    pub scroll: f32,
}

setters!(ScrollList { with_scroll => scroll: f32 });

/// One line of text to type in.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextField {
    /// What it holds.
    pub text: String,
    /// What it shows, dimmed, while it is empty.
    pub placeholder: String,
    /// How many characters may be typed. A letter with its accents, or a joined emoji, is one.
    #[field(min = 1, max = 4096)]
    pub max_length: u32,
}

impl TextField {
    /// A field that holds `text`.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), placeholder: String::new(), max_length: 256 }
    }

    /// Sets `placeholder`.
    #[must_use]
    pub fn with_placeholder(self, placeholder: impl Into<String>) -> Self {
        Self { placeholder: placeholder.into(), ..self }
    }
}

impl Default for TextField {
    fn default() -> Self {
        Self::new("")
    }
}

setters!(TextField { with_max_length => max_length: u32 });

/// Widgets on this entity and its descendants are dimmed and cannot be used. They still stop the
/// pointer.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Disabled;

/// This widget takes the focus when it appears or is enabled, and when this is inserted again.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct AutoFocus;

/// Keys and pads pass by the widgets on this entity and its descendants, so that a button that
/// shows during play leaves the arrow keys to the game.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct PointerOnly;
