use rorschach_core::Setting;
use rorschach_organism::builtins;

use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// List the settings that --set takes instead
    #[arg(long)]
    settings: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rows: Vec<(&str, String)> = if args.settings {
        Setting::ALL.map(|setting| (setting.name(), describe(setting))).into()
    } else {
        builtins().map(|builtin| (builtin.name, builtin.description.into())).collect()
    };
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
    output::print(|out| {
        rows.iter().try_for_each(|(name, text)| writeln!(out, "{name:width$}  {text}"))
    })
}

fn describe(setting: Setting) -> String {
    let definition = setting.definition();
    let default = setting.show(definition.default);
    format!("{}. Takes {}. Default: {default}", definition.help, setting.accepts())
}
