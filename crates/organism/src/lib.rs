//! Loading organisms, presets and the built-in library.

mod disk;
mod error;
mod folder;
mod library;
mod load;
mod neighbours;
mod organism;
mod preset;
mod whole_file;

pub use disk::ending;
pub use error::{Cause, OrganismError};
pub use folder::{Listing, name_from_folder};
pub use library::{Builtin, DEFAULT_BUILTIN, builtins};
pub use organism::Organism;
pub use preset::FORMAT;
pub use whole_file::WholeFile;

pub const MAX_PRESET_BYTES: usize = 64 << 20;
