//! The piece is a function of the host's position.

use std::collections::BTreeSet;

use rorschach_core::Layer;
use rorschach_tests::host::{Class, Input, Transport};

use crate::piece::{Piece, RATE, assert_struck, rms, take_aligned};

const SECOND: f64 = RATE as f64;
const MILLISECOND: usize = RATE as usize / 1000;

#[test]
fn a_tempo_ramp_keeps_ticks_within_a_millisecond_of_the_grid() {
    let (_instance, mut deck) = Piece::busy().open(Class::MultiOut);
    let mut timed = 0;
    for (from, to, sizes) in [
        (60.0, 200.0, &[512][..]),
        (200.0, 60.0, &[512]),
        (90.0, 180.0, &[64]),
        (180.0, 70.0, &[512, 1, 333, 40]),
    ] {
        let (seconds, what) = (10.0, format!("{from} to {to} BPM in blocks of {sizes:?}"));
        let slope: f64 = (to - from) / seconds;
        let quarter_notes = |time: f64| (from + slope * time / 2.0) * time / 60.0;
        let time_of = |beat: f64| ((from * from + 240.0 * slope * beat).sqrt() - from) / slope;
        deck.reset();
        let mut time = 0.0;
        for &size in sizes.iter().cycle() {
            deck.locate(Transport::playing(quarter_notes(time), from + slope * time));
            deck.play(size, &[size], &[]);
            time = deck.recording.frames() as f64 / SECOND;
            if time >= seconds {
                break;
            }
        }
        deck.locate(Transport::stopped());
        let recording = take_aligned(&mut deck);
        let written = Piece::busy().struck(0.0..quarter_notes(time) / 2.0);
        let due =
            Vec::from_iter(written.iter().map(|&(layer, beat)| (layer, time_of(beat) * SECOND)));
        assert_struck(&recording, due.iter().copied(), MILLISECOND as f64, &what);

        // In the sound, a start can be timed only where the last note has died away.
        for (layer, frame) in due {
            let around =
                (frame as usize).saturating_sub(8 * MILLISECOND)..frame as usize + MILLISECOND;
            let stem = recording.channels[2 * layer as usize].get(around).unwrap_or_default();
            let levels = Vec::from_iter(stem.chunks(MILLISECOND).map(rms));
            if let [earlier, .., just_before, _, just_after] = levels[..]
                && levels.len() == 9
                && earlier < 1e-6
            {
                let is_on_time = just_before < 1e-5 && just_after > 1e-5;
                assert!(is_on_time, "{what}: the {layer:?} at {frame} has levels {levels:?}");
                timed += 1;
            }
        }
    }
    assert!(timed > 10, "only {timed} notes could be timed");
}

#[test]
fn a_tempo_change_inside_a_block_is_followed() {
    let (_instance, mut deck) = Piece::busy().open(Class::Stereo);
    // Six quarter notes at 100, then ten at 150. The change falls 1,799 frames into a block.
    deck.locate(Transport::playing(0.0, 100.0));
    let change = (172_800, Input::Move(Transport::playing(6.0, 150.0)));
    deck.play(172_800 + 192_000, &[8143], &[change]);
    deck.locate(Transport::stopped());
    let frame = |beat: f64| if beat < 3.0 { beat * 1.2 } else { 3.6 + (beat - 3.0) * 0.8 } * SECOND;
    let due = Piece::busy().struck(0.0..8.0).into_iter().map(|(layer, beat)| (layer, frame(beat)));
    assert_struck(&take_aligned(&mut deck), due, 1.5, "a transport event");
}

#[test]
fn each_pace_and_metre_counts_quarter_notes() {
    for (pace, beats, metre) in
        [("1/4", 0.25, (4, 4)), ("1/2", 0.5, (7, 8)), ("1", 1.0, (3, 4)), ("2", 2.0, (5, 4))]
    {
        let (_instance, mut deck) = Piece::busy().with(&format!("pace={pace}")).open(Class::Stereo);
        deck.locate(Transport { metre, ..Transport::playing(2.0 / beats, 120.0) });
        deck.run(3.0 / beats);
        deck.locate(Transport::stopped());
        let frame = |beat: f64| (beat - 2.0) / beats / 2.0 * SECOND;
        let due = Piece::busy().struck(2.0..8.0).into_iter().map(|(layer, at)| (layer, frame(at)));
        assert_struck(&take_aligned(&mut deck), due, 1.5, pace);
    }
}

