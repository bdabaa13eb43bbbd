//! The layout of a skin's sheet, and the default one: a column for each state, a row for each piece.

use std::sync::LazyLock;

use dotglade_assets::{AssetPath, Color, Texture};
use glam::Vec4;

/// Where the default sheet is kept among the assets.
pub(super) static DEFAULT_SHEET: LazyLock<AssetPath> = LazyLock::new(|| "dotglade:skin".into());
/// The side of a cell, in the sheet's pixels and in UI units.
pub(super) const CELL: u32 = 16;
/// The nine-slice borders of the pieces that stretch.
pub(super) const BORDER: f32 = 6.0;
pub(super) const WIDTH: u32 = CELL * STATES.len() as u32;
pub(super) const HEIGHT: u32 = CELL * PIECES.len() as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Normal,
    Hover,
    Pressed,
    Focused,
    Disabled,
}

const STATES: [State; 5] =
    [State::Normal, State::Hover, State::Pressed, State::Focused, State::Disabled];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Button,
    Panel,
    Well,
    /// The well's edge alone, which covers what scrolls under it.
    Rim,
    ToggleOff,
    ToggleOn,
    Track,
    Fill,
    Knob,
    Earlier,
    Later,
    Thumb,
}

const PIECES: [Piece; 12] = {
    use Piece::*;
    [Button, Panel, Well, Rim, ToggleOff, ToggleOn, Track, Fill, Knob, Earlier, Later, Thumb]
};

/// The pieces in order, four to a band. `ink` says what the letters mean.
const ART: &str = "
..eeeeeeeeeeee.. ..oooooooooooo.. .eeeeeeeeeeeeee. .eeeeeeeeeeeeee.
.ehhlllllllllle. .ohhllllllllllo. eessssssssssssee ee............ee
ehlfffffffffffle ohqppppppppppqqo eswwwwwwwwwwwwse e..............e
elffffffffffffme olphlpppppphlpro ewwwwwwwwwwwwwwe e..............e
elffffffffffffme olplqpppppplqpro ewwwwwwwwwwwwwwe e..............e
elffffffffffffme oqprrpppppprrpro ewwwwwwwwwwwwwwe e..............e
elffffffffffffme oqppppppppppppro ewwwwwwwwwwwwwwe e..............e
elffffffffffffme oqppppppppppppro ewwwwwwwwwwwwwwe e..............e
elffffffffffffme oqppppppppppppro ewwwwwwwwwwwwwwe e..............e
elffffffffffffme oqppppppppppppro ewwwwwwwwwwwwwwe e..............e
elffffffffffffme oqphlpppppphlpro ewwwwwwwwwwwwwwe e..............e
elffffffffffffme oqplqpppppplqpro ewwwwwwwwwwwwwwe e..............e
edmffffffffffmde orppppppppppppro ewwwwwwwwwwwwwwe e..............e
edddddddddddddde owrrrrrrrrrrrrwo eewwwwwwwwwwwwee ee............ee
.edddddddddddde. .owwwwwwwwwwwwo. qeeeeeeeeeeeeeeq qeeeeeeeeeeeeeeq
..eeeeeeeeeeee.. ..oooooooooooo.. .qqqqqqqqqqqqqq. .qqqqqqqqqqqqqq.

................ ................ ................ ................
................ ................ ................ ................
.eeeeeeeeeee.... .ggggggggggg.... ................ ................
eesssssssssee... ggbbaaaaaaagg... ................ ................
eswwwwwwwwwse... gbaaaaaaaaacg... ................ ................
ewwwwwwwwwwwe... gaaaaaaaaoacg... .oooooooooooooo. .oooooooooooooo.
ewwwwwwwwwwwe... gaaaaaaaooacg... oosssssssssssso. oobbbbbbbbbbbbo.
ewwwwwwwwwwwe... gaaoaaaooaacg... owwwwwwwwwwwwwwo oaaaaaaaaaaaaaao
ewwwwwwwwwwwe... gaaooaooaaacg... oowwwwwwwwwwwwoo ooccccccccccccoo
ewwwwwwwwwwwe... gaaaoooaaaacg... qooooooooooooooq qooooooooooooooq
ewwwwwwwwwwwe... gaaaaoaaaaacg... .qqqqqqqqqqqqqq. .qqqqqqqqqqqqqq.
ewwwwwwwwwwwe... gaaaaaaaaaccg... ................ ................
eewwwwwwwwwee... ggcccccccccgg... ................ ................
qeeeeeeeeeeeq... qgggggggggggq... ................ ................
.qqqqqqqqqqq.... .qqqqqqqqqqq.... ................ ................
................ ................ ................ ................

