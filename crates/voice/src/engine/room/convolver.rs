//! Uniform partitioned overlap-save convolution, in three steps that a caller may spread over time.

use std::sync::Arc;

use fearless_simd::{f32x16, prelude::*};

use super::Complex;
use super::kernel::{Bins, Kernel, LANES};

pub struct Convolver {
    kernel: Arc<Kernel>,
    /// The latest input, ending in the hop that is being filled.
    window: Vec<f32>,
    /// The window two frames at a time, then its transform, which ends in its first bin again.
    pairs: Vec<Complex>,
    /// The window's spectrum, as far up as the response reaches.
    heard: Vec<Complex>,
    /// Each column's past spectra, as a ring that lies where its taps do in the kernel.
    past: Vec<Bins>,
    /// Where in its ring each column's newest spectrum is.
    newest: Vec<usize>,
    /// The output's spectrum, then its frames. One spare bin at the end takes frequency "minus zero".
    sum: Vec<Complex>,
    scratch: Vec<Complex>,
}

impl Convolver {
    pub fn new(kernel: &Arc<Kernel>) -> Self {
        let scratch =
            kernel.forward.get_inplace_scratch_len().max(kernel.inverse.get_inplace_scratch_len());
        Self {
            kernel: Arc::clone(kernel),
            window: vec![0.0; kernel.size],
            pairs: vec![Complex::ZERO; kernel.size / 2 + 1],
            heard: vec![Complex::ZERO; kernel.columns() * LANES],
            past: vec![Bins::default(); kernel.taps.len()],
            newest: vec![0; kernel.columns()],
            sum: vec![Complex::ZERO; kernel.size + 1],
            scratch: vec![Complex::ZERO; scratch],
        }
    }

    /// The hop to fill before [`Self::analyse`].
    pub fn input(&mut self) -> &mut [f32] {
        &mut self.window[self.kernel.size - self.kernel.hop..]
    }

    /// The hop that [`Self::synthesise`] made, good until the next [`Self::analyse`].
    pub fn output(&self) -> &[Complex] {
        &self.sum[self.kernel.size - self.kernel.hop..self.kernel.size]
    }

    /// The spectrum of the input, and that of the output so far.
    pub fn spectra(&mut self) -> (&[Complex], &mut [Complex]) {
        (&self.heard, &mut self.sum[..self.kernel.size])
    }

    /// This does `realfft`'s last step itself, in vectors and for the needed bins alone, which
    /// saves a tenth of the room's time.
    #[inline(always)]
    pub fn analyse(&mut self) {
        let Kernel { hop, size, forward, untangle, .. } = &*self.kernel;
        for (pair, frames) in self.pairs.iter_mut().zip(self.window.chunks_exact(2)) {
            *pair = Complex::new(frames[0], frames[1]);
        }
        self.window.copy_within(*hop.., 0);
        forward.process_with_scratch(&mut self.pairs[..size / 2], &mut self.scratch);
        self.pairs[size / 2] = self.pairs[0];
        let mirrored = self.pairs.iter().zip(self.pairs.iter().rev());
        for ((heard, (bin, mirror)), weight) in self.heard.iter_mut().zip(mirrored).zip(untangle) {
            *heard = mirror.conj() + (bin - mirror.conj()) * weight;
        }
        let worked = self.heard.len();
        self.sum[worked..=size - worked].fill(Complex::ZERO);
    }

    /// Does one of `shares` nearly equal shares of the products. Each is due once a hop.
    #[inline(always)]
    pub fn multiply<S: Simd>(&mut self, simd: S, share: usize, shares: usize) {
        let Kernel { size, taps, starts, .. } = &*self.kernel;
        let edge = |share| starts.partition_point(|start| start * shares < taps.len() * share);
        for column in edge(share)..edge(share + 1) {
            let (span, first) = (starts[column]..starts[column + 1], column * LANES);
            let (taps, past) = (&taps[span.clone()], &mut self.past[span]);
            let mut at = self.newest[column].checked_sub(1).unwrap_or(past.len().saturating_sub(1));
            self.newest[column] = at;
            if let Some(newest) = past.get_mut(at) {
                let heard = &self.heard[first..first + LANES];
                *newest = Bins::gather(|lane| heard[lane]);
            }

            let zero = f32x16::splat(simd, 0.0);
            let [mut above_re, mut above_im, mut below_re, mut below_im] = [zero; 4];
            for [above, below] in taps {
                let (re, im) = load(simd, &past[at]);
                at = if at + 1 == past.len() { 0 } else { at + 1 };
                let (tap_re, tap_im) = load(simd, above);
                above_re = re.mul_add(tap_re, (-im).mul_add(tap_im, above_re));
                above_im = re.mul_add(tap_im, im.mul_add(tap_re, above_im));
                // The input is real, so its negative frequencies are the conjugates of the others.
                let (tap_re, tap_im) = load(simd, below);
                below_re = re.mul_add(tap_re, im.mul_add(tap_im, below_re));
                below_im = re.mul_add(tap_im, (-im).mul_add(tap_re, below_im));
            }
            store(above_re, above_im, &mut self.sum[first..]);
            store(
                below_re.reverse(),
                below_im.reverse(),
                &mut self.sum[size + 1 - first - LANES..],
            );
        }
    }

    pub fn synthesise(&mut self) {
        let Kernel { size, inverse, .. } = &*self.kernel;
        inverse.process_with_scratch(&mut self.sum[..*size], &mut self.scratch);
    }

    pub fn clear(&mut self) {
        self.window.fill(0.0);
        self.past.fill(Bins::default());
        self.sum.fill(Complex::ZERO);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, bins: &Bins) -> (f32x16<S>, f32x16<S>) {
    (f32x16::load_array_ref(simd, &bins.re), f32x16::load_array_ref(simd, &bins.im))
}

#[inline(always)]
fn store<S: Simd>(re: f32x16<S>, im: f32x16<S>, bins: &mut [Complex]) {
    let (low, high) = re.interleave(im);
    let pairs = [low.to_array(), high.to_array()];
    for (bin, pair) in bins[..LANES].iter_mut().zip(pairs.as_flattened().chunks_exact(2)) {
        *bin = Complex::new(pair[0], pair[1]);
    }
}
