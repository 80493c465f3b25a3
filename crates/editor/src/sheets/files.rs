//! The sheet that opens a file or a folder, or names one to write.

use std::env;
use std::path::{Path, PathBuf};

use egui::{Align, Align2, Id, Key, Ui};
use rorschach_organism::{Organism, WholeFile};

use super::browser::Browser;
use super::export::{self, Plan};
use super::line;
use crate::jobs::{Ending, Job};
use crate::paths;
use crate::scene::Scene;
use crate::store::{Contestant, Record, ranking_csv};
use crate::task::Task;
use crate::theme::{ALARM, DIM, Face, ROW};
use crate::widgets::{Cut, Icon, Look, button, icon_button, line_edit, select_all, strip, text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Open,
    Folder,
    Preset,
    Export,
    Ranking,
}

#[derive(Default)]
pub struct Files {
    purpose: Purpose,
    /// What had the voice when the sheet opened, which in the Arena is not the chosen one.
    heard: Option<Organism>,
    browser: Browser,
    name: String,
    wants_focus: bool,
    plan: Plan,
    /// The file that the user has been told exists.
    to_replace: Option<PathBuf>,
    complaint: Option<String>,
    dialog: Option<Task<Option<PathBuf>>>,
}

impl Files {
    pub fn begin(&mut self, scene: &Scene, purpose: Purpose) {
        let beside = scene.chosen().files().first().and_then(|file| file.parent());
        let folders =
            [Some(self.browser.folder.clone()), beside.map(Path::to_owned), env::home_dir()];
        let folder = folders.into_iter().flatten().find(|folder| folder.is_dir());
        self.browser.go(&scene.ctx, folder.unwrap_or_else(|| ".".into()));
        (self.purpose, self.heard) = (purpose, Some(scene.session.voiced().clone()));
        let stem = rorschach_export::file_stem(
            &Contestant::of(scene.session.voiced()).title().replace(" · ", "-"),
        );
        let stem = if purpose == Purpose::Ranking { "ranking" } else { &stem };
        self.name =
            self.endings().first().map(|_| format!("{stem}.{}", self.ending())).unwrap_or_default();
        (self.to_replace, self.complaint, self.dialog, self.wants_focus) = (None, None, None, true);
    }

