//! The flags of each kind of form, and the recipe that they spell.

use std::path::PathBuf;

use anyhow::Context;
use clap::builder::PossibleValuesParser;
use rorschach_forms::{
    Complex, Epicycles, Julia, Lsystem, Mandelbrot, Outline, Reaction, Shape, View, Walk,
};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  rorschach grow lsystem --name weed --generations 7 -o weed.toml
  rorschach grow lsystem --axiom X --rule 'X=F[+X][-X]FX' --rule F=FF --turn 25 -o fern.svg
  rorschach grow lsystem --name sprig --generations 12 --census")]
pub struct LsystemArgs {
    /// A classic grammar
    #[arg(long, ignore_case = true, required_unless_present = "axiom")]
    #[arg(conflicts_with_all = ["axiom", "rule"])]
    #[arg(value_parser = PossibleValuesParser::new(Lsystem::classics().map(|(name, _)| name)))]
    name: Option<String>,

    /// The string to start from
    #[arg(long, allow_hyphen_values = true)]
    axiom: Option<String>,

    /// What a symbol becomes, as X=F[+X] or X -> F[+X]; several for one symbol are a seeded choice
    #[arg(long, allow_hyphen_values = true)]
    rule: Vec<String>,

    /// How many times to rewrite [default: the classic's own, or 4]
    #[arg(long, value_name = "N")]
    generations: Option<u32>,

    /// How far + turns anticlockwise; may be negative [default: the classic's own, or 45]
    #[arg(long, alias = "angle", value_name = "DEGREES", value_parser = degrees, allow_hyphen_values = true)]
    turn: Option<f64>,

    /// The length of one step, for the width and height that are reported [default: 3]
    #[arg(long, value_name = "PX", value_parser = number, allow_hyphen_values = true)]
    segment: Option<f64>,

    /// The letters that draw [default: F, or every letter of a grammar that has no F]
    #[arg(long, value_name = "LETTERS")]
    draw: Option<String>,

    /// Count the characters and segments without growing them
    #[arg(long, conflicts_with = "output")]
    pub census: bool,
}

impl LsystemArgs {
    pub fn recipe(&self) -> Lsystem {
        let classic = self.name.as_deref().and_then(Lsystem::classic);
        let own = || Lsystem::new(self.axiom.as_deref().unwrap_or_default(), &self.rule);
        let usual = classic.unwrap_or_else(own);
        Lsystem {
            generations: self.generations.unwrap_or(usual.generations),
            turn: self.turn.unwrap_or(usual.turn),
            segment: self.segment.unwrap_or(usual.segment),
            draw: self.draw.clone(),
            ..usual
        }
    }
}

#[derive(clap::Args)]
pub struct WalkArgs {
    /// How long the walk runs
    #[arg(long, value_name = "N", default_value_t = Walk::default().steps)]
    steps: u32,

    /// How hard the noise steers
    #[arg(long, value_parser = number, allow_hyphen_values = true)]
    #[arg(default_value_t = Walk::default().amplitude)]
    amplitude: f64,

    /// How far one step moves through the noise
    #[arg(long, value_parser = number, allow_hyphen_values = true)]
    #[arg(default_value_t = Walk::default().frequency)]
    frequency: f64,
}

impl WalkArgs {
    pub fn recipe(&self) -> Walk {
        Walk { steps: self.steps, amplitude: self.amplitude, frequency: self.frequency }
    }
}

#[derive(clap::Args)]
pub struct ViewArgs {
    /// The middle of the picture [default: the whole set]
    #[arg(long, alias = "center", value_name = "X,Y")]
    #[arg(value_parser = point, allow_hyphen_values = true)]
    centre: Option<Complex>,

    /// How many times the picture is magnified [default: 1]
    #[arg(long, value_parser = number, allow_hyphen_values = true)]
    zoom: Option<f64>,

    /// The steps after which a point is taken to stay [default: 200]
    #[arg(long, value_name = "N")]
    iterations: Option<u32>,

    /// The point whose orbit gives the motif [default: the centre]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    orbit: Option<Complex>,
}

impl ViewArgs {
    pub fn mandelbrot(&self) -> Mandelbrot {
        Mandelbrot { view: self.over(Mandelbrot::default().view) }
    }

