//! Rendering and measuring, for the other modules.

use std::ops::Range;

use realfft::RealFftPlanner;
use rorschach_core::{Counts, Genome};
use rorschach_voice::{
    End, Engine, Essence, Id, Layer, Length, Note, Score, Setting, Settings, TICKS_PER_BEAT, Take,
    TakePlan,
};

pub const RATE: u32 = 48_000;
pub type Stereo = [Vec<f32>; 2];

pub fn bare(id: u64) -> Essence {
    Essence::bare(&Id::from(id))
}

pub fn with_genome(id: u64, features: [f64; 10], functions: u32) -> Essence {
    Essence { genome: Some(Genome::new(features, Counts { iterations: 0, functions })), ..bare(id) }
}

pub fn drawn() -> Settings {
    Settings::default()
}

pub fn dry() -> Settings {
    drawn().with(Setting::Echo, 0.0).with(Setting::Space, 0.0)
}

pub fn solo(layer: Layer) -> Settings {
    let others = Layer::ALL.into_iter().filter(|&other| other != layer);
    others.fold(dry(), |settings, other| settings.with(Setting::mute_of(other), 1.0))
}

pub fn frames(seconds: f64) -> usize {
    (seconds * f64::from(RATE)).round() as usize
}

pub fn span(from: f64, to: f64) -> Range<usize> {
    frames(from)..frames(to)
}

pub fn notes(essence: &Essence, settings: &Settings, seconds: f64) -> Vec<Note> {
    let score = Score::new(essence, settings);
    score.notes(0..score.tick_at(seconds)).collect()
}

pub fn of(layer: Layer, notes: &[Note]) -> Vec<Note> {
    notes.iter().copied().filter(|note| note.layer == layer).collect()
}

pub fn render(engine: &mut Engine, frames: usize) -> Stereo {
    let [mut left, mut right] = [vec![0.0; frames], vec![0.0; frames]];
    engine.render(&mut left, &mut right);
    [left, right]
}

pub fn append(sound: &mut Stereo, more: Stereo) {
    sound.iter_mut().zip(more).for_each(|(side, more)| side.extend(more));
}

/// The mix, and the eight stems.
pub fn render_stems(engine: &mut Engine, frames: usize) -> (Stereo, [Stereo; 8]) {
    let mut mix = [vec![0.0; frames], vec![0.0; frames]];
    let mut stems: [Stereo; 8] = std::array::from_fn(|_| mix.clone());
    let mut sides = stems.each_mut().map(|stem| stem.each_mut().map(Vec::as_mut_slice));
    engine.render_stems(mix.each_mut().map(Vec::as_mut_slice), &mut sides);
    (mix, stems)
}

pub fn cut(seconds: f64) -> TakePlan {
    TakePlan { length: Length::Seconds(seconds), end: End::Cut, ..TakePlan::default() }
}

pub fn bounce(essence: &Essence, settings: &Settings, plan: &TakePlan) -> Stereo {
    let (mut take, mut sound) = (Take::new(essence, settings, plan), Stereo::default());
    while let Some(chunk) = take.next_chunk() {
        append(&mut sound, chunk.mix.map(<[f32]>::to_vec));
    }
    sound
}

/// An engine whose piece is paused, at 60 beats a minute, so that only struck notes sound.
pub fn instrument(rate: u32, essence: &Essence, settings: &Settings) -> Engine {
    let mut engine = Engine::new(rate, essence, &settings.with(Setting::Tempo, 60.0));
    engine.set_sound(false);
    engine
}

pub fn note(layer: Layer, pitch: u8, seconds: f64) -> Note {
    let pitch = Some(pitch).filter(|_| layer != Layer::Tick);
    Note::new(layer, 0, (seconds * TICKS_PER_BEAT as f64) as i64, pitch, 0.6)
}

pub fn hz(pitch: u8) -> f64 {
    440.0 * ((f64::from(pitch) - 69.0) / 12.0).exp2()
}

pub fn decibels(power: f64) -> f64 {
    10.0 * power.max(1e-30).log10()
}

pub fn power(samples: &[f32]) -> f64 {
    samples.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() / samples.len() as f64
}

pub fn level(sound: &Stereo, span: Range<usize>) -> f64 {
    decibels((power(&sound[0][span.clone()]) + power(&sound[1][span])) / 2.0)
}

pub fn whole_level(sound: &Stereo) -> f64 {
    level(sound, 0..sound[0].len())
}

pub fn peak(sound: &Stereo) -> f32 {
    sound.iter().flatten().map(|sample| sample.abs()).max_by(f32::total_cmp).unwrap()
}

