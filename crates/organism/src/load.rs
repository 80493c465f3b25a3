//! From a path, a name or some text to an organism.

use std::io::{self, Read};
use std::path::Path;

use rorschach_core::Id;
use rorschach_shader::{ReadFile, Shader, with_line_feeds};

use crate::error::nearest;
use crate::folder::name_from_folder;
use crate::neighbours::Neighbours;
use crate::organism::Body;
use crate::{Cause, MAX_PRESET_BYTES, Organism, OrganismError, builtins, disk, preset};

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
        read(name, text, &mut no_neighbours).map_err(|cause| cause.at(name))
    }

    /// As [`from_text`](Self::from_text), for bytes that arrive through a pipe.
    pub fn from_reader(name: &str, reader: impl Read) -> Result<Self, OrganismError> {
        let bytes = disk::read_all(reader, MAX_PRESET_BYTES);
        bytes.and_then(|bytes| decode(name, &bytes, &mut no_neighbours)).map_err(|it| it.at(name))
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
    let mut neighbours = Neighbours::of(&path);
    let mut organism = decode(&name, &bytes, &mut |relative| neighbours.read(relative))?;
    if let Some(name) = name_from_folder(&path) {
        organism.name = name;
    }
    organism.files = neighbours.files.into();
    Ok(organism)
}

fn no_neighbours(_: &str) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::NotFound.into())
}

fn decode(file_name: &str, bytes: &[u8], neighbour: ReadFile) -> Result<Organism, Cause> {
    let (text, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
    let organism = read(file_name, &text, neighbour)?;
    // A lost letter does no harm in a comment, but in a preset's id it would be another piece.
    let id = organism.id().text();
    if is_lossy && id.contains(char::REPLACEMENT_CHARACTER) && !file_name.starts_with(id) {
        return Err(Cause::GarbledId);
    }
    Ok(organism)
}

fn read(file_name: &str, text: &str, neighbour: ReadFile) -> Result<Organism, Cause> {
    // Demo tools leave a C string's terminator on the end, and DOS editors a Ctrl-Z.
    let text = text.strip_suffix(['\0', '\u{1a}']).unwrap_or(text).trim_start_matches('\u{feff}');
    if is_binary(text) {
        return Err(Cause::Binary);
    }
    let text = with_line_feeds(text);
    let text = &*without_fence(&text).map_or(text, Into::into);
    let file = Path::new(file_name);
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    if disk::ending(file) == "toml" || preset::opens_like_one(text) {
        return preset::read(text, &stem);
    }
    let body = Body::Shader(Shader::gather(file_name, text, neighbour)?.into());
    Ok(Organism::new(&stem, Id::new(&stem), body))
}

/// Code copied from a chat or a README comes between lines of backticks. Line numbers are kept.
fn without_fence(text: &str) -> Option<String> {
    let fenced = text.trim().strip_prefix("```")?.strip_suffix("```")?;
    let above = &text[..text.len() - text.trim_start().len()];
    Some([above, &fenced[fenced.find('\n')?..]].concat())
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
