//! The settings file.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use rorschach_organism::WholeFile;
use serde::{Deserialize, Serialize};

use super::{Home, StoreError, read_text};
use crate::Wiring;

const FILE: &str = "settings.toml";
const FORMAT: i64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SoundPreference {
    #[default]
    On,
    Off,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub rorschach_sound: SoundPreference,
    pub audio_device: Option<String>,
    pub midi_input: Option<String>,
    /// Draws every pixel, however slowly.
    pub full_resolution: bool,
    /// The app's window, in points.
    pub window: Option<[u16; 2]>,
    /// The file behind the organism that the app played last.
    pub last_file: Option<PathBuf>,
    /// Shown in the gallery.
    pub folders: Vec<PathBuf>,
    /// Keys that mean nothing here are kept, since a typing slip is no reason to lose a line.
    #[serde(flatten)]
    others: toml::Table,
}

impl Preferences {
    /// A damaged file is set aside, so the next call gives the defaults.
    pub fn load(home: &Home) -> Result<Self, StoreError> {
        let path = home.0.join(FILE);
        let Some(text) = read_text(&path)? else { return Ok(Self::default()) };
        let damaged = |error: toml::de::Error| StoreError::set_aside(&path, error.message());
        let mut table: toml::Table = text.parse().map_err(damaged)?;
        match table.remove("format").map_or(Some(FORMAT), |format| format.as_integer()) {
            Some(FORMAT) => table.try_into().map_err(damaged),
            Some(format) if format > FORMAT => Err(StoreError::Newer { path, format }),
            _ => Err(StoreError::set_aside(&path, "its format is not a known number")),
        }
    }

    /// Changes the file as it is now, so that two open windows keep each other's changes.
    pub fn update(home: &Home, change: impl FnOnce(&mut Self)) -> Result<(), StoreError> {
        let path = home.0.join(FILE);
        let turn = home.prepare("settings.lock").and_then(File::create);
        let turn = turn.map_err(StoreError::at(&path))?;
        // A file system without locks still gets a whole file.
        let _ = turn.lock();
        let (before, damage) = match Self::load(home) {
            Err(damage @ StoreError::Damaged { .. }) => (Self::default(), Err(damage)),
            loaded => (loaded?, Ok(())),
        };
        let mut after = before.clone();
        change(&mut after);
        if after != before || !path.exists() {
            let text = toml::to_string(&after).map_err(io::Error::other);
            text.map(|text| format!("format = {FORMAT}\n{text}"))
                .and_then(|text| WholeFile::save(&path, true, text.as_bytes()))
                .map_err(StoreError::at(&path))?;
        }
        damage
    }

    pub fn wiring(&self, sound: bool) -> Wiring {
        let named = |name: &Option<String>| name.clone().filter(|name| !name.trim().is_empty());
        Wiring {
            sound,
            audio_device: named(&self.audio_device),
            midi_input: named(&self.midi_input),
        }
    }
}
