//! Opens a scene's files, and ties them together: prefabs, overrides and references.

use std::sync::Arc;

use dotglade_assets::{AssetPath, Problem, Problems, Source, decode_text};
use dotglade_ecs::Registry;
use rustc_hash::{FxHashMap, FxHashSet};

use super::document::{Document, Instance, Override, Route, Step};
use super::json::Json;
use super::read::{Reader, Request};
use super::report::{Report, excerpt, unknown};
use super::values::{Reference, Referent, ValueReader};
use super::{Mention, limits};

/// Files, each with the version that was read.
pub type Versions = FxHashMap<AssetPath, Option<u64>>;

/// The prefabs that have been read without fault.
#[derive(Default)]
pub struct Prefabs(FxHashMap<AssetPath, Arc<Document>>);

impl Prefabs {
    pub fn get(&self, path: &AssetPath) -> Option<&Arc<Document>> {
        self.0.get(path)
    }

    /// Forgets each prefab whose file has changed, and each that holds such a one.
    pub fn forget_changed(&mut self, source: &dyn Source) {
        self.0.retain(|path, prefab| source.version(path) == prefab.version);
        loop {
            let is_stale = |prefab: &&Arc<Document>| {
                prefab.prefabs.iter().any(|inner| !self.0.contains_key(&inner.path))
            };
            let stale: Vec<_> =
                self.0.values().filter(is_stale).map(|at| at.path.clone()).collect();
            if stale.is_empty() {
                return;
            }
            for path in &stale {
                self.0.remove(path);
            }
        }
    }
}

/// A file's text, and the version that it had before it was read.
pub struct Text {
    pub path: AssetPath,
    version: Option<u64>,
    text: String,
}

/// What reading a scene found out, whether or not it is sound.
pub struct Findings {
    pub problems: Problems,
    pub mentions: Vec<Mention>,
    pub versions: Versions,
}

/// The reading of one scene, with all the files that it leads to.
pub struct Linker<'a> {
    /// Whether a file with problems is given all the same, less what is at fault.
    pub is_forgiving: bool,
    registry: &'a Registry,
    source: &'a dyn Source,
    prefabs: &'a mut Prefabs,
    /// The files being read, outermost first.
    chain: Vec<AssetPath>,
    broken: FxHashSet<AssetPath>,
    report: Report,
    mentions: Vec<Mention>,
    versions: Versions,
}

impl<'a> Linker<'a> {
    pub fn new(registry: &'a Registry, source: &'a dyn Source, prefabs: &'a mut Prefabs) -> Self {
        let (is_forgiving, chain, broken, report, mentions, versions) = Default::default();
        Self { is_forgiving, registry, source, prefabs, chain, broken, report, mentions, versions }
    }

    pub fn finish(mut self, scene: &AssetPath) -> Findings {
        let mut seen = FxHashSet::default();
        self.mentions.retain(|mention| seen.insert((mention.kind, mention.path.clone())));
        let problems = self.report.into_problems(&self.source.describe(scene));
        Findings { problems, mentions: self.mentions, versions: self.versions }
    }

    /// The text of the outermost file.
    pub fn open(&mut self, path: &AssetPath) -> Option<Text> {
        let file = self.source.describe(path);
        self.text(path).map_err(|fault| self.report.add(&file, fault.line, || fault.cause)).ok()
    }

    fn text(&mut self, path: &AssetPath) -> Result<Text, Problem> {
        let version = self.source.version(path);
        self.versions.insert(path.clone(), version);
        let bytes = self.source.read(path).map_err(|error| Problem::new("", error))?;
        if bytes.len() > limits::BYTES {
            let cause = format!("a scene file may hold at most {} GiB", limits::BYTES >> 30);
            return Err(Problem::new("", cause));
        }
        Ok(Text { path: path.clone(), version, text: decode_text(bytes)? })
    }

    /// Reads a file, and any prefab in it that is not yet known. `None` if any has a problem, in
    /// which case some steps may have been taken all the same.
    pub fn read(
        &mut self,
        text: &Text,
        take_step: &mut dyn FnMut(Step),
        progress: &mut dyn FnMut(f32),
    ) -> Option<Document> {
        let (path, file) = (&text.path, self.source.describe(&text.path));
        self.versions.insert(path.clone(), text.version);
        let earlier_problems = self.report.count();
        let mut document =
            Document { path: path.clone(), version: text.version, ..Document::default() };
        let (mut requests, mut references) = (Vec::new(), Vec::new());
        let parsed = Json::new(&text.text).and_then(|json| {
            let values = ValueReader::new(json, path, &file, &mut self.report);
            let (registry, document, requests) = (self.registry, &mut document, &mut requests);
            let mut reader = Reader { values, registry, document, requests, take_step, progress };
            let parsed = reader.file();
            references = reader.values.references;
            reader.document.mentions = reader.values.mentions;
            parsed
        });
        self.mentions.extend_from_slice(&document.mentions);
        if let Err(fatal) = parsed {
            self.report.add(&file, Some(fatal.line), || fatal.cause);
            return None;
        }

        self.chain.push(path.clone());
        let has_prefabs = self.link_prefabs(&mut document, &file, requests);
        self.chain.pop();
        self.link_references(&mut document, &file, references, has_prefabs);
        let is_sound = has_prefabs && self.report.count() == earlier_problems;
        (is_sound || self.is_forgiving).then_some(document)
    }

