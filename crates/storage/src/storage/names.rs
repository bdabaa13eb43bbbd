//! Turns users' text into names that every file system takes and tells apart, even one that
//! ignores letter case or composes accents. Players' files are found by these: they never change.

/// The longest name of a slot's file, which leaves room within 255 for what is added to it.
const LONGEST: usize = 210;

/// The words of a game's name, and a checksum of all of it: `moss-hollow-3f2a91c0`. The checksum
/// also keeps it from being `con`, or the folder of some other program.
pub fn of_game(name: &str) -> String {
    let words =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut start: String = words.collect::<Vec<_>>().join("-").chars().take(40).collect();
    start.make_ascii_lowercase();
    let start = if start.is_empty() { "game" } else { start.trim_end_matches('-') };
    format!("{start}-{:08x}", crc32fast::hash(name.as_bytes()))
}

/// The file of a slot: `Slot 1?` is `save-+slot 1%003f.json`. `None` if that is too long.
pub fn of_slot(slot: &str) -> Option<String> {
    let mut name = String::from("save-");
    for unit in slot.encode_utf16().take(LONGEST) {
        match u8::try_from(unit).map(char::from) {
            Ok(plain @ ('a'..='z' | '0'..='9' | '-' | '_' | ' ')) => name.push(plain),
            Ok(capital @ 'A'..='Z') => name.extend(['+', capital.to_ascii_lowercase()]),
            _ => name += &format!("%{unit:04x}"),
        }
    }
    name += ".json";
    (name.len() <= LONGEST).then_some(name)
}

/// The reverse of [`of_slot`].
pub fn slot_of(name: &str) -> Option<String> {
    let mut letters = name.strip_prefix("save-")?.strip_suffix(".json")?.chars();
    let mut units = Vec::new();
    while let Some(letter) = letters.next() {
        units.push(match letter {
            '+' => letters.next()?.to_ascii_uppercase() as u16,
            '%' => u16::from_str_radix(&letters.by_ref().take(4).collect::<String>(), 16).ok()?,
            plain => plain as u16,
        });
    }
    String::from_utf16(&units).ok().filter(|slot| of_slot(slot).as_deref() == Some(name))
}
