//! One sounding note: its oscillators, its envelope and its place between the speakers.

use std::f32::consts::FRAC_PI_4;

use fearless_simd::prelude::*;
use rorschach_core::{Draws, Layer, Stream};

use super::drum::Drum;
use super::fade::Fade;
use super::lanes::{QUANTUM, Stereo, frames, mix, smoothstep, store};
use super::partials::{Edge, Partials, Touch};
use crate::instruments::{Band, WINDOW_SECONDS};
use crate::score::Note;

/// How far each layer's notes may stray from the middle.
const WIDTH: [f32; 6] = [0.0, 0.8, 0.5, 0.75, 0.85, 0.0];

/// What a performance does to its voices at one edge of a quantum.
#[derive(Clone, Copy, Default)]
pub struct Conducting {
    pub gains: [f32; 6],
    /// Divisors of the instruments' cutoffs.
    pub darkness: [f32; 6],
    pub motion: f32,
    /// The two halves of its crossfade.
    pub rise: f32,
    pub fall: f32,
}

pub struct Voice {
    pub note: Note,
    /// Which performance it belongs to.
    pub performance: u32,
    pub seed: u64,
    pub born: i64,
    /// Brings in a note that was joined in its middle.
    pub entry: Fade,
    /// The entry rises no further than it has by this frame.
    entry_until: i64,
    /// Its `from` is set when the note ends.
    pub release: Fade,
    /// Takes it out before its time.
    pub exit: Fade,
    /// It has been left behind by a jump, a stop or a change of keys.
    pub is_let_go: bool,
    /// It is going within milliseconds, and no longer counts against the budget.
    pub is_cut: bool,
    /// The performance before, or the one after, plays the very same samples.
    pub twinned: [bool; 2],
    pub attack_frames: f32,
    /// Its gains at the last two edges, if it has been rendered.
    gains: Option<[f32; 2]>,
    per_cutoff_hz: f32,
    pan: [f32; 2],
    drum: Option<Drum>,
}

impl Voice {
    /// Sets `partials` up to play the note.
    #[inline(always)]
    pub fn new<S: Simd>(
        simd: S,
        note: Note,
        band: &Band,
        seed: u64,
        rate: f32,
        partials: &mut Partials,
    ) -> Self {
        let layer = note.layer as usize;
        let instrument = &band.instruments[layer];
        let mut draws = Draws::new(seed, Stream::Timbre, 1);
        let detune = draws.between(0.985, 1.015);
        let hz = note.pitch.map_or(instrument.unpitched_hz * detune, |pitch| {
            440.0 * ((f32::from(pitch) - 69.0) / 12.0).exp2()
        });
        let drum = (note.layer == Layer::Thump).then(|| Drum::new(band.thump, hz, rate));
        if drum.is_none() {
            // Short strings and bars ring less long.
            let ring =
                if note.layer == Layer::Melody { (520.0 / hz).sqrt().clamp(0.6, 1.5) } else { 1.0 };
            partials.start(
                simd,
                instrument,
                Touch { hz, seed, rate, window_seconds: WINDOW_SECONDS[layer], ring },
            );
        } else {
            partials.silence();
        }
        let side = match note.layer {
            // Neighbours in a chord sit on opposite sides, and the bass in the middle.
            Layer::Pad => {
                (hz / 160.0 - 1.0).clamp(0.0, 1.0) * (2.4 * f32::from(note.midi_pitch())).sin()
            }
            _ => draws.between(-1.0, 1.0),
        };
        let (right, left) = (FRAC_PI_4 * (1.0 + band.width * WIDTH[layer] * side)).sin_cos();
        let softer_is_darker =
            if note.layer >= Layer::Melody { 0.45 + 0.85 * note.velocity } else { 1.0 };
        Self {
            note,
            performance: 0,
            seed,
            born: 0,
            entry: Fade::LONG_AGO,
            entry_until: i64::MAX,
            release: Fade { frames: instrument.release_seconds * rate, ..Fade::NEVER },
            exit: Fade::NEVER,
            is_let_go: false,
            is_cut: false,
            twinned: [false; 2],
            attack_frames: instrument.attack_seconds * rate,
            gains: None,
            per_cutoff_hz: 1.0 / (instrument.cutoff_hz * softer_is_darker),
            pan: [left, right],
            drum,
        }
    }

