//! A game that mirrors a document, and in which no time passes.

use dotglade_assets::{AssetPath, Assets, MemorySource, Problem, Source};
use dotglade_ecs::{Entity, World};
use dotglade_game::{Game, Occasion, Recipe};
use dotglade_sim::editing::{self, Span, instance_of};
use dotglade_sim::{Complaint, Id, Transient};
use rustc_hash::FxHashMap;

use crate::document::{Document, Key, Touch};
use crate::drafts::Drafts;

/// Components that write to their entity's others in a frame, which only a reload takes back.
const STEERING: [&str; 3] = ["LookAt", "CameraRig", "CameraPath"];

/// A problem, and the entity at fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// What is wrong, and where in which file.
    pub problem: Problem,
    /// The entity, if it is in this scene.
    pub key: Option<Key>,
}

impl Finding {
    /// Whether it tells of a component that this game does not know, which the editor keeps.
    pub fn is_warning(&self) -> bool {
        self.problem.cause.contains("unknown component")
    }
}

/// Which entity of a game each key names.
#[derive(Default)]
pub(crate) struct Cast {
    pub entities: FxHashMap<Key, Entity>,
    pub keys: FxHashMap<Entity, Key>,
    /// The ids that lead from an instance to an inner entity, where there are ids all the way.
    pub routes: FxHashMap<Key, String>,
}

impl Cast {
    pub fn of(game: &Game, path: &AssetPath, document: &Document) -> Self {
        let mut cast = Self::default();
        let own = editing::entities_of(&game.scenes, path).unwrap_or_default();
        // A Turbo-Hybrid scene has entities that its text does not list.
        if own.len() == document.keys().len() {
            for (key, &entity) in document.keys().zip(own) {
                cast.add(&game.world, key, entity, Some(""), &mut 0);
            }
        }
        cast
    }

    fn add(
        &mut self,
        world: &World,
        key: Key,
        entity: Entity,
        lead: Option<&str>,
        count: &mut u32,
    ) {
        self.entities.insert(key, entity);
        self.keys.insert(entity, key);
        for &inner in instance_of(world, entity).map_or(&[][..], |(_, entities)| entities) {
            *count += 1;
            let key = key.with_inner(*count);
            let route =
                lead.zip(world.get::<Id>(inner)).map(|(lead, id)| format!("{lead}{}", id.0));
            self.add(
                world,
                key,
                inner,
                route.as_ref().map(|it| format!("{it}/")).as_deref(),
                count,
            );
            self.routes.extend(route.map(|route| (key, route)));
        }
    }
}

pub(crate) struct Preview {
    pub game: Game,
    pub drafts: Drafts,
    /// The text that was loaded. Values are patched in, so a newer draft of it is no cause to reload.
    loaded: (AssetPath, MemorySource),
    pub cast: Cast,
    /// Spawned before the scene, so that a `Camera` on it comes ahead of the scene's.
    pub camera: Entity,
    pub findings: Vec<Finding>,
    pub is_loaded: bool,
    /// Whether `findings` or the world may be out of date, which only a reload can settle.
    pub is_in_doubt: bool,
    pub loads: u64,
}

/// A game with a recipe's components and languages, and none of its code.
pub(crate) fn still_game(recipe: &Recipe, source: impl Source) -> Game {
    let still = Recipe { languages: recipe.languages.clone(), ..recipe.bare() };
    let started = still.start(Assets::new(source), Occasion::Headless, &mut |_| {});
    started.expect("only a first scene can keep a game from starting")
}

impl Preview {
    pub fn new(recipe: &Recipe, drafts: Drafts) -> Self {
        let loaded = (AssetPath::default(), MemorySource::new());
        let mut game =
            still_game(recipe, Drafts { unsaved: loaded.1.clone(), folder: drafts.clone() });
        game.complaints = Some(Vec::new());
        game.holds_tweens = true;
        let camera = game.world.spawn(Transient);
        let (cast, findings, is_loaded, is_in_doubt, loads) = Default::default();
        Self { game, drafts, loaded, cast, camera, findings, is_loaded, is_in_doubt, loads }
    }

