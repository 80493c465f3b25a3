//! Neighbouring bins of a spectrum, which are worked on together as one *column*.

use fearless_simd::prelude::*;

use super::Complex;
use crate::engine::lanes::{LANES, Phasors, load, row, store};

/// A column, with real and imaginary parts apart so that products need no shuffles.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Bins([[f32; LANES]; 2]);

impl Bins {
    pub fn gather(bin: impl Fn(usize) -> Complex) -> Self {
        let bins: [Complex; LANES] = std::array::from_fn(bin);
        Self([bins.map(|bin| bin.re), bins.map(|bin| bin.im)])
    }

    pub fn power(&self) -> f32 {
        self.0.as_flattened().iter().map(|part| part * part).sum::<f32>() / LANES as f32
    }

    #[inline(always)]
    pub fn new<S: Simd>([re, im]: Phasors<S>) -> Self {
        Self([re.to_array(), im.to_array()])
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Phasors<S> {
        [row(simd, &self.0[0]), row(simd, &self.0[1])]
    }
}

/// A column of a transform's bins, and the one at the same negative frequencies.
/// The spectrum has a spare bin at its end, for frequency "minus zero".
#[inline(always)]
pub fn read<S: Simd>(simd: S, spectrum: &[Complex], column: usize) -> [Phasors<S>; 2] {
    let above: &[f32] = bytemuck::cast_slice(&spectrum[column * LANES..][..LANES]);
    let below: &[f32] =
        bytemuck::cast_slice(&spectrum[spectrum.len() - (column + 1) * LANES..][..LANES]);
    let (re, im) = load(simd, above, 0).deinterleave(load(simd, above, 1));
    // Reversing the pairs also swaps their parts.
    let (below_im, below_re) =
        load(simd, below, 1).reverse().deinterleave(load(simd, below, 0).reverse());
    [[re, im], [below_re, below_im]]
}

/// The reverse of [`read`].
#[inline(always)]
pub fn write<S: Simd>([above, below]: [Phasors<S>; 2], spectrum: &mut [Complex], column: usize) {
    let mirrored = spectrum.len() - (column + 1) * LANES;
    let (low, high) = above[0].interleave(above[1]);
    let parts = bytemuck::cast_slice_mut(&mut spectrum[column * LANES..][..LANES]);
    store(low, parts, 0);
    store(high, parts, 1);
    let (high, low) = below[1].interleave(below[0]);
    let parts = bytemuck::cast_slice_mut(&mut spectrum[mirrored..][..LANES]);
    store(low.reverse(), parts, 0);
    store(high.reverse(), parts, 1);
}
