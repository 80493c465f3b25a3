//! Embeds every shader and preset in `presets/`, so that a new built-in organism is one new file.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../../presets");
    println!("cargo::rerun-if-changed={}", folder.display());

    let entries = fs::read_dir(&folder)?.map(|entry| entry.map(|entry| entry.path()));
    let mut files: Vec<PathBuf> = entries.collect::<Result<_, _>>()?;
    files.retain(|file| file.extension().is_some_and(|end| end == "glsl" || end == "toml"));
    files.sort_by(|a, b| a.file_stem().cmp(&b.file_stem()));

    let mut table = String::from("&[");
    for file in files {
        let name = file.file_name().unwrap_or_default();
        writeln!(table, "({name:?}, include_str!({file:?})),")?;
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("presets.rs"), table + "]")?;
    Ok(())
}
