//! A folder's contents. It works where no system dialog does, as in many hosts on Linux.

use std::path::{Path, PathBuf};
use std::{fs, io};

use egui::{Align2, Rect, ScrollArea, Ui};

use crate::task::Task;
use crate::theme::{DIM, Face, GROUND, ROW, SMALL_RADIUS};
use crate::widgets::{Icon, column, row, text};

/// Folders sort first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_file: bool,
    lower_case: String,
    path: PathBuf,
}

#[derive(Default)]
pub struct Browser {
    pub folder: PathBuf,
    listing: Option<Task<io::Result<Vec<Entry>>>>,
    entries: Vec<Entry>,
    trouble: Option<String>,
}

fn list(folder: &Path) -> io::Result<Vec<Entry>> {
    let entry = |found: fs::DirEntry| Entry {
        is_file: !found.path().is_dir(),
        lower_case: found.file_name().to_string_lossy().to_lowercase(),
        path: found.path(),
    };
    let mut entries: Vec<Entry> = fs::read_dir(folder)?.flatten().map(entry).collect();
    entries.retain(|entry| !entry.lower_case.starts_with('.'));
    entries.sort();
    Ok(entries)
}

impl Browser {
    pub fn go(&mut self, ctx: &egui::Context, folder: PathBuf) {
        let listed = folder.clone();
        *self = Self {
            folder,
            listing: Some(Task::spawn(ctx, move || list(&listed))),
            ..Self::default()
        };
    }

    /// Lists the folders and the files that are wanted. Returns the file that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Option<PathBuf> {
        match Task::finish(&mut self.listing) {
            Some(Ok(entries)) => self.entries = entries,
            Some(Err(error)) => self.trouble = Some(error.to_string()),
            None => {}
        }
        ui.painter().rect_filled(rect, SMALL_RADIUS, GROUND);
        let mut shown: Vec<&Entry> = self.entries.iter().collect();
        shown.retain(|entry| !entry.is_file || is_wanted(&entry.lower_case));
        if shown.is_empty() && self.listing.is_none() {
            let words = self.trouble.as_deref().unwrap_or("No such files in this folder");
            text(ui, rect, Align2::CENTER_CENTER, words, Face::Body, DIM);
        }
        let ui = &mut column(ui, rect.shrink(4.0));
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut clicked = None;
        let area = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        area.show_rows(ui, ROW - 4.0, shown.len(), |ui, rows| {
            for entry in &shown[rows] {
                let icon = if entry.is_file { Icon::Page } else { Icon::Open };
                if row(ui, Some(icon), &crate::paths::name(&entry.path), false).clicked() {
                    clicked = Some((entry.is_file, entry.path.clone()));
                }
            }
        });
        let (is_file, path) = clicked?;
        if !is_file {
            self.go(ui.ctx(), path.clone());
        }
        is_file.then_some(path)
    }
}
