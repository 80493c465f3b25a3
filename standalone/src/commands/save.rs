use std::path::PathBuf;

use rorschach_organism::ending;

use crate::organism_args::OrganismArgs;
use crate::output;
use crate::usage::Usage;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  rorschach save waves.glsl --id 7 --key D -o waves-7.toml
  rorschach save waves-7.toml --set density=30% -o sparse.toml")]
pub struct Args {
    #[command(flatten)]
    organism: OrganismArgs,

    /// The preset to write, or - for standard output
    #[arg(short, long, value_name = "F.toml")]
    output: PathBuf,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let path = &args.output;
    let is_piped = path.as_os_str() == "-";
    // Also what keeps `save a.glsl -o a.glsl --force` from replacing the shader.
    if !is_piped && ending(path) != "toml" {
        anyhow::bail!(Usage(format!("{}: a preset's name must end in .toml", path.display())));
    }
    let organism = args.organism.load()?;
    output::notices(&organism);
    if is_piped {
        return output::print(|out| out.write_all(organism.to_preset().as_bytes()));
    }
    organism.save(path, args.force)?;
    output::tell(format_args!("Saved {}", path.display()));
    Ok(())
}
