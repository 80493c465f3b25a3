//! Uniform partitioned overlap-save convolution, in three steps that a caller may spread over time.

use std::sync::Arc;

use fearless_simd::prelude::*;

use super::bins::{self, Bins};
use super::kernel::Kernel;
use super::{Buffer, Complex, buffer};
use crate::engine::lanes::{LANES, Phasors, splat, turned};

/// Columns take their turns in runs of this many, which are long enough for the prefetcher.
const RUN: usize = 32;

pub struct Convolver {
    kernel: Arc<Kernel>,
    /// The latest input, two frames to a number, ending in the hop that is being filled.
    window: Buffer,
    /// The transform of the window before.
    pairs: Buffer,
    /// That window's spectrum, as far up as the response reaches.
    heard: Vec<Bins>,
    /// Each column's past spectra, as a ring one longer than its later taps.
    past: Vec<Bins>,
    /// Where in its ring each column's newest spectrum is.
    newest: Vec<usize>,
    /// What each column's later taps add to the next hop, where they have just had their turn.
    ahead: Vec<[Bins; 2]>,
    hops: usize,
    /// The output's spectrum, then its frames.
    sum: Buffer,
    scratch: Buffer,
}

impl Convolver {
    pub fn new(kernel: &Arc<Kernel>) -> Self {
        let scratch =
            kernel.forward.get_inplace_scratch_len().max(kernel.inverse.get_inplace_scratch_len());
        let columns = kernel.first.len();
        Self {
            kernel: Arc::clone(kernel),
            window: buffer(kernel.size / 2 + 1),
            pairs: buffer(kernel.size / 2 + 1),
            heard: vec![Bins::default(); columns],
            past: vec![Bins::default(); kernel.later.len() + columns],
            newest: vec![0; columns],
            ahead: vec![Default::default(); columns],
            hops: 0,
            sum: buffer(kernel.size + 1),
            scratch: buffer(scratch),
        }
    }

    /// The hop to fill before [`Self::analyse`].
    #[inline(always)]
    pub fn input(&mut self) -> &mut [f32] {
        let Kernel { hop, size, .. } = *self.kernel;
        &mut bytemuck::cast_slice_mut(&mut self.window)[size - hop..size]
    }

    /// The hop that [`Self::synthesise`] made, good until the next [`Self::analyse`].
    #[inline(always)]
    pub fn output(&self) -> &[Complex] {
        &self.sum[self.kernel.size - self.kernel.hop..self.kernel.size]
    }

    /// The spectrum of the input, and that of the output so far.
    pub fn spectra(&mut self) -> (&[Bins], &mut [Complex]) {
        (&self.heard, &mut self.sum[..self.kernel.size])
    }

    pub fn analyse(&mut self) {
        let Kernel { hop, size, forward, .. } = &*self.kernel;
        std::mem::swap(&mut self.window, &mut self.pairs);
        let kept: &[f32] = &bytemuck::cast_slice(&self.pairs)[*hop..*size];
        bytemuck::cast_slice_mut(&mut self.window)[..kept.len()].copy_from_slice(kept);
        forward.process_with_scratch(&mut self.pairs[..size / 2], &mut self.scratch);
        self.pairs[size / 2] = self.pairs[0];
        let worked = self.heard.len() * LANES;
        self.sum[worked..=size - worked].fill(Complex::ZERO);
        self.hops = self.hops.wrapping_add(1);
    }

    /// Does one of `shares` shares of the products. Each is due once a hop.
    ///
    /// Fetching the response takes longer than multiplying by it, so all but a column's first taps
    /// are fetched on every other hop, and serve two.
    #[inline(always)]
    pub fn multiply<S: Simd>(&mut self, simd: S, share: usize, shares: usize) {
        let Kernel { first, later, starts, untangle, .. } = &*self.kernel;
        for column in first.len() * share / shares..first.len() * (share + 1) / shares {
            // A real transform's last step, for the needed bins alone.
            let [[re, im], [mirror_re, mirror_im]] = bins::read(simd, &self.pairs, column);
            let [re, im] = turned([re - mirror_re, im + mirror_im], untangle[column].load(simd));
            let now = [re + mirror_re, im - mirror_im];
            let before = std::mem::replace(&mut self.heard[column], Bins::new(now));

            let ahead = &mut self.ahead[column];
            let mut sums = [ahead[0].load(simd), ahead[1].load(simd)];
            if (column / RUN) % 2 == self.hops % 2 {
                let later = &later[starts[column]..starts[column + 1]];
                let past = &mut self.past[starts[column] + column..][..=later.len()];
                let at = &mut self.newest[column];
                for spectrum in [before, Bins::new(now)] {
                    *at = at.checked_sub(1).unwrap_or(later.len());
                    past[*at] = spectrum;
                }
                let next;
                [sums, next] = two_hops(simd, later, past, *at);
                *ahead = [Bins::new(next[0]), Bins::new(next[1])];
            }
            add_product(simd, &mut sums, now, &first[column]);
            bins::write(sums, &mut self.sum, column);
        }
    }

    pub fn synthesise(&mut self) {
        let Kernel { size, inverse, .. } = &*self.kernel;
        inverse.process_with_scratch(&mut self.sum[..*size], &mut self.scratch);
    }

    pub fn clear(&mut self) {
        self.window.fill(Complex::ZERO);
        self.heard.fill(Bins::default());
        self.past.fill(Bins::default());
        self.ahead.fill(Default::default());
        self.sum.fill(Complex::ZERO);
        self.hops = 0;
    }
}

/// What a column's later taps add to this hop, and to the next. The newest of the `past` is `at`.
#[inline(always)]
fn two_hops<S: Simd>(
    simd: S,
    taps: &[[Bins; 2]],
    past: &[Bins],
    mut at: usize,
) -> [[Phasors<S>; 2]; 2] {
    let [mut now, mut next] = [[[splat(simd, 0.0); 2]; 2]; 2];
    let mut newer = past[at].load(simd);
    for taps in taps {
        at = if at + 1 >= past.len() { 0 } else { at + 1 };
        let older = past[at].load(simd);
        add_product(simd, &mut next, newer, taps);
        add_product(simd, &mut now, older, taps);
        newer = older;
    }
    [now, next]
}

#[inline(always)]
fn add_product<S: Simd>(
    simd: S,
    [above, below]: &mut [Phasors<S>; 2],
    [re, im]: Phasors<S>,
    taps: &[Bins; 2],
) {
    let [tap_re, tap_im] = taps[0].load(simd);
    above[0] = (-im).mul_add(tap_im, re.mul_add(tap_re, above[0]));
    above[1] = im.mul_add(tap_re, re.mul_add(tap_im, above[1]));
    // The input is real, so its negative frequencies are the conjugates of the others.
    let [tap_re, tap_im] = taps[1].load(simd);
    below[0] = im.mul_add(tap_im, re.mul_add(tap_re, below[0]));
    below[1] = (-im).mul_add(tap_re, re.mul_add(tap_im, below[1]));
}
