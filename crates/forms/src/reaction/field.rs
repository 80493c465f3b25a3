//! Two substances on a square grid whose opposite edges meet.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

const LANES: usize = 8;

/// Less than this is nothing. Amounts never become denormal, which would be slow, and which a
/// host that flushes them to zero would compute differently.
const TRACE: f32 = 1e-9;

/// The rates of the update. Diffusion is fixed: 0.16 for u and 0.08 for v.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    pub feed: f32,
    pub kill: f32,
}

/// Each grid has a border that copies the opposite edge, and rows padded to whole vectors.
#[derive(Clone, Debug)]
pub struct Field {
    size: usize,
    stride: usize,
    grids: [Vec<f32>; 2],
}

impl Field {
    /// A field of `size` by `size` cells, with `amounts(column, row)` of u and v in each.
    pub fn new(size: usize, mut amounts: impl FnMut(usize, usize) -> [f32; 2]) -> Self {
        let stride = size.next_multiple_of(LANES) + 2;
        let mut grids = [vec![0.0; stride * (size + 2)], vec![0.0; stride * (size + 2)]];
        for row in 0..size {
            for column in 0..size {
                let cell = (row + 1) * stride + column + 1;
                [grids[0][cell], grids[1][cell]] = amounts(column, row);
            }
        }
        Self { size, stride, grids }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The amounts of u and v in a cell.
    pub fn at(&self, column: usize, row: usize) -> [f32; 2] {
        let cell = (row + 1) * self.stride + column + 1;
        [self.grids[0][cell], self.grids[1][cell]]
    }

    pub fn cells(&self) -> impl Iterator<Item = [f32; 2]> {
        (0..self.size).flat_map(move |row| (0..self.size).map(move |column| self.at(column, row)))
    }

    /// Updates every cell from the grid as it was, `steps` times over.
    pub fn advance(&mut self, rates: Rates, steps: u32) {
        let (level, mut next) = (Level::new(), self.grids.clone());
        for _ in 0..steps {
            self.wrap_edges();
            dispatch!(level, simd => self.step(simd, rates, &mut next));
            std::mem::swap(&mut self.grids, &mut next);
        }
    }

    fn wrap_edges(&mut self) {
        let (size, stride) = (self.size, self.stride);
        for grid in &mut self.grids {
            for row in grid.chunks_exact_mut(stride) {
                (row[0], row[size + 1]) = (row[size], row[1]);
            }
            grid.copy_within(size * stride..(size + 1) * stride, 0);
            grid.copy_within(stride..2 * stride, (size + 1) * stride);
        }
    }

    /// No fused multiply-add: a reaction amplifies the last bit, and must agree on every machine.
    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, rates: Rates, [next_u, next_v]: &mut [Vec<f32>; 2]) {
        let (stride, width) = (self.stride, self.stride - 2);
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        for row in 0..self.size {
            let around = row * stride..(row + 3) * stride;
            let us = Rows::new(&self.grids[0][around.clone()], stride);
            let vs = Rows::new(&self.grids[1][around], stride);
            let first = (row + 1) * stride + 1;
            let (next_u, next_v) = (&mut next_u[first..][..width], &mut next_v[first..][..width]);
            let vectors = next_u.chunks_exact_mut(LANES).zip(next_v.chunks_exact_mut(LANES));
            for (index, (next_u, next_v)) in vectors.enumerate() {
                let (u, laplacian_u) = us.centre_and_laplacian(simd, index * LANES);
                let (v, laplacian_v) = vs.centre_and_laplacian(simd, index * LANES);
                let reaction = u * v * v;
                let u = u + laplacian_u * 0.16 - reaction + (one - u) * rates.feed;
                let v = v + laplacian_v * 0.08 + reaction - v * (rates.feed + rates.kill);
                u.simd_lt(TRACE).select(zero, u.min(one)).store_slice(next_u);
                v.simd_lt(TRACE).select(zero, v.min(one)).store_slice(next_v);
            }
        }
    }
}

/// A row with those above and below it.
struct Rows<'a>([&'a [f32]; 3]);

impl<'a> Rows<'a> {
    #[inline(always)]
    fn new(cells: &'a [f32], stride: usize) -> Self {
        Self([&cells[..stride], &cells[stride..][..stride], &cells[2 * stride..][..stride]])
    }

    #[inline(always)]
    fn centre_and_laplacian<S: Simd>(&self, simd: S, column: usize) -> (f32x8<S>, f32x8<S>) {
        let [above_left, above, above_right] = neighbours(simd, self.0[0], column);
        let [left, centre, right] = neighbours(simd, self.0[1], column);
        let [below_left, below, below_right] = neighbours(simd, self.0[2], column);
        let sides = (left + right) + (above + below);
        let diagonals = (above_left + above_right) + (below_left + below_right);
        (centre, sides * 0.2 + diagonals * 0.05 - centre)
    }
}

#[inline(always)]
fn neighbours<S: Simd>(simd: S, row: &[f32], column: usize) -> [f32x8<S>; 3] {
    let cells = &row[column..column + LANES + 2];
    [
        f32x8::from_slice(simd, &cells[..LANES]),
        f32x8::from_slice(simd, &cells[1..=LANES]),
        f32x8::from_slice(simd, &cells[2..]),
    ]
}
