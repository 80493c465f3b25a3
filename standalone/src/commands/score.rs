//! The notes of a stretch of the endless piece, streamed so that any length fits in memory.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rorschach_core::KEY_NAMES;
use rorschach_export::ended_by;
use rorschach_organism::{Organism, ending};
use rorschach_voice::{Note, Score, TICKS_PER_BAR, TICKS_PER_BEAT, Tick};
use serde::Serialize;

use crate::organism_args::OrganismArgs;
use crate::take_report::failure;
use crate::usage::Usage;
use crate::{output, time};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  rorschach score inkblot --seconds 30
  rorschach score waves.glsl --from 1:00:00 --seconds 60 --json
  rorschach score waves.glsl --bars 64 -o waves.mid")]
pub struct Args {
    #[command(flatten)]
    organism: OrganismArgs,

    /// How much of the piece, such as 90, 1:30 or 2h
    #[arg(long, value_name = "S", value_parser = time::length, allow_negative_numbers = true)]
    #[arg(required_unless_present = "bars")]
    seconds: Option<f64>,

    /// How much of the piece, in bars of 4/4
    #[arg(long, value_name = "N", conflicts_with = "seconds", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    bars: Option<u32>,

    /// Where in the piece to begin
    #[arg(long, value_name = "S", value_parser = time::seconds, allow_negative_numbers = true)]
    #[arg(default_value = "0")]
    from: f64,

    /// Print JSON, for a script
    #[arg(long)]
    json: bool,

    /// Write a MIDI file, with a track and a channel for each layer
    #[arg(short, long, value_name = "F.mid")]
    output: Option<PathBuf>,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let organism = args.organism.load()?;
    output::notices(&organism);
    let score = Score::new(&organism.essence(), &organism.settings);
    let bars = Tick::from(args.bars.unwrap_or_default());
    let seconds = args.seconds.unwrap_or(score.seconds(bars * TICKS_PER_BAR));
    if let Some(path) = &args.output {
        write_midi(&organism, &args, seconds, path)?;
    }
    let span = score.tick_at(args.from)..score.tick_at(args.from + seconds);
    if score.notes(span.clone()).next().is_none() {
        let cause = ended_by(&organism, args.from).unwrap_or("make it longer".into());
        output::warn(format_args!("no note starts in this stretch: {cause}"));
    }
    let notes = score.notes(span);
    match (args.json, &args.output) {
        (true, _) => output::print(|out| json(&score, notes, out)),
        (false, None) => output::print(|out| table(&score, notes, out)),
        (false, Some(_)) => Ok(()),
    }
}

fn write_midi(organism: &Organism, args: &Args, seconds: f64, path: &Path) -> anyhow::Result<()> {
    if !matches!(ending(path).as_str(), "mid" | "midi") {
        anyhow::bail!(Usage(format!("{}: a MIDI file's name must end in .mid", path.display())));
    }
    rorschach_export::write_midi(organism, args.from, seconds, path, args.force)
        .map_err(failure)?;
    output::tell(format_args!("Saved {}", path.display()));
    Ok(())
}

fn json(score: &Score, notes: impl Iterator<Item = Note>, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Row {
        layer: &'static str,
        start: f64,
        duration: f64,
        pitch: Option<u8>,
        velocity: f32,
    }

    write!(out, "{{\"notes\": [")?;
    let mut line = Vec::new();
    for (index, Note { layer, start, length, pitch, velocity, .. }) in notes.enumerate() {
        let (start, duration) = (score.seconds(start), score.seconds(length));
        line.clear();
        line.extend(if index == 0 { &b"\n"[..] } else { b",\n" });
        serde_json::to_writer(
            &mut line,
            &Row { layer: layer.name(), start, duration, pitch, velocity },
        )?;
        out.write_all(&line)?;
    }
    writeln!(out, "\n]}}")
}

fn table(score: &Score, notes: impl Iterator<Item = Note>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "       time     bar  beat  layer   note  seconds  velocity")?;
    for note in notes {
        let pitch = note.pitch.map_or("-".into(), |pitch| {
            format!("{}{}", KEY_NAMES[usize::from(pitch % 12)], i32::from(pitch / 12) - 1)
        });
        writeln!(
            out,
            "{:>11} {:>7}  {:.2}  {:<6}  {pitch:<4} {:>8.2}  {:>8.2}",
            time::clock(score.seconds(note.start), 2),
            1 + note.start / TICKS_PER_BAR,
            1.0 + (note.start % TICKS_PER_BAR) as f64 / TICKS_PER_BEAT as f64,
            note.layer.name(),
            score.seconds(note.length),
            note.velocity,
        )?;
    }
    Ok(())
}
