//! Hovering, clicking and dragging.

use dotglade_ecs::{Entity, World};
use glam::Vec2;

use super::kind::{Kind, inherited, is_usable, lineage};
use super::looks::{ARROW_WIDTH, KNOB_REACH, SCROLL_BAR, TYPED};
use super::scrolling::{Bar, stride};
use super::{PointerOnly, Slider, UiEvent, Widgets};
use crate::ui::{Ui, UiRect};

#[derive(Default)]
pub(super) struct Pointer {
    pixel: Option<Vec2>,
    /// The frontmost node there that takes the pointer.
    node: Option<Entity>,
    pub over: Option<Spot>,
    pub press: Press,
}

/// A place on a usable widget.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spot {
    pub widget: Entity,
    pub kind: Kind,
    /// On a choice, which way a click goes: -1 or 1.
    pub way: i8,
}

/// Where the button that is down was pressed.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Press {
    #[default]
    None,
    World,
    /// UI that does nothing.
    Scenery,
    /// `grip` is where a knob or a thumb is held, from its own place.
    Widget {
        spot: Spot,
        grip: f32,
    },
}

impl Pointer {
    pub fn is_taken(&self) -> bool {
        match self.press {
            Press::None => self.node.is_some(),
            Press::World => false,
            Press::Scenery | Press::Widget { .. } => true,
        }
    }

    pub fn held(&self) -> Option<Spot> {
        if let Press::Widget { spot, .. } = self.press { Some(spot) } else { None }
    }

    /// In a node's own units.
    fn place_in(&self, world: &World, node: Entity) -> Option<Vec2> {
        let place = world.get::<UiRect>(node)?.to_window().inverse().transform_point2(self.pixel?);
        place.is_finite().then_some(place)
    }
}

impl Widgets {
    /// Finds what lies under the pointer.
    pub(super) fn look_under_pointer(&mut self, world: &World, ui: &Ui) {
        self.pointer.node = self.pointer.pixel.and_then(|pixel| ui.node_at(world, pixel));
        let over = self.pointer.node.and_then(|node| self.spot_on(world, node));
        if over != self.pointer.over {
            self.wardrobe.soil(self.pointer.over.into_iter().chain(over).map(|spot| spot.widget));
            self.pointer.over = over;
        }
    }

    fn spot_on(&self, world: &World, node: Entity) -> Option<Spot> {
        let (widget, kind) = lineage(world, node).find_map(|entity| {
            Some((entity, Kind::of(world, entity).filter(|&kind| kind != Kind::Panel)?))
        })?;
        let is_live =
            kind != Kind::ScrollList || self.wardrobe.part(widget, SCROLL_BAR) == Some(node);
        let goes_back =
            kind == Kind::Choice && self.pointer.place_in(world, widget)?.x < ARROW_WIDTH;
        let way = if goes_back { -1 } else { 1 };
        (is_live && is_usable(world, widget)).then_some(Spot { widget, kind, way })
    }

    pub(super) fn move_pointer(
        &mut self,
        world: &mut World,
        ui: &mut Ui,
        to: Option<Vec2>,
    ) -> bool {
        self.pointer.pixel = to.filter(|pixel| pixel.is_finite());
        self.look_under_pointer(world, ui);
        self.drag(world, ui);
        self.pointer.is_taken()
    }

    pub(super) fn press(&mut self, world: &mut World, ui: &mut Ui) -> bool {
        self.abandon_press(world);
        self.look_under_pointer(world, ui);
        let Some(spot) = self.pointer.over else {
            self.set_focus(world, None);
            self.pointer.press =
                if self.pointer.node.is_some() { Press::Scenery } else { Press::World };
            return self.pointer.is_taken();
        };
        if spot.kind != Kind::ScrollList {
            let keeps_focus = spot.kind == Kind::TextField
                || inherited::<PointerOnly>(world, spot.widget).is_none();
            self.set_focus(world, keeps_focus.then_some(spot.widget));
            // Scrolling it into view would move it from under the pointer.
            self.focus.needs_revealing = false;
        }
        let grip = self.grip(world, spot);
        self.pointer.press = Press::Widget { spot, grip: grip.unwrap_or(0.0) };
        self.wardrobe.soil([spot.widget]);
        if grip.is_none() || spot.kind == Kind::ScrollList && !self.is_on_thumb(world, spot) {
            self.drag(world, ui);
        }
        true
    }

