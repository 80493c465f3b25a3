//! An identity: every number that makes one piece differ from another.

mod mapping;
mod story;

pub use mapping::Blended;
pub(crate) use mapping::Trait;
use mapping::{RULES, blend};
use rorschach_core::{
    Contour, Draws, Essence, Genome, Layer, Mode, Setting, Settings, Stream, mix_seeds,
};

use crate::instruments::Families;

const SILENT_SHARE: f32 = 0.2;
/// Each percussive layer, and how many functions bring it back from silence.
const RESTORED_BY: [(Layer, u32); 3] = [(Layer::Blip, 2), (Layer::Tick, 3), (Layer::Thump, 4)];

/// Even, then led by the drone, the pad, the melody and the percussion.
const STANCES: [[f32; 6]; 5] = [
    [1.0, 1.0, 1.0, 1.0, 1.0, 1.0],
    [1.6, 0.7, 0.8, 0.8, 0.7, 1.1],
    [0.45, 1.25, 0.85, 0.6, 0.7, 0.6],
    [0.6, 0.7, 1.1, 0.75, 0.7, 0.8],
    [0.8, 0.7, 0.8, 1.05, 1.2, 1.4],
];

/// The seed's draw, blended with the genome. Deriving one does not allocate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Identity {
    pub mode: Mode,
    /// A pitch class, with C as 0.
    pub root: u8,
    /// Beats a minute.
    pub tempo: f64,
    /// For each of [`Layer::ALL`], from 0 (silent) to 1.
    pub levels: [f32; 6],
    pub(crate) seed: u64,
    pub(crate) families: Families,
    pub(crate) contour: Contour,
    /// How early and how fully the percussion plays, from 0 to 1.
    pub(crate) drive: f32,
    /// The lowest pitches for the drone, and for the pad above its bass. The melody sits over the pad.
    pub(crate) drone_floor: i32,
    pub(crate) pad_floor: i32,
    /// A factor on the cutoffs that the code has no say in: some instruments are simply darker.
    pub(crate) veil: f32,
    /// Which layers stand forward in the mix, as a factor for each.
    pub(crate) stance: [f32; 6],
    pub(crate) echo_beats: f64,
    pub(crate) lfo_beats: f64,
    traits: [f32; RULES.len()],
    drawn: Drawn,
    genome: Option<Genome>,
    genome_weight: f32,
}

/// What the seed alone decided, kept to explain the blend.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Drawn {
    mode: Mode,
    traits: [f32; RULES.len()],
    silent: [bool; 6],
}

impl Identity {
    pub fn new(essence: &Essence, settings: &Settings) -> Self {
        let seed = rerolled(essence.seed, settings.get(Setting::Variation));
        let mut draws = Draws::new(seed, Stream::Identity, 0);
        let mode = draws.pick(Mode::ALL);
        let root = draws.below(12) as u8;
        let families = Families::draw(&mut draws);
        let levels = Layer::ALL.map(|_| draws.between(0.55, 1.0));
        let silent = Layer::ALL.map(|layer| layer >= Layer::Tick && draws.chance(SILENT_SHARE));
        let drive = draws.unit();
        // From a cellar to a loft: the whole ensemble sits lower or higher together.
        let (drone_floor, pad_floor) = draws.pick([
            (27, 50),
            (28, 52),
            (28, 57),
            (31, 54),
            (34, 55),
            (39, 57),
            (41, 59),
            (43, 61),
        ]);
        // High pieces are bright already, and low ones need their overtones.
        let veil = draws.between(0.7, 1.2) * (1.0 - 0.022 * (drone_floor - 27) as f32);
        let stance = draws.pick(STANCES);
        // Percussion that leads has to be there.
        let drive = if stance[Layer::Blip as usize] > 1.0 { 0.6 + 0.4 * drive } else { drive };
        let echo_beats = draws.pick([0.5, 0.75, 0.75, 1.0, 1.5]);
        let lfo_beats = draws.pick([12.0, 20.0, 28.0, 36.0]);
        let traits = RULES.map(|rule| rule.draw(&mut draws));

        let mut identity = Self {
            mode,
            root: settings.key().unwrap_or(root),
            tempo: 0.0,
            levels,
            seed,
            families,
            contour: essence.contour,
            drive,
            drone_floor,
            pad_floor,
            veil,
            stance,
            echo_beats,
            lfo_beats,
            traits,
            drawn: Drawn { mode, traits, silent },
            genome: essence.genome,
            genome_weight: settings.get(Setting::Genome),
        };
        identity.blend_genome();
        identity.settle_levels();
        identity.mode = settings.mode().unwrap_or(identity.mode);
        identity.tempo = settings.tempo().unwrap_or(identity.drawn_tempo());
        identity
    }

