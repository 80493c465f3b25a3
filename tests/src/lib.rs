//! End-to-end tests of the command line and the plugin.

mod cli;
pub mod desktop;
pub mod host;
mod wav;

pub use cli::{Outcome, Sandbox, binary, root};
pub use wav::Wav;
