//! The includes and images that a shader names, found as Windows and macOS would find them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rorschach_shader::{IMAGE_EXTENSIONS, IMAGE_LIMIT, SHADER_EXTENSIONS, SOURCE_LIMIT, folded};

use crate::Cause;
use crate::disk::{ending, read_file};

/// The names in a folder, by their [`folded`] form.
type Spellings = HashMap<String, Vec<OsString>>;

pub(crate) struct Neighbours {
    /// The shader's own file, then each that was sought, found or not.
    pub files: Vec<PathBuf>,
    folders: HashMap<PathBuf, Spellings>,
}

impl Neighbours {
    pub fn of(shader: &Path) -> Self {
        Self { files: vec![shader.to_owned()], folders: HashMap::new() }
    }

    pub fn read(&mut self, relative: &str) -> io::Result<Vec<u8>> {
        let as_written = self.files[0].with_file_name(relative);
        let path = self.locate(relative)?.unwrap_or(as_written);
        self.files.push(path.clone());
        read_if_of_its_kind(&path)
    }

    fn locate(&mut self, relative: &str) -> io::Result<Option<PathBuf>> {
        let mut path = self.files[0].with_file_name("");
        for part in relative.split('/') {
            if path.join(part).exists() {
                path.push(part);
                continue;
            }
            let spellings = self.folders.entry(path.clone()).or_insert_with(|| spellings_in(&path));
            match spellings.get(&folded(part)).map_or(&[][..], Vec::as_slice) {
                [] => return Ok(None),
                [only] => path.push(only),
                [one, other, ..] => {
                    let (one, other) = (one.display(), other.display());
                    let doubt = format!("it could mean {one} or {other}; spell it as one of them");
                    return Err(io::Error::other(doubt));
                }
            }
        }
        Ok(Some(path))
    }
}

fn spellings_in(folder: &Path) -> Spellings {
    let mut spellings = Spellings::new();
    for name in fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.file_name()) {
        spellings.entry(folded(&name.to_string_lossy())).or_default().push(name);
    }
    spellings
}

/// The file ends up in presets that people share, so a link with a shader's or
/// an image's name must not lead to a file of another kind.
fn read_if_of_its_kind(path: &Path) -> io::Result<Vec<u8>> {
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
