//! Dotglade's renderer.
