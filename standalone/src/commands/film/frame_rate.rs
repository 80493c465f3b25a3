//! Pictures a second, as an exact fraction, so that no length of film drifts from its sound.

use std::fmt;
use std::str::FromStr;

use super::encoding::SOUND_RATE;

#[derive(Clone, Copy)]
pub struct FrameRate {
    pictures: u32,
    seconds: u32,
}

impl FrameRate {
    pub fn per_second(self) -> f64 {
        f64::from(self.pictures) / f64::from(self.seconds)
    }

    /// The frame of sound at which a picture comes on.
    pub fn frame_of(self, picture: u64) -> u64 {
        picture * u64::from(SOUND_RATE) * u64::from(self.seconds) / u64::from(self.pictures)
    }

    /// The pictures that it takes to cover this much sound, to within a frame of it.
    pub fn pictures_in(self, frames: u64) -> u64 {
        let last = frames.saturating_sub(2) * u64::from(self.pictures);
        last / (u64::from(SOUND_RATE) * u64::from(self.seconds)) + 1
    }
}

impl FromStr for FrameRate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let decimal = || {
            let rate: f64 = text.trim().parse().ok()?;
            // 29.97 and its kin are how people write 30000/1001.
            let broadcast = [24, 30, 48, 60, 120].map(|whole| (whole * 1000, 1001));
            let is_meant =
                |(pictures, _): &(u32, u32)| (f64::from(*pictures) / 1001.0 - rate).abs() < 0.005;
            Some(
                broadcast
                    .into_iter()
                    .find(is_meant)
                    .unwrap_or(((rate * 1000.0).round() as u32, 1000)),
            )
        };
        let fraction = |(pictures, seconds): (&str, &str)| {
            Some((pictures.trim().parse().ok()?, seconds.trim().parse::<u16>().ok()?.into()))
        };
        (text.split_once('/').map_or_else(decimal, fraction))
            .map(|(pictures, seconds)| Self { pictures, seconds })
            .filter(|rate| (1.0..=240.0).contains(&rate.per_second()))
            .ok_or("give a frame rate from 1 to 240, such as 30, 29.97 or 24000/1001")
    }
}

impl fmt::Display for FrameRate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.pictures, self.seconds)
    }
}
