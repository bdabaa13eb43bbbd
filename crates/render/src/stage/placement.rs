//! Decides where an entity is drawn, and writes that to the table and the spatial index.
//!
//! That is its interpolated world transform, unless it or an ancestor is adjusted: snapped to the
//! grid, held to a stepped facing, or attached to a joint. Adjustments never reach a `Transform`.

use dotglade_assets::Aabb;
use dotglade_ecs::{Entity, World};
use dotglade_sim::Posed;
use glam::{Affine3A, Vec2, Vec3};

use super::batch::{SolePart, bucket_of};
use super::changes::Columns;
use super::geometry::write_pose;
use super::lights::Light;
use super::looks::{Look, Looks, MANY_PARTS, place_in_model};
use super::{MIRRORED, RECORD_WORDS, SNAPPED, Stage};

/// The nodes and morph weights that an entity is drawn with.
#[derive(Clone, Copy)]
pub(super) struct DrawnPose<'a> {
    pub nodes: &'a [Affine3A],
    pub weights: &'a [f32],
    pub is_rest: bool,
}

impl<'a> DrawnPose<'a> {
    /// A pose for another model, as there is for a moment after a reload, counts as none.
    #[inline]
    pub fn of(looks: &'a Looks, look: &Look, posed: Option<&'a Posed>) -> Self {
        let geometry = &looks.geometries[look.geometry];
        let (nodes, weights) = (&geometry.rest_nodes, &geometry.rest_weights);
        match posed.filter(|posed| {
            posed.nodes.len() == nodes.len() && posed.weights.len() == weights.len()
        }) {
            Some(posed) => Self { nodes: &posed.nodes, weights: &posed.weights, is_rest: false },
            None => Self { nodes, weights, is_rest: true },
        }
    }
}

/// What an entity keeps while it has a pose of its own.
pub(super) struct OwnPose {
    address: u32,
    length: usize,
    /// In the model's space.
    bounds: Aabb,
}

impl Stage {
    /// Where an entity is drawn, as of the last sync.
    pub(super) fn drawn_place(&self, index: usize, columns: &Columns) -> Affine3A {
        match self.objects.get(index).is_some_and(|object| object.is_adjusted) {
            true => self.adjusted[&(index as u32)],
            false => columns.interpolated(index),
        }
    }

    /// Where the body of an entity at `place` is drawn. That is elsewhere only for a billboard.
    #[inline]
    fn body_place(&self, look: u32, place: Affine3A) -> Affine3A {
        match (&self.looks.get(look).card, &self.facing) {
            (Some(card), Some(facing)) => card.matrix(&place, facing, self.grid.as_ref()),
            _ => place,
        }
    }

    /// Where a point on an entity is drawn, as the whole texel of the picture that is drawn, border
    /// included. In a pan it moves exactly as the picture does.
    pub fn texel_of(&self, world: &World, entity: Entity, offset: Vec3) -> Option<Vec2> {
        let index = entity.index();
        let is_hidden = self.objects.get(index).is_some_and(|object| object.is_hidden);
        let origin = Vec3::from(self.drawn_place(index, &Columns::of(world)).translation);
        let point = self.grid.map_or(origin + offset, |grid| grid.snap(origin + offset));
        let texel = self.viewport.world_to_texels(point).round();
        (world.contains(entity)
            && !is_hidden
            && self.viewport.distance_ahead(point) > 0.0
            && texel.is_finite())
        .then_some(texel)
    }

    /// The parent must be up to date.
    #[inline]
    pub(super) fn place(&mut self, index: usize, columns: &Columns, pose_may_differ: bool) {
        let place = self.adjust(index, columns);
        let object = self.objects[index];
        if object.has_lights {
            self.place_lights(index, &place, columns);
        }
        match object.look().filter(|_| !object.is_hidden) {
            Some(look) => self.place_body(
                index,
                look,
                &self.body_place(look, place),
                columns,
                pose_may_differ,
            ),
            None => self.withdraw(index),
        }
    }

