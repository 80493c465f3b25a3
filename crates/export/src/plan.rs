use rorschach_organism::Organism;
use rorschach_voice::{End, Engine, Identity, Length, TakePlan};

use crate::{Bits, Format, PlanError};

pub const LONGEST_SECONDS: f64 = 24.0 * 3600.0;
/// Three years in. Seconds are still exact to a small part of a frame there.
pub const LATEST_START: f64 = 1e8;
const LARGEST_BLOCK: usize = 1 << 20;
/// The last of libvorbis's encoding modes ends here.
const HIGHEST_OGG_RATE: u32 = 200_000;

#[derive(Clone, Debug, Default)]
pub struct BouncePlan {
    pub take: TakePlan,
    pub bits: Bits,
    /// `None` goes by the file's extension, and makes a stream WAV.
    pub format: Option<Format>,
    /// The integrated loudness to reach. The piece is then played twice, first to measure it.
    pub lufs: Option<f64>,
    pub overwrite: bool,
}

impl BouncePlan {
    /// Refuses at once whatever could not be written in this format.
    pub fn check(&self, organism: &Organism, format: Format) -> Result<(), PlanError> {
        let TakePlan { rate, from_seconds, block, .. } = self.take;
        let seconds = match self.take.length {
            Length::Seconds(seconds) => seconds,
            Length::Bars(bars) => {
                let tempo = Identity::new(&organism.essence(), &organism.settings).tempo;
                f64::from(bars) * 240.0 / tempo
            }
        };
        check_span(from_seconds, seconds)?;
        require(Engine::RATES.contains(&rate), PlanError::Rate(rate))?;
        require(seconds * f64::from(rate) >= 0.5, PlanError::Length(seconds))?;
        require(self.take.end != End::Loop || seconds >= 1.0, PlanError::ShortLoop)?;
        require((1..=LARGEST_BLOCK).contains(&block), PlanError::Block(block))?;
        if let Some(lufs) = self.lufs {
            require((-60.0..=0.0).contains(&lufs), PlanError::Loudness(lufs))?;
        }
        match format {
            Format::Wav => Ok(()),
            Format::Flac => {
                require(self.bits != Bits::Float32, PlanError::FloatFlac)?;
                // A frame's header has sixteen bits for the rate, in hertz or in tens of hertz.
                let fits = rate < 1 << 16 || rate.is_multiple_of(10);
                require(fits, PlanError::RateOfFormat { format: "FLAC", rate })
            }
            Format::Ogg => {
                require(rate <= HIGHEST_OGG_RATE, PlanError::RateOfFormat { format: "Ogg", rate })
            }
        }
    }
}

pub(crate) fn check_span(from_seconds: f64, seconds: f64) -> Result<(), PlanError> {
    require(seconds > 0.0 && seconds <= LONGEST_SECONDS, PlanError::Length(seconds))?;
    require((0.0..=LATEST_START).contains(&from_seconds), PlanError::Start(from_seconds))
}

fn require(holds: bool, otherwise: PlanError) -> Result<(), PlanError> {
    if holds { Ok(()) } else { Err(otherwise) }
}
