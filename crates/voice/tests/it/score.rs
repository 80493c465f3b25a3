use rorschach_core::{Contour, mix_seeds};
use rorschach_voice::{Essence, Layer, Note, Score, Setting, Settings, TICKS_PER_BAR};

use crate::listen::*;

fn fingerprint(essence: &Essence, settings: &Settings) -> u64 {
    let words = |note: &Note| {
        [
            note.layer as u64,
            note.start as u64,
            note.length as u64,
            note.midi_pitch().into(),
            note.velocity.to_bits().into(),
        ]
    };
    notes(essence, settings, 1200.0).iter().flat_map(words).fold(0, mix_seeds)
}

/// Saved projects depend on these. A change here changes what people have made.
#[test]
fn the_scores_are_as_released() {
    let contour = Contour {
        motif: Some([20, 90, 200, 160, 240, 60, 10]),
        partials: None,
        accents: Some(std::array::from_fn(|step| 16 * step as u8)),
    };
    let varied = drawn()
        .with(Setting::Variation, 7.0)
        .with(Setting::RerollMotif, 2.0)
        .with(Setting::Density, 0.9)
        .with(Setting::EndBar, 90.0);
    let found = [
        fingerprint(&bare(1), &drawn()),
        fingerprint(&Essence::bare(&rorschach_voice::Id::new("inkblot")), &drawn()),
        fingerprint(&with_genome(42, [0.0; 10], 0), &drawn()),
        fingerprint(
            &with_genome(42, std::array::from_fn(|feature| 0.1 * feature as f64), 5),
            &drawn(),
        ),
        fingerprint(&Essence { contour, ..bare(7) }, &drawn()),
        fingerprint(&bare(u64::MAX), &varied),
    ];
    assert_eq!(
        found.map(|print| format!("{print:016x}")),
        [
            "8bf57e0aec4a44f4",
            "e0f25ee2cd471baa",
            "5655fa3937c7952d",
            "cea42ea4c5ec95ee",
            "33a663a55c554443",
            "7039621d624b4650"
        ]
    );
}

#[test]
fn any_span_holds_the_notes_that_the_whole_has_there() {
    for id in 1..12 {
        let score = Score::new(&bare(id), &drawn());
        for first in [0, 100_000 * TICKS_PER_BAR] {
            let whole: Vec<Note> = score.notes(first..first + 200 * TICKS_PER_BAR).collect();
            assert!(whole.len() > 300 && whole.is_sorted_by_key(|note| note.start));
            for from in
                (60..190).step_by(7).map(|bar| first + bar * TICKS_PER_BAR + 241 * (bar % 3))
            {
                let span = from..from + 9000;
                let mut heard: Vec<Note> = whole
                    .iter()
                    .copied()
                    .filter(|note| note.start < span.end && note.end() > from)
                    .collect();
                heard.retain(|note| note.layer <= Layer::Melody || note.start >= from);
                assert_eq!(score.heard(span).collect::<Vec<_>>(), heard);
            }
        }
    }
}

#[test]
fn every_pitch_is_in_the_key_and_mode_that_were_asked_for() {
    for id in 0..72 {
        let settings = drawn()
            .with(Setting::Key, (1 + id % 12) as f32)
            .with(Setting::Mode, (1 + id / 12) as f32);
        let scale = rorschach_core::Mode::ALL[id as usize / 12].scale();
        for note in notes(&bare(id), &settings.with(Setting::Density, 1.0), 600.0) {
            assert!(
                note.pitch.is_none_or(|pitch| scale.contains(&((pitch - id as u8 % 12) % 12))),
                "{id}: {note:?}"
            );
        }
    }
}

#[test]
fn sections_last_from_45_to_180_seconds_and_contrast() {
    for id in 1..200 {
        let (score, mut tick, mut energies) = (Score::new(&bare(id), &drawn()), 0, Vec::new());
        for _ in 0..12 {
            let section = score.section_at(tick);
            assert_eq!(section.start, tick);
            assert!(
                (45.0..=180.0).contains(&score.seconds(section.end - tick)),
                "{id}: {section:?}"
            );
            energies.push(section.energy);
            tick = section.end;
        }
        assert!(
            energies.iter().any(|&energy| energy < 0.1)
                && energies.iter().any(|&energy| energy > 0.8)
        );
    }
}

#[test]
fn the_motifs_rhythm_is_stated_at_once_and_returns_within_90_seconds() {
    for id in 1..40 {
        let score = Score::new(&bare(id), &drawn());
        let line = of(Layer::Melody, &notes(&bare(id), &drawn(), 1200.0));
        let rhythm = |figure: &[Note]| figure.iter().map(|note| note.length).collect::<Vec<_>>();
        let returns: Vec<f64> = line
            .windows(4)
            .filter(|figure| rhythm(figure) == rhythm(&line[..4]))
            .map(|figure| score.seconds(figure[0].start))
            .collect();
        assert!(returns[0] < 5.0 && returns.last().unwrap() > &1100.0);
        assert!(returns.windows(2).all(|pair| pair[1] - pair[0] <= 90.0), "{id}: {returns:?}");
    }
}

fn timing(notes: &[Note]) -> Vec<(Layer, i64, i64)> {
    notes.iter().map(|note| (note.layer, note.start, note.length)).collect()
}

