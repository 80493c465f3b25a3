//! A piece to test with, and what the command line says of it.

use std::ops::Range;
use std::sync::OnceLock;

use rorschach_core::Layer;
use rorschach_tests::host::{Class, Deck, Instance, Recording};
use rorschach_tests::{Sandbox, Wav};

pub const RATE: u32 = 48_000;

#[derive(Clone, Copy, Debug)]
pub struct Written {
    pub layer: Layer,
    pub beat: f64,
    pub end: f64,
    pub pitch: Option<u8>,
}

/// The arguments that name an organism on the command line.
pub struct Piece(pub String);

impl Piece {
    /// One with a drone, a pad and every kind of percussion in its first bars, and a struck note on
    /// each of its first three bar lines.
    pub fn busy() -> &'static Self {
        static BUSY: OnceLock<Piece> = OnceLock::new();
        let is_busy = |piece: &Self| {
            let notes = piece.score(0.0..9.0);
            let is_struck =
                |beat| notes.iter().any(|it| it.layer >= Layer::Tick && it.beat == beat);
            Layer::ALL
                .iter()
                .all(|layer| notes.iter().any(|it| it.layer == *layer && it.beat < 8.0))
                && [0.0, 4.0, 8.0].into_iter().all(is_struck)
        };
        let candidate = |id| Self(format!("--id {id} --set start-bar=25 --set density=1"));
        BUSY.get_or_init(|| (1..200).map(candidate).find(is_busy).expect("some id is busy"))
    }

    pub fn with(&self, settings: &str) -> Self {
        let flags = settings.split_whitespace().map(|setting| format!(" --set {setting}"));
        Self(self.0.clone() + &String::from_iter(flags))
    }

    pub fn preset(&self) -> String {
        let folder = Sandbox::new();
        folder.run(&format!("save {} -o a.toml", self.0)).ok();
        String::from_utf8(folder.read("a.toml")).unwrap()
    }

    pub fn open(&self, class: Class) -> (Instance, Deck) {
        let mut instance = Instance::with_preset(class, &self.preset());
        let deck = instance.activate(RATE, 8192);
        (instance, deck)
    }

    pub fn bounce(&self, seconds: f64, rate: u32) -> Vec<Vec<f32>> {
        let folder = Sandbox::new();
        let flags = format!("--seconds {seconds} --rate {rate} --end cut --bits 32");
        folder.run(&format!("bounce {} {flags} -o a.wav", self.0)).ok();
        let Wav { left, right, .. } = Wav::read(folder.path("a.wav"));
        vec![left, right]
    }

    /// The notes that start in a span of beats. At 60 a minute a second is a beat.
    pub fn score(&self, beats: Range<f64>) -> Vec<Written> {
        let span = format!("--from {} --seconds {}", beats.start, beats.end - beats.start);
        let score =
            Sandbox::new().run(&format!("score {} --tempo 60 {span} --json", self.0)).json();
        let read = |note: &serde_json::Value| Written {
            layer: Layer::ALL.into_iter().find(|layer| note["layer"] == layer.name()).unwrap(),
            beat: note["start"].as_f64().unwrap(),
            end: note["start"].as_f64().unwrap() + note["duration"].as_f64().unwrap(),
            pitch: note["pitch"].as_u64().map(|pitch| pitch as u8),
        };
        score["notes"].as_array().unwrap().iter().map(read).collect()
    }

    /// The percussion that starts in a span of beats. It is never chased, so it shows the clock.
    pub fn struck(&self, beats: Range<f64>) -> Vec<(Layer, f64)> {
        let notes = self.score(0.0..beats.end).into_iter();
        let struck = notes.filter(|note| note.layer >= Layer::Tick && beats.contains(&note.beat));
        struck.map(|note| (note.layer, note.beat)).collect()
    }
}

/// Takes the recording without the latency that the plugin reports, as a DAW does.
pub fn take_aligned(deck: &mut Deck) -> Recording {
    deck.play(deck.latency, &[64], &[]);
    let mut recording = deck.take();
    recording.channels.iter_mut().for_each(|channel| drop(channel.drain(..deck.latency)));
    recording
        .notes
        .iter_mut()
        .for_each(|note| note.frame = note.frame.saturating_sub(deck.latency));
    recording
}

/// Asserts that the percussion played is that expected, each note within `slack` of its frame.
#[track_caller]
pub fn assert_struck(
    recording: &Recording,
    expected: impl IntoIterator<Item = (Layer, f64)>,
    slack: f64,
    what: &str,
) {
    let played = recording.note_ons().filter(|note| note.layer >= Layer::Tick);
    let mut played = Vec::from_iter(played.map(|note| (note.layer, note.frame as f64)));
    let mut expected = Vec::from_iter(expected);
    for notes in [&mut played, &mut expected] {
        notes.sort_by(|a, b| a.partial_cmp(b).unwrap());
    }
    assert!(expected.len() > 5, "{what}: too few notes to judge by");
    for (played, expected) in played.iter().zip(&expected) {
        let agrees = played.0 == expected.0 && (played.1 - expected.1).abs() <= slack;
        assert!(agrees, "{what}: played {played:?} in place of {expected:?}");
    }
    assert_eq!(played.len(), expected.len(), "{what}: number of notes");
}

pub fn rms(samples: &[f32]) -> f64 {
    (samples.iter().map(|&it| f64::from(it * it)).sum::<f64>() / samples.len() as f64).sqrt()
}

pub fn decibels(ratio: f64) -> f64 {
    20.0 * ratio.log10()
}
