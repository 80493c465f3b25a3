//! Plays a take into a file or a stream, and its stems into eight more files.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rorschach_core::{Stem, mix_seeds};
use rorschach_organism::{Organism, WholeFile};
use rorschach_voice::{Chunk, End, Take, TakePlan};

use crate::loudness::sample_peak;
use crate::silence::SilenceWatch;
use crate::{
    Bits, BouncePlan, Encoder, ExportError, Format, Layout, Match, Meter, PlanError, Tags,
    why_silent,
};

/// About 190 kbit/s, where Vorbis is hard to tell from its source.
const OGG_QUALITY: f32 = 0.6;
/// The coding errors of a loop's two ends meet at its seam as a step, which only more bits shrink.
const LOOPED_OGG_QUALITY: f32 = 1.0;

/// Hears how much is done, from 0 to 1, and can stop the work.
pub type Progress<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

#[derive(Clone, Debug)]
pub struct Report {
    /// The mix, then any stems. A stream has none.
    pub files: Vec<PathBuf>,
    pub frames: u64,
    pub seconds: f64,
    pub tags: Tags,
    /// What came of the plan's loudness target, if it had one.
    pub loudness: Option<Match>,
    /// A stem can be louder than the mix. These passed full scale, which integers cannot hold.
    pub clipped_stems: Vec<&'static str>,
    /// Such as `is silent: every layer is muted`, to follow the name of the file.
    pub silence: Option<String>,
}

/// `song.wav` has `song.drone.wav` and so on beside it.
pub fn stem_paths(mix: &Path) -> [PathBuf; Stem::COUNT] {
    let extension = mix.extension().unwrap_or_default();
    Stem::NAMES.map(|name| mix.with_extension(name).with_added_extension(extension))
}

/// Writes the piece to `path`. No file appears unless all of them were written to their end.
pub fn bounce(
    organism: &Organism,
    plan: &BouncePlan,
    path: &Path,
    progress: Progress,
) -> Result<Report, ExportError> {
    let format = plan.format.map_or_else(|| Format::of(path), Ok)?;
    plan.check(organism, format)?;
    let mut paths = vec![path.to_owned()];
    if plan.take.stems {
        paths.extend(stem_paths(path));
    }
    let files = paths.iter().map(|path| WholeFile::create(path, plan.overwrite));
    let (encoders, report) =
        encode(organism, plan, format, files.collect::<Result<_, _>>()?, progress)?;
    let files: Vec<_> = encoders.into_iter().map(Encoder::finish).collect::<Result<_, _>>()?;
    // The mix comes last, so whoever waits for it finds the stems too.
    WholeFile::commit_all(files.into_iter().rev())?;
    Ok(Report { files: paths, ..report })
}

/// Writes the piece to something that cannot seek, such as a pipe.
pub fn bounce_to_stream(
    organism: &Organism,
    plan: &BouncePlan,
    stream: impl Write,
    progress: Progress,
) -> Result<Report, ExportError> {
    let format = plan.format.unwrap_or_default();
    plan.check(organism, format)?;
    if plan.take.stems {
        return Err(PlanError::StemsInStream.into());
    }
    let (encoders, report) = encode(organism, plan, format, vec![stream], progress)?;
    encoders.into_iter().try_for_each(Encoder::finish_stream)?;
    Ok(report)
}

/// Gives the mix to the first output and the stems to the rest, and leaves them to be finished.
fn encode<W: Write>(
    organism: &Organism,
    plan: &BouncePlan,
    format: Format,
    outputs: Vec<W>,
    progress: Progress,
) -> Result<(Vec<Encoder<W>>, Report), ExportError> {
    let measuring = if plan.lufs.is_some() { 0.5 } else { 0.0 };
    let measure = |target| measure(organism, plan, target, &mut |done| progress(done * measuring));
    let loudness = plan.lufs.map(measure).transpose()?;
    let gain = loudness.as_ref().map_or(1.0, Match::gain);

    let mut take = Take::new(&organism.essence(), &organism.settings, &plan.take);
    let tags = Tags::new(organism, &take, matches!(plan.take.end, End::Loop));
    let (frames, rate, bits) = (take.frames(), plan.take.rate, plan.bits);
    let ogg_quality = if tags.looped { LOOPED_OGG_QUALITY } else { OGG_QUALITY };
    let mut encoders = Vec::new();
    for (part, out) in outputs.into_iter().enumerate() {
        let mut tags = tags.clone();
        if let Some(stem) = part.checked_sub(1) {
            tags.title = format!("{} ({})", tags.title, Stem::NAMES[stem]);
        }
        let seed = mix_seeds(organism.id().seed(), part as u64);
        let layout = Layout { format, bits, rate, frames, tags, seed, ogg_quality };
        encoders.push(Encoder::new(&layout, gain, out)?);
    }

    let can_clip = bits != Bits::Float32 && format != Format::Ogg;
    let (mut clipped, mut watch) = ([false; Stem::COUNT], SilenceWatch::default());
    play(&mut take, &mut |done| progress(measuring + done * (1.0 - measuring)), |chunk| {
        watch.hear(chunk.mix, gain);
        let stems = chunk.stems.into_iter().flatten();
        for (clipped, stem) in clipped.iter_mut().zip(stems.clone()) {
            *clipped |= can_clip && sample_peak(stem) * gain > 1.0;
        }
        let parts = [chunk.mix].into_iter().chain(stems);
        Ok(parts.zip(&mut encoders).try_for_each(|(part, encoder)| encoder.write(part))?)
    })?;

    let clipped_stems = Stem::NAMES.into_iter().zip(clipped);
    let clipped_stems =
        clipped_stems.filter_map(|(name, clipped)| clipped.then_some(name)).collect();
    let seconds = frames as f64 / f64::from(rate);
    let silence = watch.verdict(organism, &plan.take);
    Ok((
        encoders,
        Report { files: Vec::new(), frames, seconds, tags, loudness, clipped_stems, silence },
    ))
}

fn measure(
    organism: &Organism,
    plan: &BouncePlan,
    target_lufs: f64,
    progress: Progress,
) -> Result<Match, ExportError> {
    let mix_alone = TakePlan { stems: false, ..plan.take };
    let mut meter = Meter::new(mix_alone.rate);
    let mut take = Take::new(&organism.essence(), &organism.settings, &mix_alone);
    if (take.frames() as f64) < Meter::SHORTEST_SECONDS * f64::from(mix_alone.rate) {
        return Err(ExportError::TooShortToMeasure);
    }
    play(&mut take, progress, |chunk| {
        meter.feed(chunk.mix);
        Ok(())
    })?;
    let silent = || ExportError::Silent {
        title: organism.name.clone(),
        cause: why_silent(organism, mix_alone.from_seconds),
    };
    Ok(meter.finish().ok_or_else(silent)?.matched_to(target_lufs))
}

fn play(
    take: &mut Take,
    progress: Progress,
    mut hear: impl FnMut(Chunk) -> Result<(), ExportError>,
) -> Result<(), ExportError> {
    let (frames, mut played) = (take.frames() as f64, 0.0);
    while let Some(chunk) = take.next_chunk() {
        played += chunk.mix[0].len() as f64;
        hear(chunk)?;
        if progress(played / frames).is_break() {
            return Err(ExportError::Stopped);
        }
    }
    Ok(())
}
