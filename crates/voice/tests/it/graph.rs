//! The rules and numbers of the graph, measured in its sound.

use rorschach_core::Stem;
use rorschach_voice::{Engine, Identity, Layer, Room, Setting, Settings};

use crate::listen::*;

/// An id whose blips are short, nearly pure tones.
fn dropper() -> rorschach_voice::Essence {
    let is_fit = |identity: Identity| {
        identity.timbre(Layer::Blip) == "drop" && identity.levels.iter().all(|&level| level > 0.0)
    };
    (1..).map(bare).find(|essence| is_fit(Identity::new(essence, &drawn()))).unwrap()
}

/// How much each of the echo's first repeats of a pitch is down on the one before, in dB.
fn echo_losses(pitch: u8) -> Vec<f64> {
    let mut engine = instrument(RATE, &dropper(), &drawn());
    engine.strike(note(Layer::Blip, pitch, 0.05));
    let echo = &render_stems(&mut engine, frames(7.0)).1[Stem::ECHO];
    let delay = echo[0].iter().position(|&sample| sample != 0.0).unwrap() - Engine::LATENCY;
    assert!(
        [frames(0.5), frames(0.75)].iter().any(|on_the_beat| on_the_beat.abs_diff(delay) < 64),
        "{delay}"
    );
    let sum = mono(echo);
    let repeat = |number: usize| {
        Spectrum::of(&sum[number * delay - delay / 4..][..delay], RATE).near_db(hz(pitch))
    };
    (1..5).map(|number| repeat(number) - repeat(number + 1)).collect()
}

#[test]
fn each_echo_is_half_the_last_through_a_butterworth_lowpass_at_1800_hz() {
    // 262 Hz, 1319 Hz (where a resonant filter would lift the loop), 1760 Hz and 3520 Hz.
    for (pitch, wanted) in [(60, 6.02), (88, 7.11), (93, 8.84), (105, 18.2)] {
        let losses = echo_losses(pitch);
        assert!(
            losses.iter().take(3).all(|loss| (loss - wanted).abs() < 0.3),
            "{pitch}: {losses:?}"
        );
    }
}

#[test]
fn the_echo_bleeds_into_the_room_and_the_room_never_into_the_echo() {
    let stems = |echo, space| {
        let mut engine = instrument(
            RATE,
            &dropper(),
            &drawn()
                .with(Setting::Echo, echo)
                .with(Setting::Space, space)
                .with(Setting::BlipLevel, -12.0),
        );
        engine.strike(note(Layer::Blip, 72, 0.05));
        render_stems(&mut engine, frames(6.0)).1
    };
    let (both, no_echo, no_room) = (stems(1.0, 0.5), stems(0.0, 0.5), stems(1.0, 0.0));
    assert_eq!(both[Stem::ECHO], no_room[Stem::ECHO]);
    assert_eq!(peak(&no_room[Stem::REVERB]), 0.0);
    assert!(
        level(&both[Stem::REVERB], span(4.0, 6.0))
            > level(&no_echo[Stem::REVERB], span(4.0, 6.0)) + 6.0
    );
}

#[test]
fn every_identity_plays_in_the_same_room() {
    for id in 1..6 {
        let mut engine = instrument(
            RATE,
            &bare(id),
            &drawn().with(Setting::Echo, 0.0).with(Setting::MelodyLevel, -12.0),
        );
        // A first, quiet note sits out the master's ramp.
        engine.strike(rorschach_voice::Note::new(Layer::Melody, 0, 1, Some(72), 1e-6));
        render(&mut engine, 6400);
        engine.strike(note(Layer::Melody, 72, 0.2));
        let (_, stems) = render_stems(&mut engine, 64 * 2000);
        let (mut room, mut heard) = (Room::new(RATE), Vec::new());
        for quantum in mono(&stems[Layer::Melody as usize]).as_chunks().0 {
            let mut out = [[0.0; 64]; 2];
            room.process(quantum, &mut out);
            heard.extend(out[0]);
        }
        let reverb = &stems[Stem::REVERB][0];
        let send = (power(reverb) / power(&heard)).sqrt() as f32;
        heard.iter_mut().for_each(|sample| *sample *= send);
        assert!(mismatch_db(reverb, &heard) < -60.0, "{id}: {}", mismatch_db(reverb, &heard));
    }
}

#[test]
fn the_master_is_3_db_down_at_25_hz_and_falls_12_db_an_octave() {
    // The thump is the one voice whose level does not depend on its pitch.
    let boom = (1..).map(bare).find(|essence| {
        let identity = Identity::new(essence, &drawn());
        identity.timbre(Layer::Thump) == "boom" && identity.levels[Layer::Thump as usize] > 0.0
    });
    let late_level = |pitch| {
        let mut engine = instrument(RATE, &boom.unwrap(), &dry().with(Setting::ThumpLevel, -12.0));
        engine.strike(note(Layer::Thump, pitch, 4.0));
        Spectrum::of(&mono(&render(&mut engine, frames(2.0))), RATE).band_db(0.0..500.0)
    };
    let open = late_level(55);
    // 24.5 Hz and 12.25 Hz.
    for (pitch, wanted) in [(19, -3.2), (7, -12.6)] {
        assert!(
            (late_level(pitch) - open - wanted).abs() < 0.7,
            "{pitch}: {}",
            late_level(pitch) - open
        );
    }
}

