//! The system's clipboard, through the library that the plugin's window uses. eframe's own would
//! bring the whole of Wayland into an X11 build.

use copypasta::{ClipboardContext, ClipboardProvider};
use eframe::egui::{self, Event, Key, OutputCommand};

/// `None` where there is no clipboard to be had.
pub struct Clipboard(Option<ClipboardContext>);

impl Clipboard {
    pub fn new() -> Self {
        Self(ClipboardContext::new().ok())
    }

    /// Turns the keys for cut, copy and paste into what they mean.
    pub fn translate(&mut self, events: &mut [Event]) {
        for event in events {
            let Event::Key { key, pressed: true, modifiers, .. } = *event else { continue };
            let meaning = match key {
                _ if !modifiers.command => None,
                Key::X => Some(Event::Cut),
                Key::C => Some(Event::Copy),
                Key::V => self.text().map(Event::Paste),
                _ => None,
            };
            if let Some(meaning) = meaning {
                *event = meaning;
            }
        }
    }

    fn text(&mut self) -> Option<String> {
        self.0.as_mut()?.get_contents().ok().filter(|text| !text.is_empty())
    }

    pub fn take_copies(&mut self, output: &egui::PlatformOutput) {
        for command in &output.commands {
            if let (OutputCommand::CopyText(text), Some(clipboard)) = (command, &mut self.0) {
                let _ = clipboard.set_contents(text.clone());
            }
        }
    }
}
