//! The images that the shaders read. `shaders/lines.glsl` and `reaction.glsl` undo this packing.

use image::{Rgb, Rgb32FImage, RgbImage, Rgba, RgbaImage, imageops};
use kurbo::Size;

use super::lines::Lines;
use super::plate::{Plate, fit};
use crate::Reacted;
use crate::share::byte;

/// The most room that a form gets: about a texel for each pixel of a 1080p film.
const ROOM: Size = Size::new(1760.0, 1000.0);
/// Clear texels round it, for its halo to fade in.
const MARGIN: f64 = 56.0;
const REACH: f32 = 4.0;
/// How deep inside the ink distances are kept.
const DEPTH: f32 = 8.0;
/// Texels along the side of one of the halo's.
const HALO_CELL: u32 = 8;

/// The distance field, then its soft halo.
pub(super) fn lines_and_halo(lines: Lines) -> (RgbaImage, RgbImage) {
    let bounds = lines.bounds();
    let filled = fit(bounds, ROOM, MARGIN).transform_rect_bbox(bounds);
    let side = |filled: f64| ((filled + 2.0 * MARGIN).round() as u32).next_multiple_of(HALO_CELL);
    let size = [side(filled.width()), side(filled.height())];
    let place = fit(bounds, Size::new(size[0].into(), size[1].into()), MARGIN);
    let plate = Plate::draw(lines, place, size, 1.0, REACH);

    let bytes = plate.texels.iter().map(|texel| {
        let [coarse, fine] = ((texel.born * 65535.0) as u16).to_be_bytes();
        let edge = byte(f64::from((texel.edge + DEPTH) / (DEPTH + REACH)));
        [edge, coarse, fine, texel.tone * 64 + (texel.half_width * 8.0).min(63.0) as u8]
    });
    let packed = RgbaImage::from_raw(size[0], size[1], bytes.collect::<Vec<_>>().into_flattened());
    (packed.expect("four bytes for each texel"), halo(&plate))
}

/// Red is how much ink is near, and green is when it was drawn.
fn halo(plate: &Plate) -> RgbImage {
    let [width, height] = plate.size.map(|side| side / HALO_CELL);
    let mut ink = Rgb32FImage::new(width, height);
    for (texel, index) in plate.texels.iter().zip(0..).filter(|(texel, _)| texel.edge < 0.5) {
        let (column, row) = (index % plate.size[0], index / plate.size[0]);
        let cell = ink.get_pixel_mut(column / HALO_CELL, row / HALO_CELL);
        let share = 1.0 / (HALO_CELL * HALO_CELL) as f32;
        *cell = Rgb([cell[0] + share, cell[1] + share * texel.born, 0.0]);
    }
    let ink = imageops::blur(&ink, 2.2);
    RgbImage::from_fn(width, height, |column, row| {
        let [amount, born, _] = ink.get_pixel(column, row).0.map(f64::from);
        Rgb([byte(amount.max(0.0).sqrt()), byte(born / amount.max(1e-9)), 0])
    })
}

/// Frames along each side of the flipbook.
pub(super) const FLIPBOOK_SIDE: u32 = 6;
/// Where the edge of the pattern lies in a texel's range.
const SHORE: f32 = 0.35;

/// The very reaction that gave the accents, from its drops to its last step. Each tile holds a
/// moment in red, and the next three in green, blue and alpha, so one fetch serves a crossfade.
pub(super) fn flipbook(reacted: &Reacted) -> RgbaImage {
    let Reacted { reaction, seed, .. } = reacted;
    let (size, tiles) = (reaction.grid, FLIPBOOK_SIDE * FLIPBOOK_SIDE);
    let scale = SHORE / reacted.shore();
    let (mut field, mut steps_run) = (reaction.start(*seed), 0);
    let mut book = RgbaImage::from_pixel(size * FLIPBOOK_SIDE, size * FLIPBOOK_SIDE, Rgba([0; 4]));
    for tile in 0..tiles {
        let (left, top) = (tile % FLIPBOOK_SIDE * size, tile / FLIPBOOK_SIDE * size);
        for channel in 0..4 {
            let steps = reaction.steps * (3 * tile + channel) / (3 * tiles);
            field.advance(reaction.rates(), steps - steps_run);
            steps_run = steps;
            for ([_, v], cell) in field.cells().zip(0..) {
                let texel = book.get_pixel_mut(left + cell % size, top + cell / size);
                texel[channel as usize] = byte(f64::from(v * scale));
            }
        }
    }
    book
}
