//! Eight sines that are wanted once a quantum.

use std::f64::consts::PI;

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use crate::engine::lanes::{HALF_TURN, LANES, Phasors, QUANTUM, Row, phasor, row, turned};

/// Turning the last value on is much cheaper than a sine, but its errors add up, so now and then
/// it is set right from the exact phase.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Rotors {
    /// Cosines and sines: of the phase at the next edge, and of a quantum's turn.
    now: [Row; 2],
    step: [Row; 2],
    at_birth: [i32; LANES],
    pub per_frame: [i32; LANES],
}

impl Rotors {
    pub fn set(&mut self, lane: usize, turns: f32, turns_a_frame: f64) {
        let wrapped = |turns: f64| (turns * 2.0 * f64::from(HALF_TURN)) as i64 as i32;
        self.at_birth[lane] = wrapped(turns.into());
        self.per_frame[lane] = wrapped(turns_a_frame);
        let step = self.per_frame[lane].wrapping_mul(QUANTUM as i32);
        let (sin, cos) = (f64::from(step) * (PI / f64::from(HALF_TURN))).sin_cos();
        (self.step[0][lane], self.step[1][lane]) = (cos as f32, sin as f32);
    }

    #[inline(always)]
    pub fn anchor<S: Simd>(&mut self, simd: S, age: i64) {
        let phases = i32x8::load_array_ref(simd, &self.per_frame) * age as i32
            + i32x8::load_array_ref(simd, &self.at_birth);
        let [cos, sin] = phasor(phases);
        self.now = [cos.to_array(), sin.to_array()];
    }

    /// Gives the cosines and sines, and turns them on by a quantum.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S) -> Phasors<S> {
        let now = [row(simd, &self.now[0]), row(simd, &self.now[1])];
        let [cos, sin] = turned(now, [row(simd, &self.step[0]), row(simd, &self.step[1])]);
        self.now = [cos.to_array(), sin.to_array()];
        now
    }
}
