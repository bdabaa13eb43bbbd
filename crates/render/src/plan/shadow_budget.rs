//! Decides how much of the atlas each light gets.

use dotglade_assets::LightKind;

use super::atlas::{ATLAS_AREA, ATLAS_SIDE};
use super::lights::remoteness;
use super::sun_fit::CASCADES;
use crate::Viewport;
use crate::stage::lights::Light;

const SMALLEST_TILE: u32 = 64;
const LARGEST_LAMP_TILE: u32 = 1024;
/// A full atlas shrinks tiles this far. Past that, shadows would be too coarse to be worth having.
const SMALLEST_SHRUNK_TILE: u32 = 128;
/// Half the angle past which one tile is too stretched, and a spot light takes a cube.
const WIDEST_SPOT: f32 = 1.25;

/// What one light asks for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    /// Into the lights in view.
    pub light: usize,
    pub tiles: u32,
    pub size: u32,
    remoteness: f32,
}

/// The tangent of half the cone of a spot light that needs only one tile.
pub(super) fn single_tile_tangent(light: &Light) -> Option<f32> {
    match light.kind {
        LightKind::Spot { outer, .. } if outer <= WIDEST_SPOT => Some(outer.tan()),
        _ => None,
    }
}

impl Claim {
    /// `current` is the size of the light's tiles now.
    pub fn new(index: usize, light: &Light, viewport: &Viewport, current: Option<u32>) -> Self {
        let (tiles, size) = match light.kind {
            LightKind::Sun if viewport.is_perspective => (CASCADES as u32, ATLAS_SIDE / 2),
            LightKind::Sun => (1, ATLAS_SIDE),
            _ => {
                let tangent = single_tile_tangent(light);
                let nearness = viewport.distance_ahead(light.position).max(light.range / 2.0);
                let density =
                    viewport.density / if viewport.is_perspective { nearness } else { 1.0 };
                // A texel of the tile is then about a texel of the picture at the end of the range.
                let cover = 2.0 * light.range * density * tangent.unwrap_or(1.0);
                let cover = cover.clamp(SMALLEST_TILE as f32, LARGEST_LAMP_TILE as f32);
                // A light near the border between two sizes stays with the one that it has.
                let kept =
                    current.filter(|&size| (cover * 0.8..cover * 2.5).contains(&(size as f32)));
                (tangent.map_or(6, |_| 1), kept.unwrap_or((cover as u32).next_power_of_two()))
            }
        };
        Self { light: index, tiles, size, remoteness: remoteness(light, viewport) }
    }

    fn area(&self) -> u64 {
        u64::from(self.tiles * self.size * self.size)
    }
}

/// Makes the claims fit the atlas. The largest shrink first, the farthest among equals. When all
/// are small, the farthest are dropped. What is left is ordered from large to small.
pub(super) fn fit_claims(claims: &mut Vec<Claim>, sun_count: usize) {
    claims
        .sort_unstable_by(|a, b| a.remoteness.total_cmp(&b.remoteness).then(a.light.cmp(&b.light)));
    let mut total: u64 = claims.iter().map(Claim::area).sum();
    let first_sun = claims.iter().position(|claim| claim.light < sun_count);
    let mut size = ATLAS_SIDE;
    while size > SMALLEST_SHRUNK_TILE {
        for (at, claim) in claims.iter_mut().enumerate().rev() {
            // The first sun's shadow covers the whole picture, so it keeps its size.
            if total > u64::from(ATLAS_AREA) && claim.size == size && Some(at) != first_sun {
                total -= claim.area() / 4 * 3;
                claim.size /= 2;
            }
        }
        size /= 2;
    }
    while let Some(farthest) = claims.pop_if(|_| total > u64::from(ATLAS_AREA)) {
        total -= farthest.area();
    }
    claims.sort_unstable_by_key(|claim| (std::cmp::Reverse(claim.size), claim.light));
}
