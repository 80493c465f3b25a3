//! What a frame of the controls costs in each view, and how soon a saved shader is heard.
//!
//! A frame is layout and tessellation at 1920 by 1080, with sound running and the pointer moving.
//! Pictures are drawn on their own threads meanwhile, as in the app.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use egui::{Event, Key, Modifiers, RawInput, Rect, pos2, vec2};
use rorschach_core::Setting;
use rorschach_editor::{Editor, Home, Host, Link, Preferences, Pulse};
use rorschach_organism::Organism;

const FRAME: Duration = Duration::from_micros(16_667);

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
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1920.0, 1080.0)));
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
    Ok(report("from a save to its music", delays)?)
}
