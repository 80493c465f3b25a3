//! The late response, convolved at a low rate between two blocks of the head.
//!
//! The rate changes in the head's own spectra: dropping the bins above a lowpass goes down, and
//! leaving them empty comes back up.

use std::sync::Arc;

use fearless_simd::Simd;

use super::Complex;
use super::convolver::Convolver;
use super::plan::{Plan, TAIL_BLOCKS};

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
    window: Vec<Complex>,
    bins: Vec<Complex>,
    frames: Vec<f32>,
    scratch: Vec<Complex>,
}

impl Tail {
    pub fn new(plan: &Arc<Plan>) -> Self {
        let scratch = plan.down.get_scratch_len().max(plan.up.get_inplace_scratch_len());
        Self {
            plan: Arc::clone(plan),
            convolver: Convolver::new(&plan.tail),
            gathered: 0,
            steps_done: STEPS,
            window: vec![Complex::ZERO; plan.up.len()],
            bins: vec![Complex::ZERO; plan.up.len()],
            frames: plan.down.make_output_vec(),
            scratch: vec![Complex::ZERO; scratch],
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
    pub fn exchange(&mut self, heard: &[Complex], sum: &mut [Complex]) {
        let hop = self.plan.tail.hop / TAIL_BLOCKS;
        self.go_down(heard, hop);
        self.come_up(sum, hop);
        self.gathered += 1;
        if self.gathered == TAIL_BLOCKS {
            (self.gathered, self.steps_done) = (0, 0);
        }
    }

    #[inline(always)]
    fn go_down(&mut self, heard: &[Complex], hop: usize) {
        let Plan { down, lowpass, .. } = &*self.plan;
        let bins = &mut self.bins[..=lowpass.len()];
        for ((bin, heard), gain) in bins.iter_mut().zip(heard).zip(lowpass) {
            *bin = heard * gain;
        }
        bins[lowpass.len().min(heard.len())..].fill(Complex::ZERO);
        bins[0].im = 0.0;
        // It fails only on buffers of the wrong size, or on a spectrum that no real signal has.
        let _ = down.process_with_scratch(bins, &mut self.frames, &mut self.scratch);
        let fresh = &self.frames[self.frames.len() - hop..];
        self.convolver.input()[self.gathered * hop..][..hop].copy_from_slice(fresh);
    }

    #[inline(always)]
    fn come_up(&mut self, sum: &mut [Complex], hop: usize) {
        let Plan { up, lowpass, .. } = &*self.plan;
        let kept = self.window.len() - hop;
        self.window.copy_within(hop.., 0);
        self.window[kept..].copy_from_slice(&self.convolver.output()[self.gathered * hop..][..hop]);
        self.bins.copy_from_slice(&self.window);
        up.process_with_scratch(&mut self.bins, &mut self.scratch);
        for ((sum, bin), gain) in sum.iter_mut().zip(&self.bins).zip(lowpass) {
            *sum += bin * gain;
        }
        let below = sum.iter_mut().rev().zip(self.bins.iter().rev());
        for ((sum, bin), gain) in below.zip(&lowpass[1..]) {
            *sum += bin * gain.conj();
        }
    }

    pub fn clear(&mut self) {
        self.convolver.clear();
        self.window.fill(Complex::ZERO);
        (self.gathered, self.steps_done) = (0, STEPS);
    }
}
