//! Hands out square tiles of the shadow atlas. A free tile is quartered until it is the size that
//! is wanted, and four free quarters join again.

use std::collections::BTreeSet;

/// The side of a layer, which every device allows.
pub(crate) const ATLAS_SIDE: u32 = 2048;
/// GL takes an array of 1, 6 or 12 layers for another kind of texture, and reads zeros from it.
pub(crate) const ATLAS_LAYERS: u32 = 4;
pub(super) const ATLAS_AREA: u32 = ATLAS_SIDE * ATLAS_SIDE * ATLAS_LAYERS;

/// Ordered so that the first tile of at least some size is the best fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tile {
    pub size: u32,
    pub layer: u32,
    pub y: u32,
    pub x: u32,
}

impl Tile {
    fn quarters(self) -> [Tile; 4] {
        let size = self.size / 2;
        [0, 1, 2, 3].map(|k| Tile {
            size,
            x: self.x + k % 2 * size,
            y: self.y + k / 2 * size,
            ..self
        })
    }
}

pub(super) struct Atlas {
    free: BTreeSet<Tile>,
}

impl Default for Atlas {
    fn default() -> Self {
        Self {
            free: (0..ATLAS_LAYERS)
                .map(|layer| Tile { size: ATLAS_SIDE, layer, x: 0, y: 0 })
                .collect(),
        }
    }
}

impl Atlas {
    /// `size` is a power of two.
    pub fn take(&mut self, size: u32) -> Option<Tile> {
        let mut tile = *self.free.range(Tile { size, layer: 0, x: 0, y: 0 }..).next()?;
        self.free.remove(&tile);
        while tile.size > size {
            let [first, others @ ..] = tile.quarters();
            self.free.extend(others);
            tile = first;
        }
        Some(tile)
    }

    pub fn give_back(&mut self, tile: Tile) {
        self.free.insert(tile);
        let size = tile.size * 2;
        let whole = Tile { size, x: tile.x / size * size, y: tile.y / size * size, ..tile };
        if size <= ATLAS_SIDE && whole.quarters().iter().all(|quarter| self.free.contains(quarter))
        {
            for quarter in whole.quarters() {
                self.free.remove(&quarter);
            }
            self.give_back(whole);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_never_overlap_and_all_space_comes_back() {
        let mut rng = fastrand::Rng::with_seed(5);
        let (mut atlas, mut held) = (Atlas::default(), Vec::<Tile>::new());
        for _ in 0..2000 {
            if rng.u8(..5) < 2 && !held.is_empty() {
                atlas.give_back(held.swap_remove(rng.usize(..held.len())));
            } else if let Some(new) = atlas.take(64 << rng.u32(..5)) {
                let apart = |a: &Tile, b: &Tile| a.x + a.size <= b.x || a.y + a.size <= b.y;
                assert!(new.x + new.size <= ATLAS_SIDE && new.y + new.size <= ATLAS_SIDE);
                assert!(
                    held.iter()
                        .all(|old| old.layer != new.layer || apart(old, &new) || apart(&new, old))
                );
                held.push(new);
            }
        }
        held.into_iter().for_each(|tile| atlas.give_back(tile));
        assert_eq!(atlas.free, Atlas::default().free);
    }
}
