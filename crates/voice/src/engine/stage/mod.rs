//! Turns scores into voices: starts notes on their frames, chases held ones, and hands over
//! from one identity to the next.

mod chase;

use arrayvec::ArrayVec;
use rorschach_core::Layer;

use super::clock::Clock;
use super::fade::Fade;
use super::midi::MidiOut;
use super::performance::{Chase, Macros, Performance};
use super::voices::{CUT_SECONDS, Layers, Voices};
use crate::score::{Note, Pitches, TICKS_PER_BEAT};

const CROSSFADE_SECONDS: f32 = 1.5;
const MOST_RETIRING: usize = 2;
/// Held notes change over in this time at a jump or a change of keys, and end in it at a stop.
const CHANGEOVER_SECONDS: f32 = 0.25;
/// Out of silence, held notes come in as fast as they can without a click.
const FROM_SILENCE: Chase = Chase { fade_seconds: 0.03, with_tails: true };

pub struct Stage {
    /// Oldest first: one being cut, two retiring, and last the voiced one, which is always there.
    performances: ArrayVec<Performance, { MOST_RETIRING + 2 }>,
    pub voices: Voices,
    pub midi: MidiOut,
    pub is_playing: bool,
    pub density: f32,
    /// Every note before this frame has been started.
    scheduled: i64,
    /// The next chase starts its notes afresh, even those that already sound.
    pub forgets_held: bool,
    rate: f32,
}

impl Stage {
    pub fn new(first: Performance, rate: f32) -> Self {
        Self {
            performances: [first].into_iter().collect(),
            voices: Voices::new(rate),
            midi: MidiOut::default(),
            is_playing: false,
            density: 0.0,
            scheduled: 0,
            forgets_held: false,
            rate,
        }
    }

    pub fn performances(&self) -> &[Performance] {
        &self.performances
    }

    pub fn voiced(&self) -> &Performance {
        &self.performances[self.performances.len() - 1]
    }

    pub fn voiced_mut(&mut self) -> &mut Performance {
        let last = self.performances.len() - 1;
        &mut self.performances[last]
    }

    /// Silences everything at once, and makes `frame` the present.
    pub fn clear(&mut self, frame: i64) {
        self.voices.clear();
        self.midi.reset();
        self.performances.drain(..self.performances.len() - 1);
        self.voiced_mut().start_afresh();
        (self.is_playing, self.scheduled) = (false, frame);
    }

    /// Another organism has to wait out the few milliseconds of a cut.
    pub fn can_hand_over(&self) -> bool {
        !self.performances.is_full()
    }

    pub fn is_crossfading(&self) -> bool {
        self.performances.len() > 1
    }

    pub fn hand_over(&mut self, mut next: Performance) {
        let (frame, rate) = (self.scheduled, self.rate);
        next.number = self.voiced().number.wrapping_add(1);
        if !self.is_playing && self.voices.iter().next().is_none() {
            self.performances.clear();
            self.performances.push(next);
            return;
        }
        let crossfade = Fade { from: frame, frames: CROSSFADE_SECONDS * rate };
        let is_stopped = !self.is_playing;
        let outgoing = self.voiced_mut();
        // One that is replaced while stopped must not take up its old place at the next start.
        (outgoing.fall, outgoing.is_cut) = (crossfade, is_stopped);
        if self.performances.len() > MOST_RETIRING {
            let oldest = &mut self.performances[0];
            oldest.is_cut = true;
            self.voices.of(oldest.number).for_each(|voice| voice.cut(frame, CUT_SECONDS * rate));
        }
        if self.is_playing {
            (next.rise, next.chase) = (crossfade, Some(FROM_SILENCE));
        }
        _ = self.performances.try_push(next);
    }

    pub fn play(&mut self, clock: Clock) {
        self.is_playing = true;
        self.jump(clock);
        let is_silent = self.voices.iter().next().is_none();
        let voiced = self.voiced_mut();
        voiced.chase = Some(FROM_SILENCE);
        if is_silent {
            voiced.start_afresh();
        }
    }

