mod kinds;
mod report;

use std::io::Write;
use std::path::{Path, PathBuf};

use kinds::{EpicyclesArgs, JuliaArgs, LsystemArgs, ReactionArgs, ViewArgs, WalkArgs};
use rorschach_core::Id;
use rorschach_forms::{FormError, Recipe};
use rorschach_organism::{Cause, Organism, WholeFile, ending};
use rorschach_visual::Size;

use crate::organism_args::Overrides;
use crate::output;
use crate::usage::Usage;

#[derive(clap::Args)]
#[command(subcommand_value_name = "KIND", subcommand_help_heading = "Kinds")]
#[command(after_help = "Examples:
  rorschach grow lsystem --name weed -o weed.toml && rorschach play weed.toml
  rorschach grow walk --id 4701 --steps 700 -o walk.svg
  rorschach grow julia --c=-0.8,0.156 -o julia.png
  rorschach grow epicycles --outline logo.svg --harmonics 24 -o logo.toml
  rorschach grow reaction --pattern maze --json")]
pub struct Args {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// A plant or a curve from a grammar; its headings give the motif
    Lsystem(With<LsystemArgs>),
    /// A line steered by smooth noise; its turns give the motif
    Walk(With<WalkArgs>),
    /// A Julia set; an orbit gives the motif
    Julia(With<JuliaArgs>),
    /// The Mandelbrot set; an orbit gives the motif
    Mandelbrot(With<ViewArgs>),
    /// Turning circles that draw an outline; their radii give the pad's partials
    Epicycles(With<EpicyclesArgs>),
    /// Gray-Scott reaction-diffusion; a line across the field gives the accents
    Reaction(With<ReactionArgs>),
}

#[derive(clap::Args)]
struct With<Form: clap::Args> {
    #[command(flatten)]
    form: Form,

    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    /// Print the form as JSON
    #[arg(long)]
    json: bool,

    /// Write a preset, or a still picture
    #[arg(short, long, value_name = "F.toml|svg|png")]
    output: Option<PathBuf>,

    /// The size of a still picture
    #[arg(long, value_name = "WxH", default_value = "1600x1200")]
    size: Size,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Clone, Copy)]
enum Format {
    Preset,
    Svg,
    Png,
}

impl Format {
    fn of(path: &Path) -> Result<Self, Usage> {
        match ending(path).as_str() {
            "toml" => Ok(Self::Preset),
            "svg" => Ok(Self::Svg),
            "png" => Ok(Self::Png),
            _ => {
                Err(Usage(format!("{}: the name must end in .toml, .svg or .png", path.display())))
            }
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.kind {
        Kind::Lsystem(With { form, common }) if form.census => {
            let census = form.recipe().census().map_err(blame)?;
            if common.json { output::json(&census) } else { report::print(&census.facts()) }
        }
        Kind::Lsystem(With { form, common }) => grow(Recipe::Lsystem(form.recipe()), common),
        Kind::Walk(With { form, common }) => grow(Recipe::Walk(form.recipe()), common),
        Kind::Julia(With { form, common }) => grow(Recipe::Julia(form.recipe()), common),
        Kind::Mandelbrot(With { form, common }) => {
            grow(Recipe::Mandelbrot(form.mandelbrot()), common)
        }
        Kind::Reaction(With { form, common }) => grow(Recipe::Reaction(form.recipe()), common),
        Kind::Epicycles(With { form, common }) => {
            let real = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
            if real(&form.outline).is_some_and(|outline| Some(outline) == real(&common.output)) {
                anyhow::bail!(Usage::new(
                    "the output would replace the outline: choose another name"
                ));
            }
            grow(Recipe::Epicycles(form.recipe()?), common)
        }
    }
}

fn grow(recipe: Recipe, common: Common) -> anyhow::Result<()> {
    let file = match &common.output {
        Some(path) => Some((Format::of(path)?, WholeFile::create(path, common.force)?, path)),
        None => None,
    };
    let id = common.overrides.id.unwrap_or_else(|| Id::new(recipe.name()));
    let mut organism = Organism::from_recipe(recipe, id).map_err(|error| match error.cause {
        Cause::Form(error) => blame(*error),
        _ => error.into(),
    })?;
    common.overrides.settings.apply(&mut organism.settings);
    if let Some(stem) = common.output.as_deref().and_then(Path::file_stem) {
        organism.name = stem.to_string_lossy().into();
    }
    let grown = organism.grown().expect("it was grown from a recipe");

    if let Some((format, mut file, path)) = file {
        file.write_all(&match format {
            Format::Preset => organism.to_preset().into_bytes(),
            Format::Svg => grown.form.still(common.size.0).svg().into_bytes(),
            Format::Png => grown.form.still(common.size.0).png(),
        })?;
        file.commit()?;
        output::tell(format_args!("Saved {}", path.display()));
    }
    if common.json {
        output::json(&report::json(grown))
    } else {
        report::print(&report::facts(grown))
    }
}

/// A flag that makes no sense is a wrong call. A form that is merely too large is a failure.
fn blame(error: FormError) -> anyhow::Error {
    match error {
        FormError::OutOfRange { .. } | FormError::Grammar { .. } => Usage::new(error).into(),
        _ => error.into(),
    }
}
