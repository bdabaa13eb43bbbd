//! Takes in the few things outdoors that belong to the whole scene, anew in each frame.

use dotglade_ecs::{Column, Component};
use dotglade_outdoors::{Clouds, LightShafts, ParticleSprite, ParticleSprites, Walker, Wind};
use dotglade_sim::Player;
use glam::{Vec3, Vec4};

use crate::stage::changes::Columns;
use crate::stage::{HOLDS_NAN, Stage, holds_nan};

#[derive(Default)]
pub(crate) struct Sky {
    pub wind: Wind,
    /// Each with the index of its sun's entity.
    pub clouds: Option<(u32, Clouds)>,
    pub shafts: Option<(u32, LightShafts)>,
    /// The place and radius of each thing that bends grass.
    pub walkers: Vec<Vec4>,
    pub particles: Vec<ParticleSprite>,
    pub may_have_particles: bool,
}

impl Stage {
    pub(in crate::stage) fn sync_sky(&mut self, columns: &Columns) {
        let world = columns.world;
        let is_on_sun = |index| columns.suns.get(index).is_some();
        let wind = self.first_sound(world.column::<Wind>(), "Wind", columns, |_| true);
        self.sky.wind = wind.map(|(_, wind)| wind).unwrap_or_default();
        self.sky.clouds = self.first_sound(world.column(), "Clouds", columns, is_on_sun);
        self.sky.shafts = self.first_sound(world.column(), "LightShafts", columns, is_on_sun);

        let sprites = world.resource::<ParticleSprites>();
        self.sky.may_have_particles = sprites.is_some();
        self.sky.particles.clear();
        self.sky.particles.extend(sprites.into_iter().flat_map(|sprites| &sprites.0));

        let mut walkers = std::mem::take(&mut self.sky.walkers);
        walkers.clear();
        if !columns.grass.is_empty() {
            let marked = world.column::<Walker>();
            let players = world.column::<Player>().iter().map(|(index, _)| index);
            let players = players.filter(|&index| marked.get(index).is_none());
            let all = (marked.iter().map(|(index, walker)| (index, *walker)))
                .chain(players.map(|index| (index, Walker::default())));
            let placed = all.filter(|&(index, _)| self.is_shown(index)).map(|(index, walker)| {
                Vec3::from(self.drawn_place(index, columns).translation).extend(walker.radius)
            });
            walkers.extend(placed.filter(|walker| walker.is_finite() && walker.w > 0.0));
        }
        self.sky.walkers = walkers;
    }

    fn is_shown(&self, index: usize) -> bool {
        self.objects.get(index).is_none_or(|object| !object.is_hidden)
    }

    fn first_sound<T: Component + Copy + PartialEq>(
        &mut self,
        column: &Column<T>,
        name: &'static str,
        columns: &Columns,
        counts: impl Fn(usize) -> bool,
    ) -> Option<(u32, T)> {
        let (index, found) =
            column.iter().find(|&(index, _)| counts(index) && self.is_shown(index))?;
        if holds_nan(found) {
            self.complain(columns, index, name, HOLDS_NAN.to_owned());
            return None;
        }
        Some((index as u32, *found))
    }
}
