//! Lists of colours, in the formats that pixel artists share them in.

use rustc_hash::FxHashSet;

use crate::texture::decode_image;
use crate::{Asset, Color, Import, Problem};

const MOST_COLORS: usize = 256;
const GIMP_TITLE: &str = "GIMP Palette";
const JASC_TITLE: &str = "JASC-PAL";
const DOS_END_OF_FILE: char = '\u{1a}';

/// From 1 to 256 distinct opaque colours, read from a `.hex`, `.gpl`, `.pal` or `.png` file.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    /// In the order of their first appearance in the file.
    pub colors: Vec<Color>,
}

type Rgb = [u8; 3];

#[doc(hidden)]
impl Asset for Palette {
    fn import(file: &mut Import) -> Result<Self, Problem> {
        let mut colors = Distinct::default();
        let bytes = file.bytes()?;
        let extension = file.path().extension();
        let read = if extension == "png" || bytes.starts_with(b"\x89PNG") {
            read_image(&bytes, &mut colors)
        } else if bytes.starts_with(b"RIFF") {
            read_riff(&bytes, &mut colors)
        } else if extension == "pal" && is_raw(&bytes) {
            read_raw(&bytes, &mut colors)
        } else {
            // Colours are in ASCII, so a name or comment in an old encoding does no harm.
            read_text(&encoding_rs::UTF_8.decode(&bytes).0, &mut colors)
        };
        read.map_err(|problem| file.claim(problem))?;
        if colors.in_order.is_empty() {
            return Err(file.problem("the palette has no colours"));
        }
        Ok(Self { colors: colors.in_order })
    }
}

#[derive(Default)]
struct Distinct {
    in_order: Vec<Color>,
    seen: FxHashSet<Rgb>,
}

impl Distinct {
    fn add(&mut self, rgb @ [r, g, b]: Rgb) -> Result<(), Problem> {
        if self.seen.insert(rgb) {
            self.in_order.push(Color::from_bytes([r, g, b, 255]));
        }
        if self.in_order.len() > MOST_COLORS {
            return Err(fault(format!(
                "a palette may have at most {MOST_COLORS} different colours"
            )));
        }
        Ok(())
    }
}

fn fault(cause: impl std::fmt::Display) -> Problem {
    Problem::new("", cause)
}

fn read_image(bytes: &[u8], colors: &mut Distinct) -> Result<(), Problem> {
    let image = decode_image(bytes).map_err(fault)?;
    let mut visible = image.pixels().map(|pixel| pixel.0).filter(|pixel| pixel[3] > 0);
    visible.try_for_each(|[r, g, b, _]| colors.add([r, g, b]))
}

/// Microsoft's: a `data` chunk with a version, a count, and red, green, blue and flags for each.
fn read_riff(bytes: &[u8], colors: &mut Distinct) -> Result<(), Problem> {
    if bytes.get(8..12) != Some(b"PAL ") {
        return Err(fault("this RIFF file is not a palette"));
    }
    let cut_short = || fault("the RIFF palette is cut short");
    let mut rest = &bytes[12..];
    while !rest.starts_with(b"data") {
        let (&[_, _, _, _, length @ ..], body) =
            rest.split_first_chunk::<8>().ok_or_else(cut_short)?;
        let length = u32::from_le_bytes(length) as usize;
        rest = body.get(length.saturating_add(length % 2)..).ok_or_else(cut_short)?;
    }
    let (&[.., low, high], entries) = rest.split_first_chunk::<12>().ok_or_else(cut_short)?;
    let count = usize::from(u16::from_le_bytes([low, high]));
    let entries = entries.as_chunks::<4>().0.get(..count).ok_or_else(cut_short)?;
    entries.iter().try_for_each(|&[r, g, b, _]| colors.add([r, g, b]))
}

/// Bare triples have no signature: they are what is not text.
fn is_raw(bytes: &[u8]) -> bool {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let is_control = |c: char| c.is_control() && !c.is_whitespace();
    let has_title = text.contains(JASC_TITLE) || text.contains(GIMP_TITLE);
    !has_title && (is_damaged || text.trim_end_matches(DOS_END_OF_FILE).contains(is_control))
}

fn read_raw(bytes: &[u8], colors: &mut Distinct) -> Result<(), Problem> {
    let (triples, []) = bytes.as_chunks::<3>() else {
        let size = bytes.len();
        return Err(fault(format!(
            "this is not a JASC or RIFF palette, and its {size} bytes are not whole triples of red, green and blue"
        )));
    };
    // A dump of a VGA card's 256 colours has six bits to each part.
    let is_vga = triples.len() == 256 && bytes.iter().all(|&part| part < 64);
    let widen = |part: u8| if is_vga { (part << 2) | (part >> 4) } else { part };
    triples.iter().try_for_each(|rgb| colors.add(rgb.map(widen)))
}

