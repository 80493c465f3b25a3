//! The endless ambient piece of an organism: identity, score, engine and analyser.
//!
//! It knows no file, shader or host, so it can play inside any program:
//!
//! ```
//! use rorschach_voice::{Engine, Essence, Id, Settings};
//!
//! let mut engine = Engine::new(48_000, &Essence::bare(&Id::new("42")), &Settings::default());
//! let (mut left, mut right) = ([0.0; 480], [0.0; 480]);
//! for _ in 0..100 {
//!     engine.render(&mut left, &mut right); // In your audio callback: it never allocates or locks.
//! }
//! assert!(left.iter().any(|sample| sample.abs() > 0.001));
//! engine.set_organism(&Essence::bare(&Id::new("cave")), &Settings::default()); // Crossfades.
//! ```
//!
//! [`Score`] gives the same piece as notes, and [`Take`] renders a stretch of it offline.

mod analyser;
mod engine;
mod identity;
mod instruments;
mod score;
mod take;

pub use analyser::Analyser;
pub use engine::{Engine, HostTime, MidiEvent, Room};
pub use identity::{Blended, Identity};
pub use rorschach_core::{Essence, Id, Layer, Setting, Settings};
pub use score::{Note, Score, Section, TICKS_PER_BAR, TICKS_PER_BEAT, Tick};
pub use take::{Chunk, End, Length, Take, TakePlan};
