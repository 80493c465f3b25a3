//! Which stretch of a piece says most about it.

use rorschach_core::Layer;
use rorschach_organism::Organism;
use rorschach_voice::{End, Length, Note, Score, TICKS_PER_BAR, TakePlan, Tick};

use crate::FULL_SECONDS;

/// A phrase is four bars, and a preview should begin with one.
const PHRASE: Tick = 4 * TICKS_PER_BAR;

/// The take of a preview: the earliest phrase from which most of the piece's voices are heard.
pub fn preview_plan(organism: &Organism, seconds: f64) -> TakePlan {
    let score = Score::new(&organism.essence(), &organism.settings);
    // The last half minute of the piece in full belongs to its ending.
    let (length, horizon) = (score.tick_at(seconds), score.tick_at(FULL_SECONDS - 30.0));
    let notes: Vec<Note> = score.notes(0..horizon).collect();
    let worth = |start: &Tick| {
        let place = |tick| notes.partition_point(|note| note.start < tick);
        let fullness = fullness(&notes[place(*start)..place(start + length)], seconds);
        // Later is a little worse: the opening is what a listener will meet.
        fullness - 0.1 * score.seconds(*start) / 60.0
    };
    let starts = (0..=horizon - length).step_by(PHRASE as usize);
    let start = starts.max_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or(0);
    TakePlan {
        // A moment early, so that the fade leaves the first note whole.
        from_seconds: (score.seconds(start) * 10.0 - 0.5).floor().max(0.0) / 10.0,
        length: Length::Seconds(seconds),
        end: End::Cut,
        ..TakePlan::default()
    }
}

/// Each layer counts for less the more of it there is, and the melody counts most.
fn fullness(notes: &[Note], seconds: f64) -> f64 {
    let heard = |layer| {
        let count = notes.iter().filter(|note| note.layer == layer).count();
        let a_minute = count as f64 * 60.0 / seconds;
        a_minute / (a_minute + 15.0)
    };
    3.0 * heard(Layer::Melody)
        + [Layer::Tick, Layer::Blip, Layer::Thump].map(heard).iter().sum::<f64>()
}
