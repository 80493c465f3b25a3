//! What the engine costs at 48 kHz in 64-frame blocks: each stage, the whole, and the slowest block.
//!
//! The engine repeats itself exactly, so each block is timed in several runs and its quickest is
//! kept. That takes out what the rest of the machine was doing.

use std::hint::black_box;
use std::time::Instant;

use rorschach_voice::{Analyser, Engine, Essence, Id, Layer, Score, Setting, Settings};

const RATE: u32 = 48_000;
const BLOCK: usize = 64;
const SECONDS: usize = 120;
const BLOCKS: usize = SECONDS * RATE as usize / BLOCK;
const DEADLINE_US: f64 = 1e6 * BLOCK as f64 / RATE as f64;
/// As many as the piece that other engines are timed on.
const CROWDED_NOTES: usize = 887;
const IDS: std::ops::Range<u64> = 7001..7010;

fn bare(id: u64) -> Essence {
    Essence::bare(&Id::from(id))
}

/// Microseconds for each block. `before` may change the engine ahead of a block.
fn time_blocks(id: u64, settings: &Settings, before: impl Fn(&mut Engine, usize)) -> Vec<f64> {
    let mut quickest = vec![f64::MAX; BLOCKS];
    for _ in 0..3 {
        let mut engine = Engine::new(RATE, &bare(id), settings);
        let (mut left, mut right) = ([0.0; BLOCK], [0.0; BLOCK]);
        let mut last = Instant::now();
        for (block, quickest) in quickest.iter_mut().enumerate() {
            before(&mut engine, block);
            engine.render(&mut left, &mut right);
            black_box((&left, &right));
            let began = std::mem::replace(&mut last, Instant::now());
            *quickest = quickest.min((last - began).as_secs_f64() * 1e6);
        }
    }
    quickest
}

fn ns_a_frame(blocks: &[f64]) -> f64 {
    1e3 * blocks.iter().sum::<f64>() / (blocks.len() * BLOCK) as f64
}

fn slowest(blocks: &[f64]) -> f64 {
    blocks.iter().copied().fold(0.0, f64::max)
}

fn median_cost(settings: &Settings) -> f64 {
    let mut costs: Vec<f64> =
        IDS.map(|id| ns_a_frame(&time_blocks(id, settings, |_, _| {}))).collect();
    costs.sort_by(f64::total_cmp);
    costs[costs.len() / 2]
}

fn notes(id: u64) -> usize {
    let score = Score::new(&bare(id), &Settings::default());
    score.notes(0..score.tick_at(SECONDS as f64)).count()
}

/// A detuned pair of oscillators counts as two.
fn mean_sources(id: u64) -> f64 {
    let mut engine = Engine::new(RATE, &bare(id), &Settings::default());
    let (mut left, mut right) = ([0.0; 4801], [0.0; 4801]);
    let sources = |_| {
        engine.render(&mut left, &mut right);
        Layer::ALL
            .map(|layer| engine.voices(layer) * if layer == Layer::Pad { 2 } else { 1 })
            .iter()
            .sum::<usize>()
    };
    (0..10 * SECONDS).map(sources).sum::<usize>() as f64 / (10 * SECONDS) as f64
}

fn analyser_cost() -> f64 {
    let mut engine = Engine::new(RATE, &bare(1), &Settings::default());
    let (mut left, mut right) = (vec![0.0; 10 * RATE as usize], vec![0.0; 10 * RATE as usize]);
    engine.render(&mut left, &mut right);
    let began = Instant::now();
    Analyser::new(RATE).feed(&left, &right);
    began.elapsed().as_secs_f64() * 1e9 / left.len() as f64
}

fn main() {
    let drawn = Settings::default();
    let dry = drawn.with(Setting::Space, 0.0);
    // Past its end a piece has no voices, and the rest of the graph runs on.
    let ended = dry.with(Setting::EndBar, 1.0).with(Setting::StartBar, 99.0);
    let [whole, without_room, without_voices] =
        [drawn, dry, ended].map(|settings| median_cost(&settings));
    let row = |name: &str, ns: f64| {
        println!("{name:44}{ns:7.1} ns a frame{:8.0}x real time", 1e9 / (ns * f64::from(RATE)))
    };
    row("score and voices", without_room - without_voices);
    row("room", whole - without_room);
    row("mixer, echo and master", without_voices);
    row("whole engine, median of ids", whole);

    let crowded = (1..=10_000).filter(|&id| notes(id) >= CROWDED_NOTES);
    let busiest = crowded.max_by_key(|&id| (10.0 * mean_sources(id)) as u32).unwrap_or(1);
    let busy = time_blocks(busiest, &drawn, |_, _| {});
    row(
        &format!("id {busiest}: {} notes, {:.1} sources", notes(busiest), mean_sources(busiest)),
        ns_a_frame(&busy),
    );
    row("analyser, off the audio thread", analyser_cost());

    // A change every 0.8 s keeps three identities sounding.
    let changing = time_blocks(busiest, &drawn.with(Setting::StartBar, 30.0), |engine, block| {
        if block % 600 == 599 {
            let variation = drawn.with(Setting::StartBar, (block % 97) as f32 + 2.0);
            engine.set_organism(&bare(block as u64), &variation);
        }
    });
    let changes: Vec<f64> =
        (599..BLOCKS).step_by(600).map(|block| changing[block] - changing[block - 1]).collect();
    let row = |name: &str, us: f64| {
        println!("{name:44}{us:7.1} us{:17.1}% of the deadline", 100.0 * us / DEADLINE_US)
    };
    row("slowest block, that id", slowest(&busy));
    row("slowest block, three identities", slowest(&changing));
    row("slowest change of identity", slowest(&changes));
}
