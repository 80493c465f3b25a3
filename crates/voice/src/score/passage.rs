//! A section's long notes: its chords, as pad notes that hold their common tones, and its drone.

use arrayvec::ArrayVec;
use rorschach_core::{Draws, Layer, Stream};

use super::Score;
use super::form::Section;
use super::harmony::{Chord, progression};
use super::note::{Note, TICKS_PER_BAR, TICKS_PER_BEAT, Tick};
use super::pitch::{Pitches, above};
use super::voicing::{self, Manner};
use crate::identity::Trait;

const MOST_CHORDS: usize = 20;

#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub section: Section,
    chords: ArrayVec<(Tick, Pitches), { MOST_CHORDS + 1 }>,
    /// The section's end, or the end of the closing chord.
    end: Tick,
    /// Ticks between the entries of a chord's new notes, from the bottom up.
    roll: Tick,
    drones: ArrayVec<Note, 3>,
}

impl Passage {
    pub fn new(score: &Score, index: u64) -> Self {
        let section = score.form.section(index);
        let closing = score.ending.filter(|ending| ending.at <= section.end);
        let end = closing.map_or(section.end, |ending| ending.at + ending.hold);
        let rolls = [0, 0, TICKS_PER_BEAT / 8, TICKS_PER_BEAT / 4];
        let roll = Draws::new(score.identity.seed, Stream::Timbre, u64::MAX).pick(rolls);
        let manner = |tick: Tick| {
            let energy = section.energy_at(tick);
            let richness = score.identity.get(Trait::Extensions) * (0.6 + 0.8 * energy);
            Manner {
                drone: above(score.identity.drone_floor, score.scale.root),
                floor: score.identity.pad_floor + (5.0 * energy) as i32,
                richness,
            }
        };

        let mut chords = ArrayVec::new();
        let mut sounding = Pitches::default();
        if let Some(held) = score.held_chord {
            chords.push((section.start, held));
        } else {
            // Chords change on every other bar line at most, some sooner and some later.
            let slots = (section.end - section.start) / (2 * TICKS_PER_BAR);
            let seconds = slots as f32 * 8.0 * 60.0 / score.identity.drawn_tempo() as f32;
            let count = ((seconds / score.identity.get(Trait::ChordSeconds)).round() as i64).max(3);
            let count = count.min(slots).min(MOST_CHORDS as i64);
            let last_change =
                closing.map_or(Tick::MAX, |ending| (ending.at - TICKS_PER_BAR).max(section.start));
            for (place, chord) in
                (0..).zip(progression(score.scale, score.harmony_seed, index, count as usize))
            {
                let start = section.start + place * slots / count * 2 * TICKS_PER_BAR;
                if start <= last_change {
                    sounding = voicing::lead(&chord, sounding, manner(start));
                    let bass = sounding.iter().next().filter(|_| !section.has_bass);
                    chords.push((start, bass.map_or(sounding, |bass| sounding.without(bass))));
                }
            }
            if let Some(ending) = closing {
                chords.retain(|(start, _)| *start < ending.at);
                chords.push((
                    ending.at,
                    voicing::lead(&Chord::tonic(score.scale), sounding, manner(ending.at)),
                ));
            }
        }
        Self {
            section,
            chords,
            end,
            roll,
            drones: drones(score, &section, closing.map(|ending| ending.at), end),
        }
    }

    pub fn chord_at(&self, tick: Tick) -> Pitches {
        let begun = self.chords.iter().take_while(|(start, _)| *start <= tick);
        begun.last().map(|&(_, pitches)| pitches).unwrap_or_default()
    }

    /// The pad and drone notes, not in order.
    pub fn long_notes(&self) -> impl Iterator<Item = Note> {
        let pad = self.chords.iter().enumerate().flat_map(move |(place, &(start, pitches))| {
            let before = place.checked_sub(1).map_or(0, |last| self.chords[last].1.0);
            (0..).zip(Pitches(pitches.0 & !before).iter()).map(move |(turn, pitch)| {
                let dropped = self.chords[place..].iter().find(|(_, later)| !later.has(pitch));
                let (start, end) =
                    (start + turn * self.roll, dropped.map_or(self.end, |&(tick, _)| tick));
                // High voices are played more lightly, as a hand would.
                let velocity = 0.7 - 0.006 * (pitch - 60) as f32;
                Note::new(Layer::Pad, start, (end - start).max(1), Some(pitch as u8), velocity)
            })
        });
        pad.chain(self.drones.iter().copied())
    }
}

/// The pedal, which breathes before each new section, and in full sections a fifth or an octave over it.
fn drones(
    score: &Score,
    section: &Section,
    closes_at: Option<Tick>,
    end: Tick,
) -> ArrayVec<Note, 3> {
    let root = above(score.identity.drone_floor, score.scale.root);
    let mut notes = ArrayVec::new();
    let mut hold = |start: Tick, end: Tick, pitch: i32, velocity| {
        if start < end {
            notes.push(Note::new(Layer::Drone, start, end - start, Some(pitch as u8), velocity));
        }
    };
    let leaves = closes_at.unwrap_or(section.end - TICKS_PER_BAR);
    // A player who holds keys expects to hear their root.
    let pedal = if score.is_played { Some(0) } else { section.pedal };
    if pedal == Some(0) {
        hold(section.start, closes_at.map_or(leaves, |_| end), root, 0.7);
    } else {
        if let Some(semitones) = pedal {
            hold(section.start, leaves, root + semitones - if root > 33 { 12 } else { 0 }, 0.7);
        }
        hold(closes_at.unwrap_or(end), end, root, 0.7);
    }
    if pedal == Some(0) && section.energy > 0.6 && root < 44 {
        let has_fifth = score.held_chord.is_none_or(|chord| chord.has_class(root + 7));
        let upper = root + if has_fifth && root >= 37 { 7 } else { 12 };
        hold(
            section.start + 2 * TICKS_PER_BAR,
            leaves.min(section.end - 3 * TICKS_PER_BAR),
            upper,
            0.4,
        );
    }
    notes
}