#[test]
fn a_reroll_changes_its_own_part_and_leaves_the_others() {
    for id in 1..10 {
        let piece = |settings: Settings| notes(&bare(id), &settings, 900.0);
        let before = piece(drawn());
        let [harmony, motif, rhythm] =
            [Setting::RerollHarmony, Setting::RerollMotif, Setting::RerollRhythm]
                .map(|reroll| piece(drawn().with(reroll, 1.0)));
        let changed = |after: &[Note]| {
            Layer::ALL
                .into_iter()
                .filter(|&layer| of(layer, after) != of(layer, &before))
                .collect::<Vec<_>>()
        };
        assert_eq!(changed(&motif), [Layer::Melody]);
        assert!(
            !changed(&rhythm).is_empty()
                && changed(&rhythm).iter().all(|&layer| layer >= Layer::Tick)
        );
        // Melody and blips keep their every step, and only lean to the new chords.
        assert!(changed(&harmony).contains(&Layer::Pad));
        for layer in Layer::ALL.into_iter().filter(|&layer| layer != Layer::Pad) {
            assert_eq!(timing(&of(layer, &harmony)), timing(&of(layer, &before)));
        }
    }
}

#[test]
fn a_reroll_of_the_form_moves_the_layers_and_keeps_the_chords_motif_and_patterns() {
    for id in 1..10 {
        let [before, after] =
            [0.0, 1.0].map(|roll| Score::new(&bare(id), &drawn().with(Setting::RerollForm, roll)));
        let span = 0..400 * TICKS_PER_BAR;
        assert_ne!(
            timing(&before.notes(span.clone()).collect::<Vec<_>>()),
            timing(&after.notes(span).collect::<Vec<_>>())
        );
        let opening = |score: &Score| {
            of(Layer::Melody, &score.notes(0..4 * TICKS_PER_BAR).collect::<Vec<_>>())
        };
        assert_eq!(opening(&before), opening(&after));
        for tick in (0..200).map(|slot| (2 * slot + 1) * TICKS_PER_BAR) {
            let classes = |score: &Score| {
                score
                    .heard(tick..tick)
                    .filter(|note| note.layer == Layer::Pad)
                    .fold(0_u16, |set, note| set | 1 << (note.midi_pitch() % 12))
            };
            assert!((classes(&before) & classes(&after)).count_ones() >= 2, "{id} at {tick}");
        }
    }
}

#[test]
fn density_only_adds_or_takes_away_notes() {
    for id in 1..10 {
        let pieces = [0.0, 0.25, 0.5, 0.75, 1.0]
            .map(|density| notes(&bare(id), &drawn().with(Setting::Density, density), 300.0));
        for pair in pieces.windows(2) {
            assert!(
                pair[0].len() < pair[1].len() && pair[0].iter().all(|note| pair[1].contains(note))
            );
        }
    }
}

#[test]
fn the_start_bar_falls_on_tick_zero() {
    let [whole, late] =
        [1.0, 37.0].map(|bar| Score::new(&bare(5), &drawn().with(Setting::StartBar, bar)));
    let moved = whole
        .heard(36 * TICKS_PER_BAR..60 * TICKS_PER_BAR)
        .map(|note| (note.start - 36 * TICKS_PER_BAR, note.pitch));
    assert!(moved.eq(late.heard(0..24 * TICKS_PER_BAR).map(|note| (note.start, note.pitch))));
}

#[test]
fn on_any_end_bar_the_piece_resolves_to_its_root_and_stops() {
    for (id, bar) in (1..8).flat_map(|id| (1..70).map(move |bar| (id, bar))) {
        let score = Score::new(&bare(id), &drawn().with(Setting::EndBar, bar as f32));
        let (at, root) = ((bar - 1) * TICKS_PER_BAR, score.identity().root);
        let closing: Vec<Note> = score.heard(at + TICKS_PER_BAR / 2..i64::MAX).collect();
        for layer in [Layer::Drone, Layer::Pad, Layer::Melody] {
            let lowest = of(layer, &closing).iter().map(Note::midi_pitch).min();
            assert_eq!(lowest.map(|pitch| pitch % 12), Some(root), "id {id}, bar {bar}, {layer:?}");
        }
        assert!(
            closing
                .iter()
                .all(|note| note.layer <= Layer::Melody && note.end() <= at + 2 * TICKS_PER_BAR)
        );
    }
}

#[test]
fn a_contour_shapes_the_motif_and_the_accents() {
    let slope = |heights| {
        let essence =
            Essence { contour: Contour { motif: Some(heights), ..Contour::default() }, ..bare(4) };
        let line = of(Layer::Melody, &notes(&essence, &drawn(), 20.0));
        i32::from(line[6].midi_pitch()) - i32::from(line[0].midi_pitch())
    };
    assert!(
        slope([0, 40, 80, 120, 160, 200, 240]) > 3 && slope([240, 200, 160, 120, 80, 40, 0]) < -3
    );

    let accents = Some(std::array::from_fn(|step| if step < 8 { 255 } else { 0 }));
    let piece = notes(
        &Essence { contour: Contour { accents, ..Contour::default() }, ..bare(4) },
        &drawn(),
        300.0,
    );
    let half = |late| {
        mean(
            piece
                .iter()
                .filter(|note| {
                    note.layer >= Layer::Tick
                        && (note.start % TICKS_PER_BAR >= TICKS_PER_BAR / 2) == late
                })
                .map(|note| note.velocity.into()),
        )
    };
    assert!(half(false) > half(true) + 0.25);
}
