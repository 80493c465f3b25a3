//! A second-order stereo filter, eight frames at a time.
//!
//! It runs as one complex pole, which stays exact in `f32` even for 25 Hz at 384 kHz.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};
use fundsp::biquad::BiquadCoefs;
use num_complex::Complex64;

use super::lanes::{LANES, Row, Stereo, VECTORS, row, splat, store};

/// The real parts for left and right, then the imaginary ones.
pub type State = [f32; 4];

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Filter {
    /// What each of eight input frames, then each part of the state, adds to eight output frames.
    to_output: [Row; LANES + 2],
    /// For each half of those frames, what they add to the real part and then to the imaginary.
    to_state: [Row; 2],
    /// What eight frames' time adds to the state: by each part itself, and by the other.
    turn: [State; 2],
}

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
        let mut filter = Self::default();
        for frame in 0..LANES {
            let (left, to_state) = (power(LANES - 1 - frame), &mut filter.to_state[frame / 4]);
            (to_state[frame % 4], to_state[4 + frame % 4]) = (left.re as f32, left.im as f32);
            filter.to_output[frame][frame] = b0 as f32;
            for later in frame + 1..LANES {
                filter.to_output[frame][later] = (residue * power(later - frame - 1)).re as f32;
            }
        }
        for (source, part) in [(LANES, Complex64::ONE), (LANES + 1, Complex64::I)] {
            filter.to_output[source] =
                std::array::from_fn(|frame| (part * residue * power(frame)).re as f32);
        }
        let Complex64 { re, im } = power(LANES) - 1.0;
        filter.turn = [[re; 4], [-im, -im, im, im]].map(|parts| parts.map(|part| part as f32));
        filter
    }

    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, state: &mut State, sound: &mut Stereo) {
        // Only the state depends on what came before, so it goes first, by itself.
        let mut states = [State::default(); VECTORS];
        let mut now = f32x4::load_array(simd, *state);
        for (vector, before) in states.iter_mut().enumerate() {
            let [left, right] =
                [self.entering(simd, &sound[0], vector), self.entering(simd, &sound[1], vector)];
            let (even, odd) = left.deinterleave(right);
            let (left, right) = (even + odd).split();
            let (even, odd) = left.deinterleave(right);
            let by_side = even + odd;
            let entered = by_side.zip_low(by_side.rotate_elements_left::<2>());
            *before = now.to_array();
            let own = now.mul_add(f32x4::load_array(simd, self.turn[0]), entered);
            now =
                now.rotate_elements_left::<2>().mul_add(f32x4::load_array(simd, self.turn[1]), own)
                    + now;
        }
        // Denormals are slow, and a host may or may not flush them.
        *state = now.abs().simd_lt(1e-12).select(f32x4::splat(simd, 0.0), now).to_array();

        for (side, sound) in sound.iter_mut().enumerate() {
            let mut out = [splat(simd, 0.0); VECTORS];
            for (source, weights) in self.to_output[..LANES].iter().enumerate() {
                for (vector, out) in out.iter_mut().enumerate() {
                    *out = row(simd, weights).mul_add(sound[vector * LANES + source], *out);
                }
            }
            for (part, weights) in self.to_output[LANES..].iter().enumerate() {
                for (out, state) in out.iter_mut().zip(&states) {
                    *out = row(simd, weights).mul_add(state[2 * part + side], *out);
                }
            }
            for (vector, out) in out.into_iter().enumerate() {
                store(out, sound, vector);
            }
        }
    }

    /// What a vector of frames adds to the state, as four terms of each part.
    #[inline(always)]
    fn entering<S: Simd>(&self, simd: S, sound: &[f32], vector: usize) -> f32x8<S> {
        let frames = &sound[vector * LANES..][..LANES];
        let early = f32x8::block_splat(f32x4::from_slice(simd, &frames[..4]));
        let late = f32x8::block_splat(f32x4::from_slice(simd, &frames[4..]));
        early.mul_add(row(simd, &self.to_state[0]), late * row(simd, &self.to_state[1]))
    }
}
