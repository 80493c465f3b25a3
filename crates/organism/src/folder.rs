//! Which files of a folder are organisms.

use std::collections::{BTreeMap, HashSet};
use std::env;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rorschach_shader::{IMAGE_EXTENSIONS, SHADER_EXTENSIONS, folded};
use walkdir::{DirEntry, WalkDir};

use crate::Organism;
use crate::disk::ending;

/// Vertex shaders and libraries, which make no picture of their own.
const ONLY_INCLUDED: [&str; 6] = ["vs", "vert", "inc", "glsli", "glslinc", "glslh"];
const KINDS_TOLD: usize = 8;

/// What is in a folder and the folders below it, hidden files aside. Each list is sorted.
#[derive(Debug, Default)]
pub struct Listing {
    /// Shaders and presets, without the tabs and libraries of those shaders.
    pub organisms: Vec<PathBuf>,
    /// Files of unknown kinds, closed folders, and links to folders, which can lead in a circle.
    pub skipped: Vec<PathBuf>,
}

impl Listing {
    pub fn of(folder: impl AsRef<Path>) -> io::Result<Self> {
        // The walk would take a file for a folder of one, and a closed folder for an empty one.
        fs::read_dir(&folder)?;
        let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name();
        let mut listing = Self::default();
        for entry in walk.into_iter().filter_entry(is_shown) {
            match entry {
                // One closed folder, such as lost+found, does not hide the rest.
                Err(error) => listing.skipped.extend(error.path().map(Path::to_owned)),
                Ok(entry) if entry.file_type().is_dir() || is_accessory(entry.path()) => {}
                Ok(entry) if is_candidate(entry.path()) => {
                    listing.organisms.push(entry.into_path())
                }
                Ok(entry) => listing.skipped.push(entry.into_path()),
            }
        }
        let parts = Parts::of(&listing.organisms);
        listing.organisms.retain(|path| !parts.include(path));
        Ok(listing)
    }

    /// One line on what was skipped, however much that is.
    pub fn notice(&self) -> Option<String> {
        let mut kinds = BTreeMap::<String, Vec<&PathBuf>>::new();
        self.skipped.iter().for_each(|path| kinds.entry(ending(path)).or_default().push(path));
        let tell = |(ending, paths): (&String, &Vec<&PathBuf>)| match (&paths[..], &ending[..]) {
            ([only], _) => only.display().to_string(),
            (_, "") => format!("{} with no ending", paths.len()),
            _ => format!("{} .{ending} files", paths.len()),
        };
        let mut told: Vec<String> = kinds.iter().take(KINDS_TOLD).map(tell).collect();
        let untold: usize = kinds.values().skip(KINDS_TOLD).map(Vec::len).sum();
        told.extend((untold > 0).then(|| format!("and {untold} more")));
        (!told.is_empty()).then(|| {
            format!("skipped {}. If one is a shader, name it or end it in .glsl", told.join(", "))
        })
    }
}

fn is_accessory(path: &Path) -> bool {
    let ending = ending(path);
    ONLY_INCLUDED.iter().chain(IMAGE_EXTENSIONS).any(|known| *known == ending)
}

/// TOML, JSON and text files are mostly other programs', so their openings decide. So does that
/// of a file with no ending, or with a number there as in GLSL Sandbox's `52965.0`.
fn is_candidate(path: &Path) -> bool {
    match ending(path).as_str() {
        _ if !path.is_file() => false,
        "toml" => crate::preset::opens_like_one(&opening(path)),
        "json" => opening(path).contains("\"renderpass\""),
        other if other == "txt" || other.bytes().all(|byte| byte.is_ascii_digit()) => {
            let text = opening(path);
            let is_vertex_shader = other != "txt" && text.contains("gl_Position");
            text.contains("void main") && text.contains("vec4") && !is_vertex_shader
        }
        other => SHADER_EXTENSIONS.contains(&other),
    }
}

fn opening(path: &Path) -> String {
    let mut bytes = Vec::new();
    // A file that cannot be read shows nothing of being ours.
    let _ = File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut bytes));
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}

fn tab(path: &Path) -> String {
    folded(&path.file_stem().unwrap_or_default().to_string_lossy())
}

fn is_image_tab(path: &Path) -> bool {
    tab(path) == "image" && SHADER_EXTENSIONS.contains(&ending(path).as_str())
}

/// Every shader saved as Shadertoy's tabs is an `Image.glsl`, so its folder names it. A home
/// folder does not, since that would put its owner's name in presets and tags.
pub fn name_from_folder(file: &Path) -> Option<String> {
    if !is_image_tab(file) {
        return None;
    }
    let folder = file.parent()?;
    // The home folder may lie behind a link, as where /home leads to /var/home.
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let is_home = env::home_dir().is_some_and(|home| real(&home) == real(folder));
    folder.file_name().filter(|_| !is_home).map(|name| name.to_string_lossy().into())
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
        let images = candidates.iter().filter(|path| is_image_tab(path));
        let tabbed: HashSet<_> = images.map(|path| path.parent()).collect();
        // These tabs are never read, so no shader names them as its parts.
        let unread = candidates.iter().filter(|path| {
            tabbed.contains(&path.parent()) && ["sound", "cube a"].contains(&tab(path).as_str())
        });
        parts.libraries.extend(unread.flat_map(fs::canonicalize));
        let may_have_parts =
            |path: &&PathBuf| is_image_tab(path) || opening(path).contains("include");
        for path in candidates.iter().filter(may_have_parts) {
            let (Ok(organism), Ok(own)) = (Organism::open(path), path.canonicalize()) else {
                continue;
            };
            for part in organism.files().iter().flat_map(fs::canonicalize) {
                if tab(&part).starts_with("buffer ") && is_image_tab(path) {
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
