use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use rorschach_organism::Listing;
use rorschach_visual::{BuildError, Headless, Picture};
use serde::Serialize;

use crate::interrupt::Interrupted;
use crate::organism_args::{Overrides, named};
use crate::output;
use crate::progress::Progress;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  rorschach check waves.glsl
  rorschach check shaders/ --json

Each is instrumented, no-alleles (nothing in it can be bent), pristine (it builds only without
alleles) or failed. The exit status is 1 if any failed.")]
pub struct Args {
    /// Shader files, presets, built-in names, folders of them, or - for standard input
    #[arg(required = true, value_name = "ORGANISM", value_hint = clap::ValueHint::AnyPath)]
    organisms: Vec<PathBuf>,

    #[command(flatten)]
    overrides: Overrides,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Verdict {
    organism: String,
    status: &'static str,
    alleles: usize,
    error: Option<String>,
    notices: Vec<String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut names = Vec::new();
    for name in args.organisms {
        names.extend(if name.is_dir() { organisms_in(&name)? } else { vec![name] });
    }
    let (headless, progress) = (Headless::new(), Progress::new("Building"));
    let mut verdicts = Vec::new();
    for (done, name) in names.iter().enumerate() {
        if progress.set(done as f64 / names.len() as f64).is_break() {
            anyhow::bail!(Interrupted);
        }
        let organism = name.display().to_string();
        let mut verdict =
            Verdict { organism, status: "failed", alleles: 0, error: None, notices: vec![] };
        let built = build(name, &args.overrides, &headless, &mut verdict);
        verdict.error = built.err().map(|error| format!("{error:#}"));
        verdicts.push(verdict);
    }
    drop(progress);
    let printed = if args.json {
        output::json(&verdicts)
    } else {
        output::print(|out| verdicts.iter().try_for_each(|verdict| describe(out, verdict)))
    };
    let failed = verdicts.iter().filter(|verdict| verdict.error.is_some()).count();
    if failed > 0 {
        headless?;
        anyhow::bail!("{failed} of {} failed to build", verdicts.len());
    }
    printed
}

fn organisms_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let listing = Listing::of(folder).with_context(|| folder.display().to_string())?;
    listing.notice().inspect(|notice| output::tell(format_args!("note: {notice}")));
    let is_empty = listing.organisms.is_empty();
    anyhow::ensure!(!is_empty, "{}: no shader or preset is in it", folder.display());
    Ok(listing.organisms)
}

fn build(
    name: &Path,
    overrides: &Overrides,
    headless: &Result<Headless, BuildError>,
    verdict: &mut Verdict,
) -> anyhow::Result<()> {
    let organism = overrides.apply(named(name)?)?;
    let Some(shader) = organism.shader() else {
        verdict.status = "no-alleles";
        verdict.notices.push("a bare id has no picture".to_owned());
        return Ok(());
    };
    verdict.notices.extend_from_slice(shader.notices());
    let gl = headless.as_ref().map_err(BuildError::clone)?.gl();
    let picture = Picture::build(gl, shader, organism.id().seed(), true)?;
    (verdict.status, verdict.alleles) = (picture.status().name(), picture.alleles().len());
    if picture.feeds_back() && picture.alleles().is_empty() {
        verdict.notices.push("it feeds back, so the sound moves only its time".to_owned());
    }
    picture.destroy(gl);
    Ok(())
}

fn describe(out: &mut dyn io::Write, verdict: &Verdict) -> io::Result<()> {
    let Verdict { organism, status, alleles, error, notices } = verdict;
    let count = match alleles {
        0 => String::new(),
        1 => " (1 allele)".to_owned(),
        _ => format!(" ({alleles} alleles)"),
    };
    writeln!(out, "{status:<12} {}{count}", output::printable(organism))?;
    let notes = notices.iter().map(|notice| format!("note: {notice}"));
    let mut lines = error.iter().flat_map(|error| error.lines()).map(str::to_owned).chain(notes);
    lines.try_for_each(|line| writeln!(out, "{:12} {}", "", output::printable(&line)))
}
