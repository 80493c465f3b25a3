//! Level matching by construction. Every note is scaled to one loudness as it starts, so an
//! identity's loudness follows from its levels, sends and note rates, with nothing to measure.

use rorschach_core::Layer;

use crate::identity::Trait;
use crate::score::{Rhythm, Score};

/// Each layer's amplitude at level 1: the balance of the mix.
const BALANCE: [f32; 6] = [1.25, 0.75, 1.75, 0.55, 0.85, 1.6];
/// How much of each layer the sends take. Held tones would only comb in the echo.
pub(crate) const ECHO_SHARES: [f32; 6] = [0.0, 0.2, 1.0, 0.7, 1.0, 0.0];
pub(crate) const REVERB_SHARES: [f32; 6] = [0.6, 1.0, 1.0, 0.6, 1.0, 0.3];
/// The amplitude of a mix of unit power that reads -18 LUFS.
const TARGET: f32 = 0.2;
/// The energies at which a piece is loud enough to count towards its loudness.
const ENERGIES: [f32; 3] = [0.4, 0.55, 0.85];

/// The gain of pad and drone at an energy.
pub(crate) fn swell(energy: f32) -> f32 {
    0.62 + 0.62 * energy
}

/// Each layer's gain, such that the identity as drawn comes out at the target loudness.
pub(crate) fn gains(score: &Score) -> [f32; 6] {
    let identity = &score.identity;
    let balanced =
        Layer::ALL.map(|layer| BALANCE[layer as usize] * identity.levels[layer as usize]);
    let power = |layer: Layer| {
        let index = layer as usize;
        let activity = ENERGIES.iter().map(|&energy| activity(score, layer, energy)).sum::<f32>()
            / ENERGIES.len() as f32;
        let echo = ECHO_SHARES[index] * identity.get(Trait::EchoSend);
        // Most of the drone and the thump lies under the room's low cut.
        let in_room = if matches!(layer, Layer::Drone | Layer::Thump) { 0.3 } else { 0.85 };
        let reverb = REVERB_SHARES[index] * identity.get(Trait::ReverbSend);
        balanced[index].powi(2) * activity * (1.0 + echo * echo + in_room * reverb * reverb)
    };
    let trim = TARGET / Layer::ALL.map(power).iter().sum::<f32>().sqrt();
    balanced.map(|gain| gain * trim)
}

/// A layer's mean power at unit gain: notes at a time, times their velocity squared.
fn activity(score: &Score, layer: Layer, energy: f32) -> f32 {
    let identity = &score.identity;
    let beats_a_second = identity.drawn_tempo() as f32 / 60.0;
    match layer {
        Layer::Drone => 0.52 * swell(energy).powi(2),
        Layer::Pad => 0.47 * (3.9 + 0.8 * identity.get(Trait::Extensions)) * swell(energy).powi(2),
        Layer::Melody => {
            let notes_a_beat = 0.24 + 0.2 * identity.get(Trait::MelodyDensity);
            notes_a_beat * beats_a_second * (0.52 + 0.2 * energy).powi(2)
        }
        _ => {
            let hits = score.rhythm.pulses_a_beat(layer) * Rhythm::fill(identity, energy).min(1.0);
            0.1 * hits
                * beats_a_second
                * (0.55 + 0.2 * energy).powi(2)
                * (energy + identity.drive).min(1.0)
        }
    }
}
