//! A day of audio through one engine, with the identity changing and spells of silence.
//!
//! `cargo bench -p rorschach-voice --bench soak -- 24`; one hour by default.

use std::time::Instant;

use rorschach_core::{Draws, Stream};
use rorschach_voice::{Engine, Essence, HostTime, Id, Layer, Setting, Settings};

const RATE: u64 = 48_000;
const BLOCK: usize = 480;
/// An awkward tempo, whose sixteenths never fall on whole frames.
const TEMPO: f64 = 137.31;

fn resident_kb() -> usize {
    memory_stats::memory_stats().expect("the system tells").physical_mem / 1024
}

fn main() {
    let hours = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1);
    let before_kb = resident_kb();
    let mut engine = Engine::new(RATE as u32, &Essence::default(), &Settings::default());
    let (mut left, mut right) = ([0.0; BLOCK], [0.0; BLOCK]);
    let mut draws = Draws::new(24, Stream::Dither, 0);
    let thirty_second = 60.0 * RATE as f64 / (TEMPO / 2.0) / 8.0;
    // The engine only counts frames: the host's position is given once after each silence.
    let mut was_playing = false;
    println!(
        "hour  memory, kB   peak  off the grid, frames   ns a frame: playing  dying away  silent"
    );
    for hour in 0..hours {
        let (mut peak, mut off_grid, mut spent) = (0.0_f32, 0.0_f64, [(0.0, 0.0); 3]);
        for frame in (hour * 3600 * RATE..(hour + 1) * 3600 * RATE).step_by(BLOCK) {
            let playing = hour % 8 != 0 || !(600..720).contains(&(frame / RATE % 3600));
            if playing != std::mem::replace(&mut was_playing, playing) {
                let quarter_notes = Some(frame as f64 / RATE as f64 * TEMPO / 60.0);
                engine.set_host(HostTime {
                    playing,
                    quarter_notes,
                    seconds: None,
                    tempo: Some(TEMPO),
                });
            }
            if draws.chance(0.001) {
                let settings = Settings::default().with(Setting::Density, draws.unit());
                engine.set_organism(&Essence::bare(&Id::from(u64::from(draws.bits()))), &settings);
            }
            let (state, began) = (
                usize::from(!playing) + usize::from(engine.is_silent() && !playing),
                Instant::now(),
            );
            engine.render(&mut left, &mut right);
            spent[state] = (
                spent[state].0 + began.elapsed().as_secs_f64() * 1e9,
                spent[state].1 + BLOCK as f64,
            );

            assert!(
                left.iter().chain(&right).all(|sample| sample.is_finite()),
                "not a number at frame {frame}"
            );
            peak = left.iter().chain(&right).fold(peak, |peak, sample| peak.max(sample.abs()));
            for event in engine.midi().iter().filter(|event| event.on && event.layer >= Layer::Tick)
            {
                let steps = (frame + u64::from(event.frame) - Engine::LATENCY as u64) as f64
                    / thirty_second;
                off_grid = off_grid.max((steps - steps.round()).abs() * thirty_second);
            }
        }
        let [playing, dying, silent] =
            spent.map(
                |(ns, frames)| {
                    if frames > 0.0 { format!("{:.1}", ns / frames) } else { "-".into() }
                },
            );
        let memory = resident_kb().saturating_sub(before_kb);
        println!(
            "{:4}{memory:12}{peak:7.3}{off_grid:22.3}{playing:>22}{dying:>12}{silent:>8}",
            hour + 1
        );
    }
}
