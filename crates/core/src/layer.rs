#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    Drone,
    Pad,
    Melody,
    Tick,
    Blip,
    Thump,
}

impl Layer {
    pub const ALL: [Self; 6] =
        [Self::Drone, Self::Pad, Self::Melody, Self::Tick, Self::Blip, Self::Thump];

    pub fn name(self) -> &'static str {
        Stem::NAMES[self as usize]
    }

    /// The MIDI channel of its notes, counted from 0.
    pub fn midi_channel(self) -> u8 {
        self as u8
    }
}

/// The eight parts that sum to the mix: the six layers in their order, then these two.
pub struct Stem;

impl Stem {
    pub const ECHO: usize = 6;
    pub const REVERB: usize = 7;
    pub const COUNT: usize = 8;
    pub const NAMES: [&str; Self::COUNT] =
        ["drone", "pad", "melody", "tick", "blip", "thump", "echo", "reverb"];
}
