//! Whether the piece plays, where and how fast: the run modes, and a host's timeline.

use rorschach_core::{Run, Settings};

/// Years of music. No position is believed beyond it.
pub const FURTHEST_BEATS: f64 = 1e9;
/// A host that is silent for longer than this has not merely sent a long block.
const LONGEST_BLOCK: u64 = 16_384;

/// What a host says of its timeline at the first frame of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HostTime {
    pub playing: bool,
    pub quarter_notes: Option<f64>,
    pub seconds: Option<f64>,
    pub tempo: Option<f64>,
}

/// Where the timeline wants a performance to be.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub tempo: f64,
    /// The host's position in the piece's beats, where the run mode heeds it.
    pub beats: Option<f64>,
    /// The piece keeps to that position, and does not merely start from it.
    pub is_locked: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Transport {
    pub sound: bool,
    host: Option<HostTime>,
    /// Frames since the host last spoke.
    pub elapsed: u64,
    /// Frames between the last two times that it spoke, however many renders they took.
    pub last_block: u64,
    rate: f64,
}

impl Transport {
    pub fn new(rate: f64) -> Self {
        Self { sound: true, host: None, elapsed: 0, last_block: 0, rate }
    }

    pub fn set_host(&mut self, host: HostTime) {
        let sane = |value: Option<f64>| value.filter(|value| value.abs() < FURTHEST_BEATS);
        let tempo = host.tempo.filter(|tempo| *tempo > 0.0).map(|tempo| tempo.clamp(1.0, 1000.0));
        self.host = Some(HostTime {
            quarter_notes: sane(host.quarter_notes),
            seconds: sane(host.seconds),
            tempo,
            ..host
        });
        if self.elapsed > 0 {
            (self.last_block, self.elapsed) = (self.elapsed.min(LONGEST_BLOCK), 0);
        }
    }

    pub fn has_host(&self) -> bool {
        self.host.is_some()
    }

    /// With no host there is no transport to wait for.
    pub fn plays(&self, run: Run, keys_are_held: bool) -> bool {
        self.sound
            && match run {
                Run::Transport => keys_are_held || self.host.is_none_or(|host| host.playing),
                Run::Free => true,
                Run::Keys => keys_are_held,
            }
    }

    pub fn cue(&self, run: Run, settings: &Settings, own_tempo: f64) -> Cue {
        let host = self.host.unwrap_or_default();
        let followed = host.tempo.filter(|_| settings.follows_host_tempo());
        let tempo = followed.map_or(own_tempo, |tempo| tempo * settings.pace());
        let by_beats = host.quarter_notes.map(|quarters| quarters * settings.pace());
        let seconds = host.seconds.or(host
            .quarter_notes
            .zip(host.tempo)
            .map(|(quarters, tempo)| quarters * 60.0 / tempo));
        let by_time = seconds.map(|seconds| seconds * tempo / 60.0);
        let at_block = if followed.is_some() { by_beats.or(by_time) } else { by_time };

        let is_heeded = run == Run::Transport || (run == Run::Keys && host.playing);
        let moved =
            if host.playing { self.elapsed as f64 * tempo / (60.0 * self.rate) } else { 0.0 };
        let beats = at_block.filter(|_| is_heeded).map(|beats| beats + moved);
        Cue { tempo, beats, is_locked: host.playing && beats.is_some() }
    }
}
