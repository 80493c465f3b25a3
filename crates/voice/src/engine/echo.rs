//! The echo: repeats that swing from side to side, each half as loud and a little duller.

use aligned_vec::{ABox, avec};
use fearless_simd::prelude::*;

use super::fade::Fade;
use super::filter::{Filter, State};
use super::lanes::{Block, QUANTUM, SILENCE, Stereo, VECTORS, load, peaks, ramp, store};

const FEEDBACK: f32 = 0.5;
/// Butterworth, because a resonant filter would lift the loop's gain.
const LOOP_CUTOFF_HZ: f64 = 1800.0;
pub const LONGEST_SECONDS: f64 = 0.95;
/// A new delay time fades in over this long, since sliding to it would bend the pitch.
const RETAP_SECONDS: f32 = 0.08;
/// The gains of a repeat on its own side and on the other.
const NEAR: f32 = 0.91;
const FAR: f32 = 0.415;
/// -120 dB.
const INAUDIBLE: f32 = 1e-6;

pub struct Echo {
    /// A ring of quanta for each side, with its first repeated at the end so that no read wraps.
    lines: [ABox<[f32]>; 2],
    written: usize,
    /// The delay in frames, and the one that it is leaving.
    taps: [usize; 2],
    retap: Fade,
    /// The beats and tempo that were last asked for, and their delay in frames.
    wanted: ([f64; 2], usize),
    filter: Filter,
    state: State,
    /// Frames for which only zeros have gone in.
    quiet: usize,
    rate: f32,
}

impl Echo {
    pub fn new(rate: f32) -> Self {
        let frames =
            ((LONGEST_SECONDS * f64::from(rate)) as usize).next_multiple_of(QUANTUM) + QUANTUM;
        Self {
            lines: [(); 2].map(|()| avec![0.0; frames + QUANTUM].into_boxed_slice()),
            written: 0,
            taps: [QUANTUM; 2],
            retap: Fade::LONG_AGO,
            wanted: ([0.0; 2], QUANTUM),
            filter: Filter::butterworth_lowpass(LOOP_CUTOFF_HZ, rate.into()),
            state: Default::default(),
            quiet: frames,
            rate,
        }
    }

    fn ring_frames(&self) -> usize {
        self.lines[0].len() - QUANTUM
    }

    pub fn is_silent(&self) -> bool {
        self.quiet >= self.ring_frames()
    }

    pub fn clear(&mut self) {
        if !self.is_silent() {
            self.lines.iter_mut().for_each(|line| line.fill(0.0));
        }
        (self.quiet, self.state, self.retap) =
            (self.ring_frames(), Default::default(), Fade::LONG_AGO);
    }

    /// Sets the delay to a number of beats, halved as often as it takes to fit.
    pub fn time(&mut self, beats: f64, tempo: f64, frame: i64) {
        if self.wanted.0 != [beats, tempo] {
            let mut seconds = beats * 60.0 / tempo;
            while seconds > LONGEST_SECONDS {
                seconds /= 2.0;
            }
            let frames = (seconds * f64::from(self.rate) + 0.5) as usize;
            self.wanted = ([beats, tempo], frames.clamp(QUANTUM, self.ring_frames()));
        }
        let tap = self.wanted.1;
        if self.is_silent() {
            self.taps = [tap; 2];
        } else if tap != self.taps[0] && self.retap.is_over(frame) {
            self.taps = [tap, self.taps[0]];
            self.retap = Fade { from: frame, frames: RETAP_SECONDS * self.rate };
        }
    }

    #[inline(always)]
    fn read(&self, side: usize, tap: usize) -> &Block {
        let from = self.written.checked_sub(tap).unwrap_or(self.written + self.ring_frames() - tap);
        self.lines[side][from..].first_chunk().unwrap_or(&SILENCE[side])
    }

    /// Takes and gives the quantum that starts at `frame`.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, frame: i64, send: &Block, out: &mut Stereo) {
        let mut repeats = [*self.read(0, self.taps[0]), *self.read(1, self.taps[0])];
        if !self.retap.is_over(frame) {
            let edges = [frame, frame + QUANTUM as i64].map(|at| self.retap.progress(at));
            for (side, repeat) in repeats.iter_mut().enumerate() {
                let old = self.read(side, self.taps[1]);
                for vector in 0..VECTORS {
                    let (old, new) = (load(simd, old, vector), load(simd, repeat, vector));
                    store((new - old).mul_add(ramp(simd, edges, vector), old), repeat, vector);
                }
            }
        }
        self.filter.run(simd, &mut self.state, &mut repeats);

        let mut returning = SILENCE;
        for vector in 0..VECTORS {
            let (left, right) = (load(simd, &repeats[0], vector), load(simd, &repeats[1], vector));
            store(left.mul_add(NEAR, right * FAR), &mut out[0], vector);
            store(right.mul_add(NEAR, left * FAR), &mut out[1], vector);
            store(right.mul_add(FEEDBACK, load(simd, send, vector)), &mut returning[0], vector);
            store(left * FEEDBACK, &mut returning[1], vector);
        }
        if peaks(simd, &returning).simd_lt(INAUDIBLE).all_true() {
            (returning, self.quiet) = (SILENCE, self.quiet.saturating_add(QUANTUM));
        } else {
            self.quiet = 0;
        }
        let ring_frames = self.ring_frames();
        for (line, block) in self.lines.iter_mut().zip(&returning) {
            line[self.written..][..QUANTUM].copy_from_slice(block);
            if self.written == 0 {
                line[ring_frames..].copy_from_slice(block);
            }
        }
        self.written =
            if self.written + QUANTUM == ring_frames { 0 } else { self.written + QUANTUM };
    }
}
