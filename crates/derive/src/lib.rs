//! Derive macros for Dotglade components.
