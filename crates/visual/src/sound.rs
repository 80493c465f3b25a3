//! The voice as each dialect expects to find it in a texture.

use rorschach_shader::Source;

use crate::Moment;

/// Shadertoy shows the first 512 bins and samples; Bonzomatic has 1024 bins.
const SHORT_ROW: usize = 512;
const LONG_ROW: usize = 1024;
/// The analyser's bytes span -100 to -30 dB, of a transform in which a full-scale sine is 0.21.
const FLOOR_DB: f32 = -100.0;
const SPAN_DB: f32 = 70.0;
const FULL_SCALE: f32 = 0.21;
/// What the smoothed spectrum keeps of itself at each step.
const SMOOTHING: f32 = 0.9;
/// The sums start again here, before a float grows too coarse to add to.
const LARGEST_SUM: f32 = 1024.0;

pub fn is_sound(source: &Source) -> bool {
    use Source::{SmoothedSpectrum, Sound, Spectrum, SummedSpectrum, Waveform};
    matches!(source, Sound | Waveform | Spectrum | SmoothedSpectrum | SummedSpectrum)
}

/// Brings `values` up to date, `steps` sixtieths of a second on, and returns their size.
pub fn update(source: &Source, values: &mut Vec<f32>, moment: &Moment, steps: f32) -> [u32; 2] {
    let bin = |index: usize| moment.spectrum.get(index).map_or(0.0, |&it| f32::from(it) / 255.0);
    let sample = |index: usize| moment.waveform.get(index).map_or(0.5, |&it| f32::from(it) / 255.0);
    let magnitude = |index: usize| match bin(index) {
        0.0 => 0.0,
        level => 10_f32.powf((FLOOR_DB + SPAN_DB * level) / 20.0) / FULL_SCALE,
    };
    let kept = SMOOTHING.powf(steps);
    values.resize(LONG_ROW, 0.0);
    for (index, value) in values.iter_mut().enumerate() {
        *value = match source {
            Source::Sound if index < SHORT_ROW => bin(index),
            Source::Sound => sample(index - SHORT_ROW),
            Source::Waveform => sample(index),
            Source::SmoothedSpectrum => *value * kept + magnitude(index) * (1.0 - kept),
            Source::SummedSpectrum => (*value + magnitude(index) * steps) % LARGEST_SUM,
            _ => magnitude(index),
        };
    }
    if *source == Source::Sound { [SHORT_ROW as u32, 2] } else { [LONG_ROW as u32, 1] }
}

/// A row averaged into fewer columns.
pub fn narrowed(row: &[f32], columns: usize) -> Vec<f32> {
    let mean = |column: usize| {
        let share = &row[column * row.len() / columns..(column + 1) * row.len() / columns];
        share.iter().sum::<f32>() / share.len() as f32
    };
    (0..columns).map(mean).collect()
}
