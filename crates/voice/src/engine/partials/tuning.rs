//! Sets the bank up for one note: its frequencies, its loudness and its waves.

use fearless_simd::i32x8;
use fearless_simd::prelude::*;
use rorschach_core::{Draws, Stream};

use super::{HALF, Partials, butterworth_loss};
use crate::engine::lanes::{LANES, exp, load, phasor, splat, store};
use crate::instruments::{Instrument, MOST_PARTIALS};

/// No partial goes above this share of the sample rate, nor above [`HIGHEST_HZ`].
const HIGHEST_SHARE: f32 = 0.45;
const HIGHEST_HZ: f32 = 16_000.0;
/// A partial this many times over the cutoff is gone however far the filter opens.
const BEYOND_CUTOFF: f32 = 9.0;

/// How one note is to be played.
#[derive(Clone, Copy)]
pub struct Touch {
    pub hz: f32,
    pub seed: u64,
    pub rate: f32,
    /// Its mean power over this long is made 1.
    pub window_seconds: f32,
    /// A factor on the instrument's time constants.
    pub ring: f32,
}

impl Partials {
    #[inline(always)]
    pub fn start<S: Simd>(&mut self, simd: S, instrument: &Instrument, touch: Touch) {
        let highest_hz =
            (HIGHEST_SHARE * touch.rate).min(HIGHEST_HZ).min(BEYOND_CUTOFF * instrument.cutoff_hz);
        let mut draws = Draws::new(touch.seed, Stream::Timbre, 0);
        // No two notes of a chord beat or drift quite in step.
        let (hurry, lag) =
            (f64::from(draws.between(0.85, 1.15)) / f64::from(touch.rate), draws.unit());
        self.seed = draws.bits();
        self.knots_a_frame = f64::from(instrument.flutter_hz) * hurry;
        self.knot = i64::MIN;
        self.count = instrument
            .partials
            .iter()
            .take_while(|partial| partial.ratio * touch.hz < highest_hz)
            .count();
        for row in [&mut self.held, &mut self.unsettled, &mut self.settling] {
            row.fill(0.0);
        }
        (self.settles, self.beats, self.drifts, self.flutters) = (false, false, false, false);
        for (index, partial) in instrument.partials.iter().enumerate() {
            let hz = partial.ratio * touch.hz;
            self.hz[index] = hz;
            self.held[index] = partial.held;
            self.unsettled[index] = partial.onset - partial.held;
            self.settling[index] = -1.0 / (partial.settle_seconds * touch.ring * touch.rate);
            self.tone[index] = (1.0 - partial.noise * partial.noise).sqrt();
            self.beat[index] = partial.beat;
            self.drift[index] = partial.drift;
            self.noise[index] = partial.noise;
            self.carrier.set(index, draws.unit(), f64::from(hz) / f64::from(touch.rate));
            // Twins sit above and below in turn, so that the note as a whole stays in tune.
            let side = if (index as u32 ^ self.seed) & 1 == 0 { hurry } else { -hurry };
            self.twin.set(index, draws.unit(), f64::from(partial.beat_hz) * side);
            self.sway.set(index, partial.drift_phase + lag, f64::from(partial.drift_hz) * hurry);
            self.settles |= partial.onset != partial.held;
            self.beats |= partial.beat > 0.0;
            self.drifts |= partial.drift > 0.0;
            self.flutters |= partial.noise > 0.0;
        }
        self.balance(simd, instrument, touch);
        self.tabulate(simd);
    }

    /// Applies the formants, then scales the note to unit loudness, as BS.1770 weighs it.
    #[inline(always)]
    fn balance<S: Simd>(&mut self, simd: S, instrument: &Instrument, touch: Touch) {
        let banks = instrument.partials.len().div_ceil(LANES).min(MOST_PARTIALS / LANES);
        let mut power = splat(simd, 1e-12);
        for bank in 0..banks {
            let hz = load(simd, &self.hz, bank);
            let mut body = splat(simd, 1.0);
            for formant in &instrument.formants {
                let off = (hz - formant.hz) / formant.width_hz;
                body += splat(simd, formant.gain) / off.mul_add(off, 1.0);
            }
            let (held, unsettled) =
                (load(simd, &self.held, bank) * body, load(simd, &self.unsettled, bank) * body);
            store(held, &mut self.held, bank);
            store(unsettled, &mut self.unsettled, bank);

            let settled =
                (load(simd, &self.settling, bank) * (touch.window_seconds * touch.rate)).min(-1e-3);
            let left = exp(settled);
            let mean = held * held
                + held * unsettled * 2.0 * (left - 1.0) / settled
                + unsettled * unsettled * (left * left - 1.0) / (settled * 2.0);
            let (beat, drift) = (load(simd, &self.beat, bank), load(simd, &self.drift, bank));
            let shelf = splat(simd, 2.51) - splat(simd, 1.51) / butterworth_loss(hz / 1680.0);
            let low_cut = hz * hz / hz.mul_add(hz, 38.0 * 38.0);
            let weight = shelf * low_cut * low_cut / butterworth_loss(hz / instrument.cutoff_hz);
            power += mean * weight * beat.mul_add(beat, 1.0) * (drift * drift).mul_add(0.5, 1.0);
        }
        let scale = 1.0 / power.reduce_sum().sqrt();
        for amplitude in self.held.iter_mut().chain(&mut self.unsettled) {
            *amplitude *= scale;
        }
    }

    #[inline(always)]
    fn tabulate<S: Simd>(&mut self, simd: S) {
        let offsets = i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        for ([cosine, sine], &step) in
            self.waves.iter_mut().zip(&self.carrier.per_frame).take(self.count)
        {
            for vector in 0..HALF {
                let [cos, sin] = phasor((offsets + (vector * LANES) as i32) * step + step / 2);
                store(cos, cosine, vector);
                store(sin, sine, vector);
            }
        }
    }
}
