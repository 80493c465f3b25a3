//! One timeline always renders the same.

use rorschach_core::Setting;
use rorschach_tests::host::{Class, Deck, Input, Instance, Recording, Transport};

use crate::piece::{Piece, RATE};

const FRAMES: usize = 8 * RATE as usize;

/// Automation and keys at awkward frames. As in a DAW, each lane starts with its first value.
fn lanes() -> Vec<(usize, Input)> {
    let mut inputs = vec![
        (0, Input::Set(Setting::Variation, 0.0)),
        (0, Input::Set(Setting::PadMute, 0.0)),
        (0, Input::Set(Setting::Density, 1.0)),
        (0, Input::Set(Setting::Key, 0.0)),
        (50_001, Input::Set(Setting::Variation, 7.0)),
        (60_013, Input::Set(Setting::Variation, 8.0)),
        (99_999, Input::Set(Setting::Density, 0.3)),
        (130_007, Input::key_down(62)),
        (130_311, Input::key_down(65)),
        (130_312, Input::key_down(69)),
        (200_003, Input::Set(Setting::PadMute, 1.0)),
        (260_017, Input::key_up(65)),
        (300_001, Input::Set(Setting::Key, 4.0)),
    ];
    let sweep = (0..FRAMES).step_by(1009);
    inputs.extend(sweep.map(|at| (at, Input::Set(Setting::Brightness, at as f64 / FRAMES as f64))));
    inputs.sort_by_key(|input| input.0);
    inputs
}

fn render(deck: &mut Deck, sizes: &[usize]) -> Recording {
    deck.locate(Transport::playing(8.0, 127.0));
    deck.play(FRAMES, sizes, &lanes());
    deck.take()
}

#[test]
fn an_automated_timeline_repeats_in_any_instance_and_block_size() {
    let (_instance, mut deck) = Piece::busy().open(Class::Stereo);
    let first = render(&mut deck, &[512]);
    for sizes in [&[512][..], &[64], &[8192], &[1, 300, 77, 4099]] {
        let (_instance, mut deck) = Piece::busy().open(Class::Stereo);
        let again = render(&mut deck, sizes);
        again.assert_sounds_like(&first.channels, &format!("blocks of {sizes:?}"));
        assert_eq!(again.notes, first.notes, "blocks of {sizes:?}");
    }
}

#[test]
fn it_repeats_after_a_reset_and_after_a_restart() {
    let (mut instance, mut deck) = Piece::busy().open(Class::Stereo);
    let first = render(&mut deck, &[512]);
    deck.reset();
    render(&mut deck, &[512]).assert_sounds_like(&first.channels, "after a reset");
    instance.deactivate(deck);
    let mut deck = instance.activate(RATE, 512);
    render(&mut deck, &[512]).assert_sounds_like(&first.channels, "after a restart");
}

#[test]
fn it_repeats_after_stopping_and_falling_silent() {
    let (_instance, mut deck) = Piece::busy().open(Class::Stereo);
    let first = render(&mut deck, &[512]);
    deck.locate(Transport::stopped());
    deck.send(&[Input::key_up(62), Input::key_up(69)]);
    deck.run(60.0);
    deck.take();
    render(&mut deck, &[512]).assert_sounds_like(&first.channels, "with no reset");
}

#[test]
fn a_second_instance_changes_nothing() {
    let (_instance, mut deck) = Piece::busy().open(Class::Stereo);
    let alone = render(&mut deck, &[512]);

    let mut other = Instance::new(Class::MultiOut);
    let mut beside = other.activate(RATE, 512);
    deck.reset();
    let together = std::thread::scope(|threads| {
        threads.spawn(|| render(&mut beside, &[100]));
        render(&mut deck, &[512])
    });
    together.assert_sounds_like(&alone.channels, "beside another");
}
