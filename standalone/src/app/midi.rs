//! MIDI in.

use std::sync::Arc;

use midir::{MidiInput, MidiInputConnection, MidiInputPort};

use super::callback::Mailbox;

const CLIENT: &str = "rorschach";

/// Dropping it lets go of every key, since their releases will never come.
pub struct Keyboard {
    pub name: String,
    mailbox: Arc<Mailbox>,
    connection: Option<MidiInputConnection<Keys>>,
}

/// ALSA ends a name with numbers such as `24:0`, which change when the device is plugged in again.
fn lasting(name: &str) -> &str {
    let is_address = |word: &str| {
        word.contains(':') && word.chars().all(|letter| letter == ':' || letter.is_ascii_digit())
    };
    name.rsplit_once(' ').filter(|(_, last)| is_address(last)).map_or(name, |(rest, _)| rest)
}

fn ports(input: &MidiInput) -> impl Iterator<Item = (String, MidiInputPort)> {
    input
        .ports()
        .into_iter()
        .filter_map(|port| Some((lasting(&input.port_name(&port).ok()?).into(), port)))
}

pub fn names() -> Vec<String> {
    MidiInput::new(CLIENT).iter().flat_map(ports).map(|(name, _)| name).collect()
}

/// Sets of keys are bits, one for each MIDI note.
#[derive(Default)]
struct Keys {
    /// On each channel.
    fingers: [u128; 16],
    is_pedal_down: bool,
    /// Under a finger, or caught by the pedal.
    down: u128,
}

impl Keys {
    /// Gives the keys that are down after a message, if it concerns them.
    fn receive(&mut self, message: &[u8]) -> Option<u128> {
        const PEDAL: u8 = 64;
        const ALL_SOUND_OFF: u8 = 120;
        const RESET_CONTROLLERS: u8 = 121;
        const ALL_NOTES_OFF: u8 = 123;
        let &[status, key @ 0..128, value] = message else { return None };
        let fingers = &mut self.fingers[usize::from(status & 0x0f)];
        match (status & 0xf0, key, value) {
            (0x90, _, 1..) => *fingers |= 1 << key,
            (0x80 | 0x90, ..) => *fingers &= !(1 << key),
            (0xb0, PEDAL, _) => self.is_pedal_down = value >= 64,
            (0xb0, RESET_CONTROLLERS, _) => self.is_pedal_down = false,
            (0xb0, ALL_SOUND_OFF | ALL_NOTES_OFF, _) => (*fingers, self.is_pedal_down) = (0, false),
            _ => return None,
        }
        let caught = if self.is_pedal_down { self.down } else { 0 };
        self.down = self.fingers.iter().fold(caught, |down, fingers| down | fingers);
        Some(self.down)
    }
}

impl Keyboard {
    pub fn open(wanted: &str, mailbox: &Arc<Mailbox>) -> Option<Self> {
        let input = MidiInput::new(CLIENT).ok()?;
        let (name, port) = ports(&input).find(|(name, _)| name == wanted)?;
        let theirs = mailbox.clone();
        let forward = move |_, message: &[u8], keys: &mut Keys| {
            keys.receive(message).into_iter().for_each(|down| theirs.hold(down))
        };
        let connection = input.connect(&port, "keys", forward, Keys::default()).ok()?;
        Some(Self { name, mailbox: mailbox.clone(), connection: Some(connection) })
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        // Closed first, or a last key could still go down.
        self.connection.take().map(MidiInputConnection::close);
        self.mailbox.hold(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_down_after(messages: &[[u8; 3]]) -> bool {
        let mut keys = Keys::default();
        messages.iter().filter_map(|message| keys.receive(message)).last() == Some(1 << 60)
    }

    #[test]
    fn a_key_is_down_until_every_channel_and_the_pedal_let_go() {
        let (on, off, pedal) = ([0x93, 60, 90], [0x83, 60, 64], [0xb3, 64, 64]);
        // What leaves the key down, and what then lifts it.
        let cases: [(&[[u8; 3]], [u8; 3]); 7] = [
            (&[on, [0xb3, 1, 64]], off),
            (&[on], [0x93, 60, 0]),
            (&[on, [0x90, 60, 9], off], [0x80, 60, 0]),
            (&[on, [0xb0, 123, 0]], [0xb3, 123, 0]),
            (&[on, pedal, off], [0xb3, 64, 63]),
            (&[pedal, on, off], [0xb3, 121, 0]),
            (&[pedal, on, off], [0xb3, 120, 0]),
        ];
        for (played, lifting) in cases {
            assert!(is_down_after(played), "{played:?}");
            assert!(!is_down_after(&[played, &[lifting]].concat()), "{played:?} {lifting:?}");
        }
    }

    #[test]
    fn a_keyboard_keeps_its_name_when_it_is_plugged_in_again() {
        assert_eq!(lasting("Keys:Keys MIDI 1 24:0"), lasting("Keys:Keys MIDI 1 28:0"));
        assert_eq!(lasting("Keys 49"), "Keys 49");
    }
}
