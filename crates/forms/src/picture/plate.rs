//! Strokes as a field of distances, from which a line can be drawn sharp at any size.

use kurbo::{Affine, Point, Rect, Size};

use super::lines::{Lines, Stroke};

/// Strokes are stamped in pieces no longer than this, so that a diagonal costs only its length.
const PIECE: f64 = 24.0;
/// Shorter strokes are joined.
const SPECK: f64 = 1.0;
/// A stroke is dropped if the plate is already inked at this many places along it.
const PROBES: f64 = 16.0;
/// No point is farther than this from the centre of its texel, so a stroke always hides its twin.
const HALF_DIAGONAL: f64 = 0.71;

/// What a texel knows of the stroke that is nearest to it.
#[derive(Clone, Copy)]
pub(crate) struct Texel {
    /// The distance to the ink's edge, negative inside.
    pub edge: f32,
    pub born: f32,
    pub half_width: f32,
    pub tone: u8,
}

pub(crate) struct Plate {
    pub size: [u32; 2],
    /// Row by row from the top.
    pub texels: Vec<Texel>,
    /// Distances are known this far from the ink.
    reach: f32,
}

/// Centres `bounds` in `room`, as large as fits inside the margin.
pub(crate) fn fit(bounds: Rect, room: Size, margin: f64) -> Affine {
    let scale = ((room.width - 2.0 * margin) / bounds.width())
        .min((room.height - 2.0 * margin) / bounds.height());
    let scale = if scale.is_finite() { scale } else { 1.0 };
    Affine::translate(-bounds.center().to_vec2())
        .then_scale(scale)
        .then_translate(room.to_vec2() / 2.0)
}

impl Plate {
    /// `pen` is the texels in a thousandth of the picture's height.
    pub fn draw(lines: Lines, place: Affine, size: [u32; 2], pen: f64, reach: f32) -> Self {
        let blank = Texel { edge: reach, born: 1.0, half_width: 0.0, tone: 0 };
        let mut plate = Self { size, texels: vec![blank; (size[0] * size[1]) as usize], reach };
        let mut held: Option<Stroke> = None;
        lines.for_each(|stroke| {
            let (from, to) = (place * stroke.from, place * stroke.to);
            let stroke = Stroke { from, to, half_width: stroke.half_width * pen, ..stroke };
            match &mut held {
                Some(held) if held.to == from && held.tone == stroke.tone && is_speck(held) => {
                    (held.to, held.born[1]) = (to, stroke.born[1]);
                }
                _ => held.replace(stroke).into_iter().for_each(|whole| plate.stamp(&whole)),
            }
        });
        held.inspect(|last| plate.stamp(last));
        plate
    }

    fn stamp(&mut self, stroke: &Stroke) {
        if self.hides(stroke) {
            return;
        }
        let pieces = (stroke.from.distance(stroke.to) / PIECE).ceil().max(1.0);
        for piece in 0..pieces as u32 {
            let ends = [0, 1].map(|end| f64::from(piece + end) / pieces);
            let [from, to] = ends.map(|along| stroke.from.lerp(stroke.to, along));
            let born = ends.map(|along| stroke.born[0] + along * (stroke.born[1] - stroke.born[0]));
            self.stamp_piece(&Stroke { from, to, born, ..*stroke });
        }
    }

    /// Millions of strokes mostly fall on each other, and then cost almost nothing.
    fn hides(&self, stroke: &Stroke) -> bool {
        let probes = stroke.from.distance(stroke.to).ceil().clamp(1.0, PROBES);
        (0..=probes as u32).all(|probe| {
            let Point { x, y } = stroke.to.lerp(stroke.from, f64::from(probe) / probes);
            self.texels.get(y as usize * self.size[0] as usize + x as usize).is_some_and(|texel| {
                f64::from(texel.edge) < HALF_DIAGONAL - stroke.half_width
                    && texel.born <= stroke.born[1] as f32
                    && texel.tone <= stroke.tone
            })
        })
    }

    fn stamp_piece(&mut self, stroke: &Stroke) {
        let spread = stroke.half_width + f64::from(self.reach) - 0.5;
        let whole = Rect::new(0.0, 0.0, self.size[0].into(), self.size[1].into());
        let around = Rect::from_points(stroke.from, stroke.to).inflate(spread, spread);
        let around = around.expand().intersect(whole);
        let along = stroke.to - stroke.from;
        let [along_x, along_y] = [along.x as f32, along.y as f32];
        let per_length = 1.0 / (along.hypot2() as f32).max(1e-12);
        let (half_width, born) = (stroke.half_width as f32, stroke.born.map(|born| born as f32));
        for row in around.y0 as usize..around.y1 as usize {
            let y = (row as f64 + 0.5 - stroke.from.y) as f32;
            let mut x = (around.x0 - 0.5 - stroke.from.x) as f32;
            let first = row * self.size[0] as usize + around.x0 as usize;
            for texel in &mut self.texels[first..][..around.width() as usize] {
                x += 1.0;
                let nearest = ((x * along_x + y * along_y) * per_length).clamp(0.0, 1.0);
                let [across_x, across_y] = [x - nearest * along_x, y - nearest * along_y];
                let edge = (across_x * across_x + across_y * across_y).sqrt() - half_width;
                let born = born[0] + nearest * (born[1] - born[0]);
                if edge.max(texel.edge) < 0.7 {
                    // Where strokes meet, the stem shows: no twig notches it.
                    *texel = Texel {
                        edge: texel.edge.min(edge),
                        born: texel.born.min(born),
                        half_width: texel.half_width.max(half_width),
                        tone: texel.tone.min(stroke.tone),
                    };
                } else if edge < texel.edge {
                    *texel = Texel { edge, born, half_width, tone: stroke.tone };
                }
            }
        }
    }
}

fn is_speck(stroke: &Stroke) -> bool {
    stroke.from.distance_squared(stroke.to) < SPECK * SPECK
}
