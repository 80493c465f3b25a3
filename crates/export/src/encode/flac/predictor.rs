//! The linear predictor of one channel of one block.
//!
//! `flacenc` can fit these too, but at several times the cost of the synthesis, and too coarsely
//! for music as smooth as ours, so that its files are larger.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use super::BLOCK_FRAMES;

pub const ORDER: usize = 8;
/// The bits of a stored weight.
pub const PRECISION: usize = 15;

static HANN: LazyLock<Vec<f64>> = LazyLock::new(|| {
    let at = |index| 0.5 - 0.5 * (TAU * (index as f64 + 0.5) / BLOCK_FRAMES as f64).cos();
    (0..BLOCK_FRAMES).map(at).collect()
});

pub struct Predictor {
    /// For the samples before, the latest first, in units of two to the minus `shift`.
    pub weights: [i16; ORDER],
    pub shift: i8,
    /// In proportion to the power that it fails to predict.
    pub error: f64,
}

impl Predictor {
    /// By the Levinson-Durbin recursion.
    pub fn fit(samples: &[i32]) -> Self {
        let lags = autocorrelation(samples);
        let (mut weights, mut error) = ([0.0; ORDER], lags[0].max(1.0));
        for order in 0..ORDER {
            let known: f64 = (0..order).map(|tap| weights[tap] * lags[order - tap]).sum();
            let (reflection, before) = ((lags[order + 1] - known) / error, weights);
            (0..order).for_each(|tap| weights[tap] -= reflection * before[order - 1 - tap]);
            weights[order] = reflection;
            error = (error * (1.0 - reflection * reflection)).max(1.0);
        }
        let largest = weights.iter().fold(1.0, |most, weight| weight.abs().max(most));
        let limit = f64::from((1 << (PRECISION - 1)) - 1);
        let shift = (limit / largest).log2().max(0.0) as i8;
        // Each rounding error is carried to the next weight, which keeps it away from the loud lows.
        let mut carried = 0.0;
        let weights = weights.map(|weight| {
            carried += weight * f64::from(1 << shift);
            let stored = carried.round().clamp(-limit, limit);
            carried -= stored;
            stored as i16
        });
        Self { weights, shift, error }
    }

    /// What it misses each sample by, from the first that has a past, as 0, -1, 1, -2 and so on
    /// count up. `None` where FLAC could not hold a miss.
    pub fn misses(&self, samples: &[i32]) -> Option<Vec<u32>> {
        let mut all_bits = 0;
        let miss = |run: &[i32; ORDER + 1]| {
            let term = |tap: usize| i64::from(self.weights[tap]) * i64::from(run[ORDER - 1 - tap]);
            let miss = i64::from(run[ORDER]) - ((0..ORDER).map(term).sum::<i64>() >> self.shift);
            let folded = (miss << 1) ^ (miss >> 63);
            all_bits |= folded;
            folded as u32
        };
        let misses = samples.array_windows().map(miss).collect();
        (all_bits >> 31 == 0).then_some(misses)
    }
}

fn autocorrelation(samples: &[i32]) -> [f64; ORDER + 1] {
    // Sums side by side, which the compiler may vectorise as it may not one long sum.
    const LANES: usize = 16;
    let mut windowed = [0.0; BLOCK_FRAMES + ORDER];
    for ((windowed, &sample), weight) in windowed.iter_mut().zip(samples).zip(HANN.iter()) {
        *windowed = f64::from(sample) * weight;
    }
    std::array::from_fn(|lag| {
        let [early, late] = [0, lag].map(|from| windowed[from..].as_chunks::<LANES>().0);
        let mut sums = [0.0; LANES];
        for (early, late) in early.iter().zip(late) {
            sums = std::array::from_fn(|lane| sums[lane] + early[lane] * late[lane]);
        }
        sums.iter().sum()
    })
}
