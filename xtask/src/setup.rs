//! Installs what the machine lacks: Debian packages and toolchain components.

use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{cargo, read, run};

/// Debian packages, with what each group is for.
pub type Needs = &'static [(&'static str, &'static str)];

pub const PRODUCT: Needs = &[
    ("building", "build-essential pkg-config libgl-dev libx11-xcb-dev"),
    ("live audio and MIDI", "libasound2-dev libjack-jackd2-dev"),
    ("OpenGL, also without a screen", "libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libglx-mesa0"),
    ("the window", "libxcursor1 libxi6 libxkbcommon-x11-0"),
    ("films", "ffmpeg"),
];

pub const TESTS: Needs = &[
    ("reading our audio files back", "flac sox sndfile-programs"),
    ("the review page", "chromium nodejs npm"),
    ("windows and live audio without a desktop", "xvfb xauth xclip xdotool openbox jackd2"),
    ("the Python plugin hosts", "python3 python3-venv"),
];

/// Installs the packages that are missing or, without apt, lists them all.
pub fn packages(needs: &[Needs]) -> Result<()> {
    let groups = needs.concat();
    let listing = ["--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n"];
    let Ok(listing) = read(Command::new("dpkg-query").args(listing)) else {
        list(&groups);
        return Ok(());
    };
    let installed = listing.lines().filter_map(|line| line.strip_prefix("installed "));
    let installed: Vec<&str> = installed.flat_map(|line| line.split([' ', ','])).collect();
    let wanted = groups.iter().flat_map(|(_, packages)| packages.split(' '));
    let missing: Vec<&str> = wanted.filter(|package| !is_present(package, &installed)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let by_hand = || format!("as root, run: apt-get install {}", missing.join(" "));
    // One unreachable source fails the update, though the others may have all that we need.
    if let Err(error) = run(apt_get()?.arg("update")) {
        eprintln!("warning: {error:#}");
    }
    let options = ["install", "--yes", "--no-install-recommends", "--no-remove"];
    run(apt_get()?.args(options).args(&missing)).with_context(by_hand)
}

/// Some needs are met as well by what the user has chosen, which ours would displace.
fn is_present(package: &str, installed: &[&str]) -> bool {
    let answers = |program: &str| read(Command::new(program).arg("--version")).is_ok();
    installed.contains(&package)
        || match package {
            "libjack-jackd2-dev" => installed.contains(&"libjack-dev"),
            "jackd2" => installed.contains(&"jackd1"),
            "nodejs" => answers("node"),
            "npm" | "chromium" => answers(package),
            _ => false,
        }
}

fn apt_get() -> Result<Command> {
    let is_root = read(Command::new("id").arg("-u"))?.trim() == "0";
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    command.args((!is_root).then_some("env"));
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=300"]);
    Ok(command)
}

fn list(groups: &[(&str, &str)]) {
    if cfg!(target_os = "linux") {
        eprintln!("This is not a Debian system. Install its equivalents of these packages:");
        groups.iter().for_each(|(purpose, packages)| eprintln!("  for {purpose}: {packages}"));
    } else {
        eprintln!(
            "Films need ffmpeg on the PATH. The tests also need flac, sox, Node.js and Python 3."
        );
    }
}

pub fn linters() -> Result<()> {
    for (command, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if read(cargo(command).arg("--version")).is_err() {
            run(Command::new("rustup").args(["component", "add", component]))
                .with_context(|| format!("install {component} the way that you installed Rust"))?;
        }
    }
    Ok(())
}
