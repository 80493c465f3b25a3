//! What a frame of the controls costs in each view, and how soon a saved shader is heard.
//!
//! A frame is layout and tessellation at 1920 by 1080, with sound running and the pointer moving.
//! Pictures are drawn on their own threads meanwhile, as in the app.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Role, pos2, vec2};
use rorschach_core::Setting;
use rorschach_editor::{Editor, Home, Host, Link, Preferences, Pulse};
use rorschach_forms::{Julia, Reaction, Recipe};
use rorschach_organism::Organism;

const FRAME: Duration = Duration::from_micros(16_667);
const SCREEN: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1920.0, 1080.0));

struct Stand(Organism);

impl Host for Stand {
    fn organism(&self) -> Organism {
        self.0.clone()
    }

    fn choose(&mut self, organism: &Organism) {
        self.0 = organism.clone();
    }

    fn preview(&mut self, _: Option<&Organism>) {}

    fn set(&mut self, setting: Setting, value: f32) {
        self.0.settings.set(setting, value);
    }
}

struct Window {
    ctx: egui::Context,
    editor: Editor,
    host: Stand,
    link: Arc<Link>,
    opened: Instant,
}

impl Window {
    /// Draws one frame at 60 Hz and returns the milliseconds that it took.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let time = self.opened.elapsed().as_secs_f64();
        let tone: Vec<f32> =
            (0..800).map(|frame| 0.2 * (frame as f32 * time as f32).sin()).collect();
        let pulse =
            Pulse { rate: 48_000, peaks: [0.2; 8], beats: 64.0 + time, tempo: 60.0, playing: true };
        self.link.publish(&tone, &tone, || pulse);
        let screen_rect = Some(SCREEN);
        let input = RawInput { screen_rect, time: Some(time), events, ..Default::default() };

        let started = Instant::now();
        let mut output = self.ctx.run_ui(input, |ui| self.editor.ui(ui, &mut self.host));
        std::hint::black_box(self.ctx.tessellate(std::mem::take(&mut output.shapes), 1.0));
        let took = started.elapsed();
        output.drop_without_applying_deltas();
        thread::sleep(FRAME.saturating_sub(took));
        took.as_secs_f64() * 1000.0
    }

    fn press(&mut self, key: Key) {
        let modifiers = Modifiers::NONE;
        let event = |pressed: bool| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        };
        self.frame(vec![event(true), event(false)]);
    }

    /// Where a slider is, as a screen reader is told.
    fn slider(&mut self, name: &str) -> Option<Pos2> {
        self.ctx.enable_accesskit();
        let input = RawInput { screen_rect: Some(SCREEN), ..Default::default() };
        let mut output = self.ctx.run_ui(input, |ui| self.editor.ui(ui, &mut self.host));
        self.ctx.disable_accesskit();
        let update = output.platform_output.accesskit_update.take();
        output.drop_without_applying_deltas();
        let mut nodes = update?.nodes.into_iter().map(|(_, node)| node);
        let bounds =
            nodes.find(|it| it.role() == Role::Slider && it.label() == Some(name))?.bounds()?;
        Some(pos2(bounds.x0 as f32 + 100.0, bounds.y0.midpoint(bounds.y1) as f32))
    }

    /// The frames of a drag to and fro.
    fn drag(&mut self, pos: Pos2) -> Vec<f64> {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let hold = |pressed: bool| Event::PointerButton { pos, button, pressed, modifiers };
        self.frame(vec![Event::PointerMoved(pos), hold(true)]);
        let sway = |number: u16| pos + vec2(60.0 * (0.05 * f32::from(number)).sin(), 0.0);
        let times = (0..300).map(|at| self.frame(vec![Event::PointerMoved(sway(at))])).collect();
        self.frame(vec![hold(false)]);
        times
    }
}

fn report(name: &str, mut times: Vec<f64>) -> io::Result<()> {
    times.sort_by(f64::total_cmp);
    let [median, high] = [50, 95].map(|percent| times[times.len() * percent / 100]);
    writeln!(io::stdout(), "{name:<38}{median:>10.2}{high:>10.2}")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let disk = tempfile::tempdir()?;
    let (home, shelf) = (Home(disk.path().join("home")), disk.path().join("shelf"));
    let code = Organism::default_builtin().code().ok_or("no code")?.sources().text.clone();
    // Each differs from the rest, so that no driver has it compiled already.
    let salt = std::time::SystemTime::UNIX_EPOCH.elapsed()?.subsec_micros();
    let variant = |number: u32| format!("{code}\nfloat spare{salt}() {{ return {number}.0; }}\n");
    fs::create_dir(&shelf)?;
    for number in 0..1000 {
        fs::write(shelf.join(format!("{number}.glsl")), variant(number))?;
    }
    Preferences::update(&home, |preferences| preferences.folders.push(shelf.clone()))?;
    let (file, link) = (shelf.join("0.glsl"), Link::new());
    let (editor, host) = (Editor::new(link.clone(), home), Stand(Organism::open(&file)?));
    let mut window =
        Window { ctx: egui::Context::default(), editor, host, link, opened: Instant::now() };
    window.frame(Vec::new());

    writeln!(io::stdout(), "{:<38}{:>10}{:>10}", "milliseconds", "median", "95%")?;
    let views = [
        ("a frame of the Gallery, 1000 scrolling", Key::Num2),
        ("a frame of the Arena", Key::Num3),
        ("a frame of the Genome", Key::Num4),
        ("a frame of the Stage", Key::Num1),
    ];
    for (name, key) in views {
        window.press(key);
        let frame = |number: u16| {
            let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
            let (modifiers, source) = (Modifiers::NONE, egui::MouseWheelSource::Unknown);
            let wheel =
                Event::MouseWheel { unit, delta: vec2(0.0, -40.0), phase, source, modifiers };
            window.frame(vec![
                Event::PointerMoved(pos2(600.0 + 3.0 * f32::from(number), 500.0)),
                wheel,
            ])
        };
        report(name, (0..300).map(frame).collect())?;
    }

    let mut delays = Vec::new();
    for number in 1000..1020 {
        let text = variant(number);
        fs::write(shelf.join(".draft"), &text)?;
        let saved = Instant::now();
        fs::rename(shelf.join(".draft"), &file)?;
        while window.host.0.code().is_some_and(|code| code.sources().text != text) {
            window.frame(Vec::new());
        }
        delays.push(saved.elapsed().as_secs_f64() * 1000.0);
        for _ in 0..30 {
            window.frame(Vec::new());
        }
    }
    report("from a save to its music", delays)?;

    window.press(Key::Num5);
    for (name, recipe, slider) in [
        ("a frame of Grow, dragging a Julia set", Recipe::Julia(Julia::default()), "c, real part"),
        ("a frame of Grow, dragging a reaction", Recipe::Reaction(Reaction::default()), "Feed"),
    ] {
        window.host.0 = Organism::from_recipe(recipe, 7.into())?;
        for _ in 0..60 {
            window.frame(Vec::new());
        }
        let knob = window.slider(slider).ok_or("the slider is not on show")?;
        report(name, window.drag(knob))?;
    }
    Ok(())
}
