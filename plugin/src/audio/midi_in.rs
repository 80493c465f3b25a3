//! MIDI in: a host's notes, with their ids and wildcards, as keys for the engine.

use nice_plug::midi::{Channel, Key, NoteEvent, VoiceID};
use rorschach_core::{Keyboard, keys_in};
use rorschach_voice::Engine;

pub struct MidiIn {
    keyboard: Keyboard,
    /// The id under which each key of each channel last went down.
    ids: [[VoiceID; 128]; Keyboard::CHANNELS as usize],
}

impl MidiIn {
    pub fn new() -> Self {
        Self { keyboard: Keyboard::default(), ids: [[VoiceID::Wildcard; _]; _] }
    }

    pub fn reset(&mut self) {
        self.keyboard = Keyboard::default();
    }

    pub fn receive<S>(&mut self, event: &NoteEvent<S>, engine: &mut Engine) {
        let before = self.keyboard.down();
        match *event {
            NoteEvent::NoteOn { voice_id, channel, key: Key::Number(key @ 0..128), .. } => {
                let channel = channels(channel).next().unwrap_or_default();
                self.ids[usize::from(channel)][usize::from(key)] = voice_id;
                self.keyboard.receive(&[0x90 | channel, key, 1]);
            }
            NoteEvent::NoteOff { voice_id, channel, key, .. } => {
                for channel in channels(channel) {
                    self.keyboard.lift(channel, self.named(voice_id, channel, key));
                }
            }
            NoteEvent::Choke { voice_id, channel, key, .. } => {
                for channel in channels(channel) {
                    self.keyboard.choke(channel, self.named(voice_id, channel, key));
                }
            }
            // Rounded down, so that the half that a VST3 host reads back at rest is a pedal up.
            NoteEvent::MidiCC { channel, cc, value, .. } => {
                let channel = channel % Keyboard::CHANNELS;
                self.keyboard.receive(&[0xb0 | channel, cc, (value * 127.01) as u8]);
            }
            _ => return,
        }
        let down = self.keyboard.down();
        keys_in(before & !down).for_each(|key| engine.key_up(key));
        keys_in(down & !before).for_each(|key| engine.key_down(key));
    }

    /// An id counts only where no key is named, since hosts do not all repeat a note's id when
    /// they end it.
    fn named(&self, id: VoiceID, channel: u8, key: Key) -> u128 {
        match key {
            Key::Number(key) => 1u128.unbounded_shl(key.into()),
            Key::Wildcard if id.is_wildcard() => u128::MAX,
            Key::Wildcard => (self.ids[usize::from(channel)].iter().rev())
                .fold(0, |keys, own| keys << 1 | u128::from(*own == id)),
        }
    }
}

fn channels(channel: Channel) -> impl Iterator<Item = u8> {
    (0..Keyboard::CHANNELS).filter(move |each| match channel {
        Channel::Number(number) => number % Keyboard::CHANNELS == *each,
        Channel::Wildcard => true,
    })
}
