//! Counters of the work that a frame took.

macro_rules! stats {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// What one frame took. Work done while loading counts in the first frame after it.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Stats {
            $($(#[$doc])* pub $name: u32,)*
        }

        impl Stats {
            /// Each counter with its name.
            pub fn counters(&self) -> impl Iterator<Item = (&'static str, u32)> + use<> {
                [$((stringify!($name), self.$name)),*].into_iter()
            }
        }
    };
}

stats! {
    /// Draw calls, in all passes.
    draw_calls,
    /// Render passes.
    passes,
    /// Objects whose data changed and went to the GPU.
    instances_uploaded,
    /// Bytes of objects, materials and poses that went to the GPU.
    bytes_uploaded,
    /// Tiles of the shadow atlas that were redrawn.
    shadow_views_drawn,
    /// Models whose pose was sampled from clips.
    poses_sampled,
    /// Objects that the camera's culling let through.
    objects_in_view,
    /// Tufts, leaves and particles that the camera's culling let through.
    sprites_in_view,
    /// Tufts and leaves that were scattered, because their ground came into view or changed.
    sprites_scattered,
    /// Lights that shone.
    lights_in_view,
    /// Lights in view that were left out, because there were too many.
    lights_dropped,
    /// Lights that had a place in the shadow atlas.
    shadowed_lights,
    /// Jump-flood passes for wide outlines.
    outline_floods,
    /// UI nodes that were laid out.
    nodes_laid_out,
    /// Texts that were shaped.
    texts_shaped,
    /// Quads of the UI that went to the GPU.
    quads_uploaded,
    /// Pipelines that were built.
    pipelines_built,
}
