use std::sync::Arc;
use std::{fmt, io};

use crate::{DEPTH_LIMIT, IMAGE_LIMIT, PASS_LIMIT, SOURCE_LIMIT};

/// Why a file yields no genome. A shader that merely will not draw has a [`Problem`] instead.
#[derive(Debug, thiserror::Error)]
pub enum ShaderError {
    #[error("{file} is not text. Give a GLSL shader saved as UTF-8, or as UTF-16 with its mark")]
    NotText { file: String },
    #[error(
        "{file} is too large: a shader may hold {} MiB with its includes. Remove what it does not use",
        SOURCE_LIMIT >> 20
    )]
    TooLarge { file: String },
    #[error("the images of {file} hold more than {} MiB. Save them smaller", IMAGE_LIMIT >> 20)]
    ImagesTooLarge { file: String },
    #[error("{place}: {what} nest more than {DEPTH_LIMIT} deep. Flatten them")]
    TooDeep { place: String, what: &'static str },
    #[error(
        "{place}: includes nest more than {DEPTH_LIMIT} deep. If the file includes itself, remove that line"
    )]
    IncludeLoop { place: String },
    #[error("{place}: macros or includes expand without bound. Write the code out as functions")]
    Runaway { place: String },
    #[error("{file} has more than {PASS_LIMIT} passes. Merge some of them")]
    TooManyPasses { file: String },
    #[error("{file} is not one shader as Shadertoy exports it: {reason}")]
    NotAnExport { file: String, reason: String },
    #[error("cannot read {path}, which {file} needs: {cause}")]
    Unreadable { file: String, path: String, cause: io::Error },
}

/// Something that stops a shader from drawing, told in the user's own file and line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub file: Arc<str>,
    /// From 1; `None` where no one line is to blame.
    pub line: Option<u32>,
    /// The line as the user wrote it, or the relevant part of a very long one.
    pub text: String,
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, text, message } = self;
        match line {
            Some(line) => write!(formatter, "{file}:{line}: {message}\n{line:>5} | {text}"),
            None => write!(formatter, "{file}: {message}"),
        }
    }
}
