//! Which organism is chosen and which is voiced, and how to undo a change to either.

mod reload;
mod watch;

use rorschach_core::{Change, Setting, Settings};
use rorschach_organism::Organism;

pub use self::reload::Reloader;
use crate::studio::Subject;
use crate::{Host, paths};

const UNDO_STEPS: usize = 200;
/// Nudges of one control that follow each other this closely are undone together.
const ONE_GESTURE: f64 = 0.8;

/// How to go back.
enum Step {
    Organism(Box<Organism>),
    Setting(Setting, f32),
}

pub struct Session {
    chosen: Organism,
    lent: Option<Organism>,
    /// A view lends the voice anew each frame, so leaving it gives the voice back.
    is_lent_again: bool,
    undo: Vec<Step>,
    redo: Vec<Step>,
    grabbed: Option<Setting>,
    last_edit: Option<(Setting, f64)>,
}

/// Whether the two would look, sound and be saved the same.
pub fn is_same(one: &Organism, other: &Organism) -> bool {
    one.settings == other.settings
        && one.name == other.name
        && one.id() == other.id()
        && Subject(one.clone()) == Subject(other.clone())
}

/// The settings that fit a piece to a song or a room, rather than make it what it is.
fn is_fitting(setting: Setting) -> bool {
    use Setting::{EndBar, Key, Mode, Output, StartBar};
    setting.definition().change == Change::Clock
        || matches!(setting, Key | Mode | Output | StartBar | EndBar)
}

impl Session {
    pub fn new(host: &dyn Host) -> Self {
        Self {
            chosen: host.organism(),
            lent: None,
            is_lent_again: false,
            undo: Vec::new(),
            redo: Vec::new(),
            grabbed: None,
            last_edit: None,
        }
    }

    pub fn refresh(&mut self, host: &dyn Host) {
        self.chosen = host.organism();
    }

    pub fn end_frame(&mut self, host: &mut dyn Host, is_pointer_down: bool) {
        if !std::mem::take(&mut self.is_lent_again) {
            self.give_back(host);
        }
        if !is_pointer_down {
            self.let_go(host);
        }
    }

    /// The window has closed, and the host has ended the preview and any drag itself.
    pub fn close(&mut self) {
        (self.lent, self.grabbed, self.last_edit) = (None, None, None);
    }

    pub fn chosen(&self) -> &Organism {
        &self.chosen
    }

    pub fn voiced(&self) -> &Organism {
        self.lent.as_ref().unwrap_or(&self.chosen)
    }

    /// A preset sounds as it was saved. Anything else takes over the key, tempo and output that
    /// the user has set, so that browsing stays in tune with the song.
    pub fn fitted(&self, organism: &Organism) -> Organism {
        self.fit()(organism)
    }

    /// [`Self::fitted`], to take to another thread.
    pub fn fit(&self) -> impl Fn(&Organism) -> Organism + use<> {
        let settings = self.chosen.settings;
        move |organism| {
            let mut fitted = organism.clone();
            let is_preset = organism.settings != Settings::default()
                || organism.files().first().is_some_and(|file| paths::ending(file) == "toml");
            for (setting, value) in settings.changed() {
                if !is_preset && is_fitting(setting) {
                    fitted.settings.set(setting, value);
                }
            }
            fitted
        }
    }

    /// Gives it the voice for this frame.
    pub fn lend(&mut self, host: &mut dyn Host, organism: &Organism) {
        self.is_lent_again = true;
        if !self.lent.as_ref().is_some_and(|lent| is_same(lent, organism)) {
            host.preview(Some(organism));
            self.lent = Some(organism.clone());
        }
    }

    pub fn give_back(&mut self, host: &mut dyn Host) {
        if self.lent.take().is_some() {
            host.preview(None);
        }
    }

    pub fn choose(&mut self, host: &mut dyn Host, organism: Organism) {
        if !is_same(&self.chosen, &organism) {
            self.remember(Step::Organism(self.chosen.clone().into()));
            self.replace(host, organism);
        }
    }

    /// Chooses without a step to undo, as when the file itself has changed.
    pub fn replace(&mut self, host: &mut dyn Host, organism: Organism) {
        host.choose(&organism);
        self.chosen = organism;
        self.last_edit = None;
    }

    /// The edit lasts until the pointer is let go, so a drag is one gesture to the host.
    pub fn set(&mut self, host: &mut dyn Host, setting: Setting, value: f32, now: f64) {
        let before = self.chosen.settings.get(setting);
        self.chosen.settings.set(setting, value);
        let value = self.chosen.settings.get(setting);
        if value == before {
            return;
        }
        if self.grabbed != Some(setting) {
            self.let_go(host);
            let goes_on = |(last, at)| last == setting && now - at < ONE_GESTURE;
            if !self.last_edit.is_some_and(goes_on) {
                self.remember(Step::Setting(setting, before));
            }
            host.begin_edit(setting);
            self.grabbed = Some(setting);
        }
        self.last_edit = Some((setting, now));
        host.set(setting, value);
    }

    fn let_go(&mut self, host: &mut dyn Host) {
        if let Some(setting) = self.grabbed.take() {
            host.end_edit(setting);
        }
    }

    fn remember(&mut self, step: Step) {
        self.redo.clear();
        self.undo.push(step);
        self.undo.drain(..self.undo.len().saturating_sub(UNDO_STEPS));
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self, host: &mut dyn Host) {
        let way_back = self.undo.pop().map(|step| self.take(host, step));
        self.redo.extend(way_back);
    }

    pub fn redo(&mut self, host: &mut dyn Host) {
        let way_back = self.redo.pop().map(|step| self.take(host, step));
        self.undo.extend(way_back);
    }

    /// Takes a step and returns the one that reverses it.
    fn take(&mut self, host: &mut dyn Host, step: Step) -> Step {
        self.let_go(host);
        self.last_edit = None;
        match step {
            Step::Organism(organism) => {
                let way_back = Step::Organism(self.chosen.clone().into());
                self.replace(host, *organism);
                way_back
            }
            Step::Setting(setting, value) => {
                let way_back = Step::Setting(setting, self.chosen.settings.get(setting));
                self.chosen.settings.set(setting, value);
                host.begin_edit(setting);
                host.set(setting, value);
                host.end_edit(setting);
                way_back
            }
        }
    }
}
