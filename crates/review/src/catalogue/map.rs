//! A flat map on which pieces that sound alike are neighbours.

use rorschach_core::{Draws, Stream};

use super::likeness::Near;

const ROUNDS: usize = 200;

/// Starts from the two directions in which the set varies most, which gives the map its overall
/// shape. Then each piece is drawn to its neighbours and pushed from random others, as in UMAP.
pub(super) fn lay_out(points: &[&[f32]], neighbours: &[Near]) -> Vec<[f32; 2]> {
    let mut draws = Draws::new(0, Stream::Growth, 0);
    let mut places = fitted(principal_plane(points));
    // The nudge parts exact twins.
    places.iter_mut().flatten().for_each(|it| *it = *it * 12.0 + draws.between(0.0, 0.1));
    for round in 0..ROUNDS {
        let pace = 0.4 * (1.0 - round as f32 / ROUNDS as f32);
        for (index, near) in neighbours.iter().enumerate() {
            for &(_, neighbour) in near {
                let pull = |square: f32| -1.0 / (1.0 + square);
                let push = |square: f32| 1.0 / ((0.02 + square) * (1.0 + square));
                shift(&mut places, index, neighbour, pace, pull);
                shift(&mut places, neighbour, index, pace, pull);
                (0..4)
                    .for_each(|_| shift(&mut places, index, draws.below(points.len()), pace, push));
            }
        }
    }
    fitted(places)
}

/// Moves one place away from another, by a force that depends on their squared distance.
fn shift(
    places: &mut [[f32; 2]],
    moved: usize,
    from: usize,
    pace: f32,
    force: impl Fn(f32) -> f32,
) {
    let [x, y] = [0, 1].map(|axis| places[moved][axis] - places[from][axis]);
    let strength = pace * force(x * x + y * y);
    places[moved] = [places[moved][0] + x * strength, places[moved][1] + y * strength];
}

/// Projects onto the first two principal components, found by power iteration.
fn principal_plane(points: &[&[f32]]) -> Vec<[f32; 2]> {
    let traits = points.iter().map(|point| point.len()).min().unwrap_or(0);
    let mean = |index| points.iter().map(|point| point[index]).sum::<f32>() / points.len() as f32;
    let means: Vec<f32> = (0..traits).map(mean).collect();
    let centre = |point: &&[f32]| point.iter().zip(&means).map(|(it, mean)| it - mean).collect();
    let mut rest: Vec<Vec<f32>> = points.iter().map(centre).collect();
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let add = |to: &mut [f32], it: &[f32], times: f32| {
        to.iter_mut().zip(it).for_each(|(to, it)| *to += it * times)
    };
    let mut places = vec![[0.0; 2]; points.len()];
    for axis in 0..2 {
        let mut direction = vec![1.0; traits];
        for _ in 0..30 {
            let mut next = vec![0.0; traits];
            rest.iter().for_each(|point| add(&mut next, point, dot(point, &direction)));
            let length = dot(&next, &next).sqrt().max(1e-9);
            direction = next.into_iter().map(|it| it / length).collect();
        }
        for (point, place) in rest.iter_mut().zip(&mut places) {
            place[axis] = dot(point, &direction);
            add(point, &direction, -place[axis]);
        }
    }
    places
}

/// Stretches each axis to run from 0 to 1.
fn fitted(mut places: Vec<[f32; 2]>) -> Vec<[f32; 2]> {
    for axis in 0..2 {
        let along = || places.iter().map(|place| place[axis]);
        let (low, high) = (along().fold(f32::MAX, f32::min), along().fold(f32::MIN, f32::max));
        for place in &mut places {
            place[axis] = if high > low { (place[axis] - low) / (high - low) } else { 0.5 };
        }
    }
    places
}
