//! A whole review against its synthesis and encoding alone, and two jobs against one.
//! `cargo bench -p rorschach-review -- 500` sets the number of previews.

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::time::Instant;

use rorschach_core::Id;
use rorschach_export::{Encoder, Format};
use rorschach_organism::Organism;
use rorschach_review::{Review, Shard, preview_layout, preview_plan};
use rorschach_voice::Take;

const SECONDS: f64 = 30.0;

fn main() -> Result<(), Box<dyn Error>> {
    let count = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(24);
    let ids: Vec<Id> = (0..count).map(|index: u64| Id::from(9001 + index)).collect();
    let alone = synthesise_and_encode(&ids)?;
    let (one, two) = (review(&ids, 1)?, review(&ids, 2)?);
    let mut out = io::stdout();
    writeln!(out, "{count} previews of {SECONDS} s")?;
    writeln!(out, "synthesis and encoding {alone:>7.2} s")?;
    writeln!(out, "review, one job        {one:>7.2} s   {:.2} times that", one / alone)?;
    writeln!(out, "review, two jobs       {two:>7.2} s   {:.2} times as fast as one", one / two)?;
    Ok(())
}

fn synthesise_and_encode(ids: &[Id]) -> io::Result<f64> {
    let mut seconds = 0.0;
    for organism in ids.iter().cloned().map(Organism::bare) {
        let (plan, start) = (preview_plan(&organism, SECONDS), Instant::now());
        let mut take = Take::new(&organism.essence(), &organism.settings, &plan);
        let layout = preview_layout(&organism, &take, Format::Ogg);
        let mut encoder = Encoder::new(&layout, 1.0, io::sink())?;
        while let Some(chunk) = take.next_chunk() {
            encoder.write(chunk.mix)?;
        }
        encoder.finish_stream()?;
        seconds += start.elapsed().as_secs_f64();
    }
    Ok(seconds)
}

fn review(ids: &[Id], jobs: usize) -> Result<f64, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let review = Review {
        organisms: Vec::new(),
        ids: ids.to_vec(),
        adjust: &|_| {},
        folder: folder.path().into(),
        seconds: SECONDS,
        format: Format::Ogg,
        jobs: NonZero::new(jobs),
        shard: Shard::WHOLE,
        shortlist: 10,
        force: false,
    };
    let start = Instant::now();
    review.run(&|_| ControlFlow::Continue(()))?;
    Ok(start.elapsed().as_secs_f64())
}
