//! Opens and lexes each of a shader's files once, within the limits on size and work.

use std::collections::HashMap;
use std::rc::Rc;

use bumpalo::Bump;

use crate::documents::Documents;
use crate::paths::resolve;
use crate::token::{Lexed, lex, rejoin_words};
use crate::{Problem, SHADER_EXTENSIONS, SOURCE_LIMIT, ShaderError};

/// The work allowed beyond reading each file once, in about characters. It stops macros and
/// includes that double at every level long before they fill memory.
const FUEL: usize = 8 << 20;
const MOST_NOTICES: usize = 32;

/// What a file is opened as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Pass,
    Include,
}

/// Where the other files come from: a disk while gathering, and `Sources` afterwards.
pub trait Files {
    fn text(&mut self, path: &str, role: Role) -> Result<Option<String>, ShaderError>;
    fn has_image(&mut self, path: &str) -> Result<bool, ShaderError>;
}

pub struct Volume<'a> {
    /// The path from the main file's folder.
    pub key: String,
    pub lexed: Rc<Lexed<'a>>,
    /// Whether some pass is this file, as opposed to only including it.
    pub is_pass: bool,
    pub was_read: bool,
}

pub struct Library<'a> {
    pub arena: &'a Bump,
    pub name: &'a str,
    pub files: &'a mut dyn Files,
    pub documents: Documents,
    /// In the order of `documents`.
    pub volumes: Vec<Volume<'a>>,
    pub notices: Vec<String>,
    /// The first thing found that stops the shader from drawing.
    pub fault: Option<Problem>,
    opened: HashMap<String, Option<usize>>,
    bytes: usize,
    fuel: usize,
}

impl<'a> Library<'a> {
    pub fn new(arena: &'a Bump, name: &'a str, files: &'a mut dyn Files) -> Self {
        Self {
            arena,
            name,
            files,
            documents: Documents::default(),
            volumes: Vec::new(),
            notices: Vec::new(),
            fault: None,
            opened: HashMap::new(),
            bytes: 0,
            fuel: FUEL,
        }
    }

    /// The main file's name without its folder.
    pub fn file_name(&self) -> &'a str {
        self.name.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// Refuses text that is too large or not text, and trims its byte order mark.
    pub fn admit<'t>(&self, name: &str, text: &'t str) -> Result<&'t str, ShaderError> {
        if self.bytes + text.len() > SOURCE_LIMIT {
            return Err(ShaderError::TooLarge { file: self.name.to_owned() });
        }
        // Some live-coding tools save the terminating zero.
        if text.trim_end_matches(['\0', '\r', '\n']).contains('\0') || text.starts_with('\0') {
            return Err(ShaderError::NotText { file: name.to_owned() });
        }
        Ok(text.trim_start_matches('\u{feff}'))
    }

    pub fn add(&mut self, name: &str, key: &str, text: &str) -> Result<usize, ShaderError> {
        let text = self.admit(name, text)?;
        self.bytes += text.len();
        let base = self.documents.add(name, text.to_owned()).base;
        let lexed = Rc::new(lex(self.arena.alloc_str(&rejoin_words(text)), base));
        self.opened.insert(key.to_owned(), Some(self.volumes.len()));
        self.volumes.push(Volume { key: key.to_owned(), lexed, is_pass: false, was_read: false });
        Ok(self.volumes.len() - 1)
    }

    /// `None` where there is no such file.
    pub fn open(&mut self, key: &str, role: Role) -> Result<Option<usize>, ShaderError> {
        if let Some(&known) = self.opened.get(key) {
            return Ok(known);
        }
        self.opened.insert(key.to_owned(), None);
        let Some(text) = self.files.text(key, role)? else { return Ok(None) };
        let name = format!("{}{key}", &self.name[..self.name.len() - self.file_name().len()]);
        self.add(&name, key, &text).map(Some)
    }

    pub fn volume_at(&self, at: u32) -> &Volume<'a> {
        &self.volumes[self.documents.index_at(at)]
    }

    pub fn spend(&mut self, work: usize, at: u32) -> Result<(), ShaderError> {
        let runaway = || ShaderError::Runaway { place: self.documents.label(at) };
        self.fuel = self.fuel.checked_sub(work).ok_or_else(runaway)?;
        Ok(())
    }

    pub fn too_deep(&self, what: &'static str, at: u32) -> ShaderError {
        ShaderError::TooDeep { place: self.documents.label(at), what }
    }

    pub fn fail(&mut self, at: impl Into<Option<u32>>, message: impl Into<String>) {
        if self.fault.is_none() {
            self.fault = Some(self.documents.problem(at.into(), message.into()));
        }
    }

    /// Opens the code that the line at `at` names. Where that fails the shader cannot draw, and
    /// its genome is read without the file.
    pub fn open_named(
        &mut self,
        written: &str,
        role: Role,
        at: u32,
    ) -> Result<Option<usize>, ShaderError> {
        let cause = match resolve(&self.volume_at(at).key, written, SHADER_EXTENSIONS) {
            Ok(key) => match self.open(&key, role)? {
                Some(volume) => return Ok(Some(volume)),
                None => format!("cannot find {key}"),
            },
            Err(barred) => barred,
        };
        self.notice(format!("{cause}, so the genome is read without it"));
        self.fail(at, cause);
        Ok(None)
    }

    pub fn notice(&mut self, notice: String) {
        let notice = notice.replace(char::is_control, " ");
        if self.notices.len() < MOST_NOTICES && !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }
}
