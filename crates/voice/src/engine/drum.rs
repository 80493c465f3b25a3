//! The thump's oscillator. Its pitch falls too fast for the bank of partials.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::lanes::{LANES, VECTORS, cos_sin, exp, frames, ramp, splat};
use crate::instruments::Thump;

#[derive(Clone, Copy)]
pub struct Drum {
    thump: Thump,
    hz: f32,
    rate: f32,
    /// The shares of the drop and of the ring that are left after a vector.
    kept: [f32; 2],
}

impl Drum {
    pub fn new(thump: Thump, hz: f32, rate: f32) -> Self {
        let kept = |seconds: f32| (-(LANES as f32) / (seconds * rate)).exp();
        Self { thump, hz, rate, kept: [thump.drop_seconds, thump.ring_seconds].map(kept) }
    }

    /// Renders the quantum that starts at `age`, between two gains.
    #[inline(always)]
    pub fn render<S: Simd>(&self, simd: S, age: i64, gains: [f32; 2]) -> [f32x8<S>; VECTORS] {
        let Thump { drop, drop_seconds, ring_seconds, octave, .. } = self.thump;
        // The energy of the other percussion: unit power for a tenth of a second.
        let scale = (0.2 / ring_seconds).sqrt();
        let step = 1.0 / self.rate;
        let first = (frames(simd, 0) + age as f32) * step;
        let (mut falling, mut ring) =
            (exp(first * (-1.0 / drop_seconds)), exp(first * (-1.0 / ring_seconds)));
        let mut out = [splat(simd, 0.0); VECTORS];
        for (vector, turns) in out.iter_mut().enumerate() {
            let seconds = first + (vector * LANES) as f32 * step;
            *turns = (-falling + 1.0).mul_add(drop * drop_seconds, seconds) * self.hz;
            falling *= self.kept[0];
        }
        for (vector, lanes) in out.iter_mut().enumerate() {
            let [cos, sin] = cos_sin((*lanes - lanes.round_ties_even()) * 2.0);
            let tone = (cos * ring).mul_add(2.0 * octave, 1.0) * sin;
            *lanes = tone * (ring * scale * ramp(simd, gains, vector));
            ring *= self.kept[1];
        }
        out
    }
}
