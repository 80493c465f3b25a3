//! The value of each uniform in one pass of one frame.

use std::f64::consts::PI;

use rorschach_core::Band;
use rorschach_shader::{Allele, Feed};

use crate::{Moment, Mouse, STEPS_PER_SECOND};

/// Room for the longest array that is fed.
pub type Values = [f32; 64];

/// The date never changes, and its clock shows shader time, so that a film can be made again.
const DATE: [f32; 3] = [2000.0, 1.0, 1.0];
/// There and back twice in the usual period.
const SWEEP_SECONDS: f64 = 10.0;
const SAMPLE_RATE: f32 = 48_000.0;

/// Shadertoy's mouse, which moves only while the button is held.
#[derive(Clone, Copy, Default)]
pub struct Drag {
    to: [f32; 2],
    from: [f32; 2],
    is_held: bool,
    is_new: bool,
}

impl Drag {
    pub fn follow(&mut self, mouse: Mouse) {
        self.is_new = !self.is_held && mouse.pressed_at.is_some();
        self.is_held = mouse.pressed_at.is_some();
        if let Some(from) = mouse.pressed_at {
            (self.from, self.to) = (from, mouse.position);
        }
    }
}

pub struct Feeds<'a> {
    pub moment: &'a Moment<'a>,
    pub alleles: &'a [Allele],
    pub drag: Drag,
    pub time: f64,
    pub frame: u64,
    pub pass: usize,
    pub size: [u32; 2],
    /// The name and size of each of the program's channels.
    pub channels: &'a [(&'a str, [u32; 2])],
}

impl Feeds<'_> {
    pub fn values(&self, feed: Feed) -> Values {
        let [width, height] = self.size.map(|side| side as f32);
        let [x, y] = self.moment.mouse.position;
        let size = |[width, height]: [u32; 2]| [width as f32, height as f32, 1.0];
        let sign = |is_positive: bool| if is_positive { 1.0 } else { -1.0 };
        let Drag { to, from, is_held, is_new } = self.drag;
        match feed {
            Feed::Time => padded(&[], self.time as f32),
            Feed::SinceLastFrame if self.frame == 0 => padded(&[], 0.0),
            Feed::Delta | Feed::SinceLastFrame => padded(&[], STEPS_PER_SECOND.recip() as f32),
            Feed::Frame => padded(&[], self.frame as f32),
            Feed::FrameRate => padded(&[], STEPS_PER_SECOND as f32),
            Feed::SampleRate => padded(&[], SAMPLE_RATE),
            Feed::PassIndex => padded(&[], self.pass as f32),
            Feed::Sweep => padded(&[], (self.time * PI / SWEEP_SECONDS).sin().powi(2) as f32),
            Feed::Level => padded(&[], self.moment.levels.get(Band::Level)),
            Feed::Levels => padded(&self.moment.levels.0, 0.0),
            Feed::Date => padded(&DATE, self.time as f32),
            Feed::Resolution => padded(&[width, height], 1.0),
            Feed::SurfaceSize => padded(&[width / height], 1.0),
            Feed::MouseUnit => padded(&[x, y], 0.0),
            Feed::MousePixels => padded(&[x * width, y * height], 0.0),
            Feed::MouseDrag => {
                let click = [from[0] * width * sign(is_held), from[1] * height * sign(is_new)];
                padded([[to[0] * width, to[1] * height], click].as_flattened(), 0.0)
            }
            Feed::SizeOf(channel) => padded(&size(self.channels[channel].1), 1.0),
            Feed::ChannelSizes => {
                let sizes = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"].map(|wanted| {
                    let found = self.channels.iter().find(|(name, _)| *name == wanted);
                    size(found.map_or(self.size, |&(_, size)| size))
                });
                padded(sizes.as_flattened(), 1.0)
            }
            Feed::Genes => std::array::from_fn(|index| {
                self.alleles.get(index).map_or(1.0, |allele| self.moment.gene(allele))
            }),
        }
    }
}

fn padded(first: &[f32], rest: f32) -> Values {
    std::array::from_fn(|index| first.get(index).copied().unwrap_or(rest))
}
