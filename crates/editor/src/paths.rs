//! Paths as people type and read them.

use std::env;
use std::path::{Path, PathBuf};

pub use rorschach_organism::ending;

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Reads a path with the quotes that "copy as path" adds, or a `~` for the home folder.
pub fn parse(typed: &str, from: &Path) -> PathBuf {
    let typed = typed.trim();
    let unquoted =
        ['"', '\''].iter().find_map(|&quote| typed.strip_prefix(quote)?.strip_suffix(quote));
    let path = Path::new(unquoted.unwrap_or(typed));
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => from.join(path),
    }
}

/// The end of a path, which is what tells one folder from another.
pub fn tail(path: &Path, letters: usize) -> String {
    let whole = path.to_string_lossy();
    match whole.char_indices().nth_back(letters) {
        Some((cut, _)) => format!("…{}", &whole[cut..]),
        None => whole.into(),
    }
}
