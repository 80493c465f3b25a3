//! Plants, curves, walks and traced outlines as one kind of thing: strokes of a pen.

use std::f64::consts::TAU;

use kurbo::{Point, Rect, Vec2};

use crate::{Chain, Plant, Trail};

/// The thinnest half-width, in thousandths of the picture's height.
pub(crate) const HAIR: f64 = 0.8;
/// The thickest, at the foot of a plant.
pub(crate) const TRUNK: f64 = 7.0;

/// Enough for the fastest circle to look round.
const TRACE_STROKES: u32 = 2048;
const RING_STROKES: u32 = 120;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub from: Point,
    pub to: Point,
    /// When the pen reaches each end, from 0 to 1.
    pub born: [f64; 2],
    /// In thousandths of the picture's height.
    pub half_width: f64,
    /// Which of three inks, darkest first.
    pub tone: u8,
}

#[derive(Clone, Copy)]
pub(crate) enum Lines<'a> {
    Plant(&'a Plant),
    Trail(&'a Trail),
    /// The curve alone: a shader draws the circles itself.
    Trace(&'a Chain),
    /// The curve with its circles at rest.
    Diagram(&'a Chain),
}

impl Lines<'_> {
    /// With y downwards.
    pub fn bounds(self) -> Rect {
        match self {
            Self::Plant(plant) => {
                let Rect { x0, y0, x1, y1 } = plant.bounds;
                Rect::from_points(posed(plant, (x0, y0).into()), posed(plant, (x1, y1).into()))
            }
            Self::Trail(trail) => trail.bounds,
            Self::Trace(chain) => {
                let ([x, y], extent) = (chain.pivot(), chain.extent());
                Rect::from_center_size((x, -y), (2.0 * extent, 2.0 * extent))
            }
            Self::Diagram(_) => {
                let mut bounds: Option<Rect> = None;
                self.for_each(|stroke| {
                    let around = Rect::from_points(stroke.from, stroke.to);
                    bounds = Some(bounds.map_or(around, |bounds| bounds.union(around)));
                });
                bounds.unwrap_or_default()
            }
        }
    }

    pub fn for_each(self, mut draw: impl FnMut(Stroke)) {
        match self {
            Self::Plant(plant) => plant_strokes(plant, draw),
            Self::Trail(trail) => {
                let steps = trail.points.len() as u32 - 1;
                let crowding = f64::from(steps) / trail.bounds.size().max_side();
                let half_width = (7.0 / crowding.sqrt()).clamp(HAIR, 2.6);
                let point = |step: u32| trail.points[step as usize];
                polyline(steps, point, half_width, 0, &mut draw);
            }
            Self::Trace(chain) => trace(chain, &mut draw),
            Self::Diagram(chain) => {
                rings(chain, &mut draw);
                trace(chain, &mut draw);
            }
        }
    }
}

/// A plant stands. A curve that is taller than it is wide lies down, to fill the frame.
fn posed(plant: &Plant, point: Point) -> Point {
    let lies_down = !plant.has_branches && plant.bounds.height() > plant.bounds.width();
    if lies_down { Point::new(-point.y, point.x) } else { point }
}

fn flipped([x, y]: [f64; 2]) -> Point {
    Point::new(x, -y)
}

fn plant_strokes(plant: &Plant, mut draw: impl FnMut(Stroke)) {
    let stride_share = plant.stride() / plant.bounds.size().max_side();
    let finest = (170.0 * stride_share).clamp(HAIR, 2.6);
    let mut loads = if plant.has_branches { plant.loads() } else { Vec::new() }.into_iter();
    let (reach, segments) = (f64::from(plant.reach), plant.segments as f64);
    plant.for_each_segment(|segment| {
        // As in a real tree, a stem's cross-section is that of all it carries.
        let stem = |load: u32| (TRUNK * (f64::from(load) / segments).sqrt()).max(0.7 * finest);
        draw(Stroke {
            from: posed(plant, segment.from),
            to: posed(plant, segment.to),
            born: [0, 1].map(|end| f64::from(segment.from_root + end) / reach),
            half_width: loads.next().map_or(finest, stem).max(HAIR),
            tone: segment.depth.min(2) as u8,
        });
    });
}

fn polyline(
    steps: u32,
    point: impl Fn(u32) -> Point,
    half_width: f64,
    tone: u8,
    draw: &mut impl FnMut(Stroke),
) {
    let mut from = point(0);
    for step in 0..steps {
        let to = point(step + 1);
        let born = [0, 1].map(|end| f64::from(step + end) / f64::from(steps));
        draw(Stroke { from, to, born, half_width, tone });
        from = to;
    }
}

fn trace(chain: &Chain, draw: &mut impl FnMut(Stroke)) {
    let tip = |step: u32| flipped(chain.tip(f64::from(step) / f64::from(TRACE_STROKES)));
    polyline(TRACE_STROKES, tip, 2.6, 0, draw);
}

fn rings(chain: &Chain, draw: &mut impl FnMut(Stroke)) {
    // At the very start the arrows often lie along one line.
    const MOMENT: f64 = 0.07;
    let mut centre = flipped(chain.pivot());
    for circle in chain.turning() {
        let tip = centre + flipped(circle.arrow(MOMENT)).to_vec2();
        let rim = |step: u32| {
            centre
                + circle.radius * Vec2::from_angle(TAU * f64::from(step) / f64::from(RING_STROKES))
        };
        polyline(RING_STROKES, rim, HAIR, 2, draw);
        polyline(1, |end| [centre, tip][end as usize], 1.2, 1, draw);
        centre = tip;
    }
}
