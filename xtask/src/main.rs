//! Set-up, tests, bundles, benchmarks and the release: `cargo xtask TASK`.

mod bundle;
mod checks;
mod hosts;
mod install;
mod licences;
mod package;
mod setup;
mod shell;
mod start;

use std::process::ExitCode;

use anyhow::Result;

const USAGE: &str = "\
Usage: cargo xtask TASK

  start              build, bounce a built-in organism, and open the app if there is a display
  test               run every linter and test
  bundle [--debug]   build the CLAP and VST3 bundles
  install            put the bundles where your DAW looks
  hosts [NAME...]    play the VST3 in dawdreamer, pedalboard and Ardour
  bench [NAME...]    run the benchmarks
  package            make the release archive

Each task installs the Debian packages that it lacks, with sudo unless you are root.";

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["start"] => start::run(),
        ["test"] => checks::test(),
        ["bundle"] | ["bundle", "--release"] => bundle(true),
        ["bundle", "--debug"] => bundle(false),
        ["install"] => install::run(),
        ["hosts", ..] => hosts::run(&words[1..]),
        ["bench", ..] => checks::bench(&words[1..]),
        ["package"] => package::run(),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    outcome
        .inspect_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn bundle(release: bool) -> Result<()> {
    setup::packages(&[setup::PRODUCT])?;
    bundle::run(release).map(drop)
}
