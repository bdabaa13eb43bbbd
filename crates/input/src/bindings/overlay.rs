//! Lays a file's actions over those that are there.

use dotglade_assets::{AssetPath, Problem, Problems, likely_spelling};
use dotglade_ecs::same_name;
use dotglade_sim::{line_of, read_data};

use super::file::{self, Entry, Names};
use super::{Action, Bindings, Lane, VERSION};
use crate::Direction::{Down, Left, Right, Up};
use crate::{Control, Direction};

const MOST_ACTIONS: usize = 1024;
const MOST_PROBLEMS: usize = 50;
const DEAD_ZONE: f32 = 0.2;

pub(super) fn lay(
    mut bindings: Bindings,
    text: &str,
    path: &AssetPath,
    file: &str,
) -> Result<Bindings, Problems> {
    let entries = read_data::<file::Bindings>(text, path, file, VERSION)?.0.actions.0;
    if entries.len() > MOST_ACTIONS {
        let cause = format!("a game may have at most {MOST_ACTIONS} actions");
        return Err(Problem::new(file, cause).into());
    }
    let mut reader = Reader { text, file, action: "", problems: Problems::default() };
    for (position, (name, entry)) in entries.iter().enumerate() {
        reader.action = name;
        let known = bindings.actions.iter().position(|action| same_name(&action.name, name));
        match (entry, known) {
            _ if entries[..position].iter().any(|(other, _)| same_name(other, name)) => {
                reader.fault("", "", "is given twice, in different letter case or spelling");
            }
            (Some(entry), Some(known)) => reader.change(&mut bindings.actions[known], entry),
            (Some(entry), None) => {
                let mut action = unbound(name);
                reader.change(&mut action, entry);
                bindings.actions.push(action);
            }
            (None, Some(known)) => bindings.removed.push(bindings.actions.remove(known).name),
            (None, None) => {
                let names = bindings.actions.iter().map(|action| &*action.name);
                let advice = likely_spelling(name, names)
                    .map_or("An action with no controls is []".into(), |likely| {
                        format!("Did you mean \"{likely}\"?")
                    });
                reader.fault("", "", &format!("there is no such action to take away. {advice}"));
            }
        }
    }
    reader.problems.into_result().map(|()| bindings)
}

fn unbound(name: &str) -> Action {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    Action {
        name: name.into(),
        label: first.chain(letters).collect(),
        context: Some("play".into()),
        dead_zone: DEAD_ZONE,
        is_fixed: false,
        follows_mouse: false,
        lanes: vec![Lane { direction: None, label: None, controls: Vec::new() }],
    }
}

struct Reader<'a> {
    text: &'a str,
    file: &'a str,
    action: &'a str,
    problems: Problems,
}