    /// Those that a written file may have.
    fn endings(&self) -> &'static [&'static str] {
        match self.purpose {
            Purpose::Open | Purpose::Folder => &[],
            Purpose::Preset => &["toml"],
            Purpose::Export => &export::ENDINGS,
            Purpose::Ranking => &["csv"],
        }
    }

    fn ending(&self) -> &'static str {
        let place = if self.purpose == Purpose::Export { self.plan.format } else { 0 };
        self.endings().get(place).copied().unwrap_or_default()
    }

    /// Returns whether it is done.
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) -> bool {
        self.browse(ui);
        let answer = Task::finish(&mut self.dialog);
        if answer == Some(None) {
            self.complaint = Some("The dialog gave no file. Use the list, or type a path.".into());
        }
        if let Some(path) = self.listed_file(ui).or(answer.flatten()) {
            let within = path.strip_prefix(&self.browser.folder).unwrap_or(&path);
            self.name = within.to_string_lossy().into();
            // A name that is not UTF-8 would not survive the field.
            if self.endings().is_empty() {
                let shown = scene.open(path);
                scene.actions.push(shown);
                return true;
            }
        }
        let hint = if self.endings().is_empty() { "Or type a path" } else { "" };
        let edit =
            line_edit(&mut self.name, Id::unique("file name"), f32::INFINITY).hint_text(hint);
        let edit = ui.add(edit).accessible_name("File name");
        let mut is_confirmed = edit.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if edit.changed() {
            (self.to_replace, self.complaint) = (None, None);
        }
        if self.purpose == Purpose::Export {
            self.plan.show(ui, &mut self.name);
        }

        ui.add_space(2.0);
        let mut foot = line(ui, ROW);
        let verb = match self.purpose {
            _ if self.to_replace.is_some() => "Replace",
            Purpose::Open => "Open it",
            Purpose::Folder => "Add this folder",
            Purpose::Preset => "Save",
            Purpose::Export | Purpose::Ranking => "Write it",
        };
        is_confirmed |=
            button(&mut strip(ui, foot.cut_right(130.0), Align::Max), verb, Look::Primary)
                .clicked();
        if let Some(complaint) = &self.complaint {
            text(ui, foot, Align2::LEFT_CENTER, complaint, Face::Body, ALARM);
        }
        let is_done = is_confirmed && self.confirm(scene);
        if !is_done
            && !ui.is_sizing_pass()
            && (std::mem::take(&mut self.wants_focus) || is_confirmed)
        {
            select_all(&edit, &self.name);
        }
        is_done
    }

    fn browse(&mut self, ui: &mut Ui) {
        let mut rect = line(ui, ROW);
        let folder = self.browser.folder.clone();
        let up = icon_button(
            &mut strip(ui, rect.cut_left(ROW + 8.0), Align::Min),
            Icon::Previous,
            "Up one folder",
            Look::Plain,
        );
        if let Some(parent) = folder.parent().filter(|_| up.clicked()) {
            self.browser.go(ui.ctx(), parent.into());
        }
        let system = button(
            &mut strip(ui, rect.cut_right(130.0), Align::Max),
            "System dialog…",
            Look::Quiet,
        );
        text(ui, rect, Align2::LEFT_CENTER, &paths::tail(&folder, 56), Face::Body, DIM);
        if system.clicked() && self.dialog.is_none() {
            let (purpose, name) = (self.purpose, self.name.clone());
            self.dialog = Some(Task::spawn(ui.ctx(), move || {
                let dialog = rfd::FileDialog::new().set_directory(folder);
                match purpose {
                    Purpose::Open => dialog.pick_file(),
                    Purpose::Folder => dialog.pick_folder(),
                    _ => dialog.set_file_name(name).save_file(),
                }
            }));
        }
    }

    fn listed_file(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let rect = line(ui, if self.purpose == Purpose::Export { 164.0 } else { 268.0 });
        let (purpose, endings) = (self.purpose, self.endings());
        self.browser.show(ui, rect, |name| {
            let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
            let is_organism = rorschach_shader::SHADER_EXTENSIONS.contains(&ending)
                || ["toml", "json", "isf", "txt", "svg"].contains(&ending);
            endings.contains(&ending) || (purpose == Purpose::Open && is_organism)
        })
    }

    /// Returns whether it is done.
    fn confirm(&mut self, scene: &mut Scene) -> bool {
        let path = paths::parse(&self.name, &self.browser.folder);
        let outcome = match self.purpose {
            Purpose::Folder if !path.is_dir() => Err("There is no such folder.".into()),
            Purpose::Open if !path.exists() => Err("There is no such file.".into()),
            purpose if purpose != Purpose::Folder && path.is_dir() => {
                self.name.clear();
                self.browser.go(&scene.ctx, path.canonicalize().unwrap_or(path));
                return false;
            }
            Purpose::Open | Purpose::Folder => {
                if let Some(parent) = path.parent() {
                    self.browser.folder = parent.into();
                }
                let shown = scene.open(path);
                scene.actions.push(shown);
                Ok(())
            }
            _ => self.write(scene, path).map(|job| scene.jobs.push(job)),
        };
        self.complaint = outcome.err();
        self.complaint.is_none()
    }

    fn write(&mut self, scene: &mut Scene, mut path: PathBuf) -> Result<Job, String> {
        let ending = paths::ending(&path);
        if self.purpose == Purpose::Export && export::UNWRITTEN.contains(&ending.as_str()) {
            return Err(format!("Export writes no .{ending}. Use .wav, .flac, .ogg or .mid."));
        }
        // So a preset can never take the place of the shader that it was made from.
        if !self.endings().contains(&ending.as_str()) {
            path.add_extension(self.ending());
        }
        let Some(folder) = path.parent().filter(|folder| folder.is_dir()) else {
            return Err("There is no such folder.".into());
        };
        self.browser.folder = folder.into();
        let files = if self.purpose == Purpose::Export {
            self.plan.files(&path)
        } else {
            vec![path.clone()]
        };
        let overwrite = self.to_replace.as_ref() == Some(&path);
        if let Some(taken) = files.iter().find(|file| !overwrite && file.symlink_metadata().is_ok())
        {
            self.to_replace = Some(path);
            return Err(format!("{} exists already.", paths::name(taken)));
        }
        let organism = self.heard.clone().unwrap_or_else(|| scene.chosen().clone());
        let home = scene.home.clone();
        let label = format!("Writing {}", paths::name(&path));
        let save = move |path: &Path, bytes: &[u8]| -> Ending {
            WholeFile::save(path, overwrite, bytes).map_err(|error| error.to_string())?;
            Ok(format!("Saved {}", path.display()))
        };
        Ok(match self.purpose {
            Purpose::Export => Job::start(label, self.plan.work(scene, organism, path, overwrite)?),
            Purpose::Ranking => Job::start(label, move |_| {
                let record = Record::load(&home).map_err(|error| error.to_string())?;
                save(&path, &ranking_csv(record.ranking()).map_err(|error| error.to_string())?)
            }),
            _ => Job::start(label, move |_| save(&path, organism.to_preset().as_bytes())),
        })
    }
}
