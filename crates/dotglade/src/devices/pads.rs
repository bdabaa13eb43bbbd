//! Pads, through gilrs.

use dotglade_input::{InputEvent, PadAxis, PadButton};
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, GilrsBuilder};

pub(crate) struct Pads {
    /// None where the system has no service for pads. The game then goes without.
    gilrs: Option<Gilrs>,
    /// gilrs sends no event for the pads that were there before it.
    unannounced: Vec<u32>,
}

impl Pads {
    pub(crate) fn new() -> Self {
        // Its default filters have a dead zone, and each action has its own.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        let gilrs = builder.with_force_feedback(false).build().ok();
        let present = gilrs.iter().flat_map(Gilrs::gamepads);
        Self { unannounced: present.map(|(id, _)| number(id)).collect(), gilrs }
    }

    pub(crate) fn poll(&mut self, mut hear: impl FnMut(InputEvent)) {
        self.unannounced.drain(..).map(InputEvent::PadConnected).for_each(&mut hear);
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            // The filter reads this state to know which side of the d-pad to release.
            gilrs.update(&event);
            translate(number(event.id), event.event).into_iter().for_each(&mut hear);
        }
    }
}

fn number(id: GamepadId) -> u32 {
    usize::from(id) as u32
}

/// gilrs follows each `ButtonPressed` and `ButtonReleased` with a `ButtonChanged`, and only that
/// tells how far a trigger is.
fn translate(pad: u32, event: EventType) -> Option<InputEvent> {
    Some(match event {
        EventType::Connected => InputEvent::PadConnected(pad),
        EventType::Disconnected => InputEvent::PadDisconnected(pad),
        EventType::ButtonChanged(theirs, value, _) => {
            InputEvent::PadButton { pad, button: button(theirs)?, value }
        }
        EventType::AxisChanged(theirs, value, _) => {
            InputEvent::PadAxis { pad, axis: axis(theirs)?, value }
        }
        _ => return None,
    })
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadUp => PadButton::DpadUp,
        Button::DPadDown => PadButton::DpadDown,
        Button::DPadLeft => PadButton::DpadLeft,
        Button::DPadRight => PadButton::DpadRight,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftStickClick,
        Button::RightThumb => PadButton::RightStickClick,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        Button::C | Button::Z | Button::Mode | Button::Unknown => return None,
    })
}

fn axis(axis: Axis) -> Option<PadAxis> {
    match axis {
        Axis::LeftStickX => Some(PadAxis::LeftStickX),
        Axis::LeftStickY => Some(PadAxis::LeftStickY),
        Axis::RightStickX => Some(PadAxis::RightStickX),
        Axis::RightStickY => Some(PadAxis::RightStickY),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use dotglade_input::Input;
    use glam::Vec2;

    use super::*;

    fn tick(input: &mut Input, events: &[EventType]) {
        events.iter().filter_map(|&event| translate(3, event)).for_each(|event| input.send(event));
        input.begin_tick(0.01);
    }

    #[test]
    fn what_gilrs_sends_drives_the_actions() {
        use EventType::{AxisChanged, ButtonChanged, ButtonPressed, Connected, Disconnected};
        let code = Button::South.to_nec().unwrap();
        let mut input = Input::default();
        let south = [ButtonPressed(Button::South, code), ButtonChanged(Button::South, 1.0, code)];
        tick(&mut input, &[Connected, south[0], south[1]]);
        assert!(input.pads() == 1 && input.pressed("interact"));

        let events = [
            AxisChanged(Axis::LeftStickY, 1.0, code),
            AxisChanged(Axis::RightStickX, -1.0, code),
            AxisChanged(Axis::Unknown, 1.0, code),
            ButtonChanged(Button::LeftTrigger, 1.0, code),
            ButtonPressed(Button::RightTrigger2, code),
            ButtonChanged(Button::RightTrigger2, 0.8, code),
        ];
        tick(&mut input, &events);
        assert!(input.held("interact") && !input.pressed("interact"));
        assert_eq!((input.axis2("move"), input.axis2("nudge")), (Vec2::Y, Vec2::NEG_X));
        assert_eq!(input.pressed_way("rotate"), -1);
        assert!((input.axis("rise") - 0.75).abs() < 1e-6);

        tick(&mut input, &[Disconnected]);
        assert!(input.pads() == 0 && input.released("interact") && input.released("move"));
    }

    #[test]
    fn the_pads_of_the_start_are_announced_once() {
        let mut pads = Pads::new();
        (pads.gilrs, pads.unannounced) = (None, vec![0, 2]);
        let mut heard = Vec::new();
        pads.poll(|event| heard.push(event));
        pads.poll(|event| heard.push(event));
        assert_eq!(heard, [0, 2].map(InputEvent::PadConnected));
    }
}
