//! Random numbers keyed by (seed, stream, step), so any step of a piece can be drawn first.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// A planner's own source of chance. The numbers are part of every saved piece: never reuse one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Identity = 1,
    Harmony = 2,
    Motif = 3,
    Form = 4,
    Rhythm = 5,
    Timbre = 6,
    Room = 7,
    Alleles = 8,
    Growth = 9,
    Dither = 10,
}

/// Stirs two numbers into one, so that neighbouring ids have nothing in common.
pub const fn mix_seeds(seed: u64, other: u64) -> u64 {
    let mut bits = (seed.rotate_left(23) ^ other.wrapping_mul(0x9e37_79b9_7f4a_7c15))
        .wrapping_add(0x2545_f491_4f6c_dd1d);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A run of draws. The range functions are our own, so no library update can change a piece.
#[derive(Clone, Debug)]
pub struct Draws(Pcg32);

impl Draws {
    pub fn new(seed: u64, stream: Stream, step: u64) -> Self {
        let state = mix_seeds(mix_seeds(seed, stream as u64), step);
        Self(Pcg32::new(state, stream as u64))
    }

    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// From 0 up to, but never reaching, 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// From 0 to `count - 1`; 0 where `count` is 0.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.bits()) * count as u64) >> 32) as usize
    }

    /// From `low` to `high`, both included.
    pub fn whole(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1).max(0) as usize) as i32
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    pub fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        const { assert!(N > 0) };
        choices[self.below(N)]
    }

    /// The index of one weight, each as likely as it is heavy.
    pub fn weighted(&mut self, weights: &[f32]) -> usize {
        let mut left = self.unit() * weights.iter().sum::<f32>();
        let chosen = weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        });
        chosen.unwrap_or_default()
    }
}
