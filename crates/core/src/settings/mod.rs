//! The user's settings.

mod table;
mod text;

pub use table::{Change, Definition, Kind, Setting};
pub use text::SettingError;

use crate::{Layer, Mode};

/// What makes the piece play inside a host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Run {
    Transport,
    Free,
    Keys,
}

/// A value for every [`Setting`], each always inside its range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings([f32; Setting::COUNT]);

impl Default for Settings {
    fn default() -> Self {
        Self(Setting::ALL.map(|setting| setting.definition().default))
    }
}

impl Settings {
    pub fn get(&self, setting: Setting) -> f32 {
        self.0[setting as usize]
    }

    /// Stores the nearest allowed value, or the default for a NaN.
    pub fn set(&mut self, setting: Setting, value: f32) {
        let Definition { kind, default, .. } = *setting.definition();
        self.0[setting as usize] = if value.is_nan() { default } else { kind.conform(value) };
    }

    #[must_use]
    pub fn with(mut self, setting: Setting, value: f32) -> Self {
        self.set(setting, value);
        self
    }

    /// Sets one value from the words that a user typed.
    pub fn set_text(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        let setting = Setting::named(name.trim())?;
        self.set(setting, setting.parse(value)?);
        Ok(())
    }

    /// The settings that are not at their defaults.
    pub fn changed(&self) -> impl Iterator<Item = (Setting, f32)> {
        let values = Setting::ALL.into_iter().zip(self.0);
        values.filter(|(setting, value)| *value != setting.definition().default)
    }

    /// Whether any setting that changes in this way differs between the two.
    pub fn differ_in(&self, other: &Self, change: Change) -> bool {
        let differs = |setting: &Setting| self.get(*setting) != other.get(*setting);
        Setting::ALL
            .into_iter()
            .filter(differs)
            .any(|setting| setting.definition().change == change)
    }

    /// The pitch class that replaces the organism's root.
    pub fn key(&self) -> Option<u8> {
        (self.get(Setting::Key) as u8).checked_sub(1)
    }

    pub fn mode(&self) -> Option<Mode> {
        Mode::ALL.get((self.get(Setting::Mode) as usize).checked_sub(1)?).copied()
    }

    /// Beats a minute, where they replace the organism's own.
    pub fn tempo(&self) -> Option<f64> {
        let hundredths = (f64::from(self.get(Setting::Tempo)) * 100.0).round();
        (hundredths > 0.0).then_some(hundredths / 100.0)
    }

    pub fn run(&self) -> Run {
        [Run::Transport, Run::Free, Run::Keys][(self.get(Setting::Run) as usize).min(2)]
    }

    pub fn follows_host_tempo(&self) -> bool {
        self.get(Setting::Sync) == 0.0
    }

    /// Beats of the piece for each quarter note of the host.
    pub fn pace(&self) -> f64 {
        f64::from(1 << self.get(Setting::Pace) as u32) / 4.0
    }

    /// Seconds after which shader time wraps.
    pub fn period(&self) -> Option<f32> {
        Some(self.get(Setting::Period)).filter(|&seconds| seconds > 0.0)
    }

    /// A fader as a factor.
    pub fn gain(&self, fader: Setting) -> f32 {
        let decibels = self.get(fader);
        let is_silent = decibels <= fader.definition().kind.range().0;
        if is_silent { 0.0 } else { libm::exp10f(decibels / 20.0) }
    }

    /// A layer's fader and mute as one factor.
    pub fn layer_gain(&self, layer: Layer) -> f32 {
        self.gain(Setting::level_of(layer)) * (1.0 - self.get(Setting::mute_of(layer)))
    }
}
