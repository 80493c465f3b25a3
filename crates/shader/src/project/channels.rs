//! What each sampler of a stage reads.

use std::cell::LazyCell;
use std::collections::HashMap;

use super::{Project, Request, Stage, Turn};
use crate::library::Role;
use crate::outline::{Outline, Outside};
use crate::paths::{has_extension, resolve};
use crate::preprocess::Wire;
use crate::token::Kind;
use crate::{
    Buffer, Channel, Dialect, Extent, Filter, IMAGE_EXTENSIONS, SHADER_EXTENSIONS, ShaderError,
    Source, Wrap,
};

/// More than any driver lets one pass read.
const MOST_CHANNELS: usize = 64;
const SOUND_EXTENSIONS: &[&str] = &["mp3", "ogg", "wav", "flac"];

pub fn is_sampler(type_name: &str) -> bool {
    type_name.contains("sampler") || type_name.ends_with("image2D")
}

impl Dialect {
    /// Whether the host declares a sampler of this name.
    pub(crate) fn supplies_sampler(self, name: &str) -> bool {
        numbered(name, "iChannel").is_some()
            || (self == Self::Twigl && matches!(name, "b" | "b0" | "b1"))
    }
}

fn numbered(name: &str, prefix: &str) -> Option<usize> {
    name.strip_prefix(prefix)?.parse().ok()
}

impl<'a> Project<'a> {
    pub(super) fn wire(
        &mut self,
        stage: &Stage<'a>,
        request: &Request,
    ) -> Result<Vec<(&'a str, Channel)>, ShaderError> {
        let (outline, dialect) = (&stage.outline, self.dialect);
        let mut wires: HashMap<&str, Vec<&Wire>> = HashMap::new();
        stage
            .header
            .wires
            .iter()
            .for_each(|wire| wires.entry(wire.sampler).or_default().push(wire));
        let is_channel = |outside: &&Outside| match outside.variable {
            Some(variable) => is_sampler(outline.variables[variable].type_name),
            None => {
                dialect.supplies_sampler(outside.name) || request.wired.contains_key(outside.name)
            }
        };
        let wants_grain = LazyCell::new(|| dialect == Dialect::Shadertoy && reads_a_table(outline));
        let mut channels = Vec::new();
        let used = outline.outside.iter().filter(|outside| outside.is_used);
        for sampler in used.filter(is_channel).take(MOST_CHANNELS) {
            let wires = wires.remove(sampler.name).unwrap_or_default();
            let named = match wires.iter().rfind(|wire| wire.property.is_none()) {
                Some(wire) => self.named_by(wire, request)?.map(Channel::from),
                None if request.wired.contains_key(sampler.name) => {
                    request.wired.get(sampler.name).cloned()
                }
                None => self.by_convention(outline, sampler, request)?,
            };
            let mut channel = named.unwrap_or_else(|| Source::Clouds(0).into());
            if let Source::Clouds(number) = &mut channel.source {
                *number = channels.len();
                self.library.notice(format!("{} has no image, so noise stands in", sampler.name));
                if *wants_grain {
                    channel.source = Source::Grain;
                }
            }
            let settings = wires.iter().filter(|wire| wire.property.is_some());
            settings.for_each(|wire| channel.adopt(&wire.value));
            channels.push((sampler.name, channel));
        }
        Ok(channels)
    }

    /// Follows `#iChannel0 "..."`, as the Shader Toy extension of VS Code does.
    fn named_by(&mut self, wire: &Wire, request: &Request) -> Result<Option<Source>, ShaderError> {
        let written = wire.value.trim_start_matches("file://");
        if written == "self" {
            return Ok(Some(Source::Buffer(self.target_of(request.key(), Buffer::float()))));
        }
        if written == "audio" || has_extension(written, SOUND_EXTENSIONS) {
            return Ok(Some(Source::Sound));
        }
        if written.contains("://") {
            return Ok(None);
        }
        if !has_extension(written, SHADER_EXTENSIONS) {
            return self.required_image(written, Some(wire.at));
        }
        let Some(volume) = self.library.open_named(written, Role::Pass, wire.at)? else {
            return Ok(Some(Source::Blank));
        };
        let pass = Request { volumes: vec![volume], turn: Turn::WhenReady, ..Request::default() };
        Ok(Some(Source::Buffer(self.buffer_for(&pass, Buffer::float())?)))
    }

