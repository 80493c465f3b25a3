//! Planar floats into interleaved little-endian samples, in loops that the compiler vectorises.

use rorschach_core::{Draws, Stream};

use crate::Bits;

pub struct Pcm {
    bits: Bits,
    /// Counts samples from a seeded start: dither is a hash of it, whatever the size of a chunk.
    dither_step: u32,
}

impl Pcm {
    pub fn new(bits: Bits, seed: u64) -> Self {
        Self { bits, dither_step: Draws::new(seed, Stream::Dither, 0).bits() }
    }

    pub fn append(&mut self, [left, right]: [&[f32]; 2], bytes: &mut Vec<u8>) {
        let start = bytes.len();
        bytes.resize(start + left.len() * self.bits.frame_bytes(), 0);
        let (bytes, frames) = (&mut bytes[start..], left.iter().zip(right));
        match self.bits {
            Bits::Float32 => {
                for ([out_left, out_right], (left, right)) in stereo(bytes).zip(frames) {
                    (*out_left, *out_right) = (left.to_le_bytes(), right.to_le_bytes());
                }
            }
            Bits::Int24 => {
                for ([out_left, out_right], (left, right)) in stereo(bytes).zip(frames) {
                    (*out_left, *out_right) = (quantise::<3>(*left, 0.0), quantise(*right, 0.0));
                }
            }
            Bits::Int16 => {
                let mut step = self.dither_step;
                for ([out_left, out_right], (left, right)) in stereo(bytes).zip(frames) {
                    *out_left = dithered(*left, step);
                    *out_right = dithered(*right, step.wrapping_add(1));
                    step = step.wrapping_add(2);
                }
                self.dither_step = step;
            }
        }
    }
}

fn stereo<const BYTES: usize>(bytes: &mut [u8]) -> impl Iterator<Item = &mut [[u8; BYTES]; 2]> {
    bytes.as_chunks_mut().0.as_chunks_mut().0.iter_mut()
}

#[inline(always)]
fn quantise<const BYTES: usize>(sample: f32, dither: f32) -> [u8; BYTES] {
    // Adding this leaves the nearest integer in a double's low bits; `round` is a call on x86-64.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let full_scale = (1_u32 << (8 * BYTES - 1)) as f32;
    let steps = (sample * full_scale + dither).clamp(-full_scale, full_scale - 1.0);
    let bytes = (f64::from(steps) + ROUNDER).to_bits().to_le_bytes();
    std::array::from_fn(|index| bytes[index])
}

/// Triangular dither of one step either way, which turns the distortion of quiet tails into a
/// steady hiss. True silence, as in a muted stem, stays silent.
#[inline(always)]
fn dithered(sample: f32, step: u32) -> [u8; 2] {
    let mut noise = (step ^ (step >> 16)).wrapping_mul(0x7feb_352d);
    noise = (noise ^ (noise >> 15)).wrapping_mul(0x846c_a68b);
    noise ^= noise >> 16;
    let triangle = ((noise >> 16).cast_signed() - (noise & 0xffff).cast_signed()) as f32 / 65536.0;
    quantise(sample, if sample == 0.0 { 0.0 } else { triangle })
}
