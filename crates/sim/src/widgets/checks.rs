//! Faults in widgets that no loader can see.

use dotglade_assets::{Assets, Texture};
use dotglade_ecs::{Entity, World};

use super::kind::{Kind, has};
use super::{Choice, Skin, Slider, Widgets, sheet};
use crate::ui::UiNode;

impl Widgets {
    pub(super) fn check(&mut self, world: &World, widget: Entity, kind: Kind) {
        let mut complain = |cause| self.complaints.add(widget, kind.name(), cause);
        if !has::<UiNode>(world, widget) {
            complain("the entity needs a UiNode to give it a place".to_owned());
        }
        if let Some(other) = Kind::all_of(world, widget).nth(1) {
            let name = other.name();
            complain(format!(
                "an entity can be only one widget, so its {name} is not shown. Put that on a child"
            ));
        }
        if let Some(Slider { min, max, .. }) =
            world.get(widget).filter(|it: &&Slider| !it.has_range())
        {
            complain(format!("min must be below max, but they are {min} and {max}"));
        }
        if let Some(choice) = world.get::<Choice>(widget)
            && choice.selected >= choice.options.len().max(1)
        {
            let (selected, count) = (choice.selected, choice.options.len());
            complain(format!(
                "selected is {selected}, but there are {count} options, counted from 0"
            ));
        }
    }

    pub(super) fn check_sheets(&mut self, world: &World, assets: &mut Assets) {
        for entity in
            self.wardrobe.touched::<Skin>(world).filter_map(|index| world.entity_at(index))
        {
            let Some(path) = world.get::<Skin>(entity).and_then(|skin| skin.sheet.as_ref()) else {
                continue;
            };
            let handle = assets.load::<Texture>(path);
            let needed = (sheet::WIDTH, sheet::HEIGHT);
            if let Some(image) = assets.get(&handle).filter(|it| (it.width, it.height) != needed) {
                let ((width, height), found) = (needed, (image.width, image.height));
                let cause = format!(
                    "a sheet is {width} × {height} pixels, but {path} is {} × {}",
                    found.0, found.1
                );
                self.complaints.add(entity, "Skin", cause);
            }
        }
    }
}
