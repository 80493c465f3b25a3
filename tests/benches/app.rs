//! How soon the app draws after it is started, and after its shader is saved, under Xvfb.

use std::fs;
use std::io::{self, Write};
use std::time::Instant;

use rorschach_tests::desktop::{Desktop, until};

fn report(name: &str, mut seconds: Vec<f64>) -> io::Result<()> {
    seconds.sort_by(f64::total_cmp);
    let [median, most] =
        [seconds.len() / 2, seconds.len() - 1].map(|place| 1000.0 * seconds[place]);
    writeln!(io::stdout(), "{name:<32}{:>6}{median:>10.0}{most:>10.0}", seconds.len())
}

fn main() -> io::Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    rorschach_tests::binary();
    let desktop = Desktop::start([1180, 760]);
    writeln!(io::stdout(), "{:<32}{:>6}{:>10}{:>10}", "milliseconds", "runs", "median", "slowest")?;
    let start = |_| {
        until("the last window is gone", || !desktop.screen().has_drawn());
        let started = Instant::now();
        let _app = desktop.launch(&[]);
        until("it draws", || desktop.screen().has_drawn());
        started.elapsed().as_secs_f64()
    };
    report("from a start to the picture", (0..50).map(start).collect())?;

    // Each differs from the rest, so that no driver has it compiled already.
    let shader = |number: usize| {
        let glow = format!("0.7 + 0.1 * sin(length(p) * 0.0{number}1 + iTime)");
        format!(
            "void mainImage(out vec4 c, in vec2 p) {{ c = vec4(0.1); c[{}] = {glow}; }}",
            number % 3
        )
    };
    desktop.files.write("live.glsl", shader(0));
    let _app = desktop.launch(&["live.glsl"]);
    let shows = |number: usize| {
        until("it is drawn", || desktop.screen().hue([430, 300]) == Some(number % 3))
    };
    shows(0);
    let mut delays = Vec::new();
    for number in 1..=20 {
        std::thread::sleep(std::time::Duration::from_millis(500));
        let draft = desktop.files.write("draft", shader(number));
        let saved = Instant::now();
        fs::rename(draft, desktop.files.path("live.glsl"))?;
        shows(number);
        delays.push(saved.elapsed().as_secs_f64());
    }
    report("from a save to its picture", delays)
}
