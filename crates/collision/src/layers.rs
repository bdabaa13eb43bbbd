//! Which colliders meet which.

use dotglade_ecs::same_name;

/// A collider's layer, and what it says of the others. Names are compared as they are, so there is
/// no table of layers to declare or to run out of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layers {
    pub layer: String,
    pub only: Vec<String>,
    pub ignores: Vec<String>,
}

impl Layers {
    pub fn new(layer: &str, only: &[String], ignores: &[String]) -> Self {
        Self { layer: layer.into(), only: only.into(), ignores: ignores.into() }
    }

    pub fn is_choosy(&self) -> bool {
        !self.only.is_empty() || !self.ignores.is_empty()
    }

    pub fn meets(&self, other: &Self) -> bool {
        admits(&self.only, &self.ignores, &other.layer)
            && admits(&other.only, &other.ignores, &self.layer)
    }
}

pub(crate) fn admits<Name: AsRef<str>>(only: &[Name], ignores: &[Name], layer: &str) -> bool {
    let is_among = |names: &[Name]| names.iter().any(|name| same_name(name.as_ref(), layer));
    (only.is_empty() || is_among(only)) && !is_among(ignores)
}
