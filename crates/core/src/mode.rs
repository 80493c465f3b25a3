/// Pitch classes from C.
pub const KEY_NAMES: [&str; 12] = ["C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"];

/// The six scales, darkest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    Aeolian,
    MinorPentatonic,
    Dorian,
    Mixolydian,
    MajorPentatonic,
    Lydian,
}

impl Mode {
    pub const ALL: [Self; 6] = [
        Self::Aeolian,
        Self::MinorPentatonic,
        Self::Dorian,
        Self::Mixolydian,
        Self::MajorPentatonic,
        Self::Lydian,
    ];
    pub const NAMES: [&str; 6] =
        ["aeolian", "minor-pentatonic", "dorian", "mixolydian", "major-pentatonic", "lydian"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Semitones above the root.
    pub fn scale(self) -> &'static [u8] {
        match self {
            Self::Aeolian => &[0, 2, 3, 5, 7, 8, 10],
            Self::MinorPentatonic => &[0, 3, 5, 7, 10],
            Self::Dorian => &[0, 2, 3, 5, 7, 9, 10],
            Self::Mixolydian => &[0, 2, 4, 5, 7, 9, 10],
            Self::MajorPentatonic => &[0, 2, 4, 7, 9],
            Self::Lydian => &[0, 2, 4, 6, 7, 9, 11],
        }
    }
}
