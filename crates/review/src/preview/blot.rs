//! The face of a piece that has no picture: two inks dropped on paper, which is then folded.
//!
//! The id places the drops. The mode picks the dark ink, the key the coloured one, and a busy
//! piece spatters more.

use std::sync::LazyLock;

use image::{Rgb, RgbImage};
use rorschach_core::{Draws, Stream};
use rorschach_voice::Identity;

use super::thumbnail::{HEIGHT, WIDTH};
use super::traits::Writing;

const HALF: usize = WIDTH / 2;
const PAPER: [f32; 3] = [243.0, 236.0, 222.0];
/// The light that each mode's ink lets through, darkest mode first.
const MODE_INKS: [[f32; 3]; 6] = [
    [0.09, 0.09, 0.13],
    [0.10, 0.13, 0.30],
    [0.05, 0.24, 0.28],
    [0.33, 0.09, 0.16],
    [0.20, 0.27, 0.12],
    [0.29, 0.17, 0.42],
];
/// A painter's pigments, round the circle of fifths from C.
const KEY_INKS: [[f32; 3]; 12] = [
    [0.92, 0.33, 0.22],
    [0.93, 0.55, 0.22],
    [0.95, 0.76, 0.27],
    [0.70, 0.72, 0.30],
    [0.43, 0.66, 0.42],
    [0.25, 0.65, 0.60],
    [0.32, 0.66, 0.84],
    [0.27, 0.46, 0.84],
    [0.52, 0.48, 0.82],
    [0.70, 0.43, 0.72],
    [0.93, 0.52, 0.62],
    [0.80, 0.22, 0.33],
];
const GRAIN_SIDE: usize = 512;

/// A tile of cloudy noise from about -1 to 1. Every blot reads it from places of its own.
static GRAIN: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut grain = vec![0.0; GRAIN_SIDE * GRAIN_SIDE];
    for (cell, strength) in [(64, 0.55), (32, 0.42), (16, 0.3), (8, 0.19), (4, 0.11), (2, 0.05)] {
        let cells = GRAIN_SIDE / cell;
        let mut draws = Draws::new(0, Stream::Growth, cell as u64);
        let corners: Vec<f32> =
            (0..cells * cells).map(|_| draws.between(-strength, strength)).collect();
        let corner = |x: usize, y: usize| corners[y % cells * cells + x % cells];
        for (index, value) in grain.iter_mut().enumerate() {
            let (x, y) = (index % GRAIN_SIDE, index / GRAIN_SIDE);
            let [across, down] = [x, y].map(|it| ease(0.0, cell as f32, (it % cell) as f32));
            let row = |y| mix(corner(x / cell, y), corner(x / cell + 1, y), across);
            *value += mix(row(y / cell), row(y / cell + 1), down);
        }
    }
    grain
});

/// One ink on the right half of the paper.
struct Ink {
    wetness: Vec<f32>,
    colour: [f32; 3],
    /// Where it reads the grain for its ragged edge and for its mottling.
    grain_at: [[usize; 2]; 2],
}

pub(super) fn paint(seed: u64, identity: &Identity, writing: &Writing) -> RgbImage {
    let draws = &mut Draws::new(seed, Stream::Growth, u64::MAX);
    let key_ink = KEY_INKS[usize::from(identity.root * 7 % 12)];
    let mut inks = [MODE_INKS[identity.mode as usize], key_ink].map(|colour| Ink {
        wetness: vec![0.0; HALF * HEIGHT],
        colour,
        grain_at: [(); 2].map(|()| [(); 2].map(|()| draws.below(GRAIN_SIDE))),
    });
    let spatter = 3 + (writing.notes_a_minute() / 25.0).min(14.0) as usize;
    for (ink, (strokes, girth)) in inks.iter_mut().zip([(draws.whole(3, 5), 21.0), (3, 26.0)]) {
        (0..strokes).for_each(|_| ink.stroke(draws, girth));
        (0..spatter).for_each(|_| ink.spatter(draws));
    }

    let mut picture = RgbImage::new(WIDTH as u32, HEIGHT as u32);
    for (x, y) in (0..HEIGHT).flat_map(|y| (0..HALF).map(move |x| (x, y))) {
        let crease = 0.95 + 0.05 * ease(0.0, 3.0, x as f32);
        let mut light = PAPER.map(|paper| paper * crease);
        for ink in &inks {
            let cover = ink.cover(x, y);
            light = std::array::from_fn(|it| light[it] * mix(1.0, ink.colour[it], cover));
        }
        for column in [HALF + x, HALF - 1 - x] {
            picture.put_pixel(column as u32, y as u32, Rgb(light.map(|it| it as u8)));
        }
    }
    picture
}

