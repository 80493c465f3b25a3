//! Sixteen MIDI channels and a sustain pedal, reduced to which keys are down. It never allocates.

const PEDAL: u8 = 64;
const ALL_SOUND_OFF: u8 = 120;
const RESET_CONTROLLERS: u8 = 121;
const ALL_NOTES_OFF: u8 = 123;
/// The changes of mode, up to this one, end all notes too.
const POLY_MODE: u8 = 127;

/// A set of keys is one bit for each MIDI note.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keyboard {
    /// On each channel.
    fingers: [u128; Self::CHANNELS as usize],
    is_pedal_down: bool,
    /// Pressed at some time since the pedal went down.
    caught: u128,
}

impl Keyboard {
    pub const CHANNELS: u8 = 16;

    /// Under a finger, or caught by the pedal.
    pub fn down(&self) -> u128 {
        self.fingers.iter().fold(self.caught, |down, fingers| down | fingers)
    }

    pub fn lift(&mut self, channel: u8, keys: u128) {
        self.caught = if self.is_pedal_down { self.down() } else { 0 };
        self.fingers[usize::from(channel % Self::CHANNELS)] &= !keys;
    }

    /// Lifts keys whatever the pedal says.
    pub fn choke(&mut self, channel: u8, keys: u128) {
        self.lift(channel, keys);
        self.caught &= !keys;
    }

    /// Takes one whole message, with its status byte.
    pub fn receive(&mut self, message: &[u8]) {
        let &[status, number @ 0..128, value] = message else { return };
        let channel = status & 0x0f;
        match (status & 0xf0, number, value) {
            (0x90, key, 1..) => self.fingers[usize::from(channel)] |= 1 << key,
            (0x80 | 0x90, key, _) => self.lift(channel, 1 << key),
            (0xb0, PEDAL, 64..) => self.is_pedal_down = true,
            (0xb0, PEDAL | RESET_CONTROLLERS, _) => (self.is_pedal_down, self.caught) = (false, 0),
            (0xb0, ALL_SOUND_OFF | ALL_NOTES_OFF..=POLY_MODE, _) => {
                self.is_pedal_down = false;
                self.lift(channel, u128::MAX);
            }
            _ => {}
        }
    }
}

/// The keys of a set, from the lowest.
pub fn keys_in(mut keys: u128) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = keys.trailing_zeros() as u8;
        keys &= keys.checked_sub(1)?;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn down_after(messages: &[&[u8]]) -> Vec<u8> {
        let mut keyboard = Keyboard::default();
        messages.iter().for_each(|message| keyboard.receive(message));
        keys_in(keyboard.down()).collect()
    }

    #[test]
    fn a_key_is_down_until_every_channel_and_the_pedal_let_go() {
        let (on, off, pedal) = (&[0x93, 60, 90], &[0x83, 60, 64], &[0xb3, 64, 64]);
        // What leaves the key down, and what then lifts it.
        let cases: [(&[&[u8]], &[u8]); 10] = [
            (&[on, &[0xb3, 1, 64]], off),
            (&[on], &[0x93, 60, 0]),
            (&[on, &[0x90, 60, 9], off], &[0x80, 60, 0]),
            (&[on, &[0xb0, 123, 0]], &[0xb3, 123, 0]),
            (&[on, &[0xb3, 122, 0]], &[0xb3, 126, 1]),
            (&[on, pedal, off], &[0xb3, 64, 63]),
            (&[on, pedal, off, &[0xb3, 64, 127]], &[0xb3, 64, 0]),
            (&[pedal, on, off], &[0xb3, 121, 0]),
            (&[pedal, on, off], &[0xb3, 120, 0]),
            (&[on, &[], &[0xf8], &[0xf0, 61, 0xf7], &[0xa3, 60, 0], &[0x93, 200, 1]], off),
        ];
        for (played, lifting) in cases {
            assert_eq!(down_after(played), [60], "{played:?}");
            assert!(
                down_after(&[played, &[lifting]].concat()).is_empty(),
                "{played:?} {lifting:?}"
            );
        }
    }

    #[test]
    fn the_pedal_does_not_catch_a_key_that_was_already_up() {
        let messages: [&[u8]; 4] =
            [&[0x90, 0, 1], &[0x90, 127, 1], &[0x80, 0, 0], &[0xb0, 64, 127]];
        assert_eq!(down_after(&messages), [127]);
    }
}
