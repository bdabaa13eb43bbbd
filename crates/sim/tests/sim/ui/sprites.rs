use std::f32::consts::TAU;

use dotglade_sim::{Canvas, FlipBook, SpriteFill};
use glam::Vec4;

use super::raster::{BLANK, Drawing};
use super::*;

/// A window that one sprite of a 64 × 64 image fills.
fn shown(width: f32, height: f32, sprite: Sprite) -> Drawing {
    let mut page = Page::new(width, height, 1.0);
    page.add_image("art.png", 64, 64);
    page.world.spawn((UiNode::filling(), sprite));
    page.draw()
}

/// A part of the image with other pixels all round it.
fn region(width: f32, height: f32) -> Sprite {
    Sprite::new("art.png").with_region(Vec4::new(10.0, 20.0, width, height))
}

fn panel() -> Sprite {
    region(12.0, 12.0).with_slice(Vec4::new(3.0, 4.0, 5.0, 4.0))
}

/// The source pixel that a nine-slice shows at `at`, with borders `near` and `far` of 12 pixels.
fn sliced(at: u32, length: u32, near: u32, far: u32, tile: bool) -> u32 {
    match at {
        _ if at < near => at,
        _ if at >= length - far => 12 - (length - at),
        _ if tile => near + (at - near) % (12 - near - far),
        _ => near + (2 * (at - near) + 1) * (12 - near - far) / (2 * (length - near - far)),
    }
}

#[test]
fn regions_frames_flips_and_tint() {
    shown(8.0, 6.0, region(8.0, 6.0)).assert_is(|x, y| numbered(10 + x, 20 + y));
    let frame = region(12.0, 8.0).with_sheet(3, 2).with_frame(5 + 6);
    shown(4.0, 4.0, frame.clone()).assert_is(|x, y| numbered(18 + x, 24 + y));
    shown(4.0, 4.0, frame.clone().with_flip_x(true)).assert_is(|x, y| numbered(21 - x, 24 + y));
    shown(4.0, 4.0, frame.with_flip_y(true).with_color(GREEN))
        .assert_is(|_, y| [0, 27 - y as u8, 0, 255]);
}

#[test]
fn an_unscaled_sprite_is_texel_for_texel_wherever_it_stands() {
    for step in 0..20 {
        let mut page = Page::new(20.0, 20.0, 1.0);
        page.add_image("art.png", 7, 5);
        page.world.spawn((
            UiNode::default().at(step as f32 * 0.1, step as f32 * -0.25),
            Sprite::new("art.png"),
        ));
        let drawing = page.draw();
        let [left, top, ..] = drawing.extent();
        assert_eq!(drawing.inked().count(), 35);
        assert!(drawing.inked().all(|(x, y, pixel)| pixel == numbered(x - left, y - top)));
    }
}

#[test]
fn a_nine_slice_stretches_or_tiles_between_its_borders() {
    for tile in [false, true] {
        let (width, height) = if tile { (31, 22) } else { (32, 20) };
        let expected =
            |x, y| numbered(10 + sliced(x, width, 3, 5, tile), 20 + sliced(y, height, 4, 4, tile));
        let draw = |sprite: Sprite| shown(width as f32, height as f32, sprite.with_tile(tile));
        draw(panel()).assert_is(expected);
        if !tile {
            draw(panel().with_flip_x(true)).assert_is(|x, y| expected(width - 1 - x, y));
        }
    }
    shown(19.0, 9.0, region(8.0, 6.0).with_tile(true))
        .assert_is(|x, y| numbered(10 + x % 8, 20 + y % 6));
}

#[test]
fn an_enlarged_nine_slice_has_no_seams() {
    for unit in [4.0, 2.7] {
        let mut page = Page::new(160.0, 120.0, unit);
        page.add_image("art.png", 64, 64);
        page.world.spawn((UiNode::new(30.3, 21.7).at(0.4, 0.1), Canvas::WINDOW, panel()));
        let drawing = page.draw();
        let [left, top, right, bottom] = drawing.extent();
        assert_eq!(drawing.inked().count() as u32, (right - left) * (bottom - top));
        assert_eq!(drawing.coats.iter().max(), Some(&1));
        assert!(
            drawing.inked().all(|(.., [x, y, ..])| (10..22).contains(&x) && (20..32).contains(&y))
        );
    }
}

#[test]
fn borders_without_room_lose_their_inner_pixels() {
    let columns = [0, 1, 10, 11];
    shown(4.0, 12.0, panel()).assert_is(|x, y| numbered(10 + columns[x as usize], 20 + y));
    let all_border = shown(30.0, 30.0, region(12.0, 12.0).with_slice(Vec4::splat(50.0)));
    assert_eq!(all_border.inked().count(), 900);
}

