//! The thump's oscillator. Its pitch falls too fast for the bank of partials.

use fearless_simd::prelude::*;

use super::lanes::{Block, VECTORS, cos_sin, exp, frames, ramp, store};
use crate::instruments::Thump;

#[derive(Clone, Copy)]
pub struct Drum {
    pub thump: Thump,
    pub hz: f32,
    pub rate: f32,
}

impl Drum {
    /// Renders the quantum that starts at `age`, between two gains.
    #[inline(always)]
    pub fn render<S: Simd>(&self, simd: S, age: i64, gains: [f32; 2], out: &mut Block) {
        let Thump { drop, drop_seconds, ring_seconds, octave, .. } = self.thump;
        // The energy of the other percussion: unit power for a tenth of a second.
        let scale = (0.2 / ring_seconds).sqrt();
        for vector in 0..VECTORS {
            let seconds = (frames(simd, vector) + age as f32).max(0.0) * (1.0 / self.rate);
            let fallen = exp(seconds * (-1.0 / drop_seconds)).mul_add(-1.0, 1.0);
            let turns = fallen.mul_add(drop * drop_seconds, seconds) * self.hz;
            let [cos, sin] = cos_sin((turns - turns.round_ties_even()) * 2.0);
            let ring = exp(seconds * (-1.0 / ring_seconds));
            let tone = (cos * ring).mul_add(2.0 * octave, 1.0) * sin;
            store(tone * ring * scale * ramp(simd, gains, vector), out, vector);
        }
    }
}
