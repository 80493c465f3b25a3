//! Everything that a view may use during one frame.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Response, Ui};
use rorschach_core::{Id, Setting};
use rorschach_organism::Organism;

use crate::actions::Action;
use crate::ear::Ear;
use crate::jobs::Job;
use crate::library::{Library, Loaded};
use crate::notices::Notices;
use crate::session::{Reloader, Session};
use crate::studio::Studio;
use crate::task::Task;
use crate::widgets::{self, Icon, Look};
use crate::{Home, Host, Link, Preferences, SoundPreference};

/// The app opens no device before a gesture, so a remembered "on" waits for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Armed,
    On,
    Off,
}

/// What lasts only as long as the window: threads, textures and the flow of samples.
pub struct Desk {
    pub ctx: egui::Context,
    pub ear: Ear,
    pub studio: Studio,
    pub library: Library,
    pub preferences: Preferences,
    pub notices: Notices,
    pub sound: Sound,
    /// An organism that is being read or grown, to be chosen when it is ready.
    pub arriving: Option<Task<Loaded>>,
    /// The gallery turns to it, or its organisms would lie out of sight below the others.
    pub added_folder: Option<PathBuf>,
}

impl Desk {
    pub fn open(ctx: &egui::Context, link: &Arc<Link>, home: &Home) -> Self {
        let mut notices = Notices::default();
        let preferences = Preferences::load(home).map_err(|error| notices.report(error));
        let preferences = preferences.unwrap_or_default();
        let is_on = preferences.rorschach_sound == SoundPreference::On;
        Self {
            ctx: ctx.clone(),
            ear: Ear::new(link.clone()),
            studio: Studio::new(ctx, home),
            library: Library::new(ctx),
            preferences,
            notices,
            sound: if is_on { Sound::Armed } else { Sound::Off },
            arriving: None,
            added_folder: None,
        }
    }
}

pub struct Scene<'a> {
    pub ctx: egui::Context,
    pub host: &'a mut dyn Host,
    pub home: &'a Home,
    pub desk: &'a mut Desk,
    pub session: &'a mut Session,
    pub reloader: &'a mut Reloader,
    pub jobs: &'a mut Vec<Job>,
    /// Asked for in this frame, by key or by button.
    pub actions: Vec<Action>,
}

impl Scene<'_> {
    pub fn now(&self) -> f64 {
        self.ctx.input(|input| input.time)
    }

    pub fn is_app(&mut self) -> bool {
        self.host.rig().is_some()
    }

    pub fn chosen(&self) -> &Organism {
        self.session.chosen()
    }

    /// Chooses it as it is, settings and all. It can be undone.
    pub fn choose(&mut self, organism: Organism) {
        self.desk.arriving = None;
        self.session.choose(self.host, organism);
    }

    /// Chooses what `load` gives, without waiting for it.
    pub fn choose_later(&mut self, load: impl FnOnce() -> Loaded + Send + 'static) {
        self.desk.arriving = Some(Task::spawn(&self.ctx, load));
    }

    pub fn choose_id(&mut self, id: Id) {
        let organism = self.chosen().clone();
        let must_grow = organism.recipe().is_some();
        let renamed = || organism.with_id(id).map_err(|error| error.to_string());
        if must_grow {
            self.choose_later(renamed);
        } else if let Ok(organism) = renamed() {
            self.choose(organism);
        }
    }

    pub fn set(&mut self, setting: Setting, value: f32) {
        self.session.set(self.host, setting, value, self.ctx.input(|input| input.time));
    }

    /// Shows an error until it is dismissed.
    pub fn report(&mut self, error: impl ToString) {
        self.desk.notices.report(error);
    }

    /// Changes the preferences here and on disk. Where the disk refuses, it holds for this run.
    pub fn prefer(&mut self, change: impl Fn(&mut Preferences)) {
        change(&mut self.desk.preferences);
        if let Err(error) = Preferences::update(self.home, change) {
            self.report(error);
        }
    }

    /// Tells the rig what the preferences and the sound switch now ask of it.
    pub fn rewire(&mut self) {
        let wiring = self.desk.preferences.wiring(self.desk.sound == Sound::On);
        if let Some(rig) = self.host.rig() {
            rig.connect(&wiring);
        }
    }

    pub fn rescan(&mut self) {
        self.desk.library.rescan(&self.ctx, &self.desk.preferences.folders);
    }

    pub fn is_asked(&self, action: Action) -> bool {
        self.actions.contains(&action)
    }

    /// A slow frame can hold several presses of one key.
    pub fn times_asked(&self, action: Action) -> usize {
        self.actions.iter().filter(|asked| **asked == action).count()
    }

    /// Makes a click on `response` the same as the action's key.
    pub fn bind(&mut self, response: Response, action: Action) {
        if response.on_hover_text(action.hint()).clicked() {
            self.actions.push(action);
        }
    }

    pub fn button(&mut self, ui: &mut Ui, action: Action, look: Look) {
        self.bind(widgets::button(ui, action.label(), look), action);
    }

    pub fn icon_button(&mut self, ui: &mut Ui, icon: Icon, action: Action) {
        self.bind(widgets::icon_button(ui, icon, action.label(), Look::Quiet), action);
    }
}
