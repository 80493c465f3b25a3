//! MIDI in. midir hands over whole messages, on a thread that is not the audio callback's.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use midir::{Ignore, MidiInput, MidiInputConnection, MidiInputPort};
use rorschach_core::Keyboard;

use super::callback::Mailbox;

const CLIENT: &str = "rorschach";

#[derive(Default)]
pub struct Midi {
    /// One client makes every list, since the system announces each new one to other programs.
    lister: Option<MidiInput>,
    open: Option<Connection>,
}

impl Midi {
    pub fn names(&mut self) -> Vec<String> {
        self.ports().into_iter().map(|(name, _)| name).collect()
    }

    fn ports(&mut self) -> Vec<(String, MidiInputPort)> {
        self.lister = self.lister.take().or_else(|| MidiInput::new(CLIENT).ok());
        let Some(lister) = &self.lister else { return Vec::new() };
        let named = |port| Some((lister.port_name(&port).ok()?, port));
        with_lasting_names(lister.ports().into_iter().filter_map(named))
    }

    /// Call it often: midir does not tell of an unplugging, and the connection stays dead after it.
    pub fn follow(&mut self, wanted: Option<&str>, mailbox: &Arc<Mailbox>) -> anyhow::Result<()> {
        let open = self.open.take();
        let Some(wanted) = wanted else { return Ok(()) };
        let found = self.ports().into_iter().find(|(name, _)| name == wanted);
        let (_, port) = found.with_context(|| format!("{wanted} is not there"))?;
        let open = open.filter(|open| open.port == port);
        let open = open.map_or_else(|| Connection::open(port, mailbox), Ok);
        self.open = Some(open.with_context(|| format!("{wanted} will not open"))?);
        Ok(())
    }
}

/// ALSA ends a name with numbers such as `24:0`, which change when the device is plugged in again.
/// Without them two keyboards of one model have one name, so the second is numbered.
fn with_lasting_names<T>(ports: impl Iterator<Item = (String, T)>) -> Vec<(String, T)> {
    let is_address = |word: &str| {
        word.contains(':') && word.chars().all(|letter| letter == ':' || letter.is_ascii_digit())
    };
    let mut counts = HashMap::new();
    let rename = |(name, port): (String, T)| {
        let parts = name.rsplit_once(' ').filter(|(_, last)| is_address(last));
        let name = parts.map_or(name.as_str(), |(rest, _)| rest);
        match counts.entry(name.to_owned()).and_modify(|count| *count += 1).or_insert(1) {
            1 => (name.to_owned(), port),
            count => (format!("{name} ({count})"), port),
        }
    };
    ports.map(rename).collect()
}

struct Connection {
    port: MidiInputPort,
    mailbox: Arc<Mailbox>,
    line: Option<MidiInputConnection<Keyboard>>,
}

impl Connection {
    fn open(port: MidiInputPort, mailbox: &Arc<Mailbox>) -> anyhow::Result<Self> {
        let mut input = MidiInput::new(CLIENT)?;
        // Otherwise a SysEx message that is cut short swallows every note after it.
        input.ignore(Ignore::All);
        let theirs = mailbox.clone();
        let forward = move |_, message: &[u8], keyboard: &mut Keyboard| {
            let before = keyboard.down();
            keyboard.receive(message);
            if keyboard.down() != before {
                theirs.hold(keyboard.down());
            }
        };
        let line = input.connect(&port, "keys", forward, Keyboard::default());
        let line = Some(line.map_err(|error| anyhow!("{error}"))?);
        Ok(Self { port, mailbox: mailbox.clone(), line })
    }
}

/// Lets go of every key, since their releases will never come.
impl Drop for Connection {
    fn drop(&mut self) {
        // Closed first, or a last key could still go down.
        self.line.take().map(MidiInputConnection::close);
        self.mailbox.hold(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keyboard_keeps_its_name_when_it_is_plugged_in_again_and_its_twin_has_another() {
        let names = ["Keys:Keys MIDI 1 24:0", "Keys 49", "Keys:Keys MIDI 1 28:0"];
        let ports = with_lasting_names(names.into_iter().map(|name| (name.into(), ())));
        let names = Vec::from_iter(ports.into_iter().map(|(name, ())| name));
        assert_eq!(names, ["Keys:Keys MIDI 1", "Keys 49", "Keys:Keys MIDI 1 (2)"]);
    }
}
