use clack_host::events::event_types::{TransportEvent, TransportFlags};
use clack_host::events::{EventFlags, EventHeader};
use clack_host::utils::FixedPoint;

/// Where the host's timeline stands.
#[derive(Clone, Copy, Debug)]
pub struct Transport {
    pub playing: bool,
    pub quarter_notes: f64,
    pub seconds: f64,
    pub tempo: f64,
    pub metre: (u16, u16),
    /// A loop's first and last quarter note. The test itself jumps back.
    pub cycle: Option<(f64, f64)>,
}

impl Transport {
    pub fn playing(quarter_notes: f64, tempo: f64) -> Self {
        let seconds = quarter_notes * 60.0 / tempo;
        Self { playing: true, quarter_notes, seconds, tempo, metre: (4, 4), cycle: None }
    }

    pub fn stopped() -> Self {
        Self { playing: false, ..Self::playing(0.0, 120.0) }
    }

    #[must_use]
    pub fn after(self, seconds: f64) -> Self {
        let moved = if self.playing { seconds } else { 0.0 };
        let quarter_notes = self.quarter_notes + moved * self.tempo / 60.0;
        Self { quarter_notes, seconds: self.seconds + moved, ..self }
    }

    pub(super) fn event(self, frame: u32) -> TransportEvent {
        let mut flags = TransportFlags::HAS_TEMPO
            | TransportFlags::HAS_BEATS_TIMELINE
            | TransportFlags::HAS_SECONDS_TIMELINE
            | TransportFlags::HAS_TIME_SIGNATURE;
        flags.set(TransportFlags::IS_PLAYING, self.playing);
        flags.set(TransportFlags::IS_LOOP_ACTIVE, self.cycle.is_some());
        let (start, end) = self.cycle.unwrap_or_default();
        let bar = 4.0 * f64::from(self.metre.0) / f64::from(self.metre.1);
        let bars = (self.quarter_notes / bar).floor();
        TransportEvent {
            header: EventHeader::new_core(frame, EventFlags::empty()),
            flags,
            song_pos_beats: FixedPoint::from_float(self.quarter_notes),
            song_pos_seconds: FixedPoint::from_float(self.seconds),
            tempo: self.tempo,
            tempo_inc: 0.0,
            loop_start_beats: FixedPoint::from_float(start),
            loop_end_beats: FixedPoint::from_float(end),
            loop_start_seconds: FixedPoint::from_float(start * 60.0 / self.tempo),
            loop_end_seconds: FixedPoint::from_float(end * 60.0 / self.tempo),
            bar_start: FixedPoint::from_float(bars * bar),
            bar_number: bars as i32,
            time_signature_numerator: self.metre.0,
            time_signature_denominator: self.metre.1,
        }
    }
}
