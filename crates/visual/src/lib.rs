//! Draws an organism on an OpenGL context that it is handed.
//!
//! Every function that takes a `glow::Context` needs it to be current on the calling thread, and
//! a [`Picture`] must always be given the context that built it. State that a call disturbs is
//! put back, so the context may belong to a user interface.

#![expect(unsafe_code, reason = "every call into OpenGL or EGL is foreign")]

mod buffers;
mod channels;
mod error;
mod feeds;
mod headless;
mod memory;
mod moment;
mod photograph;
mod picture;
mod program;
mod size;
mod sound;
mod stand_in;
mod state;
mod status;
mod texture;

pub use error::BuildError;
pub use glow;
pub use headless::Headless;
pub use moment::{Moment, Mouse, STEPS_PER_SECOND, ShaderClock};
pub use picture::Picture;
pub use size::Size;
pub use status::Status;
