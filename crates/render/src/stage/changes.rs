//! Works out which entities the stage must look at again.

use dotglade_ecs::{Column, Component, Hierarchy, IndexSet, Parent, Stamp, World};
use dotglade_outdoors::{Birthmark, Clouds, Grass, Leaves, LightShafts, Tree, Water};
use dotglade_sim::{
    Attached, Billboard, Camera, Complaint, Fog, Hidden, Material, Model, Motion, Mover, Outline,
    PointLight, Posed, SeeThrough, Shape, Snap, SpotLight, Sprite, Sun, Transform, Transient,
    WorldTransform,
};

/// Every column that the stage reads, looked up once a frame.
pub(super) struct Columns<'w> {
    pub world: &'w World,
    pub links: Hierarchy<'w>,
    pub motion: Option<&'w Motion>,
    pub parents: &'w Column<Parent>,
    pub places: &'w Column<WorldTransform>,
    pub locals: &'w Column<Transform>,
    pub shapes: &'w Column<Shape>,
    pub models: &'w Column<Model>,
    pub billboards: &'w Column<Billboard>,
    pub sprites: &'w Column<Sprite>,
    pub materials: &'w Column<Material>,
    pub hidden: &'w Column<Hidden>,
    pub outlines: &'w Column<Outline>,
    pub see_through: &'w Column<SeeThrough>,
    pub snaps: &'w Column<Snap>,
    pub movers: &'w Column<Mover>,
    pub poses: &'w Column<Posed>,
    pub attached: &'w Column<Attached>,
    pub suns: &'w Column<Sun>,
    pub points: &'w Column<PointLight>,
    pub spots: &'w Column<SpotLight>,
    pub birthmarks: &'w Column<Birthmark>,
    pub grass: &'w Column<Grass>,
    pub leaves: &'w Column<Leaves>,
    pub trees: &'w Column<Tree>,
    pub waters: &'w Column<Water>,
    pub transients: &'w Column<Transient>,
}

impl<'w> Columns<'w> {
    pub fn of(world: &'w World) -> Self {
        Self {
            world,
            links: world.hierarchy(),
            motion: world.resource::<Motion>().filter(|motion| motion.is_between_ticks()),
            parents: world.column(),
            places: world.column(),
            locals: world.column(),
            shapes: world.column(),
            models: world.column(),
            billboards: world.column(),
            sprites: world.column(),
            materials: world.column(),
            hidden: world.column(),
            outlines: world.column(),
            see_through: world.column(),
            snaps: world.column(),
            movers: world.column(),
            poses: world.column(),
            attached: world.column(),
            suns: world.column(),
            points: world.column(),
            spots: world.column(),
            birthmarks: world.column(),
            grass: world.column(),
            leaves: world.column(),
            trees: world.column(),
            waters: world.column(),
            transients: world.column(),
        }
    }

    /// Where the simulation has an entity at this frame's time.
    #[inline]
    pub fn interpolated(&self, index: usize) -> glam::Affine3A {
        let place = self.places.get(index).map_or(glam::Affine3A::IDENTITY, WorldTransform::affine);
        self.motion.map_or(place, |motion| motion.drawn(index, place))
    }
}

#[derive(Default)]
pub(super) struct Changes {
    /// Every entity that needs any work.
    pub pending: IndexSet,
    /// Those that need more than a new place.
    pub restyled: IndexSet,
    pub reposed: IndexSet,
    /// Those whose whole subtree is in `restyled` already.
    restyled_below: IndexSet,
    /// Those whose whole subtree is in `pending` already.
    pending_below: IndexSet,
    /// The pages and slots of those that the last frame drew between two ticks.
    between_ticks: Vec<(usize, u64)>,
}