impl Reader<'_> {
    /// A fault in the action's `field`, on the line of the control `typed` if a list spans lines.
    fn fault(&mut self, field: &str, typed: &str, cause: &str) {
        if self.problems.len() >= MOST_PROBLEMS {
            return;
        }
        let mut problem = Problem::new(self.file, format!("action \"{}\": {cause}", self.action));
        problem.line = line_of(self.text, &["actions", self.action, field]).map(|line| {
            let quoted = format!("\"{typed}\"");
            let mut rest = self.text.lines().skip(line as usize - 1);
            let below = rest.position(|text| !typed.is_empty() && text.contains(&quoted));
            line + below.unwrap_or(0) as u32
        });
        self.problems.push(problem);
    }

    fn change(&mut self, action: &mut Action, entry: &Entry) {
        self.bind(action, entry);
        action.dead_zone = entry.dead_zone.unwrap_or(action.dead_zone);
        action.is_fixed = entry.fixed.unwrap_or(action.is_fixed);
        if let Some(context) = &entry.context {
            action.context = (!same_name(context, "always")).then(|| context.clone());
        }
        if let Some(label) = &entry.label {
            action.label.clone_from(label);
            action.lanes.iter_mut().for_each(|lane| lane.label = None);
        }
        let labels = &entry.labels;
        let (left, right) = (&labels.left, &labels.right);
        let (negative, positive) = (&labels.negative, &labels.positive);
        let given = [(Up, &labels.up), (Down, &labels.down), (Left, left), (Right, right)];
        for (direction, label) in given.into_iter().chain([(Left, negative), (Right, positive)]) {
            match (label, action.lane_toward(Some(direction))) {
                (Some(_), Some(lane)) => action.lanes[lane].label.clone_from(label),
                (Some(_), None) => self.fault("labels", "", "it has no such direction to label"),
                (None, _) => {}
            }
        }
    }

    /// Replaces all the controls, if the entry gives any.
    fn bind(&mut self, action: &mut Action, entry: &Entry) {
        let fields = [
            ("up", Some(Up), &entry.up),
            ("down", Some(Down), &entry.down),
            ("left", Some(Left), &entry.left),
            ("right", Some(Right), &entry.right),
            ("negative", Some(Left), &entry.negative),
            ("positive", Some(Right), &entry.positive),
            ("controls", None, &entry.controls),
        ];
        let (mut is_given, mut vertical, mut horizontal) = (false, false, false);
        let mut found = Vec::new();
        for (field, direction, names) in fields {
            let Some(Names(names)) = names else { continue };
            is_given = true;
            vertical |= direction.is_some_and(Direction::is_vertical);
            horizontal |= direction.is_some_and(|direction| !direction.is_vertical());
            for typed in names {
                match typed.parse::<Control>() {
                    Ok(control) => found.push((field, typed, direction, control)),
                    Err(error) => self.fault(field, typed, &error.to_string()),
                }
                if self.problems.len() >= MOST_PROBLEMS {
                    return;
                }
            }
        }
        if !is_given {
            return;
        }

        let (mut axis_x, mut axis_y, mut whole) = (false, false, false);
        for (.., control) in found.iter().filter(|(.., control)| !control.is_one_way()) {
            match control {
                Control::Axis(axis) if is_vertical(axis.halves()[0]) => axis_y = true,
                Control::Axis(_) => axis_x = true,
                _ => whole = true,
            }
        }
        if !vertical && !horizontal {
            (vertical, horizontal) = (axis_y, axis_x);
        }
        let directions: Vec<_> = match (vertical || whole, horizontal || whole) {
            (true, true) => Direction::ALL.map(Some).into(),
            (true, false) => vec![Some(Up), Some(Down)],
            (false, true) => vec![Some(Left), Some(Right)],
            _ if found.is_empty() => action.lanes.iter().map(|lane| lane.direction).collect(),
            _ => vec![None],
        };
        let same_shape = directions.len() == action.lanes.len();
        let lane = |direction| {
            let old = action.lane_toward(direction).filter(|_| same_shape);
            let label = old.and_then(|old| action.lanes[old].label.clone());
            Lane { direction, label, controls: Vec::new() }
        };
        action.lanes = directions.into_iter().map(lane).collect();
        action.follows_mouse = false;

        for (field, typed, direction, control) in found {
            if let Err(advice) = place(action, direction, control) {
                self.fault(field, typed, &format!("\"{typed}\" {advice}"));
            }
        }
    }
}

fn is_vertical(half: Control) -> bool {
    matches!(half, Control::HalfAxis(_, direction) if direction.is_vertical())
}

fn place(
    action: &mut Action,
    direction: Option<Direction>,
    control: Control,
) -> Result<(), &'static str> {
    match control {
        _ if control.is_one_way() => {
            let advice = "goes one way, and this action is an axis: put it under a direction";
            let lane = action.lane_toward(direction).ok_or(advice)?;
            action.lanes[lane].add(control);
        }
        _ if direction.is_some() => {
            return Err("goes more than one way: put it under \"controls\"");
        }
        Control::MouseMotion => action.follows_mouse = true,
        Control::Axis(axis) => {
            for half in axis.halves() {
                let Control::HalfAxis(_, direction) = half else { continue };
                if let Some(lane) = action.lane_toward(Some(direction)) {
                    action.lanes[lane].add(half);
                }
            }
        }
        _ => {
            for lane in &mut action.lanes {
                let part = lane.direction.and_then(|direction| control.part(direction));
                part.into_iter().for_each(|part| lane.add(part));
            }
        }
    }
    Ok(())
}
