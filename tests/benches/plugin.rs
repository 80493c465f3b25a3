//! What the plugin costs in a host, against `rorschach bounce`. Times are CPU time.

use std::process::Stdio;
use std::time::{Duration, Instant};

use rorschach_tests::Sandbox;
use rorschach_tests::host::{Class, Deck, Instance, Transport, resident_megabytes};

const RATE: u32 = 48_000;
const BLOCK: usize = 64;
const SECONDS: usize = 120;
const INSTANCES: usize = 16;

fn now() -> Duration {
    cfg_select! {
        unix => rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime).try_into().expect("a time"),
        _ => unreachable!("it runs on Linux alone"),
    }
}

fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let start = now();
    work();
    (now() - start).as_secs_f64()
}

/// The CPU time of the programs that this one has run. Linux counts it in hundredths of a second.
fn children_seconds() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").expect("Linux");
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    fields.skip(13).take(2).flat_map(str::parse::<f64>).sum::<f64>() / 100.0
}

fn open(class: Class, id: usize) -> (Deck, Instance) {
    let preset = format!("format = 1\nid = \"{id}\"\n[settings]\nsync = \"own\"\n");
    let mut instance = Instance::with_preset(class, &preset);
    let mut deck = instance.activate(RATE, BLOCK as u32);
    deck.locate(Transport::playing(0.0, 120.0));
    (deck, instance)
}

/// Plays the decks in turns, a block each.
fn play(decks: &mut [(Deck, Instance)], seconds: usize) -> f64 {
    cpu_seconds(|| {
        for _ in 0..seconds * RATE as usize / BLOCK {
            decks.iter_mut().for_each(|(deck, _)| deck.process(BLOCK, []));
        }
    })
}

fn bounce(folder: &Sandbox, id: usize) -> f64 {
    let line = format!("bounce --id {id} --seconds {SECONDS} --block {BLOCK} --bits 32 --end cut");
    let (mut command, before) = (folder.command(), children_seconds());
    command.args(line.split(' ')).args(["--force", "-o", "a.wav"]).stderr(Stdio::null());
    assert!(command.output().expect("it runs").status.success());
    children_seconds() - before
}

#[allow(clippy::print_stdout)]
fn main() {
    if !cfg!(target_os = "linux") {
        return;
    }
    let row = |what: &str, figure: f64, unit: &str| println!("{what:<52}{figure:>8.2} {unit}");
    let folder = Sandbox::new();
    folder.run("list").ok();
    drop(Instance::new(Class::Stereo));

    let mut started = Vec::new();
    for which in ["first", "second"] {
        let (wall, memory) = (Instant::now(), resident_megabytes());
        let cpu = cpu_seconds(|| {
            let mut instance = Instance::new(Class::Stereo);
            let state = instance.save();
            assert!(instance.load(&state));
            let mut deck = instance.activate(RATE, BLOCK as u32);
            deck.locate(Transport::playing(0.0, 120.0));
            deck.process(BLOCK, []);
            started.push((deck, instance));
        });
        row(&format!("the {which} instance, from creation to its first block"), cpu * 1e3, "ms");
        row("  by the clock", wall.elapsed().as_secs_f64() * 1e3, "ms");
        play(&mut started, 10);
        row("  its memory", resident_megabytes() - memory, "MB");
    }

    // By turns, so that a change in the machine's load falls on all alike.
    let [mut bounced, mut stereo, mut stems, mut stopped] = [0.0; 4];
    for id in 101..101 + INSTANCES {
        bounced += bounce(&folder, id);
        stereo += play(&mut [open(Class::Stereo, id)], SECONDS);
        stems += play(&mut [open(Class::MultiOut, id)], SECONDS);
        let mut idle = [open(Class::Stereo, id)];
        play(&mut idle, 5);
        idle[0].0.locate(Transport::stopped());
        play(&mut idle, 60);
        stopped += play(&mut idle, SECONDS);
    }
    let frames = (INSTANCES * SECONDS * RATE as usize) as f64;
    row("bounce", bounced / frames * 1e9, "ns a frame");
    row("the plugin, with its host", stereo / frames * 1e9, "ns a frame");
    row("  against the bounce", stereo / bounced, "x");
    row("  multi-out, against stereo", stems / stereo, "x");
    row("  stopped and silent, against playing", stopped / stereo, "x");

    let mut many = Vec::from_iter((101..101 + INSTANCES).map(|id| open(Class::Stereo, id)));
    let share = play(&mut many, SECONDS) / SECONDS as f64;
    row("sixteen instances, in blocks of 64", share * 100.0, "% of a core");
}
