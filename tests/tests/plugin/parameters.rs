//! The host's parameters are the command line's settings.

use rorschach_core::Setting;
use rorschach_tests::host::{Class, Input, Instance, Transport};

use crate::piece::{Piece, RATE, decibels, rms, take_aligned};

#[test]
fn typed_values_are_shown_with_their_units() {
    let mut instance = Instance::new(Class::Stereo);
    let mut deck = instance.activate(RATE, 512);
    for (setting, default, typed, shown) in [
        (Setting::Variation, "0", "9999", "9999"),
        (Setting::Genome, "60%", "0.25", "25%"),
        (Setting::Key, "own", "f sharp", "F#"),
        (Setting::Mode, "own", "Minor Pentatonic", "minor-pentatonic"),
        (Setting::PadLevel, "0 dB", "-6,5", "-6.5 dB"),
        (Setting::Output, "0 dB", "-inf", "-inf dB"),
        (Setting::TickMute, "off", "on", "on"),
        (Setting::StartBar, "1", "37", "37"),
        (Setting::EndBar, "never", "64", "64"),
        (Setting::Run, "transport", "Keys", "keys"),
        (Setting::Sync, "host", "own", "own"),
        (Setting::Pace, "1/2", "0.25", "1/4"),
        (Setting::Tempo, "own", "68.53 bpm", "68.53 BPM"),
        (Setting::Period, "20 s", "3599.99", "3599.99 s"),
    ] {
        assert_eq!(instance.shown(setting), default);
        deck.send(&[Input::Set(setting, instance.typed(setting, typed).unwrap())]);
        assert_eq!(instance.shown(setting), shown);
    }
    for (setting, text) in [(Setting::Variation, "10000"), (Setting::Key, "H"), (Setting::Echo, "")]
    {
        assert_eq!(instance.typed(setting, text), None, "{text:?}");
    }
}

#[test]
fn each_parameter_sounds_as_its_flag_does() {
    let piece = Piece::busy().with("sync=own");
    let (plain, preset) = (piece.bounce(12.0, RATE), piece.preset());
    let changes = "variation=4242 key=Eb mode=lydian density=0.1 brightness=0.8 motion=0.9 echo=0.9 \
        space=0.1 drone-level=-7.25 melody-mute=on output=-3 start-bar=37 end-bar=26 tempo=91.5 \
        reroll-harmony=3 reroll-motif=3 reroll-rhythm=3 reroll-form=1";
    for change in changes.split_whitespace() {
        let (name, text) = change.split_once('=').unwrap();
        let setting = Setting::named(name).unwrap();
        let mut instance = Instance::with_preset(Class::Stereo, &preset);
        let mut deck = instance.activate(RATE, 512);
        deck.locate(Transport::playing(0.0, 120.0));
        let input = (0, Input::Set(setting, instance.typed(setting, text).unwrap()));
        deck.play(plain[0].len(), &[512], &[input]);
        let recording = take_aligned(&mut deck);
        recording.assert_sounds_like(&piece.with(change).bounce(12.0, RATE), change);
        // Two forms may well agree for these few bars.
        let may_agree = setting == Setting::RerollForm;
        assert!(recording.channels != plain || may_agree, "{change} changes nothing");
    }
}

#[test]
fn modulation_is_heard_and_not_saved() {
    let (mut instance, mut deck) = Piece::busy().with("sync=own").open(Class::Stereo);
    let before = instance.save();
    deck.locate(Transport::playing(0.0, 120.0));
    deck.play(RATE as usize, &[512], &[(0, Input::Modulate(Setting::Brightness, 0.25))]);
    let bounce = Piece::busy().with("brightness=0.75").bounce(1.0, RATE);
    take_aligned(&mut deck).assert_sounds_like(&bounce, "modulated");
    assert!(instance.save() == before);
}

#[test]
fn a_ten_second_sweep_of_variation_never_dips_and_ends_on_the_last_value() {
    let (_instance, mut deck) = Piece::busy().open(Class::Stereo);
    let frames = 10 * RATE as usize;
    let mut render = |lane: &[(usize, Input)]| {
        deck.reset();
        deck.locate(Transport::playing(0.0, 120.0));
        deck.play(frames + 4 * RATE as usize, &[512], lane);
        deck.take()
    };
    let value_at = |frame: usize| (9999 * frame / frames) as f64;
    let steps = (0..=frames).step_by(480);
    let swept =
        render(&Vec::from_iter(steps.map(|at| (at, Input::Set(Setting::Variation, value_at(at))))));

    // The quietest half second, against that of pieces along the way when each is left alone.
    let fade = 3 * RATE as usize / 2;
    let still = |frame: usize| [(0, Input::Set(Setting::Variation, value_at(frame.min(frames))))];
    let starts = (0..frames).step_by(fade);
    let quietest = |recording: &[Vec<f32>]| {
        let (left, right) = (recording[0].chunks(fade / 3), recording[1].chunks(fade / 3));
        left.zip(right).skip(1).map(|(left, right)| rms(left).hypot(rms(right))).fold(1.0, f64::min)
    };
    let alone = Vec::from_iter(starts.map(|start| quietest(&render(&still(start)).channels)));
    let typical = alone.iter().sum::<f64>() / alone.len() as f64;
    let dip = decibels(quietest(&swept.channels) / typical);
    assert!(dip > -3.0, "it dips by {dip} dB");
    assert_eq!(swept.hanging(), {
        let mut last = render(&still(frames));
        let first_on = last.notes.iter().position(|note| note.on).unwrap();
        last.notes.drain(..first_on);
        last.hanging()
    });
}
