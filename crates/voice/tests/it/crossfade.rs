//! Changing the voiced organism, and its settings.

use rorschach_core::Change;
use rorschach_voice::{Engine, HostTime, Layer, Setting, Settings};

use crate::listen::*;

/// Without ticks, whose noise would hide a click.
fn smooth() -> Settings {
    drawn().with(Setting::TickMute, 1.0).with(Setting::Density, 0.0)
}

fn voices(engine: &Engine) -> usize {
    Layer::ALL.map(|layer| engine.voices(layer)).iter().sum()
}

#[test]
fn setting_the_voiced_organism_again_changes_no_sample() {
    let essence = with_genome(9, [0.4; 10], 2);
    let (mut engine, mut sound) = (Engine::new(RATE, &essence, &drawn()), Stereo::default());
    for _ in 0..200 {
        engine.set_organism(&essence, &drawn());
        append(&mut sound, render(&mut engine, 1001));
    }
    assert_eq!(sound, render(&mut Engine::new(RATE, &essence, &drawn()), 200 * 1001));
}

#[test]
fn the_same_id_with_other_code_is_another_organism() {
    let after = |features| {
        let mut engine = Engine::new(RATE, &with_genome(9, [0.4; 10], 2), &drawn());
        render(&mut engine, frames(2.0));
        engine.set_organism(&with_genome(9, features, 2), &drawn());
        render(&mut engine, frames(2.0))
    };
    assert!(mismatch_db(&after([0.4; 10])[0], &after([0.9; 10])[0]) > -20.0);
}

#[test]
fn one_identity_gives_way_to_the_next_over_a_second_and_a_half() {
    let settings = solo(Layer::Drone).with(Setting::StartBar, 5.0).with(Setting::DroneLevel, -12.0);
    let [mut changed, mut kept] = [0, 1].map(|_| Engine::new(RATE, &bare(1), &settings));
    [&mut changed, &mut kept].into_iter().for_each(|engine| _ = render(engine, 64 * 1000));
    changed.set_organism(&bare(2), &settings);
    let heard = &render(&mut changed, frames(2.0))[0];
    let old = &render(&mut kept, frames(2.0))[0];
    let new = &render(&mut Engine::new(RATE, &bare(2), &settings), frames(2.0))[0];
    let wanted: Vec<f32> = (0..heard.len())
        .map(|frame| {
            let along =
                ((frame as f32 - Engine::LATENCY as f32) / frames(1.5) as f32).clamp(0.0, 1.0);
            let (rise, fall) = (along * std::f32::consts::FRAC_PI_2).sin_cos();
            old[frame] * fall + new[frame] * rise
        })
        .collect();
    assert!(mismatch_db(&wanted, heard) < -30.0, "{}", mismatch_db(&wanted, heard));
    assert!(mismatch_db(&new[span(1.7, 2.0)], &heard[span(1.7, 2.0)]) < -70.0);
}

#[test]
fn a_sweep_of_a_thousand_identities_in_a_second_neither_clicks_nor_grows() {
    let settings = smooth().with(Setting::StartBar, 3.0);
    let mut engine = Engine::new(RATE, &bare(1), &settings);
    let mut sound = render(&mut engine, frames(3.0));
    for id in 2..=1001 {
        engine.set_organism(&bare(id), &settings);
        append(&mut sound, render(&mut engine, 48));
        // The voiced one, two retiring, and the oldest in its last five milliseconds.
        assert!(engine.voices(Layer::Drone) <= 4, "{}", engine.voices(Layer::Drone));
    }
    append(&mut sound, render(&mut engine, frames(3.0)));
    assert!(click_db(&mono(&sound)) < -80.0, "{}", click_db(&mono(&sound)));
    assert!(level(&sound, span(3.0, 4.0)) < level(&sound, span(1.0, 3.0)) + 1.0);

    let mut last = Engine::new(RATE, &bare(1001), &settings);
    render(&mut last, frames(3.0));
    assert_eq!(voices(&engine), voices(&last));
}

/// Plays under a host for some seconds, with settings that depend on how far along it is.
fn automated(id: u64, seconds: f64, settings: impl Fn(f32) -> Settings) -> Stereo {
    let (mut engine, mut sound) = (Engine::new(RATE, &bare(id), &settings(0.0)), Stereo::default());
    for frame in (0..frames(seconds)).step_by(480) {
        let now = 20.0 + frame as f64 / f64::from(RATE);
        engine.set_host(HostTime {
            playing: true,
            quarter_notes: Some(2.0 * now),
            seconds: Some(now),
            tempo: Some(120.0),
        });
        engine.set_settings(&settings(frame as f32 / frames(seconds) as f32));
        append(&mut sound, render(&mut engine, 480));
    }
    sound
}

#[test]
fn a_ten_second_sweep_of_any_crossfading_setting_never_dips_by_3_db_or_clicks() {
    let crossfading = Setting::ALL
        .into_iter()
        .filter(|setting| setting.definition().change == Change::Crossfades);
    for setting in crossfading
        .filter(|&setting| setting != Setting::EndBar)
        .chain([Setting::Tempo, Setting::Pace])
    {
        let (low, high) = setting.definition().kind.range();
        // Far enough to cross many values, and not out of the opening into a hushed section.
        let (low, high) = match setting {
            Setting::StartBar => (low, 8.0),
            Setting::Tempo => (50.0, 80.0),
            _ => (low, high),
        };
        let base = smooth().with(Setting::Sync, f32::from(setting == Setting::Tempo));
        let at = |along: f32| base.with(setting, low + (high - low) * along);
        let quietest = |sound: &Stereo| {
            (1..10)
                .map(|second| level(sound, span(second.into(), f64::from(second) + 1.0)))
                .fold(0.0, f64::min)
        };
        let swept = automated(6, 10.0, at);
        let still = (0..7)
            .map(|step| quietest(&automated(6, 10.0, |_| at(0.15 * step as f32))))
            .fold(0.0, f64::min);
        assert!(
            quietest(&swept) > still - 3.0,
            "{setting:?}: {} against {still}",
            quietest(&swept)
        );
        assert!(click_db(&mono(&swept)) < -80.0, "{setting:?}: {}", click_db(&mono(&swept)));
    }
}

#[test]
fn changes_during_a_crossfade_end_on_the_latest() {
    let dry = dry().with(Setting::Output, -6.0);
    let swept = automated(6, 8.0, |along| dry.with(Setting::Variation, (along * 400.0).min(100.0)));
    let still = automated(6, 8.0, |_| dry.with(Setting::Variation, 100.0));
    assert!(mismatch_db(&still[0][span(6.0, 8.0)], &swept[0][span(6.0, 8.0)]) < -50.0);
}

#[test]
fn a_layer_that_a_reroll_leaves_alone_passes_through_its_crossfade_unchanged() {
    let rerolled =
        automated(6, 6.0, |along| solo(Layer::Pad).with(Setting::RerollMotif, 20.0 * along));
    assert!(mismatch_db(&automated(6, 6.0, |_| solo(Layer::Pad))[0], &rerolled[0]) < -35.0);
}

#[test]
fn faders_and_macros_glide_when_thrown_from_end_to_end() {
    for setting in
        Setting::ALL.into_iter().filter(|setting| setting.definition().change == Change::Glides)
    {
        let (low, high) = setting.definition().kind.range();
        let sound = automated(6, 2.0, |along| {
            smooth().with(setting, if (along * 3.0).fract() < 0.5 { low } else { high })
        });
        assert!(click_db(&mono(&sound)) < -75.0, "{setting:?}: {}", click_db(&mono(&sound)));
    }
}
