//! How code becomes music: the one table that the engine, `inspect` and the editor read.

use rorschach_core::{Draws, Feature, Genome};

/// A number that the seed draws and a feature pulls on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub name: &'static str,
    pub feature: Feature,
    /// What the genome asks for where the feature is 0, and where it is 1.
    pub ends: [f32; 2],
    /// Seed and genome both move in steps of this size.
    pub step: f32,
    pub unit: &'static str,
    /// What a low and a high feature do to the music.
    pub effects: [&'static str; 2],
}

macro_rules! rules {
    ($($variant:ident $name:literal $feature:ident $ends:expr, $step:literal $unit:literal $less:literal $more:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Trait { $($variant),* }

        pub(crate) const RULES: [Rule; [$($name),*].len()] = [$(Rule {
            name: $name, feature: Feature::$feature, ends: $ends, step: $step, unit: $unit, effects: [$less, $more],
        }),*];
    };
}

// The order is the order of the seed's draws: add rows at the end only.
rules! {
    TickPulses "tick-pulses" Iterations [3.0, 11.0], 0.1 "a bar" "a sparser tick" "a busier tick";
    EchoSend "echo-send" Iterations [0.15, 0.55], 0.001 "" "less echo" "more echo";
    Sections "sections" Functions [3.0, 6.0], 0.01 "a cycle" "fewer, longer sections" "more, shorter sections";
    LfoDepth "lfo-depth" Oscillation [0.1, 0.9], 0.001 "octaves" "a stiller filter" "a deeper filter sweep";
    MelodicRange "melodic-range" Oscillation [10.0, 21.0], 0.1 "semitones" "a narrower melody" "a wider melody";
    BlipPulses "blip-pulses" Tiling [2.0, 7.0], 0.1 "a bar" "fewer blips" "more blips";
    Repetition "motif-repetition" Tiling [0.1, 0.8], 0.001 "" "a motif that keeps changing" "a motif that repeats";
    Percussion "percussion-level" Edges [0.45, 1.0], 0.001 "" "softer percussion" "louder percussion";
    Syncopation "syncopation" Edges [0.0, 1.0], 0.001 "" "hits on the beat" "hits off the beat";
    PadAttack "pad-attack" Softness [0.6, 3.4], 0.01 "s" "chords that speak quickly" "chords that swell in";
    PadRelease "pad-release" Softness [2.0, 6.0], 0.01 "s" "chords that end cleanly" "chords that linger";
    ReverbSend "reverb-send" Space [0.58, 1.04], 0.001 "" "a closer, drier sound" "more of the hall";
    DroneLevel "drone-level" Space [0.3, 0.8], 0.001 "" "a lighter drone" "a heavier drone";
    Tempo "tempo" Motion [48.0, 96.0], 0.5 "BPM" "a slower pulse" "a quicker pulse";
    ChordSeconds "chord-length" Motion [20.0, 8.0], 0.1 "s" "chords that stay" "chords that move on";
    Cutoff "cutoff" Colour [1200.0, 3400.0], 1.0 "Hz" "a more closed filter" "a more open filter";
    Tilt "spectral-tilt" Colour [-7.8, -4.6], 0.01 "dB an octave" "duller overtones" "richer overtones";
    MelodyDensity "melody-density" Detail [0.0, 1.0], 0.001 "" "fewer melody notes" "more melody notes";
    Extensions "chord-extensions" Detail [0.0, 1.0], 0.001 "" "plainer chords" "richer chords";
}

/// One scalar's way from the seed's draw to the value that is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blended {
    pub name: &'static str,
    /// `None` for the mode's brightness, which four features decide.
    pub feature: Option<Feature>,
    pub seed: f32,
    pub genome: f32,
    pub min: f32,
    pub max: f32,
    pub value: f32,
    pub unit: &'static str,
}

pub(crate) fn blend(seed: f32, genome: f32, weight: f32) -> f32 {
    weight * genome + (1.0 - weight) * seed
}

impl Rule {
    fn at(&self, position: f32) -> f32 {
        let [from, to] = self.ends;
        ((from + (to - from) * position) / self.step).round() * self.step
    }

    pub fn draw(&self, draws: &mut Draws) -> f32 {
        self.at(draws.unit())
    }

    pub fn blended(&self, seed: f32, genome: &Genome, weight: f32) -> Blended {
        let [from, to] = self.ends;
        let (min, max) = (from.min(to), from.max(to));
        let genome = self.at(genome.get(self.feature));
        let value = blend(seed, genome, weight).clamp(min, max);
        Blended {
            name: self.name,
            feature: Some(self.feature),
            seed,
            genome,
            min,
            max,
            value,
            unit: self.unit,
        }
    }
}
