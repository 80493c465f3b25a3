//! The plugin as a DAW meets it: loaded from its CLAP bundle.

mod bounce;
mod forms;
mod fuzz;
mod loops;
mod midi;
mod outputs;
mod parameters;
mod piece;
mod repeats;
#[cfg(target_os = "linux")]
mod screen;
mod soak;
mod state;
mod timeline;
#[cfg(target_os = "linux")]
mod window;
