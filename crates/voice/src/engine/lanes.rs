//! Eight numbers at a time: the few vector helpers that the engine's kernels share.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

/// The engine works in quanta of this many frames, so the host's block size cannot change a sample.
pub const QUANTUM: usize = 64;
pub const LANES: usize = 8;
pub const VECTORS: usize = QUANTUM / LANES;

pub type Row = [f32; LANES];
pub type Block = [f32; QUANTUM];
pub type Stereo = [Block; 2];
pub const SILENCE: Stereo = [[0.0; QUANTUM]; 2];

/// Complex numbers: their real parts, then their imaginary ones.
pub type Phasors<S> = [f32x8<S>; 2];

/// Half a turn of an oscillator's phase, which wraps as an integer does.
pub const HALF_TURN: f32 = 2_147_483_648.0;

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: f32) -> f32x8<S> {
    f32x8::splat(simd, value)
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f32], vector: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &values[vector * LANES..][..LANES])
}

#[inline(always)]
pub fn row<S: Simd>(simd: S, values: &Row) -> f32x8<S> {
    f32x8::load_array_ref(simd, values)
}

#[inline(always)]
pub fn store<S: Simd>(lanes: f32x8<S>, values: &mut [f32], vector: usize) {
    lanes.store_slice(&mut values[vector * LANES..][..LANES]);
}

/// Adds `lanes` times `gain` to what is there.
#[inline(always)]
pub fn mix<S: Simd>(lanes: f32x8<S>, gain: f32, values: &mut [f32], vector: usize) {
    store(lanes.mul_add(gain, load(lanes.simd, values, vector)), values, vector);
}

/// The frame numbers of one vector of a quantum.
#[inline(always)]
pub fn frames<S: Simd>(simd: S, vector: usize) -> f32x8<S> {
    f32x8::simd_from(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
        + (vector * LANES) as i32 as f32
}

/// A straight line across a quantum, from one edge to the next.
#[inline(always)]
pub fn ramp<S: Simd>(simd: S, [from, to]: [f32; 2], vector: usize) -> f32x8<S> {
    frames(simd, vector).mul_add((to - from) / QUANTUM as f32, from)
}

/// Highest power first.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(x: f32x8<S>, coefficients: [f32; N]) -> f32x8<S> {
    let mut sum = splat(x.simd, coefficients[0]);
    for &coefficient in &coefficients[1..] {
        sum = sum.mul_add(x, coefficient);
    }
    sum
}

/// The cosine and sine of a phase in half turns from -1 to 1, within -104 dB.
#[inline(always)]
pub fn cos_sin<S: Simd>(x: f32x8<S>) -> [f32x8<S>; 2] {
    const COSINE: [f32; 6] =
        [-0.020_577_056, 0.229_649_92, -1.332_368_7, 4.058_041, -4.934_745_3, 0.999_999_2];
    const SINE: [f32; 5] = [0.064_001_03, -0.581_803, 2.542_671, -5.166_39, 3.141_527];
    let square = x * x;
    [polynomial(square, COSINE), polynomial(square, SINE) * x]
}

/// The cosine and sine of wrapping phases.
#[inline(always)]
pub fn phasor<S: Simd>(phases: i32x8<S>) -> [f32x8<S>; 2] {
    cos_sin(phases.to_float::<f32x8<S>>() * (1.0 / HALF_TURN))
}

/// The product of complex numbers.
#[inline(always)]
pub fn turned<S: Simd>([real, imaginary]: Phasors<S>, [cos, sin]: Phasors<S>) -> Phasors<S> {
    [real.mul_sub(cos, imaginary * sin), real.mul_add(sin, imaginary * cos)]
}

/// `e` to a power, within -120 dB. It stops short of the denormals, which are slow.
#[inline(always)]
pub fn exp<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    const FRACTION: [f32; 6] =
        [0.001_340_04, 0.009_672_18, 0.055_503_27, 0.240_222_28, std::f32::consts::LN_2, 1.0];
    let octaves = (x * std::f32::consts::LOG2_E).max(-40.0).min(40.0);
    let whole = octaves.round_ties_even();
    let scale: f32x8<S> = ((whole.to_int::<i32x8<S>>() + 127) << 23).bitcast();
    polynomial(octaves - whole, FRACTION) * scale
}

/// From 0 to 1 with no corner at either end.
#[inline(always)]
pub fn smoothstep<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    let x = x.max(0.0).min(1.0);
    x * x * x.mul_add(-2.0, 3.0)
}

/// The peak of each lane.
#[inline(always)]
pub fn peaks<S: Simd>(simd: S, [left, right]: &Stereo) -> f32x8<S> {
    let mut highest = [splat(simd, 0.0); 2];
    for vector in 0..VECTORS {
        highest[0] = highest[0].max(load(simd, left, vector).abs());
        highest[1] = highest[1].max(load(simd, right, vector).abs());
    }
    highest[0].max(highest[1])
}
