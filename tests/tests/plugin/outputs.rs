//! Mono, stereo and stems.

use rorschach_core::{Layer, Setting, Stem};
use rorschach_tests::host::{Class, Input, Instance, Recording, Transport};

use crate::piece::{Piece, RATE, decibels, rms};

fn render(piece: &Piece, class: Class) -> Recording {
    let (_instance, mut deck) = piece.open(class);
    deck.locate(Transport::playing(0.0, 120.0));
    let inputs = [(100_001, Input::Set(Setting::Brightness, 0.9))];
    deck.play(8 * RATE as usize, &[700, 1, 8192], &inputs);
    deck.take()
}

#[test]
fn each_class_names_its_outputs() {
    assert_eq!(Instance::new(Class::Stereo).outputs(), [("Output".into(), 2)]);
    assert_eq!(Instance::new(Class::Mono).outputs(), [("Output".into(), 1)]);
    assert_eq!(Instance::new(Class::MultiOut).outputs(), Stem::NAMES.map(|name| (name.into(), 2)));
}

#[test]
fn mono_is_the_mean_of_the_two_sides() {
    let [left, right] = &render(Piece::busy(), Class::Stereo).channels[..] else { panic!() };
    let mean = left.iter().zip(right).map(|(left, right)| (left + right) / 2.0);
    render(Piece::busy(), Class::Mono).assert_sounds_like(&[mean.collect()], "mono");
}

#[test]
fn all_outputs_together_are_the_mix_even_into_the_limiter() {
    for piece in [Piece::busy().with(""), Piece::busy().with("output=12 pad-level=12 space=1")] {
        let (mix, stems) = (render(&piece, Class::Stereo), render(&piece, Class::MultiOut));
        assert!(stems.channels.iter().all(|stem| rms(stem) > 1e-5), "a stem is silent");
        for (side, mix) in mix.channels.iter().enumerate() {
            let sum = |frame: usize| {
                stems.channels.iter().skip(side).step_by(2).map(|it| it[frame]).sum::<f32>()
            };
            let errors = mix.iter().enumerate().map(|(frame, sample)| (sum(frame) - sample).abs());
            let worst = decibels(errors.fold(0.0, f32::max).into());
            assert!(worst < -90.0, "{worst} dB for {}", piece.0);
        }
    }
}

#[test]
fn each_output_carries_the_layer_that_it_names() {
    for layer in Layer::ALL {
        let piece = Piece::busy().with(&format!("{}-mute=on echo=0", layer.name()));
        let stems = render(&piece, Class::MultiOut);
        let silent = (0..Stem::COUNT).filter(|stem| rms(&stems.channels[2 * stem]) == 0.0);
        assert_eq!(Vec::from_iter(silent), [layer as usize, Stem::ECHO]);
    }
}
