//! The arguments that say which stretch of the endless piece to render, and how it ends.

use rorschach_voice::{End, Length, TakePlan};

use crate::time;
use crate::usage::Usage;

#[derive(clap::Args, Clone, Debug)]
pub struct TakeArgs {
    /// The length, such as 90, 1:30 or 2h; at most 24 hours
    #[arg(long, value_name = "S", value_parser = time::length, allow_negative_numbers = true)]
    pub seconds: Option<f64>,

    /// The length in bars of 4/4
    #[arg(long, value_name = "N", conflicts_with = "seconds", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    bars: Option<u32>,

    /// Where in the endless piece to start
    #[arg(long, value_name = "S", value_parser = time::seconds, default_value = "0")]
    #[arg(allow_negative_numbers = true)]
    from: f64,

    /// How it ends
    #[arg(long, value_enum, default_value = "ring")]
    end: Ending,

    /// Make a seamless loop of whole bars, with its tail wrapped into its start
    #[arg(long = "loop", conflicts_with = "end")]
    looped: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Ending {
    /// It resolves, and its tail rings out
    Ring,
    /// The plain stream, stopped
    Cut,
}

impl TakeArgs {
    /// At the default rate, without stems.
    pub fn plan(&self) -> Result<TakePlan, Usage> {
        let length = self.bars.map(Length::Bars).or(self.seconds.map(Length::Seconds));
        Ok(TakePlan {
            from_seconds: self.from,
            length: length.ok_or_else(|| Usage::new("give a length: --seconds S or --bars N"))?,
            end: match self.end {
                _ if self.looped => End::Loop,
                Ending::Ring => End::Ring,
                Ending::Cut => End::Cut,
            },
            ..TakePlan::default()
        })
    }
}
