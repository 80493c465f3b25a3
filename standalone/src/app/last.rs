//! The organism on the Stage, kept as a preset after every change, so that the next run has it.

use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use rorschach_editor::{Home, Preferences, StoreError};
use rorschach_organism::{Cause, Organism, OrganismError};

const FILE: &str = "last.toml";

pub struct Keeper {
    home: Home,
    /// The file is from a newer rorschach, or cannot be read, and so is not ours to replace.
    is_barred: bool,
    writer: Option<(Sender<Organism>, JoinHandle<()>)>,
    troubles: (Sender<String>, Receiver<String>),
}

impl Keeper {
    pub fn new(home: &Home) -> Self {
        Self { home: home.clone(), is_barred: false, writer: None, troubles: bounded(1) }
    }

    /// It is the last code that built. The file that it came from is followed again, so newer code
    /// takes over, or shows its error, as after any save.
    pub fn recall(&mut self, preferences: &Preferences) -> Result<Option<Organism>, String> {
        let path = self.home.0.join(FILE);
        let kept = match Organism::open(&path) {
            // The copy itself is not to be watched.
            Ok(kept) => kept.following(None),
            Err(error) => {
                return match error.cause {
                    Cause::Missing => Ok(None),
                    Cause::NewerFormat(_) | Cause::Unreadable(_) => {
                        self.is_barred = true;
                        Err(error.to_string())
                    }
                    cause => Err(StoreError::set_aside(&path, cause).to_string()),
                };
            }
        };
        let Some(file) = &preferences.last_file else { return Ok(Some(kept)) };
        Ok(Some(match Organism::open(file) {
            // Two apps may have taken turns at the two files. 0.1.0 named every shader by its file.
            Ok(live) if live.name != kept.name && file.file_stem() != Some(kept.name.as_ref()) => {
                kept
            }
            Err(OrganismError { cause: Cause::Missing, origin }) => {
                let news = format!("{origin} is gone, so the copy from the last run plays.");
                let _ = self.troubles.0.try_send(news);
                kept
            }
            _ => kept.following(Some(file.clone())),
        }))
    }

    pub fn keep(&mut self, organism: &Organism) {
        if self.is_barred {
            return;
        }
        let (organisms, _) = self.writer.get_or_insert_with(|| {
            let (organisms, changes) = unbounded();
            let (home, troubles) = (self.home.clone(), self.troubles.0.clone());
            (organisms, thread::spawn(move || write_each(&home, &changes, &troubles)))
        });
        let _ = organisms.send(organism.clone());
    }

    pub fn take_trouble(&self) -> Option<String> {
        self.troubles.1.try_recv().ok()
    }
}

/// A drag sends changes faster than a disk takes them, so only the newest is written.
fn write_each(home: &Home, changes: &Receiver<Organism>, troubles: &Sender<String>) {
    let mut has_complained = false;
    while let Ok(first) = changes.recv() {
        if let Err(error) = write(home, &changes.try_iter().last().unwrap_or(first))
            && !std::mem::replace(&mut has_complained, true)
        {
            let _ = troubles
                .try_send(format!("The next run may not start where this one ends: {error}"));
        }
    }
}

fn write(home: &Home, organism: &Organism) -> anyhow::Result<()> {
    organism.save(home.prepare(FILE)?, true)?;
    let file = organism.files().first().filter(|file| file.to_str().is_some());
    Ok(Preferences::update(home, |preferences| preferences.last_file = file.cloned())?)
}

impl Drop for Keeper {
    fn drop(&mut self) {
        if let Some((organisms, writer)) = self.writer.take() {
            drop(organisms);
            let _ = writer.join();
        }
    }
}