/// The first line tells the format, since files are often renamed or pasted into another kind.
fn read_text(text: &str, colors: &mut Distinct) -> Result<(), Problem> {
    let lines = text.trim_end_matches(DOS_END_OF_FILE).lines().flat_map(|line| line.split('\r'));
    let mut lines = (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty()).peekable();
    while lines.next_if(|(_, line)| is_comment(line)).is_some() {}
    let mut take_title = |title: &str| lines.next_if(|(_, line)| line.eq_ignore_ascii_case(title));
    if take_title(GIMP_TITLE).is_some() {
        let is_header = |line: &str| {
            let key = line.split_once(':').unwrap_or_default().0.trim().to_ascii_lowercase();
            line.starts_with('#') || ["name", "columns", "channels"].contains(&key.as_str())
        };
        read_decimal_lines(
            lines.filter(|(_, line)| !is_header(line) && !is_comment(line)),
            colors,
        )?;
    } else if let Some((title_line, _)) = take_title(JASC_TITLE) {
        let mut lines = lines.filter(|(_, line)| !is_comment(line));
        let mut number = |what: &str| {
            let (at, line) = lines.next().unwrap_or((title_line, ""));
            let expected = || fault(format!("expected {what}, not {}", quoted(line))).at_line(at);
            line.parse::<usize>().map(|number| (at, number)).map_err(|_| expected())
        };
        number("the version, 0100")?;
        let (count_line, stated) = number("the number of colours")?;
        let found = read_decimal_lines(lines, colors)?;
        if found != stated {
            let cause = format!("this line promises {stated} colours, but {found} follow");
            return Err(fault(cause).at_line(count_line));
        }
    } else {
        read_hex_lines(lines, colors)?;
    }
    Ok(())
}

fn is_comment(line: &str) -> bool {
    let after_hash = line.strip_prefix('#').map(|rest| rest.chars().next());
    line.starts_with(';')
        || line.starts_with("//")
        || after_hash.is_some_and(|next| next.is_none_or(|c| c.is_whitespace() || c == '#'))
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

/// Lines of red, green and blue from 0 to 255, then perhaps alpha or a name. Gives their number.
fn read_decimal_lines<'a>(
    lines: impl Iterator<Item = (u32, &'a str)>,
    colors: &mut Distinct,
) -> Result<usize, Problem> {
    let mut count = 0;
    for (at, line) in lines {
        let mut parts = words(line).map(|word| word.parse::<u8>().ok());
        let [Some(r), Some(g), Some(b)] = std::array::from_fn(|_| parts.next().flatten()) else {
            let cause = format!("expected red, green and blue from 0 to 255, not {}", quoted(line));
            return Err(fault(cause).at_line(at));
        };
        colors.add([r, g, b]).map_err(|problem| problem.at_line(at))?;
        count += 1;
    }
    Ok(count)
}

fn read_hex_lines<'a>(
    lines: impl Iterator<Item = (u32, &'a str)> + Clone,
    colors: &mut Distinct,
) -> Result<(), Problem> {
    let words = lines.flat_map(|(at, line)| {
        words(line)
            .take_while(|word| !is_comment(word))
            .map(move |word| (at, word, hex_digits(word)))
    });
    // Eight digits may have alpha first or last. It is at the end that is always `ff`.
    let long = words.clone().filter_map(|(_, _, digits)| digits.filter(|digits| digits.len() == 8));
    let is_opaque_at =
        |at: usize| long.clone().all(|digits| digits[at..at + 2].eq_ignore_ascii_case("ff"));
    let alpha_ends = (is_opaque_at(0), is_opaque_at(6));
    for (at, word, digits) in words {
        let rgb = match (digits, alpha_ends) {
            (Some(digits), _) if digits.len() == 6 => Ok(digits),
            (Some(digits), (true, false)) if digits.len() == 8 => Ok(&digits[2..]),
            (Some(digits), (false, true)) if digits.len() == 8 => Ok(&digits[..6]),
            (Some(digits), _) if digits.len() == 8 => {
                Err("which end is alpha is unclear; write six hex digits")
            }
            _ => Err("expected a colour of six hex digits, like 1a1c2c"),
        };
        let rgb =
            rgb.map_err(|cause| fault(format!("{cause}, not {}", quoted(word))).at_line(at))?;
        let [_, r, g, b] = u32::from_str_radix(rgb, 16).unwrap_or_default().to_be_bytes();
        colors.add([r, g, b]).map_err(|problem| problem.at_line(at))?;
    }
    Ok(())
}

fn hex_digits(word: &str) -> Option<&str> {
    let word = word.trim_matches(['"', '\'', ';']);
    let digits = ["#", "0x", "0X"].iter().find_map(|mark| word.strip_prefix(mark)).unwrap_or(word);
    digits.bytes().all(|digit| digit.is_ascii_hexdigit()).then_some(digits)
}

fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