    #[inline]
    fn adjust(&mut self, index: usize, columns: &Columns) -> Affine3A {
        let mut place = columns.interpolated(index);
        let (mut is_adjusted, mut is_snapped) = (false, false);
        if let Some(parent) = columns.links.parent(index) {
            let joint = self.joint_under(index, parent, columns);
            let above = self.objects.get(parent).copied().unwrap_or_default();
            if above.is_adjusted || joint.is_some() {
                let own = || {
                    columns.locals.get(index).map_or(Affine3A::IDENTITY, |local| local.to_affine())
                };
                let between_ticks =
                    columns.motion.map(|_| columns.interpolated(parent).inverse() * place);
                let local = match joint {
                    Some(joint) => joint * own(),
                    None => between_ticks.filter(Affine3A::is_finite).unwrap_or_else(own),
                };
                place = self.drawn_place(parent, columns) * local;
                (is_adjusted, is_snapped) = (true, above.is_snapped);
            }
        }
        if let Some(facing) = columns.poses.get(index).and_then(|posed| posed.facing) {
            (place.matrix3, is_adjusted) = (facing, true);
        }
        if let Some(grid) = &self.grid
            && columns
                .snaps
                .get(index)
                .map_or(columns.movers.get(index).is_some(), |snap| snap.enabled)
        {
            place.translation = grid.snap(place.translation.into()).into();
            (is_adjusted, is_snapped) = (true, true);
        }
        let object = &mut self.objects[index];
        if is_adjusted {
            self.adjusted.insert(index as u32, place);
        } else if object.is_adjusted {
            self.adjusted.remove(&(index as u32));
        }
        (object.is_adjusted, object.is_snapped) = (is_adjusted, is_snapped);
        place
    }

    fn joint_under(&self, index: usize, parent: usize, columns: &Columns) -> Option<Affine3A> {
        let node = columns.attached.get(index)?.node;
        let look = self.looks.get(self.objects.get(parent)?.look()?);
        DrawnPose::of(&self.looks, look, columns.poses.get(parent)).nodes.get(node).copied()
    }

    fn place_lights(&mut self, index: usize, place: &Affine3A, columns: &Columns) {
        let own = [
            columns.suns.get(index).map(|sun| Light::sun(sun, place)),
            columns.points.get(index).map(|lamp| Light::point(lamp, place)),
            columns.spots.get(index).map(|spot| Light::spot(spot, place)),
        ];
        for (light, component) in own.iter().zip(["Sun", "PointLight", "SpotLight"]) {
            if light.is_some_and(|light| !light.is_finite()) {
                let cause = "it does not shine, because its place or a number is NaN or infinite";
                self.complain(columns, index, component, cause.to_owned());
            }
        }
        let look = self.objects[index].look().map(|look| self.looks.get(look));
        let in_model = look.into_iter().flat_map(|look| {
            let nodes = DrawnPose::of(&self.looks, look, columns.poses.get(index)).nodes;
            let lights = look.lights.iter().map(|&light| &look.model.lights[light]);
            lights.map(move |light| Light::of_model(light, &(*place * nodes[light.node])))
        });
        let holder = if look.is_some() { Some(index) } else { columns.links.parent(index) };
        let lights = own.into_iter().flatten().chain(in_model);
        self.lights.set(index, lights.map(|light| Light { holder, ..light }));
    }

