//! The player's own bindings. Only what differs is held, so a game's update reaches the rest.

use dotglade_assets::{AssetPath, Problem, Problems};
use dotglade_ecs::{Field, same_name};
use dotglade_sim::{read_data, write_data};

use super::{Action, VERSION};
use crate::{Control, Device, Direction};

/// The player's own bindings.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub(crate) struct Choices {
    /// Those for actions that the game no longer has stay, in case they come back.
    #[field(max_len = 8192)]
    choices: Vec<Choice>,
}

/// All the controls of one device for one row of the menu.
#[derive(Field, Clone, Debug, Default, PartialEq)]
struct Choice {
    action: String,
    direction: Option<Direction>,
    device: Device,
    controls: Vec<Control>,
}

impl Choice {
    fn lane_in(&self, action: &Action) -> Option<usize> {
        same_name(&self.action, &action.name).then(|| action.lane_toward(self.direction))?
    }
}

impl Choices {
    pub fn parse(text: &str, file: &str) -> Result<Self, Problems> {
        let (mut read, _) = read_data::<Self>(text, &AssetPath::new(""), file, VERSION)?;
        for choice in &mut read.choices {
            // A whole stick in a file that was edited by hand means its part that points this way.
            for control in choice.controls.iter_mut().filter(|control| !control.is_one_way()) {
                *control = choice.direction.and_then(|way| control.part(way)).ok_or_else(|| {
                    let cause = format!("\"{}\" cannot have {control} here", choice.action);
                    Problem::new(file, cause + ": it goes more than one way")
                })?;
            }
        }
        Ok(read)
    }

    pub fn text(&self) -> String {
        write_data(self, &AssetPath::new(""), VERSION).expect("names can always be written")
    }

    /// The game's `action` as the player has it.
    pub fn over(&self, action: &Action) -> Action {
        let mut chosen = action.clone();
        for choice in self.choices.iter().filter(|_| !action.is_fixed) {
            let Some(lane) = choice.lane_in(action) else { continue };
            let lane = &mut chosen.lanes[lane];
            lane.controls.retain(|control| control.device() != choice.device);
            choice.controls.iter().for_each(|&control| lane.add(control));
        }
        chosen
    }

    /// Gives one lane of the game's `action` these controls for `device`.
    pub fn set(&mut self, action: &Action, lane: usize, device: Device, controls: Vec<Control>) {
        self.choices
            .retain(|choice| choice.lane_in(action) != Some(lane) || choice.device != device);
        let lane = &action.lanes[lane];
        if !lane.controls_of(device).eq(controls.iter().copied()) {
            let (action, direction) = (action.name.clone(), lane.direction);
            self.choices.push(Choice { action, direction, device, controls });
        }
    }
}
