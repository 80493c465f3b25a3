//! A phrase to a page: the motif stated, answered, developed and closed, with room to breathe.

use rorschach_core::{Draws, Layer, Stream};

use super::Score;
use super::form::Section;
use super::motif::{Figure, Step};
use super::note::{DRAWN_DENSITY, Note, TICKS_PER_BEAT, TICKS_PER_PAGE, Tick};
use super::passage::Passage;
use super::pitch::Pitches;
use crate::identity::Trait;

const EIGHTH: Tick = TICKS_PER_BEAT / 2;
/// Of a page's 32 eighths, the most that a phrase takes. The rest is silence.
const ROOM: i64 = 23;
/// From the floor of the pad's upper voices to the middle of the melody's range.
const HEIGHT_OVER_PAD: i32 = 19;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Statement,
    Answer,
    Development,
    Close,
}

/// A page's phrase, before it meets the scale and the chords.
struct Phrase {
    figure: Figure,
    lead_in_eighths: i64,
    energy: f32,
    /// It is played where its luck is under its chance.
    luck: f32,
    chance: f32,
    draws: Draws,
}

impl Phrase {
    fn new(score: &Score, section: &Section, page_start: Tick) -> Self {
        let place = (page_start - section.start) / TICKS_PER_PAGE;
        let part =
            [Part::Statement, Part::Answer, Part::Development, Part::Close][place as usize % 4];
        let mut draws =
            Draws::new(score.motif_seed, Stream::Motif, 2 + (page_start / TICKS_PER_PAGE) as u64);
        let energy = section.page_energy(page_start);
        let wordiness = score.identity.get(Trait::MelodyDensity);
        // The motif always returns; the other phrases may stay away.
        let luck = if part == Part::Statement { 0.2 } else { draws.between(0.2, 1.0) };
        let chance =
            section.song * (0.72 + 0.45 * wordiness) * if part == Part::Close { 0.8 } else { 1.0 };
        // A motif has its own place in the bar, and other phrases come in a little early or late.
        let place_in_bar = Draws::new(score.motif_seed, Stream::Motif, 1).pick([1, 2, 3, 4, 4, 6]);
        let lead_in_eighths =
            place_in_bar + if part == Part::Statement { 0 } else { draws.pick([-1, 0, 0, 0, 2]) };
        Self {
            figure: develop(score, part, energy, &mut draws),
            lead_in_eighths,
            energy,
            luck,
            chance,
            draws,
        }
    }
}

/// How many notes a page's phrase has at the drawn Density, and their ticks in all.
pub(crate) fn extent(score: &Score, section: &Section, page_start: Tick) -> (usize, Tick) {
    let Phrase { figure, luck, chance, .. } = Phrase::new(score, section, page_start);
    if luck < chance { (figure.0.len(), figure.eighths() * EIGHTH) } else { (0, 0) }
}

pub(super) fn write(
    score: &Score,
    passage: &Passage,
    page_start: Tick,
    emit: &mut impl FnMut(Note),
) {
    let Phrase { figure, lead_in_eighths, energy, luck, chance, mut draws } =
        Phrase::new(score, &passage.section, page_start);
    let figure = in_register(score, &figure, energy);
    let (count, peak) = (figure.0.len(), figure.bounds().1);

    let mut start = page_start + lead_in_eighths * EIGHTH;
    for (index, step) in figure.0.iter().enumerate() {
        let next = figure.0.get(index + 1);
        let passes =
            next.is_some_and(|next| step.eighths <= 2 && (next.degree - step.degree).abs() == 1);
        let chord = passage.chord_at(start);
        let pitch = match score.scale.pitch(step.degree) {
            pitch if next.is_none() => chord.nearest_tone(pitch),
            pitch if passes && score.held_chord.is_none() => pitch,
            pitch => clear_of(chord, pitch),
        };
        // Louder towards the phrase's highest note, and tapering at its end.
        let along = index as f32 / count as f32;
        let shape = 0.16 * along * (1.0 - along) * 4.0 - 0.025 * (peak - step.degree) as f32;
        let velocity = (0.5 + 0.2 * energy + shape + draws.between(-0.03, 0.03)).clamp(0.2, 1.0);
        let length = step.eighths * EIGHTH;
        emit(
            Note::new(Layer::Melody, start, length, Some(pitch as u8), velocity)
                .ranked(luck, chance),
        );

        // A raised Density fills long notes with a step towards the next.
        let ornament_rank =
            draws.between(DRAWN_DENSITY + 0.05, 1.0).max(DRAWN_DENSITY * luck / chance);
        if let Some(next) = next.filter(|_| step.eighths >= 2) {
            let degree = next.degree
                + if step.degree > next.degree + 1 || step.degree + 1 == next.degree {
                    1
                } else {
                    -1
                };
            let at = start + length - EIGHTH;
            let pitch = clear_of(passage.chord_at(at), score.scale.pitch(degree));
            emit(Note {
                rank: ornament_rank,
                ..Note::new(Layer::Melody, at, EIGHTH, Some(pitch as u8), 0.7 * velocity)
            });
        }
        start += length;
    }
}

