//! The host's position, with two mends for loops and tempo changes that fall inside a block.
//!
//! The framework cuts a host's block at each parameter or transport event, and does not say so.
//! A piece is known by its buffer, which starts where the last one ended.

use nice_plug::prelude::{PluginApi, Transport};
use rorschach_voice::HostTime;

/// CLAP counts beats and seconds in whole steps of one over this.
const CLAP_STEPS: f64 = (1u64 << 31) as f64;

/// Where, inside a block, a loop starts again.
#[derive(Clone, Copy)]
pub struct Seam {
    pub frame: usize,
    pub time: HostTime,
}

#[derive(Default)]
pub struct Timeline {
    /// The address just past the last buffer.
    buffer_end: usize,
    /// Frames of the host's block that came before this piece.
    offset: usize,
    /// The CLAP transport in force, as its beat steps and tempo, and the offset at which it came.
    clap_transport: (f64, f64),
    clap_transport_offset: usize,
    /// The quarter note at which the last piece ended, as the host counts.
    reached: Option<f64>,
    /// The host was seen to run a block past a loop's end, and to begin the next as far past its
    /// start. It is never assumed, since a host may also flag a loop and render straight through.
    host_overruns_loops: bool,
    has_wrapped: bool,
}

impl Timeline {
    pub fn restart(&mut self) {
        *self = Self { host_overruns_loops: self.host_overruns_loops, ..Self::default() };
    }

    /// The time at the start of `buffer`, and a loop's seam if one lies inside it.
    pub fn read(
        &mut self,
        transport: &Transport,
        api: PluginApi,
        buffer: &[f32],
    ) -> (HostTime, Option<Seam>) {
        let addresses = buffer.as_ptr_range();
        if addresses.start.addr() != std::mem::replace(&mut self.buffer_end, addresses.end.addr()) {
            self.offset = 0;
        }
        let finite = |value: Option<f64>| value.filter(|value| value.is_finite());
        let mut time = HostTime {
            playing: transport.playing,
            quarter_notes: finite(transport.pos_beats()),
            seconds: finite(transport.pos_seconds()),
            tempo: finite(transport.tempo).filter(|&tempo| tempo > 0.0),
        };
        let mut seam = None;
        if let (true, Some(tempo)) = (time.playing, time.tempo) {
            let stride = Stride { seconds: 1.0 / f64::from(transport.sample_rate), tempo };
            if api == PluginApi::Clap {
                self.mend_clap_transport(transport, stride, &mut time);
            }
            seam = self.follow_loop(transport.loop_range_beats, stride, buffer.len(), &mut time);
        }
        self.offset += buffer.len();
        (time, seam)
    }

    /// A CLAP transport event gives the position at its own frame, but the framework adds the
    /// frames since the block began. Taking them off leaves whole steps only if it did add them.
    fn mend_clap_transport(&mut self, transport: &Transport, stride: Stride, time: &mut HostTime) {
        let Some(beats) = transport.pos_beats else { return };
        let offset = self.offset as f64;
        let beat_steps = (beats - offset * stride.beats()) * CLAP_STEPS;
        let second_steps =
            transport.pos_seconds.map(|at| (at - offset * stride.seconds) * CLAP_STEPS);
        let is_whole = |steps: f64| (steps - steps.round()).abs() < 0.02;
        if !(is_whole(beat_steps) && second_steps.is_none_or(is_whole)) {
            self.offset = 0;
        }
        let sent = ((beats - self.offset as f64 * stride.beats()) * CLAP_STEPS).round();
        if self.offset == 0 || (sent, stride.tempo) != self.clap_transport {
            (self.clap_transport, self.clap_transport_offset) = ((sent, stride.tempo), self.offset);
        }
        *time = stride.advance(*time, -(self.clap_transport_offset as f64));
    }

    fn follow_loop(
        &mut self,
        range: Option<(f64, f64)>,
        stride: Stride,
        frames: usize,
        time: &mut HostTime,
    ) -> Option<Seam> {
        let now = time.quarter_notes?;
        let reached = self.reached.replace(now + frames as f64 * stride.beats());
        let has_wrapped = std::mem::take(&mut self.has_wrapped);
        let (start, end) = range.filter(|(start, end)| start < end)?;
        let loop_frames = (end - start) / stride.beats();

        let overrun = reached.map_or(0.0, |reached| (reached - end) / stride.beats());
        if overrun > 1.0 && ((now - start) / stride.beats() - overrun).abs() < 1.0 {
            self.host_overruns_loops = true;
        }
        // Rounding must not put a frame that lies on the loop's end before it.
        let frames_left = ((end - now) / stride.beats() - 1e-3).ceil();
        if frames_left <= 0.0 && has_wrapped {
            if self.offset > 0 {
                self.has_wrapped = true;
                *time = stride.advance(*time, -loop_frames);
            } else {
                self.host_overruns_loops = false;
            }
            return None;
        }
        self.has_wrapped = self.host_overruns_loops && (1.0..=frames as f64).contains(&frames_left);
        self.has_wrapped.then(|| Seam {
            frame: frames_left as usize,
            time: stride.advance(*time, frames_left - loop_frames),
        })
    }
}

/// How far one frame moves the host.
#[derive(Clone, Copy)]
struct Stride {
    seconds: f64,
    tempo: f64,
}

impl Stride {
    fn beats(self) -> f64 {
        self.seconds * self.tempo / 60.0
    }

    fn advance(self, time: HostTime, frames: f64) -> HostTime {
        HostTime {
            quarter_notes: time.quarter_notes.map(|beats| beats + frames * self.beats()),
            seconds: time.seconds.map(|seconds| seconds + frames * self.seconds),
            ..time
        }
    }
}
