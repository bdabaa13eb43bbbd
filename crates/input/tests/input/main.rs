//! Input, driven by events as devices send them.

// The derives name `::dotglade::__private`.
extern crate dotglade_input as dotglade;

mod actions;
mod allocations;
mod bindings;
mod interleaving;
mod pads;
mod players;
mod rebinding;
mod replays;

use dotglade_assets::{AssetPath, Problems};
use dotglade_input::{Bindings, Input, InputEvent, Key, PadAxis, PadButton};

const TICK: f32 = 1.0 / 60.0;

fn parse(text: &str) -> Result<Bindings, Problems> {
    Bindings::parse(text, &AssetPath::new("bindings.json"), "bindings.json")
}

/// The built-in set with these members of `"actions"` over it.
fn bound(actions: &str) -> Bindings {
    parse(&format!("{{\"version\": 1, \"actions\": {{{actions}}}}}")).unwrap()
}

fn input_with(actions: &str) -> Input {
    let mut input = Input::default();
    input.set_bindings(bound(actions));
    input
}

fn down(key: Key) -> InputEvent {
    InputEvent::Key { key, down: true }
}

fn up(key: Key) -> InputEvent {
    InputEvent::Key { key, down: false }
}

fn button(pad: u32, button: PadButton, value: f32) -> InputEvent {
    InputEvent::PadButton { pad, button, value }
}

fn stick(pad: u32, x: f32, y: f32) -> [InputEvent; 2] {
    [(PadAxis::LeftStickX, x), (PadAxis::LeftStickY, y)].map(|(axis, value)| InputEvent::PadAxis {
        pad,
        axis,
        value,
    })
}

/// Sends the events, and begins a tick.
fn tick(input: &mut Input, events: &[InputEvent]) {
    events.iter().for_each(|&event| input.send(event));
    input.begin_tick(TICK);
}

/// Those of "pressed", "held" and "released" that are so.
fn state(input: &Input, action: &str) -> String {
    let all = [
        (input.pressed(action), "pressed"),
        (input.held(action), "held"),
        (input.released(action), "released"),
    ];
    all.iter().filter(|(is, _)| *is).map(|(_, word)| *word).collect::<Vec<_>>().join(" ")
}

/// The action's state in the tick after the events.
fn after(input: &mut Input, events: &[InputEvent], action: &str) -> String {
    tick(input, events);
    state(input, action)
}
