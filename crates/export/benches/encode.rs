//! What each format, and the meter, adds to the synthesis.

use std::hint::black_box;
use std::io::{self, Write};
use std::time::Instant;

use rorschach_export::{Bits, Encoder, Format, Layout, Meter, Tags};
use rorschach_organism::Organism;
use rorschach_voice::{Take, TakePlan};

fn main() -> io::Result<()> {
    let (organism, plan) = (Organism::bare(31_415.into()), TakePlan::default());
    let mut take = Take::new(&organism.essence(), &organism.settings, &plan);
    let (frames, tags) = (take.frames(), Tags::new(&organism, &take, false));
    let report = |name: &str, start: Instant| {
        let nanoseconds = start.elapsed().as_nanos() as f64 / frames as f64;
        writeln!(io::stdout(), "{name:<16}{nanoseconds:>8.1} ns a frame")
    };

    let (mut chunks, start) = (Vec::new(), Instant::now());
    while let Some(chunk) = take.next_chunk() {
        chunks.push(chunk.mix.map(<[f32]>::to_vec));
    }
    report("synthesis", start)?;
    let chunks = || chunks.iter().map(|chunk| chunk.each_ref().map(Vec::as_slice));

    let (mut meter, start) = (Meter::new(plan.rate), Instant::now());
    chunks().for_each(|chunk| meter.feed(chunk));
    black_box(meter.finish());
    report("meter", start)?;

    for (name, format, bits) in [
        ("wav float", Format::Wav, Bits::Float32),
        ("wav 24", Format::Wav, Bits::Int24),
        ("wav 16", Format::Wav, Bits::Int16),
        ("flac 24", Format::Flac, Bits::Int24),
        ("ogg", Format::Ogg, Bits::Int24),
    ] {
        let (rate, tags, start) = (plan.rate, tags.clone(), Instant::now());
        let layout = Layout { format, bits, rate, frames, tags, seed: 0, ogg_quality: 0.6 };
        let mut sink = io::sink();
        let mut encoder = Encoder::new(&layout, 1.0, black_box(&mut sink as &mut dyn Write))?;
        chunks().try_for_each(|chunk| encoder.write(chunk))?;
        encoder.finish_stream()?;
        report(name, start)?;
    }
    Ok(())
}
