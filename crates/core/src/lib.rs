//! The shared words of rorschach: id, random streams, genome, contour, levels and settings.

mod contour;
mod draws;
mod genome;
mod id;
mod keys;
mod layer;
mod levels;
mod mode;
mod settings;

pub use contour::Contour;
pub use draws::{Draws, Stream, mix_seeds};
pub use genome::{Counts, Feature, Genome, Measures};
pub use id::Id;
pub use keys::{Keyboard, keys_in};
pub use layer::{Layer, Stem};
pub use levels::{Band, Levels};
pub use mode::{KEY_NAMES, Mode};
pub use settings::{Change, Definition, Kind, Run, Setting, SettingError, Settings};

/// Everything that the music takes from an organism, small enough to copy to the audio thread.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Essence {
    pub seed: u64,
    /// `None` for a bare id, which is not blended.
    pub genome: Option<Genome>,
    pub contour: Contour,
}

impl Essence {
    /// An id with no shader behind it.
    pub fn bare(id: &Id) -> Self {
        Self { seed: id.seed(), ..Self::default() }
    }
}
