//! What to draw, in terms that need no knowledge of dialects.

use crate::Code;
use crate::evaluate::{Number, evaluate};
use crate::token::lex;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub programs: Vec<Program>,
    /// In the order of drawing. The last one, and no other, draws the picture itself.
    pub passes: Vec<Pass>,
    pub buffers: Vec<Buffer>,
    /// Whether something is read before it is written, so that each frame depends on the last.
    pub feeds_back: bool,
}

/// Desktop GLSL, drawn as a strip of four vertices with no attributes.
#[derive(Clone, Debug)]
pub struct Program {
    pub vertex: Code,
    pub fragment: Code,
    /// By the name of the uniform.
    pub feeds: Vec<(String, Feed)>,
    pub channels: Vec<(String, Channel)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pass {
    pub program: usize,
    /// The index of a buffer.
    pub target: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Buffer {
    pub width: Extent,
    pub height: Extent,
    /// 32-bit floats where true, and otherwise bytes.
    pub is_float: bool,
    /// Whether it is cleared before each frame.
    pub is_temporary: bool,
}

/// One side of a buffer: the picture's own, or a formula in `WIDTH` and `HEIGHT`.
#[derive(Clone, Debug, Default)]
pub struct Extent(pub(crate) Option<String>);

impl Extent {
    /// `None` where the side is the picture's own.
    pub fn pixels(&self, [width, height]: [u32; 2]) -> Option<u32> {
        let tokens = lex(self.0.as_deref()?, 0).tokens;
        let named = |index: usize| match tokens[index].text {
            "WIDTH" => Some(Number::float(width.into())),
            "HEIGHT" => Some(Number::float(height.into())),
            _ => None,
        };
        evaluate(&tokens, &named).map(|number| (number.value as u32).max(1))
    }
}

/// A value for a uniform. It is cut or converted to whatever type the shader declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    Time,
    Delta,
    /// The same, but 0 in the first frame.
    SinceLastFrame,
    Frame,
    FrameRate,
    Date,
    SampleRate,
    /// The size of the pass, then 1.
    Resolution,
    /// The width and height of a surface that is one unit high.
    SurfaceSize,
    PassIndex,
    /// From 0 to 1 and back, as a host plays a transition.
    Sweep,
    /// From 0 to 1 across the picture.
    MouseUnit,
    MousePixels,
    /// In pixels: where the pointer was last dragged to, then where that drag began.
    MouseDrag,
    /// The sizes of `iChannel0` to `iChannel3`.
    ChannelSizes,
    /// The size of the program's channel with this index.
    SizeOf(usize),
    Level,
    Levels,
    Genes,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A key of `Sources::images`.
    Image(String),
    Buffer(usize),
    /// Stands in for a table of random numbers.
    Grain,
    /// Stands in for a photograph. Each number gives another.
    Clouds(usize),
    /// All zero, as a keyboard is while nobody types.
    Blank,
    /// Two rows: the spectrum under the waveform.
    Sound,
    Waveform,
    /// Magnitudes in linear units, as they are, smoothed, and summed over time.
    Spectrum,
    SmoothedSpectrum,
    SummedSpectrum,
    /// Integer images that a pass writes anywhere in, and those that it wrote one frame earlier.
    Scratch,
    LastScratch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    Nearest,
    Linear,
    Mipmap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    Clamp,
    Repeat,
    Mirror,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Channel {
    pub source: Source,
    pub filter: Filter,
    pub wrap: Wrap,
    /// Whether an image's top row is at the top, where `y` is 1.
    pub is_upright: bool,
    /// The most columns that sound may have. Neighbours are averaged to fit.
    pub columns: Option<u32>,
}

impl From<Source> for Channel {
    fn from(source: Source) -> Self {
        let (filter, wrap) = match source {
            Source::Image(_) | Source::Grain | Source::Clouds(_) => (Filter::Mipmap, Wrap::Repeat),
            Source::Spectrum | Source::SmoothedSpectrum | Source::SummedSpectrum => {
                (Filter::Linear, Wrap::Repeat)
            }
            _ => (Filter::Linear, Wrap::Clamp),
        };
        Self { source, filter, wrap, is_upright: true, columns: None }
    }
}

impl Channel {
    /// Takes a filter or a wrap by the name that Shadertoy or OpenGL gives it.
    pub(crate) fn adopt(&mut self, name: &str) {
        match name.to_ascii_lowercase().as_str() {
            "nearest" => self.filter = Filter::Nearest,
            "linear" => self.filter = Filter::Linear,
            "clamp" => self.wrap = Wrap::Clamp,
            "repeat" => self.wrap = Wrap::Repeat,
            "mirror" => self.wrap = Wrap::Mirror,
            other if other.contains("mipmap") => self.filter = Filter::Mipmap,
            _ => {}
        }
    }
}