    fn blend_genome(&mut self) {
        let Some(genome) = self.genome else { return };
        for (value, rule) in self.traits.iter_mut().zip(&RULES) {
            *value = rule.blended(*value, &genome, self.genome_weight).value;
        }
        let bin = self.brightness(&genome).value * Mode::ALL.len() as f32;
        self.mode = Mode::ALL[(bin as usize).min(Mode::ALL.len() - 1)];
    }

    fn brightness(&self, genome: &Genome) -> Blended {
        let (seed, genome) = (self.drawn.mode as u8 as f32 / 5.0, genome.brightness());
        let value = blend(seed, genome, self.genome_weight).clamp(0.0, 1.0);
        Blended {
            name: "mode-brightness",
            feature: None,
            seed,
            genome,
            min: 0.0,
            max: 1.0,
            value,
            unit: "",
        }
    }

    /// The layers that the seed left silent and the code's functions bring back.
    fn restored(&self) -> impl Iterator<Item = Layer> {
        let heard = self.genome.filter(|_| self.genome_weight > 0.0);
        let functions = heard.map_or(0, |genome| genome.counts.functions);
        let silent = self.drawn.silent;
        let restored = RESTORED_BY
            .into_iter()
            .filter(move |&(layer, needed)| silent[layer as usize] && functions >= needed);
        restored.map(|(layer, _)| layer)
    }

    fn settle_levels(&mut self) {
        let mut silent = self.drawn.silent;
        for layer in self.restored() {
            silent[layer as usize] = false;
        }
        if RESTORED_BY.iter().all(|&(layer, _)| silent[layer as usize]) {
            silent[Layer::Blip as usize] = false;
        }
        self.levels[Layer::Drone as usize] = self.get(Trait::DroneLevel);
        for (layer, _) in RESTORED_BY {
            let gain = if silent[layer as usize] { 0.0 } else { self.get(Trait::Percussion) };
            self.levels[layer as usize] *= gain;
        }
    }

    pub(crate) fn get(&self, scalar: Trait) -> f32 {
        self.traits[scalar as usize]
    }

    /// The tempo that the form is laid out for, in hundredths so that it can be typed into a host.
    pub(crate) fn drawn_tempo(&self) -> f64 {
        (f64::from(self.get(Trait::Tempo)) * 100.0).round() / 100.0
    }

    /// Every scalar that the genome pulled on. A bare id has none.
    pub fn blend(&self) -> Vec<Blended> {
        let Some(genome) = &self.genome else { return Vec::new() };
        let rules = RULES.iter().zip(self.drawn.traits);
        let scalars = rules.map(|(rule, seed)| rule.blended(seed, genome, self.genome_weight));
        scalars.chain([self.brightness(genome)]).collect()
    }

    /// The name of a layer's timbre family.
    pub fn timbre(&self, layer: Layer) -> &'static str {
        self.families.name(layer)
    }
}

/// The seed for roll `number` of something. Roll 0 is the seed itself.
pub(crate) fn rerolled(seed: u64, number: f32) -> u64 {
    if number == 0.0 { seed } else { mix_seeds(seed, number as u64) }
}
