//! The room: a mono send convolved with one fixed stereo response.
//!
//! The first quarter second, the *head*, is convolved at the full rate in blocks that hide in the
//! pre-delay. The rest, the *tail*, has lost its highs, so it runs at about 18 kHz in long blocks.
//! A stereo frame is one complex number, left real and right imaginary, so one transform serves both.

mod bins;
mod convolver;
mod hall;
mod kernel;
mod plan;
mod tail;

use std::sync::Arc;

use aligned_vec::{ABox, avec};
use convolver::Convolver;
use fearless_simd::{Level, Simd, dispatch};
use plan::Plan;
use tail::Tail;

type Complex = num_complex::Complex32;
/// The transforms are quicker where no vector straddles two cache lines.
type Buffer = ABox<[Complex]>;

fn buffer(length: usize) -> Buffer {
    avec![Complex::ZERO; length].into_boxed_slice()
}

/// A send below this (-180 dB) counts as silence, which keeps denormals out of the transforms.
const QUIETEST: f32 = 1e-9;

/// A hall with a 20 ms pre-delay and unit power gain from 300 to 2000 Hz, the same at every rate.
pub struct Room {
    plan: Arc<Plan>,
    level: Level,
    head: Convolver,
    tail: Tail,
    /// Frames of the head's next block that have arrived.
    filled: usize,
    frames_to_silence: usize,
}

impl Room {
    /// How long the room goes on sounding after its send has stopped.
    pub const SECONDS: f64 = hall::SECONDS;

    pub fn new(rate: u32) -> Self {
        let plan = Plan::shared(rate);
        let (head, tail) = (Convolver::new(&plan.head), Tail::new(&plan));
        Self { plan, level: Level::new(), head, tail, filled: 0, frames_to_silence: 0 }
    }

    /// Takes one quantum of the send and overwrites `out` with the left and right of the room.
    pub fn process(&mut self, send: &[f32; 64], out: &mut [[f32; 64]; 2]) {
        dispatch!(self.level, simd => self.process_with(simd, send, out));
    }

    #[inline(always)]
    fn process_with<S: Simd>(&mut self, simd: S, send: &[f32; 64], out: &mut [[f32; 64]; 2]) {
        let (mut gated, mut bits) = ([0.0; 64], 0);
        for (gated, sample) in gated.iter_mut().zip(send) {
            *gated = f32::from_bits(sample.to_bits() * u32::from(sample.abs() > QUIETEST));
            bits |= gated.to_bits();
        }
        if bits != 0 {
            self.frames_to_silence = self.plan.ring_frames;
        } else if self.frames_to_silence > send.len() {
            self.frames_to_silence -= send.len();
        } else {
            self.clear();
            *out = [[0.0; 64]; 2];
            return;
        }

        let hop = self.plan.head.hop;
        let [left, right] = out;
        let mut done = 0;
        while done < send.len() {
            let count = (send.len() - done).min(hop - self.filled);
            let (outer, inner) = (done..done + count, self.filled..self.filled + count);
            self.head.input()[inner.clone()].copy_from_slice(&gated[outer.clone()]);
            let sides = left[outer.clone()].iter_mut().zip(&mut right[outer]);
            for ((left, right), frame) in sides.zip(&self.head.output()[inner]) {
                (*left, *right) = (frame.re, frame.im);
            }
            done += count;
            self.filled += count;
            self.tail.work_until(simd, self.filled, hop);
            if self.filled == hop {
                self.finish_block(simd);
            }
        }
    }

    #[inline(always)]
    fn finish_block<S: Simd>(&mut self, simd: S) {
        self.filled = 0;
        self.head.analyse();
        self.head.multiply(simd, 0, 1);
        let (heard, sum) = self.head.spectra();
        self.tail.exchange(simd, heard, sum);
        self.head.synthesise();
    }

    /// Stops the tail dead, leaving the room as it was when new.
    pub fn clear(&mut self) {
        if !self.is_silent() {
            self.head.clear();
            self.tail.clear();
            (self.filled, self.frames_to_silence) = (0, 0);
        }
    }

    pub fn is_silent(&self) -> bool {
        self.frames_to_silence == 0
    }
}
