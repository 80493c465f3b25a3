//! MIDI in: sixteen channels, note ids, wildcards and a pedal, reduced to which keys are down.

use arrayvec::ArrayVec;
use nice_plug::midi::{Channel, Key, NoteEvent, VoiceID, control_change};
use rorschach_voice::Engine;

#[derive(Clone, Copy)]
struct Finger {
    id: VoiceID,
    channel: Channel,
    key: u8,
}

/// Sets of keys are bits, one for each MIDI note.
#[derive(Default)]
pub struct Keyboard {
    fingers: ArrayVec<Finger, 128>,
    is_pedal_down: bool,
    /// The keys that the engine was told of: under a finger, or caught by the pedal.
    down: u128,
}

impl Keyboard {
    pub fn receive<S>(&mut self, event: &NoteEvent<S>, engine: &mut Engine) {
        let mut caught = if self.is_pedal_down { self.down } else { 0 };
        match *event {
            NoteEvent::NoteOn { voice_id, channel, key: Key::Number(key @ 0..128), .. } => {
                self.lift(VoiceID::Wildcard, channel, Key::Number(key));
                self.fingers.try_push(Finger { id: voice_id, channel, key }).ok();
            }
            NoteEvent::NoteOff { voice_id, channel, key, .. } => self.lift(voice_id, channel, key),
            NoteEvent::Choke { voice_id, channel, key, .. } => {
                let before = self.fingered();
                self.lift(voice_id, channel, key);
                // It also ends a note that only the pedal holds, which has no finger to match.
                caught &= !match key {
                    Key::Number(key) => 1 << (key % 128),
                    Key::Wildcard if voice_id.is_wildcard() => u128::MAX,
                    Key::Wildcard => before,
                };
            }
            NoteEvent::MidiCC { cc: control_change::DAMPER_PEDAL, value, .. } => {
                // Exactly a half is no MIDI value: it is what a VST3 host reads back at rest.
                self.is_pedal_down = value > 0.5;
                caught = if self.is_pedal_down { caught } else { 0 };
            }
            NoteEvent::MidiCC { cc: control_change::RESET_ALL_CONTROLLERS, .. } => {
                (self.is_pedal_down, caught) = (false, 0);
            }
            NoteEvent::MidiCC {
                cc: control_change::ALL_SOUND_OFF | control_change::ALL_NOTES_OFF,
                channel,
                ..
            } => {
                self.lift(VoiceID::Wildcard, Channel::Number(channel), Key::Wildcard);
                (self.is_pedal_down, caught) = (false, 0);
            }
            _ => return,
        }
        let down = self.fingered() | caught;
        keys_in(self.down & !down).for_each(|key| engine.key_up(key));
        keys_in(down & !self.down).for_each(|key| engine.key_down(key));
        self.down = down;
    }

    /// Lifts every finger that matches. An id counts only where no key is named, since hosts do
    /// not all repeat a note's id when they end it.
    fn lift(&mut self, id: VoiceID, channel: Channel, key: Key) {
        self.fingers.retain(|finger| {
            let is_named = match key {
                Key::Number(key) => finger.key == key,
                Key::Wildcard => id.is_wildcard() || finger.id == id,
            };
            let is_any_channel = channel.is_wildcard() || finger.channel.is_wildcard();
            !(is_named && (is_any_channel || finger.channel == channel))
        });
    }

    fn fingered(&self) -> u128 {
        self.fingers.iter().fold(0, |keys, finger| keys | 1 << finger.key)
    }
}

pub fn keys_in(mut keys: u128) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = keys.trailing_zeros() as u8;
        keys &= keys.checked_sub(1)?;
        Some(lowest)
    })
}
