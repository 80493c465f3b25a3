//! A stretch of a piece rendered offline: the engine's own samples, with an ending or as a loop.

use rorschach_core::{Essence, Setting, Settings, Stem};

use crate::engine::{Engine, HostTime, LONGEST_ECHO_SECONDS, Room};
use crate::identity::Trait;
use crate::score::{Ending, Score, TICKS_PER_BAR, TICKS_PER_BEAT};

const CHUNK_FRAMES: usize = 4096;
/// After this many repeats an echo of what came before the pre-roll is under -66 dB.
const PRE_ROLL_REPEATS: f64 = 11.0;
/// The room needs this long after the last note to fall out of hearing.
const RING_SECONDS: f64 = 2.5;
const SHORTEST_HOLD_SECONDS: f64 = 2.5;
/// A loop under this share of a bar would hurry it by over a third, more than any longer loop does.
const TIGHTEST_FIT: f64 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    Seconds(f64),
    Bars(u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum End {
    /// The piece resolves, and its tail rings out within the length.
    #[default]
    Ring,
    /// The plain stream.
    Cut,
    /// Whole bars that join up, with the tail and the held notes wrapped into the start.
    /// A length in seconds is met by nudging the tempo, and one well under a bar is two beats or one.
    Loop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TakePlan {
    pub rate: u32,
    pub from_seconds: f64,
    pub length: Length,
    pub end: End,
    /// Frames for each call of the engine. It changes no sample.
    pub block: usize,
    pub stems: bool,
    /// A loop is nudged to a whole number of these frames: 1, or a film's frames of sound to a picture.
    pub loop_grid_frames: f64,
}

impl Default for TakePlan {
    fn default() -> Self {
        Self {
            rate: 48_000,
            from_seconds: 0.0,
            length: Length::Seconds(60.0),
            end: End::Ring,
            block: CHUNK_FRAMES,
            stems: false,
            loop_grid_frames: 1.0,
        }
    }
}

pub struct Chunk<'a> {
    pub mix: [&'a [f32]; 2],
    pub stems: Option<[[&'a [f32]; 2]; Stem::COUNT]>,
}

/// Renders in constant memory, a chunk at a time.
pub struct Take {
    engine: Engine,
    score: Score,
    /// The mix, then the stems.
    tracks: Vec<[Vec<f32>; 2]>,
    block: usize,
    frames: u64,
    /// The next frame to come out of the engine. Those before 0 are dropped.
    next: i64,
    /// The last frames, over which what is left of the tail is closed.
    closing_frames: f64,
    /// The beat at which a loop starts.
    loop_start: Option<f64>,
    rate: f64,
}

impl Take {
    pub fn new(essence: &Essence, settings: &Settings, plan: &TakePlan) -> Self {
        // Only a loop has a timeline, and that one is followed beat for beat.
        let settings =
            settings.with(Setting::Run, 0.0).with(Setting::Sync, 0.0).with(Setting::Pace, 2.0);
        let mut score = Score::new(essence, &settings);
        let rate = f64::from(plan.rate);
        let bar_seconds = score.seconds(TICKS_PER_BAR);
        let mut seconds = match plan.length {
            Length::Seconds(seconds) => seconds,
            Length::Bars(bars) => f64::from(bars) * bar_seconds,
        };
        let (mut closing_seconds, mut loop_start) = (0.0, None);
        match plan.end {
            End::Ring => closing_seconds = compose_ending(&mut score, plan.from_seconds, seconds),
            End::Cut => {}
            End::Loop => {
                let bars = match seconds / bar_seconds {
                    bars if bars >= TIGHTEST_FIT => bars.round(),
                    bars if bars >= TIGHTEST_FIT / 2.0 => 0.5,
                    _ => 0.25,
                };
                let steps = (seconds * rate / plan.loop_grid_frames).round().max(1.0);
                seconds = (steps * plan.loop_grid_frames).round() / rate;
                score.identity.tempo = bars * 240.0 / seconds;
                loop_start = Some((plan.from_seconds / bar_seconds).round() * 4.0);
            }
        }

        let mut engine = Engine::playing(plan.rate, essence, &settings, score.clone());
        let pre_roll = ((PRE_ROLL_REPEATS * LONGEST_ECHO_SECONDS + Room::SECONDS) * rate) as i64;
        let from = (plan.from_seconds * rate).round() as i64;
        let dropped = if loop_start.is_some() {
            engine.forget_held_at_jumps();
            pre_roll
        } else {
            // Starting on the engine's own grid gives the samples that a take from zero has.
            let start = (from - pre_roll).max(0) / CHUNK_FRAMES as i64 * CHUNK_FRAMES as i64;
            engine.seek(start as f64 * score.identity.tempo / (60.0 * rate));
            from - start
        };
        let block = plan.block.max(1);
        let buffer = vec![0.0; CHUNK_FRAMES.next_multiple_of(block.min(16 * CHUNK_FRAMES))];
        Self {
            engine,
            score,
            tracks: vec![[buffer.clone(), buffer]; if plan.stems { 1 + Stem::COUNT } else { 1 }],
            block,
            frames: (seconds * rate).round() as u64,
            next: -dropped - Engine::LATENCY as i64,
            closing_frames: closing_seconds * rate,
            loop_start,
            rate,
        }
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Beats a minute, after a loop's nudge.
    pub fn tempo(&self) -> f64 {
        self.score.identity.tempo
    }

    /// The notes that it plays, with their ending.
    pub fn score(&self) -> &Score {
        &self.score
    }

    pub fn next_chunk(&mut self) -> Option<Chunk<'_>> {
        let room = self.tracks[0][0].len() as i64;
        while self.next < 0 {
            self.render(room.min(-self.next) as usize);
        }
        let (first, count) = (self.next, room.min(self.frames as i64 - self.next) as usize);
        if count == 0 {
            return None;
        }
        self.render(count);
        self.close(first, count);
        let track = |index: usize| self.tracks[index].each_ref().map(|side| &side[..count]);
        let stems = (self.tracks.len() > 1).then(|| std::array::from_fn(|stem| track(1 + stem)));
        Some(Chunk { mix: track(0), stems })
    }

    fn render(&mut self, frames: usize) {
        let mut done = 0;
        while done < frames {
            let span = done..done + self.block.min(frames - done).min(self.follow_loop());
            (done, self.next) = (span.end, self.next + span.len() as i64);
            let mut tracks = self
                .tracks
                .iter_mut()
                .map(|track| track.each_mut().map(|side| &mut side[span.clone()]));
            let [left, right] = tracks.next().unwrap_or_default();
            if tracks.len() == 0 {
                self.engine.render(left, right);
            } else {
                self.engine.render_stems(
                    [left, right],
                    &mut std::array::from_fn(|_| tracks.next().unwrap_or_default()),
                );
            }
        }
    }

    /// Tells the engine where in the loop it is, and gives the frames left before the seam.
    fn follow_loop(&mut self) -> usize {
        let Some(start) = self.loop_start else { return usize::MAX };
        let place = (self.next + Engine::LATENCY as i64).rem_euclid(self.frames as i64);
        let beats = start + place as f64 * self.tempo() / (60.0 * self.rate);
        self.engine.set_host(HostTime {
            playing: true,
            quarter_notes: Some(beats),
            seconds: None,
            tempo: Some(self.tempo()),
        });
        (self.frames as i64 - place) as usize
    }

    /// A long echo outlasts any ending, so the last of the tail is eased to nothing.
    fn close(&mut self, first: i64, count: usize) {
        let left_at = |index: usize| (self.frames as i64 - 1 - first - index as i64) as f64;
        if left_at(count - 1) >= self.closing_frames {
            return;
        }
        for side in self.tracks.as_flattened_mut() {
            for (index, sample) in side[..count].iter_mut().enumerate() {
                let left = (left_at(index) / self.closing_frames).min(1.0) as f32;
                *sample *= left * left * (3.0 - 2.0 * left);
            }
        }
    }
}

/// Makes the piece resolve in time to ring out, and gives the seconds over which the tail is closed.
/// A short take shrinks each part of the ending in proportion.
fn compose_ending(score: &mut Score, from_seconds: f64, seconds: f64) -> f64 {
    let release = f64::from(score.identity.get(Trait::PadRelease)).min(4.0);
    let shrink = (0.5 * seconds / (SHORTEST_HOLD_SECONDS + release + RING_SECONDS)).min(1.0);
    let let_go =
        score.origin + score.tick_at(from_seconds + seconds - shrink * (release + RING_SECONDS));
    let latest = let_go - score.tick_at(shrink * SHORTEST_HOLD_SECONDS);
    let grid = if shrink < 1.0 { TICKS_PER_BEAT } else { TICKS_PER_BAR };
    let at = latest.max(0) / grid * grid;
    if score.ending.is_none_or(|own| own.at + own.hold > let_go) {
        let at = score.ending.map_or(at, |own| own.at.min(at));
        score.ending = Some(Ending {
            at,
            hold: (let_go - at).max(1),
            release_seconds: (shrink * release).max(0.01) as f32,
        });
    }
    shrink * RING_SECONDS
}
