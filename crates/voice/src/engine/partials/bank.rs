//! The slow envelopes of eight partials: how each settles, drifts, beats and flutters.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

use super::rotors::Rotors;
use crate::engine::lanes::{HALF_TURN, Phasors, Row, exp, row, splat, turned};

/// Which kinds of movement a note has at all.
#[derive(Clone, Copy, Default)]
pub struct Moves {
    pub settles: bool,
    pub beats: bool,
    pub drifts: bool,
    pub flutters: bool,
}

/// Fields that are read together lie together, as a busy piece's banks outgrow the first cache.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Bank {
    pub hz: Row,
    /// The note's gain through its filter, at the next edge.
    passed: Row,
    pub held: Row,
    pub tone: Row,
    /// The real and imaginary envelope at the last edge.
    envelope: [Row; 2],
    pub beat: Row,
    pub drift: Row,
    /// The part of the amplitude that dies away: at the next edge, and the share that a quantum keeps.
    left: Row,
    pub kept: Row,
    /// The real and imaginary noise at the last knot, and at the next.
    knots: [[Row; 2]; 2],
    pub carrier: Rotors,
    pub twin: Rotors,
    pub sway: Rotors,
    /// The part that dies away at birth, and the log of the share that a frame keeps.
    pub unsettled: Row,
    pub settling: Row,
    pub noise: Row,
}

/// The factor by which a second-order Butterworth lowpass divides power, at a multiple of its cutoff.
#[inline(always)]
pub fn butterworth_loss<S: Simd>(over: f32x8<S>) -> f32x8<S> {
    let square = over * over;
    square.mul_add(square, 1.0)
}

impl Bank {
    /// Works out afresh all that is carried from one edge to the next.
    #[inline(always)]
    pub fn anchor<S: Simd>(&mut self, simd: S, age: i64) {
        self.left =
            (exp(row(simd, &self.settling) * age as f32) * row(simd, &self.unsettled)).to_array();
        for rotors in [&mut self.carrier, &mut self.twin, &mut self.sway] {
            rotors.anchor(simd, age);
        }
    }

    /// The most that a partial's amplitude will be from now on, before its movements.
    pub fn bound(&self, lane: usize) -> f32 {
        self.held[lane] + self.left[lane].abs()
    }

    /// Draws the noise at the last knot (0) or the next (1), as a hash of `key` and the keys after it.
    #[inline(always)]
    pub fn draw_knot<S: Simd>(&mut self, simd: S, knot: usize, key: u32) {
        let mut bits = (u32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + key) * 0x9e37_79b1;
        bits = (bits ^ (bits >> 15)) * 0x85eb_ca6b;
        bits = (bits ^ (bits >> 13)) * 0xc2b2_ae35;
        // Uniform in each part, with unit power in the two together.
        let scale = row(simd, &self.noise) * (1.224_745 / HALF_TURN);
        let real = bits.cast_signed().to_float::<f32x8<S>>() * scale;
        let imaginary = ((bits << 16) ^ bits).cast_signed().to_float::<f32x8<S>>() * scale;
        self.knots[knot] = [real.to_array(), imaginary.to_array()];
    }

    #[inline(always)]
    pub fn filter<S: Simd>(&mut self, simd: S, gain: f32, per_cutoff_hz: f32) {
        let loss = butterworth_loss(row(simd, &self.hz) * per_cutoff_hz);
        self.passed = (splat(simd, gain) / loss.sqrt()).to_array();
    }

    /// Moves on to the next edge. Gives the sum of the envelope's two edges and its rise between
    /// them, both turned to the carrier's phase.
    #[inline(always)]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        moves: Moves,
        motion: f32,
        [last, next]: [f32; 2],
    ) -> [Phasors<S>; 2] {
        let mut amplitude = row(simd, &self.held);
        if moves.settles {
            let left = row(simd, &self.left);
            amplitude += left;
            // A value this small is lost in the sum, which keeps the slow denormals away.
            self.left = (left.mul_add(row(simd, &self.kept), 1e-12)).to_array();
        }
        amplitude *= row(simd, &self.passed);
        if moves.drifts {
            let depth = (row(simd, &self.drift) * motion).min(1.0);
            amplitude = (self.sway.next(simd)[1] * depth).mul_add(amplitude, amplitude);
        }

        let mut parts = [row(simd, &self.tone), splat(simd, 0.0)];
        if moves.beats {
            let (twin, beat) = (self.twin.next(simd), row(simd, &self.beat));
            parts = [twin[0].mul_add(beat, parts[0]), twin[1] * beat];
        }
        if moves.flutters {
            for (part, sum) in parts.iter_mut().enumerate() {
                let noise = row(simd, &self.knots[1][part]).mul_add(next, *sum);
                *sum = row(simd, &self.knots[0][part]).mul_add(last, noise);
            }
        }

        let [real, imaginary] = [parts[0] * amplitude, parts[1] * amplitude];
        let before = [row(simd, &self.envelope[0]), row(simd, &self.envelope[1])];
        self.envelope = [real.to_array(), imaginary.to_array()];
        let carrier = self.carrier.next(simd);
        [
            turned([real + before[0], imaginary + before[1]], carrier),
            turned([real - before[0], imaginary - before[1]], carrier),
        ]
    }
}
