//! Where an emitter has been, for the particles that it left there.

use std::collections::VecDeque;

use glam::Affine3A;

/// Places at rising times. One that stands still has a single entry.
pub(super) struct Trail {
    places: VecDeque<(f64, Affine3A)>,
    /// When the last place was last seen to hold.
    noted: f64,
}

impl Trail {
    pub fn new(time: f64, place: Affine3A) -> Self {
        Self { places: [(time, place)].into(), noted: time }
    }

    pub fn latest(&self) -> &Affine3A {
        &self.places[self.places.len() - 1].1
    }

    /// Notes the place at `time`, and forgets what is more than `memory` seconds older.
    /// Returns whether it has moved.
    pub fn note(&mut self, time: f64, place: Affine3A, memory: f64) -> bool {
        let (since, last) = self.places[self.places.len() - 1];
        let has_moved = last != place && place.is_finite();
        if has_moved {
            if since >= time {
                self.places.pop_back();
            } else if since < self.noted && self.noted < time {
                self.places.push_back((self.noted, last));
            } else if since < self.noted {
                // It was moved between ticks, so it stood still until this very time.
                self.places.push_back((time.next_down(), last));
            }
            self.places.push_back((time, place));
        }
        self.noted = time;
        while self.places.get(1).is_some_and(|next| next.0 < time - memory) {
            self.places.pop_front();
        }
        has_moved
    }

    pub fn at(&self, time: f64) -> Affine3A {
        let next = self.places.partition_point(|(when, _)| *when <= time);
        let (since, from) = self.places[next.saturating_sub(1)];
        let Some((until, to)) = self.places.get(next).filter(|_| next > 0) else { return from };
        let share = ((time - since) / (until - since)) as f32;
        Affine3A {
            matrix3: from.matrix3 + (to.matrix3 - from.matrix3) * share,
            translation: from.translation.lerp(to.translation, share),
        }
    }

    /// How far a point within `radius` of the emitter has been from where it is now, at most.
    pub fn stray(&self, radius: f32) -> f32 {
        let now = self.latest();
        let stray = |(_, then): &(f64, Affine3A)| {
            let turn = (then.matrix3 - now.matrix3).to_cols_array();
            let turn = turn.iter().map(|part| part * part).sum::<f32>().sqrt();
            then.translation.distance(now.translation) + turn * radius
        };
        self.places.iter().rev().skip(1).map(stray).fold(0.0, f32::max)
    }
}
