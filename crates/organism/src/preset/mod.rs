//! A preset: one TOML document that holds a whole organism.

mod read;
mod write;

pub(crate) use read::read;

/// The format that this release writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

/// Whether it begins with `format = ...`, after a name or an id at most. A shader's statement of
/// that shape would end in a semicolon.
pub(crate) fn opens_like_one(text: &str) -> bool {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let mut pairs = lines.filter(|line| !line.is_empty()).map_while(|line| line.split_once('='));
    let first_other = pairs.find(|(key, _)| !matches!(key.trim(), "name" | "id"));
    first_other.is_some_and(|(key, value)| key.trim() == "format" && !value.contains(';'))
}
