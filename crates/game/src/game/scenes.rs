//! Loads scenes into a running game, with the assets that they name.

use dotglade_assets::{Asset, AssetPath, Assets, ModelAsset, Palette, Problem, Problems, Texture};
use dotglade_ecs::Entity;
use dotglade_input::Bindings;
use dotglade_render::Program;
use dotglade_sim::{Font, Mention, SceneId};
use dotglade_sound::{SoundBank, SoundClip};
use dotglade_storage::StringTable;

use super::Game;
use super::reload::{CameraPose, active_camera};

impl Game {
    /// Replaces the loaded scenes with this one, apart from those that belong to a state. If it has
    /// problems, they stay as they are.
    pub fn load_scene(&mut self, path: impl Into<AssetPath>) -> Result<SceneId, Problems> {
        let path = path.into();
        self.scenes.check(&self.assets, &path).0.into_result()?;
        self.scenes.unload_all_but(&mut self.world, &self.states.scenes());
        self.has_unloaded = true;
        self.add_scene(path)
    }

    /// Adds a scene's entities to those that are there. If it has problems, none is added.
    ///
    /// A model, image or shader that is missing or broken does not stop it: that is drawn as a
    /// placeholder, and told of by [`take_problems`](Self::take_problems).
    pub fn add_scene(&mut self, path: impl Into<AssetPath>) -> Result<SceneId, Problems> {
        self.add_scene_with_progress(&path.into(), &mut |_| {})
    }

    #[doc(hidden)]
    pub fn add_scene_with_progress(
        &mut self,
        path: &AssetPath,
        progress: &mut dyn FnMut(f32),
    ) -> Result<SceneId, Problems> {
        let camera_before = active_camera(&self.world).map(|(camera, _)| camera);
        let loaded = self
            .scenes
            .load(&mut self.world, &mut self.assets, path, &mut |share| progress(share / 2.0));
        let loaded = loaded.map_err(|mut problems| {
            let mentions = self.scenes.check(&self.assets, path).1;
            problems.extend(
                mentions.iter().flat_map(|mention| self.open(mention)).collect::<Problems>(),
            );
            problems
        })?;
        self.open_all(&loaded.mentions, &mut |share| progress(0.5 + share / 2.0));
        // A camera that was there before is where play has put it, not where its file has it.
        if active_camera(&self.world).map(|(camera, _)| camera) != camera_before {
            self.camera_as_loaded = CameraPose::of(&self.world);
        }
        Ok(loaded.scene)
    }

    /// Despawns a scene's entities, with their descendants, and frees the assets that only they used.
    pub fn unload_scene(&mut self, scene: SceneId) {
        self.scenes.unload(&mut self.world, scene);
        self.states.forget_scene(scene);
        self.has_unloaded = true;
    }

    /// Spawns an entity with a prefab's entities as its children. It belongs to no scene.
    pub fn instantiate(&mut self, prefab: impl Into<AssetPath>) -> Result<Entity, Problems> {
        self.scenes.instantiate(&mut self.world, &mut self.assets, &prefab.into())
    }

    /// The entity with this id in a loaded scene. `"gate/flame"` reaches into a prefab.
    pub fn find(&self, id: &str) -> Option<Entity> {
        self.scenes.find(&self.world, id)
    }

    /// The entity with this id in the prefab that `root` instantiates.
    pub fn find_in(&self, root: Entity, id: &str) -> Option<Entity> {
        self.scenes.find_in(&self.world, root, id)
    }

    /// The whole world as the text of a scene, with its paths relative to `file`.
    pub fn scene_json(&self, file: impl Into<AssetPath>) -> Result<String, Problems> {
        self.scenes.write(&self.world, &file.into())
    }

    /// The JSON Schema of a scene, with the game's own components.
    pub fn schema_json(&self) -> String {
        format!("{:#}\n", self.scenes.schema())
    }

    #[doc(hidden)]
    pub fn open_all(&mut self, mentions: &[Mention], progress: &mut dyn FnMut(f32)) {
        for (done, mention) in mentions.iter().enumerate() {
            progress(done as f32 / mentions.len() as f32);
            let problems = self.open(mention);
            self.problems.extend(problems);
        }
        #[cfg(feature = "collision")]
        self.take_in_solids();
    }

    /// Imports what a scene names, and gives its problems the line that named it.
    fn open(&mut self, mention: &Mention) -> Problems {
        self.problems.extend(self.assets.take_problems());
        self.import(mention.kind, &mention.path);
        let problems = self.assets.take_problems().into_iter();
        problems.map(|problem| Problem::new(&mention.file, problem).at_line(mention.line)).collect()
    }

    /// `kind` is the word of a `#[field(asset = …)]`.
    #[doc(hidden)]
    pub fn import(&mut self, kind: &str, path: &AssetPath) {
        self.fault_of(kind, path);
    }

    /// Imports a file, and says why it cannot be used, whether or not that has been told before.
    #[doc(hidden)]
    pub fn fault_of(&mut self, kind: &str, path: &AssetPath) -> Option<Problem> {
        fn load<T: Asset>(assets: &mut Assets, path: &AssetPath) -> Option<Problem> {
            let handle = assets.load::<T>(path);
            assets.error(&handle).cloned()
        }
        let assets = &mut self.assets;
        match kind {
            "model" => load::<ModelAsset>(assets, path),
            "texture" => load::<Texture>(assets, path),
            "font" => load::<Font>(assets, path),
            "palette" => load::<Palette>(assets, path),
            "shader" => load::<Program>(assets, path),
            "bindings" => load::<Bindings>(assets, path),
            "sounds" => load::<SoundBank>(assets, path),
            "sound" => load::<SoundClip>(assets, path),
            "strings" => load::<StringTable>(assets, path),
            _ if assets.source().version(path).is_some() => None,
            _ => {
                let cause = assets.source().read(path).err()?;
                let missing = Problem::new(assets.source().describe(path), cause);
                assets.report(missing.clone());
                Some(missing)
            }
        }
    }
}
