//! Matches a language that someone wants to those that a game has.

/// `zh-Hant-TW`, then `zh-Hant`, then `zh`.
pub fn widening(tag: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(tag), |tag| Some(tag.rsplit_once(['-', '_'])?.0))
}

pub fn same(one: &str, other: &str) -> bool {
    one.replace('_', "-").eq_ignore_ascii_case(&other.replace('_', "-"))
}

/// The language itself, else a wider one, else that of another region: `pt-BR` serves for `pt-PT`.
pub fn closest<'a>(wanted: &str, shipped: &'a [String]) -> Option<&'a str> {
    let find = |fits: &dyn Fn(&str) -> bool| shipped.iter().map(String::as_str).find(|at| fits(at));
    let language = widening(wanted).last()?;
    let is_related = |tag: &str| widening(tag).any(|wider| same(wider, language));
    let is_alike = |tag: &str| is_traditional(tag) == is_traditional(wanted);
    widening(wanted)
        .find_map(|wider| find(&|tag| same(tag, wider) && is_alike(tag)))
        .or_else(|| find(&|tag| is_related(tag) && is_alike(tag)))
        .or_else(|| find(&is_related))
}

/// Systems name Chinese by its region, and games often by its script.
fn is_traditional(tag: &str) -> bool {
    let has = |subtag: &str| tag.split(['-', '_']).any(|part| part.eq_ignore_ascii_case(subtag));
    has("zh") && !has("hans") && ["hant", "tw", "hk", "mo"].into_iter().any(has)
}
