//! Sets of pitches, and the scale that a melody walks on.

use rorschach_core::{Mode, keys_in};

/// MIDI notes as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pitches(pub u128);

impl Pitches {
    #[must_use]
    pub fn with(self, pitch: i32) -> Self {
        Self(self.0 | 1 << (pitch & 127))
    }

    #[must_use]
    pub fn without(self, pitch: i32) -> Self {
        Self(self.0 & !(1 << (pitch & 127)))
    }

    pub fn has(self, pitch: i32) -> bool {
        self.0 >> (pitch & 127) & 1 == 1
    }

    /// Whether the note is there in any octave.
    pub fn has_class(self, pitch: i32) -> bool {
        const EVERY_C: u128 = 0x0100_1001_0010_0100_1001_0010_0100_1001;
        self.0 & EVERY_C << pitch.rem_euclid(12) != 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Lowest first.
    pub fn iter(self) -> impl Iterator<Item = i32> {
        keys_in(self.0).map(i32::from)
    }

    /// Semitones from a pitch to the nearest one here.
    pub fn distance(self, pitch: i32) -> u32 {
        (self.0 >> pitch).trailing_zeros().min((self.0 << (127 - pitch)).leading_zeros())
    }

    /// How many pairs lie exactly this far apart.
    pub fn intervals(self, semitones: u32) -> u32 {
        (self.0 & self.0 >> semitones).count_ones()
    }

    /// The nearest pitch that belongs to this chord in any octave; the lower one of two.
    pub fn nearest_tone(self, pitch: i32) -> i32 {
        let around = (0..=6).flat_map(|distance| [pitch - distance, pitch + distance]);
        around.into_iter().find(|&near| self.has_class(near)).unwrap_or(pitch)
    }
}

/// The one pitch of a class in the octave that starts at `floor`.
pub(crate) fn above(floor: i32, class: i32) -> i32 {
    floor + (class - floor).rem_euclid(12)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    pub root: i32,
    pub mode: Mode,
}

impl Scale {
    pub fn degrees(self) -> i32 {
        self.mode.scale().len() as i32
    }

    pub fn has(self, pitch: i32) -> bool {
        self.mode.scale().contains(&((pitch - self.root).rem_euclid(12) as u8))
    }

    /// Degrees count up from the root in MIDI's lowest octave.
    pub fn pitch(self, degree: i32) -> i32 {
        let step = self.mode.scale()[degree.rem_euclid(self.degrees()) as usize];
        self.root + 12 * degree.div_euclid(self.degrees()) + i32::from(step)
    }

    /// The degree at or just under a pitch.
    pub fn degree(self, pitch: i32) -> i32 {
        let (octave, class) =
            ((pitch - self.root).div_euclid(12), (pitch - self.root).rem_euclid(12));
        let reached = self.mode.scale().iter().filter(|&&step| i32::from(step) <= class).count();
        octave * self.degrees() + reached as i32 - 1
    }
}
