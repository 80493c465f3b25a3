use std::io;

use rorschach_forms::FormError;
use rorschach_shader::{SOURCE_LIMIT, ShaderError};

use crate::{FORMAT, MAX_PRESET_BYTES};

/// Why an organism would not load. The message is whole: the file, the cause and the way out.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.message())]
pub struct OrganismError {
    /// The file's path, or the name of what was pasted.
    pub origin: String,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("there is no such file")]
    Missing,
    #[error("there is no such file or built-in organism; {0}")]
    Unknown(String),
    #[error("it is a folder; name a shader or a preset inside it")]
    Folder,
    #[error("it is a pipe or a device; save the text to a file and name that")]
    NotAFile,
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("it is a binary file, not a shader or a preset; if it is text, save it as UTF-8")]
    Binary,
    #[error(
        "it is too large: the limit is {} MiB for a shader and {} MiB for a preset with its images",
        SOURCE_LIMIT >> 20, MAX_PRESET_BYTES >> 20
    )]
    TooLarge,
    #[error(
        "it is a preset of format {0}, and this rorschach reads up to format {FORMAT}; \
         update rorschach to open it"
    )]
    NewerFormat(String),
    #[error("its id has letters that are not UTF-8; save the file as UTF-8")]
    GarbledId,
    #[error("line {line}: {message}")]
    Preset { line: usize, message: String },
    #[error("{0}")]
    Shader(Box<ShaderError>),
    #[error("{0}")]
    Form(Box<FormError>),
}

impl OrganismError {
    fn message(&self) -> String {
        let (origin, cause) = (&self.origin, self.cause.to_string());
        // A shader's errors begin with the name of its file, which is then said once.
        let file_name = origin.rsplit(std::path::is_separator).next().unwrap_or(origin);
        match cause.strip_prefix(file_name).filter(|_| matches!(self.cause, Cause::Shader(_))) {
            Some(rest) => format!("{origin}{rest}"),
            None => format!("{origin}: {cause}"),
        }
    }
}

impl Cause {
    pub(crate) fn at(self, origin: impl ToString) -> OrganismError {
        OrganismError { origin: origin.to_string(), cause: self }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound {
            Self::Missing
        } else {
            Self::Unreadable(error)
        }
    }
}

impl From<ShaderError> for Cause {
    fn from(error: ShaderError) -> Self {
        Self::Shader(error.into())
    }
}

impl From<FormError> for Cause {
    fn from(error: FormError) -> Self {
        Self::Form(error.into())
    }
}

/// The name that a mistyped word was most likely meant to be, if any is close.
pub(crate) fn nearest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.chars().take(64).collect::<String>().to_lowercase();
    let distances = names.map(|name| (strsim::osa_distance(&word, name), name));
    distances.filter(|(distance, name)| *distance <= name.len().div_ceil(4)).min().map(|it| it.1)
}
