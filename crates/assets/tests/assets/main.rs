//! The asset crate's tests, in one binary.

mod animation;
mod basics;
mod cache;
mod fixtures;
mod geometry;
mod gltf_builder;
mod gltf_faults;
mod gltf_files;
mod gltf_materials;
mod gltf_meshes;
mod gltf_packed;
mod gltf_scenes;
mod mutation;
mod palettes;
mod reference;
mod sources;
mod textures;
