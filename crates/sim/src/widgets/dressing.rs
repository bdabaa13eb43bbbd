//! Finds the widgets whose looks are out of date, and remakes only those.

use dotglade_assets::Assets;
use dotglade_ecs::{Component, Entity, Parent, Stamp, World};
use rustc_hash::{FxHashMap, FxHashSet};

use super::kind::{Kind, inherited};
use super::looks::{self, Mood, TEXT_MARGIN, TYPED};
use super::pointer::Press;
use super::sheet::{self, DEFAULT_SHEET, State};
use super::{
    AutoFocus, Button, Choice, Disabled, Panel, ScrollList, Skin, Slider, TextField, Toggle,
    Widgets, parts, room,
};
use crate::Transient;
use crate::ui::{Sprite, Ui, UiNode, UiRect};
use crate::ui_hint::UiHint;

/// What each widget wears.
#[derive(Default)]
pub(super) struct Wardrobe {
    /// By entity index.
    outfits: FxHashMap<usize, Outfit>,
    /// The index of the widget that each part belongs to, by the part's index.
    owners: FxHashMap<usize, usize>,
    /// Indices to look at again.
    soiled: Vec<usize>,
    dressed: Stamp,
    fitted: Stamp,
    has_sheet: bool,
}

struct Outfit {
    widget: Entity,
    kind: Kind,
    parts: Vec<Entity>,
}

impl Wardrobe {
    pub fn soil(&mut self, widgets: impl IntoIterator<Item = Entity>) {
        self.soiled.extend(widgets.into_iter().map(Entity::index));
    }

    pub fn part(&self, widget: Entity, slot: usize) -> Option<Entity> {
        let outfit = self.outfits.get(&widget.index()).filter(|outfit| outfit.widget == widget)?;
        outfit.parts.get(slot).copied()
    }

    pub fn touched<'a, T: Component>(
        &self,
        world: &'a World,
    ) -> impl Iterator<Item = usize> + use<'a, T> {
        world.column::<T>().touched_since(self.dressed)
    }

    fn notice_changes(&mut self, world: &World) {
        self.soiled.extend(self.touched::<Button>(world));
        self.soiled.extend(self.touched::<Toggle>(world));
        self.soiled.extend(self.touched::<Slider>(world));
        self.soiled.extend(self.touched::<Choice>(world));
        self.soiled.extend(self.touched::<TextField>(world));
        self.soiled.extend(self.touched::<ScrollList>(world));
        self.soiled.extend(self.touched::<Panel>(world));
        if self.outfits.is_empty() {
            return;
        }
        // A game may despawn a widget's children without knowing that some are parts.
        let lost = self.touched::<Transient>(world).filter_map(|index| self.owners.get(&index));
        self.soiled.extend(lost);

        let mut roots: Vec<_> =
            self.touched::<Skin>(world).chain(self.touched::<Disabled>(world)).collect();
        let can_inherit =
            !world.column::<Skin>().is_empty() || !world.column::<Disabled>().is_empty();
        if can_inherit || !roots.is_empty() {
            roots.extend(self.touched::<Parent>(world));
        }
        let mut seen = FxHashSet::default();
        let links = world.hierarchy();
        for root in roots {
            let mut next = Some(root);
            while let Some(index) = next {
                if !seen.insert(index) {
                    next = links.next_outside(root, index);
                    continue;
                }
                self.soiled.extend(self.outfits.contains_key(&index).then_some(index));
                next = links.next_in_subtree(root, index);
            }
        }
    }

    fn undress(&mut self, world: &mut World, index: usize) {
        let Some(outfit) = self.outfits.remove(&index) else { return };
        world.remove::<UiHint>(outfit.widget);
        for part in outfit.parts {
            self.disown(part, index);
            world.despawn(part);
        }
    }

    fn disown(&mut self, part: Entity, owner: usize) {
        if self.owners.get(&part.index()) == Some(&owner) {
            self.owners.remove(&part.index());
        }
    }
}

fn any_touched<T: Component>(world: &World, since: Stamp) -> bool {
    world.column::<T>().touched_since(since).next().is_some()
}

impl Widgets {
    /// Builds, updates and removes the parts of the widgets that changed.
    pub fn dress(&mut self, world: &mut World, assets: &mut Assets, real_seconds: f64) {
        self.pass_time(if real_seconds.is_finite() { real_seconds.max(0.0) } else { 0.0 });
        for index in self.wardrobe.touched::<AutoFocus>(world) {
            world.entity_at(index).map(|widget| self.focus.served.remove(&widget));
        }
        self.check_sheets(world, assets);
        self.let_go_of_unusable(world);
        self.wardrobe.notice_changes(world);
        self.remake_soiled(world);
        self.wardrobe.dressed = world.checkpoint();
        if !self.wardrobe.outfits.is_empty()
            && !std::mem::replace(&mut self.wardrobe.has_sheet, true)
        {
            assets.insert(DEFAULT_SHEET.clone(), sheet::default_sheet());
        }
    }

