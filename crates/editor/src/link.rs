//! What the audio callback hands to the editor, without locking or allocating.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};

use atomic_float::{AtomicF32, AtomicF64};
use rorschach_core::Stem;

/// A third of a second at 48 kHz: longer than any frame that is worth drawing.
const RING_FRAMES: usize = 1 << 14;

/// Where the engine stands after a block.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pulse {
    pub rate: u32,
    /// Each stem's peak since the last pulse.
    pub peaks: [f32; Stem::COUNT],
    pub beats: f64,
    pub tempo: f64,
    pub playing: bool,
}

/// Shared by one audio callback and one editor. The callback overwrites whatever was not read.
#[derive(Debug)]
pub struct Link {
    watched: AtomicBool,
    ring: Box<[[AtomicF32; 2]]>,
    written: AtomicUsize,
    rate: AtomicU32,
    peaks: [AtomicF32; Stem::COUNT],
    beats: AtomicF64,
    tempo: AtomicF64,
    playing: AtomicBool,
}

impl Link {
    pub fn new() -> Arc<Self> {
        Arc::new(Self {
            watched: AtomicBool::default(),
            ring: (0..RING_FRAMES).map(|_| Default::default()).collect(),
            written: AtomicUsize::default(),
            rate: AtomicU32::default(),
            peaks: Default::default(),
            beats: AtomicF64::default(),
            tempo: AtomicF64::default(),
            playing: AtomicBool::default(),
        })
    }

    /// Call it after each block with the mix. While no editor is open it does nothing, and
    /// `pulse` is not called.
    pub fn publish(&self, left: &[f32], right: &[f32], pulse: impl FnOnce() -> Pulse) {
        if !self.watched.load(Relaxed) {
            return;
        }
        let mut written = self.written.load(Relaxed);
        for (left, right) in left.iter().zip(right) {
            let frame = &self.ring[written % RING_FRAMES];
            frame[0].store(*left, Relaxed);
            frame[1].store(*right, Relaxed);
            written = written.wrapping_add(1);
        }
        let pulse = pulse();
        for (held, peak) in self.peaks.iter().zip(pulse.peaks) {
            held.store(held.load(Relaxed).max(peak), Relaxed);
        }
        self.rate.store(pulse.rate, Relaxed);
        self.beats.store(pulse.beats, Relaxed);
        self.tempo.store(pulse.tempo, Relaxed);
        self.playing.store(pulse.playing, Relaxed);
        self.written.store(written, Release);
    }

    /// Starts or stops the flow, and gives the place from which to [`Self::collect`].
    pub fn watch(&self, watched: bool) -> usize {
        self.watched.store(watched, Relaxed);
        self.written.load(Acquire)
    }

    /// Replaces `mix` with the frames published since `read`, and moves `read` past them.
    pub fn collect(&self, read: &mut usize, mix: &mut [Vec<f32>; 2]) -> Pulse {
        let written = self.written.load(Acquire);
        // The oldest quarter is left, since the callback may be overwriting it now.
        let count = written.wrapping_sub(*read).min(RING_FRAMES * 3 / 4);
        for (side, samples) in mix.iter_mut().enumerate() {
            let places = (1..=count).rev().map(|back| written.wrapping_sub(back) % RING_FRAMES);
            samples.clear();
            samples.extend(places.map(|place| self.ring[place][side].load(Relaxed)));
        }
        *read = written;
        Pulse {
            rate: self.rate.load(Relaxed),
            peaks: self.peaks.each_ref().map(|peak| peak.swap(0.0, Relaxed)),
            beats: self.beats.load(Relaxed),
            tempo: self.tempo.load(Relaxed),
            playing: self.playing.load(Relaxed),
        }
    }
}