impl Ink {
    /// A run of drops that leaves the fold, curls, and thins or swells.
    fn stroke(&mut self, draws: &mut Draws, girth: f32) {
        let (mut x, mut y) = (draws.between(0.0, 22.0), HEIGHT as f32 * draws.between(0.22, 0.78));
        let (mut heading, curl) = (draws.between(-1.4, 1.4), draws.between(-0.25, 0.25));
        let mut radius = girth * draws.between(0.7, 1.4);
        for _ in 0..draws.whole(5, 12) {
            self.drip(x, y, radius);
            heading += curl + draws.between(-0.45, 0.45);
            (x, y) = ((x + 14.0 * heading.cos()).abs(), y + 14.0 * heading.sin());
            radius = (radius * draws.between(0.62, 1.22)).clamp(7.0, 36.0);
            if x + radius > HALF as f32 - 14.0
                || (y - HEIGHT as f32 / 2.0).abs() + radius > HEIGHT as f32 / 2.0 - 12.0
            {
                break;
            }
        }
    }

    fn spatter(&mut self, draws: &mut Draws) {
        let (angle, reach) = (draws.between(-1.4, 1.4), draws.between(0.45, 0.88));
        let (x, y) =
            (HALF as f32 * reach * angle.cos(), HEIGHT as f32 / 2.0 * (1.0 + reach * angle.sin()));
        self.drip(x, y, 2.0 + 6.0 * draws.unit().powi(3));
    }

    fn drip(&mut self, x: f32, y: f32, radius: f32) {
        let reach = 1.5 * radius;
        let span = |middle: f32, most: usize| {
            (middle - reach) as usize..((middle + reach) as usize + 1).min(most)
        };
        for row in span(y, HEIGHT) {
            for column in span(x, HALF) {
                let away =
                    ((column as f32 - x).powi(2) + (row as f32 - y).powi(2)) / (reach * reach);
                self.wetness[row * HALF + column] += (1.0 - away).max(0.0).powi(2);
            }
        }
    }

    /// Ink dries darkest at its rim and in clouds within, and bleeds a little past its edge.
    fn cover(&self, x: usize, y: usize) -> f32 {
        let wetness = self.wetness[y * HALF + x];
        if wetness == 0.0 {
            return 0.0;
        }
        let [ragged, mottle] = self.grain_at.map(|[left, top]| {
            GRAIN[(top + y) % GRAIN_SIDE * GRAIN_SIDE + (left + x) % GRAIN_SIDE]
        });
        let depth = wetness.min(1.1).sqrt() * (1.0 + 0.85 * ragged) - 0.62;
        let body = 0.8
            + 0.3 * mottle
            + 0.22 * (1.0 - ease(0.0, 0.16, depth))
            + 0.14 * ease(0.3, 0.7, depth);
        mix(0.1 * ease(-0.3, 0.0, depth), body.min(1.0), ease(-0.02, 0.03, depth))
    }
}

fn mix(from: f32, to: f32, part: f32) -> f32 {
    from + (to - from) * part
}

fn ease(from: f32, to: f32, value: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}
