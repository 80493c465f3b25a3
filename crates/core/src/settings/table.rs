//! The one table of settings: host parameters, `--set`, presets and the editor all read it.

use crate::{KEY_NAMES, Layer, Mode};

/// What a setting's number means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// From 0 to 1, shown as a percentage.
    Fraction,
    /// Decibels. The lowest value is silence.
    Gain { min: f32, max: f32 },
    /// Where `zero` has a word, 0 is allowed besides `min..=max` and goes by that word.
    Number { min: f32, max: f32, whole: bool, unit: &'static str, zero: Option<&'static str> },
    /// An index into the names.
    Choice(&'static [&'static str]),
    /// 0 or 1.
    Switch,
}

/// How a change reaches what is already playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Glides,
    NewNotes,
    Crossfades,
    /// It moves the clock, as the host's transport does.
    Clock,
    /// It leaves the sound alone.
    Picture,
}

#[derive(Clone, Copy, Debug)]
pub struct Definition {
    /// The key in presets, `--set` and saved projects. It never changes.
    pub name: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    pub default: f32,
    pub change: Change,
    pub help: &'static str,
}

macro_rules! settings {
    ($($setting:ident $name:literal $label:literal $kind:expr, $default:literal $change:ident $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Setting { $(#[doc = $help] $setting),* }

        impl Setting {
            pub const COUNT: usize = [$($name),*].len();
            pub const ALL: [Self; Self::COUNT] = [$(Self::$setting),*];
        }

        static TABLE: [Definition; Setting::COUNT] = [$(Definition {
            name: $name, label: $label, kind: $kind, default: $default, change: Change::$change, help: $help,
        }),*];
    };
}

const fn count(min: f32, max: f32, zero: Option<&'static str>) -> Kind {
    Kind::Number { min, max, whole: true, unit: "", zero }
}

const fn measure(min: f32, max: f32, unit: &'static str, zero: &'static str) -> Kind {
    Kind::Number { min, max, whole: false, unit, zero: Some(zero) }
}

/// The names, after a first choice that leaves the matter to the organism.
const fn own_or<const N: usize>(names: &[&'static str]) -> [&'static str; N] {
    let mut choices = ["own"; N];
    choices.split_at_mut(1).1.copy_from_slice(names);
    choices
}

const KEYS: Kind = Kind::Choice(&own_or::<13>(&KEY_NAMES));
const MODES: Kind = Kind::Choice(&own_or::<7>(&Mode::NAMES));
const FADER: Kind = Kind::Gain { min: -60.0, max: 12.0 };
const REROLL: Kind = count(0.0, 999.0, None);

settings! {
    Variation "variation" "Variation" count(0.0, 9999.0, None), 0.0 Crossfades "Another piece from the same code; 0 is the organism itself";
    Genome "genome" "Genome" Kind::Fraction, 0.6 Crossfades "How much the code decides, against the id";
    Key "key" "Key" KEYS, 0.0 Crossfades "The root note";
    Mode "mode" "Mode" MODES, 0.0 Crossfades "The scale";
    Density "density" "Density" Kind::Fraction, 0.5 NewNotes "Fewer or more melody and percussion notes";
    Brightness "brightness" "Brightness" Kind::Fraction, 0.5 Glides "Darker or brighter instruments";
    Motion "motion" "Motion" Kind::Fraction, 0.5 Glides "How far the filter sweeps and held notes drift";
    Echo "echo" "Echo" Kind::Fraction, 0.5 Glides "The echo send, from none to twice the organism's own";
    Space "space" "Space" Kind::Fraction, 0.5 Glides "The reverb send, from none to twice the organism's own";
    DroneLevel "drone-level" "Drone level" FADER, 0.0 Glides "The drone's fader";
    PadLevel "pad-level" "Pad level" FADER, 0.0 Glides "The pad's fader";
    MelodyLevel "melody-level" "Melody level" FADER, 0.0 Glides "The melody's fader";
    TickLevel "tick-level" "Tick level" FADER, 0.0 Glides "The tick's fader";
    BlipLevel "blip-level" "Blip level" FADER, 0.0 Glides "The blip's fader";
    ThumpLevel "thump-level" "Thump level" FADER, 0.0 Glides "The thump's fader";
    DroneMute "drone-mute" "Drone mute" Kind::Switch, 0.0 Glides "Silences the drone";
    PadMute "pad-mute" "Pad mute" Kind::Switch, 0.0 Glides "Silences the pad";
    MelodyMute "melody-mute" "Melody mute" Kind::Switch, 0.0 Glides "Silences the melody";
    TickMute "tick-mute" "Tick mute" Kind::Switch, 0.0 Glides "Silences the tick";
    BlipMute "blip-mute" "Blip mute" Kind::Switch, 0.0 Glides "Silences the blip";
    ThumpMute "thump-mute" "Thump mute" Kind::Switch, 0.0 Glides "Silences the thump";
    Output "output" "Output" FADER, 0.0 Glides "The master fader; the peak stays under -1 dBFS";
    StartBar "start-bar" "Start bar" count(1.0, 9999.0, None), 1.0 Crossfades "The bar of the piece that falls on the host's bar 1";
    EndBar "end-bar" "End bar" count(1.0, 9999.0, Some("never")), 0.0 Crossfades "The bar of the piece on which it resolves";
    RerollHarmony "reroll-harmony" "Reroll harmony" REROLL, 0.0 Crossfades "Other chords under the same motif, rhythm and form";
    RerollMotif "reroll-motif" "Reroll motif" REROLL, 0.0 Crossfades "Another melody over the same harmony, rhythm and form";
    RerollRhythm "reroll-rhythm" "Reroll rhythm" REROLL, 0.0 Crossfades "Other patterns for tick, blip and thump";
    RerollForm "reroll-form" "Reroll form" REROLL, 0.0 Crossfades "Another order of quiet and full sections";
    Run "run" "Run" Kind::Choice(&["transport", "free", "keys"]), 0.0 Clock "Plays with the host's transport, always, or while keys are held";
    Sync "sync" "Tempo source" Kind::Choice(&["host", "own"]), 0.0 Clock "Follows the host's tempo, or keeps its own";
    Pace "pace" "Pace" Kind::Choice(&["1/4", "1/2", "1", "2"]), 1.0 Clock "Beats of the piece for each quarter note of the host";
    Tempo "tempo" "Own tempo" measure(20.0, 240.0, "BPM", "own"), 0.0 Clock "The tempo wherever no host's is followed";
    Depth "depth" "Depth" Kind::Number { min: 0.0, max: 4.0, whole: false, unit: "x", zero: None }, 1.0 Picture "How far the sound bends the shader's numbers";
    Period "period" "Period" measure(2.0, 3600.0, "s", "off"), 20.0 Picture "When the shader's time wraps";
}

impl Setting {
    pub fn definition(self) -> &'static Definition {
        &TABLE[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.definition().name
    }

    pub fn level_of(layer: Layer) -> Self {
        Self::ALL[Self::DroneLevel as usize + layer as usize]
    }

    pub fn mute_of(layer: Layer) -> Self {
        Self::ALL[Self::DroneMute as usize + layer as usize]
    }
}

impl Kind {
    /// The lowest and the highest value.
    pub fn range(self) -> (f32, f32) {
        match self {
            Self::Fraction | Self::Switch => (0.0, 1.0),
            Self::Number { max, zero: Some(_), .. } => (0.0, max),
            Self::Gain { min, max } | Self::Number { min, max, .. } => (min, max),
            Self::Choice(names) => (0.0, (names.len() - 1) as f32),
        }
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Choice(_) | Self::Switch | Self::Number { whole: true, .. })
    }

    /// The nearest allowed value. Hosts hand parameters over as 0..1, which loses the last bits:
    /// rounding makes a value that went through a host the very value that was typed.
    pub fn conform(self, value: f32) -> f32 {
        let (low, high) = self.range();
        let steps = match self {
            _ if self.is_whole() => 1.0,
            Self::Fraction => 1000.0,
            _ => 100.0,
        };
        // Adding zero turns a negative zero into a plain one.
        let value = (value.clamp(low, high) * steps).round() / steps + 0.0;
        match self {
            Self::Number { min, .. } if value != 0.0 => value.max(min),
            _ => value,
        }
    }
}
