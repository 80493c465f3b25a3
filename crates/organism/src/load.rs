//! From a path, a name or some text to an organism.

use std::io::{self, Read};
use std::path::Path;

use rorschach_core::Id;
use rorschach_shader::Sources;

use crate::error::nearest;
use crate::organism::Body;
use crate::{Cause, MAX_PRESET_BYTES, Organism, OrganismError, builtins, disk, preset};

type ReadNeighbour<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

impl Organism {
    /// Opens a shader or a preset, whatever its extension.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OrganismError> {
        let path = path.as_ref();
        open(path).map_err(|cause| cause.at(path.display()))
    }

    /// Opens the file of that name or, where there is none, the built-in organism.
    pub fn named(name: impl AsRef<Path>) -> Result<Self, OrganismError> {
        let path = name.as_ref();
        let word = path.to_string_lossy();
        if !path.is_file()
            && let Some(builtin) = Self::builtin(&word)
        {
            return Ok(builtin);
        }
        let is_a_word = path.extension().is_none() && !word.contains(std::path::is_separator);
        Self::open(path).map_err(|error| match error.cause {
            Cause::Missing if is_a_word => Cause::Unknown(way_out(&word)).at(&word),
            _ => error,
        })
    }

    /// Reads a pasted shader or preset. `name` stands where a file's name would.
    pub fn from_text(name: &str, text: &str) -> Result<Self, OrganismError> {
        let mut no_files =
            |_: &str| Err(io::Error::other("only a shader in a file can name others"));
        read(name, text, &mut no_files).map_err(|cause| cause.at(name))
    }

    /// As [`from_text`](Self::from_text), for bytes that arrive through a pipe.
    pub fn from_reader(name: &str, reader: impl Read) -> Result<Self, OrganismError> {
        let bytes = disk::read_all(reader, MAX_PRESET_BYTES).map_err(|cause| cause.at(name))?;
        Self::from_text(name, &encoding_rs::UTF_8.decode(&bytes).0)
    }

    /// Reads what [`to_preset`](Self::to_preset) wrote, and refuses anything else.
    pub fn from_preset(text: &str) -> Result<Self, OrganismError> {
        preset::read(text, "untitled").map_err(|cause| cause.at("the preset"))
    }
}

fn open(path: &Path) -> Result<Organism, Cause> {
    let bytes = disk::read_file(path, MAX_PRESET_BYTES)?;
    let path = std::path::absolute(path)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut files = vec![path.clone()];
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let mut organism = read(&name, &text, &mut |relative| {
        let neighbour = path.with_file_name(relative);
        files.push(neighbour.clone());
        disk::read_neighbour(&neighbour)
    })?;
    organism.files = files.into();
    Ok(organism)
}

fn read(file_name: &str, text: &str, neighbour: ReadNeighbour) -> Result<Organism, Cause> {
    // Demo tools leave a C string's terminator on the end, and DOS editors a Ctrl-Z.
    let text = text.strip_suffix(['\0', '\u{1a}']).unwrap_or(text).trim_start_matches('\u{feff}');
    if is_binary(text) {
        return Err(Cause::Binary);
    }
    let file = Path::new(file_name);
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    if disk::ending(file) == "toml" || preset::opens_like_one(text) {
        return preset::read(text, &stem);
    }
    let body = Body::read(Sources::gather(file_name, text, neighbour)?)?;
    Ok(Organism::new(&stem, Id::new(&stem), body))
}

/// Text may have a stray control character, but no NUL, and random bytes have one in nine.
fn is_binary(text: &str) -> bool {
    let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    text.contains('\0') || text.bytes().filter(is_control).count() > 2 + text.len() / 50
}

fn way_out(word: &str) -> String {
    match nearest(word, builtins().map(|builtin| builtin.name)) {
        Some(name) => format!("did you mean {name}?"),
        None => format!("`rorschach list` names them, and `--id {word}` plays a bare id"),
    }
}
