//! Meshes on the device, and the layout of their vertices.

use std::cell::OnceCell;

use bytemuck::{Pod, Zeroable};
use dotglade_assets::{Mesh, Topology};
use glam::{Vec3, Vec4};
use wgpu::util::DeviceExt;

use super::Gpu;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: [f32; 3],
    normal: [i16; 4],
    /// For the colour texture, then for the emissive one.
    uvs: [f32; 4],
    color: [u16; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Influence {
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

/// Each mesh has buffers of its own, because WebGL2 cannot offset the indices of a draw call.
pub(crate) struct GpuMesh {
    vertices: wgpu::Buffer,
    influences: Option<wgpu::Buffer>,
    indices: wgpu::Buffer,
    reversed_indices: OnceCell<wgpu::Buffer>,
    pub index_count: u32,
}

impl GpuMesh {
    pub fn new(gpu: &Gpu, mesh: &Mesh) -> Self {
        let buffer = |contents: &[u8], usage| filled_buffer(gpu, contents, usage);
        let vertices = mesh.positions.iter().enumerate().map(|(k, position)| {
            let uv = mesh.uvs.get(k).copied().unwrap_or_default();
            let normal = mesh.normals.get(k).unwrap_or(&Vec3::Y).extend(0.0);
            Vertex {
                position: position.to_array(),
                normal: (normal * 32767.0).round().as_i16vec4().into(),
                uvs: Vec4::from((uv, mesh.emissive_uvs.get(k).copied().unwrap_or(uv))).into(),
                color: (*mesh.colors.get(k).unwrap_or(&Vec4::ONE) * 65535.0)
                    .round()
                    .as_u16vec4()
                    .into(),
            }
        });
        let influences = mesh.joints.iter().zip(&mesh.weights);
        let influences: Vec<_> = influences
            .map(|(&joints, &weights)| Influence { joints, weights: weights.into() })
            .collect();
        Self {
            vertices: buffer(
                bytemuck::cast_slice(&vertices.collect::<Vec<_>>()),
                wgpu::BufferUsages::VERTEX,
            ),
            influences: (!influences.is_empty())
                .then(|| buffer(bytemuck::cast_slice(&influences), wgpu::BufferUsages::VERTEX)),
            indices: buffer(bytemuck::cast_slice(&mesh.indices), wgpu::BufferUsages::INDEX),
            reversed_indices: OnceCell::new(),
            index_count: mesh.indices.len() as u32,
        }
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(1, self.vertices.slice(..));
        if let Some(influences) = &self.influences {
            pass.set_vertex_buffer(2, influences.slice(..));
        }
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    /// Winds the bound mesh the other way, for a mirror image. A pipeline with the other front face
    /// would do the same, but the first flip of a character would have to wait for it.
    pub fn bind_reversed(&self, gpu: &Gpu, mesh: &Mesh, pass: &mut wgpu::RenderPass) {
        if mesh.topology != Topology::Triangles {
            return;
        }
        let indices = self.reversed_indices.get_or_init(|| {
            let reversed: Vec<_> =
                mesh.indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b]).collect();
            filled_buffer(gpu, bytemuck::cast_slice(&reversed), wgpu::BufferUsages::INDEX)
        });
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}

fn filled_buffer(gpu: &Gpu, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    // The call below would panic.
    let contents = if gpu.admits_buffer(contents.len(), "a mesh") { contents } else { &[0; 4] };
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents,
        usage,
    })
}