impl Changes {
    pub fn gather(&mut self, columns: &Columns, since: Stamp, grid_changed: bool) {
        let Self { pending, restyled, reposed, restyled_below, pending_below, .. } = self;
        for set in [pending, restyled, reposed, restyled_below, pending_below] {
            set.clear();
        }
        let (world, links) = (columns.world, columns.links);

        // Descendants inherit what these decide.
        for index in touched::<Parent>(world, since)
            .chain(touched::<Hidden>(world, since))
            .chain(touched::<Outline>(world, since))
            .chain(touched::<Shape>(world, since))
            .chain(touched::<Model>(world, since))
            .chain(touched::<SeeThrough>(world, since))
            .chain(touched::<Billboard>(world, since))
            .chain(touched::<Tree>(world, since))
            .chain(touched::<Grass>(world, since))
            .chain(touched::<Transient>(world, since))
            .chain(
                touched::<Sprite>(world, since)
                    .filter(|&index| columns.billboards.get(index).is_some()),
            )
        {
            walk_once(links, index, &mut self.restyled_below, |below| {
                self.pending.insert(below);
                self.restyled.insert(below);
            });
        }
        touched::<Material>(world, since)
            .chain(touched::<Leaves>(world, since))
            .chain(touched::<Water>(world, since))
            .chain(touched::<Sun>(world, since))
            .chain(touched::<PointLight>(world, since))
            .chain(touched::<SpotLight>(world, since))
            .for_each(|index| self.restyle(index));

        // These move what is drawn, descendants included, without moving any transform.
        let snapped =
            || columns.movers.iter().map(|(i, _)| i).chain(columns.snaps.iter().map(|(i, _)| i));
        for index in touched::<Mover>(world, since)
            .chain(touched::<Snap>(world, since))
            .chain(touched::<Posed>(world, since))
            .chain(touched::<Attached>(world, since))
            .chain(grid_changed.then(snapped).into_iter().flatten())
        {
            walk_once(links, index, &mut self.pending_below, |below| {
                self.pending.insert(below);
            });
        }

        for index in touched::<Posed>(world, since) {
            self.reposed.insert(index);
        }

        let moved = columns.places.touched_pages_since(since);
        for (page, slots) in moved.chain(self.between_ticks.drain(..)) {
            self.pending.insert_page(page, slots);
        }
        for (page, slots) in columns.motion.into_iter().flat_map(Motion::moving_pages) {
            self.pending.insert_page(page, slots);
            self.between_ticks.push((page, slots));
        }
    }

    pub fn restyle(&mut self, index: usize) {
        self.pending.insert(index);
        self.restyled.insert(index);
    }

    /// For an entity whose model was reloaded: what is attached to it may move.
    pub fn restyle_subtree(&mut self, links: Hierarchy, index: usize) {
        self.restyle(index);
        walk_once(links, index, &mut self.pending_below, |below| {
            self.pending.insert(below);
        });
    }
}

/// Components that would silently do nothing by themselves.
pub(super) fn lacking_companions(world: &World, since: Stamp) -> impl Iterator<Item = Complaint> {
    fn lacking<T: Component, Needed: Component>(
        world: &World,
        since: Stamp,
        [component, needed]: [&'static str; 2],
    ) -> impl Iterator<Item = Complaint> {
        touched::<T>(world, since)
            .filter_map(|index| world.entity_at(index))
            .filter(|&entity| {
                world.get::<T>(entity).is_some() && world.get::<Needed>(entity).is_none()
            })
            .map(move |entity| Complaint {
                entity,
                component,
                cause: format!("it needs a {needed} on the same entity"),
            })
    }
    lacking::<Fog, Camera>(world, since, ["Fog", "Camera"])
        .chain(lacking::<Billboard, Sprite>(world, since, ["Billboard", "Sprite"]))
        .chain(lacking::<Clouds, Sun>(world, since, ["Clouds", "Sun"]))
        .chain(lacking::<LightShafts, Sun>(world, since, ["LightShafts", "Sun"]))
}

fn touched<T: Component>(world: &World, since: Stamp) -> impl Iterator<Item = usize> {
    world.column::<T>().touched_since(since)
}

/// Visits a subtree, less the subtrees that an earlier walk has put in `walked`.
fn walk_once(links: Hierarchy, root: usize, walked: &mut IndexSet, mut visit: impl FnMut(usize)) {
    let mut next = Some(root);
    while let Some(index) = next {
        next = if walked.insert(index) {
            visit(index);
            links.next_in_subtree(root, index)
        } else {
            links.next_outside(root, index)
        };
    }
}
