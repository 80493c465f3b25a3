//! Time and sound as a shader sees them.

use rorschach_core::{Levels, Setting, Settings};
use rorschach_shader::Allele;

/// How often a shader that feeds back is stepped, per second of shader time.
pub const STEPS_PER_SECOND: f64 = 60.0;
/// A stalled frame must not make the picture leap.
const LONGEST_DELTA: f64 = 0.1;
/// How much faster time runs at full level.
const PUSH: f64 = 1.6;
/// How far an allele of full sensitivity travels at full level and a depth of 1.
const TRAVEL: f32 = 0.12;
const DISSOLVE_SECONDS: f64 = 1.0;

/// Shader time, which is accumulated and not read off a clock: loudness pushes it forward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShaderClock {
    time: f64,
}

impl ShaderClock {
    pub fn starting_at(time: f64) -> Self {
        Self { time }
    }

    /// Takes one frame of real `seconds` at the overall `level`, and returns the time.
    pub fn advance(&mut self, seconds: f64, level: f32) -> f64 {
        let step =
            seconds.clamp(0.0, LONGEST_DELTA) * (1.0 + PUSH * f64::from(level.clamp(0.0, 1.0)));
        self.time += if step.is_nan() { 0.0 } else { step };
        self.time
    }

    /// Not yet wrapped: drawing does that.
    pub fn time(&self) -> f64 {
        self.time
    }
}

/// Positions run from 0 to 1, with `y` up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mouse {
    pub position: [f32; 2],
    /// Where the button went down, while it is held.
    pub pressed_at: Option<[f32; 2]>,
}

/// Everything that one frame depends on.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    /// From [`ShaderClock`].
    pub time: f64,
    pub levels: Levels,
    pub depth: f32,
    /// Seconds between wraps.
    pub period: Option<f64>,
    pub mouse: Mouse,
    /// The analyser's bytes. Empty is silence.
    pub spectrum: &'a [u8],
    pub waveform: &'a [u8],
    /// The most steps that a shader which feeds back may take to catch up in one draw. A window
    /// asks for few, so that a heavy shader slows down and does not stall it.
    pub max_steps: u32,
}

impl Default for Moment<'_> {
    fn default() -> Self {
        Self::new(0.0, Levels::default(), &Settings::default())
    }
}

impl Moment<'_> {
    pub fn new(time: f64, levels: Levels, settings: &Settings) -> Self {
        Self {
            time,
            levels,
            depth: settings.get(Setting::Depth),
            period: settings.period().map(f64::from),
            mouse: Mouse::default(),
            spectrum: &[],
            waveform: &[],
            max_steps: (LONGEST_DELTA * (1.0 + PUSH) * STEPS_PER_SECOND).ceil() as u32,
        }
    }

    /// What the allele's literal is multiplied by. It is exactly 1 in silence.
    pub fn gene(&self, allele: &Allele) -> f32 {
        1.0 + TRAVEL * self.depth * allele.sensitivity * self.levels.get(allele.band)
    }

    /// The wrapped time and, just after a wrap, the time that ran on with its share of the picture.
    pub(crate) fn wrapped(&self) -> (f64, Option<(f64, f32)>) {
        let Some(period) = self.period.filter(|&period| period > 0.0 && self.time >= period) else {
            return (self.time, None);
        };
        let time = self.time % period;
        let done = time / DISSOLVE_SECONDS;
        let share = 1.0 - done * done * (3.0 - 2.0 * done);
        (time, (done < 1.0).then_some((time + period, share as f32)))
    }
}
