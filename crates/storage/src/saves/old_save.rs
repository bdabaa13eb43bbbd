//! A save of an earlier version, while a migration edits it.

use dotglade_assets::AssetPath;
use dotglade_sim::Untyped;

/// A save before it is read against today's types. Edits do not change its file.
#[derive(Debug)]
pub struct OldSave {
    pub(super) tree: Untyped,
    /// Each old id and its successor, in the order of the migrations.
    pub(super) renamed_ids: Vec<(String, String)>,
}

impl OldSave {
    /// The game's own data.
    pub fn data(&mut self) -> &mut Untyped {
        if self.tree.field("data").is_none() {
            self.tree.insert("data", Untyped::default());
        }
        self.tree.field_mut("data").expect("it has just been added")
    }

    /// Each saved entity, as an object whose fields are its components.
    pub fn entities(&mut self) -> impl Iterator<Item = &mut Untyped> {
        let records = self.tree.field_mut("entities").into_iter().flat_map(Untyped::items_mut);
        records.filter_map(|record| record.field_mut("components"))
    }

    /// The component of this name on each saved entity that has it.
    pub fn components(&mut self, name: &str) -> impl Iterator<Item = &mut Untyped> {
        let named = self.entities().filter_map(move |entity| entity.field_mut(name));
        named.filter(|component| component.fields().is_some())
    }

    /// Renames a component on every entity.
    pub fn rename_component(&mut self, from: &str, to: &str) {
        self.entities().for_each(|entity| entity.rename(from, to));
    }

    /// Drops a component from every entity.
    pub fn remove_component(&mut self, name: &str) {
        self.entities().for_each(|entity| drop(entity.remove(name)));
    }

    /// Renames a component's field on every entity.
    pub fn rename_field(&mut self, component: &str, from: &str, to: &str) {
        self.components(component).for_each(|fields| fields.rename(from, to));
    }

    /// Drops a component's field from every entity.
    pub fn remove_field(&mut self, component: &str, name: &str) {
        self.components(component).for_each(|fields| drop(fields.remove(name)));
    }

    /// Follows an id that has been changed in a scene or a prefab.
    pub fn rename_id(&mut self, from: &str, to: &str) {
        self.renamed_ids.push((from.into(), to.into()));
    }

    /// Follows a scene, a prefab or another asset that has been moved: any text in the save that
    /// is the path `from` becomes `to`. Both are from the root of the game's assets.
    pub fn rename_path(&mut self, from: &str, to: &str) {
        replace_text(&mut self.tree, AssetPath::new(from).as_str(), AssetPath::new(to).as_str());
    }
}

fn replace_text(value: &mut Untyped, from: &str, to: &str) {
    if value.as_text() == Some(from) {
        *value = Untyped::text(to);
    }
    value.items_mut().for_each(|item| replace_text(item, from, to));
}
