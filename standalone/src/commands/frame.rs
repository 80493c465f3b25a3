use std::path::PathBuf;

use anyhow::Context;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use rorschach_core::Levels;
use rorschach_organism::{WholeFile, ending};
use rorschach_visual::{Headless, Moment, Picture, STEPS_PER_SECOND, Size, Status};

use crate::interrupt::Interrupted;
use crate::organism_args::OrganismArgs;
use crate::progress::Progress;
use crate::usage::Usage;
use crate::{output, time};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  rorschach frame waves.glsl --time 3.5 --size 1920x1080 -o waves.png
  rorschach frame waves.glsl --levels 1,1,1,1 -o loud.png")]
pub struct Args {
    #[command(flatten)]
    organism: OrganismArgs,

    /// The time that the shader is given, which is not wrapped
    #[arg(long, value_name = "T", default_value = "0", value_parser = time::seconds)]
    #[arg(allow_negative_numbers = true)]
    time: f64,

    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,

    /// How loud the sound is taken to be, each from 0 to 1
    #[arg(long, value_name = "LEVEL,BASS,MID,HIGH", default_value = "0,0,0,0")]
    #[arg(value_parser = levels, allow_hyphen_values = true)]
    levels: Levels,

    /// Draw the code as it was written, with no alleles
    #[arg(long)]
    pristine: bool,

    /// The picture to write
    #[arg(short, long, value_name = "F.png")]
    output: PathBuf,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let path = &args.output;
    if ending(path) != "png" {
        anyhow::bail!(Usage(format!("{}: a frame's name must end in .png", path.display())));
    }
    let organism = args.organism.load()?;
    let shader = organism.shader().ok_or_else(|| {
        Usage::new("a bare id has no picture; name a shader file, a preset or a built-in")
    })?;
    let mut file = WholeFile::create(path, args.force)?;
    let headless = Headless::new()?;
    let gl = headless.gl();
    let mut picture = Picture::build(gl, shader, organism.id().seed(), !args.pristine)?;
    output::notices(&organism);
    if picture.status() == Status::Pristine {
        output::tell("note: it builds only without alleles, so the levels do not bend it");
    }

    let moment = Moment { period: None, ..Moment::new(args.time, args.levels, &organism.settings) };
    if picture.feeds_back() {
        let progress = Progress::new("Running from zero");
        let steps = (args.time * STEPS_PER_SECOND).round() as u64;
        for step in (0..steps).step_by(moment.max_steps as usize) {
            picture.draw(
                gl,
                &Moment { time: step as f64 / STEPS_PER_SECOND, ..moment },
                args.size.0,
            );
            if progress.set(step as f64 / steps as f64).is_break() {
                anyhow::bail!(Interrupted);
            }
        }
    }
    picture.draw(gl, &moment, args.size.0);

    let pixels = picture.read_pixels(gl);
    let rgb: Vec<u8> = pixels.as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let [width, height] = args.size.0;
    PngEncoder::new(&mut file)
        .write_image(&rgb, width, height, ExtendedColorType::Rgb8)
        .with_context(|| path.display().to_string())?;
    file.commit()?;
    output::tell(format_args!("Wrote {} ({})", path.display(), args.size));
    Ok(())
}

fn levels(text: &str) -> Result<Levels, &'static str> {
    let level = |part: &str| part.trim().parse().ok().filter(|level| (0.0..=1.0).contains(level));
    let parts: Option<Vec<f32>> = text.split(',').map(level).collect();
    let four = parts.and_then(|parts| parts.try_into().ok());
    four.map(Levels).ok_or("give four numbers from 0 to 1, such as 0.5,0.8,0.3,0")
}
