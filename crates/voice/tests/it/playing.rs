//! Keys, seeks and MIDI out.

use std::collections::BTreeSet;

use rorschach_core::{Draws, Stream};
use rorschach_voice::{Engine, Layer, MidiEvent, Score, Setting, TICKS_PER_BEAT};

use crate::listen::*;

fn events(engine: &mut Engine, seconds: usize) -> Vec<MidiEvent> {
    let each_second = (0..seconds).flat_map(|second| {
        render(engine, 8000);
        engine
            .midi()
            .iter()
            .map(|event| MidiEvent { frame: event.frame + 8000 * second as u32, ..*event })
            .collect::<Vec<_>>()
    });
    each_second.collect()
}

fn classes(events: &[MidiEvent], layer: Layer) -> BTreeSet<u8> {
    events
        .iter()
        .filter(|event| event.on && event.layer == layer)
        .map(|event| event.pitch % 12)
        .collect()
}

#[test]
fn midi_out_is_the_score_in_step_with_the_sound() {
    let score = Score::new(&bare(8), &drawn());
    let heard = events(&mut Engine::new(8000, &bare(8), &drawn()), 200);
    let written: Vec<_> = score.notes(0..score.tick_at(199.0)).collect();
    let struck: Vec<_> = heard.iter().filter(|event| event.on).take(written.len()).collect();
    assert_eq!(struck.len(), written.len());
    for (event, note) in struck.into_iter().zip(written) {
        assert_eq!(
            (event.layer, event.pitch, event.velocity),
            (note.layer, note.midi_pitch(), note.velocity)
        );
        assert!(
            (f64::from(event.frame) - Engine::LATENCY as f64 - score.seconds(note.start) * 8000.0)
                .abs()
                <= 1.0
        );
    }
}

#[test]
fn one_held_key_plays_the_piece_in_that_key() {
    let mut engine = Engine::new(8000, &bare(3), &drawn());
    engine.key_down(66);
    let held = events(&mut engine, 40);
    assert_eq!(
        held,
        events(&mut Engine::new(8000, &bare(3), &drawn().with(Setting::Key, 7.0)), 40)
    );
    assert_eq!(classes(&held, Layer::Drone), [6].into());
}

#[test]
fn a_held_chord_becomes_the_harmony_and_the_melody_follows_it() {
    for (id, chord) in (1..12).flat_map(|id| {
        [vec![60, 64, 67], vec![53, 56, 60, 63], vec![59, 62, 65], vec![48, 52, 56]]
            .map(|chord| (id, chord))
    }) {
        let mut engine = Engine::new(8000, &bare(id), &drawn());
        events(&mut engine, 3);
        chord.iter().for_each(|&key| engine.key_down(key));
        let (heard, wanted) =
            (events(&mut engine, 130), chord.iter().map(|key| key % 12).collect::<BTreeSet<u8>>());
        assert!(
            classes(&heard, Layer::Pad).is_subset(&wanted)
                && classes(&heard, Layer::Blip).is_subset(&wanted)
        );
        assert!(classes(&heard, Layer::Drone).is_subset(&wanted));
        let melody = classes(&heard, Layer::Melody);
        let grates = |class: &u8| !wanted.contains(class) && wanted.contains(&((class + 11) % 12));
        assert!(melody.len() >= 2 && !melody.iter().any(grates), "{id} {chord:?}: {melody:?}");
    }
}

#[test]
fn starting_in_the_middle_sounds_the_held_notes_as_they_would_have_sounded() {
    for layer in [Layer::Drone, Layer::Pad] {
        let settings = solo(layer).with(Setting::Tempo, 60.0).with(Setting::level_of(layer), -9.0);
        let whole = render(&mut Engine::new(RATE, &bare(5), &settings), frames(40.0));
        let mut engine = Engine::new(RATE, &bare(5), &settings);
        engine.seek(36.0);
        let joined = render(&mut engine, frames(4.0));
        let mismatch = mismatch_db(&whole[0][span(36.2, 40.0)], &joined[0][span(0.2, 4.0)]);
        assert!(mismatch < -40.0, "{layer:?}: {mismatch}");
    }
}

#[test]
fn scrubbing_never_clicks_and_leaves_the_right_notes_held() {
    let settings = drawn().with(Setting::TickMute, 1.0);
    let (mut engine, mut sound) = (Engine::new(RATE, &bare(8), &settings), Stereo::default());
    let (mut draws, mut down) = (Draws::new(2, Stream::Dither, 0), BTreeSet::new());
    let mut play = |engine: &mut Engine, beats: f64, frames: usize| {
        engine.seek(beats);
        append(&mut sound, render(engine, frames));
        for event in engine.midi() {
            assert!(if event.on {
                down.insert((event.layer, event.pitch))
            } else {
                down.remove(&(event.layer, event.pitch))
            });
        }
    };
    for _ in 0..600 {
        let longest = draws.pick([30, 300, 3000]);
        play(&mut engine, draws.between(0.0, 4000.0).into(), 1 + draws.below(longest));
    }
    play(&mut engine, 13.1, frames(1.8));
    let tick = (engine.beats() * TICKS_PER_BEAT as f64) as i64;
    let held: BTreeSet<_> = Score::new(&bare(8), &settings)
        .heard(tick..tick)
        .filter(|note| note.layer <= Layer::Pad)
        .map(|note| (note.layer, note.midi_pitch()))
        .collect();
    assert_eq!(
        down.into_iter().filter(|(layer, _)| *layer <= Layer::Pad).collect::<BTreeSet<_>>(),
        held
    );
    assert_eq!(engine.voices(Layer::Drone) + engine.voices(Layer::Pad), held.len());
    assert!(click_db(&mono(&sound)) < -70.0, "{}", click_db(&mono(&sound)));
}

#[test]
fn with_sound_off_it_rings_out_to_zeros_and_rests() {
    let mut engine = Engine::new(8000, &bare(8), &drawn());
    render(&mut engine, 80_000);
    engine.set_sound(false);
    assert!(peak(&render(&mut engine, 8000 * 25)) > 0.01);
    assert!(engine.is_silent());
    assert_eq!(peak(&render(&mut engine, 8000)), 0.0);
}
