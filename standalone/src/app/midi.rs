//! MIDI in.

use std::sync::Arc;

use midir::{MidiInput, MidiInputConnection, MidiInputPort};

use super::callback::{Event, Mailbox};

const CLIENT: &str = "rorschach";

/// Dropping it lets go of every key, since their releases will never come.
pub struct Keyboard {
    pub name: String,
    mailbox: Arc<Mailbox>,
    _connection: MidiInputConnection<()>,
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

fn event_of(message: &[u8]) -> Option<Event> {
    const ALL_SOUND_OFF: u8 = 120;
    const ALL_NOTES_OFF: u8 = 123;
    let &[status, key, velocity] = message else { return None };
    match (status & 0xf0, key, velocity) {
        (0x90, _, 1..) => Some(Event::KeyDown(key)),
        (0x80 | 0x90, ..) => Some(Event::KeyUp(key)),
        (0xb0, ALL_SOUND_OFF | ALL_NOTES_OFF, _) => Some(Event::ReleaseKeys),
        _ => None,
    }
}

impl Keyboard {
    pub fn open(wanted: &str, mailbox: &Arc<Mailbox>) -> Option<Self> {
        let input = MidiInput::new(CLIENT).ok()?;
        let (name, port) = ports(&input).find(|(name, _)| name == wanted)?;
        let theirs = mailbox.clone();
        let forward = move |_, message: &[u8], (): &mut ()| {
            event_of(message).into_iter().for_each(|event| theirs.post(event))
        };
        let connection = input.connect(&port, "keys", forward, ()).ok()?;
        Some(Self { name, mailbox: mailbox.clone(), _connection: connection })
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.mailbox.post(Event::ReleaseKeys);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_read_on_any_channel_and_a_silent_strike_is_a_release() {
        assert_eq!(event_of(&[0x93, 60, 90]), Some(Event::KeyDown(60)));
        assert_eq!(event_of(&[0x93, 60, 0]), Some(Event::KeyUp(60)));
        assert_eq!(event_of(&[0x80, 60, 64]), Some(Event::KeyUp(60)));
        assert_eq!(event_of(&[0xb5, 123, 0]), Some(Event::ReleaseKeys));
        assert_eq!(event_of(&[0xb0, 1, 64]), None);
        assert_eq!(event_of(&[0xf8]), None);
    }

    #[test]
    fn a_keyboard_keeps_its_name_when_it_is_plugged_in_again() {
        assert_eq!(lasting("Keys:Keys MIDI 1 24:0"), lasting("Keys:Keys MIDI 1 28:0"));
        assert_eq!(lasting("Keys 49"), "Keys 49");
    }
}
