use std::f64::consts::FRAC_PI_2;

use rorschach_forms::{Chain, Circle, Epicycles, Outline, Recipe, SAMPLES, Shape};

use crate::assert_near;

fn recipe(shape: Shape, harmonics: u32) -> Epicycles {
    Epicycles { harmonics, outline: Outline::Shape(shape) }
}

#[track_caller]
fn assert_at([x, y]: [f64; 2], expected: [f64; 2]) {
    assert_near((x - expected[0]).hypot(y - expected[1]), 0.0, 1e-7);
}

#[test]
fn an_arrow_turns_anticlockwise_unless_its_frequency_is_negative() {
    let unit = Circle { frequency: 1, radius: 1.0, phase: 0.0 };
    for (time, place) in
        [(0.0, [1.0, 0.0]), (0.25, [0.0, 1.0]), (0.5, [-1.0, 0.0]), (1.0, [1.0, 0.0])]
    {
        assert_at(unit.arrow(time), place);
    }
    assert_at(Circle { frequency: -1, ..unit }.arrow(0.25), [0.0, -1.0]);
    assert_at(Circle { frequency: 2, radius: 2.0, ..unit }.arrow(0.25), [-2.0, 0.0]);
}

#[test]
fn arrows_add_tip_to_tail() {
    let circles = vec![
        Circle { frequency: 1, radius: 1.0, phase: 0.0 },
        Circle { frequency: 3, radius: 0.5, phase: FRAC_PI_2 },
    ];
    assert_at(Chain { circles, samples: Vec::new() }.tip(0.0), [1.0, 0.5]);
}

#[test]
fn four_samples_of_a_circle_hold_frequency_one_alone() {
    let samples = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
    assert_eq!(Circle::measure(&samples, 1), Circle { frequency: 1, radius: 1.0, phase: 0.0 });
    assert_eq!(Circle::measure(&samples, 0).radius, 0.0);
}

#[test]
fn the_flower_is_three_circles_that_the_harmonic_limit_admits_in_turn() {
    for (harmonics, expected) in [
        (1, &[(1, 0.73)][..]),
        (3, &[(1, 0.73)]),
        (4, &[(-4, 0.1), (1, 0.73)]),
        (6, &[(-4, 0.1), (1, 0.73), (6, 0.1)]),
        (64, &[(-4, 0.1), (1, 0.73), (6, 0.1)]),
    ] {
        let mut circles = recipe(Shape::Flower, harmonics).grow().unwrap().circles;
        circles.sort_by_key(|circle| circle.frequency);
        assert_eq!(circles.len(), expected.len());
        for (circle, &(frequency, radius)) in circles.iter().zip(expected) {
            assert_eq!((circle.frequency, circle.phase), (frequency, 0.0));
            assert_near(circle.radius, radius, 1e-12);
        }
    }
}

#[test]
fn all_the_harmonics_pass_through_every_sample() {
    for shape in Shape::ALL {
        let chain = recipe(shape, 64).grow().unwrap();
        assert_eq!(chain.samples.len(), 128);
        for (index, &sample) in chain.samples.iter().enumerate() {
            assert_at(chain.tip(index as f64 / SAMPLES as f64), sample);
        }
    }
}

#[test]
fn the_partials_are_the_circles() {
    let partials = |harmonics| {
        Recipe::Epicycles(recipe(Shape::Flower, harmonics)).grow(0).unwrap().contour.partials
    };
    assert_eq!(partials(0), None);
    assert_eq!(partials(1).unwrap()[..7], [255, 0, 0, 0, 0, 0, 0]);
    assert_eq!(partials(4).unwrap()[..7], [255, 0, 0, 94, 0, 0, 0]);
    assert_eq!(partials(6).unwrap()[..7], [255, 0, 0, 94, 0, 94, 0]);
}
