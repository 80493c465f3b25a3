//! What the window knows of the sound: levels for the picture, meters and the position.

use std::sync::Arc;

use rorschach_core::{Levels, Stem};
use rorschach_voice::{Analyser, Engine, TICKS_PER_BEAT, Tick};

use crate::{Link, Pulse};

/// Longer than any host's block. With no samples for this long, the sound has stopped.
const STOPPED_AFTER: f64 = 0.5;
/// The share of a meter's reading that is left after a second.
const METER_FALL: f32 = 0.04;

pub struct Ear {
    link: Arc<Link>,
    read: usize,
    mix: [Vec<f32>; 2],
    analyser: Option<(u32, Analyser)>,
    pulse: Pulse,
    heard_at: f64,
    now: f64,
    /// Falling peaks of the stems.
    pub meters: [f32; Stem::COUNT],
    pub mix_meter: f32,
}

impl Ear {
    pub fn new(link: Arc<Link>) -> Self {
        Self {
            read: link.watch(true),
            link,
            mix: Default::default(),
            analyser: None,
            pulse: Pulse::default(),
            heard_at: f64::NEG_INFINITY,
            now: 0.0,
            meters: Default::default(),
            mix_meter: 0.0,
        }
    }

    pub fn listen(&mut self, now: f64) {
        let fall = METER_FALL.powf((now - self.now) as f32);
        self.now = now;
        let pulse = self.link.collect(&mut self.read, &mut self.mix);
        let [left, right] = &self.mix;
        for (meter, peak) in self.meters.iter_mut().zip(pulse.peaks) {
            *meter = peak.max(*meter * fall);
        }
        let samples = left.iter().chain(right);
        self.mix_meter = samples.fold(self.mix_meter * fall, |peak, sample| peak.max(sample.abs()));
        if !left.is_empty() && Engine::RATES.contains(&pulse.rate) {
            (self.pulse, self.heard_at) = (pulse, now);
            self.analyser.take_if(|(rate, _)| *rate != pulse.rate);
            let fresh = || (pulse.rate, Analyser::new(pulse.rate));
            self.analyser.get_or_insert_with(fresh).1.feed(left, right);
        } else if now - self.heard_at > STOPPED_AFTER {
            self.analyser = None;
        }
    }

    pub fn is_sounding(&self) -> bool {
        self.pulse.playing && self.analyser.is_some()
    }

    /// Zeros while the sound is off, so that the organism draws its pristine self.
    pub fn levels(&self) -> Levels {
        self.analyser().map(Analyser::levels).unwrap_or_default()
    }

    pub fn analyser(&self) -> Option<&Analyser> {
        self.analyser.as_ref().map(|(_, analyser)| analyser)
    }

    /// The position, carried on between blocks so that the roll glides.
    pub fn tick(&self) -> Tick {
        let since = if self.is_sounding() { (self.now - self.heard_at).min(0.1) } else { 0.0 };
        ((self.pulse.beats + since * self.pulse.tempo / 60.0) * TICKS_PER_BEAT as f64) as Tick
    }

    /// Beats a minute as they are being played, which in a host need not be the organism's own.
    pub fn tempo(&self) -> Option<f64> {
        Some(self.pulse.tempo).filter(|tempo| *tempo > 0.0 && self.analyser.is_some())
    }
}

impl Drop for Ear {
    fn drop(&mut self) {
        self.link.watch(false);
    }
}
