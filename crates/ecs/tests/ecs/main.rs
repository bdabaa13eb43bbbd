//! Tests of the entity store and the component registry.

mod naive_model;
mod parts;
mod store;
