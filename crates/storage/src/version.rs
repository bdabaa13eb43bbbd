//! The `"version"` of a file that is read as a tree.

use dotglade_assets::Problem;
use dotglade_ecs::Rules;
use dotglade_sim::Untyped;

/// Refuses a file that is newer than `newest`. It looks no further than the version, since a later
/// one may spell the rest in another way.
pub fn require_known(text: &str, file: &str, newest: u32) -> Result<(), Problem> {
    let Some(typed) = Untyped::parse_field(text, "version") else { return Ok(()) };
    match typed.read_checked::<u64>(file, "version", &Rules::NONE) {
        Ok(version) if version > newest.into() => {
            let cause = format!(
                "this file is of version {version}, but this game reads only up to version \
                 {newest}. Update the game"
            );
            Err(typed.problem(file, cause).of_newer_file())
        }
        _ => Ok(()),
    }
}
