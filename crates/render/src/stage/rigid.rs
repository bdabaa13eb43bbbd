//! The quick way to place what has only moved: a page at a time, for objects that are drawn just
//! where the simulation has them. It writes what `placement` would, and leaves all others to it.

use dotglade_ecs::indices;
use dotglade_sim::Rows;
use glam::{Affine3A, Vec3A};

use super::changes::Columns;
use super::looks::LookPart;
use super::table::Table;
use super::{RECORD_WORDS, Stage};

impl Stage {
    #[inline(always)]
    pub(super) fn move_rigid(&mut self, page: usize, columns: &Columns) {
        let snapped = columns.snaps.page(page).occupied() | columns.movers.page(page).occupied();
        let others = self.changes.restyled.page(page)
            | self.changes.reposed.page(page)
            | columns.poses.page(page).occupied()
            | columns.attached.page(page).occupied()
            | if self.grid.is_some() { snapped } else { 0 };
        let (places, parents) = (columns.places.page(page), columns.parents.page(page));
        let mut placed = 0;
        for slot in indices(0, self.changes.pending.page(page) & !others) {
            let index = page * 64 + slot;
            if let Some(parent) = parents.get(slot).map(|parent| parent.get().index()) {
                self.changes.pending.remove_page(page, placed);
                let is_adjusted = self.objects.get(parent).is_some_and(|above| above.is_adjusted);
                if is_adjusted || self.changes.pending.contains(parent) {
                    continue;
                }
            }
            let Some(place) = places.get(slot) else { continue };
            let place = match columns.motion {
                Some(motion) => Rows::of_affine(&motion.drawn(index, place.affine())),
                None => place.rows(),
            };
            placed |= u64::from(self.move_object(index, place).is_some()) << slot;
        }
        self.changes.pending.remove_page(page, placed);
    }

    /// `None` if it needs more than new matrices and bounds.
    #[inline(always)]
    fn move_object(&mut self, index: usize, rows: Rows) -> Option<()> {
        let object = self.objects.get(index)?;
        if object.is_adjusted | object.has_lights | object.has_mirrored_parts | object.is_hidden {
            return None;
        }
        let Some(look) = object.look().map(|look| self.looks.get(look)) else { return Some(()) };
        let (local, before) = (look.rigid_box?, *self.index.bounds(index)?);
        let place = rows.to_affine();
        let bounds = look.reach_around_centred(local, &place);
        if !(Vec3A::from(bounds.max) - Vec3A::from(bounds.min)).is_finite() {
            return None;
        }
        let differs = match &look.parts[..] {
            [LookPart { rest_place: None, .. }] => {
                write_part(&mut self.table, object.records, &place, rows)?
            }
            parts => write_parts(&mut self.table, object.records, parts, rows)?,
        };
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

/// Whether the record differed. That of a mirrored part is left as it was, so that `placement` still
/// sees a change.
#[inline(always)]
fn write_part(table: &mut Table, record: u32, matrix: &Affine3A, rows: Rows) -> Option<bool> {
    (matrix.matrix3.determinant() >= 0.0).then(|| table.write_matrix(record, rows))
}

#[inline(never)]
fn write_parts(table: &mut Table, first: u32, parts: &[LookPart], rows: Rows) -> Option<bool> {
    let place = rows.to_affine();
    let mut records = (first..).step_by(RECORD_WORDS).zip(parts);
    records.try_fold(false, |differs, (record, part)| {
        let matrix = part.rest_place.as_ref().map_or(place, |rest| place * *rest);
        Some(write_part(table, record, &matrix, Rows::of_affine(&matrix))? | differs)
    })
}
