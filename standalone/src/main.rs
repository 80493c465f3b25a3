//! The `rorschach` command.

// They panic on a closed pipe; `output` does not.
#![warn(clippy::print_stdout, clippy::print_stderr)]

#[cfg(feature = "app")]
mod app;
mod commands;
mod interrupt;
mod organism_args;
mod output;
mod progress;
mod take_args;
mod take_report;
mod time;
mod usage;

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::ExitCode;

use clap::error::ContextKind;
use clap::{Parser, Subcommand};
use rorschach_organism::builtins;

use commands::Command;
use usage::Usage;

/// Reads a GLSL shader and plays the endless ambient piece that its code implies
#[derive(Parser)]
#[command(name = "rorschach", version, args_override_self = true)]
#[command(override_usage = "rorschach [play] [ORGANISM]\n       rorschach <COMMAND> [OPTIONS]")]
#[command(after_help = "An ORGANISM is a shader file, a preset or a built-in name.

Examples:
  rorschach waves.glsl                                   see it and hear it
  rorschach inspect waves.glsl                           why it sounds so
  rorschach bounce waves.glsl --seconds 90 -o waves.wav  write its music
  rorschach film waves.glsl --seconds 30 -o waves.mp4    write a scored video
  rorschach review --ids 1-500 -o auditions              audition many pieces")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    if words.get(1).is_none_or(|first| belongs_to_play(first)) {
        words.insert(words.len().min(1), "play".into());
    }
    let cli = Cli::parse_from(words);
    match interrupt::install().and_then(|()| cli.command.run()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) if output::reader_left() => ExitCode::SUCCESS,
        // Ctrl-C also reaches ffmpeg, whose end is then no news.
        Err(_) if interrupt::requested() => {
            output::complain(interrupt::Interrupted);
            interrupt::EXIT_CODE.into()
        }
        Err(error) => {
            output::complain(format_args!("{error:#}"));
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

/// Anything but a command is an organism or a flag for `play`, unless it is a command mistyped.
fn belongs_to_play(first: &OsStr) -> bool {
    let word = first.to_string_lossy();
    if Command::has_subcommand(&word)
        || ["help", "-h", "--help", "-V", "--version"].contains(&&*word)
    {
        return false;
    }
    let is_organism = word.contains(|letter| letter == '.' || std::path::is_separator(letter))
        || Path::new(first).is_file()
        || builtins().any(|builtin| builtin.name.eq_ignore_ascii_case(&word));
    let refusal = Cli::try_parse_from(["rorschach".as_ref(), first]).err();
    is_organism || refusal.is_none_or(|it| it.get(ContextKind::SuggestedSubcommand).is_none())
}
