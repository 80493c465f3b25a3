//! The room, by the sound that it makes.

use std::ops::Range;

use realfft::RealFftPlanner;
use rorschach_core::{Draws, Stream};
use rorschach_voice::Room;

const RATE: u32 = 48_000;

fn play(room: &mut Room, send: &[f32]) -> [Vec<f32>; 2] {
    let (mut left, mut right, mut out) = (Vec::new(), Vec::new(), [[f32::NAN; 64]; 2]);
    for quantum in send.as_chunks().0 {
        room.process(quantum, &mut out);
        left.extend(out[0]);
        right.extend(out[1]);
    }
    [left, right]
}

/// Four seconds of the answer to an impulse.
fn response(rate: u32) -> [Vec<f32>; 2] {
    let frames = 4 * rate as usize;
    let mut send = vec![0.0; frames.next_multiple_of(64)];
    send[0] = 1.0;
    play(&mut Room::new(rate), &send).map(|side| side[..frames].to_vec())
}

fn noise(frames: usize) -> Vec<f32> {
    let mut draws = Draws::new(5, Stream::Dither, 0);
    (0..frames).map(|_| draws.between(-0.5, 0.5)).collect()
}

fn energy(samples: impl IntoIterator<Item = f32>) -> f64 {
    samples.into_iter().map(|sample| f64::from(sample).powi(2)).sum()
}

fn db(power: f64) -> f64 {
    10.0 * power.log10()
}

fn bins(samples: &[f32], rate: u32, hz: Range<usize>) -> Vec<realfft::num_complex::Complex32> {
    let transform = RealFftPlanner::new().plan_fft_forward(samples.len());
    let mut bins = transform.make_output_vec();
    transform.process(&mut samples.to_vec(), &mut bins).unwrap();
    let bin = |hz: usize| hz * samples.len() / rate as usize;
    bins[bin(hz.start)..bin(hz.end)].to_vec()
}

fn gain_db(samples: &[f32], rate: u32, hz: Range<usize>) -> f64 {
    let bins = bins(samples, rate, hz);
    db(energy(bins.iter().map(|bin| bin.norm())) / bins.len() as f64)
}

/// The time that a band takes to fall by 60 dB, from its fall between 0.3 s and 0.9 s.
fn decay_seconds(response: &[f32], hz: Range<usize>) -> f64 {
    let level = |from: usize| {
        let hann = |at: usize| (std::f32::consts::PI * at as f32 / 19_200.0).sin().powi(2);
        let stretch: Vec<f32> = (0..19_200).map(|at| response[from + at] * hann(at)).collect();
        gain_db(&stretch, RATE, hz.clone())
    };
    60.0 * 0.6 / (level(14_400) - level(43_200))
}

#[test]
fn it_answers_after_20_ms_and_swells() {
    for rate in [8000, 44_100, RATE, 192_000] {
        let [left, _] = response(rate);
        let ms =
            |span: Range<usize>| span.start * rate as usize / 1000..span.end * rate as usize / 1000;
        let level = |span| db(energy(left[ms(span)].iter().copied()));
        assert!(level(0..19) < -90.0, "{rate} Hz: {} dB early", level(0..19));
        assert!(level(20..30) > -60.0, "{rate} Hz is late");
        assert!(level(25..35) + 10.0 < level(70..80), "{rate} Hz starts with a slap");
    }
}

#[test]
fn it_has_unit_gain_in_the_mids_and_no_bass() {
    for side in response(RATE) {
        assert!(gain_db(&side, RATE, 300..2000).abs() < 0.3);
        assert!(gain_db(&side, RATE, 80..120) < -15.0);
        assert!(gain_db(&side, RATE, 0..50) < -40.0);
    }
}

#[test]
fn it_rings_for_over_three_seconds_and_its_highs_die_first() {
    let [left, _] = response(RATE);
    let [mid, upper, high] = [300..1500, 3500..4500, 5500..6500].map(|hz| decay_seconds(&left, hz));
    assert!((3.0..3.6).contains(&mid), "{mid} s");
    assert!(upper < 0.75 * mid && high < 0.75 * upper, "{mid}, {upper}, {high} s");
    let late = db(energy(left[3 * RATE as usize..].iter().copied()) / energy(left.iter().copied()));
    assert!((-65.0..-50.0).contains(&late), "{late} dB after 3 s");
}

