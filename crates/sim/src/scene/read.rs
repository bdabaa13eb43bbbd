//! Reads a scene file from start to end, handing out each step as it is met.

use dotglade_assets::AssetPath;
use dotglade_ecs::{Kind, Registry, Rules, Value, same_name};

use super::document::{Document, Node, Patch, Step};
use super::json::{Key, Parse, Token, fatal};
use super::limits;
use super::report::{Place, excerpt, unknown};
use super::spelling::{path_text, whole_number};
use super::values::ValueReader;

/// An entity's `prefab` and `overrides`, before that file has been opened.
pub struct Request {
    pub node: Node,
    pub path: AssetPath,
    pub line: u32,
    pub targets: Vec<Target>,
}

/// One entry of `overrides`.
pub struct Target {
    pub ids: String,
    pub line: u32,
    /// The component, its fields (`None` to remove it) and its line.
    pub changes: Vec<(usize, Option<Value>, u32)>,
}

#[derive(Clone, Copy, PartialEq)]
enum EntityKey {
    Id,
    Prefab,
    Overrides,
    Children,
    Component(usize),
}

pub struct Reader<'a, 'r> {
    pub values: ValueReader<'a, 'r>,
    pub registry: &'r Registry,
    pub document: &'r mut Document,
    pub requests: &'r mut Vec<Request>,
    pub take_step: &'r mut dyn FnMut(Step),
    pub progress: &'r mut dyn FnMut(f32),
}

impl Reader<'_, '_> {
    pub fn file(&mut self) -> Parse<()> {
        const KEYS: [&str; 4] = ["version", "entities", "GameObjects", "$schema"];
        if !self.values.json.is_at(b'{') {
            let found = match self.values.json.token() {
                Token::End => "the file is empty".into(),
                _ => format!("this starts with {}", self.values.json.found()),
            };
            let cause = format!("{found}. A scene is {{\"version\": 1, \"entities\": [ … ]}}");
            return fatal(self.values.json.line(), cause);
        }
        let earlier_problems = self.values.report.count();
        let mut object = self.values.json.open()?;
        let mut seen = Vec::new();
        while let Some(key) = self.values.json.next_key(&mut object)? {
            let Some(known) = self.known_key(&key, &KEYS, &mut seen)? else { continue };
            match known {
                "version" => self.version(key.line, earlier_problems)?,
                "entities" => self.entities(&key, None, 0)?,
                "GameObjects" => self.game_objects(&key)?,
                _ => self.values.json.skip_value()?,
            }
        }
        if !matches!(self.values.json.token(), Token::End) {
            let found = self.values.json.found();
            let cause = format!("found {found} after the scene's last `}}`. Is one `}}` too many?");
            return fatal(self.values.json.line(), cause);
        }
        Ok(())
    }

    /// Which of `keys` this is. One that is unknown or already `seen` is reported and skipped.
    pub fn known_key(
        &mut self,
        key: &Key,
        keys: &[&'static str],
        seen: &mut Vec<&'static str>,
    ) -> Parse<Option<&'static str>> {
        match keys.iter().find(|known| same_name(known, &key.name)) {
            None => {
                self.values.refuse(key.line, || unknown("key", &key.name, keys.iter().copied()))
            }
            Some(known) if seen.contains(known) => self.refuse_repeat(key),
            Some(known) => {
                seen.push(known);
                Ok(Some(known))
            }
        }
    }

    fn refuse_repeat<T>(&mut self, key: &Key) -> Parse<Option<T>> {
        self.values.refuse(key.line, || format!("\"{}\" is given twice", excerpt(&key.name)))
    }

    fn version(&mut self, line: u32, earlier_problems: usize) -> Parse<()> {
        let version = match self.values.json.token() {
            Token::Number(typed) => whole_number(typed).ok().filter(|version| *version >= 1),
            _ => None,
        };
        match version {
            None => self.values.mismatch::<()>(&Place::Top("version"), "1").map(drop),
            Some(version) if version <= limits::VERSION.into() => self.values.json.advance(),
            Some(version) => {
                // What looked wrong so far may be right in that version.
                self.values.report.truncate(earlier_problems);
                let cause = format!(
                    "this scene is of version {version}, but this Dotglade reads only up to \
                     version {}. Update Dotglade",
                    limits::VERSION
                );
                fatal(line, cause)
            }
        }
    }

