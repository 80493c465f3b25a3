//! Noise for the channels whose images are not at hand. It is the same on every run.

use rorschach_core::mix_seeds;

pub const SIDE: u32 = 256;
/// The side of a volume.
pub const SOLID_SIDE: u32 = 32;

fn random(x: u32, y: u32, layer: u32) -> u8 {
    mix_seeds(u64::from(x) << 32 | u64::from(y), layer.into()) as u8
}

fn rgba(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    (0..width * height).flat_map(|index| pixel(index % width, index / width)).collect()
}

/// Green and alpha repeat red and blue 37 across and 17 up, as in Shadertoy's noise texture.
/// Shaders rely on that to read two layers of a volume at once.
pub fn grain(width: u32, height: u32) -> Vec<u8> {
    rgba(width, height, |x, y| {
        let (left, below) = (x.wrapping_sub(37) % width, y.wrapping_sub(17) % height);
        [random(x, y, 0), random(left, below, 0), random(x, y, 1), random(left, below, 1)]
    })
}

/// Soft, faintly coloured and tiling, so that a filter has something like a photograph to show.
pub fn clouds(side: u32, number: u32) -> Vec<u8> {
    let octaves = |x: u32, y: u32, layer: u32, count: u32| -> f32 {
        let octave = |n: u32| {
            lattice(x, y, side, 4 << n, number * 32 + layer * 8 + n) * 0.6_f32.powi(n as i32)
        };
        (0..count).map(octave).sum()
    };
    rgba(side, side, |x, y| {
        let light = 0.5 + 0.5 * octaves(x, y, 0, 5);
        let [red, green, blue] = [1, 2, 3].map(|tint| light + 0.25 * octaves(x, y, tint, 1));
        [red, green, blue, 1.0].map(|value| (value * 255.0) as u8)
    })
}

/// Smooth noise from -0.5 to 0.5, with `cells` to a side.
fn lattice(x: u32, y: u32, side: u32, cells: u32, layer: u32) -> f32 {
    let [(column, across), (row, up)] = [x, y].map(|at| {
        let part = (at * cells % side) as f32 / side as f32;
        (at * cells / side, part * part * (3.0 - 2.0 * part))
    });
    let corner =
        |dx: u32, dy: u32| f32::from(random((column + dx) % cells, (row + dy) % cells, layer));
    let along = |dy: u32| corner(0, dy) + (corner(1, dy) - corner(0, dy)) * across;
    (along(0) + (along(1) - along(0)) * up) / 255.0 - 0.5
}
