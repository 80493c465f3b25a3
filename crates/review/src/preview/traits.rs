//! A piece as a point, such that pieces which sound alike lie close together.
//!
//! The units are fixed, and not taken from the set under review: two near twins are then near
//! twins in any company, and shards agree.

use std::f32::consts::TAU;

use rorschach_core::Layer;
use rorschach_voice::{Identity, Score};

use super::spectrum::Hearing;
use crate::entry::rounded;

/// What the score holds during a preview.
pub(super) struct Writing {
    /// For each layer.
    notes_a_second: [f32; Layer::ALL.len()],
    /// The mean MIDI note of pad and melody.
    register: f32,
}

impl Writing {
    pub(super) fn of(score: &Score, from: f64, seconds: f64) -> Self {
        let mut notes_a_second = [0.0; Layer::ALL.len()];
        let (mut pitches, mut pitched) = (0.0, 0.0);
        for note in score.heard(score.tick_at(from)..score.tick_at(from + seconds)) {
            notes_a_second[note.layer as usize] += 1.0 / seconds as f32;
            if matches!(note.layer, Layer::Pad | Layer::Melody) {
                (pitches, pitched) = (pitches + f32::from(note.midi_pitch()), pitched + 1.0);
            }
        }
        Self { notes_a_second, register: if pitched > 0.0 { pitches / pitched } else { 60.0 } }
    }

    pub(super) fn notes_a_minute(&self) -> f32 {
        60.0 * self.notes_a_second[Layer::Melody as usize..].iter().sum::<f32>()
    }
}

/// A step of one is about a plain difference. What a listener notices in the first seconds counts
/// in full, and what takes attention counts for less.
pub(super) fn place(identity: &Identity, writing: &Writing, hearing: &Hearing) -> Vec<f32> {
    // The first few notes change more than the next few.
    let busyness = |notes_a_second: f32| notes_a_second.sqrt();
    let at_once = [
        identity.mode as u8 as f32 / 1.5,
        4.0 * (identity.tempo as f32 / 70.0).log2(),
        2.5 * (hearing.centroid_hz.max(50.0) / 1000.0).log2(),
        2.5 * busyness(writing.notes_a_minute() / 60.0),
    ];
    // Keys a fifth apart are neighbours.
    let key = TAU * f32::from(identity.root * 7 % 12) / 12.0;
    let mut traits = Vec::from(at_once);
    traits.extend([0.3 * key.cos(), 0.3 * key.sin(), (writing.register - 60.0) / 8.0]);
    let struck = &writing.notes_a_second[Layer::Melody as usize..];
    traits.extend(struck.iter().map(|&notes| 0.75 * busyness(notes)));
    traits.push(hearing.attack_db);
    traits.extend(hearing.bands_db.map(|db| db.max(-50.0) / 12.0));
    traits.into_iter().map(|value| rounded(value, 2) as f32).collect()
}
