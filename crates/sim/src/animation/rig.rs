//! A model together with the clips that it borrows from other files.

use std::sync::Arc;

use dotglade_assets::{AssetPath, Assets, Clip, Handle, ModelAsset, Pose};
use dotglade_ecs::same_name;

use super::ClipRef;
use crate::complaint_log::{list_names, unknown};

pub(super) struct Rig {
    /// `None` while the file does not load, which the assets report.
    pub model: Option<Arc<ModelAsset>>,
    pub rest: Pose,
    /// Why clips of the libraries were left out.
    pub faults: Vec<String>,
    borrowed: Vec<Clip>,
    /// The model and then its libraries, each with the revision that this was made from.
    files: Vec<(Handle<ModelAsset>, u32)>,
}

impl Rig {
    pub fn load(path: &AssetPath, libraries: &[AssetPath], assets: &mut Assets) -> Self {
        let mut files = Vec::new();
        for path in [path].into_iter().chain(libraries) {
            let handle = assets.load::<ModelAsset>(path);
            files.push((handle.clone(), assets.revision(&handle)));
        }
        let model = assets.get(&files[0].0).cloned();
        let (mut borrowed, mut faults) = (Vec::new(), Vec::new());
        for (handle, _) in &files[1..] {
            let (Some(library), Some(model)) = (assets.get(handle), &model) else { continue };
            if library.clips.is_empty() {
                faults.push(format!("libraries: {} has no clips", handle.path()));
            }
            for clip in &library.clips {
                match clip.retarget(library, model) {
                    Ok(clip) => borrowed.push(clip),
                    Err(problem) => faults.push(format!("libraries: {}: {problem}", handle.path())),
                }
            }
        }
        let rest = model.as_ref().map(|model| model.rest_pose()).unwrap_or_default();
        Self { model, rest, faults, borrowed, files }
    }

    /// Whether loading these files now would give the same.
    pub fn is_of(&self, path: &AssetPath, libraries: &[AssetPath], assets: &Assets) -> bool {
        self.files.iter().map(|(handle, _)| handle.path()).eq([path].into_iter().chain(libraries))
            && self.files.iter().all(|(handle, revision)| assets.revision(handle) == *revision)
    }

    pub fn clips(&self) -> impl Iterator<Item = &Clip> + Clone {
        self.own_clips().iter().chain(&self.borrowed)
    }

    #[inline]
    pub fn clip(&self, index: usize) -> &Clip {
        let own = self.own_clips();
        own.get(index).unwrap_or_else(|| &self.borrowed[index - own.len()])
    }

    fn own_clips(&self) -> &[Clip] {
        self.model.as_ref().map_or(&[], |model| &model.clips)
    }

    pub fn find_clip(&self, wanted: &ClipRef) -> Result<usize, String> {
        let names = self.clips().map(|clip| clip.name.as_str());
        match wanted {
            ClipRef::Name(name) => {
                position_of(name, names.clone()).ok_or_else(|| unknown("clip", name, names))
            }
            ClipRef::Index(index) => match names.clone().count() {
                count if *index < count => Ok(*index),
                0 => Err(format!("there is no clip {index}: {} has none", self.files[0].0.path())),
                count => Err(format!(
                    "there is no clip {index}: the last is {}. {}",
                    count - 1,
                    list_names(&names.filter(|name| !name.is_empty()).collect::<Vec<_>>())
                )),
            },
        }
    }
}

/// The first name that is `wanted`, or else the first that is so but for its letter case.
pub(super) fn position_of<'a>(
    wanted: &str,
    mut names: impl Iterator<Item = &'a str> + Clone,
) -> Option<usize> {
    let exact = names.clone().position(|name| name == wanted);
    exact.or_else(|| names.position(|name| same_name(name, wanted)))
}

/// Any named node will do. Exporters often name a mesh as they do its bone, and then the bone wins.
pub(super) fn find_joint(model: &ModelAsset, name: &str) -> Result<usize, String> {
    let names = || model.nodes.iter().map(|node| node.name.as_str());
    let Some(first) = position_of(name, names()).filter(|_| !name.is_empty()) else {
        return Err(unknown("joint", name, names()));
    };
    let name = &model.nodes[first].name;
    let nodes: Vec<_> =
        (first..model.nodes.len()).filter(|&n| model.nodes[n].name == *name).collect();
    let is_bone = |node: &&usize| model.skins.iter().any(|skin| skin.joints.contains(node));
    let mut bones = nodes.iter().filter(is_bone);
    match (nodes.len(), bones.next(), bones.next()) {
        (1, ..) => Ok(first),
        (_, Some(&bone), None) => Ok(bone),
        (count, ..) => Err(format!("{count} joints are named \"{name}\". Rename all but one")),
    }
}