................ ................ ................ .........eeeee..
.....eeeeee..... ................ ................ ........ehhllle.
....eiihhhhe.... ................ ................ ........ehlllme.
....eihhhhle.... ................ ................ ........ellllme.
....ehhhhhle.... ........t....... .......t........ ........ellllme.
....ehllllle.... .......tt....... .......tt....... ........ellllme.
....ehhhhhle.... ......ttt....... .......ttt...... ........ellllme.
....ehllllle.... .....tttt....... .......tttt..... ........ellllme.
....ehhhhhle.... .....uttt....... .......tttu..... ........ellllme.
....ehhhhhle.... ......utt....... .......ttu...... ........ellllme.
....ehhhhlle.... .......ut....... .......tu....... ........ellllme.
....emmmmmme.... ........u....... .......u........ ........ellllme.
....emmmmmme.... ................ ................ ........ellllme.
.....eeeeee..... ................ ................ ........elllmme.
................ ................ ................ ........emmmmme.
................ ................ ................ .........eeeee..
";

const NIGHT: u32 = 0x15122b;
/// From the darkest to the lightest, growing less violet as they rise.
const VIOLETS: [u32; 10] = [
    0x191632, 0x211d40, 0x2a2650, 0x353061, 0x433e78, 0x524e8f, 0x6461a6, 0x8281c2, 0xb2b4e3,
    0xeeeeff,
];
const WARM: [u32; 3] = [0xc8703f, 0xf4b04f, 0xffe3a0];

/// The colour of one of the art's letters.
fn ink(letter: u8, state: State) -> Option<u32> {
    // What stands out moves along the ramp with the state.
    let raised = |step: usize| match state {
        State::Normal | State::Pressed => VIOLETS[step],
        State::Hover | State::Focused => VIOLETS[(step + 1).min(9)],
        State::Disabled => VIOLETS[2 + step / 3],
    };
    let warm = |step: usize| match state {
        State::Disabled => VIOLETS[4 + step],
        _ => WARM[step],
    };
    let is_lit = matches!(state, State::Pressed | State::Focused);
    Some(match letter {
        b'o' => NIGHT,
        // Outlines that show focus: around something cool, and around something warm.
        b'e' if is_lit => WARM[1],
        b'g' if is_lit => VIOLETS[9],
        b'e' | b'g' if state == State::Disabled => VIOLETS[1],
        b'e' | b'g' => NIGHT,
        // A well, and the shadow in it.
        b's' => VIOLETS[0],
        b'w' if matches!(state, State::Hover | State::Disabled) => VIOLETS[2],
        b'w' => VIOLETS[1],
        // A panel, its shade and its bevel.
        b'r' => VIOLETS[2],
        b'p' => VIOLETS[3],
        b'q' if state == State::Disabled => return None,
        b'q' => VIOLETS[5],
        // A key, from its lip to its glint.
        b'd' => raised(2),
        b'm' => raised(4),
        b'f' => raised(5),
        b'l' => raised(7),
        b'h' => raised(8),
        b'i' => raised(9),
        b'c' => warm(0),
        b'a' if state == State::Hover => WARM[2],
        b'a' => warm(1),
        b'b' => warm(2),
        // An arrow, and its shadow.
        b't' if state == State::Normal => VIOLETS[8],
        b't' if state == State::Hover => VIOLETS[9],
        b't' => warm(1),
        b'u' => raised(2),
        _ => return None,
    })
}

impl Piece {
    /// Its cell's left, top, width and height.
    pub fn region(self, state: State) -> Vec4 {
        Vec4::new(state as u32 as f32, self as u32 as f32, 1.0, 1.0) * CELL as f32
    }

    pub fn stretches(self) -> bool {
        !matches!(self, Self::ToggleOff | Self::ToggleOn | Self::Knob | Self::Earlier | Self::Later)
    }

    /// The row that is lost when the piece is pressed, as everything above it sinks.
    fn lip(self) -> Option<u32> {
        match self {
            Self::Button => Some(13),
            Self::Knob | Self::Earlier | Self::Later => Some(12),
            _ => None,
        }
    }
}

pub(super) fn default_sheet() -> Texture {
    let lines: Vec<_> = ART.lines().filter(|line| !line.is_empty()).map(str::as_bytes).collect();
    let pixel = |x: u32, y: u32| {
        let (state, piece) = (STATES[(x / CELL) as usize], PIECES[(y / CELL) as usize]);
        let sinks = state == State::Pressed && piece.lip().is_some_and(|lip| y % CELL <= lip);
        let row = piece as u32 / 4 * CELL + (y % CELL).checked_sub(sinks.into())?;
        let column = piece as u32 % 4 * (CELL + 1) + x % CELL;
        ink(lines[row as usize][column as usize], state)
    };
    let pixels = (0..WIDTH * HEIGHT).flat_map(|at| {
        pixel(at % WIDTH, at / WIDTH).map_or([0; 4], |rgb| Color::hex(rgb).to_bytes())
    });
    Texture::from_pixels(WIDTH, HEIGHT, pixels.collect()).expect("the sheet is of its own size")
}
