//! A CLAP host that loads the plugin from its bundle.

mod deck;
mod instance;
mod recording;
mod state;
mod transport;

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use clack_host::prelude::PluginEntry;

pub use self::deck::{Deck, Input};
pub use self::instance::{Class, Instance};
pub use self::recording::{NoteEvent, Recording};
pub use self::state::{fields_of, state_of, state_with};
pub use self::transport::Transport;
use crate::root;

/// The bundle that `RORSCHACH_CLAP` names, or else this checkout's, built in the tests' profile.
/// A debug bundle ends the process if its callback allocates, so every test checks that too.
pub fn bundle() -> &'static Path {
    &loaded().0
}

#[allow(unsafe_code)]
fn loaded() -> &'static (PathBuf, PluginEntry) {
    static LOADED: OnceLock<(PathBuf, PluginEntry)> = OnceLock::new();
    LOADED.get_or_init(|| {
        // Under nextest each test is a process, and one must not load while another bundles.
        let turn = File::open(root().join("tests/Cargo.toml")).expect("a file to lock");
        let path = env::var_os("RORSCHACH_CLAP").map(|ready| root().join(ready));
        let path = path.unwrap_or_else(|| turn.lock().map(|()| build()).expect("a turn"));
        // SAFETY: loading a library runs its code, and this one is our own plugin.
        let entry = unsafe { PluginEntry::load(&path) };
        let entry = entry.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        (path, entry)
    })
}

fn build() -> PathBuf {
    let bundled = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["xtask", "bundle"])
        .args(cfg!(debug_assertions).then_some("--debug"))
        .current_dir(root())
        .status();
    assert!(bundled.expect("cargo runs").success(), "the plugin does not build");
    let program = env::current_exe().expect("the test has a path");
    let folder = program.ancestors().nth(if cfg!(debug_assertions) { 2 } else { 3 });
    folder.expect("a build folder").join("bundled/rorschach.clap")
}

pub fn resident_megabytes() -> f64 {
    memory_stats::memory_stats().expect("the system tells").physical_mem as f64 / 1e6
}
