//! The quick way to place what has only moved: a page at a time, for objects that are drawn just
//! where the simulation has them. It writes what `placement` would, and leaves all others to it.

use glam::{Affine3A, Vec3A};

use super::changes::Columns;
use super::index_set::slots;
use super::{RECORD_WORDS, Stage};

impl Stage {
    pub(super) fn move_rigid(&mut self, page: usize, columns: &Columns) {
        let snapped = columns.snaps.page(page).occupied() | columns.movers.page(page).occupied();
        let others = self.changes.restyled.page(page)
            | self.changes.reposed.page(page)
            | columns.poses.page(page).occupied()
            | columns.attached.page(page).occupied()
            | if self.grid.is_some() { snapped } else { 0 };
        let (places, parents) = (columns.places.page(page), columns.parents.page(page));
        for slot in slots(self.changes.pending.page(page) & !others) {
            let index = page * 64 + slot;
            let may_be_carried_off = parents.get(slot).is_some_and(|parent| {
                let parent = parent.get().index();
                self.changes.pending.contains(parent)
                    || self.objects.get(parent).is_some_and(|above| above.is_adjusted)
            });
            let Some(place) = places.get(slot).filter(|_| !may_be_carried_off) else { continue };
            let place = match columns.motion {
                Some(motion) => motion.drawn(index, place.affine()),
                None => place.affine(),
            };
            if self.move_object(index, &place).is_some() {
                self.changes.pending.remove(index);
            }
        }
    }

    /// `None` if it needs more than new matrices and bounds.
    #[inline(always)]
    fn move_object(&mut self, index: usize, place: &Affine3A) -> Option<()> {
        let object = self.objects.get(index)?;
        if object.is_adjusted | object.has_lights | object.has_mirrored_parts | object.is_hidden {
            return None;
        }
        let Some(look) = object.look().map(|look| self.looks.get(look)) else { return Some(()) };
        let before = *self.index.bounds(index)?;
        let bounds = look.reach_around(&look.bounds, place);
        let is_finite = (Vec3A::from(bounds.max) - Vec3A::from(bounds.min)).is_finite();
        if object.is_culled_by_part || look.card.is_some() || !is_finite {
            return None;
        }
        let (mut address, mut differs) = (object.records, false);
        for part in &look.parts {
            let matrix = part.rest_place.as_ref().map_or(*place, |rest| *place * *rest);
            // This part's record is left as it was, so `placement` still sees a change.
            if matrix.matrix3.determinant() < 0.0 {
                return None;
            }
            differs |= self.table.write_matrix(address, &matrix);
            address += RECORD_WORDS as u32;
        }
        self.objects_written += u32::from(differs);
        if differs || before != bounds {
            if look.casts_shadows && self.notes_casters {
                self.changed_casters.extend([before, bounds]);
            }
            self.extent.replace(Some(&before), Some(&bounds));
            self.index.set(index, bounds);
        }
        Some(())
    }
}
