//! Seeded fuzzing of the grammar reader. `FUZZ_SECONDS=600` keeps it going for that long.

use std::time::{Duration, Instant};

use rorschach_core::{Draws, Stream};
use rorschach_forms::{Count, FormError, Lsystem, Recipe};

const PIECES: [&str; 32] = [
    "F", "F", "X", "Y", "f", "0", "+", "-", "−", "[", "]", "[+F]", "[-X]", "|", "=", "->", "→",
    ":", ",", ", F=", ";X=", "\n", "\r\n", " ", "\u{feff}", "\0", "(", ">", "é", "🌱", "FFFF",
    "\u{2028}",
];

fn mutate(text: &mut String, draws: &mut Draws) {
    let mut letters: Vec<char> = text.chars().collect();
    let start = draws.below(letters.len() + 1);
    let end = (start + draws.below(4)).min(letters.len());
    let piece: Vec<char> = match draws.below(8) {
        0 => Vec::new(),
        1 => letters[draws.below(start + 1)..end].to_vec(),
        2 => char::from_u32(draws.bits() % 0x3000).into_iter().collect(),
        _ => draws.pick(PIECES).chars().collect(),
    };
    letters.splice(start..if draws.chance(0.5) { end } else { start }, piece);
    *text = letters.into_iter().collect();
}

fn case(seed: u64) -> Lsystem {
    let mut draws = Draws::new(seed, Stream::Growth, 0);
    let (_, mut lsystem) = Lsystem::classics().nth(draws.below(5)).unwrap();
    if draws.chance(0.3) {
        lsystem.rules.push(lsystem.rules[0].clone());
    }
    for _ in 0..=draws.below(5) {
        let part = draws.below(lsystem.rules.len() + 1);
        mutate(lsystem.rules.get_mut(part).unwrap_or(&mut lsystem.axiom), &mut draws);
    }
    let generations = draws.pick([0, 1, 2, 3, 3, 4, 4, 5, 5, 6, 40, 1000, u32::MAX]);
    let turn = draws.pick([0.0, 25.7, 90.0, -60.0, 180.0, 360.0, 1e-300]);
    Lsystem { generations, turn, ..lsystem }
}

/// Whether it grew.
fn check(lsystem: &Lsystem, seed: u64) -> bool {
    match lsystem.grow(seed) {
        Ok(plant) => {
            let (census, length) = (lsystem.census().unwrap(), plant.string().len());
            assert!(census.fewest_characters.whole().unwrap() <= length as u128);
            assert!(census.most_characters.whole().is_none_or(|most| most >= length as u128));
            if !census.guess {
                assert_eq!(
                    [census.characters, census.segments],
                    [length, plant.segments].map(Count::from)
                );
            }
            assert!(plant.bounds.is_finite());
            if length < 100_000 {
                let grown = Recipe::Lsystem(lsystem.clone()).grow(seed).unwrap();
                assert!(grown.measures.0.iter().all(|share| share.is_finite() && *share >= 0.0));
                let sketch = grown.form.still([48, 32]).sketch();
                assert_eq!(sketch.chunks(3).any(|pixel| pixel != &sketch[..3]), plant.segments > 0);
            }
            true
        }
        Err(FormError::Grammar { text, position, .. }) => {
            assert!((1..=text.chars().count() + 1).contains(&position));
            false
        }
        Err(error) => {
            assert!(!error.to_string().contains("NaN"), "{error}");
            false
        }
    }
}

#[test]
fn a_mutated_grammar_grows_as_its_census_says_or_is_refused_with_a_place() {
    let seconds = std::env::var("FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let (mut tried, mut grew) = (0, 0);
    while tried < 1000 || Instant::now() < deadline {
        let lsystem = case(tried);
        let outcome = std::panic::catch_unwind(|| check(&lsystem, tried));
        grew += u64::from(outcome.unwrap_or_else(|_| panic!("case {tried}: {lsystem:?}")));
        tried += 1;
    }
    assert!(grew * 10 > tried, "only {grew} of {tried} reached the turtle");
    println!("{tried} cases, of which {grew} grew");
}