    /// The image that the text at `at` names, or why there is none.
    pub(super) fn image(
        &mut self,
        written: &str,
        at: Option<u32>,
    ) -> Result<Result<Source, String>, ShaderError> {
        let from = at.map_or("", |at| &self.library.volume_at(at).key);
        Ok(match resolve(from, written, IMAGE_EXTENSIONS) {
            Ok(key) if self.library.files.has_image(&key)? => Ok(Source::Image(key)),
            Ok(key) => Err(format!("cannot find the image {key}")),
            Err(barred) => Err(barred),
        })
    }

    /// An image that the shader cannot be drawn without.
    pub(super) fn required_image(
        &mut self,
        written: &str,
        at: Option<u32>,
    ) -> Result<Option<Source>, ShaderError> {
        Ok(Some(self.image(written, at)?.unwrap_or_else(|cause| {
            self.library.fail(at, cause);
            Source::Blank
        })))
    }

    fn by_convention(
        &mut self,
        outline: &Outline,
        sampler: &Outside,
        request: &Request,
    ) -> Result<Option<Channel>, ShaderError> {
        let declared = sampler.variable.map(|it| outline.tokens[outline.variables[it].name].at);
        let remark = declared.map_or("", |at| self.remark_after(at));
        if let Some(pass) = buffer_pass(sampler.name, request) {
            let [width, height] = remarked_size(remark);
            let buffer = self.buffer_for(&pass, Buffer { width, height, ..Buffer::float() })?;
            return Ok(Some(Source::Buffer(buffer).into()));
        }
        if has_extension(remark, IMAGE_EXTENSIONS) {
            return Ok(self.image(remark, declared)?.ok().map(Channel::from));
        }
        let last_frame = |project: &mut Self, filter: Filter, wrap: Wrap| {
            let buffer = project.target_of(request.key(), Buffer::default());
            Channel { filter, wrap, ..Source::Buffer(buffer).into() }
        };
        Ok(Some(match (sampler.name, self.dialect) {
            ("texFFT", _) => Source::Spectrum.into(),
            ("texFFTSmoothed", _) => Source::SmoothedSpectrum.into(),
            ("texFFTIntegrated", _) => Source::SummedSpectrum.into(),
            ("computeTex", _) => Source::Scratch.into(),
            ("computeTexBack", _) => Source::LastScratch.into(),
            ("texPreviousFrame", _) => last_frame(self, Filter::Linear, Wrap::Repeat),
            // GLSL Sandbox has one texture, so every sampler reads it, whatever it is called.
            (name, Dialect::Sandbox) if numbered(name, "iChannel").is_none() => {
                last_frame(self, Filter::Nearest, Wrap::Clamp)
            }
            ("backbuffer" | "u_backbuffer", _) | ("b" | "b0", Dialect::Twigl) => {
                last_frame(self, Filter::Linear, Wrap::Clamp)
            }
            _ => return Ok(None),
        }))
    }

    /// The comment that ends a declaration's line. glslViewer reads a file name or a size there.
    fn remark_after(&self, at: u32) -> &'a str {
        let comments = &self.library.volume_at(at).lexed.comments;
        let next = comments.get(comments.partition_point(|comment| comment.at < at));
        let line = self.library.documents.line_around(at);
        next.filter(|comment| line.contains(&comment.at)).map_or("", |comment| comment.text.trim())
    }
}

/// glslViewer fills `u_buffer0` by compiling the same file again with `BUFFER_0` defined.
fn buffer_pass(sampler: &str, request: &Request) -> Option<Request> {
    let single = numbered(sampler, "u_buffer").map(|number| (number, "BUFFER"));
    let (number, name) =
        single.or_else(|| Some((numbered(sampler, "u_doubleBuffer")?, "DOUBLE_BUFFER")))?;
    let define = Some(format!("{name}_{number}"));
    Some(Request { define, turn: Turn::Numbered(number), ..request.clone() })
}

/// `512x256` in pixels, or `0.5` as a share of the picture.
fn remarked_size(remark: &str) -> [Extent; 2] {
    let is_number = |text: &str| text.parse::<f64>().is_ok();
    match remark.split_once('x') {
        Some((width, height)) if is_number(width) && is_number(height) => {
            [width, height].map(|side| Extent(Some(side.to_owned())))
        }
        _ if is_number(remark) => {
            ["WIDTH", "HEIGHT"].map(|side| Extent(Some(format!("{side}*{remark}"))))
        }
        _ => Default::default(),
    }
}

/// Shadertoy's noise textures are 64 and 256 pixels wide, and code that reads one says so.
fn reads_a_table(outline: &Outline) -> bool {
    outline.tokens.iter().any(|token| match token.kind {
        Kind::Float => matches!(token.number(), Some(64.0 | 256.0)),
        _ => matches!(token.text, "texelFetch" | "iChannelResolution"),
    })
}
