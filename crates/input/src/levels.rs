//! How far down each control is, as events have told it.

use glam::Vec2;

use crate::{Control, Device, Direction};

/// More than any system hands out.
const MOST_PADS: usize = 64;
/// More clicks than this in one event would not fit an action's queue anyway.
const MOST_CLICKS: f32 = 16.0;

/// The one-way controls of one keyboard and mouse, or of one pad, that are not at rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Board(Vec<(Control, f32)>);

impl Board {
    pub fn level(&self, control: Control) -> f32 {
        self.0.iter().find(|(known, _)| *known == control).map_or(0.0, |(_, level)| *level)
    }

    fn set(&mut self, control: Control, level: f32) {
        self.0.retain(|(known, _)| *known != control);
        if level > 0.0 {
            self.0.push((control, level.min(1.0)));
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Levels {
    keyboard: Board,
    pads: Vec<(u32, Board)>,
    /// What a touchpad has scrolled toward its next whole click.
    part_click: Vec2,
}

impl Levels {
    pub fn pads(&self) -> impl ExactSizeIterator<Item = &Board> {
        self.pads.iter().map(|(_, board)| board)
    }

    /// The level on whichever pad has it farthest down.
    pub fn level(&self, control: Control) -> f32 {
        match control.device() {
            Device::Keyboard => self.keyboard.level(control),
            Device::Pad => self.pads().map(|board| board.level(control)).fold(0.0, f32::max),
        }
    }

    pub fn level_on(&self, pad: Option<u32>, control: Control) -> f32 {
        let Some(pad) = pad else { return self.keyboard.level(control) };
        let found = self.pads.iter().find(|(known, _)| *known == pad);
        found.map_or(0.0, |(_, board)| board.level(control))
    }

    /// No pad means the keyboard and mouse. A pad that speaks is connected.
    pub fn set(&mut self, pad: Option<u32>, control: Control, level: f32) {
        let board = match pad {
            Some(pad) => self.connect(pad),
            None => Some(&mut self.keyboard),
        };
        if let Some(board) = board {
            board.set(control, level);
        }
    }

    pub fn connect(&mut self, pad: u32) -> Option<&mut Board> {
        if self.pads.len() < MOST_PADS && self.pads.iter().all(|(known, _)| *known != pad) {
            self.pads.push((pad, Board::default()));
        }
        self.pads.iter_mut().find(|(known, _)| *known == pad).map(|(_, board)| board)
    }

    pub fn disconnect(&mut self, pad: u32) {
        self.pads.retain(|(known, _)| *known != pad);
    }

    pub fn let_go(&mut self) {
        self.keyboard.0.clear();
        self.pads.iter_mut().for_each(|(_, board)| board.0.clear());
        self.part_click = Vec2::ZERO;
    }

    /// The whole clicks that this turn of the wheel completes.
    pub fn turn_wheel(&mut self, turn: Vec2) -> impl Iterator<Item = Control> + use<> {
        let turned_back = (self.part_click * turn).cmplt(Vec2::ZERO);
        let total = Vec2::select(turned_back, Vec2::ZERO, self.part_click) + turn;
        self.part_click = total.fract();
        let counts = [total.y, -total.y, -total.x, total.x];
        Direction::ALL.into_iter().zip(counts).flat_map(|(direction, count)| {
            std::iter::repeat_n(Control::Wheel(direction), count.clamp(0.0, MOST_CLICKS) as usize)
        })
    }
}
