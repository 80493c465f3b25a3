//! The built-in organisms: every file of `presets/`, inside the binary.

use crate::Organism;

/// File names and their text, sorted by name.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/presets.rs"));

/// The organism that plays when none is named.
pub const DEFAULT_BUILTIN: &str = "inkblot";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Builtin {
    pub name: &'static str,
    /// The comment on its file's first line.
    pub description: &'static str,
    file_name: &'static str,
    text: &'static str,
}

/// Lists them without reading or growing any.
pub fn builtins() -> impl Iterator<Item = Builtin> {
    FILES.iter().map(|&(file_name, text)| {
        let first_line = text.lines().next().unwrap_or_default();
        let comment = first_line.strip_prefix("//").or(first_line.strip_prefix("# "));
        let name = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        Builtin { name, description: comment.unwrap_or_default().trim(), file_name, text }
    })
}

impl Builtin {
    pub fn load(self) -> Organism {
        let loaded = Organism::from_text(self.file_name, self.text);
        let mut organism = loaded.expect("a test loads every built-in");
        organism.name = self.name.into();
        organism
    }
}

impl Organism {
    pub fn builtin(name: &str) -> Option<Self> {
        builtins().find(|builtin| builtin.name.eq_ignore_ascii_case(name)).map(Builtin::load)
    }

    pub fn default_builtin() -> Self {
        Self::builtin(DEFAULT_BUILTIN).expect("a test loads the default")
    }
}
