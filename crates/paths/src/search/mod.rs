//! Finds routes over one ground.

mod approach;
mod field;
mod route;

use glam::Vec3;

use crate::ground::{Ground, Scenery, Spot};
use approach::Approaches;
use field::{Field, Progress};
pub(crate) use route::Route;

/// How many goals' searches are kept for others to use.
const MOST_SEARCHES: usize = 8;

/// Where a route should lead.
#[derive(Clone, Copy)]
pub(crate) struct Wish {
    pub point: Vec3,
    /// The ground's nearest spot to it.
    pub spot: Option<Spot>,
    /// A search for a goal that is this near will do, if the rest is a straight walk.
    pub leeway: f32,
}

#[derive(Default)]
struct Search {
    /// With the ground's version, for which it holds.
    goal: Option<(Wish, u64)>,
    last_used: u64,
    field: Field,
    approaches: Approaches,
}

#[derive(Default)]
pub(crate) struct Searches {
    kept: [Search; MOST_SEARCHES],
    uses: u64,
    /// The search that ran out of work. It is kept, or it might never end.
    unfinished: Option<usize>,
    points: Vec<Vec3>,
}

impl Searches {
    /// Replaces `route`, unless `work` runs out. Then it returns false, and can be asked again.
    pub fn plan(
        &mut self,
        ground: &mut Ground,
        scenery: Scenery,
        (from, mut wish): (Spot, Wish),
        work: &mut i64,
        route: &mut Route,
    ) -> bool {
        let (mut falls_short, mut goal) = (false, wish.point);
        self.points.clear();
        while wish.spot.is_none_or(|end| ground.walk(scenery, from, end.at).is_none()) {
            let Some(index) = self.search_for(ground, scenery, wish, *work > 0) else {
                return false;
            };
            let Search { goal: Some((sought, _)), field, approaches, .. } = &mut self.kept[index]
            else {
                return false;
            };
            let leads_there =
                |patch| field.has_reached(patch) || sought.spot.is_some_and(|it| it.patch == patch);
            let approach = approaches.find(ground, scenery, from, sought.point, leads_there);
            let progress = match approach.is_shut_in {
                true => Progress::NoWay,
                false => field.find(ground, scenery, from, work, &mut self.points),
            };
            let nearest = match progress {
                Progress::Found => break,
                Progress::OutOfWork => {
                    self.unfinished = Some(index);
                    return false;
                }
                Progress::NoWay if falls_short => from,
                Progress::NoWay => {
                    (falls_short, goal) = (true, sought.point);
                    approach.nearest
                }
            };
            wish = Wish { point: nearest.at, spot: Some(nearest), leeway: 0.0 };
        }
        self.points.extend(wish.spot.map(|end| end.at));
        route.points.clone_from(&self.points);
        (route.next, route.falls_short, route.goal) = (0, falls_short, goal);
        true
    }

    fn search_for(
        &mut self,
        ground: &mut Ground,
        scenery: Scenery,
        wish: Wish,
        may_begin: bool,
    ) -> Option<usize> {
        let mut serves = |search: &Search| {
            let Some((sought, version)) = search.goal else { return false };
            version == ground.version
                && sought.point.distance(wish.point) <= wish.leeway
                && match (sought.spot, wish.spot) {
                    (Some(old), Some(new)) => ground.walk(scenery, old, new.at).is_some(),
                    (old, new) => old.is_none() && new.is_none(),
                }
        };
        let serving = (0..MOST_SEARCHES).filter(|&index| serves(&self.kept[index]));
        let index = match serving.max_by_key(|&index| self.kept[index].field.size()) {
            Some(index) => index,
            None if may_begin => {
                let spare = (0..MOST_SEARCHES).filter(|&index| Some(index) != self.unfinished);
                let index = spare.min_by_key(|&index| self.kept[index].last_used)?;
                let search = &mut self.kept[index];
                search.goal = Some((wish, ground.version));
                search.field.begin(wish.spot);
                search.approaches.clear();
                index
            }
            None => return None,
        };
        self.uses += 1;
        self.kept[index].last_used = self.uses;
        Some(index)
    }
}