    /// Calls `read` at each object in the list that `key` holds.
    pub fn each_object(
        &mut self,
        key: &Key,
        read: &mut dyn FnMut(&mut Self) -> Parse<()>,
    ) -> Parse<()> {
        let place = Place::Top(&key.name);
        if !self.values.json.is_at(b'[') {
            return self.values.mismatch::<()>(&place, "a list of entities in [ ]").map(drop);
        }
        let mut list = self.values.json.open()?;
        while self.values.json.next_item(&mut list)? {
            if self.values.json.is_at(b'{') {
                read(self)?;
            } else {
                self.values.mismatch::<()>(&place, "an entity in { }")?;
            }
        }
        Ok(())
    }

    fn entities(&mut self, key: &Key, parent: Option<Node>, depth: usize) -> Parse<()> {
        let mut seen = Vec::new();
        self.each_object(key, &mut |reader| reader.entity(parent, depth, &mut seen))
    }

    pub fn spawn(&mut self, parent: Option<Node>, line: u32) -> Parse<Node> {
        let node = self.document.lines.len();
        if node == limits::ENTITIES {
            return fatal(line, format!("a scene may hold at most {} entities", limits::ENTITIES));
        }
        if node % 4096 == 4095 {
            (self.progress)(self.values.json.share_read());
        }
        self.document.lines.push(line);
        self.document.makeup.add_node(parent);
        (self.take_step)(Step::Spawn { parent });
        Ok(node as Node)
    }

    fn entity(
        &mut self,
        parent: Option<Node>,
        depth: usize,
        seen: &mut Vec<EntityKey>,
    ) -> Parse<()> {
        let line = self.values.json.line();
        if depth > limits::ENTITY_DEPTH {
            let most = limits::ENTITY_DEPTH;
            return fatal(line, format!("children are nested more than {most} levels deep"));
        }
        let node = self.spawn(parent, line)?;
        let (mut prefab, mut overrides) = (None, None);
        let mut object = self.values.json.open()?;
        seen.clear();
        while let Some(key) = self.values.json.next_key(&mut object)? {
            match self.entity_key(&key, seen)? {
                None => {}
                Some(EntityKey::Id) => self.id(node, key.line)?,
                Some(EntityKey::Prefab) => {
                    prefab = self.prefab(key.line)?.map(|path| (path, key.line))
                }
                Some(EntityKey::Overrides) => overrides = Some((self.overrides()?, key.line)),
                Some(EntityKey::Children) => self.entities(&key, Some(node), depth + 1)?,
                Some(EntityKey::Component(component)) => self.patch(node, component, key.line)?,
            }
        }
        match (prefab, overrides) {
            (Some((path, line)), overrides) => {
                let targets = overrides.unwrap_or_default().0;
                self.requests.push(Request { node, path, line, targets });
            }
            (None, Some((_, line))) if !seen.contains(&EntityKey::Prefab) => {
                self.values.problem(line, || "\"overrides\" needs a \"prefab\" beside it".into());
            }
            _ => {}
        }
        Ok(())
    }

    fn entity_key(&mut self, key: &Key, seen: &mut Vec<EntityKey>) -> Parse<Option<EntityKey>> {
        use EntityKey::{Children, Component, Id, Overrides, Prefab};
        let mut reserved = Registry::ENTITY_KEYS.iter().zip([Id, Prefab, Overrides, Children]);
        let meaning = reserved
            .find_map(|(name, meaning)| name.eq_ignore_ascii_case(&key.name).then_some(meaning))
            .or_else(|| self.registry.position(&key.name).map(Component));
        match meaning {
            None => self.values.refuse(key.line, || unknown_component(self.registry, &key.name)),
            Some(meaning) if seen.contains(&meaning) => self.refuse_repeat(key),
            Some(meaning) => {
                seen.push(meaning);
                Ok(Some(meaning))
            }
        }
    }

    fn id(&mut self, node: Node, line: u32) -> Parse<()> {
        self.values.start_component();
        let start = self.values.json.offset();
        let id = self.values.value(&Kind::Text, &Rules::NONE, &Place::Top("id"))?;
        self.document.size.component_bytes += self.values.json.offset() - start;
        let Some(Value::Text(id)) = id else { return Ok(()) };
        if id.is_empty() || id.contains('/') {
            let rule = "may not be empty or hold a /, which leads into a prefab";
            self.values.problem(line, || format!("the id \"{}\" {rule}", excerpt(&id)));
        } else if let Some(&first) = self.document.ids.get(id.as_str()) {
            let first = self.document.lines[first as usize];
            self.values.problem(line, || {
                format!("the id \"{}\" is already that of the entity on line {first}", excerpt(&id))
            });
        } else {
            self.document.ids.insert(id.as_str().into(), node);
            (self.take_step)(Step::Name { node, id });
        }
        Ok(())
    }

