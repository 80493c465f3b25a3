//! Which pieces are alike, and which few differ most.

/// Pieces closer than this differ by well under one plain difference, all traits together.
pub(super) const TWINS: f32 = 0.6;
const NEIGHBOURS: usize = 6;

/// Distances and indices of the nearest others, in order.
pub(super) type Near = Vec<(f32, usize)>;

/// Between two pieces' traits.
fn distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

pub(super) fn neighbours(points: &[&[f32]]) -> Vec<Near> {
    // One trait of every point in a row, so that a point is compared with many at once.
    let traits = points.iter().map(|point| point.len()).min().unwrap_or(0);
    let column = |index| points.iter().map(|point| point[index]).collect::<Vec<f32>>();
    let columns: Vec<_> = (0..traits).map(column).collect();
    let mut squares = vec![0.0; points.len()];
    let near = |index: usize| {
        squares.fill(0.0);
        for column in &columns {
            let own = column[index];
            squares
                .iter_mut()
                .zip(column)
                .for_each(|(sum, other)| *sum += (own - other) * (own - other));
        }
        let (mut near, mut farthest) = (Near::new(), f32::INFINITY);
        for (other, &square) in squares.iter().enumerate() {
            if square < farthest && other != index {
                near.insert(near.partition_point(|(nearer, _)| *nearer <= square), (square, other));
                near.truncate(NEIGHBOURS);
                farthest = near.get(NEIGHBOURS - 1).map_or(farthest, |(square, _)| *square);
            }
        }
        near.into_iter().map(|(square, other)| (square.sqrt(), other)).collect()
    };
    (0..points.len()).map(near).collect()
}

/// The `count` points whose closest pair is as far apart as could be found.
pub(super) fn most_varied(points: &[&[f32]], count: usize) -> Vec<usize> {
    if count == 0 || count >= points.len() {
        return (0..count.min(points.len())).collect();
    }
    // The greedy answer is within a factor of two of the best, and depends on where it starts.
    let tries = (20_000_000 / (points.len() * count)).clamp(1, points.len().min(500));
    let starts = (0..tries).map(|attempt| attempt * points.len() / tries);
    let attempts = starts.map(|start| farthest_first(points, start, count));
    attempts.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, picked)| picked).unwrap_or_default()
}

/// Picks, again and again, the point farthest from all before it. Returns the last such distance.
fn farthest_first(points: &[&[f32]], start: usize, count: usize) -> (f32, Vec<usize>) {
    let mut gaps = vec![f32::INFINITY; points.len()];
    let (mut closest_pair, mut picked) = (f32::INFINITY, vec![start]);
    while let Some(&last) = picked.last().filter(|_| picked.len() < count) {
        // Below any true distance, so that not even an exact twin makes it a candidate again.
        gaps[last] = -1.0;
        let mut farthest = (-1.0, last);
        for (index, (gap, point)) in gaps.iter_mut().zip(points).enumerate() {
            *gap = gap.min(distance(point, points[last]));
            if *gap > farthest.0 {
                farthest = (*gap, index);
            }
        }
        closest_pair = farthest.0;
        picked.push(farthest.1);
    }
    (closest_pair, picked)
}
