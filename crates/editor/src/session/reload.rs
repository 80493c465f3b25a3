//! Hot reload: a saved file takes over only once it is known to build.

use rorschach_organism::Organism;

use super::Session;
use super::watch::Watch;
use crate::Host;
use crate::studio::{Studio, Subject};

#[derive(Default)]
pub struct Reloader {
    watch: Option<Watch>,
    /// The file as last read, to tell an edit of a preset's settings from the user's own.
    on_disk: Option<Organism>,
    /// The chosen organism on the last frame. Undo can bring back older code than the file's.
    seen: Option<Subject>,
    on_trial: Option<Organism>,
    /// Newer code that is shown but, under the lock, not played.
    held_back: Option<Organism>,
    pub is_locked: bool,
    /// Why the last save was not taken.
    pub fault: Option<String>,
}

fn has_same_code(one: &Organism, other: &Organism) -> bool {
    match (one.recipe(), other.recipe()) {
        (None, None) => {
            one.code().map(|code| code.sources()) == other.code().map(|code| code.sources())
        }
        (one, other) => one == other,
    }
}

/// The code of one under the id and settings of another.
fn graft(code: &Organism, stock: &Organism) -> Organism {
    let mut grafted = code.clone().with_id(stock.id().clone()).unwrap_or_else(|_| code.clone());
    grafted.settings = stock.settings;
    grafted
}

impl Reloader {
    /// The chosen organism with its newest good code.
    pub fn shown(&self, session: &Session) -> Organism {
        let chosen = session.chosen();
        self.held_back.as_ref().map_or_else(|| chosen.clone(), |newer| graft(newer, chosen))
    }

    pub fn is_holding(&self) -> bool {
        self.held_back.is_some()
    }

    /// Stops watching until the next [`Self::tend`].
    pub fn close(&mut self) {
        (self.watch, self.on_trial) = (None, None);
    }

    pub fn tend(
        &mut self,
        ctx: &egui::Context,
        session: &mut Session,
        studio: &mut Studio,
        host: &mut dyn Host,
        can_build: bool,
    ) {
        let file = session.chosen().files().first();
        if self.watch.as_ref().map(|watch| &watch.file) != file {
            let watch = file.map(|file| Watch::start(ctx, file));
            *self = Self { watch, is_locked: self.is_locked, ..Self::default() };
        }
        let chosen = Subject(session.chosen().clone());
        let is_another = self.seen.replace(chosen.clone()) != Some(chosen);
        let reading = self.watch.as_ref().and_then(|watch| watch.readings.try_iter().last());
        match reading.or_else(|| self.on_disk.clone().filter(|_| is_another).map(Ok)) {
            Some(Ok(read)) => self.consider(read, session, host),
            Some(Err(fault)) => (self.fault, self.on_trial) = (Some(fault), None),
            None => {}
        }
        if let Some(trial) = &self.on_trial {
            match if can_build { studio.verdict(trial) } else { Some(Ok(())) } {
                None => {}
                Some(Err(failure)) if failure.is_the_codes() => {
                    match studio.verdict(&self.shown(session)) {
                        None => {}
                        // There is no good one to keep, and the error on show must be the newest.
                        Some(Err(shown)) if shown.is_the_codes() => self.accept(),
                        Some(_) => {
                            (self.fault, self.on_trial) = (Some(failure.detail().into()), None);
                        }
                    }
                }
                Some(_) => self.accept(),
            }
        }
        if let Some(newer) = self.held_back.take_if(|_| !self.is_locked) {
            session.replace(host, graft(&newer, session.chosen()));
        } else if let Some(newer) = &mut self.held_back
            && newer.id() != session.chosen().id()
        {
            // A form grows again for each id, which must not happen on every frame.
            *newer = graft(newer, session.chosen());
        }
    }

    fn accept(&mut self) {
        (self.fault, self.held_back) = (None, self.on_trial.take());
    }

    fn consider(&mut self, read: Organism, session: &mut Session, host: &mut dyn Host) {
        if let Some(before) = self.on_disk.replace(read.clone())
            && (before.settings != read.settings || before.id() != read.id())
            && !self.is_locked
        {
            session.choose(host, graft(session.chosen(), &read));
        }
        let shown = self.shown(session);
        if has_same_code(&read, &shown) {
            (self.fault, self.on_trial) = (None, None);
        } else {
            self.on_trial = Some(graft(&read, &shown));
        }
    }
}