    #[inline]
    fn place_body(
        &mut self,
        index: usize,
        id: u32,
        place: &Affine3A,
        columns: &Columns,
        pose_may_differ: bool,
    ) {
        let posed = columns.poses.get(index);
        let pose_differs = pose_may_differ && self.store_pose(index, id, posed);
        let look = self.looks.get(id);
        let pose = DrawnPose::of(&self.looks, look, posed);
        let (pose_address, local_bounds) = match pose.is_rest {
            true => (self.looks.geometries[look.geometry].rest_pose, look.bounds),
            false => self
                .own_poses
                .get(&(index as u32))
                .map(|own| (own.address, own.bounds))
                .unwrap_or_default(),
        };
        let in_world = |local: &Aabb| look.reach_around(local, place);
        let bounds = in_world(&local_bounds);
        if !(bounds.max - bounds.min).is_finite() {
            if !local_bounds.is_empty() {
                let cause = "it is not drawn, because its place is NaN or infinite".to_owned();
                self.complain(columns, index, "Transform", cause);
            }
            return self.withdraw(index);
        }

        let object = &mut self.objects[index];
        let flags = u32::from(object.outline) | if object.is_snapped { SNAPPED } else { 0 };
        let (mut shape_differs, mut info_differs) = (pose_differs, false);
        object.has_mirrored_parts = false;
        for (address, part) in (object.records..).step_by(RECORD_WORDS).zip(&look.parts) {
            let in_model = match pose.is_rest {
                true => part.rest_place,
                false => place_in_model(&look.model.parts[part.part], pose.nodes),
            };
            let matrix = in_model.map_or(*place, |in_model| *place * in_model);
            let is_mirrored = matrix.matrix3.determinant() < 0.0;
            object.has_mirrored_parts |= is_mirrored;
            let info = [
                part.block,
                object.group,
                pose_address,
                flags | if is_mirrored { MIRRORED } else { 0 },
            ];
            let differs = self.table.write_record(address, &matrix, info);
            (shape_differs, info_differs) = (shape_differs | differs.0, info_differs | differs.1);
        }
        self.objects_written += u32::from(shape_differs || info_differs);
        self.sole_parts[index] = match &look.parts[..] {
            [part] => SolePart {
                bucket: bucket_of(part.batch, object.has_mirrored_parts),
                record: object.records,
            },
            _ => SolePart::NONE,
        };

        let before = self.index.bounds(index).copied();
        if !shape_differs && before == Some(bounds) {
            return;
        }
        if look.parts.len() > MANY_PARTS {
            let parts = look.parts.iter().map(|part| &look.model.parts[part.part]);
            let boxes = self.part_bounds.entry(index as u32).or_default();
            boxes.clear();
            boxes.extend(
                parts.map(|part| in_world(&look.model.part_bounds(part, pose.nodes, pose.weights))),
            );
            object.is_culled_by_part = true;
        }
        if look.casts_shadows && self.notes_casters {
            self.changed_casters.extend(before.into_iter().chain([bounds]));
        }
        self.extent.replace(before.as_ref(), Some(&bounds));
        self.index.set(index, bounds);
    }

    /// Returns whether the drawn pose differs from the last.
    fn store_pose(&mut self, index: usize, look: u32, posed: Option<&Posed>) -> bool {
        let look = self.looks.get(look);
        let pose = DrawnPose::of(&self.looks, look, posed);
        if pose.is_rest {
            return self.drop_pose(index);
        }
        write_pose(&look.model, pose.nodes, pose.weights, &mut self.pose_words);
        let length = self.pose_words.len();
        let own = self.own_poses.entry(index as u32).or_insert_with(|| OwnPose {
            address: self.table.allocate(length),
            length,
            bounds: Aabb::EMPTY,
        });
        let boxes = look.parts.iter().map(|part| {
            look.model.part_bounds(&look.model.parts[part.part], pose.nodes, pose.weights)
        });
        let was_at_rest = own.bounds.is_empty();
        own.bounds = boxes.fold(Aabb::EMPTY, |all, bounds| all.union(&bounds));
        self.table.write(own.address, &self.pose_words) || was_at_rest
    }

    fn drop_pose(&mut self, index: usize) -> bool {
        let own = self.own_poses.remove(&(index as u32));
        own.map(|own| self.table.free(own.address, own.length)).is_some()
    }

    /// Stops drawing an entity, until it is placed again.
    pub(super) fn withdraw(&mut self, index: usize) {
        self.drop_pose(index);
        let Some(bounds) = self.index.bounds(index).copied() else { return };
        let object = &mut self.objects[index];
        if self.notes_casters
            && object.look().is_some_and(|look| self.looks.get(look).casts_shadows)
        {
            self.changed_casters.push(bounds);
        }
        if std::mem::take(&mut object.is_culled_by_part) {
            self.part_bounds.remove(&(index as u32));
        }
        self.extent.replace(Some(&bounds), None);
        self.index.remove(index);
    }
}