    /// Reads a file and keeps it, to be instantiated any number of times.
    pub fn read_prefab(&mut self, text: &Text) -> Option<Arc<Document>> {
        let mut steps = Vec::new();
        let mut keep = |mut step| {
            if let Step::Patch(patch) = &mut step {
                patch.shrink();
            }
            steps.push(step);
        };
        let document = self.read(text, &mut keep, &mut |_| {})?;
        let prefab = Arc::new(Document { steps, ..document });
        self.prefabs.0.insert(text.path.clone(), prefab.clone());
        Some(prefab)
    }

    /// False if some prefab could not be had.
    fn link_prefabs(
        &mut self,
        document: &mut Document,
        file: &str,
        mut requests: Vec<Request>,
    ) -> bool {
        requests.sort_by_key(|request| request.node);
        document.size.entities = document.lines.len();
        let mut distinct = FxHashSet::default();
        let mut has_all = true;
        for request in requests {
            let Some(prefab) = self.prefab(&request, file) else {
                has_all = false;
                continue;
            };
            if distinct.insert(request.path.clone()) {
                document.prefabs.push(prefab.clone());
            }
            if let Err(cause) = grow(document, &prefab) {
                self.report.add(file, Some(request.line), || cause);
                return false;
            }
            let (mut overrides, mut targeted) = (Vec::new(), FxHashSet::default());
            for target in request.targets {
                let found = self.route(&prefab, &target.ids, "overrides", file, target.line);
                let Some(route) = found else { continue };
                if !targeted.insert(route.clone()) {
                    let cause =
                        || format!("overrides: \"{}\" is given twice", excerpt(&target.ids));
                    self.report.add(file, Some(target.line), cause);
                }
                overrides.extend(target.changes.into_iter().map(|(component, fields, line)| {
                    Override { target: route.clone(), component, fields, line }
                }));
            }
            document.instances.push(Instance { node: request.node, prefab, overrides });
        }
        has_all
    }

    fn prefab(&mut self, request: &Request, file: &str) -> Option<Arc<Document>> {
        let path = &request.path;
        if let Some(prefab) = self.prefabs.get(path).cloned() {
            self.note_known(&prefab);
            return Some(prefab);
        }
        if self.broken.contains(path) {
            return None;
        }
        let text = if let Some(start) = self.chain.iter().position(|outer| outer == path) {
            let cycle = self.chain[start..].iter().chain([path]);
            let names: Vec<_> = cycle.map(|link| self.source.describe(link)).collect();
            Err(format!("prefabs form a cycle: {}", names.join(" -> ")))
        } else if self.chain.len() > limits::PREFAB_DEPTH {
            Err(too_deep())
        } else {
            self.text(path)
                .map_err(|fault| format!("prefab {}", fault.in_file(self.source.describe(path))))
        };
        let text = text.map_err(|cause| self.report.add(file, Some(request.line), || cause));
        let prefab = text.ok().and_then(|text| self.read_prefab(&text));
        if prefab.is_none() {
            self.broken.insert(path.clone());
        }
        prefab
    }

    /// Counts a prefab that an earlier scene read among this one's files.
    fn note_known(&mut self, prefab: &Document) {
        if self.versions.insert(prefab.path.clone(), prefab.version).is_none() {
            self.mentions.extend_from_slice(&prefab.mentions);
            prefab.prefabs.iter().for_each(|inner| self.note_known(inner));
        }
    }

    fn link_references(
        &mut self,
        document: &mut Document,
        file: &str,
        references: Vec<Reference>,
        has_prefabs: bool,
    ) {
        for reference in references {
            let route = match reference.to {
                Referent::Node(node) => Some([node].into()),
                // It may lead into the prefab that is missing, which has been reported.
                Referent::Named { ids, .. } if !has_prefabs && ids.contains('/') => None,
                Referent::Named { ids, place } => {
                    self.route(document, &ids, &place, file, reference.line)
                }
            };
            document.references.push(route.unwrap_or_default());
        }
    }

    fn route(
        &mut self,
        scope: &Document,
        ids: &str,
        place: &str,
        file: &str,
        line: u32,
    ) -> Option<Route> {
        let report = |(id, lacking): (&str, Option<&Document>)| {
            self.report.add(file, Some(line), || {
                let Some(lacking) = lacking else {
                    let (ids, id) = (excerpt(ids), excerpt(id));
                    return format!(
                        "{place}: in \"{ids}\", the entity before \"{id}\" has no prefab"
                    );
                };
                let cause = unknown("id", id, lacking.ids.keys().map(|id| &**id));
                match self.source.describe(&lacking.path) {
                    other if other == file => format!("{place}: {cause}"),
                    other => format!("{place}: in {other}, {cause}"),
                }
            });
        };
        scope.route(ids).map_err(report).ok()
    }
}

/// Adds one instance of `prefab` to the size of `document`, unless that is past a limit.
fn grow(document: &mut Document, prefab: &Document) -> Result<(), String> {
    let size = &mut document.size;
    size.entities += prefab.size.entities;
    size.component_bytes += prefab.size.component_bytes;
    size.prefab_depth = size.prefab_depth.max(prefab.size.prefab_depth + 1);
    let limit = if size.entities > limits::ENTITIES {
        format!("{} entities", limits::ENTITIES)
    } else if size.component_bytes > limits::BYTES {
        format!("{} GiB of components", limits::BYTES >> 30)
    } else if size.prefab_depth > limits::PREFAB_DEPTH {
        return Err(too_deep());
    } else {
        return Ok(());
    };
    let each = prefab.size.entities;
    Err(format!("with this prefab of {each} entities, the scene passes the limit of {limit}"))
}

fn too_deep() -> String {
    format!("prefabs are nested more than {} levels deep", limits::PREFAB_DEPTH)
}
