//! The pool of voices, and its budget.

use arrayvec::ArrayVec;
use fearless_simd::{Level, Simd, dispatch};
use rorschach_core::{Layer, mix_seeds};

use super::fade::Fade;
use super::lanes::Stereo;
use super::partials::Partials;
use super::performance::Performance;
use super::voice::Voice;
use crate::score::{Note, Tick};

/// Transient voices at one time. One more is skipped.
pub const BUDGET: usize = 26;
/// Drones are outside the budget: three identities, each changing over its two.
const MOST_DRONES: usize = 12;
/// As many again may be in their last milliseconds.
const SLOTS: usize = 2 * (BUDGET + MOST_DRONES);
pub const CUT_SECONDS: f32 = 0.005;
/// The first chord of a piece speaks at least this promptly.
const OPENING_ATTACK_SECONDS: f32 = 1.2;

/// The six layers of one quantum.
#[repr(C, align(64))]
pub struct Layers {
    pub sound: [Stereo; 6],
    /// The sound of a layer that is not active is stale.
    pub active: [bool; 6],
}

pub struct Voices {
    /// Each with the slot of its oscillators.
    live: ArrayVec<(Voice, usize), SLOTS>,
    slots: Box<[Partials]>,
    level: Level,
    rate: f32,
}

impl Voices {
    pub fn new(rate: f32) -> Self {
        Self {
            live: ArrayVec::new(),
            slots: vec![Partials::default(); SLOTS].into(),
            level: Level::new(),
            rate,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Voice> {
        self.live.iter().map(|(voice, _)| voice)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Voice> {
        self.live.iter_mut().map(|(voice, _)| voice)
    }

    pub fn of(&mut self, performance: u32) -> impl Iterator<Item = &mut Voice> {
        self.iter_mut().filter(move |voice| voice.performance == performance)
    }

    pub fn clear(&mut self) {
        self.live.clear();
    }

    /// Where the budget is spent, the voiced identity may displace a voice that is leaving anyway.
    fn make_room(&mut self, layer: Layer, performance: &Performance, frame: i64) -> bool {
        let competes = |voice: &Voice| {
            !voice.is_cut && (voice.note.layer == Layer::Drone) == (layer == Layer::Drone)
        };
        let limit = if layer == Layer::Drone { MOST_DRONES } else { BUDGET };
        if self.iter().filter(|voice| competes(voice)).count() < limit {
            return true;
        }
        let (is_voiced, rate) = (performance.fall == Fade::NEVER, self.rate);
        let is_leaving = |voice: &Voice| voice.is_let_go || voice.performance != performance.number;
        let leaving =
            self.iter_mut().filter(|voice| is_voiced && competes(voice) && is_leaving(voice));
        let quietest = leaving.min_by(|a, b| a.gain().total_cmp(&b.gain()));
        quietest.map(|voice| voice.cut(frame, CUT_SECONDS * rate)).is_some()
    }

    /// Starts a note as of `born`, which is in the past where it is chased. `frame` is the present.
    pub fn start(
        &mut self,
        performance: &Performance,
        note: Note,
        born: i64,
        frame: i64,
    ) -> Option<&mut Voice> {
        let taken = self.live.iter().fold(0_u128, |taken, (_, slot)| taken | 1 << slot);
        let slot = taken.trailing_ones() as usize;
        if slot >= SLOTS || !self.make_room(note.layer, performance, frame) {
            return None;
        }
        let score = &performance.reader.score;
        let in_piece = Note { start: note.start + score.origin, ..note };
        let seed = mix_seeds(score.identity.seed, in_piece.key());
        let (rate, partials) = (self.rate, &mut self.slots[slot]);
        let mut voice = dispatch!(self.level, simd => Voice::new(simd, note, &performance.band, seed, rate, partials));
        (voice.performance, voice.born) = (performance.number, born);
        if in_piece.start < crate::TICKS_PER_BEAT * 2 {
            voice.attack_frames = voice.attack_frames.min(OPENING_ATTACK_SECONDS * rate);
        }
        if let Some(ending) = score.ending.filter(|ending| in_piece.end() > ending.at) {
            voice.release.frames = voice.release.frames.min(ending.release_seconds * rate);
        }
        self.pair(&mut voice, born < frame && performance.rise.from == frame);
        self.live.try_push((voice, slot)).ok()?;
        self.iter_mut().last()
    }

    /// A note that both sides of a crossfade play is kept in phase, so that it passes through unchanged.
    fn pair(&mut self, voice: &mut Voice, is_chased: bool) {
        let is_twin = |other: &&mut Voice| {
            let is_neighbour = other.performance.wrapping_add(1) == voice.performance;
            is_neighbour
                && other.seed == voice.seed
                && !other.is_let_go
                && (is_chased || other.born == voice.born)
        };
        if let Some(twin) = self.iter_mut().find(is_twin) {
            (twin.twinned[1], voice.twinned[0], voice.born) = (true, true, twin.born);
        }
    }

    /// Releases a performance's notes that end before a tick.
    pub fn release_ended(&mut self, performance: &Performance, before: Tick, earliest: i64) {
        for voice in self.of(performance.number) {
            if !voice.is_released() && !voice.is_let_go && voice.note.end() < before {
                voice.release.from = performance.clock.frame_of(voice.note.end()).max(earliest);
            }
        }
    }

    /// Renders the quantum that ends at `frame`, and drops the voices that end with it.
    pub fn render(&mut self, performances: &[Performance], frame: i64, layers: &mut Layers) {
        if dispatch!(self.level, simd => self.render_with(simd, performances, frame, layers)) {
            let goes_on = |voice: &Voice| {
                performances
                    .iter()
                    .any(|it| it.number == voice.performance && !it.fall.is_over(frame))
            };
            self.live.retain(|(voice, _)| !voice.is_over(frame) && goes_on(voice));
        }
    }

    /// Says whether a voice may have ended.
    #[inline(always)]
    fn render_with<S: Simd>(
        &mut self,
        simd: S,
        performances: &[Performance],
        frame: i64,
        layers: &mut Layers,
    ) -> bool {
        let mut may_have_ended = performances.len() > 1;
        // Each step of a voice waits for the one before, so each is taken for all voices in turn.
        for (voice, slot) in &mut self.live {
            let performance =
                performances.iter().find(|performance| performance.number == voice.performance);
            if let Some((performance, partials)) = performance.zip(self.slots.get_mut(*slot)) {
                voice.aim(simd, frame, &performance.conducting, partials);
            }
            may_have_ended |= voice.is_over(frame);
        }
        for (_, slot) in &self.live {
            if let Some(partials) = self.slots.get_mut(*slot) {
                partials.advance(simd);
            }
        }
        layers.active = [false; 6];
        for (voice, slot) in &self.live {
            if let Some(partials) = self.slots.get(*slot) {
                let layer = voice.note.layer as usize;
                let is_first = !std::mem::replace(&mut layers.active[layer], true);
                voice.render(simd, frame, partials, &mut layers.sound[layer], is_first);
            }
        }
        may_have_ended
    }
}
