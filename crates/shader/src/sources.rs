//! The files of one shader, and the rule on which files a shader may name.

use std::collections::BTreeMap;
use std::io;

use bumpalo::Bump;

use crate::library::{Files, Library};
use crate::project::Project;
use crate::{IMAGE_LIMIT, ShaderError};

/// What an included file may be called. Includes end up in presets that people share.
pub const SHADER_EXTENSIONS: &[&str] = &[
    "glsl", "frag", "fs", "fsh", "fp", "shader", "glslf", "glsli", "glslinc", "inc", "vs", "vert",
];
pub const IMAGE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg"];

/// Everything that a picture needs. This is what a preset embeds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    /// The main file's name, for errors.
    pub name: String,
    /// GLSL, ISF or Shadertoy's JSON.
    pub text: String,
    /// Keyed by path from the main file's folder, with forward slashes.
    pub includes: BTreeMap<String, String>,
    /// PNG or JPEG bytes, keyed in the same way.
    pub images: BTreeMap<String, Vec<u8>>,
}

impl Sources {
    pub fn from_text(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), ..Self::default() }
    }

    /// Follows includes and image names. `read` is given only relative paths that have a shader's
    /// or an image's extension. A file that it does not find is left out, which stops the shader
    /// from drawing but not from sounding.
    pub fn gather(
        name: impl Into<String>,
        text: impl Into<String>,
        read: &mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, ShaderError> {
        let (name, text) = (name.into(), text.into());
        let mut gatherer = Gatherer { found: Self::from_text(&name, ""), read };
        Project::load(Library::new(&Bump::new(), &name, &mut gatherer), &text)?;
        Ok(Self { text, ..gatherer.found })
    }
}

impl Files for &Sources {
    fn text(&mut self, path: &str) -> Result<Option<String>, ShaderError> {
        Ok(self.includes.get(path).cloned())
    }

    fn has_image(&mut self, path: &str) -> Result<bool, ShaderError> {
        Ok(self.images.contains_key(path))
    }
}

struct Gatherer<'a> {
    found: Sources,
    read: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
}

impl Gatherer<'_> {
    fn bytes(&mut self, path: &str) -> Result<Option<Vec<u8>>, ShaderError> {
        match (self.read)(path) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => {
                let file = self.found.name.clone();
                Err(ShaderError::Unreadable { file, path: path.to_owned(), cause })
            }
        }
    }
}

impl Files for Gatherer<'_> {
    fn text(&mut self, path: &str) -> Result<Option<String>, ShaderError> {
        let text = self.bytes(path)?.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned());
        self.found.includes.extend(text.clone().map(|text| (path.to_owned(), text)));
        Ok(text)
    }

    fn has_image(&mut self, path: &str) -> Result<bool, ShaderError> {
        if !self.found.images.contains_key(path) {
            let Some(bytes) = self.bytes(path)? else { return Ok(false) };
            self.found.images.insert(path.to_owned(), bytes);
        }
        if self.found.images.values().map(Vec::len).sum::<usize>() > IMAGE_LIMIT {
            return Err(ShaderError::ImagesTooLarge { file: self.found.name.clone() });
        }
        Ok(true)
    }
}

pub(crate) fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    extensions.iter().any(|allowed| allowed.eq_ignore_ascii_case(extension))
}

/// The key of the file that `written` names from within the file keyed `from`, or why it is barred.
pub(crate) fn resolve(from: &str, written: &str, extensions: &[&str]) -> Result<String, String> {
    let is_barred = |character: char| character == ':' || character.is_control();
    if written.starts_with(['/', '\\', '~']) || written.contains(is_barred) {
        return Err(format!("\"{written}\" is not loaded: name the file by a relative path"));
    }
    if !has_extension(written, extensions) {
        let allowed = extensions.join(", .");
        return Err(format!("\"{written}\" is not loaded: its name must end in .{allowed}"));
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}