#[test]
fn a_fill_from_any_side_clips_and_never_squashes() {
    for sprite in [region(50.0, 20.0), panel(), panel().with_tile(true), plain()] {
        let whole = shown(100.0, 100.0, sprite.clone());
        for kept in [0, 3, 47, 100] {
            let sides: [(_, _, &dyn Fn(u32, u32) -> u32); 4] = [
                (SpriteFill::Horizontal, false, &|x, _| x),
                (SpriteFill::Horizontal, true, &|x, _| 99 - x),
                (SpriteFill::Vertical, false, &|_, y| 99 - y),
                (SpriteFill::Vertical, true, &|_, y| y),
            ];
            for (fill, reverse, depth) in sides {
                let part =
                    sprite.clone().with_fill(fill, kept as f32 / 100.0).with_reverse(reverse);
                let expected = |x, y| if depth(x, y) < kept { whole.at(x, y) } else { BLANK };
                shown(100.0, 100.0, part).assert_is(expected);
            }
        }
    }
}

#[test]
fn a_radial_fill_clips_with_any_start_direction_and_arc() {
    let mut rng = fastrand::Rng::with_seed(3);
    for sprite in [region(40.0, 30.0), panel(), plain()] {
        let whole = shown(40.0, 30.0, sprite.clone());
        for round in 0..12 {
            let (start, reverse) = (rng.f32() * 720.0 - 360.0, round % 2 == 1);
            let (amount, arc) =
                if round < 2 { (1.0, 360.0) } else { (rng.f32(), rng.f32() * 360.0) };
            let part = sprite.clone().with_fill(SpriteFill::Radial, amount).with_reverse(reverse);
            shown(40.0, 30.0, part.with_fill_start(start).with_fill_arc(arc)).assert_is(|x, y| {
                let past = (x as f32 - 19.5).atan2(14.5 - y as f32) / TAU * 360.0 - start;
                let past = if reverse { -past } else { past }.rem_euclid(360.0);
                if past <= amount * arc { whole.at(x, y) } else { BLANK }
            });
        }
    }
}

#[test]
fn a_fill_turns_and_mirrors_with_its_node() {
    for fill in [SpriteFill::Horizontal, SpriteFill::Radial] {
        let sprite = region(20.0, 20.0).with_fill(fill, 0.3);
        let upright = shown(20.0, 20.0, sprite.clone());
        let mut page = Page::new(20.0, 20.0, 1.0);
        page.add_image("art.png", 64, 64);
        let node = page.world.spawn((UiNode::filling().with_rotation(90.0), sprite));
        page.draw().assert_is(|x, y| upright.at(y, 19 - x));
        *page.edit(node) = UiNode::filling().with_scale(Vec2::new(-1.0, 1.0));
        page.draw().assert_is(|x, y| upright.at(19 - x, y));
    }
}

#[test]
fn a_missing_image_is_the_placeholder_until_it_comes() {
    let mut page = Page::new(32.0, 32.0, 1.0);
    let node = page.world.spawn((UiNode::default().pinned(0.0, 0.0), region(5.0, 6.0)));
    assert_eq!(page.draw().at(0, 0), [255, 0, 255, 255]);
    assert!(page.assets.take_problems().to_string().contains("art.png"));
    page.add_image("art.png", 64, 64);
    assert_eq!(page.draw().at(0, 0), numbered(10, 20));
    assert_eq!(page.edges(node), [0.0, 0.0, 5.0, 6.0]);
}

#[test]
fn flip_books_loop_or_stop() {
    let mut page = Page::new(8.0, 8.0, 1.0);
    let sheet = || Sprite::new("art.png").with_sheet(4, 2);
    let looping = page.world.spawn((sheet(), FlipBook::new(12.0).with_frames(2, 3)));
    let once =
        page.world.spawn((sheet(), FlipBook::new(12.0).with_frames(5, 0).with_looping(false)));
    let frames = (0..5).map(|_| {
        (0..5).for_each(|_| page.ui.animate(&mut page.world, 1.0 / 60.0));
        [looping, once].map(|entity| page.world.get::<Sprite>(entity).unwrap().frame)
    });
    assert_eq!(frames.collect::<Vec<_>>(), [[3, 6], [4, 7], [2, 7], [3, 7], [4, 7]]);
    page.edit::<FlipBook>(once).played = 0.0;
    page.ui.animate(&mut page.world, 0.0);
    assert_eq!(page.world.get::<Sprite>(once).unwrap().frame, 5);
}
