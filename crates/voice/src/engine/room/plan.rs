//! What every room of one sample rate shares: its block sizes, transforms and response.

use std::f32::consts::SQRT_2;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use rustfft::{Fft, FftPlanner};

use super::hall;
use super::kernel::{HOP_UNITS, Kernel, SIZE_UNITS};

/// The tail runs at this rate or a little above it, unless the head's is lower.
const TAIL_RATE: f64 = 18_000.0;
/// Head blocks to a block of the tail.
pub const TAIL_BLOCKS: usize = 8;

pub struct Plan {
    rate: u32,
    pub head: Arc<Kernel>,
    pub tail: Arc<Kernel>,
    /// The head's transforms at the tail's rate: the same stretch of time in fewer frames.
    pub down: Arc<dyn Fft<f32>>,
    pub up: Arc<dyn Fft<f32>>,
    /// The filter on either side of the tail, for the bins about half its rate. The rest pass whole.
    pub lowpass: Vec<f32>,
    /// Makes up for transforms that do not divide by their sizes.
    pub tail_gain: f32,
    /// After so many frames without a send, nothing is left to hear.
    pub ring_frames: usize,
}

impl Plan {
    pub fn shared(rate: u32) -> Arc<Self> {
        static PLANS: Mutex<Vec<Weak<Plan>>> = Mutex::new(Vec::new());
        let mut plans = PLANS.lock().unwrap_or_else(PoisonError::into_inner);
        plans.retain(|plan| plan.strong_count() > 0);
        plans.iter().filter_map(Weak::upgrade).find(|plan| plan.rate == rate).unwrap_or_else(|| {
            let plan = Arc::new(Self::new(rate));
            plans.push(Arc::downgrade(&plan));
            plan
        })
    }

    fn new(whole_rate: u32) -> Self {
        let rate = f64::from(whole_rate);
        // The head's latency is one hop, so the hop is the longest that fits in the pre-delay.
        let longest = (hall::PRE_DELAY_SECONDS * rate).round() as usize / HOP_UNITS;
        let unit = (1..=longest).rfind(|unit| is_quick(*unit)).unwrap_or(1);
        let shortest = (unit as f64 * TAIL_RATE / rate).ceil() as usize;
        let low_unit = (shortest..unit).find(|unit| is_quick(*unit)).unwrap_or(unit);
        let (hop, size, low_size) = (HOP_UNITS * unit, SIZE_UNITS * unit, SIZE_UNITS * low_unit);

        let head = hall::HEAD.frames(rate, hop as f64 / rate);
        // The tail waits for its own block, then for the head's, and for the lowpass each way.
        let tail_latency = (TAIL_BLOCKS + 1) * hop + size / 2;
        let tail_rate = rate * low_unit as f64 / unit as f64;
        let tail = hall::TAIL.frames(tail_rate, tail_latency as f64 / rate);
        Self {
            rate: whole_rate,
            head: Arc::new(Kernel::new(&head, unit)),
            tail: Arc::new(Kernel::new(&tail, TAIL_BLOCKS * low_unit)),
            down: FftPlanner::new().plan_fft_inverse(low_size),
            up: FftPlanner::new().plan_fft_forward(low_size),
            lowpass: lowpass(),
            tail_gain: 1.0 / (size * low_size) as f32,
            ring_frames: (hall::SECONDS * rate) as usize,
        }
    }
}

/// Whether a length has only the small factors that transforms are quick at.
fn is_quick(length: usize) -> bool {
    length == 1 || [2, 3, 5, 7].iter().any(|&by| length.is_multiple_of(by) && is_quick(length / by))
}

/// A lowpass that is shut by the middle bin. Its edge is Gaussian, so that it rings for less than
/// a quarter of the transform either way.
fn lowpass() -> Vec<f32> {
    const DEVIATION_BINS: f32 = 2.8;
    const REACH_BINS: i16 = 28;
    let deviations = |bin: i16| 4.5 - f32::from(bin.abs()) / DEVIATION_BINS;
    (-REACH_BINS..=REACH_BINS).map(|bin| 0.5 * libm::erfcf(deviations(bin) / SQRT_2)).collect()
}
