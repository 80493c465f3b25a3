//! The preprocessor. Drivers disagree on it and know no `#include`, so they get its output.

mod conditions;
mod macros;

use std::collections::HashMap;
use std::rc::Rc;

use crate::library::{Library, Role};
use crate::token::{Kind, Token, lex};
use crate::{DEPTH_LIMIT, ShaderError};
use conditions::Conditions;
use macros::Macros;

/// What a browser on a desktop computer defines.
const WEB_MACROS: [&str; 4] =
    ["__VERSION__ 300", "GL_ES 1", "GL_FRAGMENT_PRECISION_HIGH 1", "HW_PERFORMANCE 1"];

/// Extensions of WebGL that desktop GLSL has built in.
fn is_web_extension(name: &str) -> bool {
    let others = ["GL_EXT_shader_texture_lod", "GL_EXT_draw_buffers", "GL_EXT_frag_depth"];
    name.starts_with("GL_OES_") || others.contains(&name)
}

/// `#iChannel0 "value"` or `#iChannel0::Property "value"`.
#[derive(Clone, Debug)]
pub struct Wire<'a> {
    pub sampler: &'a str,
    pub property: Option<&'a str>,
    pub value: String,
    pub at: u32,
}

/// What the directives of one pass asked for.
#[derive(Debug, Default)]
pub struct Header<'a> {
    /// The number on the `#version` line; 0 where there is none.
    pub version: u32,
    /// Whether it was written for desktop OpenGL and not for WebGL.
    pub is_desktop: bool,
    pub extensions: Vec<&'a str>,
    pub wires: Vec<Wire<'a>>,
}

/// Reads the volumes as one text, after `define` (`NAME` or `NAME value`).
pub fn preprocess<'a>(
    library: &mut Library<'a>,
    volumes: &[usize],
    define: Option<&str>,
    is_desktop: bool,
) -> Result<(Header<'a>, Vec<Token<'a>>), ShaderError> {
    let mut reader = Preprocessor {
        library,
        header: Header::default(),
        macros: Macros::default(),
        waiting: Vec::new(),
        output: Vec::new(),
        finished: HashMap::new(),
        undefined: 0,
        braces: 0,
    };
    for line in WEB_MACROS.into_iter().chain(define) {
        reader.predefine(line);
    }
    if is_desktop {
        reader.leave_the_web();
    }
    for &volume in volumes {
        reader.library.volumes[volume].is_pass = true;
        reader.read(volume, 0)?;
    }
    reader.flush()?;
    Ok((reader.header, reader.output))
}

struct Preprocessor<'l, 'a> {
    library: &'l mut Library<'a>,
    header: Header<'a>,
    macros: Macros<'a>,
    /// Held until the macros change, so that a macro's arguments may span an `#if`.
    waiting: Vec<Token<'a>>,
    output: Vec<Token<'a>>,
    /// The files already included, each with the count of `#undef` lines when it ended, or
    /// `usize::MAX` after `#pragma once`.
    finished: HashMap<usize, usize>,
    undefined: usize,
    braces: i64,
}

