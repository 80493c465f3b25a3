use std::num::NonZero;
use std::path::PathBuf;

use clap::ArgGroup;
use rorschach_core::{Id, Settings};
use rorschach_export::Format;
use rorschach_review::{Catalogue, IdList, LONGEST_PREVIEW, Review, ReviewError, Shard};

use crate::interrupt::Interrupted;
use crate::organism_args::{self, SettingArgs};
use crate::progress::Progress;
use crate::usage::Usage;
use crate::{output, time};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("subjects").args(["organisms", "ids", "id"]).multiple(true).required(true)))]
#[command(after_help = "Examples:
  rorschach review --ids 1-500 --shortlist 10 -o audition
  rorschach review shaders/ -o audition
  rorschach review waves.glsl --ids 1-50,dawn,dusk --key D -o waves
  parallel rorschach review --ids 1-5000 --shard {}/8 --jobs 1 -o audition ::: 1 2 3 4 5 6 7 8")]
pub struct Args {
    /// Shaders, presets, built-in names, and folders to search
    #[arg(value_name = "ORGANISM or FOLDER")]
    organisms: Vec<PathBuf>,

    /// Ranges, numbers and words, such as 1-500 or 7,12-20,dawn; every organism plays each
    #[arg(long, value_name = "LIST")]
    ids: Vec<IdList>,

    /// One id, taken whole even with a comma or a dash in it; repeatable
    #[arg(long, value_parser = organism_args::id, allow_negative_numbers = true)]
    id: Vec<Id>,

    /// The folder to write. Run again, it redoes only what is missing or changed
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// The length of each preview, from 1 to 600
    #[arg(long, value_name = "S", value_parser = preview_length, default_value = "30")]
    #[arg(allow_negative_numbers = true)]
    seconds: f64,

    /// Also pick the N that differ most from each other, and print them
    #[arg(long, value_name = "N")]
    shortlist: Option<NonZero<usize>>,

    /// Previews made at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,

    /// Make only the Kth of N parts, counted from 1; the parts make one catalogue
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,

    /// The previews' format: ogg, or flac or wav for a browser without Vorbis
    #[arg(long, default_value = "ogg")]
    format: Format,

    /// Write into a folder whose index.html or other files a review did not make
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    settings: SettingArgs,
}

fn preview_length(text: &str) -> Result<f64, String> {
    let seconds = time::length(text)?;
    let fits = (1.0..=LONGEST_PREVIEW).contains(&seconds);
    fits.then_some(seconds).ok_or(format!("a preview lasts from 1 to {LONGEST_PREVIEW} seconds"))
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let is_range = |word: &&str| {
        let are_numbers = |ids: &[Id]| ids.iter().all(|id| id.text().parse::<u64>().is_ok());
        word.parse::<IdList>().is_ok_and(|list| list.0.len() > 1 && are_numbers(&list.0))
    };
    let missing = args.organisms.iter().filter(|path| !path.exists());
    if let Some(list) = missing.filter_map(|path| path.to_str()).find(is_range) {
        anyhow::bail!(Usage(format!(
            "{list} is no file; if it is a list of ids, write --ids {list}"
        )));
    }
    let adjust = |settings: &mut Settings| args.settings.apply(settings);
    let review = Review {
        organisms: args.organisms,
        ids: args.ids.into_iter().flat_map(|list| list.0).chain(args.id).collect(),
        adjust: &adjust,
        folder: args.output,
        seconds: args.seconds,
        format: args.format,
        jobs: args.jobs,
        shard: args.shard,
        shortlist: args.shortlist.map_or(0, NonZero::get),
        force: args.force,
    };
    let bar = Progress::new("Previews");
    let outcome = review.run(&|done| bar.set(done));
    drop(bar);
    let outcome = outcome.map_err(|error| match error {
        ReviewError::Stopped => {
            output::tell("The finished previews are kept; the same command carries on from them.");
            Interrupted.into()
        }
        ReviewError::TooMany(_) => Usage::new(error).into(),
        other => anyhow::Error::from(other),
    })?;

    let catalogue = &outcome.catalogue;
    outcome.notices.iter().for_each(output::tell);
    outcome.failures.iter().for_each(|failure| output::tell(format_args!("Left out {failure}")));
    for (cause, pieces) in &outcome.silences {
        output::warn(match pieces.len() {
            1 => format!("the preview of {} is silent: {cause}", pieces[0]),
            count => {
                format!("{count} previews, such as that of {}, are silent: {cause}", pieces[0])
            }
        });
    }
    let (made, total) = (outcome.made, catalogue.organisms.len());
    let waiting = match catalogue.pending {
        0 => String::new(),
        pending => format!(", and waits for {pending} from other shards"),
    };
    output::tell(format_args!("Made {made} new; the catalogue holds {total}{waiting}."));
    print_shortlist(catalogue)?;
    output::tell(format_args!("Open {}", review.folder.join("index.html").display()));
    match outcome.failures.len() {
        0 => Ok(()),
        count => anyhow::bail!(
            "the review lacks {count} that would not load; mend what is listed above and run it again"
        ),
    }
}

fn print_shortlist(catalogue: &Catalogue) -> anyhow::Result<()> {
    output::print(|out| {
        for listed in catalogue.organisms.iter().filter(|listed| listed.shortlisted) {
            let entry = &listed.entry;
            let twin = listed.twin.map(|twin| catalogue.organisms[twin].entry.label());
            let twin = twin.map(|name| format!("\tnear twin: {name}")).unwrap_or_default();
            let (label, key, mode, tempo) =
                (entry.label(), &entry.key, &entry.mode, entry.tempo.round());
            let line = format!("{label}\t{key} {mode}\t{tempo} BPM\t{}{twin}", entry.audio);
            writeln!(out, "{}", output::printable(&line))?;
        }
        Ok(())
    })
}
