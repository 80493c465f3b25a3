//! The files of one shader, whether at hand or still on a disk.

use std::collections::{BTreeMap, HashMap};
use std::io;

use crate::library::{Files, Role};
use crate::pasted::{with_line_feeds, without_site_inputs};
use crate::paths::{folded, way_between};
use crate::{IMAGE_LIMIT, ShaderError};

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

    pub(crate) fn use_line_feeds(&mut self) {
        for text in self.includes.values_mut().chain([&mut self.text]) {
            *text = with_line_feeds(text).into_owned();
        }
    }
}

impl Files for &Sources {
    fn text(&mut self, path: &str, _: Role) -> Result<Option<String>, ShaderError> {
        Ok(self.includes.get(path).cloned())
    }

    fn has_image(&mut self, path: &str) -> Result<bool, ShaderError> {
        Ok(self.images.contains_key(path))
    }
}

/// Reads the file at a path from the main file's folder.
pub type ReadFile<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// Keeps each file that it is asked for.
pub(crate) struct Gatherer<'a> {
    pub found: Sources,
    read: ReadFile<'a>,
    image_bytes: usize,
    /// The first spelling of each file of code, by its [`folded`] path.
    spellings: HashMap<String, String>,
}

impl<'a> Gatherer<'a> {
    pub fn new(name: &str, read: ReadFile<'a>) -> Self {
        Self {
            found: Sources::from_text(name, ""),
            read,
            image_bytes: 0,
            spellings: HashMap::new(),
        }
    }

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
    fn text(&mut self, path: &str, role: Role) -> Result<Option<String>, ShaderError> {
        let Some(bytes) = self.bytes(path)? else { return Ok(None) };
        let mut text = without_site_inputs(&encoding_rs::UTF_8.decode(&bytes).0);
        // `Lib.glsl` and `lib.glsl` may be one file. Only a disk can tell, so a preset keeps the answer.
        let first = self.spellings.entry(folded(path)).or_insert_with(|| path.to_owned());
        if role == Role::Include && self.found.includes.get(first) == Some(&text) {
            text = format!("#include \"{}\"\n", way_between(path, first));
        }
        self.found.includes.insert(path.to_owned(), text.clone());
        Ok(Some(text))
    }

    fn has_image(&mut self, path: &str) -> Result<bool, ShaderError> {
        if !self.found.images.contains_key(path) {
            let Some(bytes) = self.bytes(path)? else { return Ok(false) };
            self.image_bytes += bytes.len();
            self.found.images.insert(path.to_owned(), bytes);
        }
        if self.image_bytes > IMAGE_LIMIT {
            return Err(ShaderError::ImagesTooLarge { file: self.found.name.clone() });
        }
        Ok(true)
    }
}
