use std::path::Path;

use hound::{SampleFormat, WavReader, WavSpec};

/// A stereo WAV file, with its samples scaled to -1..1.
#[derive(Clone, Debug, PartialEq)]
pub struct Wav {
    pub spec: WavSpec,
    pub left: Vec<f32>,
    pub right: Vec<f32>,
}

impl Wav {
    #[track_caller]
    pub fn read(path: impl AsRef<Path>) -> Self {
        let reader = WavReader::open(path).expect("a WAV file");
        let spec = reader.spec();
        assert_eq!(spec.channels, 2);
        let full_scale = (1_u64 << (spec.bits_per_sample - 1)) as f32;
        let samples: Result<Vec<f32>, _> = match spec.sample_format {
            SampleFormat::Float => reader.into_samples().collect(),
            SampleFormat::Int => {
                reader.into_samples().map(|it| it.map(|it: i32| it as f32 / full_scale)).collect()
            }
        };
        let samples = samples.expect("the file is whole");
        let (left, right) = samples.chunks_exact(2).map(|frame| (frame[0], frame[1])).unzip();
        Self { spec, left, right }
    }

    pub fn frames(&self) -> usize {
        self.left.len()
    }

    pub fn peak(&self) -> f32 {
        self.left.iter().chain(&self.right).fold(0.0, |peak, sample| sample.abs().max(peak))
    }
}
