use std::fmt;
use std::str::FromStr;

/// A picture's width and height in pixels, written `1280x720`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub [u32; 2]);

impl Size {
    pub const LONGEST_SIDE: u32 = 8192;

    /// The nearest size that can be drawn.
    pub fn fit(sides: [u32; 2]) -> [u32; 2] {
        sides.map(|side| side.clamp(1, Self::LONGEST_SIDE))
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| {
            Some([width.trim().parse().ok()?, height.trim().parse().ok()?])
        });
        sides.filter(|&sides| sides == Self::fit(sides)).map(Self).ok_or_else(|| {
            format!("write WIDTHxHEIGHT, such as 1280x720, each from 1 to {}", Self::LONGEST_SIDE)
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.0[0], self.0[1])
    }
}
