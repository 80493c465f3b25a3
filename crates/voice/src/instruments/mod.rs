//! What each layer sounds like. Every instrument is a set of partials, so none can alias.

mod drone;
mod level;
mod melody;
mod pad;
mod percussion;

use arrayvec::ArrayVec;
pub(crate) use level::{ECHO_SHARES, REVERB_SHARES, WINDOW_SECONDS, gains, swell};
pub(crate) use percussion::Thump;
use rorschach_core::{Draws, Layer, Stream};

use crate::identity::{Identity, Trait};

pub(crate) const MOST_PARTIALS: usize = 24;

/// One sine of an instrument, and how it moves over a note.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Partial {
    /// Its frequency over the note's.
    pub ratio: f32,
    /// Its amplitude settles from `onset` to `held`, with this time constant.
    pub onset: f32,
    pub held: f32,
    pub settle_seconds: f32,
    /// A detuned twin of this relative strength, and the rate at which the two beat.
    pub beat: f32,
    pub beat_hz: f32,
    /// A slow swing of its amplitude: depth, rate, and phase in turns.
    pub drift: f32,
    pub drift_hz: f32,
    pub drift_phase: f32,
    /// The share of it that is a narrow band of noise.
    pub noise: f32,
}

impl Partial {
    fn steady(ratio: f32, amplitude: f32) -> Self {
        Self { ratio, onset: amplitude, held: amplitude, settle_seconds: 1.0, ..Self::default() }
    }

    fn struck(ratio: f32, amplitude: f32, decay_seconds: f32) -> Self {
        Self { ratio, onset: amplitude, settle_seconds: decay_seconds, ..Self::default() }
    }

    /// Starts at a multiple of its held amplitude.
    fn starting_at(self, factor: f32, settle_seconds: f32) -> Self {
        Self { onset: self.held * factor, settle_seconds, ..self }
    }

    fn beating(self, beat: f32, beat_hz: f32) -> Self {
        Self { beat, beat_hz, ..self }
    }

    fn drifting(self, drift: f32, drift_hz: f32, drift_phase: f32) -> Self {
        Self { drift, drift_hz, drift_phase, ..self }
    }

    fn noisy(self, noise: f32) -> Self {
        Self { noise, ..self }
    }
}

/// A resonance of the instrument's body, which stays where it is whatever the note.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Formant {
    pub hz: f32,
    pub width_hz: f32,
    pub gain: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Instrument {
    /// Lowest first.
    pub partials: ArrayVec<Partial, MOST_PARTIALS>,
    pub formants: ArrayVec<Formant, 3>,
    pub attack_seconds: f32,
    pub release_seconds: f32,
    pub cutoff_hz: f32,
    /// How fast the noise in its partials changes, and so how wide their bands are.
    pub flutter_hz: f32,
    /// The frequency of ratio 1 for a note with no pitch.
    pub unpitched_hz: f32,
}

/// What an instrument's maker works from.
struct Workshop<'a> {
    identity: &'a Identity,
    draws: Draws,
}

impl Workshop<'_> {
    /// The amplitude that the identity's spectral tilt, made steeper by a factor, gives a partial.
    fn tilt(&self, ratio: f32, steepness: f32) -> f32 {
        libm::powf(ratio, steepness * self.identity.get(Trait::Tilt) / 6.02)
    }

    fn cutoff_hz(&self, base_hz: f32, share_of_pad: f32) -> f32 {
        self.identity.veil * (base_hz + share_of_pad * self.identity.get(Trait::Cutoff))
    }

    /// A partial's own deviation from its family, up to this many decibels either way.
    fn quirk(&mut self, decibels: f32) -> f32 {
        libm::exp2f(self.draws.between(-decibels, decibels) / 6.02)
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.draws.between(low, high)
    }
}

fn harmonics(count: u8) -> impl Iterator<Item = f32> {
    (1..=count).map(f32::from)
}

type Family = (&'static str, fn(&mut Workshop) -> Instrument);

fn families(layer: Layer) -> &'static [Family] {
    match layer {
        Layer::Drone => &drone::FAMILIES,
        Layer::Pad => &pad::FAMILIES,
        Layer::Melody => &melody::FAMILIES,
        Layer::Tick => &percussion::TICKS,
        Layer::Blip => &percussion::BLIPS,
        Layer::Thump => &[],
    }
}

/// Which family plays each layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Families([u8; 6]);

impl Families {
    pub fn draw(draws: &mut Draws) -> Self {
        Self(Layer::ALL.map(|layer| match layer {
            Layer::Thump => draws.below(Thump::NAMES.len()) as u8,
            _ => draws.below(families(layer).len()) as u8,
        }))
    }

    pub fn name(self, layer: Layer) -> &'static str {
        let choice = usize::from(self.0[layer as usize]);
        families(layer).get(choice).map_or_else(|| Thump::NAMES[choice], |family| family.0)
    }
}

/// One identity's instruments.
#[derive(Clone, Debug)]
pub(crate) struct Band {
    /// For each layer. The thump's holds only its envelope.
    pub instruments: [Instrument; 6],
    pub thump: Thump,
    /// How far apart its notes sit. A band that plays far back in the hall looks narrower.
    pub width: f32,
}

impl Band {
    pub fn new(identity: &Identity) -> Self {
        let choice = |layer: Layer| usize::from(identity.families.0[layer as usize]);
        let workshop = |layer: Layer| Workshop {
            identity,
            draws: Draws::new(identity.seed, Stream::Timbre, layer as u64),
        };
        let thump = Thump::new(choice(Layer::Thump), &mut workshop(Layer::Thump));
        let instruments = Layer::ALL.map(|layer| match families(layer).get(choice(layer)) {
            Some((_, make)) => make(&mut workshop(layer)),
            None => thump.envelope(),
        });
        Self { instruments, thump, width: 1.7 - 0.95 * identity.get(Trait::ReverbSend) }
    }
}
