//! Pictures of the renderer's own data.

/// What to show in place of the finished picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugView {
    /// The normals, in the world's axes.
    Normals = 1,
    /// Distance from the camera.
    Depth,
    /// A colour for each thing that lines treat as one.
    Ids,
    /// Silhouettes in white and ridges in yellow.
    Edges,
    /// How many point and spot lights each square of the picture looks at.
    Bins,
    /// The shadow atlas's layers.
    Atlas,
}

impl DebugView {
    /// Every view, with the name that the command line knows it by.
    #[doc(hidden)]
    pub const ALL: &[(&str, Self)] = &[
        ("normals", Self::Normals),
        ("depth", Self::Depth),
        ("ids", Self::Ids),
        ("edges", Self::Edges),
        ("bins", Self::Bins),
        ("atlas", Self::Atlas),
    ];
}
