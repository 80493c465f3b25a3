//! Generative forms: L-systems, noise walks, escape sets, epicycles and reaction-diffusion.
//!
//! A [`Recipe`] grows into a shader, a share of the genome and a contour for the music.

mod epicycles;
mod error;
mod escape;
mod fact;
mod lsystem;
mod picture;
mod reaction;
mod recipe;
mod share;
mod still;
mod walk;

pub use epicycles::{Chain, Circle, Epicycles, Outline, SAMPLES, Shape};
pub use error::FormError;
pub use escape::{Complex, EscapeSet, Julia, Mandelbrot, View};
pub use fact::Fact;
pub use lsystem::{CHARACTER_LIMIT, Census, Count, Lsystem, Plant, Segment};
pub use reaction::{Field, Rates, Reacted, Reaction};
pub use recipe::{Form, Grown, Recipe};
pub use still::Still;
pub use walk::{Trail, Walk, noise, noise_between};
