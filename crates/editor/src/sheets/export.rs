//! What to export: the format, the length and the ending.

use std::path::{Path, PathBuf};

use egui::{Align, Align2, Ui, vec2};
use rorschach_core::Setting;
use rorschach_export::{BouncePlan, LONGEST_SECONDS, Progress, bounce, stem_paths, write_midi};
use rorschach_organism::Organism;
use rorschach_voice::{End, Identity, Length, TakePlan};

use super::line;
use crate::jobs::Ending;
use crate::paths;
use crate::scene::Scene;
use crate::theme::{DIM, Face, PAPER, ROW};
use crate::widgets::{Cut, Look, Typing, button_at, chip, strip, text, typed};

pub const ENDINGS: [&str; 4] = ["wav", "flac", "ogg", "mid"];
/// Endings that ask for a format. Any other is part of the name, as in `mix.v2`.
pub const UNWRITTEN: [&str; 10] =
    ["aac", "aif", "aiff", "m4a", "midi", "mov", "mp3", "mp4", "opus", "webm"];
const FORMATS: [&str; 4] = ["WAV", "FLAC", "Ogg", "MIDI"];
const UNITS: [&str; 3] = ["seconds", "minutes", "bars"];
const ENDS: [(&str, End); 3] =
    [("Resolves", End::Ring), ("Loops", End::Loop), ("Is cut", End::Cut)];

pub struct Plan {
    /// A place in [`ENDINGS`].
    pub format: usize,
    count: String,
    unit: usize,
    end: usize,
    stems: bool,
}

impl Default for Plan {
    fn default() -> Self {
        Self { format: 0, count: "3".into(), unit: 1, end: 0, stems: false }
    }
}

fn labelled(ui: &mut Ui, label: &str) -> Ui {
    let mut rect = line(ui, ROW);
    text(ui, rect.cut_left(70.0), Align2::LEFT_CENTER, label, Face::Caption, DIM);
    let mut row = strip(ui, rect, Align::Min);
    row.spacing_mut().item_spacing.x = 2.0;
    row
}

/// Returns whether one was clicked.
fn choice(ui: &mut Ui, names: &[&str], chosen: &mut usize) -> bool {
    let clicks: Vec<bool> = names
        .iter()
        .enumerate()
        .map(|(place, name)| chip(ui, name, place == *chosen).clicked())
        .collect();
    clicks.iter().position(|is_clicked| *is_clicked).inspect(|place| *chosen = *place).is_some()
}

fn is_midi(path: &Path) -> bool {
    paths::ending(path) == "mid"
}

impl Plan {
    /// The format and the name's ending follow each other.
    pub fn show(&mut self, ui: &mut Ui, name: &mut String) {
        let typed_format =
            ENDINGS.iter().position(|ending| *ending == paths::ending(name.as_ref()));
        self.format = typed_format.unwrap_or(self.format);
        if choice(&mut labelled(ui, "Format"), &FORMATS, &mut self.format) {
            let stem = name.rsplit_once('.').filter(|_| typed_format.is_some());
            *name = format!(
                "{}.{}",
                stem.map_or(name.as_str(), |(stem, _)| stem),
                ENDINGS[self.format]
            );
        }

        let row = &mut labelled(ui, "Length");
        let field = row.allocate_space(vec2(64.0, ROW)).1;
        let (response, _) = button_at(row, field, "Length", Look::Plain);
        text(
            row,
            field.shrink2(vec2(9.0, 0.0)),
            Align2::LEFT_CENTER,
            &self.count,
            Face::Body,
            PAPER,
        );
        let start = response.clicked().then(|| self.count.clone());
        if let Typing::Done(count) = typed(row, &response, field, "Length", start) {
            self.count = count;
        }
        row.add_space(6.0);
        choice(row, &UNITS, &mut self.unit);

        ui.add_enabled_ui(ENDINGS[self.format] != "mid", |ui| {
            choice(&mut labelled(ui, "The end"), &ENDS.map(|(name, _)| name), &mut self.end);
            let mut stems = usize::from(self.stems);
            choice(&mut labelled(ui, "Files"), &["The mix", "The mix and eight stems"], &mut stems);
            self.stems = stems == 1;
        });
    }

    /// Every file that would be written.
    pub fn files(&self, path: &Path) -> Vec<PathBuf> {
        let stems = (self.stems && !is_midi(path)).then(|| stem_paths(path));
        [path.to_owned()].into_iter().chain(stems.into_iter().flatten()).collect()
    }

    pub fn work(
        &self,
        scene: &mut Scene,
        mut organism: Organism,
        path: PathBuf,
        overwrite: bool,
    ) -> Result<impl FnOnce(Progress) -> Ending + use<>, String> {
        // In a host the file gets the tempo that was heard.
        if let Some(tempo) = scene
            .desk
            .ear
            .tempo()
            .filter(|_| !scene.is_app() && organism.settings.follows_host_tempo())
        {
            organism.settings.set(Setting::Tempo, tempo as f32);
        }
        let count = self.count.trim().parse::<u32>().ok().filter(|count| *count > 0);
        let count = count.ok_or("The length must be a whole number.")?;
        let bar = 240.0 / Identity::new(&organism.essence(), &organism.settings).tempo;
        let seconds = f64::from(count) * [1.0, 60.0, bar][self.unit];
        if seconds > LONGEST_SECONDS {
            return Err(format!("The longest export is {} hours.", LONGEST_SECONDS / 3600.0));
        }
        let length =
            if UNITS[self.unit] == "bars" { Length::Bars(count) } else { Length::Seconds(seconds) };
        let take =
            TakePlan { length, end: ENDS[self.end].1, stems: self.stems, ..TakePlan::default() };
        Ok(move |progress: Progress| {
            let written = if is_midi(&path) {
                write_midi(&organism, 0.0, seconds, &path, overwrite).map(|()| Vec::new())
            } else {
                bounce(
                    &organism,
                    &BouncePlan { take, overwrite, ..BouncePlan::default() },
                    &path,
                    progress,
                )
                .map(|report| report.clipped_stems)
            };
            match written.map_err(|error| error.to_string())?.join(", ").as_str() {
                "" => Ok(format!("Saved {}", path.display())),
                stems => Err(format!(
                    "Saved {}, but these stems clip: {stems}. Lower the output and export again.",
                    path.display()
                )),
            }
        })
    }
}
