//! Other people's programs, as witnesses of what our files hold.

use rorschach_tests::{Outcome, Sandbox};

pub fn tool(dir: &Sandbox, line: &str) -> Outcome {
    let mut words = line.split_whitespace();
    Outcome::of(dir.program(words.next().unwrap()).args(words)).ok()
}

/// The first stream and its tags, with the container's tags beside them.
pub fn probe(dir: &Sandbox, file: &str) -> serde_json::Value {
    let mut found =
        tool(dir, &format!("ffprobe -v error -of json -show_streams -show_format {file}")).json();
    let mut stream = found["streams"][0].take();
    let tags = [stream["tags"].take(), found["format"]["tags"].take()];
    for (name, text) in tags.iter().flat_map(|tags| tags.as_object()).flatten() {
        stream["tags"][name.to_lowercase()] = text.clone();
    }
    stream
}

/// The left channel, as ffmpeg decodes it.
pub fn decode(dir: &Sandbox, file: &str) -> Vec<f32> {
    let bytes = tool(dir, &format!("ffmpeg -v error -xerror -i {file} -f f32le -")).stdout;
    bytes.as_chunks().0.iter().step_by(2).map(|sample| f32::from_le_bytes(*sample)).collect()
}

/// Integrated loudness and true peak, by ffmpeg's `ebur128`.
pub fn loudness(dir: &Sandbox, file: &str) -> (f64, f64) {
    let filter = "ebur128=peak=true:metadata=1,ametadata=print:key=lavfi.r128.I";
    let log = tool(dir, &format!("ffmpeg -nostats -i {file} -af {filter} -f null -")).stderr;
    let last = |label| log.rsplit(label).next()?.split_whitespace().next()?.parse().ok();
    (last("lavfi.r128.I=").expect(&log), last("Peak:").expect(&log))
}
