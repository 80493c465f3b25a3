//! The K-weighting of BS.1770: a shelf for the head, then a highpass.
//!
//! `ebur128` filters one channel after the other, and waits for each sample. With both channels and
//! both stages under way at once, it takes a fraction of the time.

use std::f64::consts::PI;

/// Keeps the filters' memory from decaying into denormals in silence, which are slow.
const BIAS: f64 = 1e-20;

/// The two samples before, the latest first, of both channels.
type Past = [[f64; 2]; 2];

pub(super) struct Weighting {
    shelf_zeros: [f64; 3],
    /// Of the shelf and of the highpass.
    poles: [[f64; 2]; 2],
    /// Before the shelf, after it, and after the highpass.
    past: [Past; 3],
}

impl Weighting {
    /// The standard gives its filters at 48 kHz. These analogue figures yield them at any rate.
    pub(super) fn new(rate: u32) -> Self {
        let section = |hz: f64, q: f64, [low, band, high]: [f64; 3]| {
            let k = (PI * hz / f64::from(rate)).tan();
            let digital = |low: f64, band: f64, high: f64| {
                [low + band + high, 2.0 * (low - high), low - band + high]
            };
            let [scale, poles @ ..] = digital(k * k, k / q, 1.0);
            (
                digital(low * k * k, band * k / q, high).map(|it| it / scale),
                poles.map(|it| it / scale),
            )
        };
        let lift = 10_f64.powf(3.999_844 / 20.0);
        let (shelf_zeros, shelf) =
            section(1_681.974_451, 0.707_175, [1.0, lift.powf(0.499_667), lift]);
        let (_, highpass) = section(38.135_471, 0.500_327, [0.0, 0.0, 1.0]);
        Self { shelf_zeros, poles: [shelf, highpass], past: Default::default() }
    }

    /// The sum of the squares of both channels, once weighted.
    pub(super) fn energy(&mut self, [left, right]: [&[f32]; 2]) -> f64 {
        let step = |zeros: [f64; 3], poles: [f64; 2], now: [f64; 2], fed: Past, given: Past| {
            [0, 1].map(|side| {
                zeros[0] * now[side] + zeros[1] * fed[0][side] + zeros[2] * fed[1][side]
                    - poles[1] * given[1][side]
                    - poles[0] * given[0][side]
            })
        };
        let ([mut input, mut middle, mut output], mut sums) = (self.past, [0.0; 2]);
        for (&left, &right) in left.iter().zip(right) {
            let plain = [left, right].map(|sample| f64::from(sample) + BIAS);
            let shelved = step(self.shelf_zeros, self.poles[0], plain, input, middle);
            let weighted = step([1.0, -2.0, 1.0], self.poles[1], shelved, middle, output);
            (input, middle, output) =
                ([plain, input[0]], [shelved, middle[0]], [weighted, output[0]]);
            sums = [0, 1].map(|side| sums[side] + weighted[side] * weighted[side]);
        }
        self.past = [input, middle, output];
        sums[0] + sums[1]
    }
}
