//! The editor as a user meets it: through keys, the pointer and what is on the screen.

mod arena;
mod files;
mod gallery;
mod genome;
mod grow;
mod reload;
mod sound;
mod stage;
mod store;
mod window;
