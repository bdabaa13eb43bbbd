//! Faults in components that no loader can see.

use dotglade_ecs::Entity;

/// Something wrong with a component that shows only once it is put to use, such as the name of a
/// clip that its model lacks. `Scenes::locate` finds the file and line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Complaint {
    /// Whose component it is.
    pub entity: Entity,
    /// The component's name.
    pub component: &'static str,
    /// What is wrong.
    pub cause: String,
}
