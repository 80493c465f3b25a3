//! Settings as people type and read them.

use super::{Kind, Setting};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    #[error("there is no setting called {0:?}; the settings are {names}", names = Setting::ALL.map(Setting::name).join(", "))]
    Unknown(String),
    #[error("{} cannot be {text:?}; it takes {}", setting.name(), setting.accepts())]
    Value { setting: Setting, text: String },
}

/// Lower case without separators, so that `Start bar`, `start_bar` and `start-bar` are one word.
fn plain(text: &str) -> String {
    text.to_lowercase().replace([' ', '-', '_'], "")
}

/// A number with or without its unit, and with the minus and decimal signs of any keyboard.
fn number(text: &str, unit: &str) -> Option<f32> {
    let text = text.to_lowercase().replace('\u{2212}', "-").replace(',', ".");
    let digits = text.strip_suffix(&unit.to_lowercase()).unwrap_or(&text);
    digits.trim().parse().ok().filter(|value: &f32| !value.is_nan())
}

/// A note name in any spelling, as a pitch class.
fn pitch_class(text: &str) -> Option<i32> {
    let text = plain(text);
    let mut letters = text.chars();
    let natural = "c d ef g a b".find(letters.next()?)? as i32;
    let shift = match letters.as_str() {
        "" => 0,
        "#" | "\u{266f}" | "sharp" => 1,
        "b" | "\u{266d}" | "flat" => -1,
        _ => return None,
    };
    Some((natural + shift).rem_euclid(12))
}

impl Setting {
    pub fn named(name: &str) -> Result<Self, SettingError> {
        let wanted = plain(name);
        let is_wanted = |setting: &Self| {
            plain(setting.name()) == wanted || plain(setting.definition().label) == wanted
        };
        Self::ALL.into_iter().find(is_wanted).ok_or_else(|| SettingError::Unknown(name.into()))
    }

    /// Reads a value, refusing one outside the range.
    pub fn parse(self, text: &str) -> Result<f32, SettingError> {
        let kind = self.definition().kind;
        let value = self.read(text.trim()).map(|value| kind.conform(value));
        value.ok_or_else(|| SettingError::Value { setting: self, text: text.into() })
    }

    fn read(self, text: &str) -> Option<f32> {
        let word = plain(text);
        match self.definition().kind {
            Kind::Fraction => {
                let value = number(text, "%")?;
                let is_percent = text.ends_with('%') || value >= 2.0;
                Some(if is_percent { value / 100.0 } else { value })
                    .filter(|v| (0.0..=1.0).contains(v))
            }
            Kind::Gain { min, .. } if word == "off" => Some(min),
            Kind::Gain { max, .. } => number(text, "dB").filter(|&value| value <= max),
            Kind::Number { zero: Some(zero), .. } if word == zero || word == "off" => Some(0.0),
            // In a count a comma or a point can only be a separator of thousands, or a mistake.
            Kind::Number { whole: true, .. } if text.contains(',') || text.ends_with(".000") => {
                None
            }
            Kind::Number { min, max, whole, unit, zero } => number(text, unit)
                .filter(|value| !whole || value.fract() == 0.0)
                .filter(|value| (min..=max).contains(value) || (zero.is_some() && *value == 0.0)),
            Kind::Switch => match word.as_str() {
                "on" | "true" | "yes" | "1" => Some(1.0),
                "off" | "false" | "no" | "0" => Some(0.0),
                _ => None,
            },
            Kind::Choice(names) => {
                let name = match (self, word.as_str()) {
                    (Self::Key, _) if word != "own" => {
                        return Some(pitch_class(text)? as f32 + 1.0);
                    }
                    (Self::Mode, "minor") => "aeolian",
                    (Self::Pace, _) if text.starts_with('-') => return None,
                    (Self::Pace, "0.25" | "0,25") => "1/4",
                    (Self::Pace, "0.5" | "0,5") => "1/2",
                    (_, word) => word,
                };
                names.iter().position(|choice| plain(choice) == name).map(|index| index as f32)
            }
        }
    }

    /// The value with its unit, as [`Self::parse`] reads it back.
    pub fn show(self, value: f32) -> String {
        let kind = self.definition().kind;
        let value = kind.conform(value);
        match kind {
            Kind::Fraction => format!("{}%", (value * 1000.0).round() / 10.0),
            Kind::Gain { min, .. } if value <= min => "-inf dB".into(),
            Kind::Gain { .. } => format!("{value} dB"),
            Kind::Number { zero: Some(word), .. } if value == 0.0 => word.into(),
            Kind::Number { unit, .. } => format!("{value} {unit}").trim_end().into(),
            Kind::Choice(names) => names[value as usize].into(),
            Kind::Switch => if value == 0.0 { "off" } else { "on" }.into(),
        }
    }

    /// The values that it takes, in words.
    pub fn accepts(self) -> String {
        match self.definition().kind {
            Kind::Fraction => "0 to 1, or 0% to 100%".into(),
            Kind::Gain { min, max } => format!("{min} (silent) to {max} dB"),
            Kind::Number { min, max, unit, zero, .. } => {
                let span = format!("{min} to {max} {unit}");
                let word = zero.map(|word| format!(", or {word}")).unwrap_or_default();
                format!("{}{word}", span.trim_end())
            }
            Kind::Choice(names) => names.join(", "),
            Kind::Switch => "on or off".into(),
        }
    }
}
