//! The two runs of ffmpeg. It has one standard input, so the sound goes to a draft of its own first.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::Context;
use rorschach_export::{BouncePlan, Report, Tags, bounce_to_stream};
use rorschach_organism::{Organism, WholeFile};
use rorschach_visual::Moment;

use super::Args;
use super::encoding::{Container, picture_input, picture_options};
use super::ffmpeg::{Ffmpeg, words};
use super::seam::Seam;
use super::timeline::Timeline;
use crate::interrupt::Interrupted;
use crate::progress::Progress;
use crate::take_report::failure;

/// Pictures that drawing may get ahead of encoding.
const QUEUE: usize = 3;
const NO_ROOM: &str =
    "cannot keep the loop's opening in a temporary file; set TMPDIR to a disk with room";

/// Gives a draft that is never committed, and so is gone however the command ends.
pub fn record_sound(
    organism: &Organism,
    plan: &BouncePlan,
    container: Container,
    film: &Path,
) -> anyhow::Result<(WholeFile, Report)> {
    let draft = WholeFile::create(film, true)?;
    let mut ffmpeg = Ffmpeg::start(words(&container.sound_options()), &draft, film)?;
    let bar = Progress::new("Scoring");
    let report = bounce_to_stream(organism, plan, &mut ffmpeg, &mut |done| bar.set(done));
    let report = report.map_err(failure)?;
    ffmpeg.finish()?;
    Ok((draft, report))
}

pub struct Studio<'a> {
    pub args: &'a Args,
    pub tags: &'a Tags,
    pub container: Container,
}

impl Studio<'_> {
    /// Draws on this thread, which has the OpenGL context, while another feeds ffmpeg.
    pub fn shoot(
        &self,
        mut timeline: Timeline,
        sound: &WholeFile,
        film: &WholeFile,
        mut draw: impl FnMut(&Moment) -> Vec<u8>,
    ) -> anyhow::Result<()> {
        let progress = Progress::new("Filming");
        let (pictures, opening) = (timeline.pictures, timeline.opening);
        let (send, drawn) = sync_channel(QUEUE);
        std::thread::scope(|scope| {
            let encoder = scope.spawn(move || self.encode(drawn, pictures, opening, sound, film));
            for index in 0..opening + pictures {
                let is_wanted =
                    progress.set(index as f64 / (opening + pictures) as f64).is_continue();
                // The encoder tells why it has gone, or that pictures are missing.
                if !is_wanted || send.send(draw(&timeline.moment(index))).is_err() {
                    break;
                }
            }
            drop(send);
            encoder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn encode(
        &self,
        drawn: Receiver<Vec<u8>>,
        pictures: u64,
        opening: u64,
        sound: &WholeFile,
        film: &WholeFile,
    ) -> anyhow::Result<()> {
        let mut seam = Seam::new(pictures, opening).context(NO_ROOM)?;
        let mut shown = (0..opening + pictures).filter_map(|index| match drawn.recv() {
            Ok(pixels) => seam.join(index, pixels).context(NO_ROOM).transpose(),
            Err(_) => Some(Err(Interrupted.into())),
        });
        // Started any sooner, an ffmpeg that outlived us could make its draft again after it was deleted.
        let first = shown.next().context("a film needs at least one picture")??;
        let mut ffmpeg = Ffmpeg::start(self.options(sound), film, &self.args.output)?;
        for pixels in std::iter::once(Ok(first)).chain(shown) {
            ffmpeg.write_all(&pixels?)?;
        }
        ffmpeg.finish()
    }

    fn options(&self, sound: &WholeFile) -> Vec<OsString> {
        let Args { size, fps, crf, .. } = self.args;
        let mut options: Vec<OsString> = words(&picture_input(size.0, fps)).collect();
        options.extend(["-i".into(), sound.path().into()]);
        options.extend(words(&picture_options(*crf)).chain(words("-c:a copy")));
        if let Some(exact) = self.container.loop_options().filter(|_| self.tags.looped) {
            options.extend(words(&exact));
        }
        let comment = format!("comment={}", self.tags.comment());
        for tag in [format!("title={}", self.tags.title), comment] {
            options.extend(["-metadata".into(), tag.into()]);
        }
        options
    }
}
