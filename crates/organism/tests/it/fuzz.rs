//! Damaged presets are refused or load, and what loads survives saving.
//!
//! For a long run: `RORSCHACH_FUZZ_SECONDS=600 cargo test -p rorschach-organism fuzz -- --nocapture`

use std::time::{Duration, Instant};

use rorschach_core::{Draws, Stream};
use rorschach_organism::Organism;

use crate::{FORM_PRESET, SHADER_PRESET, assert_same};

const QUICK_ROUNDS: u64 = 5000;

const SEEDS: [&str; 6] = [
    SHADER_PRESET,
    FORM_PRESET,
    "format = 1\nid = 7\nsettings = { tempo = 90.5, key = 'F#', echo = 1, output = -inf }\n",
    "format = 1\n[form]\nkind = 'walk'\nsteps = 9\namplitude = 0.4\nfrequency = 0.01\n",
    "format = 1\n[form]\nkind = 'julia'\nc = [-0.8, 0.1]\nview = { centre = [0, 0], zoom = 1, iterations = 9 }\n",
    "format = 1\n[form]\nkind = 'epicycles'\nharmonics = 3\noutline = 'flower'\n",
];

#[rustfmt::skip]
const SYNTAX: [&str; 20] = [
    "\n", "\r", "\"", "'''", "\"\"\"", "\\", "\\u0000", "\\r", "[", "]]", "{", "=", ".", ",", "#", "é",
    "\u{feff}", "[form]\n", "[shader.includes]\n", "#include \"tide.glsl\"\n",
];

#[rustfmt::skip]
const VALUES: [&str; 16] = [
    "0", "-1", "-0.0", "1e308", "1e-320", "nan", "inf", "4294967296", "9223372036854775807",
    "99999999999999999999", "0x1f", "true", "1979-05-27", "''", "[]", "{}",
];

fn damaged(round: u64) -> String {
    let mut draws = Draws::new(0, Stream::Growth, round);
    let mut bytes = draws.pick(SEEDS).as_bytes().to_vec();
    for _ in 0..draws.whole(1, 3) {
        let start = draws.below(bytes.len() + 1);
        let end = bytes.len().min(start + draws.pick([0, 0, 1, 1, 4, 40]));
        let next = |from: usize, wanted| {
            bytes[from..].iter().position(|&it| it == wanted).map(|at| from + at)
        };
        let (span, patch) = match draws.below(6) {
            0 => (start..end, vec![draws.bits() as u8]),
            1 => (start..end, draws.pick(SYNTAX).into()),
            2 => (start..end, bytes[start..end].repeat(draws.pick([0, 2, 300]))),
            3 => {
                let lines = Vec::from_iter(draws.pick(SEEDS).split_inclusive('\n'));
                let at = next(start, b'\n').map_or(0, |at| at + 1);
                (at..at, lines[draws.below(lines.len())].into())
            }
            _ => {
                let value = next(start, b'=').map_or(start, |at| at + 1);
                (value..next(value, b'\n').unwrap_or(value), draws.pick(VALUES).into())
            }
        };
        bytes.splice(span, patch);
    }
    String::from_utf8_lossy(&bytes).into()
}

#[test]
fn damaged_presets_never_panic_and_never_drift() {
    SEEDS.iter().for_each(|seed| drop(Organism::from_preset(seed).unwrap()));
    let seconds = std::env::var("RORSCHACH_FUZZ_SECONDS").map_or(0, |it| it.parse().unwrap());
    let until = Instant::now() + Duration::from_secs(seconds);
    let (mut rounds, mut loaded) = (0, 0);
    while rounds < QUICK_ROUNDS || Instant::now() < until {
        let text = damaged(rounds);
        let outcome = std::panic::catch_unwind(|| {
            let organism = Organism::from_text("fuzz.toml", &text).ok()?;
            assert_same(&organism, &Organism::from_preset(&organism.to_preset()).unwrap());
            Some(())
        });
        loaded +=
            u64::from(outcome.unwrap_or_else(|_| panic!("round {rounds}:\n{text}")).is_some());
        rounds += 1;
    }
    println!("{rounds} presets, of which {loaded} loaded");
    assert!(loaded > rounds / 50 && loaded < rounds, "the damage no longer tests both outcomes");
}
