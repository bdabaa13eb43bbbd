//! Sets of components that are added together.

use crate::{Component, Entity, World};

/// A component, `()`, or a tuple of up to twelve bundles.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component or a tuple of components",
    note = "put `#[derive(Component)]` on a type of your own"
)]
pub trait Bundle: sealed::AddTo + Send + Sync + 'static {}

pub(crate) mod sealed {
    use crate::{Entity, World};

    pub trait AddTo {
        /// `entity` is alive.
        fn add_to(self, world: &mut World, entity: Entity);
    }
}

impl<T: Component> Bundle for T {}

impl<T: Component> sealed::AddTo for T {
    fn add_to(self, world: &mut World, entity: Entity) {
        world.insert_one(entity, self);
    }
}

impl Bundle for () {}

impl sealed::AddTo for () {
    fn add_to(self, _: &mut World, _: Entity) {}
}

macro_rules! tuple_bundle {
    ($($name:ident $place:tt),+) => {
        impl<$($name: Bundle),+> Bundle for ($($name,)+) {}

        impl<$($name: Bundle),+> sealed::AddTo for ($($name,)+) {
            fn add_to(self, world: &mut World, entity: Entity) {
                $(self.$place.add_to(world, entity);)+
            }
        }
    };
}

/// Calls a macro for tuples of every length from one to twelve.
macro_rules! for_each_tuple {
    ($implement:ident) => {
        for_each_tuple!(
            $implement [] A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10, L 11,
        );
    };
    ($implement:ident [$($done:tt)*]) => {};
    ($implement:ident [$($done:tt)*] $name:ident $place:tt, $($rest:tt)*) => {
        $implement!($($done)* $name $place);
        for_each_tuple!($implement [$($done)* $name $place,] $($rest)*);
    };
}
pub(crate) use for_each_tuple;

for_each_tuple!(tuple_bundle);
