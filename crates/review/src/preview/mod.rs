//! One piece's files: a stretch of its sound at a common loudness, two pictures and its preset.

mod blot;
mod spectrum;
mod stretch;
mod tape;
mod thumbnail;
mod traits;

use std::io;

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use rorschach_core::{KEY_NAMES, Layer};
use rorschach_voice::Take;

use crate::entry::{FULL_SECONDS, Genes, rounded};
use crate::folder::{Folder, to_json};
use crate::piece::Piece;
use crate::{Entry, Review};
use spectrum::Spectrum;
pub use stretch::preview_plan;
pub use tape::preview_layout;
use tape::{Master, Tape};
use thumbnail::Camera;
use traits::Writing;

/// A preview is held in memory between measuring and encoding, at 23 MB a minute.
pub const LONGEST_PREVIEW: f64 = 600.0;

/// What one thread keeps from piece to piece.
#[derive(Default)]
pub(crate) struct Studio {
    tape: Tape,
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
        let master = self.tape.master(organism, &mut take, review.format)?;
        let Master { loudness, gain_db, .. } = master;
        let (hearing, spectrogram) =
            self.spectrum.analyse(self.tape.sound(), plan.rate, master.gain);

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
            gain_db: rounded(gain_db, 2),
            brightness: hearing.centroid_hz.round(),
            density: writing.notes_a_minute().round(),
            traits: traits::place(identity, &writing, &hearing),
            notice,
        };

        folder.save(&entry.audio, &master.file)?;
        folder.save(&entry.thumbnail, &jpeg(&picture)?)?;
        folder.save(&entry.spectrogram, &jpeg(&spectrogram)?)?;
        folder.save(&entry.preset, piece.preset.as_bytes())?;
        let script =
            [b"document.currentScript.dataset.preset = ", &to_json(&piece.preset)[..], b";\n"];
        folder.save(&entry.preset_script, &script.concat())?;
        Ok(entry)
    }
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
