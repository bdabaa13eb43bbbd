//! Meshes on the device, and the layout of their vertices.

use std::cell::Cell;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use dotglade_assets::{Mesh, Topology};
use glam::{Vec3, Vec4};

use super::Gpu;
use super::arena::{Arena, Arenas, Lease, Size};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    position: [f32; 3],
    normal: [i16; 4],
    /// For the colour texture, then for the emissive one.
    uvs: [f32; 4],
    color: [u16; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Influence {
    joints: [u16; 4],
    weights: [f32; 4],
}

/// Instances, vertices, and a skinned mesh's influences.
pub(super) const VERTEX_LAYOUTS: [Option<wgpu::VertexBufferLayout>; 3] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<u32>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Uint32],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![1 => Float32x3, 2 => Snorm16x4, 3 => Float32x4, 4 => Unorm16x4],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Influence>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![5 => Uint16x4, 6 => Float32x4],
    }),
];

/// Its indices count from the start of its arena, because WebGL2 cannot offset those of a draw call.
pub(crate) struct GpuMesh {
    lease: Lease,
    has_reversed_indices: Cell<bool>,
}

impl GpuMesh {
    /// `None` if there is nothing to draw, or too much.
    pub(super) fn new(gpu: &Gpu, arenas: &mut Arenas, mesh: &Mesh) -> Option<Self> {
        let bytes = size_of_val(&mesh.indices[..]).max(mesh.positions.len() * size_of::<Vertex>());
        if mesh.indices.is_empty() || !gpu.admits_buffer(bytes, "a mesh") {
            return None;
        }
        let size =
            Size { vertices: mesh.positions.len() as u32, indices: mesh.indices.len() as u32 };
        let is_skinned = !mesh.joints.is_empty();
        // Morph targets are looked up by the vertex's number.
        let lease = match mesh.morphs.is_empty() {
            true => arenas.lease(gpu, size, is_skinned),
            false => Lease::alone(gpu, size, is_skinned),
        };
        let (arena, first) = (&lease.arena, lease.vertices.start);
        write(gpu, &arena.vertices, first, vertices(mesh));
        if let Some(buffer) = &arena.influences {
            let influence =
                |(&joints, &weights)| Influence { joints, weights: Vec4::into(weights) };
            write(gpu, buffer, first, mesh.joints.iter().zip(&mesh.weights).map(influence));
        }
        let indices = mesh.indices.iter().map(|index| first + index);
        write(gpu, &arena.indices, lease.indices.start, indices);
        Some(Self { lease, has_reversed_indices: Cell::new(false) })
    }

    pub fn arena(&self) -> &Arena {
        &self.lease.arena
    }

    /// Where its indices are in the arena.
    pub fn indices(&self) -> Range<u32> {
        self.lease.indices.clone()
    }

    /// Readies it to be wound the other way, for a mirror image. A pipeline with the other front
    /// face would do the same, but the first flip of a character would have to wait for it.
    /// Returns false for points and lines, which have no winding.
    pub fn reverse(&self, gpu: &Gpu, mesh: &Mesh) -> bool {
        let has_faces = mesh.topology == Topology::Triangles;
        if has_faces && !self.has_reversed_indices.replace(true) {
            let Lease { arena, vertices, indices } = &self.lease;
            let reversed = mesh.indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, c, b]);
            let reversed = reversed.map(|index| vertices.start + index);
            write(gpu, arena.reversed_indices(gpu), indices.start, reversed);
        }
        has_faces
    }
}

fn vertices(mesh: &Mesh) -> impl Iterator<Item = Vertex> {
    mesh.positions.iter().enumerate().map(|(k, position)| {
        let uv = mesh.uvs.get(k).copied().unwrap_or_default();
        let normal = mesh.normals.get(k).unwrap_or(&Vec3::Y).extend(0.0);
        let color = *mesh.colors.get(k).unwrap_or(&Vec4::ONE);
        Vertex {
            position: position.to_array(),
            normal: (normal * 32767.0).round().as_i16vec4().into(),
            uvs: Vec4::from((uv, mesh.emissive_uvs.get(k).copied().unwrap_or(uv))).into(),
            color: (color * 65535.0).round().as_u16vec4().into(),
        }
    })
}

fn write<T: Pod>(gpu: &Gpu, buffer: &wgpu::Buffer, first: u32, items: impl Iterator<Item = T>) {
    let offset = u64::from(first) * size_of::<T>() as u64;
    gpu.queue.write_buffer(buffer, offset, bytemuck::cast_slice(&items.collect::<Vec<_>>()));
}
