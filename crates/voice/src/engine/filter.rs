//! A second-order filter, eight frames at a time.
//!
//! It runs as one complex pole, which stays exact in `f32` even for 25 Hz at 384 kHz.

use fearless_simd::prelude::*;
use fundsp::biquad::BiquadCoefs;
use realfft::num_complex::{Complex32, Complex64};

use super::lanes::{Block, LANES, VECTORS, load, store};

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Filter {
    /// What each of eight input frames adds to the eight outputs.
    responses: [[f32; LANES]; LANES],
    /// What the state's real and imaginary parts add to them.
    from_state: [[f32; LANES]; 2],
    /// What each input frame adds to those two parts.
    to_state: [[f32; LANES]; 2],
    /// The pole to the eighth power, less one: kept so because it is nearly one.
    decay: Complex32,
}

pub type State = Complex32;

impl Filter {
    pub fn butterworth_lowpass(hz: f64, rate: f64) -> Self {
        Self::new(BiquadCoefs::butter_lowpass(rate, hz))
    }

    pub fn butterworth_highpass(hz: f64, rate: f64) -> Self {
        Self::new(BiquadCoefs::highpass(rate, hz, std::f64::consts::FRAC_1_SQRT_2))
    }

    fn new(BiquadCoefs { a1, a2, b0, b1, b2 }: BiquadCoefs<f64>) -> Self {
        let pole = Complex64::new(-a1 / 2.0, (a2 - a1 * a1 / 4.0).sqrt());
        let residue = 2.0 * (b0 * pole * pole + b1 * pole + b2) / (pole - pole.conj());
        let power = |exponent: usize| pole.powu(exponent as u32);
        let decay = power(LANES) - 1.0;
        let mut filter =
            Self { decay: Complex32::new(decay.re as f32, decay.im as f32), ..Self::default() };
        for lane in 0..LANES {
            let (out, into) = (residue * power(lane), power(LANES - 1 - lane));
            [filter.from_state[0][lane], filter.from_state[1][lane]] =
                [out.re as f32, -out.im as f32];
            [filter.to_state[0][lane], filter.to_state[1][lane]] = [into.re as f32, into.im as f32];
            filter.responses[lane][lane] = b0 as f32;
            for later in lane + 1..LANES {
                filter.responses[lane][later] = (residue * power(later - lane - 1)).re as f32;
            }
        }
        filter
    }

    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, state: &mut State, sound: &mut Block) {
        let mut now = *state;
        for vector in 0..VECTORS {
            let input = load(simd, sound, vector);
            let mut halves = [
                load(simd, &self.from_state[0], 0) * now.re,
                load(simd, &self.from_state[1], 0) * now.im,
            ];
            for lane in 0..LANES {
                halves[lane % 2] = load(simd, &self.responses[lane], 0)
                    .mul_add(sound[vector * LANES + lane], halves[lane % 2]);
            }
            let real = (input * load(simd, &self.to_state[0], 0)).reduce_sum();
            let imaginary = (input * load(simd, &self.to_state[1], 0)).reduce_sum();
            now = (now + Complex32::new(real, imaginary)) + now * self.decay;
            store(halves[0] + halves[1], sound, vector);
        }
        // Denormals are slow, and a host may or may not flush them.
        *state = if now.l1_norm() < 1e-12 { State::default() } else { now };
    }
}
