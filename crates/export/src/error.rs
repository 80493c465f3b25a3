use std::io;
use std::path::PathBuf;

use rorschach_voice::Engine;

/// A request that no disk could make right.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PlanError {
    #[error("cannot tell the format of {}; end its name in .wav, .flac or .ogg", .0.display())]
    Extension(PathBuf),
    #[error("the length must be from one frame to 24 hours (86400 seconds), not {} seconds", *.0 as f32)]
    Length(f64),
    #[error("a loop must last a second or more")]
    ShortLoop,
    #[error("the start must be from 0 to 100000000 seconds, not {0}")]
    Start(f64),
    #[error("the rate must be from {low} to {high} Hz, not {0}", low = Engine::RATES.start(), high = Engine::RATES.end())]
    Rate(u32),
    #[error("a block must be from 1 to 1048576 frames, not {0}")]
    Block(usize),
    #[error("the loudness must be from -60 to 0 LUFS, such as -16, not {0}")]
    Loudness(f64),
    #[error("FLAC holds 16 or 24 bits; write a .wav for 32-bit float")]
    FloatFlac,
    #[error("{format} cannot hold a rate of {rate} Hz; choose another rate, or write a .wav")]
    RateOfFormat { format: &'static str, rate: u32 },
    #[error("stems are eight more files, which one stream cannot carry; name a file")]
    StemsInStream,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Plan(#[from] PlanError),
    #[error(transparent)]
    Write(#[from] io::Error),
    #[error("there is no loudness to match in under 0.4 seconds; make it longer, or drop --lufs")]
    TooShortToMeasure,
    #[error("there is no loudness to match, since {title} is silent: {cause}")]
    Silent { title: String, cause: String },
    #[error("stopped; nothing was written")]
    Stopped,
}