    fn prefab(&mut self, line: u32) -> Parse<Option<AssetPath>> {
        match self.values.json.token() {
            Token::Text { typed, decoded } if !typed.is_empty() => {
                match path_text(typed, decoded).map(|path| self.document.path.sibling(&path)) {
                    Ok(path) => self.values.json.advance().map(|()| Some(path)),
                    Err(cause) => self.values.refuse(line, || format!("prefab: {cause}")),
                }
            }
            _ => self.values.mismatch(&Place::Top("prefab"), "the path of a scene file"),
        }
    }

    fn fields(&mut self, component: usize) -> Parse<Option<Value>> {
        let start = self.values.json.offset();
        let fields = self.values.component(self.registry.components()[component].table())?;
        self.document.size.component_bytes += self.values.json.offset() - start;
        Ok(fields)
    }

    fn patch(&mut self, node: Node, component: usize, line: u32) -> Parse<()> {
        if line != self.document.lines[node as usize] {
            self.document.component_lines.push((node, component as u32, line));
        }
        self.document.makeup.add_component(node, component);
        let references = self.values.references.len();
        let Some(fields) = self.fields(component)? else { return Ok(()) };
        let mut patch = Patch { node, component, fields };
        if self.values.references.len() == references {
            (self.take_step)(Step::Patch(patch));
        } else {
            patch.shrink();
            self.document.waiting.push(patch);
        }
        Ok(())
    }

    fn overrides(&mut self) -> Parse<Vec<Target>> {
        let place = Place::Top("overrides");
        let mut targets = Vec::new();
        if !self.values.json.is_at(b'{') {
            self.values.mismatch::<()>(&place, "an object whose keys are ids in the prefab")?;
            return Ok(targets);
        }
        let mut object = self.values.json.open()?;
        while let Some(key) = self.values.json.next_key(&mut object)? {
            if self.values.json.is_at(b'{') {
                let changes = self.changes()?;
                targets.push(Target { ids: key.name.into_owned(), line: key.line, changes });
            } else {
                self.values
                    .mismatch::<()>(&Place::Field(&place, &key.name), "components in { }")?;
            }
        }
        Ok(targets)
    }

    fn changes(&mut self) -> Parse<Vec<(usize, Option<Value>, u32)>> {
        let (mut changes, mut seen) = (Vec::new(), Vec::new());
        let mut object = self.values.json.open()?;
        while let Some(key) = self.values.json.next_key(&mut object)? {
            match self.entity_key(&key, &mut seen)? {
                None => {}
                Some(EntityKey::Component(component)) => {
                    if matches!(self.values.json.token(), Token::Null) {
                        self.values.json.advance()?;
                        changes.push((component, None, key.line));
                    } else if let Some(fields) = self.fields(component)? {
                        changes.push((component, Some(fields), key.line));
                    }
                }
                Some(_) => {
                    let cause =
                        || format!("an override holds only components, not \"{}\"", key.name);
                    self.values.refuse::<()>(key.line, cause)?;
                }
            }
        }
        Ok(changes)
    }
}

fn unknown_component(registry: &Registry, typed: &str) -> String {
    let mut switched_off = registry.switched_off.iter();
    if let Some((name, feature)) = switched_off.find(|(name, _)| name.eq_ignore_ascii_case(typed)) {
        return format!("{name} needs \"{feature}\" among the features of dotglade in Cargo.toml");
    }
    let components = || registry.components().iter();
    let mut owners = components().filter(|info| info.table().field(typed).is_some());
    if let Some(owner) = owners.next() {
        let (typed, owner) = (excerpt(typed), owner.name());
        let others: String = owners.map(|info| format!(", or in \"{}\"", info.name())).collect();
        return format!("\"{typed}\" is a field: write \"{owner}\": {{\"{typed}\": …}}{others}");
    }
    let known = components().map(|info| info.name()).chain(Registry::ENTITY_KEYS);
    unknown("component", typed, known)
}
