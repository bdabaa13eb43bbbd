//! The sums of a sweep, for any processor.

use dotglade_ecs::ColumnPage;
use glam::{Vec3A, Vec4};

use super::{Rows, Transform, WorldTransform};

/// A page of local transforms as matrices. Neighbouring slots lie side by side, for wide writes.
#[repr(align(32))]
pub(super) struct Locals {
    pub rows: [[Vec4; 64]; 3],
    pub positions: [Vec3A; 64],
}

impl Locals {
    pub const ZERO: Self = Self { rows: [[Vec4::ZERO; 64]; 3], positions: [Vec3A::ZERO; 64] };

    #[inline(always)]
    pub fn rows(&self, slot: usize) -> Rows {
        Rows([self.rows[0][slot], self.rows[1][slot], self.rows[2][slot]])
    }
}

/// A way to do the sums. Each gives the same numbers, bit for bit, so replays agree everywhere.
pub(super) trait Compose: Copy {
    /// A world transform, while it is in registers.
    type Held;

    /// Sets the slots of `locals` that are filled in `transforms`.
    #[inline(always)]
    fn fill(self, locals: &mut Locals, transforms: &ColumnPage<Transform>) {
        for (slot, transform) in transforms.iter() {
            let Rows([x, y, z]) = Rows::of_transform(transform);
            (locals.rows[0][slot], locals.rows[1][slot], locals.rows[2][slot]) = (x, y, z);
            locals.positions[slot] = transform.position.into();
        }
    }

    /// Where a slot is with no parent.
    fn root(self, locals: &Locals, slot: usize) -> Self::Held;

    /// Where it is below `parent`.
    fn child(self, locals: &Locals, slot: usize, parent: &WorldTransform) -> Self::Held;

    /// Returns whether the place in the world has changed, and whether the local position has.
    fn replace(self, old: &mut WorldTransform, new: Self::Held) -> (bool, bool);
}

/// Through glam, four numbers at a time.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Compose for Portable {
    type Held = WorldTransform;

    #[inline(always)]
    fn root(self, locals: &Locals, slot: usize) -> WorldTransform {
        WorldTransform { rows: locals.rows(slot), local_position: locals.positions[slot] }
    }

    #[inline(always)]
    fn child(self, locals: &Locals, slot: usize, parent: &WorldTransform) -> WorldTransform {
        WorldTransform { rows: parent.rows.carry(locals.rows(slot)), ..self.root(locals, slot) }
    }

    #[inline(always)]
    fn replace(self, old: &mut WorldTransform, new: WorldTransform) -> (bool, bool) {
        let changes = (old.rows != new.rows, old.local_position != new.local_position);
        *old = new;
        changes
    }
}
