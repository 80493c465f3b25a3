//! Brings the stage into line with what was asked for: organism, settings, keys and timeline.

use rorschach_core::{Change, Essence, Setting, Settings};

use super::clock::Clock;
use super::performance::Performance;
use super::stage::Stage;
use super::transport::{Cue, Transport};
use crate::score::{Pitches, Score};

/// A host that is further off than this has jumped; one that is nearer has only drifted.
const JUMP_SECONDS: f64 = 0.01;

/// Requests pile up here and take effect at the next frame rendered.
pub struct Conductor {
    pub essence: Essence,
    pub settings: Settings,
    pub transport: Transport,
    pub keys: Pitches,
    pub seek: Option<f64>,
    /// The organism was changed, which does not wait for a crossfade to end.
    pub is_urgent: bool,
    /// The essence or the settings may differ from those that are voiced.
    pub is_stale: bool,
    followed_keys: Pitches,
    /// Where the piece's own clock stopped.
    paused_beats: f64,
    rate: f64,
}

impl Conductor {
    pub fn new(essence: &Essence, settings: &Settings, rate: f64) -> Self {
        Self {
            essence: *essence,
            settings: *settings,
            transport: Transport::new(rate),
            keys: Pitches::default(),
            seek: None,
            is_urgent: false,
            is_stale: true,
            followed_keys: Pitches::default(),
            paused_beats: 0.0,
            rate,
        }
    }

    pub fn wants_sound(&self) -> bool {
        self.transport.plays(self.settings.run(), self.keys.count() > 0)
    }

    fn cue(&self, performance: &Performance) -> Cue {
        self.transport.cue(self.settings.run(), &performance.settings, performance.own_tempo())
    }

    pub fn beats(&self, stage: &Stage, frame: i64) -> f64 {
        match stage.is_playing {
            true => stage.voiced().clock.beats_at(frame),
            false => self.cue(stage.voiced()).beats.unwrap_or(self.paused_beats),
        }
    }

    pub fn tempo(&self, stage: &Stage) -> f64 {
        self.cue(stage.voiced()).tempo
    }

    /// The performance that is asked for, at `beats` unless a host says where.
    pub fn performance(
        &self,
        score: Score,
        beats: f64,
        running: Option<Clock>,
        frame: i64,
    ) -> Performance {
        let cue = self.transport.cue(self.settings.run(), &self.settings, score.identity.tempo);
        let beats = cue.beats.filter(|_| cue.is_locked).unwrap_or(beats);
        let agrees =
            |clock: &Clock| clock.tempo == cue.tempo && clock.lead_of(beats, frame).abs() <= 1.0;
        let clock =
            running.filter(agrees).unwrap_or(Clock::new(frame, beats, cue.tempo, self.rate));
        let score = if self.keys.count() > 0 { score.following(self.keys) } else { score };
        Performance::new(score, &self.essence, &self.settings, clock, frame, self.rate as f32)
    }

    /// Acts on every request. With none, and the host where it was expected, it changes nothing.
    pub fn conduct(&mut self, stage: &mut Stage, frame: i64) {
        let plays = self.wants_sound();
        if stage.is_playing && !plays {
            stage.schedule(frame);
            self.paused_beats = stage.voiced().clock.beats_at(frame);
            stage.stop();
        }
        if stage.is_playing && self.transport.has_host() {
            self.follow(stage, frame);
        }
        self.revoice(stage, frame);
        if self.keys != self.followed_keys && plays {
            stage.schedule(frame);
            stage.follow_keys(self.keys);
            self.followed_keys = self.keys;
        }
        if let Some(beats) = self.seek.take() {
            self.paused_beats = beats;
            let cue = self.cue(stage.voiced());
            if stage.is_playing && !cue.is_locked {
                stage.schedule(frame);
                stage.jump(Clock::new(frame, beats, cue.tempo, self.rate));
            }
        }
        if plays && !stage.is_playing {
            stage.schedule(frame);
            let cue = self.cue(stage.voiced());
            stage.play(Clock::new(
                frame,
                cue.beats.unwrap_or(self.paused_beats),
                cue.tempo,
                self.rate,
            ));
        }
    }

    /// Keeps the voiced clock on the timeline.
    fn follow(&self, stage: &mut Stage, frame: i64) {
        let (cue, clock) = (self.cue(stage.voiced()), stage.voiced().clock);
        let beats = cue.beats.filter(|_| cue.is_locked).unwrap_or(clock.beats_at(frame));
        let off_frames = clock.lead_of(beats, frame).abs();
        if cue.tempo == clock.tempo && off_frames <= 1.0 {
            return;
        }
        stage.schedule(frame);
        // A tempo that changed somewhere in the last block explains this much.
        let explained = (cue.tempo / clock.tempo - 1.0).abs() * self.transport.last_block as f64;
        let anchored = Clock::new(frame, beats, cue.tempo, self.rate);
        if off_frames > JUMP_SECONDS * self.rate + explained {
            stage.jump(anchored);
        } else {
            stage.voiced_mut().clock = anchored;
        }
    }

    /// Hands over to the latest organism and settings, if they sound different and it is their turn.
    pub fn revoice(&mut self, stage: &mut Stage, frame: i64) {
        if self.is_stale {
            self.revoice_stale(stage, frame);
        }
    }

    /// Kept apart, since merely entering a function that holds a performance takes time.
    #[cold]
    fn revoice_stale(&mut self, stage: &mut Stage, frame: i64) {
        let density = self.settings.get(Setting::Density);
        if stage.density != density {
            stage.schedule(frame);
            stage.density = density;
        }
        let is_free = !stage.is_crossfading() || !stage.is_playing;
        if !stage.can_hand_over() || !(self.is_urgent || is_free) {
            return;
        }
        (self.is_stale, self.is_urgent) = (false, false);

        let voiced = stage.voiced();
        let (old, new) = (
            self.cue(voiced),
            self.transport.cue(
                self.settings.run(),
                &self.settings,
                self.settings.tempo().unwrap_or(voiced.identity().drawn_tempo()),
            ),
        );
        let moves = old.is_locked && (old.tempo, old.beats) != (new.tempo, new.beats);
        let is_other = voiced.essence != self.essence
            || voiced.settings.differ_in(&self.settings, Change::Crossfades);
        if !is_other && !moves {
            stage.voiced_mut().settings = self.settings;
            if stage.is_playing {
                self.follow(stage, frame);
            }
            return;
        }
        // Another id starts from its beginning; the same id, edited, carries on.
        if voiced.essence.seed != self.essence.seed {
            self.paused_beats = 0.0;
        } else if stage.is_playing {
            self.paused_beats = voiced.clock.beats_at(frame);
        }
        let running = stage.is_playing.then_some(voiced.clock);
        let next = self.performance(
            Score::new(&self.essence, &self.settings),
            self.paused_beats,
            running,
            frame,
        );
        stage.schedule(frame);
        stage.hand_over(next);
        self.followed_keys = self.keys;
    }
}
