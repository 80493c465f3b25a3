//! The buses that the six layers feed.

use fearless_simd::prelude::*;

use super::lanes::{Block, QUANTUM, SILENCE, Stereo, VECTORS, load, ramp, splat, store};
use super::voices::Layers;
use crate::instruments::{ECHO_SHARES, REVERB_SHARES};

/// Vectors that are mixed at a time: as many as keep all their buses in registers.
const STRIDE: usize = 2;

/// Left, right, and the mono sends to the echo and the room.
#[repr(C, align(64))]
pub struct Buses {
    pub sum: Stereo,
    pub to_echo: Block,
    pub to_room: Block,
}

impl Buses {
    pub const SILENT: Self =
        Self { sum: SILENCE, to_echo: [0.0; QUANTUM], to_room: [0.0; QUANTUM] };

    /// Overwrites the buses with the layers.
    #[inline(always)]
    pub fn mix<S: Simd>(&mut self, simd: S, layers: &Layers) {
        for first in (0..VECTORS).step_by(STRIDE) {
            let mut buses = [[splat(simd, 0.0); 4]; STRIDE];
            for (layer, [layer_left, layer_right]) in layers.sound.iter().enumerate() {
                if !layers.active[layer] {
                    continue;
                }
                for (vector, [left, right, to_echo, to_room]) in (first..).zip(&mut buses) {
                    let sides = [load(simd, layer_left, vector), load(simd, layer_right, vector)];
                    let mono = sides[0] + sides[1];
                    (*left, *right) = (*left + sides[0], *right + sides[1]);
                    *to_echo = mono.mul_add(ECHO_SHARES[layer], *to_echo);
                    *to_room = mono.mul_add(REVERB_SHARES[layer], *to_room);
                }
            }
            for (vector, [left, right, to_echo, to_room]) in (first..).zip(buses) {
                store(left, &mut self.sum[0], vector);
                store(right, &mut self.sum[1], vector);
                store(to_echo, &mut self.to_echo, vector);
                store(to_room, &mut self.to_room, vector);
            }
        }
    }
}

#[inline(always)]
pub fn fade<S: Simd>(simd: S, sound: &Stereo, gains: [f32; 2], out: &mut Stereo) {
    for vector in 0..VECTORS {
        let gain = ramp(simd, gains, vector);
        store(load(simd, &sound[0], vector) * gain, &mut out[0], vector);
        store(load(simd, &sound[1], vector) * gain, &mut out[1], vector);
    }
}