#[test]
fn a_count_in_is_silent_and_bar_one_is_on_time() {
    let piece = Piece(Piece::busy().0.replace("start-bar=25", "start-bar=1"));
    let (_instance, mut deck) = piece.open(Class::Stereo);
    deck.locate(Transport::playing(-4.0, 120.0));
    deck.run(6.0);
    let recording = take_aligned(&mut deck);
    let (count_in, piece) = recording.channels[0].split_at(2 * RATE as usize);
    assert_eq!(rms(count_in), 0.0);
    assert!(rms(piece) > 0.003);
    assert_eq!(recording.notes[0].frame, count_in.len());
}

#[test]
fn a_seek_sounds_the_drone_and_the_chord_that_are_due() {
    let (_instance, mut deck) = Piece::busy().open(Class::MultiOut);
    for (beat, pause) in [(146.3, 0.0), (9.9, 0.0), (40_000.1, 0.0), (77.7, 0.1), (146.3, 5.0)] {
        deck.locate(Transport::stopped());
        deck.run(pause);
        deck.locate(Transport::playing(2.0 * beat, 120.0));
        deck.run(0.5);
        let is_held = |layer: Layer| layer <= Layer::Pad;
        let due = Piece::busy().score((beat - 512.0).max(0.0)..beat + 0.5);
        let due = due.iter().filter(|note| is_held(note.layer) && note.end > beat + 0.5);
        let due = BTreeSet::from_iter(due.map(|it| (it.layer, it.pitch.unwrap())));
        let mut held = deck.recording.hanging();
        held.retain(|note| is_held(note.0));
        assert_eq!(held, due, "at beat {beat}");
        assert!(held.iter().any(|note| note.0 == Layer::Drone), "at beat {beat}");
        for (layer, _) in held {
            let stem = &deck.recording.channels[2 * layer as usize];
            assert!(rms(&stem[stem.len() - 4800..]) > 1e-3, "no {layer:?} at beat {beat}");
        }
    }
}

#[test]
fn bar_37_is_bar_37_however_it_is_reached() {
    let (_instance, mut deck) = Piece::busy().open(Class::Stereo);
    let (from, to) = (144.0, 176.0);
    let due = Piece::busy().struck(from..to);
    for start in [0.0, 143.0, 400.0] {
        deck.reset();
        deck.locate(Transport::playing(2.0 * start, 480.0));
        deck.run(if start < from { (from - start) / 4.0 } else { 1.0 });
        deck.locate(Transport::playing(2.0 * from, 480.0));
        // What comes out now is the tail of the last block.
        deck.play(deck.latency, &[64], &[]);
        deck.take();
        deck.play(deck.frames((to - from) / 4.0), &[256], &[]);
        let due = due.iter().map(|&(layer, beat)| (layer, (beat - from) / 4.0 * SECOND));
        assert_struck(&deck.take(), due, 1.5, &format!("from beat {start}"));
    }
}

#[test]
fn each_run_mode_plays_when_it_should() {
    // Whether it sounds with: no timeline, a stop, play, and a stop with a key down.
    for (run, expected) in [
        ("transport", [false, false, true, true]),
        ("free", [true; 4]),
        ("keys", [false, false, false, true]),
    ] {
        let (_instance, mut deck) = Piece::busy().with(&format!("run={run}")).open(Class::Stereo);
        let sounded = [0, 1, 2, 3].map(|case| {
            deck.reset();
            match case {
                0 => {}
                2 => deck.locate(Transport::playing(0.0, 120.0)),
                _ => deck.locate(Transport::stopped()),
            }
            deck.send((case == 3).then(|| Input::key_down(60)).as_slice());
            deck.run(1.0);
            let peak = deck.take().peak();
            assert!(peak == 0.0 || peak > 0.01, "{run}, case {case}: {peak}");
            peak > 0.0
        });
        assert_eq!(sounded, expected, "{run}");
    }
}

#[test]
fn free_running_ignores_stops_and_jumps() {
    let piece = Piece::busy().with("run=free sync=own");
    let (_instance, mut deck) = piece.open(Class::Stereo);
    for transport in
        [Transport::playing(90.0, 99.0), Transport::stopped(), Transport::playing(0.0, 200.0)]
    {
        deck.locate(transport);
        deck.run(1.0);
    }
    take_aligned(&mut deck).assert_sounds_like(&piece.bounce(3.0, RATE), "free");
}
