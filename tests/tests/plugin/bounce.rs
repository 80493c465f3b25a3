//! The plugin and `bounce --end cut` give the same samples.

use rorschach_core::{Draws, Setting, Stream};
use rorschach_tests::Sandbox;
use rorschach_tests::host::{Class, Deck, Input, Instance, Transport};

use crate::piece::{Piece, RATE, take_aligned};

const SECONDS: f64 = 6.0;

#[track_caller]
fn assert_plays(deck: &mut Deck, tempo: f64, sizes: &[usize], bounce: &[Vec<f32>], what: &str) {
    deck.reset();
    deck.locate(Transport::playing(0.0, tempo));
    deck.play(bounce[0].len(), sizes, &[]);
    take_aligned(deck).assert_sounds_like(bounce, what);
}

#[test]
fn every_block_size_gives_the_bounce() {
    let piece = Piece::busy().with("sync=own");
    let bounce = piece.bounce(SECONDS, RATE);
    let (_instance, mut deck) = piece.open(Class::Stereo);
    for size in
        [1, 2, 3, 7, 31, 32, 33, 63, 64, 65, 128, 441, 511, 512, 513, 1024, 4096, 8191, 8192]
    {
        assert_plays(&mut deck, 120.0, &[size], &bounce, &format!("blocks of {size}"));
    }
    let mut draws = Draws::new(1, Stream::Identity, 0);
    for most in [8, 200, 8192] {
        let sizes = Vec::from_iter((0..997).map(|_| 1 + draws.below(most)));
        assert_plays(&mut deck, 120.0, &sizes, &bounce, &format!("ragged blocks up to {most}"));
    }
}

#[test]
fn a_host_at_the_organisms_tempo_gives_the_bounce() {
    for name in ["inkblot", "--id 7", "--id 4701"] {
        let inspected = Sandbox::new().run(&format!("inspect {name} --json")).json();
        let tempo = inspected["identity"]["tempo"].as_f64().unwrap();
        let bounce = Piece(name.into()).bounce(20.0, RATE);
        for (pace, host_tempo) in [("1/2", 2.0 * tempo), ("1", tempo)] {
            let (_instance, mut deck) =
                Piece(name.into()).with(&format!("pace={pace}")).open(Class::Stereo);
            assert_plays(&mut deck, host_tempo, &[480, 17], &bounce, &format!("{name} at {pace}"));
        }
    }
}

#[test]
fn a_new_instance_plays_the_default_organism() {
    let mut instance = Instance::new(Class::Stereo);
    let mut deck = instance.activate(RATE, 512);
    deck.locate(Transport::playing(0.0, 140.0));
    deck.run(SECONDS);
    let bounce = Piece("inkblot --tempo 70".into()).bounce(SECONDS, RATE);
    take_aligned(&mut deck).assert_sounds_like(&bounce, "a new instance");
}

#[test]
fn blocks_over_the_promised_size_and_of_no_frames_change_nothing() {
    let piece = Piece::busy().with("sync=own");
    let bounce = piece.bounce(SECONDS, RATE);
    let mut instance = Instance::with_preset(Class::Stereo, &piece.preset());
    let mut deck = instance.activate(RATE, 64);
    assert_plays(&mut deck, 120.0, &[64, 65, 70_000, 4096], &bounce, "oversized blocks");
    assert_plays(&mut deck, 120.0, &[0, 40_000, 0, 0, 3], &bounce, "empty blocks");

    deck.process(0, [(0, Input::Set(Setting::Output, 0.0))]);
    deck.run(2.0);
    assert!(deck.take().peak_from(RATE as usize) < 1e-6, "an empty block still sets parameters");
}

#[test]
fn one_instance_gives_the_bounce_at_each_sample_rate() {
    let piece = Piece::busy().with("sync=own");
    let mut instance = Instance::with_preset(Class::Stereo, &piece.preset());
    for rate in [44_100, 96_000, 8_000, 384_000, 44_100] {
        let mut deck = instance.activate(rate, 512);
        assert_plays(&mut deck, 120.0, &[512], &piece.bounce(2.0, rate), &format!("{rate} Hz"));
        instance.deactivate(deck);
    }
}

#[test]
fn a_rate_out_of_range_is_silent_rather_than_out_of_tune() {
    let mut instance = Instance::new(Class::Stereo);
    for (rate, sounds) in [(768_000, false), (48_000, true), (4_000, false)] {
        let mut deck = instance.activate(rate, 512);
        deck.locate(Transport::playing(64.0, 120.0));
        deck.run(0.5);
        assert_eq!(deck.take().peak() > 0.0, sounds, "{rate} Hz");
        instance.deactivate(deck);
    }
}
