//! The parts that each widget is made of, for its value and its state.

use dotglade_ecs::{Entity, World};
use glam::Vec2;

use super::caret::Caret;
use super::kind::Kind;
use super::parts::Part;
use super::scrolling::Bar;
use super::sheet::{CELL, Piece, State};
use super::{Button, Choice, Panel, Skin, Slider, TextField, Toggle};
use crate::ui::{Sprite, SpriteFill, TextAlign, UiNode};

/// The slots of the parts that others need to find.
const BODY: usize = 0;
pub(super) const CAPTION: usize = 1;
pub(super) const TYPED: usize = 2;
pub(super) const SCROLL_BAR: usize = 2;
/// What typed text is cut off at, or a list's rim.
const FRAME: usize = 1;

const SIDE: f32 = CELL as f32;
/// From either end of a slider to the middle of its knob.
pub(super) const KNOB_REACH: f32 = 4.0;
/// How much of a choice's left end steps back.
pub(super) const ARROW_WIDTH: f32 = SIDE;
/// Between a text field's sides and its text.
pub(super) const TEXT_MARGIN: f32 = 4.0;
pub(super) const BAR_WIDTH: f32 = 9.0;
/// Between a list's top or bottom and its bar.
pub(super) const BAR_MARGIN: f32 = 2.0;

/// What a look depends on besides the widget's own component.
pub(super) struct Mood<'a> {
    pub skin: &'a Skin,
    pub state: State,
    /// Which of a choice's arrows the pointer would press, as -1 or 1.
    pub arrow: Option<i8>,
    pub caret: Option<&'a Caret>,
}

pub(super) fn parts(world: &World, entity: Entity, kind: Kind, mood: &Mood) -> Option<Vec<Part>> {
    Some(match kind {
        Kind::Button => button(world.get(entity)?, mood),
        Kind::Toggle => toggle(world.get(entity)?, mood),
        Kind::Slider => slider(world.get(entity)?, mood),
        Kind::Choice => choice(world.get(entity)?, mood),
        Kind::TextField => text_field(world.get(entity)?, mood),
        Kind::ScrollList => scroll_list(Bar::of(world, entity), mood),
        Kind::Panel => panel(world.get(entity)?, mood),
    })
}

/// Fills the parent, short of each side.
fn inset(left: f32, top: f32, right: f32, bottom: f32) -> UiNode {
    let size = -Vec2::new(left + right, top + bottom);
    UiNode::filling().with_pivot(Vec2::ZERO).at(left, top).with_size(size)
}

/// One cell of the sheet, halfway down its parent.
fn cell(anchor: f32) -> UiNode {
    UiNode::new(SIDE, SIDE).pinned(anchor, 0.5)
}

fn panel(panel: &Panel, mood: &Mood) -> Vec<Part> {
    let piece = if panel.sunken { Piece::Well } else { Piece::Panel };
    vec![Part::body().showing(mood.skin.sprite(piece, State::Normal))]
}

fn button(button: &Button, &Mood { skin, state, .. }: &Mood) -> Vec<Part> {
    let sink = f32::from(state == State::Pressed);
    vec![
        Part::body().showing(skin.sprite(Piece::Button, state)),
        Part::inside(BODY, inset(2.0, 1.0 + sink, 2.0, 1.0 - sink).with_clip(true))
            .saying(skin.text(&button.label, state)),
    ]
}

fn toggle(toggle: &Toggle, &Mood { skin, state, .. }: &Mood) -> Vec<Part> {
    let piece = if toggle.on { Piece::ToggleOn } else { Piece::ToggleOff };
    let sink = f32::from(state == State::Pressed);
    vec![
        Part::body(),
        Part::inside(BODY, inset(SIDE + 1.0, 0.0, 0.0, 0.0))
            .saying(skin.text(&toggle.label, state).with_align(TextAlign::Left)),
        Part::inside(BODY, cell(0.0).at(0.0, sink)).showing(skin.sprite(piece, state)),
    ]
}