pub fn mono(sound: &Stereo) -> Vec<f32> {
    sound[0].iter().zip(&sound[1]).map(|(left, right)| left + right).collect()
}

/// The level of the difference of two sounds, against that of the first.
pub fn mismatch_db(a: &[f32], b: &[f32]) -> f64 {
    assert_eq!(a.len(), b.len());
    let difference: Vec<f32> = a.iter().zip(b).map(|(a, b)| a - b).collect();
    decibels(power(&difference) / power(a))
}

/// BS.1770 defines its filter at 48 kHz only, and a meter run at 8 kHz reads high.
pub fn resampled(samples: &[f32], rate: u32) -> Vec<f32> {
    let mut planner = RealFftPlanner::new();
    let (forward, inverse) = (
        planner.plan_fft_forward(samples.len()),
        planner.plan_fft_inverse(samples.len() / rate as usize * RATE as usize),
    );
    let (mut spectrum, mut out) = (forward.make_output_vec(), inverse.make_output_vec());
    forward.process(&mut samples.to_vec(), &mut spectrum).unwrap();
    spectrum.truncate(inverse.complex_len() - 1);
    spectrum.resize(inverse.complex_len(), Default::default());
    inverse.process(&mut spectrum, &mut out).unwrap();
    out.iter().map(|sample| sample / samples.len() as f32).collect()
}

pub fn lufs(sound: &Stereo) -> f64 {
    let mut meter = ebur128::EbuR128::new(2, RATE, ebur128::Mode::I).unwrap();
    meter.add_frames_planar_f32(&[&sound[0], &sound[1]]).unwrap();
    meter.loudness_global().unwrap()
}

/// A power spectrum under a window whose leakage is below -110 dB.
pub struct Spectrum {
    bins: Vec<f64>,
    bin_hz: f64,
}

impl Spectrum {
    pub fn of(samples: &[f32], rate: u32) -> Self {
        let length = samples.len();
        let window =
            |index: usize| (std::f64::consts::PI * index as f64 / length as f64).sin().powi(8);
        let mut input: Vec<f64> = samples
            .iter()
            .enumerate()
            .map(|(index, &sample)| f64::from(sample) * window(index))
            .collect();
        let fft = RealFftPlanner::new().plan_fft_forward(length);
        let mut output = fft.make_output_vec();
        fft.process(&mut input, &mut output).unwrap();
        Self {
            bins: output.iter().map(|bin| bin.norm_sqr()).collect(),
            bin_hz: f64::from(rate) / length as f64,
        }
    }

    fn within(&self, hz: Range<f64>) -> impl Iterator<Item = f64> {
        (0..)
            .zip(&self.bins)
            .filter(move |(bin, _)| hz.contains(&(f64::from(*bin) * self.bin_hz)))
            .map(|(_, &power)| power)
    }

    pub fn band_db(&self, hz: Range<f64>) -> f64 {
        decibels(self.within(hz).sum())
    }

    pub fn near_db(&self, hz: f64) -> f64 {
        self.band_db(0.96 * hz..1.04 * hz)
    }

    pub fn share_db(&self, hz: Range<f64>) -> f64 {
        self.band_db(hz) - self.band_db(0.0..1e6)
    }

    pub fn centroid_hz(&self) -> f64 {
        let weighted: f64 =
            (0..).zip(&self.bins).map(|(bin, power)| f64::from(bin) * power.sqrt()).sum();
        self.bin_hz * weighted / self.bins.iter().map(|power| power.sqrt()).sum::<f64>()
    }
}

/// The largest sample, in dBFS, of what lies far above every partial: a click shows there.
/// An eighteenth difference passes the top of the band and is 90 dB down at 9 kHz.
pub fn click_db(samples: &[f32]) -> f64 {
    let mut rest: Vec<f64> = samples.iter().map(|&sample| f64::from(sample)).collect();
    for _ in 0..18 {
        rest = rest.windows(2).map(|pair| (pair[1] - pair[0]) / 2.0).collect();
    }
    decibels(rest.iter().map(|sample| sample * sample).fold(0.0, f64::max))
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn deviation(values: &[f64]) -> f64 {
    let centre = mean(values.iter().copied());
    mean(values.iter().map(|value| (value - centre).powi(2))).sqrt()
}

#[test]
fn the_click_measure_hears_a_small_step_under_a_loud_tone() {
    let tone = |step: f32| {
        (0..4800)
            .map(|frame| {
                0.5 * (0.3 * f64::from(frame)).sin() as f32 + if frame > 999 { step } else { 0.0 }
            })
            .collect::<Vec<_>>()
    };
    assert!(click_db(&tone(0.0)) < -130.0);
    assert!(click_db(&tone(0.001)) > -82.0);
}
