//! A response cut into partitions and laid out for the convolver to read straight through.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use rustfft::{Fft, FftPlanner};

use super::Complex;

/// A transform is 32 units long: a hop of input, a hop of response, and 2 units in which each
/// partition fades into the next. Cut square, a partition would splash into the bins that we skip.
pub const SIZE_UNITS: usize = 32;
pub const HOP_UNITS: usize = 15;
/// Neighbouring bins that are worked on together, as one *column*.
pub const LANES: usize = 16;
/// A column ends where its partitions' power gain has fallen below this (-72 dB).
const FLOOR: f32 = 6e-8;

/// The bins of one column, with real and imaginary parts apart so that products need no shuffles.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Bins {
    pub re: [f32; LANES],
    pub im: [f32; LANES],
}

impl Bins {
    #[inline(always)]
    pub fn gather(bin: impl Fn(usize) -> Complex) -> Self {
        Self {
            re: std::array::from_fn(|lane| bin(lane).re),
            im: std::array::from_fn(|lane| bin(lane).im),
        }
    }

    fn power(&self) -> f32 {
        self.re.iter().chain(&self.im).map(|part| part * part).sum::<f32>() / LANES as f32
    }
}

pub struct Kernel {
    pub hop: usize,
    pub size: usize,
    /// Half the size: it takes real frames in pairs, and `untangle` turns its bins into theirs.
    pub forward: Arc<dyn Fft<f32>>,
    pub untangle: Vec<Complex>,
    pub inverse: Arc<dyn Fft<f32>>,
    /// Column after column, each partition's positive and negative frequencies.
    pub taps: Vec<[Bins; 2]>,
    /// Where each column starts in `taps`, and where the last ends. Highs die first, so have fewer.
    pub starts: Vec<usize>,
}

impl Kernel {
    pub fn new(response: &[Complex], unit: usize) -> Self {
        let (hop, size) = (HOP_UNITS * unit, SIZE_UNITS * unit);
        let partitions = partitions(response, hop, size);
        let floor = 4.0 * FLOOR / (size * size) as f32;
        let (mut taps, mut starts) = (Vec::new(), vec![0]);
        for first in (0..size / 2).step_by(LANES) {
            let column = partitions.iter().map(|bins| {
                let above = Bins::gather(|lane| bins[first + lane]);
                [above, Bins::gather(|lane| bins[(size - first - lane) % size])]
            });
            let is_heard = |[above, below]: [Bins; 2]| above.power() + below.power() > floor;
            let depth = column.clone().rposition(is_heard).map_or(0, |last| last + 1);
            taps.extend(column.take(depth));
            starts.push(taps.len());
        }
        starts.truncate(starts.partition_point(|start| *start < taps.len()) + 1);
        let twiddle = |bin: usize| Complex::cis(-TAU * bin as f32 / size as f32);
        let untangle = (0..size / 2).map(|bin| 0.5 - 0.5 * Complex::I * twiddle(bin)).collect();
        let mut planner = FftPlanner::new();
        let (forward, inverse) =
            (planner.plan_fft_forward(size / 2), planner.plan_fft_inverse(size));
        Self { hop, size, forward, untangle, inverse, taps, starts }
    }

    pub fn columns(&self) -> usize {
        self.starts.len() - 1
    }
}

/// The spectrum of each partition, scaled for an inverse transform that does not divide by its size.
fn partitions(response: &[Complex], hop: usize, size: usize) -> Vec<Vec<Complex>> {
    let transform = FftPlanner::new().plan_fft_forward(size);
    let overlap = size - 2 * hop;
    let fade: Vec<f32> = (0..overlap)
        .map(|at| libm::sinf(FRAC_PI_2 * (at as f32 + 0.5) / overlap as f32).powi(2))
        .collect();
    let partition = |start: usize| {
        let frames = response[start..].iter().take(hop + overlap);
        let mut bins: Vec<Complex> = frames.map(|frame| frame / size as f32).collect();
        bins.resize(size, Complex::ZERO);
        for (at, gain) in fade.iter().enumerate() {
            bins[at] *= if start == 0 { 1.0 } else { *gain };
            bins[hop + at] *= 1.0 - gain;
        }
        transform.process(&mut bins);
        bins
    };
    (0..response.len()).step_by(hop).map(partition).collect()
}
