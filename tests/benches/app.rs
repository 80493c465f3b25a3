//! How soon the app draws after a start, a save and a key, under Xvfb.

use std::io::{self, Write};
use std::time::{Duration, Instant};
use std::{fs, thread};

use rorschach_tests::desktop::{Desktop, until};

const REST: Duration = Duration::from_millis(500);
/// Many seconds a frame at full size, in software.
const HEAVY: &str = "void mainImage(out vec4 c, in vec2 p) {
    vec2 z = p / iResolution.y;
    for (int i = 0; i < 2000; i++) z += 0.002 * sin(z.yx * 3.1 + iTime);
    c = vec4(0.7 + 0.3 * cos(z * 9.0), 0.5, 1.0);
}";

fn report(name: &str, mut seconds: Vec<f64>) -> io::Result<()> {
    seconds.sort_by(f64::total_cmp);
    let [median, most] =
        [seconds.len() / 2, seconds.len() - 1].map(|place| 1000.0 * seconds[place]);
    writeln!(io::stdout(), "{name:<40}{:>6}{median:>10.0}{most:>10.0}", seconds.len())
}

fn starts(desktop: &Desktop) -> Vec<f64> {
    let start = |_| {
        until("the last window is gone", || !desktop.screen().has_drawn());
        let started = Instant::now();
        let _app = desktop.launch(&[]);
        until("it draws", || desktop.screen().has_drawn());
        started.elapsed().as_secs_f64()
    };
    (0..50).map(start).collect()
}

fn saves(desktop: &Desktop) -> Vec<f64> {
    // Each differs from the rest, so that no driver has it compiled already.
    let shader = |number: usize| {
        let glow = format!("0.7 + 0.1 * sin(length(p) * 0.0{number}1 + iTime)");
        format!(
            "void mainImage(out vec4 c, in vec2 p) {{ c = vec4(0.1); c[{}] = {glow}; }}",
            number % 3
        )
    };
    let shows = |number: usize| {
        until("it is drawn", || desktop.screen().hue([430, 300]) == Some(number % 3))
    };
    desktop.files.write("live.glsl", shader(0));
    let _app = desktop.launch(&["live.glsl"]);
    shows(0);
    let save = |number: usize| {
        thread::sleep(REST);
        let draft = desktop.files.write("draft", shader(number));
        let saved = Instant::now();
        fs::rename(draft, desktop.files.path("live.glsl")).expect("the draft is there");
        shows(number);
        saved.elapsed().as_secs_f64()
    };
    (1..=20).map(save).collect()
}

fn keys_under_a_heavy_shader(desktop: &Desktop) -> Vec<f64> {
    desktop.files.write("heavy.glsl", HEAVY);
    desktop.files.write(".home/settings.toml", "rorschach_sound = 'off'");
    until("the last window is gone", || !desktop.screen().has_drawn());
    let _app = desktop.launch(&["heavy.glsl"]);
    until("it draws", || desktop.screen().has_drawn());
    let press = |number: usize| {
        thread::sleep(REST);
        let (opens, pressed) = (number.is_multiple_of(2), Instant::now());
        desktop.press(if opens { "h" } else { "Escape" });
        until("the sheet follows", || desktop.screen().has_sheet() == opens);
        pressed.elapsed().as_secs_f64()
    };
    (0..20).map(press).collect()
}

fn main() -> io::Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    rorschach_tests::binary();
    let desktop = Desktop::start([1180, 760]);
    writeln!(io::stdout(), "{:<40}{:>6}{:>10}{:>10}", "milliseconds", "runs", "median", "slowest")?;
    report("from a start to the picture", starts(&desktop))?;
    report("from a save to its picture", saves(&desktop))?;
    report("from a key to its sheet, heavy shader", keys_under_a_heavy_shader(&desktop))
}
