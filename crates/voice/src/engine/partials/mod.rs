//! The oscillator bank behind every voice but the thump.
//!
//! A partial is a fixed sine times a slow complex envelope. The envelope is worked out at the edges
//! of each quantum, from the note's age alone, and joined by straight lines. About the middle of a
//! quantum cosines are even and sines are odd, so half a quantum of each serves all of it.

mod tuning;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
pub use tuning::Touch;

use super::lanes::{
    Block, HALF_TURN, LANES, QUANTUM, VECTORS, exp, frames, load, load_phases, phasor, splat, store,
};
use crate::instruments::MOST_PARTIALS;

const HALF: usize = VECTORS / 2;
type Row<T = f32> = [T; MOST_PARTIALS];

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct Phases {
    at_birth: Row<i32>,
    per_frame: Row<i32>,
}

impl Phases {
    fn set(&mut self, index: usize, turns: f32, turns_a_frame: f64) {
        let wrapped = |turns: f64| (turns * 2.0 * f64::from(HALF_TURN)) as i64 as i32;
        self.at_birth[index] = wrapped(turns.into());
        self.per_frame[index] = wrapped(turns_a_frame);
    }

    #[inline(always)]
    fn at<S: Simd>(&self, simd: S, age: i64, bank: usize) -> [f32x8<S>; 2] {
        phasor(
            load_phases(simd, &self.per_frame, bank) * age as i32
                + load_phases(simd, &self.at_birth, bank),
        )
    }
}

/// What the rest of the engine does to a note at one edge of a quantum.
#[derive(Clone, Copy)]
pub struct Edge {
    pub age: i64,
    pub gain: f32,
    pub cutoff_hz: f32,
    pub motion: f32,
}

#[derive(Clone, Default)]
#[repr(C, align(64))]
pub struct Partials {
    /// For each partial, its cosine and its sine from the middle of a quantum to the end.
    waves: Row<[[f32; QUANTUM / 2]; 2]>,
    carrier: Phases,
    twin: Phases,
    sway: Phases,
    hz: Row,
    held: Row,
    unsettled: Row,
    settling: Row,
    tone: Row,
    beat: Row,
    drift: Row,
    noise: Row,
    /// The real and imaginary noise at the last knot, and at the next.
    knots: [[Row; 2]; 2],
    /// The real and imaginary envelope at the last edge.
    envelope: [Row; 2],
    /// Twice its real mean over the last quantum and its real rise, then the imaginary ones,
    /// all turned to the carrier's phase.
    weights: [Row; 4],
    count: usize,
    knot: i64,
    knots_a_frame: f64,
    seed: u32,
    settles: bool,
    beats: bool,
    drifts: bool,
    flutters: bool,
}

/// The factor by which a second-order Butterworth lowpass divides power, at a multiple of its cutoff.
#[inline(always)]
fn butterworth_loss<S: Simd>(over: f32x8<S>) -> f32x8<S> {
    let square = over * over;
    square.mul_add(square, 1.0)
}

impl Partials {
    fn banks(&self) -> usize {
        self.count.min(MOST_PARTIALS).div_ceil(LANES)
    }

