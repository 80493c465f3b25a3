use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use rorschach_export::{Bits, BouncePlan, Format, Report};
use rorschach_organism::Organism;
use rorschach_review::{Delivery, Ratings};
use rorschach_voice::TakePlan;

use crate::organism_args::OrganismArgs;
use crate::progress::Progress;
use crate::take_args::TakeArgs;
use crate::take_report::{failure, remark};
use crate::usage::Usage;
use crate::{output, time};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  rorschach bounce inkblot --seconds 3:00 -o inkblot.wav
  rorschach bounce waves.glsl --bars 16 --loop --stems -o waves.flac
  rorschach bounce --id 42 --seconds 1h --lufs -16 -o - | ffplay -
  rorschach bounce --ratings ratings.json --min-stars 4 -o keepers")]
pub struct Args {
    /// The file to write (.wav, .flac or .ogg), - for standard output, or a folder for --ratings
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    take: TakeArgs,

    /// Also write F.drone, F.pad, F.melody, F.tick, F.blip, F.thump, F.echo and F.reverb
    #[arg(long)]
    stems: bool,

    /// Measure first, then set the loudness, such as -16; true peaks stay under -1 dBTP
    #[arg(long, allow_negative_numbers = true)]
    lufs: Option<f64>,

    /// Frames a second, from 8000 to 384000
    #[arg(long, value_name = "HZ", default_value_t = 48_000, allow_negative_numbers = true)]
    rate: u32,

    /// 16 (dithered), 24, or 32 (float, WAV only)
    #[arg(long, default_value = "24")]
    bits: Bits,

    /// wav, flac or ogg, for a pipe or --ratings [default: wav]
    #[arg(long)]
    format: Option<Format>,

    /// Frames for each call of the engine; it changes no sample
    #[arg(long, value_name = "N", default_value_t = TakePlan::default().block)]
    #[arg(allow_negative_numbers = true)]
    block: usize,

    /// Replace files that exist
    #[arg(long)]
    force: bool,

    /// Deliver every keeper in a file that a review page exported, with its preset; each lasts
    /// five minutes unless --seconds or --bars is given
    #[arg(long, value_name = "FILE", conflicts_with_all = ["organism", "id"], help_heading = "Keepers")]
    ratings: Option<PathBuf>,

    /// The fewest stars that make a keeper [default: 4]
    #[arg(long, value_name = "N", help_heading = "Keepers")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=5))]
    min_stars: Option<u8>,

    #[command(flatten)]
    organism: OrganismArgs,
}

pub fn run(mut args: Args) -> anyhow::Result<()> {
    if let Some(ratings) = &args.ratings {
        args.take.seconds.get_or_insert(rorschach_review::FULL_SECONDS);
        return deliver(&args, ratings);
    }
    if args.min_stars.is_some() {
        anyhow::bail!(Usage::new("--min-stars picks from a file of ratings; add --ratings FILE"));
    }
    let (plan, path) = (args.plan()?, &args.output);
    let is_piped = path.as_os_str() == "-";
    if is_piped && io::stdout().is_terminal() {
        anyhow::bail!(Usage::new(
            "-o - writes audio, not text; pipe it to a program, or name a file"
        ));
    }
    if !is_piped {
        let named = Format::of(path).map_err(Usage::new)?;
        if plan.format.is_some_and(|format| format != named) {
            anyhow::bail!(Usage(format!(
                "{} disagrees with --format; drop the flag",
                path.display()
            )));
        }
    }
    let organism = args.organism.load()?;
    output::notices(&organism);
    let bar = Progress::new(&organism.name);
    let progress = &mut |done| bar.set(done);
    let report = if is_piped {
        rorschach_export::bounce_to_stream(&organism, &plan, output::Stdout, progress)
    } else {
        rorschach_export::bounce(&organism, &plan, path, progress)
    };
    drop(bar);
    announce(&organism, &report.map_err(failure)?, &plan);
    Ok(())
}

impl Args {
    fn plan(&self) -> Result<BouncePlan, Usage> {
        let Self { rate, block, stems, bits, format, lufs, force: overwrite, .. } = *self;
        let take = TakePlan { rate, block, stems, ..self.take.plan()? };
        Ok(BouncePlan { take, bits, format, lufs, overwrite })
    }
}

fn deliver(args: &Args, ratings: &Path) -> anyhow::Result<()> {
    let folder = &args.output;
    if folder.as_os_str() == "-" || (Format::of(folder).is_ok() && !folder.is_dir()) {
        anyhow::bail!(Usage::new("--ratings writes a file for each keeper; give -o a folder"));
    }
    let (plan, min_stars) = (args.plan()?, args.min_stars.unwrap_or(4));
    let mut keepers = Ratings::open(ratings)?.keepers(min_stars)?;
    for keeper in &mut keepers {
        args.organism.overrides.settings.apply(&mut keeper.settings);
    }
    let delivery = Delivery::new(keepers, &plan, folder).map_err(failure)?;
    let bar = Progress::new(format_args!("{} keepers", delivery.count()));
    let (reports, outcome) = delivery.run(&|done| bar.set(done));
    drop(bar);
    for (keeper, report) in reports {
        announce(keeper, &report, &plan);
        output::notices(keeper);
    }
    outcome.map_err(failure)
}

fn announce(organism: &Organism, report: &Report, plan: &BouncePlan) {
    if let [mix, stems @ ..] = &report.files[..] {
        let stems = if stems.is_empty() { "" } else { " and its eight stems" };
        let (length, summary) = (time::clock(report.seconds, 1), report.tags.summary());
        output::tell(format_args!("Wrote {}{stems}: {length}, {summary}", mix.display()));
    }
    let file = report.files.first().map_or(Path::new("the sound"), PathBuf::as_path);
    remark(organism, report, plan, file);
}
