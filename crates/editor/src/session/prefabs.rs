//! Makes prefabs, and lists and reverts what an instance changes.

use dotglade_assets::{AssetPath, Source};
use dotglade_ecs::{ComponentInfo, World};
use dotglade_sim::editing::{self, Span};
use dotglade_sim::{Scenes, Transform};
use glam::{Affine3A, Vec3};

use super::Session;
use super::outline::stem;
use crate::document::{Document, Key, Mention, Place, Touch, quote, scene_of};

/// What an instance changes about one component of an entity in its prefab.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    /// The inner entity.
    pub key: Key,
    /// The component, as it is typed.
    pub component: String,
    /// The fields that are given, as they are typed.
    pub fields: Vec<String>,
    /// Whether the component is taken away.
    pub is_removal: bool,
}

impl Session {
    /// Those of an inner entity, or all those of an instance.
    pub fn overrides(&self, key: Key) -> Vec<Override> {
        let keys: Vec<_> = match key.is_inner() {
            true => vec![key],
            false => {
                (1..).map(|it| key.with_inner(it)).take_while(|it| self.contains(*it)).collect()
            }
        };
        let mut overrides = Vec::new();
        for key in keys {
            let Ok(route) = self.route(key) else { continue };
            for (component, text) in self.document().components(key, route.as_deref()) {
                let members = Span::of(text).unwrap_or_default().members;
                let fields = members.into_iter().map(|member| member.name).collect();
                overrides.push(Override { key, component, fields, is_removal: text == "null" });
            }
        }
        overrides
    }

    /// Takes out the overrides of an inner entity or a whole instance, or those of one component.
    pub fn revert(&mut self, key: Key, component: Option<&str>) {
        self.edit("Revert", |session| {
            session.document_mut().touch(Touch::Makeup);
            if !key.is_inner() && component.is_none() {
                session.document_mut().erase(key, None, "overrides", &[]);
            }
            for Override { key, component: typed, .. } in session.overrides(key) {
                if component.is_none_or(|name| dotglade_ecs::same_name(name, &typed)) {
                    let route = session.route(key)?;
                    session.document_mut().erase(key, route.as_deref(), &typed, &[]);
                }
            }
            Ok(())
        });
    }

    /// Whether an inner entity has a component in its prefab.
    pub(super) fn inherits(&self, key: Key, info: &ComponentInfo) -> bool {
        let look = || {
            let (prefab, route) = (self.prefab(key.owner())?, self.route(key).ok()??);
            let (mut scenes, mut world) = (Scenes::new(self.registry().clone()), World::new());
            let assets = &self.preview.game.assets;
            editing::load_in_spite_of_problems(&mut scenes, &mut world, assets, &prefab);
            info.read(&world, scenes.find(&world, &route)?)
        };
        look().is_some()
    }

    /// Takes out what a reset at `path` has left empty, unless it is what adds the component.
    pub(super) fn drop_idle_override(&mut self, key: Key, info: ComponentInfo, path: &[&str]) {
        let Ok(route) = self.route(key) else { return };
        let is_inherited = self.inherits(key, &info);
        let (document, route) = (self.document_mut(), route.as_deref());
        let is_empty = |text: &str| text.trim_matches(['{', '}']).trim().is_empty();
        for depth in (0..path.len().max(1)).rev() {
            let is_idle = match path[..depth].last() {
                None => is_inherited,
                // An empty item of a list still counts.
                Some(step) => depth == 1 && step.parse::<usize>().is_err(),
            };
            let text = document.value_text(key, route, info.name(), &path[..depth]);
            if is_idle && text.is_some_and(is_empty) {
                document.erase(key, route, info.name(), &path[..depth]);
            }
        }
    }

    /// Moves entities to a new file, and puts an instance of it in their place. Undoing that leaves
    /// the file.
    pub fn make_prefab(&mut self, keys: &[Key], path: impl Into<AssetPath>) -> Option<Key> {
        let path = self.scene_path(path.into());
        self.edit("Make prefab", |session| {
            let (keys, path) = (session.own(keys)?, path.map_err(|problem| problem.cause)?);
            if session.preview.drafts.version(&path).is_some() {
                return Err(format!("There is already a file called {path}"));
            }
            let first = keys[0];
            let pivot = session.get::<Transform>(first).map_or(Vec3::ZERO, |it| it.position);
            let space = session.parent_affine(first) * Affine3A::from_translation(pivot);
            for &key in &keys {
                session.express_in(key, space)?;
            }
            let mut prefab = Document::new(scene_of(&session.document().excerpts(&keys)));
            prefab.move_paths(session.registry(), session.path(), &path);
            let (resolve, mut outsider) = (prefab.resolver(), None);
            prefab.rewrite(session.registry(), |mention, typed| {
                if mention == Mention::Reference && resolve(typed).is_none() {
                    outsider = Some(typed.to_owned());
                }
                None
            });
            if let Some(id) = outsider {
                return Err(format!("A prefab cannot name \"{id}\", which would lie outside it"));
            }

            let file = quote(&editing::relative_path(session.path(), &path)?);
            let place = match pivot {
                Vec3::ZERO => String::new(),
                Vec3 { x, y, z } => format!(r#", "Transform": {{"position": [{x}, {y}, {z}]}}"#),
            };
            let text = scene_of(&[format!(r#"{{"prefab": {file}{place}}}"#)]);
            let instance = session.graft(Place::Before(first), Document::new(text))?[0];
            let (registry, document) =
                (&session.recipe.registry, &mut session.tabs[session.current].document);
            document.delete(&keys);
            let (id, resolve_here) = (document.taken_ids().claim(stem(&path)), document.resolver());
            document.rewrite(registry, |mention, typed| {
                let is_moved = mention == Mention::Reference && resolve_here(typed).is_none();
                resolve(typed).filter(|_| is_moved).map(|_| format!("{id}/{typed}"))
            });
            document.put_id(instance, Some(&id));

            session.write_file(&path, prefab.text().as_bytes()).map_err(|it| it.to_string())?;
            session.select([instance]);
            session.say(format!("Made {path}"));
            Ok(instance)
        })
    }
}
