//! Every command, run as a user runs it.

mod audio_tools;
mod bounce;
mod bounce_failures;
mod builtins;
mod calls;
mod film;
mod grow;
mod inspect;
mod keepers;
mod pictures;
mod review;
mod save;
mod score;
mod silence;
