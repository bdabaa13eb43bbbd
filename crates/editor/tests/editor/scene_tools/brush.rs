//! The terrain brush.

use dotglade_outdoors::{Grass, Relief, Terrain};
use egui::{Key, Modifiers};

use super::*;

const FLAT: [&str; 6] = ["00000000"; 6];

fn entity(heights: [&str; 6]) -> String {
    let rows = heights.map(|row| format!("  \"{row}\", // a row\n")).concat();
    format!(
        "{{\"id\": \"land\", \"Transform\": {{\"position\": [2, 0, 1]}}, \"Terrain\": {{\"heights\": [\n{rows}]}}}}"
    )
}

fn open(lens: Lens, heights: [&str; 6], effect: &str, size: u32) -> Rig {
    let mut rig = lens.open(&entity(heights));
    rig.tap(Key::B);
    rig.click(effect);
    (size..3).for_each(|_| rig.tap(Key::OpenBracket));
    rig
}

fn cell(column: u8, row: u8, level: f32) -> Vec3 {
    vec3(2.0 + f32::from(column) - 3.5, level, 1.0 + f32::from(row) - 2.5)
}

/// Nothing else in the file may differ, and the terrain must have no fault.
#[track_caller]
fn assert_heights(rig: &mut Rig, lens: Lens, heights: [&str; 6]) {
    assert_eq!(rig.text(), lens.scene(&entity(heights)));
    assert_eq!(rig.session().findings(), []);
}

fn kinds(rig: &mut Rig, row: u32) -> String {
    let terrain = get::<Terrain>(rig, "land");
    (0..8).map(|column| terrain.kind(glam::uvec2(column, row)).unwrap()).collect()
}

#[test]
fn a_stroke_raises_one_terrace_in_one_step_and_touches_only_its_rows() {
    let lens = Lens::Orthographic;
    let mut rig = open(lens, FLAT, "Raise", 3);
    let before = rig.text();
    rig.press(lens.at(&rig, cell(2, 2, 0.0)));
    rig.move_to(lens.at(&rig, cell(5, 2, 0.0)));
    rig.release(lens.at(&rig, cell(3, 2, 0.0)));
    assert_heights(
        &mut rig,
        lens,
        ["00000000", "01111110", "01111110", "01111110", "00000000", "00000000"],
    );
    assert_one_step(&mut rig, &before);
}

#[test]
fn shift_lowers_down_to_a_gap_which_can_be_filled_again() {
    let lens = Lens::Orthographic;
    let mut rig = open(lens, FLAT, "Raise", 1);
    rig.hold(Modifiers::SHIFT);
    lens.drag(&mut rig, cell(6, 5, 0.0), cell(12, 5, 0.0));
    assert_heights(
        &mut rig,
        lens,
        ["00000000", "00000000", "00000000", "00000000", "00000000", "000000.."],
    );
    rig.hold(Modifiers::NONE);
    lens.drag(&mut rig, cell(7, 5, 0.0) + vec3(0.3, 0.0, 0.3), cell(5, 5, 0.0));
    assert_heights(&mut rig, lens, FLAT);
}

#[test]
fn flattening_spreads_the_level_where_it_began() {
    let (lens, rest) = (Lens::Perspective, "00000000");
    let mut rig = open(lens, ["22013000", rest, rest, rest, rest, rest], "Flatten", 1);
    lens.drag(&mut rig, cell(0, 0, 2.0), cell(5, 0, 2.0));
    assert_heights(&mut rig, lens, ["22222200", rest, rest, rest, rest, rest]);
}

#[test]
fn a_slope_joins_two_levels_and_never_leaves_a_fault() {
    let (lens, step) = (Lens::Orthographic, "11100000");
    let mut rig = open(lens, [step; 6], "Slope", 3);
    lens.drag(&mut rig, cell(6, 2, 0.0), cell(5, 2, 0.0));
    assert_heights(&mut rig, lens, [step; 6]);
    lens.drag(&mut rig, cell(5, 2, 0.0), cell(3, 2, 0.0));
    let ramp = "111---00";
    assert_heights(&mut rig, lens, [step, ramp, ramp, ramp, step, step]);

    // A slope that loses its foot gets another.
    rig.click("Lower");
    (0..2).for_each(|_| rig.tap(Key::OpenBracket));
    lens.click(&mut rig, cell(6, 1, 0.0));
    assert_heights(&mut rig, lens, [step, "111--0.0", ramp, ramp, step, step]);

    let mut rig =
        open(lens, ["11111111", "11111111", FLAT[0], FLAT[0], FLAT[0], FLAT[0]], "Slope", 1);
    lens.click(&mut rig, cell(4, 2, 0.0) + Vec3::Z * 0.2);
    assert_eq!(get::<Terrain>(&mut rig, "land").relief(glam::uvec2(4, 2)), Some(Relief::SlopeZ));
}

#[test]
fn kinds_are_painted_and_grass_is_sown_and_mown() {
    let lens = Lens::Orthographic;
    let mut rig = open(lens, FLAT, "Paint", 1);
    rig.click("Sand (:)");
    lens.drag(&mut rig, cell(1, 4, 0.0), cell(6, 4, 0.0));
    assert_eq!([kinds(&mut rig, 3), kinds(&mut rig, 4)], ["........", ".::::::."]);

    let before = rig.text();
    rig.click("Sow");
    lens.drag(&mut rig, cell(3, 4, 0.0), cell(4, 4, 0.0));
    assert_eq!(kinds(&mut rig, 4), ".::..::.");
    assert_eq!(get::<Grass>(&mut rig, "land"), Grass::default());
    assert_one_step(&mut rig, &before);

    rig.hold(Modifiers::SHIFT);
    lens.drag(&mut rig, cell(0, 4, 0.0), cell(3, 4, 0.0));
    assert_eq!(kinds(&mut rig, 4), "_::_.::.");
    assert_eq!(get::<Terrain>(&mut rig, "land").legend["_"].grass, Some(0.0));
    assert_eq!(rig.session().findings(), []);
}

#[test]
fn a_scene_with_no_terrain_is_offered_one_and_any_body_can_be_sown() {
    let lens = Lens::Orthographic;
    let mut rig =
        lens.open(r#"{"id": "hill", "Transform": {"scale": 4}, "Shape": {"kind": "sphere"}}"#);
    rig.click("Terrain brush (B)");
    rig.click("Sow");
    lens.click(&mut rig, Vec3::ZERO);
    assert_eq!(get::<Grass>(&mut rig, "hill"), Grass::default());

    rig.click("Add a terrain");
    rig.click("Raise");
    lens.click(&mut rig, vec3(6.5, 0.0, 0.5));
    assert_eq!(get::<Terrain>(&mut rig, "terrain").height_at(glam::vec2(6.5, 0.5)), Some(1.0));
}
