use std::ops::Range;

use image::{Rgb, RgbImage};

/// A screenshot.
pub struct Screen(pub RgbImage);

impl Screen {
    /// Reads the X window dump in which Xvfb keeps its screen: a header of big-endian words, a
    /// colour table, then rows of blue, green, red and a spare byte.
    pub(super) fn from_xwd(dump: &[u8]) -> Self {
        let word = |place: usize| u32::from_be_bytes(dump.as_chunks().0[place]);
        let (width, height, stride) = (word(4), word(5), word(12));
        let pixels = &dump[(word(0) + 12 * word(19)) as usize..];
        Self(RgbImage::from_fn(width, height, |x, y| {
            let at = (y * stride + 4 * x) as usize;
            Rgb([pixels[at + 2], pixels[at + 1], pixels[at]])
        }))
    }

    /// The pixels of a region that pass the test.
    pub fn count(&self, xs: Range<u32>, ys: Range<u32>, test: impl Fn([u8; 3]) -> bool) -> usize {
        let places = ys.flat_map(|y| xs.clone().map(move |x| (x, y)));
        places.filter(|&(x, y)| test(self.0.get_pixel(x, y).0)).count()
    }

    /// The channel that stands out at a point: 0 for red, 1 for green, 2 for blue.
    pub fn hue(&self, [x, y]: [u32; 2]) -> Option<usize> {
        let pixel = self.0.get_pixel(x, y).0.map(u32::from);
        (0..3).find(|&channel| 2 * pixel[channel] > pixel.iter().sum::<u32>() + 60)
    }

    /// Whether the name in the bar is dimmed, as it is behind a sheet.
    pub fn has_sheet(&self) -> bool {
        self.count(40..140, 10..42, |pixel| pixel[0] > 150) == 0
    }

    /// Whether the middle of the Stage's picture is more than an empty panel, and the tabs are there.
    pub fn has_drawn(&self) -> bool {
        let is_light = |pixel: [u8; 3]| pixel.iter().any(|channel| *channel > 90);
        self.count(150..480, 10..42, is_light) > 200
            && self.count(100..700, 200..400, is_light) > 2000
    }
}
