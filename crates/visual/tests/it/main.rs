mod building;
mod channels;
mod dialects;
mod memory;
mod modulation;

use rorschach_shader::{ReadFile, Shader, Sources};
use rorschach_visual::{BuildError, Headless, Moment, Picture};

const SIZE: [u32; 2] = [8, 4];

/// A built shader with a context of its own.
struct Easel {
    picture: Picture,
    headless: Headless,
}

impl Easel {
    fn build(sources: Sources, instrument: bool) -> Result<Self, BuildError> {
        let headless = Headless::new()?;
        let picture =
            Picture::build(headless.gl(), &Shader::read(sources).unwrap(), 1, instrument)?;
        Ok(Self { picture, headless })
    }

    fn new(text: &str) -> Self {
        let built = Self::build(Sources::from_text("a.glsl", text), true);
        built.unwrap_or_else(|error| panic!("{error}\n{text}"))
    }

    fn draw_sized(&mut self, moment: &Moment, size: [u32; 2]) -> Vec<[u8; 4]> {
        self.picture.draw(self.headless.gl(), moment, size);
        self.picture.read_pixels(self.headless.gl()).as_chunks().0.to_vec()
    }

    /// The top left pixel.
    fn corner(&mut self, moment: &Moment) -> [u8; 4] {
        self.draw_sized(moment, SIZE)[0]
    }
}

fn at(time: f64) -> Moment<'static> {
    Moment { time, ..Moment::default() }
}

fn toy(body: &str) -> String {
    format!("void mainImage(out vec4 c, vec2 p) {{ {body} }}")
}

/// Within rounding, and opaque.
#[track_caller]
fn assert_colour(pixel: [u8; 4], expected: [f64; 3], what: &str) {
    let is_near =
        pixel.iter().zip(expected).all(|(&got, want)| (f64::from(got) - 255.0 * want).abs() < 1.5);
    assert!(is_near && pixel[3] == 255, "{pixel:?} is not {expected:?}\n{what}");
}

fn gather(name: &str, text: &str, read: ReadFile) -> Sources {
    Shader::gather(name, text, read).unwrap().sources().clone()
}
