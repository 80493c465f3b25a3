use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::mix_seeds;

/// An organism's id: any text, standing for one 64-bit seed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Id(String);

impl Id {
    /// Composes the text (NFC), since file systems disagree on how they store an accent.
    pub fn new(text: &str) -> Self {
        Self(text.nfc().collect())
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// Digits that fit 64 bits are that number. Anything else is folded, the same way for ever.
    pub fn seed(&self) -> u64 {
        let digits_only = self.0.bytes().all(|byte| byte.is_ascii_digit());
        match self.0.parse() {
            Ok(number) if digits_only => number,
            _ => self.0.bytes().fold(FOLD_START, |seed, byte| mix_seeds(seed, byte.into())),
        }
    }
}

const FOLD_START: u64 = u64::from_be_bytes(*b"ink blot");

impl From<u64> for Id {
    fn from(number: u64) -> Self {
        Self(number.to_string())
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}
