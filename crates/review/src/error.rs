use std::io;
use std::path::{Path, PathBuf};

use rorschach_organism::OrganismError;

use crate::selection::MOST_PIECES;

/// What ends a whole review. One bad organism does not: it is listed, and the rest go on.
#[derive(Debug, thiserror::Error)]
pub enum ReviewError {
    #[error("that makes {0} pieces, and a review holds at most {MOST_PIECES}; split it up")]
    TooMany(usize),
    #[error("{} holds no shaders or presets; shaders end in .glsl, .frag or .fs", .0.display())]
    Empty(PathBuf),
    #[error(transparent)]
    Missing(#[from] OrganismError),
    #[error(
        "{} was not made by a review; choose another folder, or pass --force to write over it",
        .0.display()
    )]
    Occupied(PathBuf),
    #[error("{} is from a newer rorschach; update rorschach, or choose another folder", .0.display())]
    Newer(PathBuf),
    #[error(transparent)]
    Disk(#[from] io::Error),
    #[error("stopped")]
    Stopped,
}

/// Puts the path into the message of an error that has none.
pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("cannot use {}: {error}", path.display()))
}
