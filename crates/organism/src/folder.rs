//! Which files of a folder are organisms.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rorschach_shader::SHADER_EXTENSIONS;

use crate::Organism;
use crate::disk::ending;

/// Vertex shaders and libraries, which make no picture of their own.
const ONLY_INCLUDED: [&str; 5] = ["vs", "vert", "inc", "glsli", "glslinc"];

/// The shaders and presets in a folder and the folders below it, sorted by path.
///
/// The tabs and libraries of those shaders are passed over. So are hidden files, and links to
/// folders, which can lead in a circle.
pub fn organisms_in(folder: impl AsRef<Path>) -> io::Result<Vec<PathBuf>> {
    let mut found = candidates_in(folder.as_ref())?;
    let parts = Parts::of(&found);
    found.retain(|path| !parts.include(path));
    found.sort();
    Ok(found)
}

fn candidates_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        } else if entry.file_type()?.is_dir() {
            // One closed folder, such as lost+found, does not hide the rest.
            found.extend(candidates_in(&path).unwrap_or_default());
        } else if path.is_file() && is_candidate(&path) {
            found.push(path);
        }
    }
    Ok(found)
}

/// TOML, JSON and text files are mostly other programs', so their openings decide.
fn is_candidate(path: &Path) -> bool {
    match ending(path).as_str() {
        "toml" => crate::preset::opens_like_one(&opening(path)),
        "json" => opening(path).contains("\"renderpass\""),
        "txt" => {
            let text = opening(path);
            text.contains("void main") && text.contains("vec4")
        }
        other => SHADER_EXTENSIONS.contains(&other) && !ONLY_INCLUDED.contains(&other),
    }
}

fn opening(path: &Path) -> String {
    let mut bytes = Vec::new();
    // A file that cannot be read shows nothing of being ours.
    let _ = File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut bytes));
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}

/// What shaders read besides their own files. The paths are canonical.
#[derive(Default)]
struct Parts {
    /// Each file, or the whole folder that a shader reaches into for it.
    libraries: HashSet<PathBuf>,
    /// Shadertoy's buffers have a `mainImage`, but are half a picture.
    buffer_tabs: HashSet<PathBuf>,
}

impl Parts {
    fn of(candidates: &[PathBuf]) -> Self {
        let mut parts = Self::default();
        let is_image_tab = |path: &Path| path.file_stem().is_some_and(|stem| stem == "Image");
        let may_have_parts =
            |path: &&PathBuf| is_image_tab(path) || opening(path).contains("include");
        for path in candidates.iter().filter(may_have_parts) {
            let (Ok(organism), Ok(own)) = (Organism::open(path), path.canonicalize()) else {
                continue;
            };
            for part in organism.files().iter().flat_map(fs::canonicalize) {
                if part
                    .file_name()
                    .is_some_and(|name| name.as_encoded_bytes().starts_with(b"Buffer "))
                    && is_image_tab(path)
                {
                    parts.buffer_tabs.insert(part.clone());
                }
                let apart = part.ancestors().take_while(|above| !own.starts_with(above));
                parts.libraries.extend(apart.last().map(Path::to_owned));
            }
        }
        parts
    }

    /// A shader that lacks its `main` by mistake is no library, so that its fault is told.
    fn include(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        let lacks_entry = || {
            Organism::open(&path).is_ok_and(|it| it.code().is_some_and(|code| !code.has_entry()))
        };
        self.buffer_tabs.contains(&path)
            || (path.ancestors().any(|above| self.libraries.contains(above)) && lacks_entry())
    }
}
