//! Tick, blip and thump: three euclidean cycles of different lengths that drift against each other.

use arrayvec::ArrayVec;
use rorschach_core::{Draws, Layer, Stream};

use super::Score;
use super::euclid::Euclid;
use super::note::{DRAWN_DENSITY, Note, TICKS_PER_BEAT, TICKS_PER_PAGE, Tick};
use super::passage::Passage;
use super::pitch::above;
use crate::identity::{Identity, Trait};

const SIXTEENTH: Tick = TICKS_PER_BEAT / 4;
const LONGEST_CYCLE: usize = 32;
const LOWEST_THUMP: i32 = 31;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rhythm {
    seed: u64,
    cycles: [(Layer, Euclid); 3],
    lowest_blip: i32,
    /// How many chord tones a blip climbs from one pulse to the next.
    stride: i64,
}

impl Rhythm {
    pub fn new(identity: &Identity, seed: u64) -> Self {
        let mut draws = Draws::new(seed, Stream::Rhythm, 0);
        let thumps_a_bar = draws.between(1.4, 3.0);
        let mut cycle = |layer, lengths: [i64; 4], pulses_a_bar: f32| {
            let steps = draws.pick(lengths);
            let pulses = ((pulses_a_bar * steps as f32 / 16.0).round() as i64).max(2);
            // The thump starts on the bar line, to give the others something to lean on.
            let rotation =
                if layer == Layer::Thump { 0 } else { 1 + draws.below(steps as usize - 1) as i64 };
            (layer, Euclid { steps, pulses, rotation })
        };
        let cycles = [
            cycle(Layer::Tick, [12, 14, 18, 22], identity.get(Trait::TickPulses)),
            cycle(Layer::Blip, [13, 15, 19, 21], identity.get(Trait::BlipPulses)),
            cycle(Layer::Thump, [16, 20, 24, 32], thumps_a_bar),
        ];
        Self {
            seed,
            cycles,
            lowest_blip: (identity.pad_floor + draws.whole(20, 27)).min(79),
            stride: draws.pick([1, 1, 2, -1]),
        }
    }

    /// The pulses of a layer's whole pattern in one beat.
    pub fn pulses_a_beat(&self, layer: Layer) -> f32 {
        let (_, cycle) = self.cycles[layer as usize - Layer::Tick as usize];
        4.0 * cycle.pulses as f32 / cycle.steps as f32
    }

    /// The share of a pattern that is played at this energy.
    pub fn fill(identity: &Identity, energy: f32) -> f32 {
        0.4 + 0.5 * energy + 0.45 * identity.drive
    }

    pub(super) fn write(
        &self,
        score: &Score,
        passage: &Passage,
        page_start: Tick,
        emit: &mut impl FnMut(Note),
    ) {
        let identity = &score.identity;
        let energy = passage.section.page_energy(page_start);
        let (fill, syncopation) = (Self::fill(identity, energy), identity.get(Trait::Syncopation));
        let page = (page_start / TICKS_PER_PAGE) as u64;
        for (layer, cycle) in self.cycles {
            if energy <= passage.section.entry(layer) {
                continue;
            }
            let mut draws = Draws::new(self.seed, Stream::Rhythm, 1 + 3 * page + layer as u64);
            // The same steps rest all through a page, so what is left is still a pattern.
            let lucks: [f32; LONGEST_CYCLE] = std::array::from_fn(|_| draws.unit());
            let turn = draws.below(4) as i64;
            // A break: now and then a layer sits out the end of a page, and always that of a section.
            let is_last = page_start + TICKS_PER_PAGE == passage.section.end;
            let rests =
                draws.chance(0.35 * (1.0 - identity.drive)) || (is_last && layer != Layer::Blip);
            let rested = if rests { TICKS_PER_PAGE / draws.pick([2, 4, 4]) } else { 0 };
            for start in
                (page_start..page_start + TICKS_PER_PAGE - rested).step_by(SIXTEENTH as usize)
            {
                let step = start / SIXTEENTH;
                let (luck, touch) = (lucks[cycle.place(step) as usize], draws.unit());
                let is_off_beat = step % 2 == 1;
                let lean = if is_off_beat { syncopation - 0.5 } else { 0.5 - syncopation };
                let pulse = cycle.pulse(step);
                let pitch = match layer {
                    Layer::Blip => Some(self.blip_pitch(passage, start, pulse.unwrap_or(0) + turn)),
                    Layer::Thump => {
                        Some(above(identity.drone_floor.max(LOWEST_THUMP), score.scale.root) as u8)
                    }
                    _ => None,
                };
                let weight = match (identity.contour.accents, pulse) {
                    (Some(accents), _) => f32::from(accents[(step % 16) as usize]) / 255.0,
                    (None, Some(0)) => 1.0,
                    (None, _) => 0.2 + 0.35 * (1.0 - luck) + 0.3 * lean,
                };
                let velocity = (0.3 + 0.2 * energy + 0.4 * weight + 0.1 * touch).clamp(0.1, 1.0);
                let note = Note::new(layer, start, SIXTEENTH / 2, pitch, velocity);
                match pulse {
                    Some(0) => emit(note.ranked(0.15, fill)),
                    Some(_) => emit(note.ranked(luck, fill * (1.0 + lean))),
                    // Ghost notes, for a raised Density.
                    None if layer != Layer::Thump && luck < 0.5 => {
                        emit(Note {
                            rank: DRAWN_DENSITY + 0.05 + 0.9 * luck,
                            velocity: 0.5 * velocity,
                            ..note
                        });
                    }
                    None => {}
                }
                // Now and then a driven tick bounces once.
                if layer == Layer::Tick && pulse.is_some() && touch < 0.2 * identity.drive * energy
                {
                    let bounce =
                        Note { start: start + SIXTEENTH / 2, velocity: 0.6 * velocity, ..note };
                    emit(bounce.ranked(luck, fill * (1.0 + lean)));
                }
            }
        }
    }

    /// Blips walk through the chord, an octave of it, one stride to a pulse.
    fn blip_pitch(&self, passage: &Passage, start: Tick, pulse: i64) -> u8 {
        let chord = passage.chord_at(start);
        let octave = self.lowest_blip..self.lowest_blip + 12;
        let tones: ArrayVec<i32, 12> = octave.filter(|&pitch| chord.has_class(pitch)).collect();
        let index = (pulse * self.stride).rem_euclid(tones.len().max(1) as i64);
        *tones.get(index as usize).unwrap_or(&self.lowest_blip) as u8
    }
}
