//! Endings and loops.

use rorschach_voice::{End, Layer, Length, Score, Setting, TICKS_PER_BAR, Take, TakePlan};

use crate::listen::*;

#[test]
fn a_ringing_take_is_the_stream_until_it_resolves_and_dies_away_within_its_length() {
    for id in 1..7 {
        let plan = TakePlan { end: End::Ring, ..cut(40.0) };
        let sound = bounce(&bare(id), &drawn(), &plan);
        assert_eq!(sound[0].len(), frames(40.0));
        assert!(sound[0][..frames(12.0)] == bounce(&bare(id), &drawn(), &cut(12.0))[0]);
        let body = level(&sound, span(5.0, 30.0));
        assert!(level(&sound, span(31.0, 33.0)) > body - 9.0, "{id} ends early");
        // It has rung out by itself before the last of the tail is closed.
        assert!(
            level(&sound, span(37.3, 37.7)) < body - 25.0,
            "{id}: {}",
            level(&sound, span(37.3, 37.7)) - body
        );
        assert!(level(&sound, span(39.5, 40.0)) < -75.0);
    }
}

#[test]
fn a_take_of_any_length_from_anywhere_has_that_length_and_ends_silent() {
    for (seconds, from_seconds) in
        [(0.001, 0.0), (0.3, 0.0), (2.0, 0.0), (5.0, 100.0), (11.0, 86_000.0)]
    {
        let sound =
            bounce(&bare(4), &drawn(), &TakePlan { end: End::Ring, from_seconds, ..cut(seconds) });
        assert_eq!(sound[0].len(), frames(seconds));
        assert_eq!(sound[0].last(), Some(&0.0));
        assert!(seconds < 1.0 || whole_level(&sound) > -35.0, "{seconds}: {}", whole_level(&sound));
    }
}

#[test]
fn a_loop_played_twice_has_no_click_and_no_hole_at_its_seam() {
    for (id, bars, from_seconds) in
        [(1, 1, 0.0), (2, 4, 0.0), (3, 5, 70.0), (4, 8, 0.0), (5, 3, 200.0), (6, 8, 31.0)]
    {
        let plan = TakePlan {
            length: Length::Bars(bars),
            end: End::Loop,
            from_seconds,
            ..TakePlan::default()
        };
        let mut twice = bounce(&bare(id), &drawn().with(Setting::TickMute, 1.0), &plan);
        let seam = twice[0].len();
        let again = twice.clone();
        append(&mut twice, again);
        let click = click_db(&mono(&twice)[seam - 50..seam + 50]);
        assert!(click < -80.0, "{id}: {click}");
        let lowest = (0..6)
            .map(|half| level(&twice, seam + half * 24_000 - 24_000..seam + half * 24_000))
            .fold(0.0, f64::min);
        assert!(lowest > whole_level(&twice) - 6.0, "{id}: {lowest} in {}", whole_level(&twice));
    }
}

#[test]
fn a_loop_is_whole_bars_and_whole_pictures() {
    let take = Take::new(
        &bare(2),
        &drawn(),
        &TakePlan {
            length: Length::Bars(4),
            end: End::Loop,
            loop_grid_frames: 1600.0,
            ..TakePlan::default()
        },
    );
    assert_eq!(take.frames() % 1600, 0);
    assert!((take.frames() as f64 / f64::from(RATE) * take.tempo() / 60.0 - 16.0).abs() < 1e-9);
}

#[test]
fn a_loop_of_any_seconds_divides_into_bars_near_its_own_tempo() {
    let settings = drawn().with(Setting::Tempo, 60.0);
    for (seconds, beats) in [(1.0, 1.0), (1.4, 1.0), (1.6, 2.0), (2.9, 2.0), (3.1, 4.0), (7.0, 8.0)]
    {
        let plan = TakePlan { end: End::Loop, rate: 8000, ..cut(seconds) };
        let take = Take::new(&bare(2), &settings, &plan);
        assert_eq!(take.frames(), (seconds * 8000.0).round() as u64);
        assert!(
            (take.tempo() * seconds / 60.0 - beats).abs() < 1e-9,
            "{seconds}: {}",
            take.tempo()
        );
    }
}

#[test]
fn a_loop_that_starts_on_a_change_of_chord_dips_little_more_than_the_stream_does_there() {
    for id in [3, 7, 12] {
        let score = Score::new(&bare(id), &drawn());
        let pads = of(Layer::Pad, &score.notes(1..40 * TICKS_PER_BAR).collect::<Vec<_>>());
        let mut changes: Vec<_> = pads.iter().map(|note| note.start / TICKS_PER_BAR).collect();
        changes.retain(|&bar| bar > 0);
        changes.dedup();
        for bar in &changes[..3] {
            let from_seconds = score.seconds(bar * TICKS_PER_BAR);
            let [looped, stream] = [End::Loop, End::Cut].map(|end| {
                let plan =
                    TakePlan { rate: 8000, length: Length::Bars(8), end, from_seconds, ..cut(0.0) };
                let sound = bounce(&bare(id), &solo(Layer::Pad), &plan);
                let quarters =
                    (0..8).map(|quarter| level(&sound, quarter * 2000..(quarter + 1) * 2000));
                quarters.fold(0.0, f64::min) - whole_level(&sound)
            });
            assert!(looped > stream - 3.5, "id {id}, bar {bar}: {looped} against {stream}");
        }
    }
}
