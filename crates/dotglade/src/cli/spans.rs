//! Listens to the spans of one thread, the engine's and the game's own, for `dotglade bench`.

use std::fmt::Debug;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::ThreadId;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use serde_json::{Value, json};
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

/// A span, in one place of the tree.
pub(super) struct Row {
    pub name: String,
    pub depth: usize,
    /// In all of its runs, its children's included.
    pub cpu: Duration,
    parent: Option<usize>,
}

#[derive(Default)]
struct Log {
    /// An id is a place here, counted from 1.
    names: Vec<String>,
    rows: Vec<Row>,
    /// The row, the time and the thread's CPU time of each span that has been entered.
    open: Vec<(usize, Instant, Duration)>,
    /// The row, the start and the length of each run.
    runs: Vec<(usize, Instant, Duration)>,
}

#[derive(Clone)]
pub(super) struct Spans {
    thread: ThreadId,
    log: Arc<Mutex<Log>>,
}

impl Spans {
    /// `None` if the game has a subscriber of its own.
    pub fn listen() -> Option<Self> {
        let spans = Self { thread: std::thread::current().id(), log: Arc::default() };
        tracing::subscriber::set_global_default(spans.clone()).ok().map(|()| spans)
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Leaves the time so far out of [`tree`](Self::tree).
    pub fn restart_totals(&self) {
        self.log().rows.iter_mut().for_each(|row| row.cpu = Duration::ZERO);
    }

    /// Visits the rows that took any time, each before its children.
    pub fn tree(&self, mut visit: impl FnMut(&Row)) {
        let rows = &self.log().rows;
        let below = |parent| (0..rows.len()).rev().filter(move |&row| rows[row].parent == parent);
        let mut waiting: Vec<_> = below(None).collect();
        while let Some(row) = waiting.pop() {
            if !rows[row].cpu.is_zero() {
                visit(&rows[row]);
            }
            waiting.extend(below(Some(row)));
        }
    }

    /// Every run, in the Trace Event Format.
    pub fn trace(&self, start: Instant) -> Value {
        let (log, micro) = (self.log(), |time: Duration| time.as_secs_f64() * 1e6);
        let event = |&(row, began, length): &(usize, Instant, Duration)| {
            let (name, began, length) = (&log.rows[row].name, micro(began - start), micro(length));
            json!({"name": name, "ph": "X", "pid": 1, "tid": 1, "ts": began, "dur": length})
        };
        json!({"traceEvents": log.runs.iter().map(event).collect::<Vec<_>>()})
    }
}

impl Subscriber for Spans {
    fn register_callsite(&self, _: &'static Metadata<'static>) -> tracing::subscriber::Interest {
        tracing::subscriber::Interest::sometimes()
    }

    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.is_span() && std::thread::current().id() == self.thread
    }

    fn new_span(&self, span: &Attributes) -> Id {
        let mut name = span.metadata().name().to_owned();
        span.record(&mut |field: &Field, value: &dyn Debug| {
            if field.name() == "name" {
                name = format!("{value:?}").trim_matches('"').to_owned();
            }
        });
        let names = &mut self.log().names;
        let place = names.iter().position(|known| *known == name).unwrap_or_else(|| {
            names.push(name);
            names.len() - 1
        });
        Id::from_u64(place as u64 + 1)
    }

    fn enter(&self, span: &Id) {
        let Log { names, rows, open, .. } = &mut *self.log();
        let (name, parent) = (&names[span.into_u64() as usize - 1], open.last().map(|it| it.0));
        let known = rows.iter().position(|row| row.parent == parent && row.name == *name);
        let row = known.unwrap_or_else(|| {
            rows.push(Row { name: name.clone(), depth: open.len(), cpu: Duration::ZERO, parent });
            rows.len() - 1
        });
        open.push((row, Instant::now(), ThreadTime::now().as_duration()));
    }

    fn exit(&self, _: &Id) {
        let Log { rows, open, runs, .. } = &mut *self.log();
        let Some((row, began, cpu)) = open.pop() else { return };
        rows[row].cpu += ThreadTime::now().as_duration().saturating_sub(cpu);
        runs.push((row, began, began.elapsed()));
    }

    fn record(&self, _: &Id, _: &Record) {}

    fn record_follows_from(&self, _: &Id, _: &Id) {}

    fn event(&self, _: &Event) {}
}
