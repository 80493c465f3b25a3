//! Finds the passes of a shader, whichever way its dialect names them.

mod body;
mod channels;
mod feedback;
pub mod isf;
mod json;
mod shadertoy;

use std::collections::HashMap;

use crate::library::Library;
use crate::outline::{Outline, Storage};
use crate::preprocess::{Header, preprocess};
use crate::token::Kind;
use crate::uniforms::uniform;
use crate::{Buffer, Channel, Dialect, PASS_LIMIT, Pass, ShaderError};

/// One compiled text.
pub struct Stage<'a> {
    pub header: Header<'a>,
    pub outline: Outline<'a>,
    pub channels: Vec<(&'a str, Channel)>,
    /// Sampler types that the file gives outside its code.
    pub shapes: Vec<(String, &'static str)>,
    /// Whether what it draws comes round again in a later frame.
    pub is_feedback: bool,
}

/// A text to be read as a stage.
#[derive(Clone, Default)]
struct Request {
    /// Shared code first. Never empty.
    volumes: Vec<usize>,
    define: Option<String>,
    /// Channels that the file gives outside its code.
    wired: HashMap<String, Channel>,
    shapes: Vec<(String, &'static str)>,
    turn: Turn,
}

/// When a pass is drawn.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Numbered(usize),
    /// After the buffers that it reads, as far as that is possible.
    WhenReady,
    #[default]
    Last,
}

/// What tells one stage from another: its own file, and the macro defined for it.
type Key = (usize, Option<String>);

impl Request {
    fn key(&self) -> Key {
        (self.volumes[self.volumes.len() - 1], self.define.clone())
    }
}

pub struct Project<'a> {
    pub library: Library<'a>,
    pub dialect: Dialect,
    pub stages: Vec<Stage<'a>>,
    /// Each `program` is the index of a stage. The last may draw into a buffer.
    pub passes: Vec<Pass>,
    pub buffers: Vec<Buffer>,
    /// ISF's inputs, as declarations, and its vertex shader.
    pub inputs: Vec<isf::Input>,
    pub vertex: Option<Stage<'a>>,
    /// The turn of each stage.
    turns: Vec<Turn>,
    /// The stages read or being read, each with its buffer once something reads that.
    targets: HashMap<Key, Option<usize>>,
}

impl<'a> Project<'a> {
    pub fn load(library: Library<'a>, text: &str) -> Result<Self, ShaderError> {
        let text = library.admit(library.name, text)?;
        let mut project = Self {
            library,
            dialect: Dialect::Plain,
            stages: Vec::new(),
            passes: Vec::new(),
            buffers: Vec::new(),
            inputs: Vec::new(),
            vertex: None,
            turns: Vec::new(),
            targets: HashMap::new(),
        };
        if let Some(export) = shadertoy::export_in(text) {
            project.load_export(export)?;
        } else {
            let library = &mut project.library;
            let main = library.add(library.name, library.file_name(), text)?;
            match isf::header(library, main) {
                Some(header) => project.load_isf(main, &header)?,
                None => project.load_with_tabs(main, text)?,
            }
        }
        let Self { passes, turns, .. } = &mut project;
        passes.sort_by_key(|pass| turns[pass.program]);
        project.mark_feedback();
        Ok(project)
    }

    fn read_stage(&mut self, request: &Request) -> Result<Stage<'a>, ShaderError> {
        let (library, is_isf) = (&mut self.library, self.dialect == Dialect::Isf);
        let (header, tokens) =
            preprocess(library, &request.volumes, request.define.as_deref(), is_isf)?;
        if let Some(stray) = tokens
            .iter()
            .find(|it| matches!(it.kind, Kind::Stray | Kind::Quoted) || it.text.starts_with('#'))
        {
            let shown: String = match stray.kind {
                // It may be invisible.
                Kind::Stray if stray.text.contains(char::is_control) => {
                    stray.text.escape_debug().collect()
                }
                _ => stray.text.chars().take(20).collect(),
            };
            library.fail(stray.at, format!("{shown} is not GLSL. Remove it, or make it a comment"));
        }
        let outline = Outline::new(tokens).map_err(|at| library.too_deep("brackets", at))?;
        if outline.functions.entry.is_none() {
            let unclosed = outline.functions.list.last().filter(|last| {
                last.body.is_some_and(|open| outline.partner(open) == outline.len())
            });
            match unclosed {
                Some(last) => {
                    library.fail(outline.tokens[last.name].at, "this function never ends")
                }
                None => library.fail(None, "there is no main or mainImage function to draw"),
            }
        }
        let shapes = request.shapes.clone();
        Ok(Stage { header, outline, channels: Vec::new(), shapes, is_feedback: false })
    }

    /// Reads a stage and, before it, the stages that it names.
    fn load_stage(&mut self, request: &Request) -> Result<(), ShaderError> {
        self.targets.entry(request.key()).or_default();
        self.allow_passes(self.targets.len())?;
        let mut stage = self.read_stage(request)?;
        if self.dialect == Dialect::Plain && request.turn == Turn::Last {
            self.dialect = Dialect::recognise(&stage.outline);
        }
        stage.channels = self.wire(&stage, request)?;
        self.notice_unfed(&stage);
        self.passes.push(Pass { program: self.stages.len(), target: self.targets[&request.key()] });
        self.stages.push(stage);
        self.turns.push(request.turn);
        Ok(())
    }

    fn allow_passes(&self, count: usize) -> Result<(), ShaderError> {
        let too_many = || ShaderError::TooManyPasses { file: self.library.name.to_owned() };
        (count <= PASS_LIMIT).then_some(()).ok_or_else(too_many)
    }

    /// The buffer that a stage draws into, which is made like `buffer` if it has none yet.
    fn target_of(&mut self, key: Key, buffer: Buffer) -> usize {
        *self.targets.entry(key).or_default().get_or_insert_with(|| {
            self.buffers.push(buffer);
            self.buffers.len() - 1
        })
    }

    /// As `target_of`, and reads the stage if it is new.
    fn buffer_for(&mut self, request: &Request, buffer: Buffer) -> Result<usize, ShaderError> {
        let is_new = !self.targets.contains_key(&request.key());
        let target = self.target_of(request.key(), buffer);
        if is_new {
            self.load_stage(request)?;
        }
        Ok(target)
    }

    fn notice_unfed(&mut self, stage: &Stage) {
        for outside in stage.outline.outside.iter().filter(|outside| outside.is_used) {
            let Some(variable) = outside.variable.map(|it| &stage.outline.variables[it]) else {
                continue;
            };
            let is_fed = variable.storage != Storage::Uniform
                || variable.initialiser.is_some()
                || channels::is_sampler(variable.type_name)
                || outside.name.ends_with("Resolution")
                || uniform(outside, self.dialect).is_some();
            if !is_fed {
                self.library
                    .notice(format!("nothing feeds the uniform {}, so it is 0", outside.name));
            }
        }
    }
}

impl Buffer {
    fn float() -> Self {
        Self { is_float: true, ..Self::default() }
    }
}
