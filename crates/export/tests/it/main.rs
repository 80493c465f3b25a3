mod encoding;
mod loudness;
mod midi;

/// A sine of this many cycles a frame.
fn tone(frames: usize, cycles: f64, phase: f64, level: f32) -> Vec<f32> {
    let sample = |frame| (std::f64::consts::TAU * cycles * frame as f64 + phase).sin() as f32;
    (0..frames).map(|frame| level * sample(frame)).collect()
}