    pub fn is_released(&self) -> bool {
        self.release.from != Fade::NEVER.from
    }

    /// Fades it out from `frame` on, from however loud it is by then.
    pub fn let_go(&mut self, frame: i64, frames: f32) {
        let would_end = self.exit.from as f64 + f64::from(self.exit.frames);
        if would_end > frame as f64 + f64::from(frames) {
            self.note.velocity *= self.exit.falling(frame);
            self.exit = Fade { from: frame, frames };
        }
        (self.is_let_go, self.entry_until) = (true, self.entry_until.min(frame));
    }

    pub fn cut(&mut self, frame: i64, frames: f32) {
        self.let_go(frame, frames);
        self.is_cut = true;
    }

    pub fn is_over(&self, frame: i64) -> bool {
        self.release.is_over(frame) || self.exit.is_over(frame)
    }

    #[inline(always)]
    fn edge(&self, frame: i64, conducting: &Conducting) -> Edge {
        // Equal samples add up in amplitude, not in power.
        let law = |gain: f32, is_twinned: bool| if is_twinned { gain * gain } else { gain };
        let crossfade =
            law(conducting.rise, self.twinned[0]) * law(conducting.fall, self.twinned[1]);
        let mut gain = self.note.velocity * conducting.gains[self.note.layer as usize] * crossfade;
        if self.is_released() {
            gain *= self.release.dying(frame);
        }
        if self.is_let_go || self.entry != Fade::LONG_AGO {
            gain *= self.entry.rising(frame.min(self.entry_until)) * self.exit.falling(frame);
        }
        let per_cutoff_hz = self.per_cutoff_hz * conducting.darkness[self.note.layer as usize];
        Edge { age: frame - self.born, gain, per_cutoff_hz, motion: conducting.motion }
    }

    /// Works out what the quantum that ends at `frame` is to do. `conducting` is for its two edges.
    #[inline(always)]
    pub fn aim<S: Simd>(
        &mut self,
        simd: S,
        frame: i64,
        conducting: &[Conducting; 2],
        partials: &mut Partials,
    ) {
        let before = match self.gains {
            Some([_, gain]) => gain,
            None => {
                let edge = self.edge(frame - QUANTUM as i64, &conducting[0]);
                partials.aim(simd, edge);
                partials.advance(simd);
                edge.gain
            }
        };
        let edge = self.edge(frame, &conducting[1]);
        self.gains = Some([before, edge.gain]);
        partials.aim(simd, edge);
    }

    pub fn gain(&self) -> f32 {
        self.gains.unwrap_or_default()[1]
    }

    /// Adds the quantum that ends at `frame` to a bus, or to silence.
    #[inline(always)]
    pub fn render<S: Simd>(
        &self,
        simd: S,
        frame: i64,
        partials: &Partials,
        bus: &mut Stereo,
        is_first: bool,
    ) {
        let age = frame - QUANTUM as i64 - self.born;
        let mut sound = match &self.drum {
            Some(drum) => drum.render(simd, age, self.gains.unwrap_or_default()),
            None => partials.render(simd),
        };
        if (age as f32) < self.attack_frames {
            let per_frame = 1.0 / self.attack_frames;
            for (vector, lanes) in sound.iter_mut().enumerate() {
                *lanes *= smoothstep((frames(simd, vector) + age as f32) * per_frame);
            }
        }
        for (side, pan) in bus.iter_mut().zip(self.pan) {
            if is_first {
                for (vector, lanes) in sound.into_iter().enumerate() {
                    store(lanes * pan, side, vector);
                }
            } else {
                for (vector, lanes) in sound.into_iter().enumerate() {
                    mix(lanes, pan, side, vector);
                }
            }
        }
    }
}
