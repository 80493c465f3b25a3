//! What was read from the code, and what it does to the music.

mod json;
mod prose;

use rorschach_voice::Score;

use crate::organism_args::OrganismArgs;
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  rorschach inspect inkblot
  rorschach inspect waves.glsl --id 7 --json")]
pub struct Args {
    #[command(flatten)]
    organism: OrganismArgs,

    /// Print JSON, for a script
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let organism = args.organism.load()?;
    let score = Score::new(&organism.essence(), &organism.settings);
    output::notices(&organism);
    if args.json {
        return output::json(&json::describe(&organism, score.identity()));
    }
    let story = output::printable(&prose::tell(&organism, &score));
    output::print(|out| out.write_all(story.as_bytes()))
}
