//! The instruments, one note at a time.

use std::collections::BTreeMap;

use rorschach_core::Contour;
use rorschach_voice::{Essence, Identity, Layer, Setting};

use crate::listen::*;

/// The first ids that have each of a layer's families.
fn players(layer: Layer, each: usize) -> BTreeMap<&'static str, Vec<u64>> {
    let mut players = BTreeMap::<_, Vec<u64>>::new();
    for id in 100..900 {
        let identity = Identity::new(&bare(id), &drawn());
        let ids = players.entry(identity.timbre(layer)).or_default();
        if ids.len() < each && identity.levels[layer as usize] > 0.0 {
            ids.push(id);
        }
    }
    players
}

/// How a note starts and how its spectrum moves. Nothing here measures tilt or level.
fn gestures(id: u64, layer: Layer, pitch: u8, seconds: f64) -> Vec<f64> {
    const RATE: u32 = 16_000;
    let mut engine = instrument(RATE, &bare(id), &dry());
    engine.strike(note(layer, pitch, seconds));
    let sound = mono(&render(&mut engine, (seconds * f64::from(RATE)) as usize));
    let part = |from: f64, to: f64| {
        &sound[(from * sound.len() as f64) as usize..(to * sound.len() as f64) as usize]
    };
    let loudness = |from, to| decibels(power(part(from, to)) / power(&sound));
    let f = hz(pitch);
    let brightness = |samples: &[f32]| Spectrum::of(samples, RATE).share_db(3.5 * f..8000.0);
    let course: Vec<f64> = (0..16)
        .map(|step| brightness(part(f64::from(step) / 16.0, f64::from(step + 1) / 16.0)))
        .collect();
    let whole = Spectrum::of(&sound, RATE);
    let at = |harmonic: f64| whole.band_db((harmonic - 0.4) * f..(harmonic + 0.4) * f);
    let purity =
        |harmonic: f64| whole.band_db(harmonic * f - 3.0..harmonic * f + 3.0) - at(harmonic);
    vec![
        loudness(0.0, 0.02),
        loudness(0.04, 0.1),
        loudness(0.8, 1.0),
        course[0] - mean(course[8..].iter().copied()),
        deviation(&course[4..]),
        (at(2.0) - (at(1.0) + at(3.0)) / 2.0).clamp(-15.0, 15.0),
        (at(5.0) - (at(4.0) + at(6.0)) / 2.0).clamp(-15.0, 15.0),
        purity(1.0),
        purity(3.0).max(-15.0),
        purity(4.0).max(-15.0),
    ]
}

#[test]
fn a_nearest_centroid_tells_a_soloed_layers_families_apart_nine_times_in_ten() {
    for (layer, pitch, seconds) in
        [(Layer::Pad, 57, 8.0), (Layer::Melody, 69, 1.5), (Layer::Drone, 43, 12.0)]
    {
        let heard: Vec<Vec<Vec<f64>>> = players(layer, 20)
            .values()
            .map(|ids| ids.iter().map(|&id| gestures(id, layer, pitch, seconds)).collect())
            .collect();
        let dimensions = 0..heard[0][0].len();
        let spreads: Vec<f64> = dimensions
            .clone()
            .map(|axis| {
                deviation(&heard.concat().iter().map(|note| note[axis]).collect::<Vec<_>>())
                    .max(0.5)
            })
            .collect();
        // Half of each family sets its centre, and the other half is guessed.
        let centres: Vec<Vec<f64>> = heard
            .iter()
            .map(|family| {
                dimensions
                    .clone()
                    .map(|axis| mean(family[..10].iter().map(|note| note[axis])))
                    .collect()
            })
            .collect();
        let distance = |note: &[f64], centre: &[f64]| {
            dimensions
                .clone()
                .map(|axis| ((note[axis] - centre[axis]) / spreads[axis]).powi(2))
                .sum::<f64>()
        };
        let guess = |note: &[f64]| {
            (0..centres.len()).min_by(|&a, &b| {
                distance(note, &centres[a]).total_cmp(&distance(note, &centres[b]))
            })
        };
        let right = mean(heard.iter().enumerate().flat_map(|(family, notes)| {
            notes[10..].iter().map(move |note| f64::from(guess(note) == Some(family)))
        }));
        println!("{layer:?}: {right:.2}");
        assert!(right >= 0.9, "{layer:?}: {right}");
    }
}

