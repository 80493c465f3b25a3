//! The oscillators behind every voice but the thump.
//!
//! A partial is a fixed sine times a slow complex envelope. The envelope is worked out at the edges
//! of each quantum, from the note's age alone, and joined by straight lines. About the middle of a
//! quantum cosines are even and sines are odd, so half a quantum of each serves all of it.

mod bank;
mod rotors;
mod tuning;

use bank::{Bank, Moves};
use fearless_simd::f32x8;
use fearless_simd::prelude::*;
pub use tuning::Touch;

use super::lanes::{LANES, QUANTUM, VECTORS, frames, load, splat, store};
use crate::instruments::MOST_PARTIALS;

const HALF: usize = VECTORS / 2;
/// What is carried from edge to edge is set right this often, which keeps its error under -100 dB.
const ANCHOR_QUANTA: usize = 64;
/// A partial that has died to this share of its note (-110 dB) is no longer played.
const SPENT: f32 = 3e-6;

/// What the rest of the engine does to a note at one edge of a quantum.
#[derive(Clone, Copy)]
pub struct Edge {
    pub age: i64,
    pub gain: f32,
    /// One over the cutoff.
    pub per_cutoff_hz: f32,
    pub motion: f32,
}

#[derive(Clone, Default)]
#[repr(C, align(64))]
pub struct Partials {
    /// The partials' cosines, then their sines, from the middle of a quantum to the end.
    waves: [[[f32; QUANTUM / 2]; MOST_PARTIALS]; 2],
    banks: [Bank; MOST_PARTIALS / LANES],
    /// For the cosines and for the sines, the envelopes' means over the last quantum, and half their rises.
    weights: [[[f32; MOST_PARTIALS]; 2]; 2],
    count: usize,
    /// The age that the banks are ready for.
    next_age: i64,
    knot: i64,
    knots_a_frame: f64,
    knot_weights: [f32; 2],
    motion: f32,
    seed: u32,
    moves: Moves,
}

impl Partials {
    #[inline(always)]
    fn sounding(&mut self) -> &mut [Bank] {
        &mut self.banks[..self.count.min(MOST_PARTIALS).div_ceil(LANES)]
    }

    #[inline(always)]
    fn anchor<S: Simd>(&mut self, simd: S, age: i64) {
        for bank in self.sounding() {
            bank.anchor(simd, age);
        }
        let is_heard = |index: usize| self.banks[index / LANES].bound(index % LANES) > SPENT;
        self.count =
            (0..self.count.min(MOST_PARTIALS)).rposition(is_heard).map_or(0, |last| last + 1);
    }

    /// Moves the noise on to an age.
    #[inline(always)]
    fn flutter<S: Simd>(&mut self, simd: S, age: i64) {
        let place = age as f64 * self.knots_a_frame;
        let knot = place.floor();
        if knot as i64 != self.knot {
            self.knot = knot as i64;
            let first = (self.knot as u32).wrapping_mul(32).wrapping_add(self.seed);
            for (index, bank) in self.sounding().iter_mut().enumerate() {
                for knot in 0..2 {
                    bank.draw_knot(
                        simd,
                        knot,
                        first.wrapping_add((32 * knot + index * LANES) as u32),
                    );
                }
            }
        }
        let along = (place - knot) as f32;
        let next = along * along * (3.0 - 2.0 * along);
        // The noise keeps its power between knots.
        let size = (next * next + (1.0 - next) * (1.0 - next)).sqrt();
        self.knot_weights = [(1.0 - next) / size, next / size];
    }

    /// Gets ready to advance to an edge.
    #[inline(always)]
    pub fn aim<S: Simd>(&mut self, simd: S, edge: Edge) {
        if edge.age != self.next_age || (edge.age as usize / QUANTUM).is_multiple_of(ANCHOR_QUANTA)
        {
            self.anchor(simd, edge.age);
        }
        (self.next_age, self.motion) = (edge.age + QUANTUM as i64, edge.motion);
        if self.moves.flutters {
            self.flutter(simd, edge.age);
        }
        for bank in self.sounding() {
            // Halved, so that the sum of two edges is their mean.
            bank.filter(simd, 0.5 * edge.gain, edge.per_cutoff_hz);
        }
    }

    /// Moves the envelopes to the edge that they are aimed at.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S) {
        let Self { moves, motion, knot_weights, .. } = *self;
        for index in 0..self.sounding().len() {
            let terms = self.banks[index].advance(simd, moves, motion, knot_weights);
            for (term, [real, imaginary]) in terms.into_iter().enumerate() {
                store(real, &mut self.weights[0][term], index);
                store(imaginary, &mut self.weights[1][term], index);
            }
        }
    }

    /// Renders the quantum between the last two edges.
    #[inline(always)]
    pub fn render<S: Simd>(&self, simd: S) -> [f32x8<S>; VECTORS] {
        let (cosines, sines) = (self.sum(simd, 0), self.sum(simd, 1));
        let mut out = [splat(simd, 0.0); VECTORS];
        for vector in 0..HALF {
            let reach = (frames(simd, vector) + 0.5) * (2.0 / QUANTUM as f32);
            let ([cosine, cosine_slope], [sine, sine_slope]) = (cosines[vector], sines[vector]);
            let (even, odd) =
                (sine_slope.mul_add(-reach, cosine), cosine_slope.mul_sub(reach, sine));
            out[HALF + vector] = even + odd;
            out[HALF - 1 - vector] = (even - odd).reverse();
        }
        out
    }

    /// One wave of every partial, summed under its two weights. Most of a voice's time goes here.
    #[inline(always)]
    fn sum<S: Simd>(&self, simd: S, wave: usize) -> [[f32x8<S>; 2]; HALF] {
        let [means, slopes] = &self.weights[wave];
        let mut sums = [[splat(simd, 0.0); 2]; HALF];
        for index in 0..self.count.min(MOST_PARTIALS) {
            for (vector, [by_mean, by_slope]) in sums.iter_mut().enumerate() {
                let lanes = load(simd, &self.waves[wave][index], vector);
                *by_mean = lanes.mul_add(means[index], *by_mean);
                *by_slope = lanes.mul_add(slopes[index], *by_slope);
            }
        }
        sums
    }
}