#[test]
fn its_decay_is_smooth_and_wide() {
    let [left, right] = response(RATE);
    let level = |at: usize| db(energy([&left[at..][..2400], &right[at..][..2400]].concat()));
    let levels: Vec<f64> = (4800..163_200).step_by(2400).map(level).collect();
    for (at, three) in levels.windows(3).enumerate() {
        let bump = three[1] - (three[0] + three[2]) / 2.0;
        assert!(bump.abs() < 1.5, "{bump} dB in step {at}");
    }
    let together: f32 = left.iter().zip(&right).map(|(left, right)| left * right).sum();
    assert!(f64::from(together.abs()) < 0.05 * energy(left));
}

#[test]
fn it_is_the_same_room_at_every_rate() {
    let reference = response(RATE).map(|side| bins(&side, RATE, 100..2500));
    for rate in [8000, 11_025, 22_050, 44_100, 96_000, 384_000] {
        for (side, reference) in response(rate).iter().zip(&reference) {
            let bins = bins(side, rate, 100..2500);
            let apart = energy(bins.iter().zip(reference).map(|(one, other)| (one - other).norm()));
            let apart = db(apart / bins.len() as f64);
            assert!(apart < -40.0, "{rate} Hz differs by {apart} dB");
        }
    }
}

#[test]
fn it_is_a_convolution_that_does_not_vary_with_time() {
    for rate in [8000, 44_100, RATE] {
        let frames = (5 * rate as usize).next_multiple_of(64);
        let (mut send, mut draws) = (vec![0.0; frames], Draws::new(1, Stream::Dither, 0));
        send[0] = 1.0;
        for _ in 0..40 {
            send[draws.below(rate as usize)] = draws.between(-1.0, 1.0);
        }
        for (heard, response) in play(&mut Room::new(rate), &send).into_iter().zip(response(rate)) {
            let mut error = heard.clone();
            for (at, size) in send.iter().enumerate().filter(|(_, size)| **size != 0.0) {
                error[at..].iter_mut().zip(&response).for_each(|(error, tap)| *error -= size * tap);
            }
            let error = db(energy(error) / energy(heard));
            assert!(error < -80.0, "{rate} Hz: {error} dB");
        }
    }
}

#[test]
fn a_tone_comes_back_alone() {
    // Some lie by the edge of the tail's band, and 13 kHz would fold into it.
    for hz in [55, 440, 1875, 3001, 4800, 6375, 8300, 8999, 13_000, 19_000] {
        let phase = |at: usize| std::f64::consts::TAU * (hz * at) as f64 / f64::from(RATE);
        let send: Vec<f32> = (0..6 * RATE as usize).map(|at| phase(at).sin() as f32).collect();
        let steady = 4 * RATE as usize..;
        let [left, _] = play(&mut Room::new(RATE), &send);
        let mut others = bins(&left[steady.clone()], RATE, 0..24_000);
        others.remove(2 * hz);
        let sent = bins(&send[steady], RATE, hz..hz + 1)[0].norm();
        let others = db(energy(others.iter().map(|bin| bin.norm() / sent)));
        assert!(others < -80.0, "{hz} Hz brings {others} dB of other tones");
    }
}

#[test]
fn it_falls_silent_without_denormals() {
    let mut room = Room::new(RATE);
    assert!(room.is_silent());
    let fading = noise(96_000).into_iter().zip(0..).map(|(sample, at)| sample * 0.999f32.powi(at));
    let mut heard = play(&mut room, &fading.collect::<Vec<_>>()).concat();
    assert!(!room.is_silent());
    heard.extend(play(&mut room, &vec![0.0; (Room::SECONDS * 48_000.0) as usize]).concat());
    assert!(room.is_silent());
    assert!(!heard.iter().any(|sample| sample.is_subnormal()));
    assert_eq!(play(&mut room, &[0.0; 64]), [[0.0; 64]; 2]);
}

#[test]
fn cleared_it_is_as_new() {
    let send = noise(64_000);
    let fresh = play(&mut Room::new(RATE), &send);
    // One stop falls in the middle of the tail's work.
    for stop in [64, 7680 + 320, 50_048] {
        let mut room = Room::new(RATE);
        play(&mut room, &send[..stop]);
        room.clear();
        assert!(room.is_silent());
        assert!(play(&mut room, &send) == fresh, "stopped at {stop}");
    }
}
