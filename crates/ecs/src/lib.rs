//! Dotglade's entities, columns, queries and component registry.