    /// Moves the noise on to an age, and gives the weights of its two knots.
    #[inline(always)]
    fn flutter<S: Simd>(&mut self, simd: S, age: i64) -> [f32; 2] {
        let place = age as f64 * self.knots_a_frame;
        let knot = place.floor();
        if knot as i64 != self.knot {
            self.knot = knot as i64;
            for (ahead, [real, imaginary]) in (0..).zip(&mut self.knots) {
                for bank in 0..MOST_PARTIALS / LANES {
                    let first = (self.knot as u32)
                        .wrapping_add(ahead)
                        .wrapping_mul(32)
                        .wrapping_add(self.seed);
                    let mut bits = (u32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7])
                        + first
                        + (bank * LANES) as u32)
                        * 0x9e37_79b1;
                    bits = (bits ^ (bits >> 15)) * 0x85eb_ca6b;
                    bits = (bits ^ (bits >> 13)) * 0xc2b2_ae35;
                    // Uniform in each part, with unit power in the two together.
                    let scale = load(simd, &self.noise, bank) * (1.224_745 / HALF_TURN);
                    store(bits.cast_signed().to_float::<f32x8<S>>() * scale, real, bank);
                    store(
                        ((bits << 16) ^ bits).cast_signed().to_float::<f32x8<S>>() * scale,
                        imaginary,
                        bank,
                    );
                }
            }
        }
        let along = (place - knot) as f32;
        let next = along * along * (3.0 - 2.0 * along);
        let scale = 1.0 / (next * next + (1.0 - next) * (1.0 - next)).sqrt();
        [(1.0 - next) * scale, next * scale]
    }

    #[inline(always)]
    fn envelope_at<S: Simd>(
        &self,
        simd: S,
        edge: Edge,
        [last, next]: [f32; 2],
        bank: usize,
    ) -> [f32x8<S>; 2] {
        let mut amplitude = load(simd, &self.held, bank);
        if self.settles {
            amplitude = exp(load(simd, &self.settling, bank) * edge.age as f32)
                .mul_add(load(simd, &self.unsettled, bank), amplitude);
        }
        if self.drifts {
            let depth = (load(simd, &self.drift, bank) * edge.motion).min(1.0);
            amplitude =
                (self.sway.at(simd, edge.age, bank)[1] * depth).mul_add(amplitude, amplitude);
        }
        amplitude *= splat(simd, edge.gain)
            / butterworth_loss(load(simd, &self.hz, bank) * (1.0 / edge.cutoff_hz)).sqrt();

        let mut parts = [load(simd, &self.tone, bank), splat(simd, 0.0)];
        if self.beats {
            let (twin, beat) = (self.twin.at(simd, edge.age, bank), load(simd, &self.beat, bank));
            parts = [twin[0].mul_add(beat, parts[0]), twin[1] * beat];
        }
        if self.flutters {
            for (part, sum) in parts.iter_mut().enumerate() {
                *sum = load(simd, &self.knots[0][part], bank)
                    .mul_add(last, load(simd, &self.knots[1][part], bank).mul_add(next, *sum));
            }
        }
        [parts[0] * amplitude, parts[1] * amplitude]
    }

    /// Moves the envelope to an edge.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, edge: Edge) {
        let knot_weights = if self.flutters { self.flutter(simd, edge.age) } else { [0.0; 2] };
        for bank in 0..self.banks() {
            let [real, imaginary] = self.envelope_at(simd, edge, knot_weights, bank);
            let before = [load(simd, &self.envelope[0], bank), load(simd, &self.envelope[1], bank)];
            store(real, &mut self.envelope[0], bank);
            store(imaginary, &mut self.envelope[1], bank);
            let [cos, sin] = self.carrier.at(simd, edge.age, bank);
            let sums = [
                [real + before[0], imaginary + before[1]],
                [real - before[0], imaginary - before[1]],
            ];
            for (term, [real, imaginary]) in sums.into_iter().enumerate() {
                store(real.mul_sub(cos, imaginary * sin), &mut self.weights[term], bank);
                store(real.mul_add(sin, imaginary * cos), &mut self.weights[2 + term], bank);
            }
        }
    }

    /// Renders the quantum that ends at an edge.
    #[inline(always)]
    pub fn render<S: Simd>(&mut self, simd: S, edge: Edge, out: &mut Block) {
        self.advance(simd, edge);
        let [real, real_slope, imaginary, imaginary_slope] = &self.weights;
        let cosines = self.sum(simd, 0, real, real_slope);
        let sines = self.sum(simd, 1, imaginary, imaginary_slope);
        for vector in 0..HALF {
            let reach = (frames(simd, vector) + 0.5) * (1.0 / QUANTUM as f32);
            let ([cosine, cosine_slope], [sine, sine_slope]) = (cosines[vector], sines[vector]);
            let even = cosine.mul_sub(0.5, sine_slope * reach);
            let odd = cosine_slope.mul_sub(reach, sine * 0.5);
            store(even + odd, out, HALF + vector);
            store((even - odd).reverse(), out, HALF - 1 - vector);
        }
    }

    /// One wave of every partial, summed under two sets of weights. Nearly all of a voice's time goes here.
    #[inline(always)]
    fn sum<S: Simd>(
        &self,
        simd: S,
        wave: usize,
        means: &Row,
        slopes: &Row,
    ) -> [[f32x8<S>; 2]; HALF] {
        let mut sums = [[splat(simd, 0.0); 2]; HALF];
        for index in 0..self.count.min(MOST_PARTIALS) {
            for (vector, [by_mean, by_slope]) in sums.iter_mut().enumerate() {
                let lanes = load(simd, &self.waves[index][wave], vector);
                *by_mean = lanes.mul_add(means[index], *by_mean);
                *by_slope = lanes.mul_add(slopes[index], *by_slope);
            }
        }
        sums
    }
}
