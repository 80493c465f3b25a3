//! Loudness and true peak by ITU-R BS.1770, and the gain that reaches a target.

mod gate;
mod weighting;

use std::io;

use ebur128::{EbuR128, Mode};
use gate::Gate;
use vorbis_rs::VorbisDecoder;

/// No gain lifts a true peak past this.
pub const CEILING_DBTP: f64 = -1.0;
/// Peaks are sought in runs of this many frames.
const RUN: usize = 64;
/// The length of the oversampling filter, with some to spare.
const FILTER_FRAMES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loudness {
    pub lufs: f64,
    pub true_peak_db: f64,
}

/// A gain towards a target loudness, and what comes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    pub gain_db: f64,
    pub reached: Loudness,
    /// Whether the ceiling kept it below the target.
    pub held_by_ceiling: bool,
}

impl Loudness {
    /// Of a stereo Ogg as a player decodes it. Vorbis moves loudness by up to a tenth of a unit,
    /// and peaks by more.
    pub fn of_ogg(bytes: &[u8]) -> io::Result<Option<Self>> {
        let mut decoder = VorbisDecoder::<&[u8]>::new(bytes).map_err(io::Error::other)?;
        let mut meter = Meter::new(decoder.sampling_frequency().get());
        while let Some(block) = decoder.decode_audio_block().map_err(io::Error::other)? {
            meter.feed(block.samples().try_into().map_err(io::Error::other)?);
        }
        Ok(meter.finish())
    }

    pub fn matched_to(self, target_lufs: f64) -> Match {
        let (wanted_db, headroom_db) = (target_lufs - self.lufs, CEILING_DBTP - self.true_peak_db);
        let gain_db = wanted_db.min(headroom_db);
        let reached = Self { lufs: self.lufs + gain_db, true_peak_db: self.true_peak_db + gain_db };
        Match { gain_db, reached, held_by_ceiling: headroom_db < wanted_db }
    }
}

impl Match {
    pub fn gain(&self) -> f32 {
        10_f64.powf(self.gain_db / 20.0) as f32
    }
}

/// Measures stereo of any length in constant memory.
pub struct Meter {
    loudness: Gate,
    oversampler: EbuR128,
    /// The frames before the next run.
    history: [Vec<f32>; 2],
    oversampler_is_current: bool,
    /// The peak of the last run, which the filter's delay carries into the next.
    last_peak: f32,
    peak: f32,
}

const STEREO: &str = "two channels of one length, at a rate that the engine accepts";

impl Meter {
    /// One gating block.
    pub const SHORTEST_SECONDS: f64 = 0.4;

    pub fn new(rate: u32) -> Self {
        Self {
            loudness: Gate::new(rate),
            oversampler: EbuR128::new(2, rate, Mode::TRUE_PEAK).expect(STEREO),
            history: Default::default(),
            oversampler_is_current: true,
            last_peak: 0.0,
            peak: 0.0,
        }
    }

    pub fn feed(&mut self, channels: [&[f32]; 2]) {
        self.loudness.feed(channels);
        self.peak = self.peak.max(sample_peak(channels));
        for (left, right) in channels[0].chunks(RUN).zip(channels[1].chunks(RUN)) {
            self.seek_true_peak([left, right]);
        }
    }

    /// Oversampling costs as much as the synthesis, so it is kept for runs within 4 dB of the
    /// highest sample. Below a quarter of the rate, no tone peaks over 3 dB above its samples.
    fn seek_true_peak(&mut self, run: [&[f32]; 2]) {
        let run_peak = sample_peak(run);
        let could_peak = run_peak.max(self.last_peak) > 0.63 * self.peak;
        if could_peak {
            if !self.oversampler_is_current {
                let history = self.history.each_ref().map(Vec::as_slice);
                self.oversampler.seed_frames_planar_f32(&history).expect(STEREO);
            }
            self.oversampler.add_frames_planar_f32(&run).expect(STEREO);
        }
        self.oversampler_is_current = could_peak;
        self.last_peak = if run[0].len() < RUN { run_peak.max(self.last_peak) } else { run_peak };
        for (history, samples) in self.history.iter_mut().zip(run) {
            history.extend_from_slice(samples);
            history.drain(..history.len().saturating_sub(FILTER_FRAMES));
        }
    }

    /// `None` for silence, and for less than [`Self::SHORTEST_SECONDS`].
    pub fn finish(self) -> Option<Loudness> {
        let lufs = self.loudness.lufs()?;
        let peak = self.oversampler.true_peak(0).ok()?.max(self.oversampler.true_peak(1).ok()?);
        Some(Loudness { lufs, true_peak_db: 20.0 * peak.log10() })
    }
}

pub(crate) fn sample_peak(channels: [&[f32]; 2]) -> f32 {
    // Magnitudes order as their bits do, and a maximum of integers vectorises.
    let peak = |samples: &[f32]| {
        samples.iter().fold(0, |peak, sample| peak.max(sample.abs().to_bits().cast_signed()))
    };
    f32::from_bits(peak(channels[0]).max(peak(channels[1])).cast_unsigned())
}
