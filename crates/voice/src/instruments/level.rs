//! Level matching by construction. Every note is scaled to one loudness as it starts, so an
//! identity's loudness follows from its levels, sends and note rates, with nothing to measure.

use rorschach_core::{Layer, Settings};

use super::{Band, Instrument, Partial};
use crate::identity::{Identity, Trait};
use crate::score::{Rhythm, Score, Section, TICKS_PER_BEAT, TICKS_PER_PAGE, Tick, phrase_extent};

/// Each layer's amplitude at level 1: the balance of the mix.
const BALANCE: [f32; 6] = [1.75, 0.72, 1.85, 0.8, 1.35, 2.1];
/// How much of each layer the sends take. Held tones would only comb in the echo.
pub(crate) const ECHO_SHARES: [f32; 6] = [0.0, 0.2, 1.0, 0.7, 1.0, 0.0];
pub(crate) const REVERB_SHARES: [f32; 6] = [0.7, 1.0, 1.0, 0.6, 1.0, 0.3];
/// The amplitude of a mix of unit power that reads -18 LUFS.
const TARGET: f32 = 0.193;
/// Pieces are compared by how they begin, so the model covers the pages of the first three minutes.
const OPENING_SECONDS: f32 = 180.0;
/// For each layer, the time over which a note's mean power is made 1.
pub(crate) const WINDOW_SECONDS: [f32; 6] = [40.0, 22.0, 1.0, 0.1, 0.1, 0.1];

/// The gain of pad and drone at an energy.
pub(crate) fn swell(energy: f32) -> f32 {
    0.62 + 0.62 * energy
}

/// Each layer's gain, such that the identity as drawn comes out at the target loudness.
/// Rerolls, macros and faders have no part in it.
pub(crate) fn gains(identity: &Identity, band: &Band) -> [f32; 6] {
    let score = Score::of(*identity, &Settings::default());
    let pages = (OPENING_SECONDS * identity.drawn_tempo() as f32 / 60.0 / 16.0).round();
    let mut activities = [0.0; 6];
    let mut section = score.section_at(0);
    for page_start in (0..pages as Tick).map(|page| page * TICKS_PER_PAGE) {
        if page_start >= section.end {
            section = score.section_at(page_start);
        }
        for layer in Layer::ALL {
            activities[layer as usize] +=
                activity(&score, band, &section, page_start, layer) / pages;
        }
    }

    let balanced = [0, 1, 2, 3, 4, 5]
        .map(|layer| BALANCE[layer] * identity.stance[layer] * identity.levels[layer]);
    let power = |layer: Layer| {
        let index = layer as usize;
        let echo = ECHO_SHARES[index] * identity.get(Trait::EchoSend);
        // Most of the drone and the thump lies under the room's low cut.
        let in_room = if matches!(layer, Layer::Drone | Layer::Thump) { 0.3 } else { 0.85 };
        let reverb = REVERB_SHARES[index] * identity.get(Trait::ReverbSend);
        balanced[index].powi(2)
            * activities[index]
            * (1.0 + echo * echo + in_room * reverb * reverb)
    };
    let trim = TARGET / Layer::ALL.map(power).iter().sum::<f32>().sqrt();
    balanced.map(|gain| gain * trim)
}

/// A layer's power over a page at unit gain: notes at a time, times their velocity squared.
fn activity(score: &Score, band: &Band, section: &Section, page_start: Tick, layer: Layer) -> f32 {
    let identity = &score.identity;
    let (energy, beats_a_second) =
        (section.page_energy(page_start), identity.drawn_tempo() as f32 / 60.0);
    match layer {
        Layer::Drone => section.pedal.map_or(0.0, |_| 0.5 * swell(energy).powi(2)),
        Layer::Pad => 0.45 * (3.9 + 0.8 * identity.get(Trait::Extensions)) * swell(energy).powi(2),
        Layer::Melody => {
            let (notes, ticks) = phrase_extent(score, section, page_start);
            let note_seconds =
                ticks as f32 / TICKS_PER_BEAT as f32 / beats_a_second / notes.max(1) as f32;
            let each = energy_of(&band.instruments[layer as usize], note_seconds);
            notes as f32 * each * beats_a_second / 16.0 * (0.54 + 0.2 * energy).powi(2)
        }
        _ if energy <= section.entry(layer) => 0.0,
        _ => {
            let hits_a_beat =
                score.rhythm.pulses_a_beat(layer) * Rhythm::fill(identity, energy).min(1.0);
            0.09 * hits_a_beat * beats_a_second * (0.55 + 0.2 * energy).powi(2)
        }
    }
}

/// The energy of a melody note of this length, in seconds at unit power, going by its fundamental.
fn energy_of(instrument: &Instrument, seconds: f32) -> f32 {
    let Partial { onset, held, settle_seconds, .. } =
        instrument.partials.first().copied().unwrap_or_default();
    let until = |seconds: f32| {
        let (unsettled, left) = (onset - held, (-seconds / settle_seconds).exp());
        held * held * seconds
            + unsettled
                * settle_seconds
                * (2.0 * held * (1.0 - left) + 0.5 * unsettled * (1.0 - left * left))
    };
    let heard_seconds =
        seconds + 0.27 * instrument.release_seconds - 0.63 * instrument.attack_seconds;
    until(heard_seconds.max(0.0)) / until(WINDOW_SECONDS[Layer::Melody as usize])
}
