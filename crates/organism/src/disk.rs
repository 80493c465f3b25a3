//! Reading people's files, within limits.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rorschach_shader::{IMAGE_EXTENSIONS, IMAGE_LIMIT, SHADER_EXTENSIONS, SOURCE_LIMIT};

use crate::Cause;

/// Vertex shaders and libraries, which make no picture of their own.
const ONLY_INCLUDED: [&str; 5] = ["vs", "vert", "inc", "glsli", "glslinc"];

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

/// The shaders and presets in a folder and the folders below it, sorted by path.
///
/// Hidden files are passed over, and so are links to folders, which can lead in a circle.
pub fn organisms_in(folder: impl AsRef<Path>) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        } else if entry.file_type()?.is_dir() {
            // One closed folder, such as lost+found, does not hide the rest.
            found.extend(organisms_in(path).unwrap_or_default());
        } else if path.is_file() && is_organism(&path) {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

/// TOML and JSON files are mostly other programs', so their openings decide.
fn is_organism(path: &Path) -> bool {
    let opening = || {
        let mut bytes = Vec::new();
        // A file that cannot be read shows nothing of being ours.
        let _ = File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut bytes));
        encoding_rs::UTF_8.decode(&bytes).0.into_owned()
    };
    match ending(path).as_str() {
        "toml" => crate::preset::opens_like_one(&opening()),
        "json" => opening().contains("\"renderpass\""),
        other => SHADER_EXTENSIONS.contains(&other) && !ONLY_INCLUDED.contains(&other),
    }
}
