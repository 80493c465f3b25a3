//! The views of rorschach, shared by the plugin and the app.

mod actions;
mod commands;
mod ear;
mod editor;
mod host;
mod jobs;
mod library;
mod link;
mod mark;
mod notices;
mod paths;
mod scene;
mod session;
mod sheets;
mod store;
mod studio;
mod task;
mod theme;
mod views;
mod widgets;

pub use editor::Editor;
pub use host::{Host, Rig, RigState, Wiring};
pub use link::{Link, Pulse};
pub use mark::window_icon;
pub use store::{Home, Preferences, SoundPreference, StoreError};
