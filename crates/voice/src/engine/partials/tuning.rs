//! Sets the partials up for one note: its frequencies, its loudness and its waves.

use fearless_simd::i32x8;
use fearless_simd::prelude::*;
use rorschach_core::{Draws, Stream};

use super::bank::{Bank, Moves, butterworth_loss};
use super::{HALF, Partials};
use crate::engine::lanes::{LANES, QUANTUM, exp, phasor, row, splat, store};
use crate::instruments::Instrument;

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
    /// For a note that has none.
    pub fn silence(&mut self) {
        (self.count, self.moves) = (0, Moves::default());
    }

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
        (self.knot, self.next_age) = (i64::MIN, i64::MIN);
        self.count = instrument
            .partials
            .iter()
            .take_while(|partial| partial.ratio * touch.hz < highest_hz)
            .count();
        (self.banks, self.moves) = Default::default();
        for (index, partial) in instrument.partials.iter().enumerate() {
            let (bank, lane) = (&mut self.banks[index / LANES], index % LANES);
            let hz = partial.ratio * touch.hz;
            bank.hz[lane] = hz;
            bank.held[lane] = partial.held;
            bank.unsettled[lane] = partial.onset - partial.held;
            bank.settling[lane] = -1.0 / (partial.settle_seconds * touch.ring * touch.rate);
            bank.kept[lane] = (bank.settling[lane] * QUANTUM as f32).exp();
            bank.tone[lane] = (1.0 - partial.noise * partial.noise).sqrt();
            bank.beat[lane] = partial.beat;
            bank.drift[lane] = partial.drift;
            bank.noise[lane] = partial.noise;
            bank.carrier.set(lane, draws.unit(), f64::from(hz) / f64::from(touch.rate));
            // Twins sit above and below in turn, so that the note as a whole stays in tune.
            let side = if (index as u32 ^ self.seed) & 1 == 0 { hurry } else { -hurry };
            bank.twin.set(lane, draws.unit(), f64::from(partial.beat_hz) * side);
            bank.sway.set(lane, partial.drift_phase + lag, f64::from(partial.drift_hz) * hurry);
            self.moves.settles |= partial.onset != partial.held;
            self.moves.beats |= partial.beat > 0.0;
            self.moves.drifts |= partial.drift > 0.0;
            self.moves.flutters |= partial.noise > 0.0;
        }
        self.balance(simd, instrument, touch);
        self.tabulate(simd);
    }

    /// Applies the formants, then scales the note to unit loudness, as BS.1770 weighs it.
    #[inline(always)]
    fn balance<S: Simd>(&mut self, simd: S, instrument: &Instrument, touch: Touch) {
        let mut power = splat(simd, 1e-12);
        for bank in self.banks.iter_mut().take(instrument.partials.len().div_ceil(LANES)) {
            let hz = row(simd, &bank.hz);
            let mut body = splat(simd, 1.0);
            for formant in &instrument.formants {
                let off = (hz - formant.hz) / formant.width_hz;
                body += splat(simd, formant.gain) / off.mul_add(off, 1.0);
            }
            let (held, unsettled) =
                (row(simd, &bank.held) * body, row(simd, &bank.unsettled) * body);
            bank.held = held.to_array();
            bank.unsettled = unsettled.to_array();

            let settled =
                (row(simd, &bank.settling) * (touch.window_seconds * touch.rate)).min(-1e-3);
            let left = exp(settled);
            let mean = held * held
                + held * unsettled * 2.0 * (left - 1.0) / settled
                + unsettled * unsettled * (left * left - 1.0) / (settled * 2.0);
            let (beat, drift) = (row(simd, &bank.beat), row(simd, &bank.drift));
            let shelf = splat(simd, 2.51) - splat(simd, 1.51) / butterworth_loss(hz / 1680.0);
            let low_cut = hz * hz / hz.mul_add(hz, 38.0 * 38.0);
            let weight = shelf * low_cut * low_cut / butterworth_loss(hz / instrument.cutoff_hz);
            power += mean * weight * beat.mul_add(beat, 1.0) * (drift * drift).mul_add(0.5, 1.0);
        }
        let scale = 1.0 / power.reduce_sum().sqrt();
        for Bank { held, unsettled, .. } in &mut self.banks {
            held.iter_mut().chain(unsettled).for_each(|amplitude| *amplitude *= scale);
        }
    }

    #[inline(always)]
    fn tabulate<S: Simd>(&mut self, simd: S) {
        let offsets = i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let [cosines, sines] = &mut self.waves;
        for (index, (cosine, sine)) in cosines.iter_mut().zip(sines).enumerate().take(self.count) {
            let step = self.banks[index / LANES].carrier.per_frame[index % LANES];
            for vector in 0..HALF {
                let [cos, sin] = phasor((offsets + (vector * LANES) as i32) * step + step / 2);
                store(cos, cosine, vector);
                store(sin, sine, vector);
            }
        }
    }
}
