//! The program around the editor: the plugin, or the app.

use rorschach_core::Setting;
use rorschach_organism::Organism;

/// The editor keeps no state of the instrument. It asks its host each frame, so automation and a
/// project that loads under an open window both show.
pub trait Host {
    /// The chosen organism, with the settings as they are now. Never the previewed one.
    fn organism(&self) -> Organism;

    /// Makes this the organism that plays and is saved, with all of its settings.
    fn choose(&mut self, organism: &Organism);

    /// Lends the voice to another organism, with its settings; `None` gives it back.
    /// Nothing that is saved may change.
    fn preview(&mut self, organism: Option<&Organism>);

    /// A control was grabbed. Every [`Self::set`] lies between this and [`Self::end_edit`].
    fn begin_edit(&mut self, _setting: Setting) {}

    fn set(&mut self, setting: Setting, value: f32);

    fn end_edit(&mut self, _setting: Setting) {}

    /// Something that the user must be told once, such as saved state that was refused.
    fn take_warning(&mut self) -> Option<String> {
        None
    }

    /// The app's own sound devices. A plugin has none.
    fn rig(&mut self) -> Option<&mut dyn Rig> {
        None
    }
}

/// The app's audio output and MIDI input.
pub trait Rig {
    /// Opens or closes the devices. Nothing is opened before the first call.
    fn connect(&mut self, wiring: &Wiring);

    /// Looks for devices afresh; they appear in a later [`Self::state`].
    fn scan(&mut self);

    /// Plays the piece from its first bar.
    fn rewind(&mut self);

    fn state(&self) -> RigState;
}

/// What the user asked of the rig.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wiring {
    pub sound: bool,
    /// `None` is the system's default.
    pub audio_device: Option<String>,
    pub midi_input: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RigState {
    /// The device that is playing.
    pub output: Option<String>,
    /// Why what was asked for is not so. The rig keeps trying.
    pub trouble: Option<String>,
    pub audio_devices: Vec<String>,
    pub midi_inputs: Vec<String>,
}
