//! What a package installs beside the binary: shell completions and the manual page.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

use crate::{Cli, output};

pub fn completions(shell: Shell) -> anyhow::Result<()> {
    let mut command = Cli::command().bin_name("rorschach");
    command.build();
    output::print(|out| shell.try_generate(&command, out))
}

/// One page, with each command's options and examples in a section of its own.
pub fn page() -> anyhow::Result<()> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    output::print(|out| {
        let man = Man::new(command.clone());
        man.render_title(out)?;
        man.render_name_section(out)?;
        man.render_synopsis_section(out)?;
        man.render_description_section(out)?;
        examples(&command, out)?;
        sections(&command, out)
    })
}

fn sections(parent: &clap::Command, out: &mut dyn Write) -> io::Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let title = command.get_bin_name().unwrap_or_default().to_uppercase();
        writeln!(out, ".SH \"{title}\"")?;
        let (man, mut roff) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut roff)?;
        man.render_description_section(&mut roff)?;
        man.render_options_section(&mut roff)?;
        out.write_all(String::from_utf8_lossy(&roff).replace("\n.SH ", "\n.SS ").as_bytes())?;
        examples(command, out)?;
        sections(command, out)?;
    }
    Ok(())
}

fn examples(command: &clap::Command, out: &mut dyn Write) -> io::Result<()> {
    let Some(text) = command.get_after_help() else { return Ok(()) };
    let text = text.to_string().replace('\\', "\\e").replace('-', "\\-");
    writeln!(out, ".PP\n.nf\n{text}\n.fi")
}
