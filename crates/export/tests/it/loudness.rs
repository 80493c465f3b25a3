use rorschach_core::{Draws, Stream};
use rorschach_export::{Loudness, Meter};

use crate::tone;

fn measure(samples: &[f32], chunk: usize) -> Option<Loudness> {
    let mut meter = Meter::new(48_000);
    samples.chunks(chunk).for_each(|chunk| meter.feed([chunk, chunk]));
    meter.finish()
}

#[test]
fn the_reference_tone_reads_its_own_level() {
    let read = measure(&tone(96_000, 997.0 / 48_000.0, 0.0, 0.1), 4096).unwrap();
    assert!((read.lufs + 20.0).abs() < 0.06 && (read.true_peak_db + 20.0).abs() < 0.05, "{read:?}");
    assert_eq!(measure(&[0.0; 48_000], 4096), None);
}

#[test]
fn a_peak_between_samples_is_found_wherever_it_falls() {
    let mut draws = Draws::new(1, Stream::Dither, 0);
    for _ in 0..40 {
        // The burst's samples are 3 dB under its peak, and under the thud before it.
        let mut sound = tone(24_000, 0.002, 0.0, 0.01);
        sound[1000..2000].copy_from_slice(&tone(1000, 0.002, 0.0, 0.45));
        let (at, burst) =
            (5000 + draws.below(10_000), tone(41, 0.25, std::f64::consts::FRAC_PI_4, 0.5));
        for (index, sample) in burst.iter().enumerate() {
            sound[at + index] = sample * (std::f32::consts::PI * index as f32 / 40.0).sin();
        }
        let read = measure(&sound, 1 + draws.below(300)).unwrap();
        assert!((read.true_peak_db + 6.02).abs() < 0.15, "at {at}: {read:?}");
    }
}

#[test]
fn passages_are_weighted_and_gated_as_the_library_does_it() {
    let mut draws = Draws::new(2, Stream::Dither, 0);
    let mut passage = |_| {
        let cycles = 0.4 * f64::from(draws.unit()).powi(6);
        tone(20_000, cycles, 0.0, 0.5 * draws.unit().powi(5))
    };
    let [sound, other]: [Vec<f32>; 2] = [(); 2].map(|()| (0..40).flat_map(&mut passage).collect());
    for rate in [8000, 44_100, 48_000, 192_000] {
        let mut reference = ebur128::EbuR128::new(2, rate, ebur128::Mode::I).unwrap();
        reference.add_frames_planar_f32(&[&sound, &other]).unwrap();
        let mut meter = Meter::new(rate);
        sound.chunks(777).zip(other.chunks(777)).for_each(|chunk| meter.feed(chunk.into()));
        let (ours, theirs) = (meter.finish().unwrap().lufs, reference.loudness_global().unwrap());
        assert!((ours - theirs).abs() < 0.02, "{ours} against {theirs} at {rate} Hz");
    }
}
