use rorschach_forms::{Complex, EscapeSet, Julia, Mandelbrot, Recipe, View};

use crate::assert_near;

fn view(orbit: Complex, iterations: u32) -> View {
    View { orbit: Some(orbit), iterations, ..Julia::default().view }
}

fn julia(c: Complex, start: Complex, iterations: u32) -> EscapeSet {
    Julia { c, view: view(start, iterations) }.grow().unwrap()
}

fn real_parts(set: &EscapeSet) -> Vec<f64> {
    set.orbit.iter().map(|z| z[0]).collect()
}

#[test]
fn one_plus_i_squared_is_two_i() {
    assert_eq!(julia([0.0, 0.0], [1.0, 1.0], 1).orbit, [[1.0, 1.0], [0.0, 2.0]]);
}

#[test]
fn with_c_minus_one_zero_cycles_and_two_escapes() {
    let cycle = julia([-1.0, 0.0], [0.0, 0.0], 4);
    assert_eq!((real_parts(&cycle), cycle.escapes_at), (vec![0.0, -1.0, 0.0, -1.0, 0.0], None));
    let escape = julia([-1.0, 0.0], [2.0, 0.0], 3);
    assert_eq!((real_parts(&escape), escape.escapes_at), (vec![2.0, 3.0, 8.0, 63.0], Some(1)));
}

#[test]
fn one_pixel_is_a_start_for_julia_and_a_constant_for_mandelbrot() {
    let next = julia([-0.8, 0.156], [-1.0, 0.0], 1).orbit[1];
    assert_near(next[0], 0.2, 1e-12);
    assert_near(next[1], 0.156, 1e-12);
    let mandelbrot = Mandelbrot { view: view([-1.0, 0.0], 2) }.grow().unwrap();
    assert_eq!(mandelbrot.orbit, [[0.0, 0.0], [-1.0, 0.0], [0.0, 0.0]]);
}

#[test]
fn an_orbit_ends_before_it_overflows() {
    let orbit = julia([-1.0, 0.0], [2.0, 0.0], 200).orbit;
    assert!(orbit.len() > 8 && orbit.as_flattened().iter().all(|part| part.is_finite()));
}

#[test]
fn the_motif_follows_the_orbit() {
    let motif = |julia| Recipe::Julia(julia).grow(0).unwrap().contour.motif.unwrap();
    let [low, high, rest @ ..] = motif(Julia { c: [-1.0, 0.0], view: view([0.0, 0.0], 7) });
    assert!(low < high);
    assert_eq!(rest, [low, high, low, high, low]);

    let usual = Julia::default();
    assert_ne!(motif(usual), motif(Julia { c: [-0.4, 0.6], ..usual }));
    assert_ne!(
        motif(usual),
        motif(Julia { view: View { centre: [0.3, 0.1], ..usual.view }, ..usual })
    );
    assert_eq!(motif(Julia { view: view([0.0, 0.0], 0), ..usual }), [128; 7]);
}
