use std::env;
use std::path::PathBuf;

use anyhow::Result;

use crate::shell::{self, cargo};

const PACKAGE: &str = "rorschach-plugin";

/// The bundles that [`run`] leaves in its folder.
pub const CLAP: &str = "rorschach.clap";
pub const VST3: &str = "rorschach.vst3";

/// Builds the plugin and bundles it, and gives the folder: `target/bundled`, or for the debug build
/// that the tests load, `target/debug/bundled`.
pub fn run(release: bool) -> Result<PathBuf> {
    let target = shell::target_folder()?;
    // The bundler reads bundler.toml from the current folder.
    env::set_current_dir(shell::root())?;
    let (home, profile) = if release {
        shell::run(&mut cargo(&format!("build --release --locked --package {PACKAGE}")))?;
        (target, "release")
    } else {
        // Selected as the tests are, so that no dependency is built a second time.
        shell::run(&mut cargo("build --locked --workspace --lib --test plugin"))?;
        (target.join("debug"), ".")
    };
    nice_plug_xtask::bundle(&home, PACKAGE, &[format!("--profile={profile}")], false)?;
    Ok(home.join("bundled"))
}
