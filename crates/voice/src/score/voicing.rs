//! Voice leading: octaves for a chord, so that each voice moves as little as it can.

use arrayvec::ArrayVec;

use super::harmony::Chord;
use super::pitch::{Pitches, above};

/// How far under the upper voices' floor the bass may go.
const BASS_DEPTH: i32 = 13;
const LOWEST_BASS: i32 = 41;
/// Where the bass and the upper voices of a player's chord start.
const PLAYED_FLOORS: [i32; 2] = [45, 59];
/// The upper voices keep within this many semitones.
const REACH: i32 = 17;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Manner {
    /// The bass keeps clear of this pitch.
    pub drone: i32,
    /// The lowest pitch for an upper voice.
    pub floor: i32,
    /// From 0 (triads) to about 1.4 (two colour tones throughout).
    pub richness: f32,
}

/// Voices a chord after `previous`, which is empty at the start of a section.
pub(crate) fn lead(chord: &Chord, previous: Pitches, manner: Manner) -> Pitches {
    let [first_luck, second_luck, pedal_luck] = chord.luck;
    let bass = bass(chord, previous, manner, pedal_luck);

    // A colour tone that already sounds ties two chords together.
    let mut colours = chord.colours.clone();
    let held = colours.iter().position(|&class| previous.has_class(class));
    if let Some(held) = held {
        colours[..=held].rotate_right(1);
    }
    let triad = [chord.root, chord.body[0], chord.body[1]];
    let is_needed = held.is_some() && !triad.iter().any(|&class| previous.has_class(class));
    let count = usize::from(is_needed || first_luck < 0.35 + manner.richness)
        + usize::from(second_luck < manner.richness - 0.35);
    colours.truncate(count);

    let doubles_bass = |class: &i32| !colours.is_empty() && *class == bass % 12;
    let classes: ArrayVec<i32, 9> = triad
        .into_iter()
        .filter(|class| !doubles_bass(class))
        .chain(colours.iter().copied())
        .collect();
    let plain = classes.len() - colours.len();

    let floor = manner.floor.max(bass + if bass < 48 { 7 } else { 3 });
    let voiced = |lifts: u32| {
        let (mut pitches, mut cost) = (Pitches::default().with(bass), 0);
        for (voice, &class) in classes.iter().enumerate() {
            let pitch = above(floor, class) + 12 * (lifts >> voice & 1) as i32;
            if pitch >= (manner.floor + REACH).max(floor + 12) {
                return None;
            }
            pitches = pitches.with(pitch);
            let is_low_colour = voice >= plain && pitch < 60;
            let drift = pitch.abs_diff(manner.floor + REACH / 2) / 3;
            cost += 2 * previous.distance(pitch).min(7) + drift + 5 * u32::from(is_low_colour);
        }
        Some((cost + roughness(pitches), pitches))
    };
    let best = (0..1 << classes.len()).filter_map(voiced).min_by_key(|&(cost, _)| cost);
    best.map_or(Pitches::default().with(bass), |(_, pitches)| pitches)
}

/// The root, as near the last bass as may be. Now and then, and sooner than leap, it is another
/// tone of the chord: the last bass again, as a pedal, or one next to it.
fn bass(chord: &Chord, previous: Pitches, manner: Manner, luck: f32) -> i32 {
    let clearance = if manner.drone < 46 { 7 } else { 0 };
    let lowest = (manner.floor - BASS_DEPTH).max(LOWEST_BASS).max(manner.drone + clearance);
    let Some(last) = previous.iter().next() else { return above(lowest, chord.root) };
    let nearest = |class: i32| match above(lowest, class) {
        low if low + 12 <= manner.floor + 1 && last > low + 6 => low + 12,
        low => low,
    };
    let [root, third, fifth] = [chord.root, chord.body[0], chord.body[1]].map(nearest);
    let inverted = if third.abs_diff(last) <= fifth.abs_diff(last) { third } else { fifth };
    let leaps = root.abs_diff(last) > 5.max(inverted.abs_diff(last));
    if (luck < 0.45 && inverted == last) || (luck < 0.9 && leaps) { inverted } else { root }
}

/// Semitones and minor ninths grate; close spacing is muddy low down.
fn roughness(pitches: Pitches) -> u32 {
    let low = Pitches(pitches.0 & ((1 << 60) - 1));
    let clusters = (pitches.0 & pitches.0 >> 2 & (pitches.0 >> 3 | pitches.0 >> 4)).count_ones();
    9 * pitches.intervals(1)
        + 9 * pitches.intervals(13)
        + 4 * clusters
        + 6 * low.intervals(2)
        + 2 * low.intervals(3)
}

/// A chord that the player holds: its bass low, the rest spread over the pad's middle.
pub(crate) fn spread(keys: Pitches) -> Pitches {
    let mut keys = keys.iter();
    let bass = Pitches::default().with(above(PLAYED_FLOORS[0], keys.next().unwrap_or_default()));
    keys.take(6).fold(bass, |pitches, key| {
        let close = above(PLAYED_FLOORS[1], key);
        let grates = pitches.has(close - 1) || pitches.has(close + 1);
        pitches.with(if grates && close < 66 { close + 12 } else { close })
    })
}
