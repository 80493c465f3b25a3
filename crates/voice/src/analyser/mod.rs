//! The ear of the picture: Web Audio's `AnalyserNode` on the master output, and four levels from it.

mod follower;

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use follower::Follower;
use num_complex::Complex32;
use realfft::{RealFftPlanner, RealToComplex};
use rorschach_core::{Band, Levels};

const STEPS_PER_SECOND: u64 = 60;
const SMOOTHING: f32 = 0.6;
/// The magnitudes that read 0 and 255.
const RANGE_DB: Range<f32> = -100.0..-30.0;

/// Turns sound into [`Levels`], stepping 60 times per second of audio however it is fed.
/// It is not for the audio thread.
pub struct Analyser {
    rate: u64,
    transform: Arc<dyn RealToComplex<f32>>,
    blackman: Vec<f32>,
    /// The last transform's worth of the two channels' mean, oldest first.
    recent: Vec<f32>,
    frames: u64,
    steps: u64,
    windowed: Vec<f32>,
    bins: Vec<Complex32>,
    magnitudes: Vec<f32>,
    spectrum: Vec<u8>,
    waveform: Vec<u8>,
    followers: [Follower; 4],
}

impl Analyser {
    /// After hearing this much, the levels no longer depend on where the listening began.
    pub const MEMORY_SECONDS: u32 = 5 * follower::LATELY_SECONDS as u32;

    pub fn new(rate: u32) -> Self {
        // 2048 at 44.1 and 48 kHz, and elsewhere the power of two that lasts most nearly as long.
        let size = 1 << (f64::from(rate) * 2048.0 / 46_000.0).log2().round().max(5.0) as u32;
        let blackman = |at: usize| {
            let angle = TAU * at as f64 / size as f64;
            (0.42 - 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos()) as f32
        };
        let transform = RealFftPlanner::new().plan_fft_forward(size);
        Self {
            rate: u64::from(rate.max(1)),
            blackman: (0..size).map(blackman).collect(),
            recent: vec![0.0; size],
            frames: 0,
            steps: 0,
            windowed: transform.make_input_vec(),
            bins: transform.make_output_vec(),
            magnitudes: vec![0.0; size / 2],
            spectrum: vec![0; size / 2],
            waveform: vec![128; size],
            followers: Band::ALL.map(Follower::new),
            transform,
        }
    }

    /// Hears the next stretch of the master output, of any length.
    pub fn feed(&mut self, left: &[f32], right: &[f32]) {
        let mut mono = left.iter().zip(right).map(|(left, right)| 0.5 * (left + right));
        while mono.len() > 0 {
            let due = ((self.steps + 1) * self.rate).div_ceil(STEPS_PER_SECOND);
            let count = mono.len().min((due - self.frames) as usize);
            self.recent.extend(mono.by_ref().take(count));
            self.frames += count as u64;
            if self.frames == due {
                self.step();
            }
        }
    }

    pub fn levels(&self) -> Levels {
        Levels(self.followers.each_ref().map(|follower| follower.level))
    }

    /// Sound is off: every level is zero at once.
    pub fn silence(&mut self) {
        self.recent.fill(0.0);
        self.magnitudes.fill(0.0);
        self.spectrum.fill(0);
        self.waveform.fill(128);
        self.followers = Band::ALL.map(Follower::new);
    }

    /// As `getByteFrequencyData`: bins from 0 Hz up to half the rate.
    pub fn spectrum(&self) -> &[u8] {
        &self.spectrum
    }

    /// As `getByteTimeDomainData`: silence is 128.
    pub fn waveform(&self) -> &[u8] {
        &self.waveform
    }

    fn step(&mut self) {
        self.steps += 1;
        self.recent.drain(..self.recent.len() - self.blackman.len());
        for (byte, sample) in self.waveform.iter_mut().zip(&self.recent) {
            *byte = (128.0 * (1.0 + sample)) as u8;
        }
        self.measure_spectrum();
        self.follow_levels();
    }

    fn measure_spectrum(&mut self) {
        let (size, lowest) = (self.blackman.len() as f32, 10_f32.powf(RANGE_DB.start / 20.0));
        for ((windowed, sample), gain) in
            self.windowed.iter_mut().zip(&self.recent).zip(&self.blackman)
        {
            *windowed = sample * gain / size;
        }
        // It fails only on buffers of the wrong size, and these came from the plan.
        let _ = self.transform.process(&mut self.windowed, &mut self.bins);
        for (magnitude, bin) in self.magnitudes.iter_mut().zip(&self.bins) {
            let smoothed = SMOOTHING * *magnitude + (1.0 - SMOOTHING) * bin.norm_sqr().sqrt();
            // One bad sample must not poison the average for ever, nor silence end in denormals.
            *magnitude = if smoothed.is_normal() { smoothed } else { 0.0 };
        }
        // Most bins lie above the last that is in range, and are spared the logarithm.
        let in_range =
            self.magnitudes.iter().rposition(|it| *it > lowest).map_or(0, |last| last + 1);
        self.spectrum[in_range..].fill(0);
        for (byte, magnitude) in self.spectrum[..in_range].iter_mut().zip(&self.magnitudes) {
            let db = 20.0 * magnitude.log10();
            *byte = (255.0 * (db - RANGE_DB.start) / (RANGE_DB.end - RANGE_DB.start)) as u8;
        }
    }

    fn follow_levels(&mut self) {
        let bins = self.spectrum.len();
        let bin_at =
            |hz: f64| bins.min((hz * 2.0 * bins as f64 / self.rate as f64).ceil() as usize);
        for follower in &mut self.followers {
            follower.follow(&self.spectrum[bin_at(follower.hz.start)..bin_at(follower.hz.end)]);
        }
    }
}
