//! Reading people's files, within limits.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use rorschach_shader::{IMAGE_EXTENSIONS, IMAGE_LIMIT, SHADER_EXTENSIONS, SOURCE_LIMIT};

use crate::Cause;

pub(crate) fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, Cause> {
    // Looked at before it is opened, since opening a pipe waits for a writer.
    let found = fs::metadata(path)?;
    match found {
        _ if found.is_dir() => Err(Cause::Folder),
        _ if !found.is_file() => Err(Cause::NotAFile),
        _ if found.len() > limit as u64 => Err(Cause::TooLarge),
        _ => read_all(File::open(path)?, limit),
    }
}

pub(crate) fn read_all(reader: impl Read, limit: usize) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(Cause::TooLarge) } else { Ok(bytes) }
}

/// An include or an image. It ends up in presets that people share, so a link with a shader's or
/// an image's name must not lead to a file of another kind.
pub(crate) fn read_neighbour(path: &Path) -> io::Result<Vec<u8>> {
    let target = fs::canonicalize(path)?;
    let is_image = IMAGE_EXTENSIONS.contains(&ending(path).as_str());
    let (endings, limit) =
        if is_image { (IMAGE_EXTENSIONS, IMAGE_LIMIT) } else { (SHADER_EXTENSIONS, SOURCE_LIMIT) };
    if !endings.contains(&ending(&target).as_str()) {
        return Err(io::Error::other("it is a link to another kind of file; put a copy there"));
    }
    read_file(&target, limit).map_err(|cause| match cause {
        Cause::Unreadable(error) => error,
        Cause::TooLarge => io::Error::other(format!("it is over the limit of {} MiB", limit >> 20)),
        _ => io::Error::other("it is not an ordinary file"),
    })
}

pub(crate) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
