//! The master's gain: its ramp, a compressor, the Output fader, a limiter and a ceiling.

use super::glide::Glide;
use super::lanes::QUANTUM;

const RAMP_SECONDS: f32 = 0.05;
/// The compressor halves what lies above -18 dB RMS, so it only leans on a piece's fullest moments.
const COMPRESSOR_POWER: f32 = 0.015_849;
/// -3 dBFS.
const LIMITER_PEAK: f32 = 0.707_946;
const LIMITER_RATIO: f32 = 20.0;
/// A hair under -1 dBFS, so that no rounding can pass it.
const CEILING: f32 = 0.89;

/// What one quantum measures, before any gain.
#[derive(Clone, Copy)]
pub struct Reading {
    pub power: f32,
    pub peak: f32,
}

#[derive(Clone, Copy)]
pub struct Dynamics {
    ramp: f32,
    ramp_step: f32,
    /// Averaged over a fixed time first, since a quantum is shorter at a higher rate.
    mean_power: Glide,
    averaging_pace: f32,
    power: Glide,
    /// Rising, and falling.
    power_paces: [f32; 2],
    peak: Glide,
    peak_pace: f32,
    /// What the quantum that is held back may have.
    allowed: f32,
    gain: f32,
}

impl Dynamics {
    pub fn new(rate: f32) -> Self {
        Self {
            ramp: 0.0,
            ramp_step: QUANTUM as f32 / (RAMP_SECONDS * rate),
            mean_power: Glide(0.0),
            averaging_pace: Glide::pace(0.03, rate),
            power: Glide(0.0),
            power_paces: [0.04, 0.25].map(|seconds| Glide::pace(seconds, rate)),
            peak: Glide(0.0),
            peak_pace: Glide::pace(0.12, rate),
            allowed: 0.0,
            gain: 0.0,
        }
    }

    /// Takes the newest quantum's reading, and gives the gains at the edges of the one before.
    /// Neither edge passes what the quanta on its two sides allow, so no sample passes the ceiling.
    pub fn gains(&mut self, reading: Reading, fader: f32) -> [f32; 2] {
        self.ramp = (self.ramp + self.ramp_step).min(1.0);
        let mut gain = fader * self.ramp * self.ramp * (3.0 - 2.0 * self.ramp);

        let [_, mean] = self.mean_power.towards(reading.power, self.averaging_pace);
        let [_, power] =
            self.power.towards(mean, self.power_paces[usize::from(mean < self.power.0)]);
        if power > COMPRESSOR_POWER {
            gain *= (COMPRESSOR_POWER / power).sqrt().sqrt();
        }
        let peak = reading.peak * gain;
        let [_, peak] =
            self.peak.towards(peak, if peak > self.peak.0 { 1.0 } else { self.peak_pace });
        if peak > LIMITER_PEAK {
            gain *= (LIMITER_PEAK / peak).powf(1.0 - 1.0 / LIMITER_RATIO).min(CEILING / peak);
        }
        let edges = [self.gain, self.allowed.min(gain)];
        (self.gain, self.allowed) = (edges[1], gain);
        edges
    }
}
