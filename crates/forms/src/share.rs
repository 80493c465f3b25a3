//! What a form's geometry hands to the music. Saved presets depend on every number here, so the
//! arithmetic is plain IEEE or `libm`, which agree on every platform.

use rorschach_core::{Feature, Measures};

/// Seven values as a motif. Those that differ by `full_spread` use its whole range and gentler
/// ones less of it, so that the size of a form's turns is heard as well as their order.
pub(crate) fn motif(values: [f64; 7], full_spread: f64) -> [u8; 7] {
    let low = values.into_iter().fold(f64::INFINITY, f64::min);
    let spread = values.into_iter().fold(low, f64::max) - low;
    if spread < 1e-9 {
        return [128; 7];
    }
    let range = (spread / full_spread).min(1.0).sqrt();
    values.map(|value| byte(0.5 + range * ((value - low) / spread - 0.5)))
}

/// Weights scaled so that the heaviest is 255, unless there is nothing to weigh.
pub(crate) fn weights(values: [f64; 16]) -> Option<[u8; 16]> {
    let heaviest = values.into_iter().fold(0.0, f64::max);
    (heaviest > 0.0).then(|| values.map(|value| byte(value / heaviest)))
}

pub(crate) fn byte(unit: f64) -> u8 {
    (unit * 255.0 + 0.5) as u8
}

pub(crate) fn measures<const N: usize>(shares: [(Feature, f64); N]) -> Measures {
    let mut measures = Measures::default();
    for (feature, share) in shares {
        measures[feature] = share;
    }
    measures
}

/// How many times a count has doubled, which is how the ear takes a form's size.
pub(crate) fn doublings(count: f64) -> f64 {
    libm::log2(1.0 + count)
}
