//! What a save holds around its body: versions, a number and a checksum.

use dotglade_assets::Problems;
use dotglade_ecs::{Rules, same_name};
use dotglade_sim::{Untyped, unknown};

use crate::version;

const VERSION: u32 = 1;

/// A save that is whole, and of versions that this game knows.
pub struct Envelope {
    pub game_version: u32,
    /// Higher than that of every slot which was saved before it.
    pub number: u64,
    /// All of the file but its checksum.
    pub tree: Untyped,
    /// The copy that it was read from, as problems name it.
    pub file: String,
}

pub fn seal(game_version: u32, number: u64, body: Vec<(&'static str, Untyped)>) -> String {
    let head =
        [("version", VERSION.into()), ("game_version", game_version.into()), ("number", number)];
    let head = head.map(|(key, whole)| (key, Untyped::new(&whole).expect("a whole number")));
    let mut tree = Untyped::object(head.into_iter().chain(body));
    tree.insert("checksum", Untyped::text(checksum(&tree)));
    tree.to_json(2) + "\n"
}

/// It is of the values and not of the bytes, so other line endings or layout do no harm.
fn checksum(tree: &Untyped) -> String {
    format!("{:08x}", crc32fast::hash(tree.to_json(0).as_bytes()))
}

pub fn open(text: &str, file: &str, newest_game_version: u32) -> Result<Envelope, Problems> {
    const KEYS: [&str; 7] =
        ["version", "game_version", "number", "data", "scenes", "gone", "entities"];
    version::require_known(text, file, VERSION)?;
    let mut tree = Untyped::parse(text, file)?;
    if let Some(typed) = tree.remove("checksum")
        && typed.as_text() != Some(&checksum(&tree))
    {
        let cause = "the checksum does not match what the save holds. To have a save that was \
                     edited by hand accepted, delete this line";
        return Err(typed.problem(file, cause).into());
    }
    // Damage to the word "checksum" must not pass for its absence.
    for (key, value) in tree.fields().unwrap_or_default() {
        if !KEYS.iter().any(|known| same_name(known, key)) {
            return Err(value.problem(file, unknown("key", key, KEYS.into_iter())).into());
        }
    }
    let field = |key| {
        tree.field(key).ok_or_else(|| tree.problem(file, format!("this save has no \"{key}\"")))
    };
    let number = field("number")?.read_checked(file, "number", &Rules::NONE)?;
    let game_version = field("game_version")?.read_checked(file, "game_version", &Rules::NONE)?;
    if game_version > newest_game_version {
        let cause = format!(
            "this save is of version {game_version}, but this game reads only up to version \
             {newest_game_version}. Update the game"
        );
        return Err(field("game_version")?.problem(file, cause).of_newer_file().into());
    }
    Ok(Envelope { game_version, number, tree, file: file.into() })
}

/// A save's number, from its first lines alone.
pub fn number(text: &str) -> Option<u64> {
    Untyped::parse_field(text, "number")?.read()
}
