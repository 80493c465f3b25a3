//! What the actions that work in every view do to the organism and the sound.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use rorschach_core::Id;
use rorschach_forms::{Epicycles, Outline, Recipe};
use rorschach_organism::Organism;

use crate::SoundPreference;
use crate::actions::Action;
use crate::library::Loaded;
use crate::scene::{Scene, Sound};

/// Short enough to note down or say.
const RANDOM_IDS: u64 = 1_000_000;

pub fn random() -> u64 {
    RandomState::new().hash_one(0)
}

pub fn random_id() -> Id {
    Id::from(random() % RANDOM_IDS)
}

/// A number counts up or down. A word gains a number, so that stepping back finds the word again.
fn neighbour(id: &Id, step: i64) -> Id {
    let text = id.text();
    let number = |digits: &str| {
        let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse::<u64>().ok().filter(|_| is_plain)
    };
    if let Some(number) = number(text) {
        return Id::from(number.saturating_add_signed(step));
    }
    let counted = text.rsplit_once('~').and_then(|(word, count)| Some((word, count.parse().ok()?)));
    let (word, count): (&str, i64) = counted.unwrap_or((text, 0));
    match count.saturating_add(step) {
        0 => Id::new(word),
        count => Id::new(&format!("{word}~{count}")),
    }
}

/// The epicycles that trace an SVG file.
fn from_drawing(path: &Path) -> Loaded {
    let fault = |error: &dyn std::fmt::Display| format!("{}: {error}", path.display());
    let outline = Outline::from_svg_file(path).map_err(|error| fault(&error))?;
    let name = crate::paths::stem(path);
    let recipe = Recipe::Epicycles(Epicycles { harmonics: 32, outline });
    let mut organism =
        Organism::from_recipe(recipe, Id::new(&name)).map_err(|error| fault(&error))?;
    organism.name = name;
    Ok(organism)
}

impl Scene<'_> {
    pub fn perform(&mut self, action: Action) {
        let id = self.chosen().id().clone();
        match action {
            Action::NextId => self.choose_id(neighbour(&id, 1)),
            Action::PreviousId => self.choose_id(neighbour(&id, -1)),
            Action::RandomId => self.choose_id(random_id()),
            Action::DropShader => self.choose(self.session.fitted(&Organism::bare(id))),
            Action::Undo => self.session.undo(self.host),
            Action::Redo => self.session.redo(self.host),
            Action::Lock => self.reloader.is_locked ^= true,
            Action::DrawAnyway => self.desk.studio.release(self.session.voiced()),
            Action::CancelJob => self.jobs.iter().for_each(|job| job.cancel()),
            Action::Sound => self.switch_sound(self.desk.sound != Sound::On),
            Action::Rewind => self.host.rig().into_iter().for_each(|rig| rig.rewind()),
            _ => {}
        }
    }

    fn switch_sound(&mut self, on: bool) {
        let (sound, remembered) =
            if on { (Sound::On, SoundPreference::On) } else { (Sound::Off, SoundPreference::Off) };
        self.desk.sound = sound;
        self.rewire();
        self.prefer(|preferences| preferences.rorschach_sound = remembered);
    }

    /// Call it after the frame's actions, so that a first click on the switch is not undone.
    pub fn heed_gesture(&mut self) {
        let is_gesture = |event: &egui::Event| {
            use egui::Event::{Key, PointerButton};
            matches!(event, Key { pressed: true, .. } | PointerButton { pressed: false, .. })
        };
        if self.desk.sound == Sound::Armed
            && self.ctx.input(|input| input.events.iter().any(is_gesture))
            && self.is_app()
        {
            self.switch_sound(true);
        }
    }

    /// Opens a file, or adds a folder to the gallery. Returns the action that shows the result.
    pub fn open(&mut self, path: PathBuf) -> Action {
        if path.is_dir() {
            let folder = path.canonicalize().unwrap_or(path);
            self.prefer(|preferences| {
                if !preferences.folders.contains(&folder) {
                    preferences.folders.push(folder.clone());
                }
            });
            self.rescan();
            self.desk.added_folder = Some(folder);
            return Action::Gallery;
        }
        if crate::paths::ending(&path) == "svg" {
            self.bring(move || from_drawing(&path));
            return Action::Grow;
        }
        self.bring(move || Organism::open(path).map_err(|error| error.to_string()))
    }

    pub fn paste(&mut self, text: String) -> Action {
        self.bring(move || Organism::from_text("pasted", &text).map_err(|error| error.to_string()))
    }

    pub fn bring(&mut self, load: impl FnOnce() -> Loaded + Send + 'static) -> Action {
        let fit = self.session.fit();
        self.choose_later(move || load().map(|organism| fit(&organism)));
        Action::Stage
    }
}
