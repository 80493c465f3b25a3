//! A preview's sound: recorded, faded at its cut ends, brought to a common loudness and encoded.

use std::io;

use rorschach_export::{Bits, Encoder, Format, Layout, Loudness, Match, Meter, Tags};
use rorschach_organism::Organism;
use rorschach_voice::{Take, TakePlan};

/// It leaves 19 dB under the ceiling, which even a sparse piece's peaks fit into.
const PREVIEW_LUFS: f64 = -20.0;
/// About 110 kbit/s.
const OGG_QUALITY: f32 = 0.4;
const FADE_IN_SECONDS: f64 = 0.02;
const FADE_OUT_SECONDS: f64 = 0.4;

/// Holds one take at a time.
#[derive(Default)]
pub(super) struct Tape {
    sound: [Vec<f32>; 2],
}

pub(super) struct Master {
    pub(super) file: Vec<u8>,
    /// Of the file, as a player decodes it.
    pub(super) loudness: Option<Loudness>,
    pub(super) gain: f32,
    pub(super) gain_db: f64,
}

impl Tape {
    pub(super) fn master(
        &mut self,
        organism: &Organism,
        take: &mut Take,
        format: Format,
    ) -> io::Result<Master> {
        let layout = preview_layout(organism, take, format);
        self.record(take, layout.rate);
        let mut meter = Meter::new(layout.rate);
        meter.feed(self.sound());
        let matched = meter.finish().map(|loudness| loudness.matched_to(PREVIEW_LUFS));
        let gain = matched.as_ref().map_or(1.0, Match::gain);
        let file = encode(&layout, gain, self.sound())?;
        let loudness = match format {
            Format::Ogg => Loudness::of_ogg(&file)?,
            Format::Wav | Format::Flac => matched.map(|matched| matched.reached),
        };
        Ok(Master { file, loudness, gain, gain_db: matched.map_or(0.0, |it| it.gain_db) })
    }

    /// The last take, before its gain.
    pub(super) fn sound(&self) -> [&[f32]; 2] {
        self.sound.each_ref().map(Vec::as_slice)
    }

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

/// How the take of a [`preview_plan`](crate::preview_plan) is stored.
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
