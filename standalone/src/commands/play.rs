use crate::organism_args::OrganismArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub organism: OrganismArgs,

    /// Play the sound alone, until Ctrl-C
    #[arg(long)]
    pub no_window: bool,
}

#[cfg(feature = "app")]
pub fn run(args: Args) -> anyhow::Result<()> {
    crate::app::run(&args)
}

#[cfg(not(feature = "app"))]
pub fn run(_: Args) -> anyhow::Result<()> {
    anyhow::bail!(
        "this rorschach was built without the app, so it cannot play live; build it with its \
         default features, or write the sound to a file with `rorschach bounce`"
    )
}