    pub fn reload(&mut self, path: &AssetPath, document: &Document) {
        self.drafts.put(path, document.text());
        self.loaded.1.remove(std::mem::replace(&mut self.loaded.0, path.clone()));
        self.loaded.1.insert(path.clone(), document.text());
        let Game { scenes, world, assets, .. } = &mut self.game;
        let (problems, mentions) = editing::load_in_spite_of_problems(scenes, world, assets, path);
        let mut problems: Vec<_> = problems.into_iter().collect();
        problems.extend(self.game.take_problems());
        for mention in mentions {
            let fault = self.game.fault_of(mention.kind, &mention.path);
            let told = self.game.take_problems().into_iter();
            let told: Vec<_> = told.filter(|told| Some(told) != fault.as_ref()).collect();
            let place = |problem| Problem::new(&mention.file, problem).at_line(mention.line);
            problems.extend(fault.into_iter().chain(told).map(place));
        }
        self.cast = Cast::of(&self.game, path, document);
        self.is_loaded = editing::entities_of(&self.game.scenes, path).is_some();
        (self.is_in_doubt, self.loads) = (false, self.loads + 1);
        let key_at = document.keys_at_lines();
        let find = |problem: Problem| {
            let key = problem.line.filter(|_| problem.file == path.as_str()).and_then(&key_at);
            Finding { problem, key }
        };
        self.findings = problems.into_iter().map(find).collect();
    }

    /// Takes in a change to one component. `None` if only a reload can.
    pub fn patch(&mut self, path: &AssetPath, document: &Document, touch: &Touch) -> Option<()> {
        let Touch::Fields(key, name) = *touch else { return None };
        self.take_in(path, key, name, document.value_text(key, None, name, &[])?)
    }

    /// Takes in an override that gives all the fields that it gave before, and perhaps more.
    pub fn take_override(
        &mut self,
        path: &AssetPath,
        document: &Document,
        key: Key,
        name: &str,
    ) -> Option<()> {
        let text = document.value_text(key, Some(self.cast.routes.get(&key)?), name, &[])?;
        self.take_in(path, key, name, text)
    }

    fn take_in(&mut self, path: &AssetPath, key: Key, name: &str, text: &str) -> Option<()> {
        let Game { scenes, world, .. } = &mut self.game;
        let (info, entity) = (*scenes.registry().get(name)?, *self.cast.entities.get(&key)?);
        let read = |text: &str| editing::read_component(scenes, world, path, info.table(), text);
        let whole = read(text);
        self.is_in_doubt |= whole.is_none();
        // As a load does, it leaves out the fields that are at fault.
        let (fields, mentions) = whole.or_else(|| {
            let members = Span::of(text).ok()?.members.into_iter();
            let typed = members.map(|member| &text[member.start..member.value.end]);
            let sound: Vec<_> = typed.filter(|it| read(&format!("{{{it}}}")).is_some()).collect();
            read(&format!("{{{}}}", sound.join(",")))
        })?;
        if !key.is_inner() {
            info.remove(world, entity);
        }
        info.merge(world, entity, &fields).ok()?;
        let lacks_asset = mentions.iter().any(|it| self.game.fault_of(it.kind, &it.path).is_some());
        self.is_in_doubt |= lacks_asset || !self.findings.is_empty() || STEERING.contains(&name);
        Some(())
    }

    /// Notes what the last frame found wrong.
    pub fn gather(&mut self, path: &AssetPath) {
        let complaints = self.game.complaints.replace(Vec::new()).unwrap_or_default();
        let complaints =
            complaints.into_iter().map(|Complaint { entity, component, cause }| Finding {
                problem: Problem::new(path, format!("{component}: {cause}")),
                key: self.cast.keys.get(&entity).copied(),
            });
        let others = self.game.take_problems().into_iter();
        for finding in complaints.chain(others.map(|problem| Finding { problem, key: None })) {
            if self.findings.len() < MOST_FINDINGS && !self.findings.contains(&finding) {
                self.findings.push(finding);
            }
        }
    }
}

pub(crate) const MOST_FINDINGS: usize = 200;