fn develop(score: &Score, part: Part, energy: f32, draws: &mut Draws) -> Figure {
    let motif = &score.motif;
    let repeats = draws.chance(score.identity.get(Trait::Repetition));
    let shift = draws.pick([-2, -1, 1, 1, 2]);
    let slow = Figure::default().then(&motif.stretched(), ROOM - 2);
    let mut figure = match (part, draws.below(3)) {
        (Part::Statement, _) => motif.clone(),
        _ if energy < 0.15 => slow.transposed(shift),
        (Part::Answer, _) => motif.transposed(if repeats { 0 } else { shift }),
        _ if repeats => motif.transposed(shift),
        (Part::Development, 0) => motif.inverted(),
        (Part::Development, 1) => {
            let head = motif.head(3);
            head.clone()
                .then(&head.transposed(shift.signum()), ROOM - 4)
                .then(&head.transposed(2 * shift.signum()), ROOM - 4)
        }
        (Part::Development, _) => slow,
        (Part::Close, 0) => slow.inverted().head(3),
        (Part::Close, _) => motif.head(motif.0.len() - 2).transposed(-1),
    };

    // Every phrase but the statement finds its own way to an end.
    let wordiness = score.identity.get(Trait::MelodyDensity) * (0.5 + energy);
    let most = if part == Part::Statement { 0.0 } else { 1.7 + 2.4 * wordiness };
    let falls = if part == Part::Answer { 0.45 } else { 0.75 };
    for left in (0..(most * draws.between(0.5, 1.0)) as usize).rev() {
        let step = draws.pick([1, 1, 1, 2]) * if draws.chance(falls) { -1 } else { 1 };
        let eighths = if left == 0 { 4 } else { draws.pick([1, 2, 2]) };
        let tail =
            Figure([Step { degree: figure.last_degree() + step, eighths }].into_iter().collect());
        figure = figure.then(&tail, ROOM);
    }
    figure
}

/// Puts a figure on the scale: higher with more energy, and inside the melody's range.
fn in_register(score: &Score, figure: &Figure, energy: f32) -> Figure {
    let scale = score.scale;
    let range = score.identity.get(Trait::MelodicRange) as i32;
    let centre = score.identity.pad_floor + HEIGHT_OVER_PAD;
    let (lowest, highest) = (scale.degree(centre - range / 2), scale.degree(centre + range / 2));
    // The motif starts on the root or the fifth, whichever sets it nearest the middle.
    let (motif_low, motif_high) = score.motif.bounds();
    let middle = scale.degree(centre) - (motif_low + motif_high) / 2;
    let pillars = Pitches::default().with(scale.root).with(scale.root + 7);
    let home = scale.degree(pillars.nearest_tone(scale.pitch(middle)));
    let lift = match energy {
        0.7.. => (scale.degrees() - 3) / 2,
        ..0.15 => -1,
        _ => 0,
    };
    let (low, high) = figure.bounds();
    figure.transposed((home + lift).min(highest - high).max(lowest - low))
}

/// A note that would lean on the chord from a semitone away settles onto it.
fn clear_of(chord: Pitches, pitch: i32) -> i32 {
    if chord.has(pitch - 1)
        || chord.has(pitch - 13)
        || (!chord.has_class(pitch) && chord.has_class(pitch - 1))
    {
        pitch - 1
    } else if chord.has(pitch + 1) && !chord.has_class(pitch) {
        pitch + 1
    } else {
        pitch
    }
}
