//! Musical position as an anchor and a frame count, so that it never drifts.

use crate::score::{TICKS_PER_BEAT, Tick};

/// Less than any rounding in a host's position could matter.
const SLACK_FRAMES: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    frame: i64,
    beats: f64,
    pub tempo: f64,
    pub beats_a_frame: f64,
}

impl Clock {
    pub fn new(frame: i64, beats: f64, tempo: f64, rate: f64) -> Self {
        Self { frame, beats, tempo, beats_a_frame: tempo / (60.0 * rate) }
    }

    pub fn beats_at(&self, frame: i64) -> f64 {
        self.beats + (frame - self.frame) as f64 * self.beats_a_frame
    }

    /// How many frames ahead of this clock a position is.
    pub fn lead_of(&self, beats: f64, frame: i64) -> f64 {
        (beats - self.beats_at(frame)) / self.beats_a_frame
    }

    /// The first frame at or after a tick. A loop that ends on a note therefore never plays it.
    pub fn frame_of(&self, tick: Tick) -> i64 {
        let beats = tick as f64 / TICKS_PER_BEAT as f64;
        self.frame + ((beats - self.beats) / self.beats_a_frame - SLACK_FRAMES).ceil() as i64
    }

    /// The first tick that falls on this frame or a later one.
    pub fn tick_from(&self, frame: i64) -> Tick {
        let beats =
            self.beats + ((frame - 1 - self.frame) as f64 + SLACK_FRAMES) * self.beats_a_frame;
        (beats * TICKS_PER_BEAT as f64).floor() as Tick + 1
    }
}
