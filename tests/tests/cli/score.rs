use std::io::Read;
use std::process::Stdio;

use midly::{MidiMessage, Smf, TrackEventKind};
use rorschach_tests::{Outcome, Sandbox};
use serde_json::Value;

fn notes(arguments: &str) -> Vec<Value> {
    let score = Sandbox::new().run(&format!("score {arguments} --json")).json();
    score["notes"].as_array().unwrap().clone()
}

#[test]
fn notes_come_in_order_inside_the_span_and_the_key() {
    let notes = notes("--id 5 --key D --mode minor-pentatonic --from 60 --seconds 120");
    let starts = Vec::from_iter(notes.iter().map(|note| note["start"].as_f64().unwrap()));
    assert!(starts.len() > 50 && starts.is_sorted());
    assert!(starts[0] >= 60.0 && starts[starts.len() - 1] < 180.0);
    for note in &notes {
        assert!(note["duration"].as_f64().unwrap() > 0.0);
        assert!((0.0..=1.0).contains(&note["velocity"].as_f64().unwrap()));
        match note["pitch"].as_u64() {
            Some(pitch) => assert!([2, 5, 7, 9, 0].contains(&(pitch % 12)), "{note}"),
            None => assert!(note["layer"] == "tick" || note["layer"] == "thump", "{note}"),
        }
    }
}

#[test]
fn spans_join_without_a_lost_or_doubled_note() {
    let whole = notes("inkblot --tempo 60 --from 1h --seconds 2m");
    let first = notes("inkblot --tempo 60 --from 1:00:00 --seconds 32s");
    let rest = notes("inkblot --tempo 60 --from 3632 --seconds 1:28");
    assert!(!first.is_empty() && !rest.is_empty());
    assert_eq!(whole, [first, rest].concat());
}

#[test]
fn a_span_in_bars_follows_the_tempo() {
    for (tempo, seconds) in [(60, 64), (96, 40)] {
        let span = |length: &str| notes(&format!("inkblot --tempo {tempo} --from 20 {length}"));
        assert!(!span("--bars 16").is_empty());
        assert_eq!(span("--bars 16"), span(&format!("--seconds {seconds}")));
    }
}

#[test]
fn a_span_with_no_notes_is_still_json() {
    assert!(notes("--id 5 --set end-bar=4 --from 1h --seconds 9").is_empty());
}

#[test]
fn the_table_and_the_midi_file_hold_the_same_notes() {
    let dir = Sandbox::new();
    let count = notes("--id 5 --seconds 90").len();
    let table = dir.run("score --id 5 --seconds 90").text();
    assert_eq!(table.lines().count(), 1 + count);
    assert!(table.lines().nth(1).unwrap().trim().starts_with("0:00.00"));

    assert_eq!(dir.run("score --id 5 --seconds 90 -o a.mid").text(), "");
    let bytes = dir.read("a.mid");
    let events = Smf::parse(&bytes).unwrap().tracks.concat();
    let struck = events.iter().filter(|event| {
        matches!(event.kind, TrackEventKind::Midi { message: MidiMessage::NoteOn { vel, .. }, .. } if vel > 0)
    });
    assert_eq!(struck.count(), count);
}

#[test]
fn years_of_notes_stream_and_stop_quietly_when_the_reader_leaves() {
    for format in ["", "--json"] {
        let dir = Sandbox::new();
        let mut command = dir.command();
        command.args(format!("score --id 5 --seconds 20000h {format}").split_whitespace());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 4096]).unwrap();
        assert_eq!(Outcome::from(child.wait_with_output().unwrap()).ok().stderr, "");
    }
}
