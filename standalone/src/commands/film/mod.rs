//! `film`: the sound is encoded first, then the pictures are drawn and encoded beside it.

mod encoding;
mod ffmpeg;
mod frame_rate;
mod listener;
mod seam;
mod studio;
mod timeline;

use std::path::PathBuf;

use anyhow::{bail, ensure};
use rorschach_export::{Bits, BouncePlan, Format};
use rorschach_organism::WholeFile;
use rorschach_visual::{Headless, Picture, Size};
use rorschach_voice::TakePlan;

use self::encoding::{Container, SOUND_RATE};
use self::frame_rate::FrameRate;
use self::studio::{Studio, record_sound};
use self::timeline::Timeline;
use crate::organism_args::OrganismArgs;
use crate::take_args::TakeArgs;
use crate::usage::Usage;
use crate::{output, take_report, time};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  rorschach film inkblot --seconds 60 -o inkblot.mp4
  rorschach film waves.glsl --id 7 --from 2:00 --seconds 30 --size 1080x1920 -o story.mp4
  rorschach film aurora --bars 8 --loop --fps 60 -o aurora.mov")]
pub struct Args {
    #[command(flatten)]
    take: TakeArgs,

    /// The film to write: .mp4 (H.264 and AAC), or .mov (H.264 and PCM, for gapless loops)
    #[arg(short, long, value_name = "F.mp4")]
    output: PathBuf,

    /// Width and height in pixels, both even
    #[arg(long, value_name = "WxH", default_value = "1920x1080")]
    size: Size,

    /// Pictures a second, such as 60, 29.97 or 24000/1001
    #[arg(long, value_name = "N", default_value = "30", allow_negative_numbers = true)]
    fps: FrameRate,

    /// The picture's quality, from 1 (best, largest) to 51
    #[arg(long, value_name = "N", default_value = "18")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=51))]
    crf: u8,

    /// Set the sound's loudness, such as -14; true peaks stay under -1 dBTP
    #[arg(long, allow_negative_numbers = true)]
    lufs: Option<f64>,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    organism: OrganismArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Args { output: path, size: Size(size), fps, .. } = &args;
    let Some(container) = Container::of(path) else {
        bail!(Usage(format!("{}: a film's name must end in .mp4 or .mov", path.display())));
    };
    let [width, height] = size.map(|side| side.next_multiple_of(2));
    ensure!(
        [width, height] == *size,
        Usage(format!("H.264 needs an even width and height; try --size {width}x{height}"))
    );
    let loop_grid_frames = f64::from(SOUND_RATE) / fps.per_second();
    let take = TakePlan { rate: SOUND_RATE, loop_grid_frames, ..args.take.plan()? };
    let organism = args.organism.load()?;
    let plan = BouncePlan { take, bits: Bits::Float32, lufs: args.lufs, ..BouncePlan::default() };
    plan.check(&organism, Format::Wav).map_err(Usage::new)?;
    let Some(shader) = organism.shader() else {
        bail!(Usage::new("a bare id has no picture; name a shader, a preset or a built-in too"));
    };

    let film = WholeFile::create(path, args.force)?;
    let headless = Headless::new()?;
    let mut picture = Picture::build(headless.gl(), shader, organism.id().seed(), true)?;
    output::notices(&organism);
    let (sound, report) = record_sound(&organism, &plan, container, path)?;
    // Before the pictures, which may take hours.
    take_report::remark(&organism, &report, &plan, path);

    let studio = Studio { args: &args, tags: &report.tags, container };
    let timeline = Timeline::new(&organism, &take, report.frames, *fps);
    studio.shoot(timeline, &sound, &film, |moment| {
        picture.draw(headless.gl(), moment, *size);
        picture.read_pixels(headless.gl())
    })?;
    film.commit()?;

    let (length, summary) = (time::clock(report.seconds, 2), report.tags.summary());
    output::tell(format_args!("Wrote {} ({length}, {width}x{height}, {summary})", path.display()));
    Ok(())
}
