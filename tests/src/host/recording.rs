//! What came out of the plugin.

use std::collections::BTreeSet;

use clack_host::events::spaces::CoreEventSpace;
use clack_host::prelude::*;
use rorschach_core::Layer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NoteEvent {
    pub frame: usize,
    pub layer: Layer,
    pub pitch: u8,
    pub on: bool,
}

#[derive(Clone)]
pub struct Recording {
    /// Every output's channels, in order.
    pub channels: Vec<Vec<f32>>,
    pub notes: Vec<NoteEvent>,
    /// The parameter values that the plugin sent to the host.
    pub edits: usize,
}

impl Recording {
    pub(super) fn new(channels: usize) -> Self {
        Self { channels: vec![Vec::new(); channels], notes: Vec::new(), edits: 0 }
    }

    pub(super) fn add(&mut self, ports: &[Vec<Vec<f32>>], frames: usize, events: &EventBuffer) {
        let times = Vec::from_iter(events.iter().map(|event| event.header().time() as usize));
        assert!(times.is_sorted(), "CLAP wants events in order: {times:?}");
        for (event, time) in events.iter().zip(times) {
            assert!(time < frames, "an event lies past its block");
            let (note, on) = match event.as_core_event() {
                Some(CoreEventSpace::NoteOn(note)) => (note.pckn(), true),
                Some(CoreEventSpace::NoteOff(note)) => (note.pckn(), false),
                other => {
                    self.edits += usize::from(matches!(other, Some(CoreEventSpace::ParamValue(_))));
                    continue;
                }
            };
            let (layer, pitch) = (Layer::ALL[note.raw_channel() as usize], note.raw_key() as u8);
            self.notes.push(NoteEvent { frame: self.frames() + time, layer, pitch, on });
        }
        for (channel, block) in self.channels.iter_mut().zip(ports.iter().flatten()) {
            channel.extend(block);
        }
    }

    pub fn frames(&self) -> usize {
        self.channels[0].len()
    }

    /// The largest sample from a frame on. Asserts that all are numbers.
    #[track_caller]
    pub fn peak_from(&self, frame: usize) -> f32 {
        let samples = self.channels.iter().flat_map(|channel| &channel[frame..]);
        assert!(samples.clone().all(|sample| sample.is_finite()), "a sample is not a number");
        samples.fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    #[track_caller]
    pub fn peak(&self) -> f32 {
        self.peak_from(0)
    }

    pub fn note_ons(&self) -> impl Iterator<Item = NoteEvent> {
        self.notes.iter().copied().filter(|note| note.on)
    }

    /// The notes left on. Asserts that each on found its key up, and each off found it down.
    #[track_caller]
    pub fn hanging(&self) -> BTreeSet<(Layer, u8)> {
        let mut held = BTreeSet::new();
        for note in &self.notes {
            let key = (note.layer, note.pitch);
            assert!(
                if note.on { held.insert(key) } else { held.remove(&key) },
                "unpaired: {note:?}"
            );
        }
        held
    }

    /// Asserts that the two are sound, not silence, and the same bit for bit.
    #[track_caller]
    pub fn assert_sounds_like(&self, channels: &[Vec<f32>], what: &str) {
        assert!(self.peak() > 0.01, "{what}: it is silent");
        assert_eq!(self.channels.len(), channels.len(), "{what}: channels");
        for (ours, theirs) in self.channels.iter().zip(channels) {
            assert_eq!(ours.len(), theirs.len(), "{what}: length");
            if let Some(frame) = ours.iter().zip(theirs).position(|(a, b)| a != b) {
                let most =
                    ours.iter().zip(theirs).fold(0f32, |most, (a, b)| most.max((a - b).abs()));
                panic!("{what}: they differ from frame {frame}, by up to {most}");
            }
        }
    }
}
