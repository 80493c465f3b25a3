use std::env;
use std::process::Command;

use anyhow::Result;

use crate::setup;
use crate::shell::{self, cargo};

/// Builds the product, bounces a built-in organism and, where there is a display, opens the app.
pub fn run() -> Result<()> {
    setup::packages(&[setup::PRODUCT])?;
    shell::run(&mut cargo("build --release --locked"))?;

    let binary = shell::binary("release")?;
    let piece = shell::target_folder()?.join("inkblot.wav");
    let bounce = ["bounce", "inkblot", "--seconds", "60", "--force", "-o"];
    shell::run(Command::new(&binary).args(bounce).arg(&piece))?;
    println!("A minute of the built-in organism inkblot is in {}", piece.display());
    println!("The program is {}; try it with --help", binary.display());

    if cfg!(target_os = "linux") && env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        println!("There is no display, so the app was not opened.");
        return Ok(());
    }
    shell::run(&mut Command::new(binary))
}
