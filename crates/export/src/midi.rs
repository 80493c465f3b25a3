//! The score as a Standard MIDI File: a track for the tempo, then a track and a channel a layer.

use std::ops::Range;
use std::path::Path;

use midly::{
    Format, Header, MetaMessage, MidiMessage, Smf, Timing, TrackEvent, TrackEventKind as Event,
};
use rorschach_core::{Layer, Mode};
use rorschach_organism::{Organism, WholeFile};
use rorschach_voice::{Identity, Score, TICKS_PER_BEAT, Tick};

use crate::ExportError;
use crate::plan::check_span;
use crate::tags::{is_minor, one_line};

/// Writes the notes that start within `seconds` of `from_seconds`, each with its whole length.
pub fn write_midi(
    organism: &Organism,
    from_seconds: f64,
    seconds: f64,
    path: &Path,
    overwrite: bool,
) -> Result<(), ExportError> {
    check_span(from_seconds, seconds)?;
    let mut file = WholeFile::create(path, overwrite)?;
    let score = Score::new(&organism.essence(), &organism.settings);
    let span = score.tick_at(from_seconds)..score.tick_at(from_seconds + seconds);
    let title = one_line(&organism.name);
    let timing = Timing::Metrical((TICKS_PER_BEAT as u16).into());
    let mut midi = Smf::new(Header::new(Format::Parallel, timing));
    midi.tracks.push(track(&title, conductor(score.identity())));
    midi.tracks.extend(Layer::ALL.map(|layer| track(layer.name(), notes(&score, layer, &span))));
    midi.write_std(&mut file)?;
    Ok(file.commit()?)
}

type Timed = (Tick, Event<'static>);

fn conductor(identity: &Identity) -> Vec<Timed> {
    let microseconds_a_beat = (60e6 / identity.tempo).round() as u32;
    // The signature is that of the major scale with the same notes.
    let above_major = match identity.mode {
        Mode::Aeolian | Mode::MinorPentatonic => 9,
        Mode::Dorian => 2,
        Mode::Mixolydian => 7,
        Mode::MajorPentatonic => 0,
        Mode::Lydian => 5,
    };
    let sharps = ((i32::from(identity.root) - above_major) * 7 + 5).rem_euclid(12) - 5;
    let messages = [
        MetaMessage::TimeSignature(4, 2, 24, 8),
        MetaMessage::KeySignature(sharps as i8, is_minor(identity.mode)),
        MetaMessage::Tempo(microseconds_a_beat.into()),
    ];
    messages.map(|message| (0, Event::Meta(message))).into()
}

fn notes(score: &Score, layer: Layer, span: &Range<Tick>) -> Vec<Timed> {
    let on_channel = |message| Event::Midi { channel: layer.midi_channel().into(), message };
    let mut events = Vec::new();
    for note in score.notes(span.clone()).filter(|note| note.layer == layer) {
        let (key, start) = (note.midi_pitch().into(), note.start - span.start);
        // A velocity of zero would mean "off".
        let vel = ((note.velocity * 127.0).round().clamp(1.0, 127.0) as u8).into();
        let release = MidiMessage::NoteOff { key, vel: 64.into() };
        events.push((start, on_channel(MidiMessage::NoteOn { key, vel })));
        events.push((start + note.length, on_channel(release)));
    }
    // The sort is stable, so a key is let go before it is struck again on the same tick.
    events.sort_by_key(|(tick, _)| *tick);
    events
}

fn track(name: &str, events: Vec<Timed>) -> Vec<TrackEvent<'_>> {
    let at_once = |message| TrackEvent { delta: 0.into(), kind: Event::Meta(message) };
    let mut track = vec![at_once(MetaMessage::TrackName(name.as_bytes()))];
    let mut last = 0;
    for (tick, kind) in events {
        track.push(TrackEvent { delta: ((tick - last) as u32).into(), kind });
        last = tick;
    }
    track.push(at_once(MetaMessage::EndOfTrack));
    track
}
