//! MIDI out. The engine ends its own notes; this ends those that a reset or a full host queue
//! would leave hanging.

use nice_plug::midi::{Channel, Key, VoiceID};
use nice_plug::prelude::*;
use rorschach_core::{Layer, keys_in};
use rorschach_voice::MidiEvent;

/// For each layer, one bit for each pitch.
#[derive(Default)]
pub struct MidiOut {
    /// The host took their note-ons and no note-off since.
    sounding: [u128; Layer::ALL.len()],
    /// Their note-offs are overdue.
    owed: [u128; Layer::ALL.len()],
}

impl MidiOut {
    pub fn owe_all(&mut self) {
        self.owed = self.sounding;
    }

    pub fn send_owed<P: Plugin>(&mut self, context: &mut impl ProcessContext<P>) {
        for layer in Layer::ALL {
            for pitch in keys_in(self.owed[layer as usize]) {
                self.send(
                    &[MidiEvent { frame: 0, layer, pitch, velocity: 0.0, on: false }],
                    0,
                    context,
                );
            }
        }
    }

    /// Sends the events of a render that began at frame `start` of the block.
    pub fn send<P: Plugin>(
        &mut self,
        events: &[MidiEvent],
        start: u32,
        context: &mut impl ProcessContext<P>,
    ) {
        for &MidiEvent { frame, layer, pitch, velocity, on } in events {
            let (sounding, owed) =
                (&mut self.sounding[layer as usize], &mut self.owed[layer as usize]);
            let bit = 1 << (pitch % 128);
            if on == (*sounding & bit != 0) {
                continue;
            }
            let (timing, voice_id) = (start + frame, VoiceID::Wildcard);
            let (channel, key) = (Channel::Number(layer.midi_channel()), Key::Number(pitch));
            let event = if on {
                NoteEvent::NoteOn { timing, voice_id, channel, key, velocity }
            } else {
                NoteEvent::NoteOff { timing, voice_id, channel, key, velocity }
            };
            if context.try_send_event(event).is_ok() {
                *sounding ^= bit;
                *owed &= !bit;
            } else if !on {
                *owed |= bit;
            }
        }
    }
}
