//! Level matching by construction. Every note is scaled to one loudness as it starts, so an
//! identity's loudness follows from its levels, sends and note rates, with nothing to measure.

use rorschach_core::Layer;

use crate::identity::{Identity, Trait};
use crate::score::{Form, Rhythm, Section, TICKS_PER_BEAT, Tick};

/// Each layer's amplitude at level 1: the balance of the mix.
const BALANCE: [f32; 6] = [1.75, 0.72, 1.85, 0.8, 1.35, 2.1];
/// How much of each layer the sends take. Held tones would only comb in the echo.
pub(crate) const ECHO_SHARES: [f32; 6] = [0.0, 0.2, 1.0, 0.7, 1.0, 0.0];
pub(crate) const REVERB_SHARES: [f32; 6] = [0.6, 1.0, 1.0, 0.6, 1.0, 0.3];
/// The amplitude of a mix of unit power that reads -18 LUFS.
const TARGET: f32 = 0.193;
/// Pieces are compared by how they begin, so the model looks at this many moments of the first minutes.
const MOMENTS: u8 = 12;
const OPENING_SECONDS: f32 = 180.0;

/// The gain of pad and drone at an energy.
pub(crate) fn swell(energy: f32) -> f32 {
    0.62 + 0.62 * energy
}

/// Each layer's gain, such that the identity as drawn comes out at the target loudness.
/// Rerolls, macros and faders have no part in it.
pub(crate) fn gains(identity: &Identity) -> [f32; 6] {
    let (form, rhythm) = (Form::new(identity, identity.seed), Rhythm::new(identity, identity.seed));
    let beats_a_second = identity.drawn_tempo() as f32 / 60.0;
    let mut activities = [0.0; 6];
    for moment in 0..MOMENTS {
        let seconds = (f32::from(moment) + 0.5) / f32::from(MOMENTS) * OPENING_SECONDS;
        let tick = (seconds * beats_a_second) as Tick * TICKS_PER_BEAT;
        let section = form.section(form.index_at(tick));
        for layer in Layer::ALL {
            activities[layer as usize] +=
                activity(identity, &rhythm, &section, tick, layer) / f32::from(MOMENTS);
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

/// A layer's power at unit gain around a tick: notes at a time, times their velocity squared.
fn activity(
    identity: &Identity,
    rhythm: &Rhythm,
    section: &Section,
    tick: Tick,
    layer: Layer,
) -> f32 {
    let (energy, beats_a_second) = (section.energy_at(tick), identity.drawn_tempo() as f32 / 60.0);
    match layer {
        Layer::Drone => section.pedal.map_or(0.0, |_| 0.5 * swell(energy).powi(2)),
        Layer::Pad => 0.47 * (3.9 + 0.8 * identity.get(Trait::Extensions)) * swell(energy).powi(2),
        Layer::Melody => {
            let notes_a_beat = section.song * (0.27 + 0.2 * identity.get(Trait::MelodyDensity));
            notes_a_beat * beats_a_second * (0.52 + 0.2 * energy).powi(2)
        }
        _ if energy <= section.entry(layer) => 0.0,
        _ => {
            let hits_a_beat = rhythm.pulses_a_beat(layer) * Rhythm::fill(identity, energy).min(1.0);
            0.09 * hits_a_beat * beats_a_second * (0.55 + 0.2 * energy).powi(2)
        }
    }
}
