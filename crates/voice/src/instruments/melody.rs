//! The melody's families: four struck, which lose their high partials first, and two blown or bowed.

use super::{Family, Formant, Instrument, Partial, Workshop, harmonics};

pub(super) const FAMILIES: [Family; 6] = [
    ("felt", felt),
    ("bell", bell),
    ("pluck", pluck),
    ("wood", wood),
    ("flute", flute),
    ("viol", viol),
];

fn lead(shop: &Workshop, attack_seconds: f32, release_seconds: f32) -> Instrument {
    let cutoff_hz = shop.cutoff_hz(2600.0, 1.0);
    Instrument { attack_seconds, release_seconds, cutoff_hz, ..Instrument::default() }
}

/// A felted piano: slightly stiff strings in pairs, a quick first decay and a long soft one.
fn felt(shop: &mut Workshop) -> Instrument {
    let (stiffness, ring) = (shop.between(0.0002, 0.0005), shop.between(0.55, 0.8));
    let string = |harmonic: f32| {
        let ratio = harmonic * (1.0 + stiffness * (harmonic * harmonic - 1.0));
        let amplitude = shop.tilt(harmonic, 1.25) * shop.quirk(2.0);
        Partial {
            held: 0.2 * amplitude / harmonic,
            ..Partial::struck(ratio, amplitude, ring / harmonic.sqrt())
        }
        .beating(0.3, shop.between(0.3, 1.0))
    };
    Instrument { partials: harmonics(8).map(string).collect(), ..lead(shop, 0.014, 2.2) }
}

/// A small tuned bell: clear low partials, clanging high ones, and a long warbling ring.
fn bell(shop: &mut Workshop) -> Instrument {
    let ring = shop.between(1.7, 2.4);
    let modes =
        [(1.0, 1.0), (2.0, 0.6), (3.01, 0.75), (4.17, 0.9), (5.43, 1.1), (6.79, 0.9), (8.21, 0.8)];
    let mode = |(ratio, weight): (f32, f32)| {
        Partial::struck(
            ratio,
            weight * shop.tilt(ratio, 1.0) * shop.quirk(2.5),
            ring / ratio.powf(0.7),
        )
        .beating(0.35, shop.between(0.6, 2.2))
    };
    Instrument { partials: modes.into_iter().map(mode).collect(), ..lead(shop, 0.003, 4.5) }
}

/// A harp or zither: bright for an instant, with gaps where the finger stood.
fn pluck(shop: &mut Workshop) -> Instrument {
    let (place, ring) = (shop.between(0.12, 0.19), shop.between(0.75, 1.1));
    let string = |harmonic: f32| {
        let comb = libm::sinf(std::f32::consts::PI * place * harmonic).abs();
        Partial::struck(
            harmonic,
            (0.1 + comb) * shop.tilt(harmonic, 1.2),
            ring / harmonic.powf(1.1),
        )
    };
    Instrument { partials: harmonics(14).map(string).collect(), ..lead(shop, 0.003, 2.4) }
}

/// A marimba bar, its overtones tuned two octaves and three and a third above.
fn wood(shop: &mut Workshop) -> Instrument {
    let ring = shop.between(0.33, 0.46);
    let modes = [(1.0, 1.0, 1.0), (3.99, 1.8, 0.3), (9.9, 1.6, 0.09)];
    let mode = |(ratio, weight, life): (f32, f32, f32)| {
        Partial::struck(ratio, weight * shop.tilt(ratio, 1.0) * shop.quirk(2.0), ring * life)
    };
    Instrument { partials: modes.into_iter().map(mode).collect(), ..lead(shop, 0.004, 2.0) }
}

/// A wooden flute: a puff of air, then a round tone with the breath's own vibrato.
fn flute(shop: &mut Workshop) -> Instrument {
    let vibrato_hz = shop.between(4.4, 5.2);
    let pipe = |harmonic: f32| {
        let air = (0.13 * harmonic - 0.08).min(0.95);
        Partial::steady(harmonic, shop.tilt(harmonic, 1.9) * shop.quirk(2.0))
            .starting_at(0.5 + 0.6 * harmonic, 0.09)
            .drifting((0.08 * harmonic).min(0.4), vibrato_hz, 0.0)
            .noisy(air)
    };
    Instrument {
        partials: harmonics(8).map(pipe).collect(),
        flutter_hz: 45.0,
        ..lead(shop, 0.09, 0.55)
    }
}

/// A bowed string that leans into each note, its harmonics sliding over the body's resonances.
fn viol(shop: &mut Workshop) -> Instrument {
    let vibrato_hz = shop.between(4.8, 5.8);
    let string = |harmonic: f32| {
        Partial::steady(harmonic, shop.tilt(harmonic, 1.2) * shop.quirk(2.0))
            .starting_at(1.0 / harmonic, 0.35)
            .drifting((0.07 * harmonic).min(0.45), vibrato_hz, shop.between(0.0, 1.0))
            .noisy(0.03 * harmonic)
    };
    let partials = harmonics(12).map(string).collect();
    let body = Formant { hz: shop.between(1100.0, 1600.0), width_hz: 350.0, gain: 1.0 };
    Instrument {
        partials,
        formants: [body].into_iter().collect(),
        flutter_hz: 14.0,
        ..lead(shop, 0.3, 0.9)
    }
}
