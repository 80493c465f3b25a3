use std::f64::consts::FRAC_PI_2;

use rorschach_forms::{Recipe, Walk, noise, noise_between};

use crate::assert_near;

/// The turn before each step, read back from the points.
fn turns(walk: Walk) -> Vec<f64> {
    let points = walk.grow(4701).unwrap().points;
    let mut last = kurbo::Vec2::from_angle(-FRAC_PI_2);
    let turn = |pair: &[kurbo::Point]| {
        let step = pair[1] - pair[0];
        assert_near(step.length(), 1.0, 1e-9);
        let before = std::mem::replace(&mut last, step);
        before.cross(step).atan2(before.dot(step))
    };
    points.windows(2).map(turn).collect()
}

#[test]
fn noise_blends_two_gradients_with_the_quintic_fade() {
    assert_near(noise_between(0.6, -0.2, 0.5), 0.4, 1e-12);
    let fade = 6.0 * 0.25f64.powi(5) - 15.0 * 0.25f64.powi(4) + 10.0 * 0.25f64.powi(3);
    assert_near(noise_between(1.0, 0.0, 0.25), 2.0 * 0.25 * (1.0 - fade), 1e-12);
}

#[test]
fn noise_is_smooth_seeded_and_zero_at_whole_numbers() {
    let values: Vec<f64> = (0..5000).map(|at| noise(4701, f64::from(at) / 100.0)).collect();
    assert!(values.iter().step_by(100).all(|&value| value == 0.0));
    assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.03));
    assert!(values.iter().any(|&value| value > 0.5) && values.iter().any(|&value| value < -0.5));
    assert_ne!(noise(4701, 0.5), noise(4702, 0.5));
}

#[test]
fn half_the_noise_at_half_amplitude_turns_a_tenth_of_a_radian() {
    let turn = Walk { amplitude: 0.5, ..Walk::default() }.turn(0.5);
    assert_near(turn, 0.1, 1e-12);
    assert_near(turn.to_degrees(), 5.7, 0.05);
}

#[test]
fn amplitude_scales_each_turn() {
    let walk = |amplitude| Walk { steps: 700, amplitude, frequency: 0.012 };
    let straight = walk(0.0).grow(4701).unwrap().points;
    assert_eq!(straight.len(), 701);
    assert_near(straight[700].distance((0.0, -700.0).into()), 0.0, 1e-9);
    for (middle, last) in turns(walk(0.4)).into_iter().zip(turns(walk(0.8))) {
        assert_near(last, 2.0 * middle, 1e-9);
    }
}

#[test]
fn frequency_chooses_where_the_noise_is_sampled() {
    for (frequency, position) in [(0.012, 1.2), (0.024, 2.4)] {
        let turn = turns(Walk { steps: 700, amplitude: 0.4, frequency })[100];
        assert_near(turn, 0.4 * 0.4 * noise(4701, position), 1e-9);
    }
}

#[test]
fn the_motif_is_highest_where_the_walk_curls_most_to_its_left() {
    for frequency in [0.012, 0.02] {
        let walk = Walk { frequency, ..Walk::default() };
        let motif = Recipe::Walk(walk).grow(4701).unwrap().contour.motif.unwrap();
        let bends: Vec<f64> = turns(walk).chunks(100).map(|seventh| seventh.iter().sum()).collect();
        let mut notes: Vec<_> = bends.into_iter().zip(motif).collect();
        notes.sort_by(|one, other| one.0.total_cmp(&other.0));
        assert!(
            notes.is_sorted_by(|left, right| left.1 >= right.1) && notes[0].1 > notes[6].1 + 100
        );
    }
}

#[test]
fn a_setting_that_is_no_number_is_refused_by_name() {
    let refusal = Walk { amplitude: f64::NAN, ..Walk::default() }.grow(0).unwrap_err();
    assert_eq!(refusal.to_string(), "amplitude must be from -100 to 100, not NaN");
}
