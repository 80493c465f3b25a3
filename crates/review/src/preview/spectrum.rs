//! One transform for each column of the spectrogram, which also yields every measure of timbre.

use std::f32::consts::TAU;
use std::sync::Arc;

use image::{Rgb, RgbImage};
use realfft::num_complex::Complex32;
use realfft::{RealFftPlanner, RealToComplex};

const WINDOW: usize = 4096;
const COLUMNS: usize = 480;
const OCTAVES: usize = 8;
const ROWS_AN_OCTAVE: usize = 16;
const ROWS: usize = OCTAVES * ROWS_AN_OCTAVE;
const LOWEST_HZ: f32 = 45.0;
/// The colours from silence to the loudest, and the levels in decibels that they span.
const SHADES: [[f32; 3]; 6] = [
    [16.0, 14.0, 20.0],
    [38.0, 28.0, 72.0],
    [112.0, 44.0, 108.0],
    [204.0, 78.0, 84.0],
    [244.0, 162.0, 92.0],
    [255.0, 244.0, 214.0],
];
const SHOWN_DB: [f32; 2] = [-72.0, -16.0];

pub(super) struct Hearing {
    /// The share of the power in each two octaves, from 45 Hz up. One octave would tell the key.
    pub(super) bands_db: [f32; OCTAVES / 2],
    pub(super) centroid_hz: f32,
    /// How far the upper rows rise from one column to the next: struck sounds against held ones.
    pub(super) attack_db: f32,
}

pub(super) struct Spectrum {
    transform: Arc<dyn RealToComplex<f32>>,
    window: Vec<f32>,
    input: Vec<f32>,
    bins: Vec<Complex32>,
    scratch: Vec<Complex32>,
    powers: Vec<f32>,
}

impl Default for Spectrum {
    fn default() -> Self {
        let transform = RealFftPlanner::new().plan_fft_forward(WINDOW);
        // Hann, scaled so that a full-scale sine in both channels reads 0 dB.
        let hann = |index| (1.0 - (TAU * index as f32 / WINDOW as f32).cos()) / WINDOW as f32;
        Self {
            window: (0..WINDOW).map(hann).collect(),
            input: transform.make_input_vec(),
            bins: transform.make_output_vec(),
            scratch: transform.make_scratch_vec(),
            powers: vec![0.0; WINDOW / 2 + 1],
            transform,
        }
    }
}

impl Spectrum {
    /// The sound is at least one window long. The picture shows it as `gain` will leave it.
    pub(super) fn analyse(
        &mut self,
        sound: [&[f32]; 2],
        rate: u32,
        gain: f32,
    ) -> (Hearing, RgbImage) {
        let bin_hz = rate as f32 / WINDOW as f32;
        let edge = |row| LOWEST_HZ * (row as f32 / ROWS_AN_OCTAVE as f32).exp2() / bin_hz;
        let edges: [f32; ROWS + 1] = std::array::from_fn(edge);
        let mut picture = RgbImage::new(COLUMNS as u32, ROWS as u32);
        let (mut total_powers, mut total_magnitudes) =
            (vec![0.0; WINDOW / 2], vec![0.0; WINDOW / 2]);
        let (mut last_db, mut rise_db) = ([0.0; ROWS], 0.0);
        for column in 0..COLUMNS {
            let middle = (2 * column + 1) * sound[0].len() / (2 * COLUMNS);
            let start = middle.saturating_sub(WINDOW / 2).min(sound[0].len() - WINDOW);
            self.transform(sound.map(|channel| &channel[start..start + WINDOW]), gain);
            for ((power, total), magnitude) in
                self.powers.iter().zip(&mut total_powers).zip(&mut total_magnitudes)
            {
                *total += power;
                *magnitude += power.sqrt();
            }
            for (row, last_db) in last_db.iter_mut().enumerate() {
                // Tilted by 3 dB an octave, as the ear hears it, or the drone would hide the rest.
                let tilt_db = 3.0 * (row / 2) as f32 / (ROWS_AN_OCTAVE / 2) as f32 - 6.0;
                let db = (decibels(self.row_power(edges[row], edges[row + 1])) + tilt_db)
                    .max(SHOWN_DB[0]);
                picture.put_pixel(column as u32, (ROWS - 1 - row) as u32, shade(db));
                if row >= ROWS / 2 {
                    rise_db += (db - *last_db).max(0.0);
                }
                *last_db = db;
            }
        }
        let band = |band: usize| {
            let [low, high] =
                [band, band + 1].map(|it| edges[2 * it * ROWS_AN_OCTAVE].round() as usize);
            total_powers[low..high].iter().sum::<f32>()
        };
        let whole = total_powers.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let moment = total_magnitudes.iter().enumerate().map(|(bin, it)| bin as f32 * bin_hz * it);
        let hearing = Hearing {
            bands_db: std::array::from_fn(|index| decibels(band(index) / whole)),
            centroid_hz: moment.sum::<f32>()
                / total_magnitudes.iter().sum::<f32>().max(f32::MIN_POSITIVE),
            attack_db: rise_db / (COLUMNS * ROWS / 2) as f32,
        };
        (hearing, picture)
    }

    fn transform(&mut self, [left, right]: [&[f32]; 2], gain: f32) {
        for ((input, weight), (left, right)) in
            self.input.iter_mut().zip(&self.window).zip(left.iter().zip(right))
        {
            *input = (left + right) * weight * gain;
        }
        self.transform
            .process_with_scratch(&mut self.input, &mut self.bins, &mut self.scratch)
            .expect("the transform made its own buffers");
        self.powers.iter_mut().zip(&self.bins).for_each(|(power, bin)| *power = bin.norm_sqr());
    }

    /// High rows take their strongest bin. Low ones lie between two bins, and blend them.
    fn row_power(&self, low_bin: f32, high_bin: f32) -> f32 {
        if high_bin - low_bin >= 1.0 {
            let bins = &self.powers[low_bin as usize + 1..=high_bin as usize];
            return bins.iter().fold(0.0, |most, &power| if power > most { power } else { most });
        }
        let middle = low_bin.midpoint(high_bin);
        let (below, part) = (middle as usize, middle - (middle as usize) as f32);
        self.powers[below] * (1.0 - part) + self.powers[below + 1] * part
    }
}

fn decibels(power: f32) -> f32 {
    3.0103 * (power + 1e-12).log2()
}

fn shade(db: f32) -> Rgb<u8> {
    let place = ((db - SHOWN_DB[0]) / (SHOWN_DB[1] - SHOWN_DB[0])).clamp(0.0, 0.999)
        * (SHADES.len() - 1) as f32;
    let index = place as usize;
    let (from, to, part) = (SHADES[index], SHADES[index + 1], place - index as f32);
    Rgb(std::array::from_fn(|channel| (from[channel] + (to[channel] - from[channel]) * part) as u8))
}
