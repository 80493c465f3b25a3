//! How a piece closes: the rhythm thins, the melody comes home, and the tonic chord is held.

use rorschach_core::Layer;

use super::Score;
use super::note::{DRAWN_DENSITY, Note, TICKS_PER_BAR, TICKS_PER_BEAT, Tick};
use super::pitch::above;

const THINNING: Tick = 2 * TICKS_PER_BAR;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ending {
    /// Where the tonic chord arrives.
    pub at: Tick,
    pub hold: Tick,
    /// The longest that the closing notes may take to fade.
    pub release_seconds: f32,
}

impl Ending {
    pub fn on_bar(bar: Tick) -> Self {
        Self {
            at: (bar - 1) * TICKS_PER_BAR,
            hold: 2 * TICKS_PER_BAR,
            release_seconds: f32::INFINITY,
        }
    }

    /// What becomes of a melody or percussion note.
    pub fn shape(&self, note: Note) -> Option<Note> {
        let left = self.at - note.start;
        if note.layer == Layer::Melody {
            return (left >= TICKS_PER_BEAT)
                .then_some(Note { length: note.length.min(left), ..note });
        }
        let spent = 1.0 - (left as f32 / THINNING as f32).min(1.0);
        let thinned = Note {
            rank: note.rank + DRAWN_DENSITY * spent,
            velocity: note.velocity * (1.0 - 0.4 * spent),
            ..note
        };
        (left > 0).then_some(thinned)
    }

    /// The melody's last word: the root, nearest to where it left off.
    pub fn last_note(&self, score: &Score, left_off: Option<u8>) -> Note {
        let pitch = above(i32::from(left_off.unwrap_or(72)) - 6, score.scale.root);
        Note::new(Layer::Melody, self.at, self.hold.min(TICKS_PER_BAR), Some(pitch as u8), 0.5)
    }
}
