//! Stops, jumps, count-ins and tempo changes, as a host makes them.

use rorschach_voice::{Engine, HostTime, Layer, Note, Score, Setting, TICKS_PER_BEAT};

use crate::listen::*;

/// A host at 120 BPM, at this beat of the piece.
fn host(playing: bool, beats: f64) -> HostTime {
    HostTime { playing, quarter_notes: Some(2.0 * beats), seconds: None, tempo: Some(120.0) }
}

#[test]
fn an_identity_that_was_replaced_at_a_stop_does_not_play_again() {
    let settings = dry().with(Setting::Density, 1.0).with(Setting::StartBar, 30.0);
    let restarted = |change_after: f64| {
        let mut engine = Engine::new(RATE, &bare(8), &settings);
        engine.set_host(host(true, 0.0));
        render(&mut engine, frames(2.0));
        engine.set_host(host(false, 0.0));
        render(&mut engine, frames(change_after));
        engine.set_settings(&settings.with(Setting::Variation, 5.0));
        render(&mut engine, frames(0.3 - change_after));
        engine.set_host(host(true, 0.0));
        render(&mut engine, frames(1.0))
    };
    // By the later change, every voice has gone.
    let mismatch = mismatch_db(&restarted(0.28)[0], &restarted(0.0)[0]);
    assert!(mismatch < -50.0, "{mismatch}");
}

#[test]
fn a_drone_that_was_barely_touched_does_not_burst_out_at_the_stop() {
    let mut engine = Engine::new(RATE, &bare(5), &solo(Layer::Drone));
    for (beats, length) in [(-100.0, frames(0.2)), (21.1, 64), (-100.0, frames(0.3))] {
        engine.set_host(host(true, beats));
        render(&mut engine, length);
    }
    let before = peak(&render(&mut engine, frames(0.2)));
    engine.set_host(host(false, 0.0));
    let after = peak(&render(&mut engine, frames(0.3)));
    assert!(before > 0.0 && after < 1.5 * before, "{before} before, {after} after");
}

#[test]
fn a_tempo_step_inside_a_long_block_drops_and_doubles_no_note() {
    const BLOCK: usize = 4096;
    let settings = drawn().with(Setting::Density, 1.0).with(Setting::StartBar, 30.0);
    let (mut engine, mut beats, mut struck) = (Engine::new(RATE, &bare(8), &settings), 0.0, 0);
    for block in 0..300 {
        // The host learns of each step only at the next block.
        let [told, actual] = [block, block + 1].map(|block| [80.0, 160.0][block / 5 % 2]);
        engine.set_host(HostTime { tempo: Some(told), ..host(true, beats) });
        // MIDI and automation cut a block into pieces.
        for _ in 0..BLOCK / 256 {
            render(&mut engine, 256);
            let ons = engine.midi().iter().filter(|event| event.on);
            struck += ons.filter(|event| event.layer >= Layer::Tick).count();
        }
        beats += BLOCK as f64 / f64::from(RATE) * actual / 120.0;
    }
    let heard_until = engine.beats() - Engine::LATENCY as f64 / f64::from(RATE) * 80.0 / 60.0;
    let written = Score::new(&bare(8), &settings)
        .notes(0..(heard_until * TICKS_PER_BEAT as f64) as i64)
        .filter(|note| note.layer >= Layer::Tick);
    assert_eq!(struck, written.count());
}

#[test]
fn what_follows_a_count_in_does_not_depend_on_what_was_played_before() {
    let counted_in = |earlier: f64| {
        let mut engine = Engine::new(8000, &bare(3), &dry());
        engine.set_host(host(true, earlier));
        render(&mut engine, 8000);
        engine.set_host(host(false, 0.0));
        render(&mut engine, 8000 * 10);
        assert!(engine.is_silent());
        engine.set_host(host(true, -2.0));
        render(&mut engine, 8000 * 4)
    };
    assert!(counted_in(4.0) == counted_in(300.0));
}

#[test]
fn a_key_that_makes_the_drones_fifth_its_root_does_not_step_its_level() {
    for id in [2, 8] {
        let score = Score::new(&bare(id), &drawn());
        let is_upper = |note: &Note| note.layer == Layer::Drone && note.velocity < 0.5;
        let upper = score.notes(0..score.tick_at(900.0)).find(is_upper).unwrap();
        let mut engine = Engine::new(RATE, &bare(id), &solo(Layer::Drone));
        engine.seek((upper.start / TICKS_PER_BEAT + 8) as f64);
        let mut sound = render(&mut engine, frames(1.0));
        engine.key_down(upper.midi_pitch());
        append(&mut sound, render(&mut engine, frames(0.5)));
        let click = click_db(&mono(&sound)[span(0.9, 1.5)]);
        assert!(click < -120.0, "{id}: {click}");
    }
}

#[test]
fn a_key_that_is_pressed_again_at_once_does_not_double_the_held_notes() {
    let settings = dry().with(Setting::Run, 2.0);
    let played = |id, is_lifted: bool| {
        let mut engine = Engine::new(RATE, &bare(id), &settings);
        engine.set_host(host(true, 21.1));
        engine.key_down(62);
        render(&mut engine, frames(1.0));
        if is_lifted {
            engine.key_up(62);
        }
        render(&mut engine, frames(0.01));
        engine.key_down(62);
        level(&render(&mut engine, frames(0.15)), span(0.04, 0.15))
    };
    for id in 1..5 {
        let bump = played(id, true) - played(id, false);
        assert!(bump.abs() < 1.0, "{id}: {bump}");
    }
}