    /// A knob or a thumb that is pressed stays where it is. One that is missed jumps to the pointer.
    fn grip(&self, world: &World, spot: Spot) -> Option<f32> {
        let place = self.pointer.place_in(world, spot.widget)?;
        if spot.kind == Kind::ScrollList {
            let bar = Bar::of(world, spot.widget)?;
            let on_thumb = self.is_on_thumb(world, spot);
            return Some(if on_thumb {
                place.y - bar.thumb_top()
            } else {
                bar.thumb_length() / 2.0
            });
        }
        let share = world.get::<Slider>(spot.widget)?.share();
        let grip = place.x - KNOB_REACH - share * knob_travel(world, spot.widget);
        (grip.abs() <= KNOB_REACH).then_some(grip)
    }

    fn is_on_thumb(&self, world: &World, spot: Spot) -> bool {
        let both = Bar::of(world, spot.widget).zip(self.pointer.place_in(world, spot.widget));
        both.is_some_and(|(bar, place)| {
            (0.0..bar.thumb_length()).contains(&(place.y - bar.thumb_top()))
        })
    }

    fn drag(&mut self, world: &mut World, ui: &mut Ui) -> Option<()> {
        let Press::Widget { spot: Spot { widget, kind, .. }, grip } = self.pointer.press else {
            return None;
        };
        let place = self.pointer.place_in(world, widget)?;
        match kind {
            Kind::Slider => {
                let share = (place.x - grip - KNOB_REACH) / knob_travel(world, widget);
                self.move_knob(world, widget, |slider| slider.value_at(share.clamp(0.0, 1.0)));
            }
            Kind::ScrollList => {
                let scroll = Bar::of(world, widget)?.scroll_for_thumb(place.y - grip);
                self.scroll_to(world, widget, scroll.round());
            }
            Kind::TextField if self.focus.entity == Some(widget) => {
                let label = self.wardrobe.part(widget, TYPED)?;
                let x = self.pointer.place_in(world, label)?.x;
                let distance = |(_, stop): &(usize, Vec2)| (stop.x - x).abs();
                let stops = ui.carets(world, label).into_iter();
                let (offset, _) = stops.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
                self.move_caret(widget, offset);
            }
            _ => {}
        }
        Some(())
    }

    pub(super) fn release(&mut self, world: &mut World, ui: &Ui) -> bool {
        let was_taken = !matches!(self.pointer.press, Press::None | Press::World);
        let held = self.pointer.held();
        self.abandon_press(world);
        self.look_under_pointer(world, ui);
        if let Some((held, over)) = held.zip(self.pointer.over)
            && held.widget == over.widget
        {
            self.click(world, over.widget, over.way);
        }
        was_taken
    }

    /// Ends the press, with no click.
    pub(super) fn abandon_press(&mut self, world: &World) {
        if let Some(Spot { widget, kind, .. }) = self.pointer.held() {
            self.wardrobe.soil([widget]);
            if kind == Kind::Slider && world.contains(widget) {
                self.unseen.push(UiEvent::Submitted(widget));
            }
        }
        self.wardrobe.soil(self.pointer.over.map(|spot| spot.widget));
        self.pointer.press = Press::None;
    }

    /// Scrolls the innermost list under the pointer that can still go that way.
    pub(super) fn turn_wheel(&mut self, world: &mut World, ui: &Ui, clicks: f32) -> bool {
        self.look_under_pointer(world, ui);
        if let Some(node) =
            self.pointer.node.filter(|_| self.pointer.is_taken() && !clicks.is_nan())
        {
            for list in lineage(world, node).collect::<Vec<_>>() {
                if is_usable(world, list)
                    && self.scroll_by(world, list, -clicks * stride(world, list)) != 0.0
                {
                    break;
                }
            }
        }
        self.pointer.is_taken()
    }
}

fn knob_travel(world: &World, slider: Entity) -> f32 {
    (world.get::<UiRect>(slider).map_or(0.0, |rect| rect.size().x) - 2.0 * KNOB_REACH).max(1.0)
}
