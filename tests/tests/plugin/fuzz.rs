//! Mutated projects.

use std::time::{Duration, Instant};

use rorschach_core::{Draws, Stream};
use rorschach_tests::Sandbox;
use rorschach_tests::host::{Class, Instance, Transport, fields_of, state_of, state_with};

use crate::piece::Piece;
use crate::state::format_1;

/// Loads mutated projects into a playing instance. Whatever it then holds must play within the
/// ceiling, and save as something that another instance opens whole.
fn mutate_projects(mut goes_on: impl FnMut(u64) -> bool) {
    let words = "nan|-inf|1e38|-1|0|99999999999999999999|\"|'''|\n|\0|[|]]|{|(|/*|\\|#if 1\n|#define A A A\n|\
        #include \"a\"\n|\u{feff}|\u{1f4a5}|[form]\n|[shader.images]\n|[settings]\n|for(;;)| = |\r";
    let words = Vec::from_iter(words.split('|'));
    let builtins = Sandbox::new().run("list").text();
    let names = builtins.lines().filter_map(|line| line.split_whitespace().next());
    let mut presets = Vec::from_iter(names.map(|name| Piece(name.into()).preset()));
    presets
        .extend([Piece::busy().preset(), format_1()["fields"]["preset"].as_str().unwrap().into()]);

    let (mut instance, mut deck) = Piece::busy().open(Class::Stereo);
    let mut witness = Instance::new(Class::Stereo);
    deck.locate(Transport::playing(0.0, 120.0));
    for seed in (0..).take_while(|&seed| goes_on(seed)) {
        let mut draws = Draws::new(seed, Stream::Identity, 0);
        let mut pick = |count: usize| draws.below(count);
        let mut mutate = |mut bytes: Vec<u8>| {
            for _ in 0..=pick(3) {
                let start = pick(bytes.len() + 1);
                let end = (start + [0, 1, 4, 60][pick(4)]).min(bytes.len());
                let filler = match pick(4) {
                    0 => words[pick(words.len())].repeat([1, 1, 300][pick(3)]).into(),
                    1 => vec![b'0' + pick(10) as u8; 1 + pick(3)],
                    2 => vec![pick(256) as u8],
                    _ => bytes[start..end].repeat(2 * pick(2)),
                };
                bytes.splice(start..end, filler);
            }
            bytes
        };
        let preset = &presets[seed as usize / 4 % presets.len()];
        let state = match seed % 4 {
            0 => mutate(state_with(&format_1())),
            _ => state_of(&String::from_utf8_lossy(&mutate(preset.clone().into()))),
        };
        instance.load(&state);
        deck.run(0.02);
        assert!(deck.take().peak() < 0.9, "seed {seed}");
        let saved = instance.save();
        assert!(witness.load(&saved), "seed {seed}");
        assert_eq!(fields_of(&witness.save()), fields_of(&saved), "seed {seed}");
    }
}

#[test]
fn mutated_projects_do_no_harm() {
    mutate_projects(|seed| seed < 300);
}

#[test]
#[ignore = "takes ten minutes"]
fn ten_minutes_of_mutated_projects_do_no_harm() {
    let start = Instant::now();
    mutate_projects(|seed| {
        let goes_on = start.elapsed() < Duration::from_secs(600);
        if !goes_on {
            println!("{seed} projects");
        }
        goes_on
    });
}
