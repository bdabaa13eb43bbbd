//! Buffers that many meshes share, so that a pass goes from one to the next with nothing to bind.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::{Rc, Weak};

use range_alloc::RangeAllocator;
use wgpu::BufferUsages;

use super::Gpu;
use super::meshes::{Influence, Vertex};
use super::streams::Stream;

/// A mesh that is larger has an arena of its own.
const SHARED: Size = Size { vertices: 1 << 15, indices: 3 << 15 };

#[derive(Clone, Copy)]
pub(super) struct Size {
    pub vertices: u32,
    pub indices: u32,
}

pub(crate) struct Arena {
    pub(super) vertices: wgpu::Buffer,
    pub(super) influences: Option<wgpu::Buffer>,
    pub(super) indices: wgpu::Buffer,
    reversed_indices: OnceCell<wgpu::Buffer>,
    free_vertices: RefCell<RangeAllocator<u32>>,
    free_indices: RefCell<RangeAllocator<u32>>,
}

impl Arena {
    fn new(gpu: &Gpu, size: Size, is_skinned: bool) -> Self {
        let buffer = |usage, count: u32, each: usize| {
            Stream::new(gpu, usage, u64::from(count) * each as u64).buffer
        };
        Self {
            vertices: buffer(BufferUsages::VERTEX, size.vertices, size_of::<Vertex>()),
            influences: is_skinned
                .then(|| buffer(BufferUsages::VERTEX, size.vertices, size_of::<Influence>())),
            indices: buffer(BufferUsages::INDEX, size.indices, size_of::<u32>()),
            reversed_indices: OnceCell::new(),
            free_vertices: RangeAllocator::new(0..size.vertices).into(),
            free_indices: RangeAllocator::new(0..size.indices).into(),
        }
    }

    /// Laid out as `indices`, for triangles that are wound the other way.
    pub(super) fn reversed_indices(&self, gpu: &Gpu) -> &wgpu::Buffer {
        let make = || Stream::new(gpu, BufferUsages::INDEX, self.indices.size()).buffer;
        self.reversed_indices.get_or_init(make)
    }

    pub fn bind(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, is_reversed: bool) {
        pass.set_vertex_buffer(1, self.vertices.slice(..));
        if let Some(influences) = &self.influences {
            pass.set_vertex_buffer(2, influences.slice(..));
        }
        let indices = if is_reversed { self.reversed_indices(gpu) } else { &self.indices };
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    fn lease(self: Rc<Self>, size: Size) -> Option<Lease> {
        let vertices = self.free_vertices.borrow_mut().allocate_range(size.vertices).ok()?;
        let Ok(indices) = self.free_indices.borrow_mut().allocate_range(size.indices) else {
            self.free_vertices.borrow_mut().free_range(vertices);
            return None;
        };
        Some(Lease { arena: self, vertices, indices })
    }
}

/// One mesh's room. An arena goes with its last lease.
pub(super) struct Lease {
    pub arena: Rc<Arena>,
    pub vertices: Range<u32>,
    pub indices: Range<u32>,
}

impl Lease {
    /// Room in an arena of its own, which starts at vertex 0.
    pub fn alone(gpu: &Gpu, size: Size, is_skinned: bool) -> Self {
        Rc::new(Arena::new(gpu, size, is_skinned)).lease(size).expect("it was made to fit")
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.arena.free_vertices.borrow_mut().free_range(self.vertices.clone());
        self.arena.free_indices.borrow_mut().free_range(self.indices.clone());
    }
}

/// The arenas that are shared.
#[derive(Default)]
pub(super) struct Arenas(Vec<Weak<Arena>>);

impl Arenas {
    /// Neither part of `size` may be 0.
    pub fn lease(&mut self, gpu: &Gpu, size: Size, is_skinned: bool) -> Lease {
        if size.vertices > SHARED.vertices / 2 || size.indices > SHARED.indices / 2 {
            return Lease::alone(gpu, size, is_skinned);
        }
        self.0.retain(|arena| arena.strong_count() > 0);
        let alike = self.0.iter().filter_map(Weak::upgrade);
        let mut alike = alike.filter(|arena| arena.influences.is_some() == is_skinned);
        alike.find_map(|arena| arena.lease(size)).unwrap_or_else(|| {
            let arena = Rc::new(Arena::new(gpu, SHARED, is_skinned));
            self.0.push(Rc::downgrade(&arena));
            arena.lease(size).expect("it is empty")
        })
    }
}
