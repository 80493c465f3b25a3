//! One module for each command.

mod bounce;
mod check;
mod film;
mod frame;
mod grow;
mod inspect;
mod list;
mod manual;
pub mod play;
mod review;
mod save;
mod score;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Open the app, to see and hear an organism (the default)
    Play(play::Args),
    /// List the built-in organisms
    List(list::Args),
    /// Tell what was read from the code, and what it does to the music
    Inspect(inspect::Args),
    /// Give the notes of the piece as a table, JSON or a MIDI file
    Score(score::Args),
    /// Write a stretch of the piece as WAV, FLAC or Ogg
    Bounce(bounce::Args),
    /// Make a video of an organism, with its sound
    Film(film::Args),
    /// Grow an organism from a few numbers: a plant, a walk, a fractal, circles or a reaction
    Grow(grow::Args),
    /// Draw one picture as a PNG
    Frame(frame::Args),
    /// Build shaders, and say how each went
    Check(check::Args),
    /// Make previews of many organisms, and a page on which to hear and rate them
    Review(review::Args),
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
            Self::Score(args) => score::run(args),
            Self::Bounce(args) => bounce::run(args),
            Self::Film(args) => film::run(args),
            Self::Grow(args) => grow::run(args),
            Self::Frame(args) => frame::run(args),
            Self::Check(args) => check::run(args),
            Self::Review(args) => review::run(args),
            Self::Save(args) => save::run(args),
            Self::Completions { shell } => manual::completions(shell),
            Self::Manual => manual::page(),
        }
    }
}
