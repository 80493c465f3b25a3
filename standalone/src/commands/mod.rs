//! One module for each command.

mod inspect;
mod list;
mod manual;
pub mod play;
mod save;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Open the app, to see and hear an organism (the default)
    Play(play::Args),
    /// List the built-in organisms
    List(list::Args),
    /// Tell what was read from the code, and what it does to the music
    Inspect(inspect::Args),
    /// Save an organism as one preset that needs no other file
    Save(save::Args),
    /// Print the completions for a shell
    #[command(hide = true)]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[command(hide = true)]
    Manual,
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => play::run(args),
            Self::List(args) => list::run(args),
            Self::Inspect(args) => inspect::run(args),
            Self::Save(args) => save::run(args),
            Self::Completions { shell } => manual::completions(shell),
            Self::Manual => manual::page(),
        }
    }
}