    /// Does what depends on a fresh layout. Returns whether the UI must be laid out again.
    pub fn fit(&mut self, world: &mut World, ui: &mut Ui) -> bool {
        let since = std::mem::replace(&mut self.wardrobe.fitted, world.checkpoint());
        let mut has_moved = false;
        for index in world.column::<UiRect>().touched_since(since) {
            has_moved = true;
            let index = self.wardrobe.owners.get(&index).copied().unwrap_or(index);
            let outfit = self.wardrobe.outfits.get(&index);
            let follows = outfit.is_some_and(|it| room::follows_layout(world, it.widget, it.kind));
            self.wardrobe.soiled.extend(follows.then_some(index));
        }
        self.wardrobe.soiled.extend(world.column::<ScrollList>().touched_since(since));
        for &index in &self.wardrobe.soiled {
            world.entity_at(index).inspect(|&widget| room::clamp_scroll(world, widget));
        }
        if has_moved
            || any_touched::<UiNode>(world, since)
            || any_touched::<Sprite>(world, since)
            || any_touched::<Disabled>(world, since)
        {
            self.look_under_pointer(world, ui);
        }
        self.let_go_of_unusable(world);
        self.serve_auto_focus(world);
        self.follow_caret(world, ui);
        let mut has_written = self.remake_soiled(world);
        if !has_written && std::mem::take(&mut self.focus.needs_revealing) {
            self.focus.entity.inspect(|&widget| self.reveal(world, widget));
            has_written = self.remake_soiled(world);
        }
        if has_written {
            self.wardrobe.dressed = world.checkpoint();
        }
        has_written
    }

    fn pass_time(&mut self, seconds: f64) {
        if self.focus.caret.as_mut().is_some_and(|caret| caret.blink(seconds)) {
            self.wardrobe.soil(self.focus.entity);
        }
        // The time is taken off afterward, so that even a slow frame shows the press.
        match &mut self.flash {
            Some((_, left)) if *left > 0.0 => *left -= seconds,
            flash => self.wardrobe.soil(flash.take().map(|(widget, _)| widget)),
        }
    }

    fn follow_caret(&mut self, world: &World, ui: &mut Ui) -> Option<()> {
        let (field, caret) = (self.focus.entity?, self.focus.caret.as_mut()?);
        let room = world.get::<UiRect>(field)?.size().x - 2.0 * TEXT_MARGIN;
        if caret.follow(world, ui, self.wardrobe.part(field, TYPED)?, room.floor()) {
            self.wardrobe.soil([field]);
        }
        Some(())
    }

    /// Returns whether anything was written.
    fn remake_soiled(&mut self, world: &mut World) -> bool {
        if self.wardrobe.soiled.is_empty() {
            return false;
        }
        let mut soiled = std::mem::take(&mut self.wardrobe.soiled);
        soiled.sort_unstable();
        soiled.dedup();
        let current = |world: &World, index| {
            let widget = world.entity_at(index)?;
            Some((widget, Kind::of(world, widget)?))
        };
        // The old go first, so that the new take the same indices as after a restart.
        for &index in &soiled {
            let worn = self.wardrobe.outfits.get(&index).map(|it| (it.widget, it.kind));
            if worn != current(world, index) {
                self.wardrobe.undress(world, index);
            }
        }
        let plain = Skin::default();
        let mut has_written = false;
        for index in soiled {
            if let Some((widget, kind)) = current(world, index) {
                self.check(world, widget, kind);
                has_written |= self.remake(world, widget, kind, &plain);
            }
        }
        has_written
    }

    fn remake(&mut self, world: &mut World, widget: Entity, kind: Kind, plain: &Skin) -> bool {
        let index = widget.index();
        let mut outfit = self.wardrobe.outfits.remove(&index).unwrap_or(Outfit {
            widget,
            kind,
            parts: Vec::new(),
        });
        outfit.parts.iter().for_each(|&part| self.wardrobe.disown(part, index));

        let skin = inherited(world, widget).unwrap_or(plain);
        let hint = room::hint(world, widget, kind, skin, &outfit.parts);
        let mood = Mood {
            skin,
            state: self.state_of(world, widget),
            arrow: self.pointer.over.filter(|spot| spot.widget == widget).map(|spot| spot.way),
            caret: self.focus.caret.as_ref().filter(|_| self.focus.entity == Some(widget)),
        };
        let look = looks::parts(world, widget, kind, &mood).unwrap_or_default();
        let has_written = parts::apply(world, widget, &mut outfit.parts, look)
            | parts::put(world, widget, Some(hint));

        self.wardrobe.owners.extend(outfit.parts.iter().map(|part| (part.index(), index)));
        self.wardrobe.outfits.insert(index, outfit);
        has_written
    }

    fn state_of(&self, world: &World, widget: Entity) -> State {
        let is_under = self.pointer.over.is_some_and(|spot| spot.widget == widget);
        let is_pressed = self.pointer.held().is_some_and(|held| {
            held.widget == widget
                && (is_under || matches!(held.kind, Kind::Slider | Kind::ScrollList))
        });
        if inherited::<Disabled>(world, widget).is_some() {
            State::Disabled
        } else if is_pressed || self.flash.is_some_and(|(flashing, _)| flashing == widget) {
            State::Pressed
        } else if self.focus.entity == Some(widget) {
            State::Focused
        } else if is_under && self.pointer.press == Press::None {
            State::Hover
        } else {
            State::Normal
        }
    }
}
