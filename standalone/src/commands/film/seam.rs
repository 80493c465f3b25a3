//! Joins a loop: its last pictures dissolve into those that were drawn just before its first.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

pub struct Seam {
    pictures: u64,
    opening: u64,
    /// The opening's pictures. At 4K they would take gigabytes of memory.
    kept: File,
}

impl Seam {
    pub fn new(pictures: u64, opening: u64) -> io::Result<Self> {
        Ok(Self { pictures, opening, kept: tempfile::tempfile()? })
    }

    /// Takes each picture as it is drawn, and gives back those that are shown.
    pub fn join(&mut self, drawn: u64, mut pixels: Vec<u8>) -> io::Result<Option<Vec<u8>>> {
        if drawn < self.opening {
            self.kept.write_all(&pixels)?;
            return Ok(None);
        }
        if let Some(overrun) = drawn.checked_sub(self.pictures) {
            let mut opening = vec![0; pixels.len()];
            self.kept.seek(io::SeekFrom::Start(overrun * pixels.len() as u64))?;
            self.kept.read_exact(&mut opening)?;
            let along = (overrun + 1) as f32 / (self.opening + 1) as f32;
            let share = (256.0 * along * along * (3.0 - 2.0 * along)).round() as u16;
            for (pixel, opening) in pixels.iter_mut().zip(opening) {
                *pixel = ((u16::from(*pixel) * (256 - share) + u16::from(opening) * share + 128)
                    >> 8) as u8;
            }
        }
        Ok(Some(pixels))
    }
}
