//! The arguments with which every command names an organism and changes its settings.

use std::io;
use std::path::{Path, PathBuf};

use rorschach_core::{Id, Setting, Settings};
use rorschach_organism::{Organism, OrganismError};

use crate::usage::Usage;

#[derive(clap::Args, Clone, Debug)]
pub struct OrganismArgs {
    /// A shader file, a preset, a built-in name (see `rorschach list`), or - for standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub organism: Option<PathBuf>,

    #[command(flatten)]
    pub overrides: Overrides,
}

/// What [`OrganismArgs`] takes besides the organism, for a command that takes many or grows one.
#[derive(clap::Args, Clone, Debug)]
pub struct Overrides {
    /// Any number or text, which seeds the piece; alone, it plays with no shader [default: the
    /// file's name]
    #[arg(long, value_parser = id, allow_negative_numbers = true, help_heading = "Organism")]
    pub id: Option<Id>,

    #[command(flatten)]
    pub settings: SettingArgs,
}

#[derive(clap::Args, Clone, Debug)]
pub struct SettingArgs {
    /// The root note, such as D, F# or Bb
    #[arg(long, value_parser = |text: &str| Setting::Key.parse(text), help_heading = "Organism")]
    key: Option<f32>,

    /// aeolian, minor-pentatonic, dorian, mixolydian, major-pentatonic or lydian
    #[arg(long, value_parser = |text: &str| Setting::Mode.parse(text), help_heading = "Organism")]
    mode: Option<f32>,

    /// Beats a minute, from 20 to 240
    #[arg(long, value_parser = |text: &str| Setting::Tempo.parse(text), help_heading = "Organism")]
    #[arg(value_name = "BPM", allow_negative_numbers = true)]
    tempo: Option<f32>,

    /// Any setting, such as density=70% or pad-level=-6 (see `rorschach list --settings`); repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment, help_heading = "Organism")]
    set: Vec<(Setting, f32)>,
}

impl OrganismArgs {
    /// Whether the user named an organism or an id.
    #[cfg(feature = "app")]
    pub fn is_given(&self) -> bool {
        self.organism.is_some() || self.overrides.id.is_some()
    }

    pub fn load(&self) -> anyhow::Result<Organism> {
        let organism = match (&self.organism, &self.overrides.id) {
            (Some(name), _) => named(name)?,
            (None, Some(id)) => Organism::bare(id.clone()),
            (None, None) => anyhow::bail!(Usage::new(
                "name an organism: a shader file, a preset, a built-in such as inkblot, or --id 42"
            )),
        };
        self.overrides.apply(organism)
    }
}

impl Overrides {
    pub fn apply(&self, mut organism: Organism) -> anyhow::Result<Organism> {
        self.settings.apply(&mut organism.settings);
        match &self.id {
            Some(id) => Ok(organism.with_id(id.clone())?),
            None => Ok(organism),
        }
    }
}

impl SettingArgs {
    /// Lays the flags over a preset's own settings.
    pub fn apply(&self, settings: &mut Settings) {
        let flags =
            [(Setting::Key, self.key), (Setting::Mode, self.mode), (Setting::Tempo, self.tempo)];
        let flags = flags.into_iter().filter_map(|(setting, value)| Some((setting, value?)));
        for (setting, value) in self.set.iter().copied().chain(flags) {
            settings.set(setting, value);
        }
    }
}

/// A file, a built-in, or with `-` standard input.
pub fn named(name: &Path) -> Result<Organism, OrganismError> {
    if name == "-" { Organism::from_reader("stdin", io::stdin()) } else { Organism::named(name) }
}

pub fn id(text: &str) -> Result<Id, &'static str> {
    // A list of ids saved on Windows leaves a carriage return on each, and a script's unset
    // variable leaves nothing. Both would quietly play another piece.
    match text.trim_end_matches(['\r', '\n']) {
        "" => Err("an id cannot be empty; give any number or word"),
        text => Ok(Id::new(text)),
    }
}

fn assignment(text: &str) -> anyhow::Result<(Setting, f32)> {
    let Some((name, value)) = text.split_once('=') else {
        anyhow::bail!("write it as NAME=VALUE, such as density=70%");
    };
    let setting = Setting::named(name.trim())?;
    Ok((setting, setting.parse(value)?))
}
