//! Random parameters, jumps and keys.

use std::collections::BTreeSet;

use rorschach_core::{Draws, Setting, Stream};
use rorschach_tests::host::{Class, Input, Instance, Transport};

use crate::piece::RATE;

const CEILING: f32 = 0.891_251;

fn random_transport(draws: &mut Draws) -> Transport {
    let reach = [16.0, 1000.0, 1e6][draws.below(3)];
    let quarter_notes = reach * (f64::from(draws.unit()) - 0.05);
    let tempo =
        if draws.chance(0.9) { draws.between(40.0, 240.0) } else { draws.between(1.0, 999.0) };
    let cycle = draws.chance(0.3).then_some((quarter_notes, quarter_notes + 1.0));
    Transport {
        playing: draws.chance(0.85),
        cycle,
        ..Transport::playing(quarter_notes, tempo.into())
    }
}

fn random_input(draws: &mut Draws) -> Input {
    let key = if draws.chance(0.8) { 57 + draws.below(8) } else { draws.below(128) } as u8;
    let setting = Setting::ALL[draws.below(Setting::COUNT)];
    let kind = setting.definition().kind;
    let steps = if kind.is_whole() { kind.range().1 - kind.range().0 } else { 1.0 };
    match draws.below(20) {
        0 => Input::Move(random_transport(draws)),
        1..4 => Input::key_down(key),
        4..8 => Input::key_up(key),
        8 => Input::Midi([0xb0, [64, 123][draws.below(2)], draws.below(128) as u8]),
        9 => Input::Midi([0x80 | draws.below(128) as u8, key, draws.below(128) as u8]),
        // The ends of a range, and for most settings the loudest they go.
        10..13 => Input::Set(setting, steps.into()),
        13 => Input::Set(setting, 0.0),
        // A piece that has ended, or is muted, tests nothing.
        14 => Input::Set(Setting::EndBar, 0.0),
        15 => Input::Set(Setting::ALL[Setting::DroneMute as usize + draws.below(6)], 0.0),
        _ => Input::Set(setting, (steps * draws.unit()).into()),
    }
}

fn soak(class: Class, seconds: usize, seed: u64) {
    let mut instance = Instance::new(class);
    let mut deck = instance.activate(RATE, 512);
    let mut draws = Draws::new(seed, Stream::Identity, 0);
    let (mut notes, mut sounding, mut loudest) = (Vec::new(), 0, 0.0);
    deck.locate(Transport::playing(0.0, 120.0));
    for second in 0..seconds {
        let count = [2, 10, 400][draws.below(3)];
        let mut inputs = Vec::from_iter(
            (0..count).map(|_| (draws.below(RATE as usize), random_input(&mut draws))),
        );
        inputs.sort_by_key(|input| input.0);
        let sizes = [64, 512, 4096].map(|most| 1 + draws.below(most));
        if draws.chance(0.02) {
            deck.reset();
        }
        deck.play(RATE as usize, &sizes, &inputs);
        let recording = deck.take();
        let peak = recording.peak();
        assert!(peak <= CEILING, "{peak} in second {second}");
        notes.extend(recording.notes);
        sounding += usize::from(peak > 0.01);
        loudest = peak.max(loudest);
    }
    assert!(sounding > seconds / 2 && loudest > 0.7, "too tame: {sounding} s, up to {loudest}");

    deck.locate(Transport::stopped());
    deck.recording.notes = notes;
    let all_notes_off = (0xb0..0xc0).map(|channel| Input::Midi([channel, 123, 0]));
    deck.send(&Vec::from_iter(all_notes_off.chain([Input::Set(Setting::Run, 0.0)])));
    assert_eq!(deck.recording.hanging(), BTreeSet::new());
    for _ in 0..90 {
        deck.take();
        deck.run(1.0);
    }
    assert_eq!(deck.take().peak(), 0.0, "something still sounds");
}

#[test]
fn ten_minutes_in_stereo() {
    soak(Class::Stereo, 600, 1);
}

#[test]
fn two_minutes_in_stems() {
    soak(Class::MultiOut, 120, 2);
}
