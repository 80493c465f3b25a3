use std::collections::HashMap;

use midly::{MetaMessage, MidiMessage, Smf, TrackEventKind};
use rorschach_core::Layer;
use rorschach_export::write_midi;
use rorschach_organism::Organism;
use rorschach_voice::Score;

#[test]
fn a_midi_file_holds_the_notes_of_the_score_on_a_channel_a_layer() {
    let folder = tempfile::tempdir().unwrap();
    for id in 1..=40 {
        let (mut organism, path) =
            (Organism::bare(id.into()), folder.path().join(format!("{id}.mid")));
        organism.settings.set_text("key", "D").unwrap();
        organism.settings.set_text("mode", "mixolydian").unwrap();
        write_midi(&organism, 20.0, 400.0, &path, false).unwrap();
        let bytes = std::fs::read(path).unwrap();
        let midi = Smf::parse(&bytes).unwrap();
        let score = Score::new(&organism.essence(), &organism.settings);
        let span = score.tick_at(20.0)..score.tick_at(420.0);

        let has = |track: usize, wanted| {
            midi.tracks[track].iter().any(|it| it.kind == TrackEventKind::Meta(wanted))
        };
        assert!(has(
            0,
            MetaMessage::Tempo(((60e6 / score.identity().tempo).round() as u32).into())
        ));
        assert!(has(0, MetaMessage::KeySignature(1, false)));
        for layer in Layer::ALL {
            assert!(has(1 + layer as usize, MetaMessage::TrackName(layer.name().as_bytes())));
            let (mut tick, mut held, mut read) = (span.start, HashMap::new(), Vec::new());
            for event in &midi.tracks[1 + layer as usize] {
                tick += i64::from(event.delta.as_int());
                let TrackEventKind::Midi { channel, message } = event.kind else { continue };
                assert_eq!(channel, layer.midi_channel());
                match message {
                    MidiMessage::NoteOn { key, .. } => {
                        assert_eq!(
                            held.insert(key, tick),
                            None,
                            "id {id}: {layer:?} strikes a held key"
                        );
                    }
                    MidiMessage::NoteOff { key, .. } => {
                        read.push((held.remove(&key).unwrap(), key.as_int(), tick))
                    }
                    other => panic!("{other:?}"),
                }
            }
            let notes = score.notes(span.clone()).filter(|note| note.layer == layer);
            let mut written: Vec<_> =
                notes.map(|note| (note.start, note.midi_pitch(), note.end())).collect();
            written.sort();
            read.sort();
            assert_eq!(read, written, "id {id}, {layer:?}");
            assert!(layer != Layer::Pad || !read.is_empty());
        }
    }
}
