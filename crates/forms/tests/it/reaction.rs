use std::sync::Arc;

use rorschach_forms::{Field, Rates, Reaction, Recipe};

use crate::assert_near;

const STILL: Rates = Rates { feed: 0.0, kill: 0.0 };

fn stepped(size: usize, rates: Rates, amounts: impl FnMut(usize, usize) -> [f32; 2]) -> Field {
    let mut field = Field::new(size, amounts);
    field.advance(rates, 1);
    field
}

fn uniform(rates: Rates, amounts: [f32; 2]) -> [f64; 2] {
    stepped(5, rates, |_, _| amounts).at(2, 2).map(f64::from)
}

#[test]
fn a_peak_diffuses_by_its_laplacian() {
    let field = stepped(5, STILL, |x, y| [if (x, y) == (2, 2) { 0.8 } else { 0.2 }, 0.0]);
    let centre = f64::from(field.at(2, 2)[0]);
    assert_near(centre, 0.704, 1e-6);
    assert_near((centre - 0.8) / 0.16, -0.6, 1e-5);
}

#[test]
fn every_cell_reads_the_old_grid_and_the_edges_wrap() {
    for size in [5, 8, 19] {
        let field = stepped(size, STILL, |x, y| [0.0, f32::from((x, y) == (0, 0))]);
        for (x, y) in (0..size * size).map(|cell| (cell % size, cell / size)) {
            let expected = match (x.min(size - x), y.min(size - y)) {
                (0, 0) => 1.0 - 0.08,
                (0, 1) | (1, 0) => 0.08 * 0.2,
                (1, 1) => 0.08 * 0.05,
                _ => 0.0,
            };
            assert_near(field.at(x, y)[1].into(), expected, 1e-7);
        }
    }
}

#[test]
fn the_reaction_moves_u_v_squared_from_u_to_v() {
    for (v, reaction) in [(0.25, 0.03125), (0.5, 0.125)] {
        let [next_u, next_v] = uniform(STILL, [0.5, v]);
        assert_near(next_u, 0.5 - reaction, 1e-6);
        assert_near(next_v, f64::from(v) + reaction, 1e-6);
    }
}

#[test]
fn feed_and_kill_complete_the_update() {
    let [u, v] = uniform(Rates { feed: 0.035, kill: 0.06 }, [0.5, 0.25]);
    assert_near(u, 0.48625, 1e-6);
    assert_near(v, 0.2575, 1e-6);
}

#[test]
fn amounts_are_clipped_to_zero_and_one() {
    assert_eq!(uniform(STILL, [1.0, 1.0])[1], 1.0);
    assert_eq!(uniform(Rates { feed: 1.0, kill: 1.0 }, [0.0, 0.5])[1], 0.0);
}

#[test]
fn every_named_pattern_lives_under_any_id() {
    for (name, pattern) in Reaction::patterns() {
        for seed in 0..3 {
            let field = pattern.grow(seed).unwrap().field;
            let peak = field.cells().map(|[_, v]| v).fold(0.2, f32::max);
            let inked =
                field.cells().filter(|[_, v]| *v > 0.7 * peak).count() as f64 / (96.0 * 96.0);
            assert!((0.02..0.9).contains(&inked), "{name} {seed}: {inked}");
        }
    }
}

#[test]
fn the_accents_are_a_line_across_the_field() {
    let accents = |reaction| Recipe::Reaction(reaction).grow(3).unwrap().contour.accents;
    let usual = Reaction::default();
    let reacted = usual.grow(3).unwrap();
    let row = reacted.accent_row().unwrap();
    let amounts = (0..16).map(|sixteenth| reacted.field.at(6 * sixteenth + 3, row)[1]);
    let mut line: Vec<_> = amounts.zip(accents(usual).unwrap()).collect();
    line.sort_by(|one, other| one.0.total_cmp(&other.0));
    assert!(line.is_sorted_by_key(|(_, weight)| *weight));
    assert_eq!((line[0].1, line[15].1), (0, 255));

    assert_ne!(accents(usual), accents(Reaction { kill: 0.062, ..usual }));
    assert_eq!(accents(Reaction { kill: 0.2, ..usual }), None);
}

#[test]
fn a_reaction_that_is_in_use_is_shared_and_then_forgotten() {
    let reaction = Reaction { steps: 50, grid: 20, ..Reaction::default() };
    let field = |reaction: Reaction, seed| reaction.grow(seed).unwrap().field;
    let first = field(reaction, 5);
    assert!(Arc::ptr_eq(&first, &field(reaction, 5)));
    for other in [field(reaction, 6), field(Reaction { steps: 51, ..reaction }, 5)] {
        assert!(other.cells().ne(first.cells()));
    }
    assert!(Arc::into_inner(first).is_some(), "something else keeps it");
}
