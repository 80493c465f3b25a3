use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::{bundle, setup};

/// Builds the plugin and puts it where this user's hosts look.
pub fn run() -> Result<()> {
    setup::packages(&[setup::PRODUCT])?;
    let bundles = bundle::run(true)?;
    for (name, folder) in [bundle::CLAP, bundle::VST3].into_iter().zip(plugin_folders()?) {
        let installed = folder.join(name);
        replace(&bundles.join(name), &installed)
            .with_context(|| format!("cannot install {}", installed.display()))?;
        println!("Installed {}", installed.display());
    }
    println!("Have your DAW scan for plugins, and add Rorschach to an instrument track.");
    Ok(())
}

/// The per-user folders that the CLAP and the VST3 specifications name.
fn plugin_folders() -> Result<[PathBuf; 2]> {
    let home = || env::home_dir().context("this user has no home folder");
    let (base, names) = if cfg!(windows) {
        let local = env::var_os("LOCALAPPDATA").context("LOCALAPPDATA is not set")?;
        (Path::new(&local).join("Programs").join("Common"), ["CLAP", "VST3"])
    } else if cfg!(target_os = "macos") {
        (home()?.join("Library/Audio/Plug-Ins"), ["CLAP", "VST3"])
    } else {
        (home()?, [".clap", ".vst3"])
    };
    Ok(names.map(|name| base.join(name)))
}

/// Each file arrives by a rename: writing into a library crashes a host that has it loaded.
pub fn replace(source: &Path, destination: &Path) -> Result<()> {
    if source.is_dir() {
        for entry in fs::read_dir(source)? {
            let entry = entry?;
            replace(&entry.path(), &destination.join(entry.file_name()))?;
        }
        return Ok(());
    }
    fs::create_dir_all(destination.parent().context("it has no folder")?)?;
    let draft = destination.with_added_extension("new");
    let outcome = fs::copy(source, &draft).and_then(|_| fs::rename(&draft, destination));
    if outcome.is_err() {
        fs::remove_file(&draft).ok();
    }
    Ok(outcome?)
}
