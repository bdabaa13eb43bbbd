//! A tween's steps laid out in time.
//!
//! Once every step knows its `from`, the fields depend on the place in the timeline alone. So a
//! loop, a yoyo and a long frame are all one move from place to place, which costs the same however
//! far it goes.

use dotglade_ecs::{Entity, Registry, Value, World};

use super::target::Target;
use super::{Tween, TweenStep, TweenValue};

/// Lengths are `f32` and ticks are not, so an end this near counts as reached.
const SLACK: f64 = 1e-6;
/// A place before every step, those that take no time included.
const BEFORE: f64 = -1.0;

#[derive(Default)]
pub(super) struct Timeline {
    /// What `spans` was made from.
    steps: Vec<TweenStep>,
    spans: Vec<Span>,
    length: f64,
    /// Where the fields were last set for. `None` before the first time.
    place: Option<f64>,
    has_reached_end: bool,
}

struct Span {
    start: f64,
    end: f64,
    /// `None` for a pause, and for a step with a fault.
    change: Option<Change>,
}

struct Change {
    target: Target,
    from: Option<Value>,
    to: Value,
}

/// Whose fields a tween sets, and who hears what is wrong with a step.
pub(super) struct Subject<'a> {
    pub world: &'a mut World,
    pub entity: Entity,
    pub complain: &'a mut dyn FnMut(usize, String),
}

impl Change {
    fn of(
        step: &TweenStep,
        subject: &mut Subject,
        registry: &Registry,
    ) -> Result<Option<Self>, String> {
        let to = match (step.field.is_empty(), &step.to) {
            (true, None) if step.from.is_none() => return Ok(None),
            (true, _) => return Err("field: it is missing".to_owned()),
            (false, None) => return Err("to: it is missing".to_owned()),
            (false, Some(to)) => to,
        };
        let target = Target::find(&step.field, subject.world, subject.entity, registry);
        let target = target.map_err(|cause| format!("field: {cause}"))?;
        let to = target.accept(to).map_err(|cause| format!("to: {cause}"))?;
        let from = step.from.as_ref().map(|from| target.accept(from)).transpose();
        Ok(Some(Self { from: from.map_err(|cause| format!("from: {cause}"))?, target, to }))
    }
}

impl Tween {
    /// Looks up the steps' fields, unless that has been done for these very steps.
    pub(super) fn lay_out(&mut self, subject: &mut Subject, registry: &Registry) {
        if self.timeline.0.steps == self.steps {
            return;
        }
        let (mut spans, mut group_start, mut length) = (Vec::new(), 0.0, 0.0_f64);
        for (index, step) in self.steps.iter_mut().enumerate() {
            for (name, seconds) in [("seconds", &mut step.seconds), ("delay", &mut step.delay)] {
                if !(0.0..f32::INFINITY).contains(seconds) {
                    (subject.complain)(
                        index,
                        format!("{name}: it is {seconds}, which is taken as 0"),
                    );
                    *seconds = 0.0;
                }
            }
            if !step.together {
                group_start = length;
            }
            let start = group_start + f64::from(step.delay);
            let end = start + f64::from(step.seconds);
            length = length.max(end);
            let change = Change::of(step, subject, registry);
            let change = change.map_err(|cause| (subject.complain)(index, cause)).ok().flatten();
            spans.push(Span { start, end, change });
        }
        let steps = self.steps.clone();
        self.timeline.0 = Timeline { steps, spans, length, place: None, has_reached_end: false };
    }

    /// Returns whether it has finished.
    pub(super) fn advance(&mut self, seconds: f64, subject: &mut Subject) -> bool {
        self.time = if self.time.is_finite() { self.time.max(0.0) + seconds } else { seconds };
        let length = self.timeline.0.length;
        let legs = f64::from(self.times) * if self.yoyo { 2.0 } else { 1.0 };
        let leg = ((self.time + SLACK) / length).floor();
        let is_finished = length == 0.0 || (self.times > 0 && leg >= legs);
        if leg >= 1.0 && !std::mem::replace(&mut self.timeline.0.has_reached_end, true) {
            self.move_to(length, subject);
        }
        let within = (self.time - leg * length).max(0.0);
        let place = match (is_finished, self.yoyo) {
            (true, true) => BEFORE,
            (true, false) => length,
            (false, true) if leg % 2.0 == 1.0 => length - within,
            (false, _) => within,
        };
        self.move_to(place, subject);
        is_finished
    }

    /// Sets the fields of all steps between the last place and this one, in the order met.
    fn move_to(&mut self, place: f64, subject: &mut Subject) {
        let last = self.timeline.0.place.replace(place).unwrap_or(BEFORE);
        let (low, high) = (last.min(place), last.max(place));
        let count = self.timeline.0.spans.len();
        for turn in 0..count {
            let index = if place >= last { turn } else { count - 1 - turn };
            let span = &self.timeline.0.spans[index];
            if span.start <= high + SLACK
                && span.end > low + SLACK
                && let Err(cause) = self.apply(index, place, subject)
            {
                (subject.complain)(index, format!("field: {cause}"));
                self.timeline.0.spans[index].change = None;
            }
        }
    }

    fn apply(&mut self, index: usize, place: f64, subject: &mut Subject) -> Result<(), String> {
        let Timeline { steps, spans, .. } = &mut self.timeline.0;
        let Span { start, end, change: Some(change) } = &mut spans[index] else { return Ok(()) };
        let from = match &mut change.from {
            Some(from) => from,
            unset => {
                let found = change.target.read(subject.world, subject.entity)?;
                // Into the step too, so that a world that is saved now goes on from here.
                self.steps[index].from = Some(TweenValue(found.clone()));
                steps[index].from.clone_from(&self.steps[index].from);
                unset.insert(found)
            }
        };
        let time = match place {
            _ if place + SLACK >= *end => 1.0,
            _ if place <= *start + SLACK => 0.0,
            _ => (place - *start) / (*end - *start),
        };
        let amount = steps[index].ease.at(time as f32);
        change.target.write(subject.world, subject.entity, [from, &change.to], amount)
    }
}
