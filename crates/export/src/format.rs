use std::path::Path;
use std::str::FromStr;

use crate::PlanError;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// RF64 once it passes 4 GiB.
    #[default]
    Wav,
    Flac,
    /// Vorbis.
    Ogg,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Wav, Self::Flac, Self::Ogg];

    pub fn extension(self) -> &'static str {
        ["wav", "flac", "ogg"][self as usize]
    }

    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Result<Self, PlanError> {
        let named = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
        named.ok_or_else(|| PlanError::Extension(path.into()))
    }
}

impl FromStr for Format {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |format: &Self| text.eq_ignore_ascii_case(format.extension());
        Self::ALL.into_iter().find(is_named).ok_or("the formats are wav, flac and ogg")
    }
}

/// The size of a stored sample. Ogg has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bits {
    /// Dithered.
    Int16 = 16,
    #[default]
    Int24 = 24,
    Float32 = 32,
}

impl Bits {
    /// The bytes of one stereo frame.
    pub(crate) fn frame_bytes(self) -> usize {
        self as usize / 4
    }
}

impl FromStr for Bits {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "16" => Ok(Self::Int16),
            "24" => Ok(Self::Int24),
            "32" => Ok(Self::Float32),
            _ => Err("a sample has 16, 24 or 32 (float) bits"),
        }
    }
}
