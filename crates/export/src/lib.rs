//! A piece as files: audio, stems and MIDI, each written whole or not at all.

mod bounce;
mod encode;
mod error;
mod format;
mod loudness;
mod midi;
mod naming;
mod plan;
mod silence;
mod tags;

pub use bounce::{Progress, Report, bounce, bounce_to_stream, stem_paths};
pub use encode::{Encoder, Layout};
pub use error::{ExportError, PlanError};
pub use format::{Bits, Format};
pub use loudness::{CEILING_DBTP, Loudness, Match, Meter};
pub use midi::write_midi;
pub use naming::file_stem;
pub use plan::{BouncePlan, LATEST_START, LONGEST_SECONDS};
pub use silence::{ended_by, why_silent};
pub use tags::Tags;
