//! The promises about samples. The one about scores is in `score.rs`.

use rorschach_core::{Draws, Stream};
use rorschach_voice::{Engine, HostTime, Identity, Setting, TakePlan};

use crate::listen::*;

#[test]
fn a_bounce_is_the_same_at_any_block_size() {
    let essence = with_genome(8, [0.8; 10], 5);
    let wanted = bounce(&essence, &drawn(), &cut(8.0));
    for block in [1, 7, 64, 65, 1000, 8192, 100_000] {
        assert!(wanted == bounce(&essence, &drawn(), &TakePlan { block, ..cut(8.0) }), "{block}");
    }
}

#[test]
fn under_a_host_at_its_own_tempo_it_plays_the_bounce() {
    let essence = with_genome(8, [0.8; 10], 5);
    let tempo = 2.0 * Identity::new(&essence, &drawn()).tempo;
    let (mut engine, mut sound) = (Engine::new(RATE, &essence, &drawn()), Stereo::default());
    engine.set_host(HostTime::default());
    assert_eq!(peak(&render(&mut engine, 1234)), 0.0);
    let mut draws = Draws::new(1, Stream::Dither, 0);
    while sound[0].len() < frames(20.1) {
        let quarter_notes = Some(sound[0].len() as f64 / f64::from(RATE) * tempo / 60.0);
        engine.set_host(HostTime {
            playing: true,
            quarter_notes,
            seconds: None,
            tempo: Some(tempo),
        });
        append(&mut sound, render(&mut engine, draws.below(700)));
    }
    assert!(
        sound[0][Engine::LATENCY..][..frames(20.0)] == bounce(&essence, &drawn(), &cut(20.0))[0]
    );
}

#[test]
fn events_at_the_same_frames_give_the_same_samples_at_any_block_size() {
    let perform = |block: usize| {
        let (mut engine, mut sound) = (Engine::new(RATE, &bare(8), &drawn()), Stereo::default());
        for event in 0..24_u8 {
            match event % 6 {
                0 => engine.set_settings(
                    &drawn().with(Setting::Variation, event.into()).with(Setting::Density, 0.9),
                ),
                1 => engine.key_down(48 + event),
                2 => engine
                    .set_organism(&bare(event.into()), &drawn().with(Setting::Brightness, 0.9)),
                3 => engine.seek(f64::from(event) * 17.3),
                4 => engine.set_sound(false),
                _ => engine.set_sound(true),
            }
            let mut left = 10_007;
            while left > 0 {
                append(&mut sound, render(&mut engine, block.min(left)));
                left -= block.min(left);
            }
        }
        sound
    };
    let wanted = perform(10_007);
    assert!([1, 33, 64, 4096].into_iter().all(|block| perform(block) == wanted));
}

#[test]
fn after_a_reset_it_plays_as_a_new_engine() {
    let mut engine = Engine::new(RATE, &bare(1), &drawn());
    engine.key_down(61);
    render(&mut engine, 77_777);
    engine.set_organism(&bare(2), &drawn());
    render(&mut engine, 999);
    engine.reset();
    assert!(
        render(&mut engine, frames(5.0))
            == render(&mut Engine::new(RATE, &bare(2), &drawn()), frames(5.0))
    );
}

#[test]
fn every_sample_rate_plays_the_same_piece_as_loud() {
    for (id, rates) in [(2, [8_000, 44_100, 384_000]), (8, [11_025, 22_050, 96_000])] {
        let settings = drawn().with(Setting::StartBar, 25.0);
        let heard = |rate: u32| {
            let sound = bounce(&bare(id), &settings, &TakePlan { rate, ..cut(12.0) })
                .map(|side| resampled(&side, rate));
            let second = |at: u8| level(&sound, span(at.into(), f64::from(at) + 1.0));
            (lufs(&sound), (1..12).map(second).collect::<Vec<_>>())
        };
        let (loudness, levels) = heard(RATE);
        for rate in rates {
            let (other_loudness, other_levels) = heard(rate);
            assert!(
                (other_loudness - loudness).abs() < 0.3,
                "{rate}: {other_loudness} against {loudness}"
            );
            assert!(
                levels.iter().zip(&other_levels).all(|(a, b)| (a - b).abs() < 1.0),
                "{rate}: {levels:?} {other_levels:?}"
            );
        }
    }
}

#[test]
fn a_bounce_from_the_middle_is_that_stretch_of_a_bounce_from_zero() {
    for id in [1, 2, 8, 971] {
        let settings = drawn().with(Setting::Echo, 1.0);
        let whole = bounce(&bare(id), &settings, &cut(150.0));
        for from_seconds in [3.3, 61.0, 97.123, 143.0] {
            let part = bounce(&bare(id), &settings, &TakePlan { from_seconds, ..cut(6.0) });
            let mismatch = mismatch_db(&whole[1][frames(from_seconds)..][..frames(6.0)], &part[1]);
            assert!(mismatch < -60.0, "id {id} from {from_seconds}: {mismatch}");
        }
    }
}
