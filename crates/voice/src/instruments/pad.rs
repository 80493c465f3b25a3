//! The pad's families. Each has its own attack, and its own way of never standing still.

use arrayvec::ArrayVec;

use super::{Family, Formant, Instrument, MOST_PARTIALS, Partial, Workshop, harmonics};
use crate::identity::Trait;

pub(super) const FAMILIES: [Family; 6] = [
    ("strings", strings),
    ("glass", glass),
    ("choir", choir),
    ("reed", reed),
    ("breath", breath),
    ("tine", tine),
];

/// `attack` scales the identity's own.
fn pad(shop: &Workshop, attack: f32, partials: impl IntoIterator<Item = Partial>) -> Instrument {
    let identity = shop.identity;
    let own: ArrayVec<Partial, MOST_PARTIALS> = partials.into_iter().collect();
    Instrument {
        partials: identity
            .contour
            .partials
            .map_or(own.clone(), |strengths| traced(&own, strengths)),
        attack_seconds: attack * identity.get(Trait::PadAttack),
        release_seconds: identity.get(Trait::PadRelease),
        cutoff_hz: shop.cutoff_hz(0.0, 1.0),
        ..Instrument::default()
    }
}

/// A grown form's harmonics, each moving as the family's nearest does, over a faint trace of the family.
fn traced(own: &[Partial], strengths: [u8; 16]) -> ArrayVec<Partial, MOST_PARTIALS> {
    let loudest = own.iter().map(|partial| partial.held).fold(0.0, f32::max);
    let harmonic = |(harmonic, strength): (f32, u8)| {
        let distance = |partial: &&Partial| (partial.ratio - harmonic).abs();
        let model = *own.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        // The fundamental keeps enough to carry the chord.
        let floor = if harmonic == 1.0 { 0.6 * loudest } else { 0.2 * model.held };
        let held = floor.max(loudest * f32::from(strength) / 255.0);
        Some(Partial { ratio: harmonic, held, onset: held * model.onset / model.held, ..model })
    };
    harmonics(16).zip(strengths).filter_map(harmonic).collect()
}

/// A bowed section: the overtones bloom after the fundamental, and each wavers on its own.
fn strings(shop: &mut Workshop) -> Instrument {
    let beat_hz = shop.between(0.12, 0.26);
    let partials: [Partial; 16] = std::array::from_fn(|index| {
        let harmonic = (index + 1) as f32;
        Partial::steady(harmonic, shop.tilt(harmonic, 0.95) * shop.quirk(2.5))
            .starting_at(1.0 / (harmonic * harmonic), 2.2)
            .beating(0.3 + 0.03 * harmonic, beat_hz * harmonic.sqrt())
            .noisy((0.06 * harmonic).min(0.55))
    });
    Instrument { flutter_hz: shop.between(5.0, 7.0), ..pad(shop, 0.9, partials) }
}

/// Rubbed glass: a few stretched partials that start bright, then come and go.
fn glass(shop: &mut Workshop) -> Instrument {
    let stretch = shop.between(0.0003, 0.0008);
    let partials = [1.0, 2.0, 4.0, 6.0, 8.0, 10.0, 12.0, 16.0].map(|harmonic: f32| {
        let shimmer = if harmonic == 1.0 { 0.15 } else { 0.9 };
        Partial::steady(
            harmonic * (1.0 + stretch * (harmonic - 1.0)),
            shop.tilt(harmonic, 0.9) * shop.quirk(3.0),
        )
        .starting_at(harmonic.powf(0.45), 1.4)
        .beating(0.25, shop.between(0.2, 0.9))
        .drifting(shimmer, shop.between(0.12, 0.4), shop.between(0.0, 1.0))
    });
    pad(shop, 0.3, partials)
}

/// Voices on one vowel, slowly rounding and opening it.
fn choir(shop: &mut Workshop) -> Instrument {
    let vowel_hz = shop.between(0.05, 0.09);
    let partials: [Partial; 16] = std::array::from_fn(|index| {
        let harmonic = (index + 1) as f32;
        Partial::steady(harmonic, shop.tilt(harmonic, 1.35) * shop.quirk(1.0))
            .beating(0.3, shop.between(0.15, 0.6))
            .drifting((0.12 * harmonic).min(0.5), vowel_hz, 0.11 * harmonic)
            .noisy((0.4 + 0.1 * harmonic).min(0.85))
    });
    let openness = shop.between(0.0, 1.0);
    let formants = [
        Formant { hz: 520.0 + 240.0 * openness, width_hz: 110.0, gain: 3.5 },
        Formant { hz: 900.0 + 300.0 * openness, width_hz: 130.0, gain: 3.5 },
        Formant { hz: shop.between(2600.0, 3000.0), width_hz: 220.0, gain: 4.0 },
    ];
    Instrument {
        formants: formants.into(),
        flutter_hz: shop.between(9.0, 12.0),
        ..pad(shop, 0.6, partials)
    }
}

/// A harmonium: hollow odd harmonics that speak at once and brighten with the bellows.
fn reed(shop: &mut Workshop) -> Instrument {
    let (bellows_hz, beat_hz) = (shop.between(0.2, 0.32), shop.between(0.3, 0.7));
    let partials = [1.0, 2.0, 3.0, 5.0, 7.0, 9.0, 11.0, 13.0, 15.0].map(|harmonic: f32| {
        let hollow = if harmonic == 2.0 { 0.12 } else { 1.0 };
        Partial::steady(harmonic, hollow * shop.tilt(harmonic, 0.9) * shop.quirk(1.5))
            .beating(0.2, beat_hz)
            .drifting((0.06 * harmonic).min(0.5), bellows_hz, 0.0)
    });
    pad(shop, 0.12, partials)
}

/// Blown pipes: air comes first, and a nearly pure tone gathers out of it.
fn breath(shop: &mut Workshop) -> Instrument {
    let gust_hz = shop.between(0.08, 0.16);
    let mut partials = [Partial::default(); 12];
    for (partial, harmonic) in partials.iter_mut().zip(harmonics(12)) {
        *partial = if harmonic <= 2.0 {
            Partial::steady(harmonic, shop.tilt(harmonic, 1.7))
                .starting_at(0.4, 1.5)
                .beating(0.3, shop.between(0.1, 0.4))
                .noisy(0.12)
        } else {
            Partial::steady(harmonic, 0.5 * shop.tilt(harmonic, 0.9) * shop.quirk(2.0))
                .starting_at(2.0, 2.0)
                .drifting(0.6, gust_hz, 0.04 * harmonic)
                .noisy(0.97)
        };
    }
    Instrument { flutter_hz: shop.between(38.0, 52.0), ..pad(shop, 1.3, partials) }
}

/// An electric piano under a sustain: each new note is struck, then glows.
fn tine(shop: &mut Workshop) -> Instrument {
    let tremolo_hz = shop.between(0.5, 1.0);
    let mut partials = [Partial::default(); 12];
    for (partial, harmonic) in partials.iter_mut().zip(harmonics(12)) {
        *partial = Partial::steady(harmonic, shop.tilt(harmonic, 1.15) * shop.quirk(3.0))
            .starting_at(1.7 + 0.3 * harmonic, 1.9 / harmonic.sqrt())
            .beating(0.28, tremolo_hz * shop.between(0.9, 1.0));
    }
    pad(shop, 0.008, partials)
}
