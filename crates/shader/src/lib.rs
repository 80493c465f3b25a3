//! GLSL as text: tokens, dialects, genome reading and alleles.
//!
//! Text flows one way: `token` cuts it up, `preprocess` expands it, `outline` finds functions and
//! variables, and `project` finds the passes. `genome`, `alleles` and `port` read those passes.
//! Nothing here opens a file or calls OpenGL.

mod alleles;
mod code;
mod dialect;
mod documents;
mod driver_log;
mod error;
mod evaluate;
mod genome;
mod library;
mod outline;
mod pasted;
mod paths;
mod plan;
mod port;
mod preprocess;
mod project;
mod shader;
mod sources;
mod token;
mod uniforms;

pub use alleles::{Allele, MOST_ALLELES};
pub use code::Code;
pub use dialect::Dialect;
pub use error::{Problem, ShaderError};
pub use genome::Evidence;
pub use pasted::with_line_feeds;
pub use paths::{IMAGE_EXTENSIONS, SHADER_EXTENSIONS, folded};
pub use plan::{Buffer, Channel, Extent, Feed, Filter, Pass, Plan, Program, Source, Wrap};
pub use shader::Shader;
pub use sources::{ReadFile, Sources};

/// The most bytes that a shader may hold with its includes.
pub const SOURCE_LIMIT: usize = 4 << 20;
/// The most bytes of images. As base64 they still fit a preset, beside the source.
pub const IMAGE_LIMIT: usize = 44 << 20;
/// How deep brackets, macros or includes may nest.
const DEPTH_LIMIT: usize = 256;
/// The most passes in one picture.
const PASS_LIMIT: usize = 32;
