//! Keys in, and the piece's notes out.

use std::collections::BTreeSet;

use clack_host::events::{Match, Pckn};
use rorschach_core::{Layer, Setting};
use rorschach_tests::host::{Class, Deck, Input, Transport, state_of};

use crate::piece::{Piece, RATE, take_aligned};

fn pitch_classes(deck: &Deck, layer: Layer) -> BTreeSet<u8> {
    deck.recording.hanging().iter().filter(|note| note.0 == layer).map(|note| note.1 % 12).collect()
}

#[test]
fn the_notes_out_are_the_score_with_a_channel_to_a_layer() {
    let (_instance, mut deck) = Piece::busy().open(Class::Stereo);
    deck.locate(Transport::playing(0.0, 480.0));
    deck.run(16.0);
    deck.locate(Transport::stopped());
    let recording = take_aligned(&mut deck);
    let mut played = Vec::from_iter(recording.note_ons());
    for note in Piece::busy().score(0.0..64.0) {
        let frame = note.beat.max(0.0) / 4.0 * f64::from(RATE);
        let found = played.iter().position(|it| {
            let is_in_tune = note.pitch.is_none_or(|pitch| pitch == it.pitch);
            it.layer == note.layer && is_in_tune && (it.frame as f64 - frame).abs() < 1.5
        });
        played.remove(found.unwrap_or_else(|| panic!("{note:?} was not played")));
    }
    assert_eq!(played, [], "these are not in the score");
}

#[test]
fn no_note_hangs() {
    let events =
        ["stop", "seek", "variation", "new organism", "reset", "restart", "new rate", "keys"];
    for event in events {
        let (mut instance, mut deck) = Piece::busy().open(Class::Stereo);
        deck.locate(Transport::playing(3.0, 120.0));
        deck.run(1.0);
        assert!(deck.recording.hanging().len() > 2);
        match event {
            "seek" => deck.locate(Transport::playing(777.0, 120.0)),
            "variation" => deck.send(&[Input::Set(Setting::Variation, 5.0)]),
            "new organism" => assert!(instance.load(&state_of("format = 1\nid = \"9\"\n"))),
            "reset" => deck.reset(),
            "keys" => deck.send(&[Input::Set(Setting::Run, 2.0)]),
            "restart" | "new rate" => {
                let so_far = deck.take();
                instance.deactivate(deck);
                deck = instance.activate(if event == "restart" { RATE } else { 44_100 }, 512);
                deck.recording = so_far;
            }
            _ => {}
        }
        if ["seek", "variation", "new organism"].contains(&event) {
            deck.run(2.0);
        }
        if event != "keys" {
            deck.locate(Transport::stopped());
        }
        deck.send(&[]);
        assert_eq!(deck.recording.hanging(), BTreeSet::new(), "after {event}");
    }
}

#[test]
fn one_key_sets_the_root_and_a_chord_becomes_the_harmony() {
    let (_instance, mut deck) = Piece::busy().open(Class::Stereo);
    deck.locate(Transport::playing(0.0, 120.0));
    for key in [61, 66] {
        deck.send(&[Input::key_down(key)]);
        deck.run(0.5);
        let held = deck.recording.hanging();
        let lowest_drone = held.iter().find(|note| note.0 == Layer::Drone).unwrap();
        assert_eq!(lowest_drone.1 % 12, key % 12);
        deck.send(&[Input::key_up(key)]);
    }
    deck.send(&[63, 67, 70].map(Input::key_down));
    deck.run(0.5);
    assert_eq!(pitch_classes(&deck, Layer::Pad), BTreeSet::from([3, 7, 10]));
}

#[test]
fn every_way_of_ending_a_note_lifts_its_key() {
    let note = |channel: u16, id: u32| Pckn::new(0u16, channel, 60u16, id);
    let id_alone = |id: u32| Pckn::new(Match::All, Match::All, Match::All, id);
    let (on, off) = (Input::Midi([0x90, 60, 100]), Input::Midi([0x80, 60, 0]));
    let (pedal_down, pedal_up) = (Input::Midi([0xb0, 64, 127]), Input::Midi([0xb0, 64, 0]));
    // What is played; what must leave the key down; what must lift it.
    let cases: [(&[Input], &[Input], Input); 12] = [
        (&[on], &[Input::Midi([0x80, 61, 0])], off),
        (&[on], &[], Input::Midi([0x90, 60, 0])),
        (&[on, on], &[], off),
        (&[on, Input::Midi([0x91, 60, 9])], &[off], Input::Midi([0x81, 60, 0])),
        (&[on], &[Input::Midi([0xb1, 123, 0])], Input::Midi([0xb0, 123, 0])),
        (&[on, pedal_down], &[off], pedal_up),
        (&[pedal_down, on], &[off], Input::Midi([0xb0, 120, 0])),
        (&[pedal_down, on], &[off], Input::Midi([0xb0, 121, 0])),
        (&[Input::NoteOn(note(3, 5))], &[Input::NoteOff(id_alone(6))], Input::NoteOff(id_alone(5))),
        (&[Input::NoteOn(note(3, 5)), on], &[], Input::NoteOff(Pckn::match_all())),
        // Last, since they leave the pedal down.
        (&[pedal_down, on], &[off], Input::Choke(Pckn::match_all())),
        (&[pedal_down, on], &[off], Input::Choke(note(0, 5))),
    ];
    let (_instance, mut deck) = Piece::busy().open(Class::Stereo);
    deck.locate(Transport::stopped());
    for (case, (played, harmless, lifting)) in cases.into_iter().enumerate() {
        deck.send(played);
        deck.send(harmless);
        assert!(!pitch_classes(&deck, Layer::Drone).is_empty(), "case {case} lifted it early");
        deck.send(&[lifting]);
        assert_eq!(deck.recording.hanging(), BTreeSet::new(), "case {case} left it down");
    }
}

#[test]
fn a_key_acts_at_its_own_frame() {
    let (_instance, mut deck) = Piece::busy().open(Class::Stereo);
    deck.locate(Transport::stopped());
    deck.play(8192, &[8192], &[(5000, Input::key_down(60)), (7001, Input::key_up(60))]);
    let recording = take_aligned(&mut deck);
    assert_eq!(recording.notes.first().unwrap().frame, 5000);
    assert_eq!(recording.notes.last().unwrap().frame, 7001);
    let first_sound = recording.channels[0].iter().position(|&sample| sample != 0.0).unwrap();
    assert!((5000..5032).contains(&first_sound), "{first_sound}");
}
