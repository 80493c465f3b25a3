//! One band of the spectrum as a level that a picture can move to.
//!
//! A piece holds a band within a few decibels, but which few differs from piece to piece, so no
//! fixed gain makes them all move. The level therefore adds how far the band is from where it has
//! lately been. A steady sound still settles at its plain, trimmed average.

use std::ops::Range;

use rorschach_core::Band;

use super::STEPS_PER_SECOND;

/// How much of the way to its target a level moves in one step.
const RISE: f32 = 0.3;
const FALL: f32 = 0.025;
/// The time constant of "lately".
pub const LATELY_SECONDS: f32 = 12.0;
/// The most that contrast adds or takes, so that a sudden change is soon the new usual.
const WIDEST_SWING: f32 = 0.5;
/// A band that sounds keeps this much of its plain level, however loud it was before.
const LEAST_SHARE: f32 = 0.25;
const AT_REST: f32 = 1e-4;

pub struct Follower {
    pub hz: Range<f64>,
    gain: f32,
    contrast: f32,
    lately: f32,
    pub level: f32,
}

impl Follower {
    /// The gains put a piece at -18 LUFS near the middle, and the contrasts make the stillest travel.
    pub fn new(band: Band) -> Self {
        let (hz, gain, contrast) = match band {
            Band::Level => (0.0..8000.0, 1.7, 9.0),
            Band::Bass => (0.0..250.0, 0.6, 5.5),
            Band::Mid => (250.0..2000.0, 0.8, 6.0),
            Band::High => (2000.0..12_000.0, 3.5, 15.0),
        };
        Self { hz, gain, contrast, lately: 0.0, level: 0.0 }
    }

    /// Takes one step with the band's own bins.
    pub fn follow(&mut self, bins: &[u8]) {
        let sum: u32 = bins.iter().map(|byte| u32::from(*byte)).sum();
        let mean = sum as f32 / (255 * bins.len().max(1)) as f32;
        let reach = WIDEST_SWING / self.contrast;
        self.lately += (mean - self.lately) / (LATELY_SECONDS * STEPS_PER_SECOND as f32);
        self.lately = self.lately.clamp(mean - reach, mean + reach);

        let plain = self.gain * mean;
        let target =
            (plain + self.contrast * (mean - self.lately)).max(LEAST_SHARE * plain).min(1.0);
        self.level += (target - self.level) * if target > self.level { RISE } else { FALL };
        if (target - self.level).abs() < AT_REST {
            self.level = target;
        }
    }
}
