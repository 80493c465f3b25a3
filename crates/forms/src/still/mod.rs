//! A form at rest, in ink on paper, as pixels or vectors. It needs no OpenGL.

mod isolines;
mod relief;
mod svg;

use image::codecs::png::{CompressionType, FilterType};
use image::{Rgb, RgbImage};
use kurbo::{Affine, Size};
use relief::Relief;

use crate::Form;
use crate::picture::lines::Lines;
use crate::picture::plate::{Plate, fit};
use crate::picture::png;

type Colour = [u8; 3];

const PAPER: Colour = [0xf4, 0xf0, 0xe4];
/// The trunk, its branches, and all that grows from those.
const GREENS: [Colour; 3] = [[0x25, 0x4c, 0x39], [0x4c, 0x78, 0x41], [0x90, 0xa8, 0x58]];
/// A curve, the arms of its circles, and their rims.
const INKS: [Colour; 3] = [[0x1f, 0x2f, 0x55], [0xc2, 0x5b, 0x3a], [0xb9, 0xb4, 0xa6]];
const RAMP: [Colour; 5] =
    [PAPER, [0xe6, 0xc0, 0x7e], [0xc2, 0x5b, 0x3a], [0x3f, 0x4a, 0x78], [0x12, 0x18, 0x2e]];

/// What a draft may spend: pixels, and steps of an escape set's orbits if none escapes.
const DRAFT_PIXELS: f64 = 20_000.0;
const DRAFT_STEPS: f64 = 4e6;

#[derive(Clone, Copy)]
enum Subject<'a> {
    Lines(Lines<'a>, [Colour; 3]),
    Relief(Relief<'a>),
}

pub struct Still<'a> {
    subject: Subject<'a>,
    size: [u32; 2],
}

impl Form {
    /// The form fitted to a picture of this width and height.
    pub fn still(&self, size: [u32; 2]) -> Still<'_> {
        let subject = match self {
            Self::Plant(plant) => Subject::Lines(Lines::Plant(plant), GREENS),
            Self::Trail(trail) => Subject::Lines(Lines::Trail(trail), INKS),
            Self::Chain(chain) => Subject::Lines(Lines::Diagram(chain), INKS),
            Self::Escape(set) => Subject::Relief(Relief::Escape(set)),
            Self::Reacted(reacted) => Subject::Relief(Relief::of_field(&reacted.field)),
        };
        Still { subject, size: size.map(|side| side.max(1)) }
    }

    /// `size`, or as much less as lets a sketch keep up with a slider.
    pub fn draft_size(&self, size: [u32; 2]) -> [u32; 2] {
        let most_pixels = match self {
            Self::Escape(set) => DRAFT_PIXELS.min(DRAFT_STEPS / f64::from(set.view.iterations)),
            Self::Reacted(_) => DRAFT_PIXELS,
            // Lines cost by their number, and would only blur.
            Self::Plant(_) | Self::Trail(_) | Self::Chain(_) => return size,
        };
        let scale = (most_pixels / (f64::from(size[0]) * f64::from(size[1]))).sqrt().min(1.0);
        size.map(|side| (f64::from(side) * scale).ceil() as u32)
    }
}

impl Still<'_> {
    pub fn png(&self) -> Vec<u8> {
        png(&self.image(2).into(), CompressionType::Default, FilterType::Adaptive)
    }

    /// Red, green and blue from the top row down, with no more care than a preview needs.
    pub fn sketch(&self) -> Vec<u8> {
        self.image(1).into_raw()
    }

    /// A relief is sampled `samples` times each way in a pixel. Lines are smooth without that.
    fn image(&self, samples: u32) -> RgbImage {
        let [width, height] = self.size;
        match self.subject {
            Subject::Lines(lines, inks) => {
                let plate = Plate::draw(lines, self.place(lines), self.size, self.pen(), 1.0);
                RgbImage::from_fn(width, height, |x, y| {
                    let texel = plate.texels[(y * width + x) as usize];
                    let cover = (0.5 - texel.edge).clamp(0.0, 1.0);
                    Rgb(blend(PAPER, inks[usize::from(texel.tone)], cover.into()))
                })
            }
            Subject::Relief(relief) => RgbImage::from_fn(width, height, |x, y| {
                let within = |sample: u32| (f64::from(sample) + 0.5) / f64::from(samples);
                let mut sum = [0; 3];
                for sample in 0..samples * samples {
                    let at = [
                        f64::from(x) + within(sample % samples),
                        f64::from(y) + within(sample / samples),
                    ];
                    let colour = ramp(relief.at(at, self.size.map(f64::from)));
                    sum = [0, 1, 2].map(|channel| sum[channel] + u32::from(colour[channel]));
                }
                Rgb(sum.map(|channel| (channel / (samples * samples)) as u8))
            }),
        }
    }

    fn shorter_side(&self) -> f64 {
        self.size[0].min(self.size[1]).into()
    }

    fn place(&self, lines: Lines) -> Affine {
        let room = Size::new(self.size[0].into(), self.size[1].into());
        fit(lines.bounds(), room, 0.06 * self.shorter_side())
    }

    /// A small picture gets a bolder pen, or its finest twigs would vanish.
    fn pen(&self) -> f64 {
        (self.shorter_side() / 1000.0).max(0.5)
    }
}

fn blend(from: Colour, to: Colour, along: f64) -> Colour {
    [0, 1, 2].map(|channel| {
        let (from, to) = (f64::from(from[channel]), f64::from(to[channel]));
        (from + along * (to - from) + 0.5) as u8
    })
}

fn ramp(height: f64) -> Colour {
    let along = height * (RAMP.len() - 1) as f64;
    let lower = (along as usize).min(RAMP.len() - 2);
    blend(RAMP[lower], RAMP[lower + 1], along - lower as f64)
}