fn boosted(decibels: f32) -> Settings {
    Layer::ALL.into_iter().fold(drawn().with(Setting::StartBar, 30.0), |settings, layer| {
        settings.with(Setting::level_of(layer), decibels)
    })
}

#[test]
fn the_compressor_leaves_a_quiet_mix_alone_and_halves_a_loud_ones_rise() {
    let heard = |decibels| {
        level(
            &bounce(&bare(2), &boosted(decibels).with(Setting::Output, -20.0), &cut(12.0)),
            span(2.0, 12.0),
        )
    };
    assert!((heard(-12.0) - heard(-15.0) - 3.0).abs() < 0.01);
    assert!((heard(12.0) - heard(9.0) - 1.5).abs() < 0.2, "{}", heard(12.0) - heard(9.0));
}

#[test]
fn above_minus_3_db_the_limiter_lets_through_one_part_in_twenty() {
    let peak_db = |output| {
        decibels(
            f64::from(peak(&bounce(
                &bare(2),
                &boosted(6.0).with(Setting::Output, output),
                &cut(12.0),
            )))
            .powi(2),
        )
    };
    let unlimited = peak_db(-20.0) + 20.0;
    for output in [6.0, 12.0] {
        let over = unlimited + f64::from(output) + 3.0;
        assert!(
            over > 1.0 && (peak_db(output) - (over / 20.0 - 3.0)).abs() < 0.05,
            "{over}: {}",
            peak_db(output)
        );
    }
}

#[test]
fn no_sample_passes_minus_1_db_under_the_loudest_settings() {
    let loudest = [Setting::Echo, Setting::Space, Setting::Density, Setting::Brightness]
        .into_iter()
        .fold(boosted(12.0), |settings, setting| settings.with(setting, 1.0));
    for id in 1..8 {
        let mut engine = Engine::new(RATE, &bare(id), &loudest.with(Setting::Output, 12.0));
        render(&mut engine, frames(1.0));
        (0..26).for_each(|_| {
            _ = engine.strike(rorschach_voice::Note::new(Layer::Thump, 0, 99, Some(40), 1.0))
        });
        let (mix, stems) = render_stems(&mut engine, frames(4.0));
        assert!(
            peak(&mix) > 0.7 && stems.iter().chain([&mix]).all(|sound| peak(sound) <= 0.891_25)
        );
    }
}

#[test]
fn the_master_ramps_in_from_zero() {
    let mut engine = instrument(RATE, &dropper(), &dry());
    let [first, second] = [0, 1].map(|_| {
        engine.strike(note(Layer::Pad, 30, 9.0));
        engine.strike(note(Layer::Blip, 84, 0.05));
        render_stems(&mut engine, frames(1.0)).1[Layer::Blip as usize].clone()
    });
    assert!(level(&first, span(0.0, 0.012)) < level(&second, span(0.0, 0.012)) - 15.0);
    assert!((level(&first, span(0.06, 0.2)) - level(&second, span(0.06, 0.2))).abs() < 0.5);
}

#[test]
fn a_27th_voice_is_skipped_and_drones_are_exempt() {
    let sound = |pads: u8, drone: bool| {
        let mut engine = instrument(RATE, &bare(1), &dry());
        let started =
            (0..pads).filter(|pad| engine.strike(note(Layer::Pad, 50 + pad, 1.0))).count();
        assert_eq!(started, pads.min(26).into());
        assert!(!drone || engine.strike(note(Layer::Drone, 40, 1.0)));
        render(&mut engine, frames(0.5))
    };
    assert_ne!(sound(25, false), sound(26, false));
    assert_eq!(sound(26, false), sound(27, false));
    assert_ne!(sound(27, false), sound(27, true));
}

#[test]
fn the_stems_sum_to_the_mix_and_asking_for_them_changes_nothing() {
    let settings = boosted(6.0).with(Setting::Output, 9.0);
    let (mix, stems) = render_stems(&mut Engine::new(RATE, &bare(3), &settings), frames(10.0));
    assert_eq!(mix, render(&mut Engine::new(RATE, &bare(3), &settings), frames(10.0)));
    for side in 0..2 {
        let sum: Vec<f32> = (0..mix[0].len())
            .map(|frame| stems.iter().map(|stem| stem[side][frame]).sum())
            .collect();
        assert!(mismatch_db(&mix[side], &sum) < -100.0);
    }
}

#[test]
fn muting_a_layer_does_not_raise_the_rest() {
    // Quietly, so that the compressor has no part in it.
    let pad = |settings: Settings| {
        let settings = Layer::ALL
            .into_iter()
            .fold(settings, |all, layer| all.with(Setting::level_of(layer), -12.0));
        whole_level(
            &render_stems(&mut Engine::new(RATE, &bare(3), &settings), frames(8.0)).1
                [Layer::Pad as usize],
        )
    };
    assert!((pad(drawn()) - pad(solo(Layer::Pad))).abs() < 0.001);
}

#[test]
fn identities_are_level_matched() {
    for (id, genome) in (301..307).zip([None, Some(0.0), Some(0.99)].into_iter().cycle()) {
        let essence = genome.map_or(bare(id), |value| with_genome(id, [value; 10], 4));
        let loudness = lufs(&bounce(&essence, &drawn(), &cut(180.0)));
        assert!((-19.5..-16.5).contains(&loudness), "{id}: {loudness}");
    }
}
