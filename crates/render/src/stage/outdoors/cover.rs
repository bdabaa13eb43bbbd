//! What `Grass`, `Leaves` or `Water` lays over a mesh, and the block of the table that holds it.
//!
//! ```text
//! plants: | patches, contrast | eight petal colours | a word for each sprite | their pixels |
//! water:  | deep colour, depth | shallows, bands | foam | refraction, reflection, ripples, glints |
//! ```

use std::ops::Range;
use std::sync::Arc;

use dotglade_assets::{AssetPath, Assets, Color, Texture};
use dotglade_outdoors::{Grass, Leaves, Water};
use glam::{Vec3, Vec4};

use super::sprite_art::{self, Art};
use crate::stage::batch::{Role, Serial};
use crate::stage::looks::{Complain, or_placeholder};
use crate::stage::table::{Table, Word, floats};
use crate::stage::watched::Watched;

const MAX_PETALS: usize = 8;
const MAX_SPRITES: usize = 16;
pub(crate) const MAX_SPRITE_SIDE: u32 = 32;

/// The top byte of a sprite's pixel, as `foliage.wgsl` reads it.
const TINTS_ROOT: u32 = 1 << 24;
const KEEPS_COLOR: u32 = 2 << 24;
const TINTS_PETAL: u32 = 3 << 24;

const LAKE: Color = Color::hex(0x35789f);

/// How sprites are scattered.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sowing {
    /// Between neighbours, in a sprite's pixels.
    pub spacing: f32,
    /// The least that a face's normal must point up. Leaves grow on every face.
    pub least_up: Option<f32>,
    pub accents: f32,
    pub flowers: f32,
    pub petals: u32,
    pub seed: u32,
}

/// Floats are held as their bits, so that it can be part of a key.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct CoverKey {
    pub role: Role,
    settings: Vec<Word>,
    /// Density, slope, accents and flowers.
    amounts: Word,
    petals: u32,
    seed: u32,
    has_needles: bool,
    sprites: Vec<Watched<Texture>>,
    flower_sprites: Vec<Watched<Texture>>,
    mask: Option<Watched<Texture>>,
}

fn watch(paths: &[AssetPath], assets: &mut Assets) -> Vec<Watched<Texture>> {
    paths.iter().take(MAX_SPRITES).map(|path| Watched::load(assets, path)).collect()
}

impl CoverKey {
    fn plants(role: Role, [patches, contrast]: [f32; 2], petals: &[Color]) -> Self {
        let petal = |k| floats(petals.get(k).unwrap_or(&Color::WHITE).to_linear());
        let tones = floats(Vec4::new(patches, contrast, 0.0, 0.0).clamp(Vec4::ZERO, Vec4::ONE));
        Self {
            role,
            settings: [tones].into_iter().chain((0..MAX_PETALS).map(petal)).collect(),
            petals: petals.len().clamp(1, MAX_PETALS) as u32,
            ..Self::default()
        }
    }

    pub fn grass(grass: &Grass, assets: &mut Assets) -> Self {
        // The ground's own shader draws the patches, and it does not know the mask.
        let patches = if grass.mask.is_some() { 0.0 } else { grass.patches };
        Self {
            amounts: floats([grass.density, grass.max_slope, grass.accents, grass.flowers]),
            seed: grass.seed,
            sprites: watch(&grass.sprites, assets),
            flower_sprites: watch(&grass.flower_sprites, assets),
            mask: grass.mask.as_ref().map(|path| Watched::load(assets, path)),
            ..Self::plants(Role::Grass, [patches, grass.contrast], &grass.flower_colors)
        }
    }

    pub fn leaves(leaves: &Leaves, has_needles: bool, assets: &mut Assets) -> Self {
        Self {
            amounts: floats([leaves.density, 0.0, 0.0, leaves.flowers]),
            has_needles,
            sprites: watch(&leaves.sprites, assets),
            ..Self::plants(Role::Leaves, [0.0, leaves.contrast], &leaves.flower_colors)
        }
    }

    /// `painted` is the colour of the entity's material.
    pub fn water(water: &Water, painted: Color) -> Self {
        let painted = Some(painted.with_alpha(1.0)).filter(|&color| color != Color::WHITE);
        let deep = water.color.or(painted).unwrap_or(LAKE);
        let shallows = water.shallows.unwrap_or_else(|| {
            let seen = Vec3::from_slice(&deep.to_array());
            let lighter = seen * 1.1 + Vec3::new(0.14, 0.5, 0.1) * seen.max_element();
            let [r, g, b] = lighter.min(Vec3::ONE).into();
            Color::rgb(r, g, b)
        });
        let with = |color: Color, number| floats(color.to_linear().with_w(number));
        let motion = Vec4::new(water.refraction, water.reflection, water.ripples, water.glints);
        let settings = vec![
            with(deep, water.depth.max(1e-3)),
            with(shallows, water.bands.max(1).into()),
            floats(water.foam.to_linear()),
            floats(motion.clamp(Vec4::ZERO, Vec4::new(3.0, 1.0, 1.0, 1.0))),
        ];
        Self { role: Role::Water, settings, ..Self::default() }
    }

    fn images(&self) -> impl Iterator<Item = &Watched<Texture>> {
        self.sprites.iter().chain(&self.flower_sprites).chain(&self.mask)
    }

    pub fn is_stale(&self, assets: &Assets) -> bool {
        self.images().any(|image| image.is_stale(assets))
    }

