//! A second-order stereo filter, eight frames at a time.
//!
//! It runs as one complex pole, which stays exact in `f32` even for 25 Hz at 384 kHz.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;
use fundsp::biquad::BiquadCoefs;
use realfft::num_complex::Complex64;

use super::lanes::{LANES, Stereo, VECTORS, load, splat, store};

/// Eight input frames, then the state's real and imaginary parts.
const SOURCES: usize = LANES + 2;

/// For each side, the real and the imaginary part, and two idle lanes.
pub type State = [[f32; 4]; 2];

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Filter {
    /// What each source adds to the eight output frames, and to the state.
    to_output: [[f32; LANES]; SOURCES],
    to_state: [[f32; 4]; SOURCES],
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
        let parts = |value: Complex64| [value.re as f32, value.im as f32, 0.0, 0.0];
        let mut filter = Self::default();
        for frame in 0..LANES {
            filter.to_state[frame] = parts(power(LANES - 1 - frame));
            filter.to_output[frame][frame] = b0 as f32;
            for later in frame + 1..LANES {
                filter.to_output[frame][later] = (residue * power(later - frame - 1)).re as f32;
            }
        }
        for (source, part) in [(LANES, Complex64::ONE), (LANES + 1, Complex64::I)] {
            filter.to_state[source] = parts(part * (power(LANES) - 1.0));
            filter.to_output[source] =
                std::array::from_fn(|frame| (part * residue * power(frame)).re as f32);
        }
        filter
    }

    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, state: &mut State, sound: &mut Stereo) {
        let mut now = *state;
        for vector in 0..VECTORS {
            let (mut outputs, mut changes) = ([splat(simd, 0.0); 2], [f32x4::splat(simd, 0.0); 2]);
            for source in 0..SOURCES {
                let to_output = load(simd, &self.to_output[source], 0);
                let to_state = f32x4::load_array_ref(simd, &self.to_state[source]);
                for side in 0..2 {
                    let value = if source < LANES {
                        sound[side][vector * LANES + source]
                    } else {
                        now[side][source - LANES]
                    };
                    outputs[side] = to_output.mul_add(value, outputs[side]);
                    changes[side] = to_state.mul_add(value, changes[side]);
                }
            }
            for side in 0..2 {
                store(outputs[side], &mut sound[side], vector);
                now[side] = (f32x4::load_array(simd, now[side]) + changes[side]).to_array();
            }
        }
        // Denormals are slow, and a host may or may not flush them.
        for (state, now) in state.iter_mut().zip(now) {
            *state = if now[0].abs() + now[1].abs() < 1e-12 { [0.0; 4] } else { now };
        }
    }
}
