//! Reads a bank's file, and looks up the buses, events and sounds that it names.

use std::collections::BTreeMap;

use dotglade_assets::{Asset, AssetPath, Import, Problem};
use dotglade_sim::{Mention, line_of, read_data};

use super::format::{BankFile, BusEntry, EventEntry, VERSION};
use super::{Bus, EFFECTS, Event, MASTER, MUSIC, SoundBank};
use crate::SoundClip;

/// Each of these costs a search for its line, so the rest are only counted.
const MOST_FAULTS: usize = 200;

impl Asset for SoundBank {
    fn import(file: &mut Import) -> Result<Self, Problem> {
        let (text, name) = (file.text()?, file.problem("").file);
        // Read as if at the root, so that its paths stay relative to it, as `Import` wants them.
        let (typed, mentions) =
            match read_data::<BankFile>(&text, &AssetPath::default(), &name, VERSION) {
                Ok(read) => read,
                Err(problems) => {
                    let mut problems = problems.to_vec();
                    let last = problems.pop().unwrap_or_else(|| file.problem("it is not a bank"));
                    problems.into_iter().for_each(|problem| file.report(problem));
                    return Err(last);
                }
            };
        let bank = Self { voices: typed.voices, ..Self::empty() };
        let mut linker = Linker { file, text: &text, bank, clips: BTreeMap::new(), faults: 0 };
        linker.add_buses(&typed.buses);
        mentions.iter().for_each(|mention| linker.add_file(mention));
        linker.add_events(typed.events);
        let Linker { bank, faults, .. } = linker;
        if faults > MOST_FAULTS {
            file.report(file.problem(format!("and {} more problems", faults - MOST_FAULTS)));
        }
        Ok(bank)
    }
}

struct Linker<'a, 'f> {
    file: &'a mut Import<'f>,
    text: &'a str,
    bank: SoundBank,
    clips: BTreeMap<AssetPath, Option<SoundClip>>,
    faults: usize,
}

impl Linker<'_, '_> {
    fn fault(&mut self, keys: [&str; 3], cause: impl FnOnce(&SoundBank) -> String) {
        self.faults += 1;
        if self.faults <= MOST_FAULTS {
            let mut problem = self.file.problem(format!("{}: {}", keys[1], cause(&self.bank)));
            problem.line = line_of(self.text, &keys);
            self.file.report(problem);
        }
    }

    fn add_buses(&mut self, buses: &BTreeMap<String, BusEntry>) {
        let mut added = Vec::new();
        for (name, entry) in buses {
            let bus = self.bank.bus(name).unwrap_or_else(|| {
                self.bank.buses.push(Bus { name: name.clone(), parent: Some(MASTER), volume: 1.0 });
                self.bank.buses.len() - 1
            });
            if added.contains(&bus) {
                self.fault(["buses", name, ""], |_| "this bus is given twice".into());
            }
            added.push(bus);
            self.bank.buses[bus].volume = entry.volume;
        }
        for ((name, entry), bus) in buses.iter().zip(added) {
            let Some(typed) = &entry.parent else { continue };
            let keys = ["buses", name, "parent"];
            match self.bank.bus(typed) {
                None => self.fault(keys, |bank| bank.unknown_bus(typed)),
                Some(parent) if self.bank.route(parent).any(|above| above == bus) => {
                    self.fault(keys, |_| format!("under \"{typed}\", it would be under itself"));
                }
                parent => self.bank.buses[bus].parent = parent,
            }
        }
    }

    fn add_file(&mut self, mention: &Mention) {
        let path = &mention.path;
        if self.clips.contains_key(path) {
            return;
        }
        self.bank.files.push(self.file.path().sibling(path.as_str()));
        let (clip, fault) = match self.file.read_sibling(path.as_str()).map(SoundClip::read) {
            Ok(Ok((clip, damage))) => {
                (Some(clip), damage.map(|cause| format!("\"{path}\" plays in part: {cause}")))
            }
            Ok(Err(cause)) => (None, Some(format!("cannot play \"{path}\": {cause}"))),
            Err(problem) => (None, Some(problem.cause)),
        };
        if let Some(cause) = fault {
            self.file.report(self.file.problem(cause).at_line(mention.line));
        }
        self.clips.insert(path.clone(), clip);
    }

    fn add_events(&mut self, entries: BTreeMap<String, EventEntry>) {
        for (name, mut entry) in entries {
            let clips = entry.play.0.iter().filter_map(|path| self.clips.get(path)?.clone());
            let clips: Vec<_> = clips.collect();
            self.check(&name, &mut entry, &clips);
            let named_bus = entry.bus.as_ref().and_then(|typed| {
                let bus = self.bank.bus(typed);
                if bus.is_none() {
                    self.fault(["events", &name, "bus"], |bank| bank.unknown_bus(typed));
                }
                bus
            });
            let bus = named_bus.unwrap_or(if entry.music { MUSIC } else { EFFECTS });
            let (stops, fades) = Default::default();
            self.bank.events.push(Event { name, entry, bus, clips, stops, fades });
        }
        for index in 0..self.bank.events.len() {
            let event = &self.bank.events[index];
            let (name, stop, fade) =
                (event.name.clone(), event.entry.stop.clone(), event.entry.fade.clone());
            let stops = stop.0.iter().filter_map(|typed| self.target(&name, "stop", typed));
            self.bank.events[index].stops = stops.collect();
            let fades = fade
                .iter()
                .filter_map(|(typed, level)| Some((self.target(&name, "fade", typed)?, *level)));
            self.bank.events[index].fades = fades.collect();
        }
    }

    fn check(&mut self, name: &str, entry: &mut EventEntry, clips: &[SoundClip]) {
        if entry.play.0.iter().any(|path| path.as_str().is_empty()) {
            self.fault(["events", name, "play"], |_| "a file's name is empty".into());
        }
        let (near, far) = (entry.near, entry.far);
        if near >= far {
            let cause = format!("near ({near}) must be less than far ({far})");
            self.fault(["events", name, "near"], |_| cause);
            entry.near = far / 2.0;
        }
        let shortest = clips.iter().map(SoundClip::seconds).fold(f64::INFINITY, f64::min);
        if entry.loop_start >= shortest {
            let cause = format!("loop_start is past the sound's end, at {shortest:.3} seconds");
            self.fault(["events", name, "loop_start"], |_| cause);
            (entry.r#loop, entry.loop_start) = (Some(entry.loops()), 0.0);
        }
    }

    fn target(&mut self, name: &str, field: &str, typed: &str) -> Option<usize> {
        let target = self.bank.event(typed);
        if target.is_none() {
            self.fault(["events", name, field], |bank| bank.unknown_event(typed));
        }
        target
    }
}
