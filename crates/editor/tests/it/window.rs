//! An editor in a test harness, with a host that notes what it is asked.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Key};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use rorschach_core::{Id, Setting};
use rorschach_editor::{Editor, Home, Host, Link, Pulse, Rig, RigState, Wiring};
use rorschach_organism::Organism;
use tempfile::TempDir;

pub const GOOD: &str = "void mainImage(out vec4 colour, in vec2 pixel) {
    float wave = sin(pixel.x * 0.031 + iTime);
    colour = vec4(wave * 0.4, 0.3, 0.6, 1.0);
}";
pub const RICHER: &str = "void mainImage(out vec4 colour, in vec2 pixel) {
    float sum = 0.0;
    for (int i = 0; i < 24; i++) sum += fract(length(pixel) * 0.013) * 0.04;
    colour = vec4(sum, 0.2, 0.1, 1.0);
}";
pub const BROKEN: &str = "void mainImage(out vec4 colour, in vec2 pixel) {
    colour = vec4(nonesuch * 2.5);
}";

pub struct Stand {
    pub chosen: Organism,
    pub previewed: Option<Organism>,
    pub gestures: Vec<&'static str>,
    pub is_app: bool,
    pub wirings: Vec<Wiring>,
    pub rig: RigState,
    pub is_playing: bool,
}

impl Host for Stand {
    fn organism(&self) -> Organism {
        self.chosen.clone()
    }

    fn choose(&mut self, organism: &Organism) {
        self.chosen = organism.clone();
    }

    fn preview(&mut self, organism: Option<&Organism>) {
        self.previewed = organism.cloned();
    }

    fn begin_edit(&mut self, _: Setting) {
        self.gestures.push("begin");
    }

    fn set(&mut self, setting: Setting, value: f32) {
        self.gestures.push("set");
        self.chosen.settings.set(setting, value);
    }

    fn end_edit(&mut self, _: Setting) {
        self.gestures.push("end");
    }

    fn rig(&mut self) -> Option<&mut dyn Rig> {
        if self.is_app { Some(self) } else { None }
    }
}

impl Rig for Stand {
    fn connect(&mut self, wiring: &Wiring) {
        self.wirings.push(wiring.clone());
    }

    fn scan(&mut self) {
        self.rig.audio_devices = vec!["Headphones".into()];
    }

    fn rewind(&mut self) {}

    fn state(&self) -> RigState {
        self.rig.clone()
    }
}

pub struct Window {
    pub harness: Harness<'static, (Editor, Stand)>,
    pub link: Arc<Link>,
    pub disk: Disk,
}

/// A user's files and settings, which outlast a window.
#[derive(Clone)]
pub struct Disk(Arc<TempDir>);

impl Disk {
    pub fn new() -> Self {
        Self(Arc::new(TempDir::new().unwrap()))
    }

    pub fn home(&self) -> Home {
        Home(self.path("home"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Puts the shaders in a folder of the gallery.
    pub fn shelve(self, shaders: &[(&str, &str)]) -> Self {
        for (name, text) in shaders {
            self.write(&format!("shelf/{name}.glsl"), text);
        }
        self.write("home/settings.toml", &format!("folders = [{:?}]", self.path("shelf")));
        self
    }

    pub fn app(&self) -> Window {
        Window::open(self, true, Organism::bare(Id::from(42)))
    }

    pub fn plugin(&self) -> Window {
        Window::open(self, false, Organism::bare(Id::from(42)))
    }

    /// The app, playing `work/mine.glsl`.
    pub fn app_with(&self, shader: &str) -> Window {
        Window::open(self, true, Organism::open(self.write("work/mine.glsl", shader)).unwrap())
    }
}

impl Window {
    pub fn open(disk: &Disk, is_app: bool, chosen: Organism) -> Self {
        let link = Link::new();
        let (previewed, gestures, wirings, rig, is_playing) = Default::default();
        let stand = Stand { chosen, previewed, gestures, is_app, wirings, rig, is_playing };
        let state = (Editor::new(link.clone(), disk.home()), stand);
        let harness =
            Harness::builder().with_size(Editor::MIN_SIZE).with_step_dt(0.05).build_ui_state(
                |ui, (editor, stand): &mut (Editor, Stand)| editor.ui(ui, stand),
                state,
            );
        let mut window = Self { harness, link, disk: disk.clone() };
        window.frames(2);
        window
    }

    pub fn host(&self) -> &Stand {
        &self.harness.state().1
    }

    pub fn host_mut(&mut self) -> &mut Stand {
        &mut self.harness.state_mut().1
    }

    pub fn chosen(&self) -> &Organism {
        &self.host().chosen
    }

    pub fn voiced(&self) -> &Organism {
        self.host().previewed.as_ref().unwrap_or(self.chosen())
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            if self.host().is_playing {
                let pulse = Pulse { rate: 48_000, tempo: 60.0, playing: true, ..Pulse::default() };
                self.link.publish(&[0.1; 800], &[0.1; 800], || pulse);
            }
            self.harness.step();
        }
    }

    /// Draws frames until the work on other threads has made it so.
    #[track_caller]
    pub fn until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !is_so(self) {
            assert!(started.elapsed().as_secs() < 60, "never: {what}\n{:#?}", self.harness.root());
            std::thread::sleep(Duration::from_millis(10));
            self.frames(1);
        }
        self.frames(2);
    }

    pub fn shows(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    pub fn until_shown(&mut self, words: &str) {
        self.until(words, |window| window.shows(words));
    }

    pub fn find<'a>(&'a self, name: &'a str) -> Node<'a> {
        self.harness.get_all_by_label(name).last().unwrap()
    }

    pub fn click(&mut self, name: &str) {
        self.find(name).click();
        self.frames(4);
    }

    pub fn point_at(&mut self, name: &str) {
        self.find(name).hover();
        self.frames(3);
    }

    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.frames(4);
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.frames(2);
    }

    pub fn enter(&mut self, words: &str) {
        self.send(Event::Text(words.into()));
        self.press(Key::Enter);
    }

    /// Opens a file sheet by its key and types a path into it.
    pub fn name_file(&mut self, key: Key, path: &Path) {
        self.press(key);
        self.enter(path.to_str().unwrap());
    }
}
