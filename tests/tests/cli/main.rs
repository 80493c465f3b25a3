//! Every command, run as a user runs it.

mod builtins;
mod audio_tools;
mod bounce;
mod bounce_failures;
mod calls;
mod film;
mod grow;
mod inspect;
mod keepers;
mod pictures;
mod review;
mod save;
mod score;