    /// Plain sprites, accents and flowers.
    fn sheet(&self, complain: &mut dyn FnMut(String)) -> [Vec<Sprite>; 3] {
        let mut either = |images: &[Watched<Texture>], kind, art: &[Art]| match images {
            [] => art.iter().map(|art| Sprite::of_art(art)).collect(),
            _ => images.iter().map(|image| Sprite::of_image(image, kind, complain)).collect(),
        };
        let (plain, flowers) = match self.role {
            Role::Grass => (sprite_art::TUFTS, sprite_art::FLOWERS),
            Role::Leaves if self.has_needles => (sprite_art::NEEDLES, sprite_art::BLOSSOMS),
            Role::Leaves => (sprite_art::LEAVES, sprite_art::BLOSSOMS),
            Role::Plain | Role::Water => return Default::default(),
        };
        let plain: Vec<_> = either(&self.sprites, TINTS_ROOT, plain);
        let accents = match self.role == Role::Grass && self.sprites.is_empty() {
            true => either(&[], TINTS_ROOT, sprite_art::ACCENTS),
            false => plain.clone(),
        };
        [plain, accents, either(&self.flower_sprites, KEEPS_COLOR, flowers)]
    }
}

/// Its rows run from the bottom up.
#[derive(Clone)]
struct Sprite {
    size: [u32; 2],
    pixels: Vec<u32>,
}

impl Sprite {
    fn of_art(art: Art) -> Self {
        let pixel = |letter| match letter {
            b'#' => TINTS_ROOT | 0xffffff,
            b'+' => TINTS_ROOT | u32::from_le_bytes([170, 196, 210, 0]),
            b'o' => TINTS_PETAL | 0xffffff,
            b'*' => KEEPS_COLOR | u32::from_le_bytes([240, 168, 56, 0]),
            _ => 0,
        };
        let pixels = art.iter().rev().flat_map(|row| row.bytes()).map(pixel).collect();
        Self { size: [art[0].len() as u32, art.len() as u32], pixels }
    }

    fn of_image(file: &Watched<Texture>, kind: u32, complain: &mut dyn FnMut(String)) -> Self {
        let image = or_placeholder(file);
        let size = [image.width, image.height].map(|side| side.min(MAX_SPRITE_SIDE));
        if file.value.is_some() && size != [image.width, image.height] {
            complain(format!(
                "\"{}\" is {} × {}, and a sprite may be {MAX_SPRITE_SIDE} pixels a side at most",
                file.path(),
                image.width,
                image.height,
            ));
        }
        let rows = image.levels[0].as_chunks::<4>().0.chunks(image.width as usize);
        let pixels = rows.rev().take(size[1] as usize).flat_map(|row| &row[..size[0] as usize]);
        let pixel = |&[r, g, b, a]: &[u8; 4]| match a < 128 {
            true => 0,
            false => kind | u32::from_le_bytes([r, g, b, 0]),
        };
        Self { size, pixels: pixels.map(pixel).collect() }
    }
}

pub(crate) struct Cover {
    pub role: Role,
    pub address: u32,
    length: usize,
    pub serial: Serial,
    pub sowing: Sowing,
    /// The numbers of its plain sprites, its accents and its flowers.
    pub sprites: [Range<u32>; 3],
    pub longest_side: u32,
    pub mask: Option<Arc<Texture>>,
    pub reflects: bool,
}

impl Cover {
    pub fn new(key: &CoverKey, table: &mut Table, complain: Complain) -> Self {
        let is_grass = key.role == Role::Grass;
        let mut complain = |cause| complain(if is_grass { "Grass" } else { "Leaves" }, cause);
        if key.images().any(|image| image.path().as_str().is_empty()) {
            complain("one of its paths is empty".to_owned());
        }
        let sheet = key.sheet(&mut complain);
        let mut count = 0;
        let sprites = sheet.each_ref().map(|kind| {
            count += kind.len() as u32;
            count - kind.len() as u32..count
        });
        let mut block = key.settings.clone();
        block.resize(block.len() + count as usize, [0; 4]);
        for (number, Sprite { size, pixels }) in sheet.iter().flatten().enumerate() {
            block[key.settings.len() + number] = [block.len() as u32, size[0], size[1], 0];
            let word = |four: &[u32]| std::array::from_fn(|k| four.get(k).copied().unwrap_or(0));
            block.extend(pixels.chunks(4).map(word));
        }

        let [density, slope, accents, flowers] = key.amounts.map(f32::from_bits);
        // The ground is seen aslant, which packs its tufts closer in the picture.
        let full_spacing = if is_grass { 6.2 } else { 4.9 };
        Self {
            role: key.role,
            address: table.store(&block),
            length: block.len(),
            serial: Serial::next(),
            sowing: Sowing {
                spacing: full_spacing / density.clamp(0.0, 4.0).sqrt(),
                least_up: is_grass.then(|| slope.clamp(0.0, 85.0).to_radians().cos() - 1e-4),
                accents,
                flowers,
                petals: key.petals,
                seed: key.seed,
            },
            sprites,
            longest_side: sheet.iter().flatten().flat_map(|sprite| sprite.size).max().unwrap_or(0),
            mask: key.mask.as_ref().and_then(|mask| mask.value.clone()),
            reflects: key.role == Role::Water && f32::from_bits(key.settings[3][1]) > 0.0,
        }
    }

    pub fn free(self, table: &mut Table) {
        table.free(self.address, self.length);
    }
}
