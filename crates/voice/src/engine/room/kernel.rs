//! A response cut into partitions and laid out for the convolver to read straight through.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use rustfft::{Fft, FftPlanner};

use super::Complex;
use super::bins::Bins;
use crate::engine::lanes::LANES;

/// A transform is 32 units long: a hop of input, a hop of response, and 2 units in which each
/// partition fades into the next. Cut square, a partition would splash into the bins that we skip.
pub const SIZE_UNITS: usize = 32;
pub const HOP_UNITS: usize = 15;
/// A column ends where its partitions' power gain has fallen below this (-72 dB).
const FLOOR: f32 = 6e-8;

pub struct Kernel {
    pub hop: usize,
    pub size: usize,
    /// Half the size: it takes real frames in pairs, and `untangle` turns its bins into theirs.
    pub forward: Arc<dyn Fft<f32>>,
    pub untangle: Vec<Bins>,
    pub inverse: Arc<dyn Fft<f32>>,
    /// For each column, the first partition's positive and negative frequencies.
    pub first: Vec<[Bins; 2]>,
    /// Likewise the other partitions, column after column.
    pub later: Vec<[Bins; 2]>,
    /// Where each column starts in `later`, and where the last ends. Highs die first, so have fewer.
    pub starts: Vec<usize>,
}

impl Kernel {
    pub fn new(response: &[Complex], unit: usize) -> Self {
        let (hop, size) = (HOP_UNITS * unit, SIZE_UNITS * unit);
        let partitions = partitions(response, hop, size);
        let floor = 4.0 * FLOOR / (size * size) as f32;
        let column = |column: usize| {
            partitions.iter().map(move |bins| {
                let above = Bins::gather(|lane| bins[column * LANES + lane]);
                [above, Bins::gather(|lane| bins[(size - column * LANES - lane) % size])]
            })
        };
        let is_heard = |[above, below]: [Bins; 2]| above.power() + below.power() > floor;
        let depth = |index| column(index).rposition(is_heard).map_or(0, |last| last + 1);
        let mut depths: Vec<usize> = (0..size / 2 / LANES).map(depth).collect();
        // The power of so few bins is a noisy measure, so two columns end together.
        for [one, other] in depths.as_chunks_mut().0 {
            *one = (*one).max(*other);
            *other = *one;
        }
        let columns = depths.iter().rposition(|&depth| depth > 0).map_or(0, |last| last + 1);
        let mut later = Vec::with_capacity(depths.iter().sum());
        let (mut first, mut starts) = (Vec::new(), vec![0]);
        for (index, &depth) in depths[..columns].iter().enumerate() {
            first.extend(column(index).next());
            later.extend(column(index).take(depth).skip(1));
            starts.push(later.len());
        }
        let twiddle = |bin: usize| Complex::cis(-TAU * bin as f32 / size as f32);
        let untangle =
            |column| Bins::gather(|lane| 0.5 - 0.5 * Complex::I * twiddle(column * LANES + lane));
        let untangle = (0..columns).map(untangle).collect();
        let mut planner = FftPlanner::new();
        let (forward, inverse) =
            (planner.plan_fft_forward(size / 2), planner.plan_fft_inverse(size));
        Self { hop, size, forward, untangle, inverse, first, later, starts }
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
