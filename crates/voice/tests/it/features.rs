//! Raising one feature alone moves the score or the sound the way that the mapping says.

use rorschach_core::Feature;
use rorschach_voice::{Essence, Layer, Score, Setting, TICKS_PER_BAR, TICKS_PER_BEAT};

use crate::listen::*;

/// The property is greater with the feature high than low, at every one of several ids.
fn rises(feature: Feature, property: impl Fn(&Essence) -> f64) {
    for id in 11..19 {
        let [low, high] = [0.05, 0.95].map(|value| {
            let mut features = [0.5; 10];
            features[feature as usize] = value;
            property(&with_genome(id, features, 4))
        });
        assert!(high > low, "id {id}: {low} with little {}, {high} with much", feature.name());
    }
}

fn falls(feature: Feature, property: impl Fn(&Essence) -> f64) {
    rises(feature, |essence| -property(essence));
}

/// The same mode throughout, since four features also move that.
fn score(essence: &Essence) -> Score {
    Score::new(essence, &drawn().with(Setting::Mode, 3.0))
}

fn played(essence: &Essence, layer: Layer) -> Vec<rorschach_voice::Note> {
    score(essence).notes(0..600 * TICKS_PER_BAR).filter(|note| note.layer == layer).collect()
}

/// A stem's level against the pad's, in the second section.
fn against_pad(essence: &Essence, stem: usize) -> f64 {
    let bar = score(essence).section_at(0).end / TICKS_PER_BAR + 5;
    let settings = drawn()
        .with(Setting::Mode, 3.0)
        .with(Setting::StartBar, if stem == 0 { 1.0 } else { bar as f32 });
    let (_, stems) =
        render_stems(&mut rorschach_voice::Engine::new(16_000, essence, &settings), 320_000);
    whole_level(&stems[stem]) - whole_level(&stems[Layer::Pad as usize])
}

fn pad_note(essence: &Essence, held: f64, seconds: f64) -> Stereo {
    let mut engine = instrument(RATE, essence, &dry());
    engine.strike(note(Layer::Pad, 60, held));
    render(&mut engine, frames(seconds))
}

#[test]
fn iterations_add_ticks_and_echo() {
    rises(Feature::Iterations, |essence| played(essence, Layer::Tick).len() as f64);
    rises(Feature::Iterations, |essence| against_pad(essence, rorschach_core::Stem::ECHO));
}

#[test]
fn functions_add_sections() {
    rises(Feature::Functions, |essence| {
        let score = score(essence);
        let starts = std::iter::successors(Some(0), |&tick| Some(score.section_at(tick).end));
        starts.take_while(|&tick| score.seconds(tick) < 3600.0).count() as f64
    });
}

#[test]
fn oscillation_widens_the_melody_and_the_filter_sweep() {
    rises(Feature::Oscillation, |essence| {
        deviation(
            &played(essence, Layer::Melody)
                .iter()
                .map(|note| note.midi_pitch().into())
                .collect::<Vec<_>>(),
        )
    });
    rises(Feature::Oscillation, |essence| {
        let mut engine = rorschach_voice::Engine::new(16_000, essence, &solo(Layer::Pad));
        [48, 55, 64].into_iter().for_each(|key| engine.key_down(key));
        let sound = mono(&render(&mut engine, 16_000 * 40));
        deviation(
            &sound
                .chunks_exact(32_768)
                .skip(2)
                .map(|part| Spectrum::of(part, 16_000).share_db(3500.0..8000.0))
                .collect::<Vec<_>>(),
        )
    });
}

#[test]
fn tiling_adds_blips_and_repeats_the_motif() {
    rises(Feature::Tiling, |essence| played(essence, Layer::Blip).len() as f64);
    rises(Feature::Tiling, |essence| {
        let line = played(essence, Layer::Melody);
        let phrases: Vec<_> = line.chunk_by(|a, b| a.end() == b.start).collect();
        let shape = |phrase: &[rorschach_voice::Note]| {
            phrase
                .windows(2)
                .take(3)
                .map(|pair| (pair[0].length, pair[0].pitch < pair[1].pitch))
                .collect::<Vec<_>>()
        };
        mean(phrases.iter().map(|phrase| f64::from(shape(phrase) == shape(phrases[0]))))
    });
}

#[test]
fn edges_raise_the_percussion_and_push_it_off_the_beat() {
    rises(Feature::Edges, |essence| {
        let mut engine = instrument(RATE, essence, &dry());
        engine.strike(note(Layer::Pad, 60, 2.0));
        engine.strike(note(Layer::Blip, 80, 0.1));
        let (_, stems) = render_stems(&mut engine, frames(2.0));
        whole_level(&stems[Layer::Blip as usize]) - whole_level(&stems[Layer::Pad as usize])
    });
    rises(Feature::Edges, |essence| {
        mean(
            played(essence, Layer::Blip)
                .iter()
                .map(|note| f64::from(note.start % (TICKS_PER_BEAT / 2) != 0)),
        )
    });
}

#[test]
fn softness_slows_the_pads_attack_and_release() {
    falls(Feature::Softness, |essence| {
        let sound = pad_note(essence, 6.0, 6.0);
        level(&sound, span(0.0, 0.02)) - level(&sound, span(5.0, 6.0))
    });
    rises(Feature::Softness, |essence| {
        let sound = pad_note(essence, 5.0, 7.5);
        level(&sound, span(6.5, 7.5)) - level(&sound, span(4.0, 5.0))
    });
}

#[test]
fn space_adds_reverb_and_drone() {
    rises(Feature::Space, |essence| against_pad(essence, rorschach_core::Stem::REVERB));
    rises(Feature::Space, |essence| against_pad(essence, Layer::Drone as usize));
}

#[test]
fn motion_quickens_the_tempo_and_the_chords() {
    falls(Feature::Motion, |essence| score(essence).seconds(TICKS_PER_BAR));
    rises(Feature::Motion, |essence| {
        of(Layer::Pad, &notes(essence, &drawn(), 1800.0)).len() as f64
    });
}

#[test]
fn colour_brightens_the_sound() {
    rises(Feature::Colour, |essence| {
        Spectrum::of(&mono(&pad_note(essence, 6.0, 6.0)), RATE).centroid_hz()
    });
}

#[test]
fn detail_adds_melody_notes_and_chord_tones() {
    rises(Feature::Detail, |essence| played(essence, Layer::Melody).len() as f64);
    rises(Feature::Detail, |essence| {
        played(essence, Layer::Pad).iter().map(|note| note.length as f64).sum()
    });
}
