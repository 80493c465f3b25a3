//! What is drawn, and the ways in which it can fail.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rorschach_organism::Organism;
use rorschach_visual::BuildError;

/// An organism as far as its built picture goes: the same code, as loaded, and the same seed.
#[derive(Clone)]
pub struct Subject(pub Organism);

impl Subject {
    fn key(&self) -> (usize, u64) {
        (self.0.code().map_or(0, |code| Arc::as_ptr(code).addr()), self.0.id().seed())
    }
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Subject {}

impl Hash for Subject {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    Shader(String),
    Link(String),
    NoOpenGl(String),
    /// It was being drawn when an earlier run died.
    Withheld,
}

impl Failure {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Shader(_) => "Shader error",
            Self::Link(_) => "Link error",
            Self::NoOpenGl(_) => "No OpenGL",
            Self::Withheld => "Not drawn",
        }
    }

    pub fn detail(&self) -> &str {
        match self {
            Self::Shader(detail) | Self::Link(detail) | Self::NoOpenGl(detail) => detail,
            Self::Withheld => "This shader was being drawn when rorschach last stopped abruptly.",
        }
    }

    /// Whether the code is at fault, rather than the machine.
    pub fn is_the_codes(&self) -> bool {
        matches!(self, Self::Shader(_) | Self::Link(_))
    }
}

impl From<BuildError> for Failure {
    fn from(error: BuildError) -> Self {
        match &error {
            BuildError::Shader(problems) => {
                Self::Shader(problems.iter().map(|problem| format!("{problem}\n")).collect())
            }
            BuildError::Link(detail) => Self::Link(detail.clone()),
            BuildError::NoOpenGl(_) => Self::NoOpenGl(error.to_string()),
        }
    }
}
