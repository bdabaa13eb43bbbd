//! Remembers what the UI's layers of texels hold, so that one which has not changed is not redrawn.

use std::ops::Range;
use std::rc::{Rc, Weak};

use dotglade_sim::Run;

use super::resident::TextureGroup;

#[derive(Default)]
struct Drawn {
    /// `None` if what it holds is out of date.
    target: Option<wgpu::TextureView>,
    runs: Vec<(Range<u32>, Weak<TextureGroup>)>,
}

/// One for each [`Target::Layer`](super::targets::Target::Layer).
#[derive(Default)]
pub(crate) struct DrawnLayers([Drawn; 2]);

impl DrawnLayers {
    pub fn forget(&mut self, layer: bool) {
        self.0[usize::from(layer)].target = None;
    }

    /// Forgets the layers that show any of these quads.
    pub fn forget_quads(&mut self, changed: &Range<u32>) {
        for drawn in &mut self.0 {
            let (Some((first, _)), Some((last, _))) = (drawn.runs.first(), drawn.runs.last())
            else {
                continue;
            };
            drawn.target.take_if(|_| changed.start < last.end && first.start < changed.end);
        }
    }

    /// Notes that a layer is to hold these runs, and returns whether they must be drawn for that.
    pub fn claim(
        &mut self,
        layer: bool,
        target: &wgpu::TextureView,
        runs: &[Run],
        textures: &[Rc<TextureGroup>],
    ) -> bool {
        let drawn = &mut self.0[usize::from(layer)];
        let wanted = runs.iter().zip(textures).map(|(run, group)| (&run.quads, Rc::as_ptr(group)));
        let held = drawn.runs.iter().map(|(quads, group)| (quads, group.as_ptr()));
        if drawn.target.as_ref() == Some(target) && wanted.eq(held) {
            return false;
        }
        drawn.target = Some(target.clone());
        drawn.runs.clear();
        let weak = |(run, group): (&Run, _)| (run.quads.clone(), Rc::downgrade(group));
        drawn.runs.extend(runs.iter().zip(textures).map(weak));
        true
    }
}
