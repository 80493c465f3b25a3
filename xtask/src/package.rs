//! The release archive.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::install::replace;
use crate::shell::{self, cargo, root};
use crate::{bundle, licences, setup};

/// Each file that the binary prints, under the name that its shell or `man` looks for.
const PRINTED: [(&str, &str); 5] = [
    ("completions/rorschach.bash", "completions bash"),
    ("completions/_rorschach", "completions zsh"),
    ("completions/rorschach.fish", "completions fish"),
    ("completions/_rorschach.ps1", "completions powershell"),
    ("man/rorschach.1", "manual"),
];

pub fn run() -> Result<()> {
    setup::packages(&[setup::PRODUCT])?;
    shell::run(&mut cargo("build --release --locked"))?;
    let bundles = bundle::run(true)?;

    let version = shell::read(cargo("--version").arg("--verbose"))?;
    let platform = version.lines().find_map(|line| line.strip_prefix("host: "));
    let platform = platform.context("cargo does not name this platform")?;
    let name = format!("rorschach-{}-{platform}", env!("CARGO_PKG_VERSION"));
    let folder = shell::target_folder()?.join("dist");
    let contents = folder.join(&name);
    if contents.exists() {
        fs::remove_dir_all(&contents)?;
    }
    gather(&contents, &shell::binary("release")?, &bundles)?;
    fs::write(contents.join("THIRD-PARTY-LICENCES.txt"), licences::third_party(platform)?)?;

    // The tar that comes with Windows writes a zip file where the name asks for one.
    let archive = format!("{name}.{}", if cfg!(windows) { "zip" } else { "tar.gz" });
    shell::run(Command::new("tar").args(["-acf", &archive, &name]).current_dir(&folder))?;
    println!("The release is {}", folder.join(archive).display());
    Ok(())
}

fn gather(contents: &Path, binary: &Path, bundles: &Path) -> Result<()> {
    let built = [binary.into(), bundles.join(bundle::CLAP), bundles.join(bundle::VST3)];
    let written = ["README.md", "CHANGELOG.md", "LICENSE", "docs"].map(|name| root().join(name));
    for source in built.iter().chain(&written) {
        replace(source, &contents.join(source.file_name().unwrap_or_default()))
            .with_context(|| format!("cannot copy {}", source.display()))?;
    }
    for (name, arguments) in PRINTED {
        let path = contents.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, shell::read(Command::new(binary).args(arguments.split(' ')))?)?;
    }
    Ok(())
}
