use rorschach_core::{Layer, mix_seeds};

/// Musical time. It is an integer, so a score is the same on every platform.
pub type Tick = i64;
pub const TICKS_PER_BEAT: Tick = 960;
pub const TICKS_PER_BAR: Tick = 4 * TICKS_PER_BEAT;
/// The four bars in which the score is written out at a time. Each holds one phrase.
pub(crate) const TICKS_PER_PAGE: Tick = 4 * TICKS_PER_BAR;

/// The Density at which a piece is as it was drawn.
pub(crate) const DRAWN_DENSITY: f32 = 0.5;
/// General MIDI's closed hi-hat.
const UNPITCHED_KEY: u8 = 42;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub layer: Layer,
    pub start: Tick,
    /// The release is not part of it.
    pub length: Tick,
    /// A MIDI note. Ticks have none.
    pub pitch: Option<u8>,
    pub velocity: f32,
    /// The note plays where Density is above this.
    pub(crate) rank: f32,
}

impl Note {
    pub fn new(layer: Layer, start: Tick, length: Tick, pitch: Option<u8>, velocity: f32) -> Self {
        Self { layer, start, length, pitch, velocity, rank: -1.0 }
    }

    pub fn end(&self) -> Tick {
        self.start + self.length
    }

    pub fn midi_pitch(&self) -> u8 {
        self.pitch.unwrap_or(UNPITCHED_KEY)
    }

    /// The same note, to be played with this `chance` at the drawn Density. `luck` is a draw from 0 to 1.
    pub(crate) fn ranked(self, luck: f32, chance: f32) -> Self {
        Self { rank: DRAWN_DENSITY * luck / chance.max(1e-3), ..self }
    }

    pub(crate) fn plays_at(&self, density: f32) -> bool {
        self.rank < density
    }

    /// What tells this note from every other of its piece.
    pub(crate) fn key(&self) -> u64 {
        mix_seeds(self.start as u64, (self.layer as u64) << 8 | u64::from(self.midi_pitch()))
    }
}
