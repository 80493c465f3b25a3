//! One identity being played: its place in its score, its filter sweep and its crossfade.

use rorschach_core::{Essence, Layer, Settings};

use super::clock::Clock;
use super::fade::Fade;
use super::glide::Glide;
use super::lanes::QUANTUM;
use super::voice::Conducting;
use crate::identity::{Identity, Trait};
use crate::instruments::{Band, gains, swell};
use crate::score::{Pitches, Reader, Score, TICKS_PER_BEAT, Tick};

/// Octaves that the cutoffs move from a hushed section to a full one, and from Brightness 0 to 1.
const ENERGY_OCTAVES: f32 = 1.1;
const BRIGHTNESS_OCTAVES: f32 = 3.4;
const DRONE_EBB: f32 = 0.6;
/// The sweep and the swell take this long to catch up with a jump.
const CATCH_UP_SECONDS: f32 = 0.12;

/// The Brightness and Motion settings, each from 0 to 1.
#[derive(Clone, Copy)]
pub struct Macros {
    pub brightness: f32,
    pub motion: f32,
}

/// What the next look at the score must bring in besides new notes.
#[derive(Clone, Copy, PartialEq)]
pub struct Chase {
    pub fade_seconds: f32,
    /// Also the notes that have ended and are still fading.
    pub with_tails: bool,
}

pub struct Performance {
    pub number: u32,
    pub essence: Essence,
    pub settings: Settings,
    pub reader: Reader,
    pub band: Band,
    /// Its position counts from the Start bar.
    pub clock: Clock,
    /// The first tick, counted likewise, whose notes have not been started.
    pub cursor: Tick,
    pub chase: Option<Chase>,
    pub rise: Fade,
    pub fall: Fade,
    pub is_cut: bool,
    /// For the start and the end of the quantum in hand.
    pub conducting: [Conducting; 2],
    gains: [f32; 6],
    /// The energy and the LFO, once they have been read.
    moods: Option<[Glide; 2]>,
    catch_up: f32,
}

impl Performance {
    pub fn new(
        score: Score,
        essence: &Essence,
        settings: &Settings,
        clock: Clock,
        frame: i64,
        rate: f32,
    ) -> Self {
        let (cursor, band) = (clock.tick_from(frame), Band::new(&score.identity));
        Self {
            number: 0,
            essence: *essence,
            settings: *settings,
            gains: gains(&score.identity, &band),
            band,
            reader: Reader::new(score.clone(), cursor + score.origin),
            clock,
            cursor,
            chase: None,
            rise: Fade::LONG_AGO,
            fall: Fade::NEVER,
            is_cut: false,
            conducting: Default::default(),
            moods: None,
            catch_up: Glide::pace(CATCH_UP_SECONDS, rate),
        }
    }

    pub fn identity(&self) -> &Identity {
        &self.reader.score.identity
    }

    pub fn own_tempo(&self) -> f64 {
        self.settings.tempo().unwrap_or(self.identity().drawn_tempo())
    }

    pub fn follow_keys(&mut self, keys: Pitches) {
        let score = self.reader.score.following(keys);
        let near = self.cursor + score.origin;
        self.reader = Reader::new(score, near);
    }

    /// With nothing sounding, there is no crossfade to finish and no sweep to catch up.
    pub fn start_afresh(&mut self) {
        (self.rise, self.moods) = (Fade::LONG_AGO, None);
    }

    /// Its share of the power, for weighing its sends against those of the others.
    pub fn presence(&self) -> f32 {
        (self.conducting[1].rise * self.conducting[1].fall).powi(2)
    }

    /// Works out the quantum that ends at `frame`.
    pub fn conduct(&mut self, frame: i64, macros: Macros) {
        let beats =
            self.clock.beats_at(frame) + self.reader.score.origin as f64 / TICKS_PER_BEAT as f64;
        let energy = self.reader.section().energy_at((beats * TICKS_PER_BEAT as f64) as Tick);
        // Two parabolas are as good as a sine at this speed.
        let turns = beats / self.identity().lfo_beats;
        let phase = (2.0 * (turns - turns.floor()) - 1.0) as f32;
        let lfo = 4.0 * phase * (phase.abs() - 1.0);

        let is_first = self.moods.is_none();
        let moods = self.moods.get_or_insert([Glide(energy), Glide(lfo)]);
        let (energy, lfo) =
            (moods[0].towards(energy, self.catch_up)[1], moods[1].towards(lfo, self.catch_up)[1]);
        let octaves =
            BRIGHTNESS_OCTAVES * (macros.brightness - 0.5) + ENERGY_OCTAVES * (energy - 0.55);
        let sweep = 2.0 * macros.motion * self.identity().get(Trait::LfoDepth) * lfo;

        let mut now = Conducting {
            gains: self.gains,
            darkness: [(-octaves).exp2(); 6],
            motion: 2.0 * macros.motion,
            rise: self.rise.rising(frame.min(self.fall.from)),
            fall: self.fall.falling(frame),
        };
        now.darkness[Layer::Pad as usize] = (-octaves - sweep).exp2();
        now.gains[Layer::Pad as usize] *= swell(energy);
        // The drone ebbs as the pad opens.
        now.gains[Layer::Drone as usize] *= swell(energy) * (1.0 - DRONE_EBB * macros.motion * lfo);
        let at_start = || Conducting { rise: self.rise.rising(frame - QUANTUM as i64), ..now };
        self.conducting = [if is_first { at_start() } else { self.conducting[1] }, now];
    }
}
