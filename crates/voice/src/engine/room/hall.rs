//! The response of the hall, drawn on a grid of hertz and seconds so that every rate gets the same one.
//!
//! Each narrow band is noise that decays at its own pace. Positive and negative frequencies are
//! drawn apart, which makes the left (real) and right (imaginary) channels independent.

use std::f64::consts::{FRAC_PI_2, LN_10, PI, TAU};
use std::ops::Range;

use num_complex::Complex64;
use rorschach_core::{Draws, Stream};
use rustfft::FftPlanner;

use super::Complex;

pub const SECONDS: f64 = 3.8;
pub const PRE_DELAY_SECONDS: f64 = 0.02;
const SEED: u64 = 1921;
/// Bands are this far apart and twice as wide.
const BAND_HZ: f64 = 125.0;
const LOW_CUT_HZ: f64 = 190.0;
/// A part's highs fade out over this much below its top.
const EDGE_HZ: f64 = 800.0;
const BUILD_UP: Range<f64> = PRE_DELAY_SECONDS..0.085;
/// The tail's long blocks cannot answer sooner than this.
const HANDOVER: Range<f64> = 0.202..0.238;

/// A stretch of the response. Times are seconds after the impulse.
pub struct Part {
    key: u64,
    fade_in: Range<f64>,
    fade_out: Range<f64>,
    /// The part is drawn as one turn of a loop, whose seam lies well clear of both fades.
    turn: Range<f64>,
    top_hz: f64,
}

pub const HEAD: Part =
    Part { key: 0, fade_in: BUILD_UP, fade_out: HANDOVER, turn: -0.04..0.36, top_hz: 12_500.0 };
pub const TAIL: Part =
    Part { key: 1, fade_in: HANDOVER, fade_out: 3.5..SECONDS, turn: 0.12..4.12, top_hz: 8400.0 };

/// The natural log of the power that a band loses each second: walls take all bands, air the highs.
fn decay_per_second(hz: f64) -> f64 {
    let khz = hz / 1000.0;
    let sixty_db_a_second = 1.0 / 3.4 + 0.013 * khz * khz + (khz / 8.0).powi(6).min(3.0);
    6.0 * LN_10 * sixty_db_a_second
}

/// Power, against that of the mids, a time after the impulse and before any fade.
fn power(hz: f64, seconds: f64) -> f64 {
    libm::exp(-decay_per_second(hz) * (seconds - PRE_DELAY_SECONDS)) / (1.0 + (hz / 9000.0).powi(2))
}

/// From 0 to 1 across `span`. A rise and a fall over the same span sum to constant power.
fn rise(span: &Range<f64>, at: f64) -> f64 {
    let along = (at - span.start) / (span.end - span.start);
    match along {
        ..=0.0 => 0.0,
        1.0.. => 1.0,
        _ => libm::sin(FRAC_PI_2 * along * along * (3.0 - 2.0 * along)),
    }
}

fn fall(span: &Range<f64>, at: f64) -> f64 {
    rise(&(span.end..span.start), at)
}

/// The power gain from 300 to 2000 Hz that [`power`] would give.
fn mid_gain() -> f64 {
    const STEP: f64 = 0.01;
    let centres = [470.0, 810.0, 1150.0, 1490.0, 1830.0];
    let times = (0..(SECONDS / STEP) as u32).map(|step| f64::from(step) * STEP);
    let mids = |at| centres.iter().map(|hz| power(*hz, at)).sum::<f64>() / centres.len() as f64;
    times.map(|at| mids(at) * rise(&BUILD_UP, at).powi(2) * STEP).sum()
}

impl Part {
    /// The part's frames at `rate`, the first of them `from_seconds` after the impulse.
    pub fn frames(&self, rate: f64, from_seconds: f64) -> Vec<Complex> {
        let size = (self.period() * rate).round() as usize;
        let mut frames = self.spectrum(size, from_seconds);
        FftPlanner::new().plan_fft_inverse(size).process(&mut frames);
        frames.truncate(((self.fade_out.end - from_seconds) * rate) as usize);
        let scale = 1.0 / (size as f64 * mid_gain().sqrt());
        for (index, frame) in frames.iter_mut().enumerate() {
            let at = from_seconds + index as f64 / rate;
            *frame *= (scale * rise(&self.fade_in, at) * fall(&self.fade_out, at)) as f32;
        }
        frames
    }

    fn period(&self) -> f64 {
        self.turn.end - self.turn.start
    }

    fn spectrum(&self, size: usize, from_seconds: f64) -> Vec<Complex> {
        let period = self.period();
        let top_hz = self.top_hz.min(size as f64 / period / 2.0 - 300.0);
        let spacing = (BAND_HZ * period).round() as isize;
        let width = 2 * spacing as usize;
        let transform = FftPlanner::new().plan_fft_forward(width);
        // Moves the first frame from the start of the turn to `from_seconds`.
        let shift = |bin: isize| {
            let Complex64 { re, im } =
                Complex64::cis(TAU * bin as f64 * (from_seconds - self.turn.start) / period);
            Complex::new(re as f32, im as f32)
        };
        let window: Vec<Complex> = (-spacing..spacing)
            .map(|offset| shift(offset) * libm::cos(PI * offset as f64 / width as f64) as f32)
            .collect();

        let bands = (top_hz / BAND_HZ).ceil() as isize;
        // From the lowest frequency to the highest, each band overlapping the last by half.
        let mut summed = vec![Complex::ZERO; (bands as usize + 1) * width];
        for (band, from) in (-bands..=bands).zip((0..).step_by(width / 2)) {
            let mut noise = self.noise(band, width);
            transform.process(&mut noise);
            noise.rotate_right(width / 2);
            let band_shift = shift(band * spacing);
            for ((sum, value), weight) in summed[from..].iter_mut().zip(noise).zip(&window) {
                *sum += value * weight * band_shift;
            }
        }

        let (mut spectrum, middle) = (vec![Complex::ZERO; size], summed.len() / 2);
        for bin in 1..(top_hz * period).ceil() as usize {
            let hz = bin as f64 / period;
            let low_cut = 1.0 - 1.0 / (1.0 + (hz / LOW_CUT_HZ).powi(4)).powi(2);
            let gain = (low_cut * fall(&(top_hz - EDGE_HZ..top_hz), hz)) as f32;
            spectrum[bin] = summed[middle + bin] * gain;
            spectrum[size - bin] = summed[middle - bin] * gain;
        }
        spectrum
    }

    /// One band's decay as `count` steps of equal size and random phase, which is smoother than dice.
    fn noise(&self, band: isize, count: usize) -> Vec<Complex> {
        const INAUDIBLE: f64 = 1e-8;
        let mut draws = Draws::new(SEED + self.key, Stream::Room, band as u64);
        let (hz, step) = (band.abs() as f64 * BAND_HZ, self.period() / count as f64);
        let kept = libm::exp(-0.5 * decay_per_second(hz) * step);
        let mut size = (power(hz, self.turn.start) * step).sqrt();
        let mut steps = vec![Complex::ZERO; count];
        for value in &mut steps {
            *value = Complex::new(draws.pick([-1.0, 1.0]), draws.pick([-1.0, 1.0])) * size as f32;
            size *= kept;
            if size < INAUDIBLE {
                break;
            }
        }
        steps
    }
}
