//! One instance's part of the DAW project, shared by the host's threads and the window.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use nice_plug::prelude::*;
use rorschach_core::{Essence, Id, Setting, Settings};
use rorschach_editor::Editor;
use rorschach_organism::Organism;
use triple_buffer::Input;

use crate::knobs::{Knobs, group_of};
use crate::state::{self, Fields};

/// What the audio thread is to play.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cue {
    pub essence: Essence,
    /// Settings that stand in for the parameters, as a previewed organism's do.
    pub lent: Option<Settings>,
    pub is_muted: bool,
}

/// Where the organism came from.
enum Origin {
    BuiltIn,
    /// It was loaded or chosen, so state that cannot be read must not displace it.
    User,
    /// The project's own could not be read. Its fields are saved again untouched, and meanwhile
    /// nothing plays, so that no bounce holds the wrong piece.
    Unread(Fields),
}

struct Contents {
    organism: Organism,
    origin: Origin,
    warning: Option<String>,
    window: [f32; 2],
    /// A triple buffer, since even `try_recv` on a channel waits for a sender that is half-way.
    cues: Input<Cue>,
}

pub struct Project {
    pub knobs: Knobs,
    /// Once it has played, even the default organism is the user's own.
    pub was_heard: AtomicBool,
    /// The audio thread never takes this lock.
    contents: Mutex<Contents>,
}

impl Project {
    pub fn new(cues: Input<Cue>) -> Self {
        let contents = Contents {
            organism: Organism::default_builtin(),
            origin: Origin::BuiltIn,
            warning: None,
            window: Editor::SIZE,
            cues,
        };
        let project = Self {
            knobs: Knobs::new(),
            was_heard: AtomicBool::new(false),
            contents: Mutex::new(contents),
        };
        project.lend_voice(None);
        project
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The organism, with the parameters as its settings.
    pub fn organism(&self) -> Organism {
        let mut organism = self.contents().organism.clone();
        organism.settings = self.knobs.unmodulated();
        organism
    }

    /// Replaces the organism. Its settings are the caller's to send through the host, and its
    /// sound follows with [`Self::lend_voice`].
    pub fn choose(&self, organism: &Organism) {
        let mut contents = self.contents();
        contents.organism = organism.clone();
        contents.origin = Origin::User;
    }

    /// Plays another organism with its own settings, or for `None` the project's.
    pub fn lend_voice(&self, guest: Option<&Organism>) {
        let mut contents = self.contents();
        let cue = Cue {
            essence: guest.unwrap_or(&contents.organism).essence(),
            lent: guest.map(|guest| guest.settings),
            is_muted: guest.is_none() && matches!(contents.origin, Origin::Unread(_)),
        };
        contents.cues.write(cue);
    }

    /// Tells the host's log now, and the window when it is next open.
    pub fn warn(&self, warning: String) {
        nice_error!("{warning}");
        self.contents().warning = Some(warning);
    }

    pub fn take_warning(&self) -> Option<String> {
        self.contents().warning.take()
    }

    pub fn window(&self) -> [f32; 2] {
        self.contents().window
    }

    pub fn set_window(&self, [width, height]: [f32; 2]) {
        let [least_width, least_height] = Editor::MIN_SIZE;
        self.contents().window = [width.max(least_width), height.max(least_height)];
    }

    fn refuse(&self, fields: &Fields, reason: &str) {
        let mut contents = self.contents();
        let is_worth_keeping = match contents.origin {
            Origin::BuiltIn => self.was_heard.load(Relaxed),
            Origin::User => true,
            Origin::Unread(_) => false,
        };
        let outcome = if is_worth_keeping {
            format!("{} plays on.", contents.organism.name)
        } else {
            contents.origin = Origin::Unread(fields.clone());
            contents.organism = Organism::bare(Id::new("Not loaded"));
            "It stays in the project, and nothing plays, until you choose an organism.".into()
        };
        drop(contents);
        self.warn(format!("The saved state was not loaded: {reason}. {outcome}"));
    }
}

// SAFETY: the trait asks that each pointer stay valid while this object lives. They point into
// `self.knobs`, which sits in an `Arc` and is never replaced. The derive macro writes this same
// impl, but cannot take its parameters from a table.
#[allow(unsafe_code)]
unsafe impl Params for Project {
    fn param_map(&self) -> Vec<(String, ParamPtr, String)> {
        let entry = |setting: Setting| {
            (setting.name().into(), self.knobs.get(setting).pointer(), group_of(setting).into())
        };
        let revision = (Knobs::REVISION_ID.into(), self.knobs.revision.as_ptr(), String::new());
        Setting::ALL.into_iter().map(entry).chain([revision]).collect()
    }

    fn serialize_fields(&self) -> Fields {
        if let Origin::Unread(fields) = &self.contents().origin {
            return fields.clone();
        }
        state::write(&self.organism(), self.window())
    }

    fn deserialize_fields(&self, fields: &Fields) {
        match state::read_organism(fields) {
            Ok(organism) => {
                self.choose(&organism);
                self.take_warning();
                self.set_window(state::read_window(fields).unwrap_or(Editor::SIZE));
            }
            Err(reason) => self.refuse(fields, &reason),
        }
        self.lend_voice(None);
    }
}
