//! The drone's families. Each has enough overtones to be heard on a small speaker.

use super::{Family, Formant, Instrument, Partial, Workshop, harmonics};

pub(super) const FAMILIES: [Family; 4] =
    [("organ", organ), ("wire", wire), ("throat", throat), ("tide", tide)];

fn drone(shop: &Workshop, attack_seconds: f32) -> Instrument {
    let cutoff_hz = shop.cutoff_hz(500.0, 0.4);
    Instrument {
        attack_seconds,
        release_seconds: 2.0 + 1.5 * attack_seconds,
        cutoff_hz,
        ..Instrument::default()
    }
}

/// Pedal pipes in octaves and fifths, each rank a little off its neighbour.
fn organ(shop: &mut Workshop) -> Instrument {
    let rank = |ratio: f32| {
        Partial::steady(ratio, shop.tilt(ratio, 0.75) * shop.quirk(2.5))
            .beating(0.25, shop.between(0.1, 0.7))
    };
    let partials = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0].into_iter().map(rank).collect();
    Instrument { partials, ..drone(shop, 0.7) }
}

/// A long string over a flat bridge: waves of brightness run down its harmonics.
fn wire(shop: &mut Workshop) -> Instrument {
    let (wave_hz, ripple) = (shop.between(0.14, 0.24), shop.between(0.07, 0.12));
    let string = |harmonic: f32| {
        Partial::steady(harmonic, shop.tilt(harmonic, 0.85) * shop.quirk(1.5))
            .starting_at(1.0 + 0.06 * harmonic, 2.5)
            .beating(0.15, shop.between(0.1, 0.3))
            .drifting((0.15 * harmonic).min(0.85), wave_hz, ripple * harmonic)
    };
    Instrument { partials: harmonics(24).map(string).collect(), ..drone(shop, 0.25) }
}

/// A low voice that opens slowly onto one ringing overtone.
fn throat(shop: &mut Workshop) -> Instrument {
    let turn_hz = shop.between(0.04, 0.07);
    let fold = |harmonic: f32| {
        Partial::steady(harmonic, shop.tilt(harmonic, 1.15) * shop.quirk(1.5))
            .starting_at(1.0 / harmonic, 4.0)
            .beating(0.2, shop.between(0.1, 0.4))
            .drifting((0.1 * harmonic).min(0.6), turn_hz, 0.31 * harmonic)
            .noisy(0.25)
    };
    let partials = harmonics(16).map(fold).collect();
    let mouth = Formant { hz: shop.between(480.0, 720.0), width_hz: 70.0, gain: 6.0 };
    Instrument {
        partials,
        formants: [mouth].into_iter().collect(),
        flutter_hz: 7.0,
        ..drone(shop, 2.0)
    }
}

/// A deep hum under surf that rises and falls.
fn tide(shop: &mut Workshop) -> Instrument {
    let surge_hz = shop.between(0.07, 0.11);
    let water = |harmonic: f32| match harmonic {
        ..2.5 => Partial::steady(harmonic, shop.tilt(harmonic, 0.6))
            .beating(0.25, shop.between(0.1, 0.25)),
        _ => Partial::steady(harmonic, 0.55 * shop.tilt(harmonic, 0.7))
            .drifting(0.8, surge_hz, 0.015 * harmonic)
            .noisy(0.98),
    };
    Instrument {
        partials: harmonics(16).map(water).collect(),
        flutter_hz: 34.0,
        ..drone(shop, 3.4)
    }
}