impl<'a> Preprocessor<'_, 'a> {
    fn predefine(&mut self, line: &str) {
        self.macros.define(&lex(self.library.arena.alloc_str(line), 0).tokens);
    }

    fn leave_the_web(&mut self) {
        self.header.is_desktop = true;
        self.macros.undefine("GL_ES");
        self.predefine("__VERSION__ 330");
    }

    fn flush(&mut self) -> Result<(), ShaderError> {
        self.output.reserve(self.waiting.len());
        self.macros.expand(self.library, &self.waiting, &mut self.output, 0)?;
        self.waiting.clear();
        Ok(())
    }

    fn read(&mut self, volume: usize, depth: usize) -> Result<(), ShaderError> {
        let lexed = Rc::clone(&self.library.volumes[volume].lexed);
        if std::mem::replace(&mut self.library.volumes[volume].was_read, true)
            && let Some(first) = lexed.tokens.first()
        {
            self.library.spend(lexed.tokens.len(), first.at)?;
        }
        // WebGL 1 defines an extension's name, and WebGL 2 does not. A file that asks for one,
        // even behind a test of that name, was written for the first.
        for words in lexed.tokens.windows(3) {
            if words[0].text == "#"
                && words[1].text == "extension"
                && is_web_extension(words[2].text)
            {
                self.predefine(&format!("{} 1", words[2].text));
            }
        }
        let mut conditions = Conditions::default();
        for line in lexed.tokens.chunk_by(|_, next| !next.starts_line) {
            match line {
                [hash] if hash.text == "#" => {}
                [hash, name, rest @ ..] if hash.text == "#" => {
                    let was_conditional =
                        conditions.follow(self.library, &self.macros, name, rest)?;
                    if !was_conditional && conditions.are_met() {
                        self.directive(name, rest, depth)?;
                    }
                }
                _ if conditions.are_met() => {
                    let nesting =
                        |token: &Token| i64::from(token.text == "{") - i64::from(token.text == "}");
                    self.braces += line.iter().map(nesting).sum::<i64>();
                    self.waiting.extend_from_slice(line);
                }
                _ => {}
            }
        }
        if let Some(at) = conditions.unclosed() {
            self.library.fail(at, "this #if has no #endif");
        }
        let mark = self.finished.entry(volume).or_default();
        *mark = self.undefined.max(*mark);
        Ok(())
    }

    fn directive(
        &mut self,
        name: &Token<'a>,
        rest: &[Token<'a>],
        depth: usize,
    ) -> Result<(), ShaderError> {
        match (name.text, rest) {
            ("define", _) => {
                self.flush()?;
                if self.macros.define(rest).is_none() {
                    self.library.fail(name.at, "#define needs a name, and brackets that close");
                }
            }
            ("undef", [word, ..]) => {
                self.flush()?;
                self.macros.undefine(word.text);
                self.undefined += 1;
            }
            ("include", _) => self.include(rest, name.at, depth)?,
            ("pragma", [word, rest @ ..]) if word.text == "include" => {
                self.include(rest, name.at, depth)?;
            }
            ("pragma", [word]) if word.text == "once" => {
                self.finished.insert(self.library.documents.index_at(name.at), usize::MAX);
            }
            ("pragma" | "line", _) => {}
            ("version", [number, profile @ ..]) => {
                self.header.version = number.number().unwrap_or_default() as u32;
                if self.header.version > 100 && profile.iter().all(|word| word.text != "es") {
                    self.leave_the_web();
                }
                self.predefine(&format!("__VERSION__ {}", self.header.version));
            }
            ("extension", [extension, .., behaviour]) => {
                if behaviour.text != "disable"
                    && extension.text != "all"
                    && !is_web_extension(extension.text)
                {
                    self.header.extensions.push(extension.text);
                }
            }
            ("error", _) => self.library.fail(name.at, "the shader stops itself with #error"),
            (sampler, [.., value]) if sampler.starts_with("iChannel") => {
                let property = rest.iter().find(|token| token.kind == Kind::Word);
                self.header.wires.push(Wire {
                    sampler,
                    property: property.map(|word| word.text),
                    value: value.unquoted().unwrap_or(value.text).to_owned(),
                    at: name.at,
                });
            }
            (other, _) => self.library.fail(name.at, format!("cannot read this #{other} line")),
        }
        Ok(())
    }

    fn include(&mut self, line: &[Token], at: u32, depth: usize) -> Result<(), ShaderError> {
        let written = match line {
            [open, .., close] if open.text == "<" => {
                Some(self.library.documents.text(open.at + 1..close.at))
            }
            _ => line.first().and_then(Token::unquoted),
        };
        let Some(written) = written.map(|it| it.trim().trim_start_matches("file://").to_owned())
        else {
            self.library.fail(at, "#include needs a \"file\"");
            return Ok(());
        };
        match self
            .library
            .open_named(&written, Role::Include, at)?
            .filter(|&volume| !self.is_repeat(volume))
        {
            None => Ok(()),
            Some(_) if depth >= DEPTH_LIMIT => {
                Err(ShaderError::IncludeLoop { place: self.library.documents.label(at) })
            }
            Some(volume) => self.read(volume, depth + 1),
        }
    }

    /// glslViewer reads each file once, so libraries written for it may lack guards. A second
    /// reading is meant only inside a function, or after macros were undefined for it.
    fn is_repeat(&self, volume: usize) -> bool {
        let is_unchanged = |mark: usize| mark == self.undefined && self.braces == 0;
        self.finished.get(&volume).is_some_and(|&mark| mark == usize::MAX || is_unchanged(mark))
    }
}
