//! One pen stroke through several paths: each is visited by the shortest bridge, there and back.

use kurbo::{Point, Rect};

use super::SAMPLES;

/// The points that several paths share while they are joined. Specks get none.
const WORKING_POINTS: f64 = 4096.0;

/// A path with no jump in it, y downwards.
pub(super) struct Piece {
    pub points: Vec<Point>,
    pub is_filled: bool,
}

impl Piece {
    /// A path that ends far from its start is walked back along itself, unless a fill closes it.
    fn into_ring(self) -> Vec<Point> {
        let Self { mut points, is_filled } = self;
        let gap = points[0].distance(points[points.len() - 1]);
        if !is_filled && gap > 0.05 * perimeter(&points) {
            points.extend(points.clone().iter().rev());
        }
        points
    }
}

/// `None` where there is no length to sample.
pub(super) fn sample_tour(pieces: impl Iterator<Item = Piece>) -> Option<Vec<[f64; 2]>> {
    // Longest first, and no more than could each get a sample.
    let mut rings: Vec<(f64, Vec<Point>)> = Vec::new();
    for ring in pieces.map(Piece::into_ring) {
        let length = perimeter(&ring);
        rings.insert(rings.partition_point(|(longer, _)| *longer >= length), (length, ring));
        rings.truncate(SAMPLES);
    }
    let total: f64 = rings.iter().map(|(length, _)| length).sum();
    if !total.is_normal() {
        return None;
    }
    let worked = rings
        .iter()
        .map(|(length, ring)| resample(ring, (WORKING_POINTS * length / total) as usize));
    let tour = worked.filter(|ring| ring.len() > 2).reduce(splice)?;

    let bounds =
        tour.iter().fold(Rect::from_points(tour[0], tour[0]), |bounds, &at| bounds.union_pt(at));
    let scale = 2.0 / bounds.size().max_side();
    // Few digits keep a preset readable, and adding zero turns -0 into 0.
    let tidy = |part: f64| (part * scale * 1e4).round() / 1e4 + 0.0;
    let samples = resample(&tour, SAMPLES).into_iter().map(|at| at - bounds.center());
    Some(samples.map(|offset| [tidy(offset.x), tidy(-offset.y)]).collect())
}

pub(super) fn sides(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn perimeter(ring: &[Point]) -> f64 {
    sides(ring).map(|(from, to)| from.distance(to)).sum()
}

/// Points at even distances round a ring.
fn resample(ring: &[Point], count: usize) -> Vec<Point> {
    let spacing = perimeter(ring) / count as f64;
    let (mut points, mut walked) = (Vec::with_capacity(count), 0.0);
    for (from, to) in sides(ring) {
        let length = from.distance(to);
        while points.len() < count && points.len() as f64 * spacing < walked + length {
            points.push(from.lerp(to, (points.len() as f64 * spacing - walked) / length));
        }
        walked += length;
    }
    points
}

fn splice(mut tour: Vec<Point>, ring: Vec<Point>) -> Vec<Point> {
    let pairs = (0..tour.len()).flat_map(|leave| (0..ring.len()).map(move |enter| (leave, enter)));
    let span = |&(leave, enter): &(usize, usize)| tour[leave].distance_squared(ring[enter]);
    let (leave, enter) =
        pairs.min_by(|one, other| span(one).total_cmp(&span(other))).unwrap_or_default();
    let visit = [&[tour[leave]], &ring[enter..], &ring[..=enter]].concat();
    tour.splice(leave..leave, visit);
    tour
}
