//! The seeded characters of tick, blip and thump.

use super::{Family, Instrument, Partial, Workshop, harmonics};

pub(super) const TICKS: [Family; 3] = [("shaker", shaker), ("click", click), ("cymbal", cymbal)];
pub(super) const BLIPS: [Family; 3] =
    [("drop", droplet), ("thumb piano", thumb_piano), ("chime", chime)];

/// The release is long enough to leave the ring alone.
fn hit(shop: &Workshop, attack_seconds: f32, ring_seconds: f32) -> Instrument {
    let cutoff_hz = shop.cutoff_hz(7000.0, 2.0);
    Instrument {
        attack_seconds,
        release_seconds: 6.0 * ring_seconds,
        cutoff_hz,
        ..Instrument::default()
    }
}

/// A cluster of modes from `lowest_hz` up to `width` times that, strongest in the middle.
fn cluster(
    shop: &mut Workshop,
    count: u8,
    lowest_hz: f32,
    width: f32,
    ring_seconds: f32,
    noise: f32,
) -> Instrument {
    let mode = |number: f32| {
        let along = (number - shop.between(0.1, 0.9)) / f32::from(count);
        let ratio = 1.0 + (width - 1.0) * along;
        let amplitude = (0.15 + 4.0 * along * (1.0 - along)) * shop.quirk(3.0) / ratio;
        Partial::struck(ratio, amplitude, ring_seconds / ratio.sqrt()).noisy(noise)
    };
    let partials = harmonics(count).map(mode).collect();
    Instrument {
        partials,
        unpitched_hz: lowest_hz,
        flutter_hz: 280.0,
        ..hit(shop, 0.002, ring_seconds)
    }
}

fn shaker(shop: &mut Workshop) -> Instrument {
    let (lowest_hz, ring) = (shop.between(2600.0, 4800.0), shop.between(0.025, 0.05));
    Instrument {
        attack_seconds: shop.between(0.006, 0.016),
        ..cluster(shop, 24, lowest_hz, 2.4, ring, 1.0)
    }
}

fn click(shop: &mut Workshop) -> Instrument {
    let (lowest_hz, ring) = (shop.between(1200.0, 2400.0), shop.between(0.009, 0.018));
    cluster(shop, 8, lowest_hz, 3.4, ring, 0.3)
}

fn cymbal(shop: &mut Workshop) -> Instrument {
    let (lowest_hz, ring) = (shop.between(3200.0, 5400.0), shop.between(0.045, 0.085));
    cluster(shop, 16, lowest_hz, 2.3, ring, 0.35)
}

/// Modes as ratio, strength and share of the ring.
fn tuned(
    shop: &mut Workshop,
    attack_seconds: f32,
    ring_seconds: f32,
    modes: &[(f32, f32, f32)],
) -> Instrument {
    let mode = |&(ratio, weight, life): &(f32, f32, f32)| {
        Partial::struck(ratio, weight * shop.quirk(3.0), ring_seconds * life)
    };
    Instrument {
        partials: modes.iter().map(mode).collect(),
        ..hit(shop, attack_seconds, ring_seconds)
    }
}

fn droplet(shop: &mut Workshop) -> Instrument {
    let ring = shop.between(0.05, 0.09);
    tuned(shop, 0.006, ring, &[(1.0, 1.0, 1.0), (2.0, 0.2, 0.5), (3.0, 0.08, 0.3)])
}

fn thumb_piano(shop: &mut Workshop) -> Instrument {
    let (ring, clang) = (shop.between(0.09, 0.15), shop.between(5.2, 6.3));
    tuned(shop, 0.002, ring, &[(1.0, 1.0, 1.0), (2.0, 0.1, 0.4), (clang, 0.35, 0.15)])
}

fn chime(shop: &mut Workshop) -> Instrument {
    let ring = shop.between(0.16, 0.26);
    tuned(
        shop,
        0.002,
        ring,
        &[(1.0, 1.0, 1.0), (2.76, 0.22, 0.45), (5.4, 0.15, 0.25), (8.93, 0.1, 0.15)],
    )
}

/// A drum tuned to the root: a sine that falls onto its pitch, and its octave.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thump {
    /// How far above its pitch it starts, as a share of that pitch.
    pub drop: f32,
    pub drop_seconds: f32,
    pub ring_seconds: f32,
    pub octave: f32,
    attack_seconds: f32,
}

impl Thump {
    pub(super) const NAMES: [&str; 3] = ["heart", "skin", "boom"];

    pub(super) fn new(character: usize, shop: &mut Workshop) -> Self {
        let (drop, drop_seconds, ring_seconds, octave, attack_seconds) = [
            (0.6, 0.03, 0.08, 0.2, 0.012),
            (1.8, 0.014, 0.11, 0.45, 0.004),
            (1.1, 0.035, 0.2, 0.15, 0.007),
        ][character];
        Self {
            drop: drop * shop.quirk(2.0),
            drop_seconds,
            ring_seconds: ring_seconds * shop.quirk(2.0),
            octave,
            attack_seconds,
        }
    }

    pub(super) fn envelope(&self) -> Instrument {
        Instrument {
            attack_seconds: self.attack_seconds,
            release_seconds: 6.0 * self.ring_seconds,
            ..Instrument::default()
        }
    }
}