fn slider(slider: &Slider, &Mood { skin, state, .. }: &Mood) -> Vec<Part> {
    let share = slider.share();
    let track = UiNode::new(0.0, SIDE).with_anchors(Vec2::new(0.0, 0.5), Vec2::new(1.0, 0.5));
    let knob = cell(share).with_pivot(Vec2::splat(0.5)).at(KNOB_REACH * (1.0 - 2.0 * share), 0.0);
    let fill = skin.sprite(Piece::Fill, state).with_fill(SpriteFill::Horizontal, share);
    vec![
        Part::body(),
        Part::inside(BODY, track).showing(skin.sprite(Piece::Track, state)),
        Part::inside(BODY, track).showing(fill),
        Part::inside(BODY, knob).showing(skin.sprite(Piece::Knob, state)),
    ]
}

fn choice(choice: &Choice, &Mood { skin, state, arrow, .. }: &Mood) -> Vec<Part> {
    let arrow_state = |way| match state {
        _ if arrow.is_none_or(|arrow| arrow == way) => state,
        State::Hover => State::Normal,
        State::Pressed => State::Focused,
        _ => state,
    };
    vec![
        Part::body().showing(skin.sprite(Piece::Well, state)),
        Part::inside(BODY, inset(11.0, 1.0, 11.0, 1.0).with_clip(true))
            .saying(skin.text(choice.option().unwrap_or_default(), state)),
        Part::inside(BODY, cell(0.0)).showing(skin.sprite(Piece::Earlier, arrow_state(-1))),
        Part::inside(BODY, cell(1.0)).showing(skin.sprite(Piece::Later, arrow_state(1))),
    ]
}

fn text_field(field: &TextField, &Mood { skin, state, caret, .. }: &Mood) -> Vec<Part> {
    let ink = if state == State::Disabled { state } else { State::Normal };
    // A space is as long as a line break, so the caret's offsets hold.
    let text = skin.text(&field.text.replace(['\n', '\r'], " "), ink).with_align(TextAlign::Left);
    let hint = skin.text(&field.placeholder, State::Disabled).with_align(TextAlign::Left);
    let (x, scroll) = caret.map_or((0.0, 0.0), |caret| (caret.x, caret.scroll));
    let bar = UiNode::new(1.0, skin.size.round()).pinned(0.0, 0.5).at(1.0 + x - scroll, 0.0);
    let window = inset(TEXT_MARGIN - 1.0, 1.0, TEXT_MARGIN - 1.0, 1.0).with_clip(true);
    vec![
        Part::body().showing(skin.sprite(Piece::Well, state)),
        Part::inside(BODY, window),
        Part::inside(FRAME, inset(1.0 - scroll, 0.0, scroll, 0.0)).saying(text),
        Part::inside(FRAME, inset(1.0, 0.0, 0.0, 0.0)).saying(hint).shown_if(field.text.is_empty()),
        Part::inside(FRAME, bar)
            .showing(Sprite::solid(skin.focus_color))
            .shown_if(caret.is_some_and(Caret::is_lit)),
    ]
}

fn scroll_list(bar: Option<Bar>, &Mood { skin, state, .. }: &Mood) -> Vec<Part> {
    let frame = if matches!(state, State::Hover | State::Pressed) { State::Normal } else { state };
    let rim = Part::inside(BODY, UiNode::filling().with_order(i32::MAX));
    let strip = UiNode::new(BAR_WIDTH, 0.0).with_anchors(Vec2::X, Vec2::ONE).with_pivot(Vec2::X);
    let (top, length) = bar.map_or((0.0, 0.0), |bar| (bar.thumb_top(), bar.thumb_length()));
    let thumb = UiNode::new(SIDE, length).pinned(1.0, 0.0).at(-1.0, top);
    vec![
        Part::body().showing(skin.sprite(Piece::Well, frame)),
        Part { parent: None, ..rim }.showing(skin.sprite(Piece::Rim, frame)),
        Part::inside(FRAME, strip).taking_the_pointer().shown_if(bar.is_some()),
        Part::inside(SCROLL_BAR, thumb).showing(skin.sprite(Piece::Thumb, state)),
    ]
}