    pub fn stop(&mut self) {
        let (frame, frames) = (self.scheduled, CHANGEOVER_SECONDS * self.rate);
        self.is_playing = false;
        self.voices.iter_mut().for_each(|voice| voice.let_go(frame, frames));
        self.midi.close_where(frame, |_| true);
        // Whatever plays next, the identities on their way out have had their say.
        let retiring = self.performances.len() - 1;
        self.performances[..retiring].iter_mut().for_each(|performance| performance.is_cut = true);
    }

    /// Moves the voiced piece elsewhere. What is struck or fading rings on.
    pub fn jump(&mut self, clock: Clock) {
        let (frame, number) = (self.scheduled, self.voiced().number);
        let voiced = self.voiced_mut();
        (voiced.clock, voiced.cursor) = (clock, clock.tick_from(frame));
        voiced.chase.get_or_insert(Chase { fade_seconds: CHANGEOVER_SECONDS, with_tails: false });
        for voice in self.voices.of(number).filter(|voice| voice.note.layer > Layer::Melody) {
            voice.release.from = voice.release.from.min(frame);
        }
    }

    pub fn follow_keys(&mut self, keys: Pitches) {
        let voiced = self.voiced_mut();
        voiced.follow_keys(keys);
        voiced.chase.get_or_insert(Chase { fade_seconds: CHANGEOVER_SECONDS, with_tails: false });
    }

    /// Starts a note that is not in the score, now. Its start is ignored.
    pub fn strike(&mut self, note: Note) -> bool {
        let (frame, voiced) = (self.scheduled, &self.performances[self.performances.len() - 1]);
        let frames = note.length as f64 / TICKS_PER_BEAT as f64 / voiced.clock.beats_a_frame;
        let voice = self.voices.start(voiced, note, frame, frame);
        let Some(voice) = voice else { return false };
        voice.attack_frames =
            voiced.band.instruments[note.layer as usize].attack_seconds * self.rate;
        voice.release.from = frame + frames.clamp(0.0, 1e15) as i64;
        true
    }

    /// Starts and releases every note up to `frame`. How often it is called does not change the result.
    pub fn schedule(&mut self, frame: i64) {
        let from = std::mem::replace(&mut self.scheduled, frame);
        if !self.is_playing || from == frame {
            return;
        }
        if let Some(chase) = self.voiced_mut().chase.take() {
            self.chase(chase, from);
        }
        let Self { performances, voices, midi, density, .. } = self;
        let last = performances.len() - 1;
        for (place, performance) in
            performances.iter_mut().enumerate().filter(|(_, performance)| !performance.is_cut)
        {
            let (clock, origin) = (performance.clock, performance.reader.score.origin);
            let until = clock.tick_from(frame);
            while performance.cursor < until {
                let (notes, reached) =
                    performance.reader.starting(performance.cursor + origin..until + origin);
                performance.cursor = reached - origin;
                if notes.is_empty() {
                    continue;
                }
                let playing = notes.iter().filter(|note| note.plays_at(*density));
                let due: ArrayVec<Note, 32> = playing
                    .take(32)
                    .map(|note| Note { start: note.start - origin, ..*note })
                    .collect();
                for note in due {
                    let born = clock.frame_of(note.start).max(from);
                    voices.start(performance, note, born, born);
                    if place == last {
                        midi.close_ended(note.start + 1, &clock, from);
                        midi.open(note, born, true);
                    }
                }
            }
            voices.release_ended(performance, until, from);
            if place == last {
                midi.close_ended(until, &clock, from);
            }
        }
    }

    /// Renders the quantum that ends at `frame`.
    pub fn render(&mut self, frame: i64, macros: Macros, layers: &mut Layers) {
        self.schedule(frame);
        self.performances.iter_mut().for_each(|performance| performance.conduct(frame, macros));
        self.voices.render(&self.performances, frame, layers);
        if self.is_crossfading() {
            let voices = &self.voices;
            let is_gone = |it: &Performance| {
                it.fall.is_over(frame)
                    || (it.is_cut && voices.iter().all(|voice| voice.performance != it.number))
            };
            while let Some(gone) = self.performances.iter().position(is_gone) {
                self.performances.remove(gone);
            }
        }
    }
}
