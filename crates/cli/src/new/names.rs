//! What a game is called, after its folder, whose name may be any text.

const LONGEST_PACKAGE: usize = 48;

/// Rust's keywords and own crates, the folders that Cargo keeps beside a program, and the devices
/// of Windows that have no number.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield alloc core proc-macro std test build deps examples incremental aux con nul prn";

/// `moss-hollow` is "Moss Hollow". A name with capitals or spaces stays as it is.
pub(super) fn title(folder: &str) -> String {
    let is_spelt_out = folder.contains(|letter: char| letter.is_uppercase() || letter == ' ');
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let words: Vec<_> = match is_spelt_out {
        true => folder.split_whitespace().map(str::to_owned).collect(),
        false => {
            folder.split(['-', '_']).filter(|word| !word.is_empty()).map(capitalised).collect()
        }
    };
    if words.is_empty() { "Game".to_owned() } else { words.join(" ") }
}

/// A name that suits a package and its program on every platform, and that nothing in `lock` has.
pub(super) fn package(folder: &str, lock: &str) -> String {
    let plain: String = folder.replace(['\'', '’'], "").chars().take(LONGEST_PACKAGE).collect();
    let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase();
    let dashed = name.replace('_', "-");
    let is_device = matches!(name.as_bytes(), [b'c', b'o', b'm', last] | [b'l', b'p', b't', last] if last.is_ascii_digit());
    let is_taken = lock.replace('_', "-").contains(&format!("name = \"{dashed}\""));
    if !name.contains(|letter: char| letter.is_ascii_alphanumeric()) {
        "game".to_owned()
    } else if !name.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        format!("game-{name}")
    } else if is_device || is_taken || RESERVED.split(' ').any(|word| word == dashed) {
        format!("{name}-game")
    } else {
        name
    }
}
