//! The voiced piece as MIDI, in step with its sound and with no note left hanging.

use arrayvec::ArrayVec;
use rorschach_core::{Layer, keys_in};

use super::clock::Clock;
use crate::score::{Note, Tick};

const MOST_OPEN: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MidiEvent {
    /// Counted from the start of the block.
    pub frame: u32,
    pub layer: Layer,
    pub pitch: u8,
    pub velocity: f32,
    pub on: bool,
}

#[derive(Default)]
pub struct MidiOut {
    open: ArrayVec<Note, MOST_OPEN>,
    /// Events that wait for the sound's latency, with the frames of their notes.
    waiting: ArrayVec<(i64, MidiEvent), 512>,
    /// For each layer, the notes that the listener has seen start and not end.
    sent: [u128; 6],
    pub events: ArrayVec<MidiEvent, 2048>,
}

fn event(note: &Note, on: bool) -> MidiEvent {
    MidiEvent {
        frame: 0,
        layer: note.layer,
        pitch: note.midi_pitch() & 127,
        velocity: if on { note.velocity } else { 0.0 },
        on,
    }
}

impl MidiOut {
    /// Opens a note. If its key is already down, `is_struck` says whether to press it anew.
    pub fn open(&mut self, note: Note, frame: i64, is_struck: bool) {
        let is_same = |open: &Note| (open.layer, open.pitch) == (note.layer, note.pitch);
        if is_struck {
            self.close_where(frame, is_same);
        }
        // An opening is dropped sooner than leave no room for a closing.
        let has_room = !self.open.is_full() && self.waiting.remaining_capacity() > MOST_OPEN + 1;
        if let Some(open) = self.open.iter_mut().find(|open| is_same(open)) {
            *open = note;
        } else if has_room {
            self.open.push(note);
            self.waiting.push((frame, event(&note, true)));
        }
    }

    pub fn close_where(&mut self, frame: i64, closes: impl Fn(&Note) -> bool) {
        self.open.retain(|note| {
            let closes = closes(note);
            if closes {
                _ = self.waiting.try_push((frame, event(note, false)));
            }
            !closes
        });
    }

    /// Closes the notes that end before a tick, each at its own frame but none before `earliest`.
    pub fn close_ended(&mut self, before: Tick, clock: &Clock, earliest: i64) {
        while let Some(end) = self.open.iter().map(Note::end).filter(|&end| end < before).min() {
            self.close_where(clock.frame_of(end).max(earliest), |note| note.end() == end);
        }
    }

    /// Hands over the events before `frame`. The block that is being rendered began at `block_start`.
    pub fn deliver(&mut self, block_start: i64, frame: i64) {
        if self.waiting.is_empty() {
            return;
        }
        let due = self.waiting.iter().take_while(|(at, _)| *at < frame).count();
        let due = due.min(self.events.remaining_capacity());
        for (at, event) in self.waiting.drain(..due) {
            let earliest = self.events.last().map_or(0, |last| last.frame);
            self.events
                .push(MidiEvent { frame: (at - block_start).max(earliest.into()) as u32, ..event });
            let (sent, key) = (&mut self.sent[event.layer as usize], 1 << event.pitch);
            *sent = if event.on { *sent | key } else { *sent & !key };
        }
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Forgets what was to come, and ends at once whatever the listener still holds.
    pub fn reset(&mut self) {
        self.open.clear();
        self.waiting.clear();
        for (layer, sent) in Layer::ALL.into_iter().zip(self.sent) {
            for pitch in keys_in(sent) {
                _ = self.waiting.try_push((
                    i64::MIN / 2,
                    event(&Note::new(layer, 0, 0, Some(pitch), 0.0), false),
                ));
            }
        }
    }
}
