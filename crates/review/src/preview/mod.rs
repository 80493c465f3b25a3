//! One piece's files: a stretch of its sound at a common loudness, two pictures and its preset.

mod blot;
mod spectrum;
mod stretch;
mod thumbnail;
mod traits;

use std::io;

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use rorschach_core::{KEY_NAMES, Layer};
use rorschach_export::{Bits, Encoder, Format, Layout, Loudness, Match, Meter, Tags};
use rorschach_organism::Organism;
use rorschach_voice::{Take, TakePlan};

use crate::entry::{FULL_SECONDS, Genes, rounded};
use crate::folder::{Folder, to_json};
use crate::piece::Piece;
use crate::{Entry, Review};
use spectrum::Spectrum;
pub use stretch::preview_plan;
use thumbnail::Camera;
use traits::Writing;

/// A preview is held in memory between measuring and encoding, at 23 MB a minute.
pub const LONGEST_PREVIEW: f64 = 600.0;
/// It leaves 19 dB under the ceiling, which even a sparse piece's peaks fit into.
const PREVIEW_LUFS: f64 = -20.0;
/// About 110 kbit/s.
const OGG_QUALITY: f32 = 0.4;
const FADE_IN_SECONDS: f64 = 0.02;
const FADE_OUT_SECONDS: f64 = 0.4;

/// What one thread keeps from piece to piece.
#[derive(Default)]
pub(crate) struct Studio {
    sound: [Vec<f32>; 2],
    spectrum: Spectrum,
    camera: Camera,
}

impl Studio {
    pub(crate) fn preview(
        &mut self,
        piece: &Piece,
        review: &Review,
        folder: &Folder,
    ) -> io::Result<Entry> {
        let Piece { organism, stem, .. } = piece;
        let (essence, plan) = (organism.essence(), preview_plan(organism, review.seconds));
        let mut take = Take::new(&essence, &organism.settings, &plan);
        self.record(&mut take, plan.rate);
        let sound = self.sound.each_ref().map(Vec::as_slice);
        let mut meter = Meter::new(plan.rate);
        meter.feed(sound);
        let matched = meter.finish().map(|loudness| loudness.matched_to(PREVIEW_LUFS));
        let gain = matched.as_ref().map_or(1.0, Match::gain);
        let audio = encode(&preview_layout(organism, &take, review.format), gain, sound)?;
        let loudness = match review.format {
            Format::Ogg => Loudness::of_ogg(&audio)?,
            Format::Wav | Format::Flac => matched.map(|matched| matched.reached),
        };
        let (hearing, spectrogram) = self.spectrum.analyse(sound, plan.rate, gain);

        let identity = take.score().identity();
        let writing = Writing::of(take.score(), plan.from_seconds, review.seconds);
        let (picture, notice) = match self.camera.photograph(organism) {
            Some(Ok(picture)) => (picture, None),
            other => (blot::paint(essence.seed, identity, &writing), other.and_then(Result::err)),
        };
        let entry = Entry {
            id: organism.id().text().into(),
            name: organism.name.clone(),
            source: piece.source.clone(),
            rating_key: piece.rating_key.clone(),
            audio: format!("audio/{stem}.{}", review.format.extension()),
            thumbnail: format!("pictures/{stem}.jpg"),
            spectrogram: format!("pictures/{stem}.spectrogram.jpg"),
            preset: format!("presets/{stem}.toml"),
            preset_script: format!("records/{stem}.js"),
            command: command(piece, FULL_SECONDS.max(review.seconds)),
            from: plan.from_seconds,
            seconds: review.seconds,
            mode: identity.mode.name().into(),
            root: identity.root,
            key: KEY_NAMES[usize::from(identity.root)].into(),
            tempo: identity.tempo,
            levels: identity.levels.map(|level| rounded(level, 3) as f32),
            timbres: [Layer::Drone, Layer::Pad, Layer::Melody].map(|it| identity.timbre(it).into()),
            genome: essence.genome.map(Genes::of),
            lufs: loudness.map(|loudness| rounded(loudness.lufs, 2)),
            true_peak_db: loudness.map(|loudness| rounded(loudness.true_peak_db, 2)),
            gain_db: matched.map_or(0.0, |matched| rounded(matched.gain_db, 2)),
            brightness: hearing.centroid_hz.round(),
            density: writing.notes_a_minute().round(),
            traits: traits::place(identity, &writing, &hearing),
            notice,
        };

        folder.save(&entry.audio, &audio)?;
        folder.save(&entry.thumbnail, &jpeg(&picture)?)?;
        folder.save(&entry.spectrogram, &jpeg(&spectrogram)?)?;
        folder.save(&entry.preset, piece.preset.as_bytes())?;
        let script =
            [b"document.currentScript.dataset.preset = ", &to_json(&piece.preset)[..], b";\n"];
        folder.save(&entry.preset_script, &script.concat())?;
        Ok(entry)
    }

    /// Keeps the whole take, with its two cut ends faded.
    fn record(&mut self, take: &mut Take, rate: u32) {
        for channel in &mut self.sound {
            channel.clear();
            channel.reserve_exact(take.frames() as usize);
        }
        while let Some(chunk) = take.next_chunk() {
            self.sound
                .iter_mut()
                .zip(chunk.mix)
                .for_each(|(kept, new)| kept.extend_from_slice(new));
        }
        for channel in &mut self.sound {
            fade(channel.iter_mut(), FADE_IN_SECONDS * f64::from(rate));
            fade(channel.iter_mut().rev(), FADE_OUT_SECONDS * f64::from(rate));
        }
    }
}

/// How the take of a [`preview_plan`] is stored.
pub fn preview_layout(organism: &Organism, take: &Take, format: Format) -> Layout {
    Layout {
        format,
        bits: Bits::Int16,
        rate: TakePlan::default().rate,
        frames: take.frames(),
        tags: Tags::new(organism, take, false),
        seed: organism.id().seed(),
        ogg_quality: OGG_QUALITY,
    }
}

fn fade<'a>(from_the_edge: impl Iterator<Item = &'a mut f32>, frames: f64) {
    for (index, sample) in from_the_edge.take(frames as usize).enumerate() {
        *sample *= index as f32 / frames as f32;
    }
}

/// In memory, so that a killed run seldom has a file open.
fn encode(layout: &Layout, gain: f32, [left, right]: [&[f32]; 2]) -> io::Result<Vec<u8>> {
    let mut encoder = Encoder::new(layout, gain, io::Cursor::new(Vec::new()))?;
    left.chunks(4096).zip(right.chunks(4096)).try_for_each(|chunk| encoder.write(chunk.into()))?;
    Ok(encoder.finish()?.into_inner())
}

fn jpeg(picture: &RgbImage) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 85)
        .encode_image(picture)
        .map_err(io::Error::other)?;
    Ok(bytes)
}

/// A stem is one plain word to any shell, and the preset carries everything that a user typed.
fn command(piece: &Piece, seconds: f64) -> String {
    let Piece { organism, stem, .. } = piece;
    let is_plain_id = stem == organism.id().text() && organism.settings.changed().next().is_none();
    let subject = if is_plain_id { format!("--id {stem}") } else { format!("presets/{stem}.toml") };
    format!("rorschach bounce {subject} --seconds {seconds} -o {stem}.wav")
}
