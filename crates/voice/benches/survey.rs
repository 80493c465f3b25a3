//! Three minutes of each of many ids: their modes, timbres, loudness and harshness.
//!
//! `cargo bench -p rorschach-voice --bench survey -- COUNT [FIRST]`; add `rows` for a line an id.

use std::collections::BTreeMap;

use ebur128::{EbuR128, Mode};
use realfft::RealFftPlanner;
use rorschach_core::{Counts, Genome};
use rorschach_voice::{End, Essence, Identity, Layer, Length, Settings, Take, TakePlan};

const RATE: u32 = 48_000;
/// Where the ear is most easily hurt.
const HARSH_HZ: std::ops::Range<f32> = 2000.0..6000.0;

/// Loudness in LUFS, and the share of the power that is harsh, in dB.
fn listen(essence: &Essence) -> (f64, f64) {
    let plan = TakePlan { length: Length::Seconds(180.0), end: End::Ring, ..TakePlan::default() };
    let mut take = Take::new(essence, &Settings::default(), &plan);
    let mut meter = EbuR128::new(2, RATE, Mode::I).expect("a stereo meter");
    let fft = RealFftPlanner::<f32>::new().plan_fft_forward(1024);
    let (mut spectrum, mut harsh, mut all) = (fft.make_output_vec(), 0.0, 0.0);
    let window: Vec<f32> = (0..1024)
        .map(|index| (index as f32 * std::f32::consts::PI / 1024.0).sin().powi(2))
        .collect();
    while let Some(chunk) = take.next_chunk() {
        meter.add_frames_planar_f32(&chunk.mix).expect("two channels");
        let mut frame: Vec<f32> =
            chunk.mix[0].iter().zip(&window).map(|(sample, window)| sample * window).collect();
        if fft.process(&mut frame, &mut spectrum).is_ok() {
            for (bin, value) in spectrum.iter().enumerate() {
                let power = f64::from(value.norm_sqr());
                all += power;
                harsh += if HARSH_HZ.contains(&(bin as f32 * RATE as f32 / 1024.0)) {
                    power
                } else {
                    0.0
                };
            }
        }
    }
    (meter.loudness_global().expect("integrated loudness"), 10.0 * (harsh / all).log10())
}

fn spread(name: &str, mut values: Vec<f64>) {
    values.sort_by(f64::total_cmp);
    let at = |share: f64| values[((values.len() - 1) as f64 * share).round() as usize];
    println!(
        "  {name:18} min {:6.1}  5% {:6.1}  median {:6.1}  95% {:6.1}  max {:6.1}",
        at(0.0),
        at(0.05),
        at(0.5),
        at(0.95),
        at(1.0)
    );
}

fn main() {
    let numbers: Vec<u64> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let (count, first) = (*numbers.first().unwrap_or(&20), *numbers.get(1).unwrap_or(&1));
    let full = Genome::new([0.99; 10], Counts { iterations: 500, functions: 40 });
    for (name, genome) in [("bare", None), ("zeros", Some(Genome::default())), ("ones", Some(full))]
    {
        let mut shares = BTreeMap::<(&str, &str), f64>::new();
        let mut heard = Vec::new();
        for seed in first..first + count {
            let essence = Essence { seed, genome, ..Essence::default() };
            let identity = Identity::new(&essence, &Settings::default());
            let timbres = Layer::ALL.map(|layer| (layer.name(), identity.timbre(layer)));
            for choice in timbres.into_iter().chain([("mode", identity.mode.name())]) {
                *shares.entry(choice).or_default() += 100.0 / count as f64;
            }
            let (lufs, harsh) = listen(&essence);
            if std::env::args().any(|argument| argument == "rows") {
                println!(
                    "{name},{seed},{lufs:.2},{harsh:.1},{}",
                    timbres.map(|(_, timbre)| timbre).join(",")
                );
            }
            heard.push((lufs, harsh));
        }
        println!("{count} ids, {name}");
        spread("loudness, LUFS", heard.iter().map(|heard| heard.0).collect());
        spread("2 to 6 kHz, dB", heard.iter().map(|heard| heard.1).collect());
        for kind in ["mode", "pad", "melody", "drone"] {
            let listed = shares
                .iter()
                .filter(|((of, _), _)| *of == kind)
                .map(|((_, name), share)| format!("{name} {share:.0}%"));
            println!("  {kind:18} {}", listed.collect::<Vec<_>>().join(", "));
        }
    }
}
