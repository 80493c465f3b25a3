/// One of the four measures of the sound that can drive an allele.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Band {
    Level,
    Bass,
    Mid,
    High,
}

impl Band {
    pub const ALL: [Self; 4] = [Self::Level, Self::Bass, Self::Mid, Self::High];

    pub fn name(self) -> &'static str {
        ["level", "bass", "mid", "high"][self as usize]
    }
}

/// The analyser's four smoothed levels, each from 0 to 1, in the order of [`Band::ALL`] and `u_audio`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Levels(pub [f32; 4]);

impl Levels {
    pub fn get(&self, band: Band) -> f32 {
        self.0[band as usize]
    }
}
