//! The late response, convolved at a low rate between two blocks of the head.
//!
//! The rate changes in the head's own spectra: dropping the bins above a lowpass goes down, and
//! leaving them empty comes back up.

use std::sync::Arc;

use fearless_simd::Simd;

use super::bins::{self, Bins};
use super::convolver::Convolver;
use super::plan::{Plan, TAIL_BLOCKS};
use super::{Buffer, Complex, buffer};
use crate::engine::lanes::LANES;

/// A block's products are done in shares, so that no one quantum pays for them all.
const SHARES: usize = 12;
/// The shares, with a transform before and after.
const STEPS: usize = SHARES + 2;

pub struct Tail {
    plan: Arc<Plan>,
    convolver: Convolver,
    /// Head blocks since the tail's last block.
    gathered: usize,
    steps_done: usize,
    /// The latest output, as long as one of the head's transforms.
    window: Buffer,
    /// The head's spectrum of the block before.
    earlier: Vec<Bins>,
    bins: Buffer,
    scratch: Buffer,
}

impl Tail {
    pub fn new(plan: &Arc<Plan>) -> Self {
        let scratch = plan.down.get_inplace_scratch_len().max(plan.up.get_inplace_scratch_len());
        Self {
            plan: Arc::clone(plan),
            convolver: Convolver::new(&plan.tail),
            gathered: 0,
            steps_done: STEPS,
            window: buffer(plan.up.len()),
            earlier: vec![Bins::default(); plan.head.first.len().min(plan.up.len() / 2 / LANES)],
            bins: buffer(plan.up.len() + 1),
            scratch: buffer(scratch),
        }
    }

    /// Keeps the block in hand on course to be done just before the head's `hop` is `filled`.
    #[inline(always)]
    pub fn work_until<S: Simd>(&mut self, simd: S, filled: usize, hop: usize) {
        while self.steps_done < STEPS && (self.steps_done + 1) * hop <= filled * (STEPS + 1) {
            match self.steps_done {
                0 => self.convolver.analyse(),
                step @ 1..=SHARES => self.convolver.multiply(simd, step - 1, SHARES),
                _ => self.convolver.synthesise(),
            }
            self.steps_done += 1;
        }
    }

    /// Takes the spectrum that the head has `heard`, and adds the tail to its `sum`.
    #[inline(always)]
    pub fn exchange<S: Simd>(&mut self, simd: S, heard: &[Bins], sum: &mut [Complex]) {
        let hop = self.plan.tail.hop / TAIL_BLOCKS;
        if self.gathered.is_multiple_of(2) {
            let columns = self.earlier.len();
            self.earlier.copy_from_slice(&heard[..columns]);
        } else {
            self.go_down(simd, heard, hop);
        }
        self.come_up(sum, hop);
        self.gathered += 1;
        if self.gathered == TAIL_BLOCKS {
            (self.gathered, self.steps_done) = (0, 0);
        }
    }

    /// Two blocks share a transform, the earlier as its real part and the later as its imaginary.
    #[inline(always)]
    fn go_down<S: Simd>(&mut self, simd: S, heard: &[Bins], hop: usize) {
        let Plan { down, lowpass, tail_gain, .. } = &*self.plan;
        let (size, worked) = (down.len(), self.earlier.len() * LANES);
        self.bins[worked..=size - worked].fill(Complex::ZERO);
        for (column, (earlier, later)) in self.earlier.iter().zip(heard).enumerate() {
            let ([re, im], [later_re, later_im]) = (earlier.load(simd), later.load(simd));
            let both = [[re - later_im, im + later_re], [re + later_im, later_re - im]];
            bins::write(both, &mut self.bins, column);
        }
        filter(&mut self.bins[..size], lowpass);
        down.process_with_scratch(&mut self.bins[..size], &mut self.scratch);
        // The lowpass has wrapped round into the last quarter.
        let fresh = &self.bins[size - size / 4 - hop..][..hop];
        let blocks = &mut self.convolver.input()[(self.gathered - 1) * hop..][..2 * hop];
        let (earlier, later) = blocks.split_at_mut(hop);
        for ((earlier, later), frames) in earlier.iter_mut().zip(later).zip(fresh) {
            (*earlier, *later) = (frames.re * tail_gain, frames.im * tail_gain);
        }
    }

    #[inline(always)]
    fn come_up(&mut self, sum: &mut [Complex], hop: usize) {
        let Plan { up, lowpass, .. } = &*self.plan;
        let (size, quarter) = (up.len(), up.len() / 4);
        self.window.copy_within(hop.., 0);
        self.window[size - hop..]
            .copy_from_slice(&self.convolver.output()[self.gathered * hop..][..hop]);
        // Turned by a quarter, the lowpass wraps only into the half that overlap-save throws away.
        let bins = &mut self.bins[..size];
        bins[..quarter].copy_from_slice(&self.window[size - quarter..]);
        bins[quarter..].copy_from_slice(&self.window[..size - quarter]);
        up.process_with_scratch(bins, &mut self.scratch);
        filter(bins, lowpass);
        let (above, below) = bins.split_at(size / 2);
        for (from, bins) in [(0, above), (sum.len() - below.len(), below)] {
            let parts: &mut [f32] = bytemuck::cast_slice_mut(&mut sum[from..]);
            for (sum, part) in parts.iter_mut().zip(bytemuck::cast_slice::<_, f32>(bins)) {
                *sum += part;
            }
        }
    }

    pub fn clear(&mut self) {
        self.convolver.clear();
        self.window.fill(Complex::ZERO);
        (self.gathered, self.steps_done) = (0, STEPS);
    }
}

#[inline(always)]
fn filter(bins: &mut [Complex], lowpass: &[f32]) {
    let from = bins.len() / 2 - lowpass.len() / 2;
    for (bin, gain) in bins[from..].iter_mut().zip(lowpass) {
        *bin *= gain;
    }
}