    fn over(&self, usual: View) -> View {
        View {
            centre: self.centre.unwrap_or(usual.centre),
            zoom: self.zoom.unwrap_or(usual.zoom),
            iterations: self.iterations.unwrap_or(usual.iterations),
            orbit: self.orbit,
        }
    }
}

#[derive(clap::Args)]
pub struct JuliaArgs {
    /// The constant that is added at each step [default: -0.8,0.156]
    #[arg(long, value_name = "RE,IM", value_parser = point, allow_hyphen_values = true)]
    c: Option<Complex>,

    #[command(flatten)]
    view: ViewArgs,
}

impl JuliaArgs {
    pub fn recipe(&self) -> Julia {
        let usual = Julia::default();
        Julia { c: self.c.unwrap_or(usual.c), view: self.view.over(usual.view) }
    }
}

#[derive(clap::Args)]
pub struct EpicyclesArgs {
    /// A built-in outline
    #[arg(long, ignore_case = true, default_value = "flower")]
    #[arg(value_parser = PossibleValuesParser::new(Shape::ALL.map(Shape::name)))]
    shape: String,

    /// A drawing, whose visible paths and shapes are joined into one outline
    #[arg(long, value_name = "F.svg", conflicts_with = "shape")]
    pub outline: Option<PathBuf>,

    /// Keep the frequencies from -H to H
    #[arg(long, value_name = "H", default_value_t = Epicycles::default().harmonics)]
    harmonics: u32,
}

impl EpicyclesArgs {
    pub fn recipe(&self) -> anyhow::Result<Epicycles> {
        let outline = match &self.outline {
            Some(path) => {
                Outline::from_svg_file(path).with_context(|| path.display().to_string())?
            }
            None => Outline::Shape(Shape::named(&self.shape).unwrap_or(Shape::Flower)),
        };
        Ok(Epicycles { harmonics: self.harmonics, outline })
    }
}

#[derive(clap::Args)]
pub struct ReactionArgs {
    /// A named pair of rates
    #[arg(long, ignore_case = true, default_value = "coral")]
    #[arg(value_parser = PossibleValuesParser::new(Reaction::patterns().map(|(name, _)| name)))]
    pattern: String,

    /// How fast u is supplied [default: the pattern's]
    #[arg(long, value_parser = number, allow_hyphen_values = true)]
    feed: Option<f64>,

    /// How much faster than that v is removed [default: the pattern's]
    #[arg(long, value_parser = number, allow_hyphen_values = true)]
    kill: Option<f64>,

    /// How long the reaction runs
    #[arg(long, value_name = "N", default_value_t = Reaction::default().steps)]
    steps: u32,

    /// Cells along each side
    #[arg(long, value_name = "N", default_value_t = Reaction::default().grid)]
    grid: u32,
}

impl ReactionArgs {
    pub fn recipe(&self) -> Reaction {
        let usual = Reaction::pattern(&self.pattern).unwrap_or_default();
        let (feed, kill) = (self.feed.unwrap_or(usual.feed), self.kill.unwrap_or(usual.kill));
        Reaction { feed, kill, steps: self.steps, grid: self.grid }
    }
}

/// Numbers pasted from a book have a typeset minus.
fn number(text: &str) -> Result<f64, &'static str> {
    text.trim().replace('−', "-").parse().map_err(|_| "write a number, with a point, such as 0.5")
}

fn degrees(text: &str) -> Result<f64, &'static str> {
    number(text.trim_end().trim_end_matches('°'))
}

fn point(text: &str) -> Result<Complex, &'static str> {
    let text = text.replace(char::is_whitespace, "").replace('−', "-");
    let text = text.trim_matches(['(', ')']);
    let parts = text.split_once(',').or_else(|| real_and_imaginary(text));
    let point = parts.and_then(|(x, y)| Some([number(x).ok()?, number(y).ok()?]));
    point.ok_or("write two numbers, as -0.8,0.156 or -0.8+0.156i")
}

/// Parts `a+bi` at the last sign that is not an exponent's.
fn real_and_imaginary(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_suffix('i')?;
    let mut signs = text.rmatch_indices(['+', '-']).map(|(at, _)| at);
    signs.find(|&at| !text[..at].ends_with(['e', 'E'])).map(|at| text.split_at(at))
}