fn brightest(id: u64) -> Essence {
    with_genome(id, [0.99; 10], 9)
}

#[test]
fn the_highest_notes_alias_below_minus_80_db_at_44_1_khz() {
    let highest = |layer| {
        (1..200)
            .flat_map(|id| of(layer, &notes(&brightest(id), &drawn(), 400.0)))
            .map(|note| note.midi_pitch())
            .max()
            .unwrap()
    };
    for layer in [Layer::Drone, Layer::Pad, Layer::Melody, Layer::Blip] {
        let pitch = highest(layer);
        for (family, ids) in players(layer, 1) {
            let mut engine =
                instrument(44_100, &brightest(ids[0]), &dry().with(Setting::Brightness, 1.0));
            engine.strike(note(layer, pitch, 3.0));
            let sound = mono(&render(&mut engine, 44_100));
            let spectrum = Spectrum::of(&sound[3000..][..16_384], 44_100);
            // A folded partial would land under the note, or between the last partial and Nyquist.
            let under = if layer == Layer::Drone {
                -200.0
            } else {
                spectrum.share_db(0.0..0.45 * hz(pitch))
            };
            let over = spectrum.share_db(17_000.0..22_050.0);
            println!("{family} at {pitch}: {under:.0} dB under, {over:.0} dB over");
            assert!(under < -80.0 && over < -80.0, "{family} at {pitch}: {under} and {over}");
        }
    }
}

#[test]
fn no_note_starts_or_ends_with_a_click() {
    for (layer, pitch) in Layer::ALL.into_iter().zip([36, 60, 67, 0, 72, 36]) {
        for (family, ids) in players(layer, 2) {
            for id in ids {
                // A tick's own partials reach high, so it is heard at a rate that leaves room above them.
                let rate = if layer == Layer::Tick { 96_000 } else { RATE };
                let mut engine = instrument(rate, &bare(id), &dry());
                let mut sound = Vec::new();
                // The second is heard after the master's ramp, and starts inside a quantum.
                for length in [0.1, 10.0] {
                    engine.strike(note(layer, pitch, 0.3));
                    sound.extend(mono(&render(
                        &mut engine,
                        (length * f64::from(rate)) as usize + 21,
                    )));
                }
                assert_eq!(engine.voices(layer), 0);
                assert!(click_db(&sound) < -85.0, "{family}: {}", click_db(&sound));
            }
        }
    }
}

#[test]
fn struck_melody_notes_lose_their_high_partials_first() {
    for (family, ids) in players(Layer::Melody, 3)
        .into_iter()
        .filter(|(family, _)| !["flute", "viol"].contains(family))
    {
        for id in ids {
            let mut engine = instrument(RATE, &bare(id), &dry());
            engine.strike(note(Layer::Melody, 69, 3.0));
            let sound = mono(&render(&mut engine, frames(2.5)));
            let highs = |span| Spectrum::of(&sound[span], RATE).share_db(1500.0..20_000.0);
            assert!(highs(span(1.2, 2.4)) < highs(span(0.0, 0.4)) - 4.0, "{family}");
        }
    }
}

#[test]
fn a_contours_partials_shape_the_pad_of_every_family() {
    for (family, ids) in players(Layer::Pad, 1) {
        let heard = |harmonic: usize, strength| {
            let mut partials = [0; 16];
            (partials[0], partials[harmonic - 1]) = (255, strength);
            let contour = Contour { partials: Some(partials), ..Contour::default() };
            let mut engine = instrument(RATE, &Essence { contour, ..bare(ids[0]) }, &dry());
            engine.strike(note(Layer::Pad, 57, 6.0));
            Spectrum::of(&mono(&render(&mut engine, frames(6.0))), RATE)
                .near_db(220.0 * harmonic as f64)
        };
        assert!(
            [4, 5].into_iter().all(|harmonic| heard(harmonic, 128) > heard(harmonic, 0) + 12.0),
            "{family}"
        );
    }
}
