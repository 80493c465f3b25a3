//! The score: a pure function of identity and position, in which bar 100,000 costs what bar 1 does.

mod ending;
mod euclid;
mod form;
mod harmony;
mod held;
mod melody;
mod motif;
mod note;
mod passage;
mod pitch;
mod reader;
mod rhythm;
mod voicing;

use std::ops::Range;

pub(crate) use ending::Ending;
use form::Form;
pub use form::Section;
pub(crate) use melody::extent as phrase_extent;
use motif::Figure;
pub(crate) use note::TICKS_PER_PAGE;
pub use note::{Note, TICKS_PER_BAR, TICKS_PER_BEAT, Tick};
pub(crate) use pitch::Pitches;
use pitch::Scale;
pub(crate) use reader::Reader;
pub(crate) use rhythm::Rhythm;
use rorschach_core::{Essence, Setting, Settings};

use crate::identity::{Identity, rerolled};

/// The notes of an endless piece. Tick 0 is its Start bar.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    pub(crate) identity: Identity,
    pub(crate) ending: Option<Ending>,
    /// The piece's own tick at the Start bar.
    pub(crate) origin: Tick,
    density: f32,
    scale: Scale,
    /// Keys are held.
    is_played: bool,
    held_chord: Option<Pitches>,
    form: Form,
    harmony_seed: u64,
    motif_seed: u64,
    motif: Figure,
    pub(crate) rhythm: Rhythm,
}

impl Score {
    pub fn new(essence: &Essence, settings: &Settings) -> Self {
        Self::of(Identity::new(essence, settings), settings)
    }

    pub(crate) fn of(identity: Identity, settings: &Settings) -> Self {
        let seed = |reroll| rerolled(identity.seed, settings.get(reroll));
        let scale = Scale { root: identity.root.into(), mode: identity.mode };
        let end_bar = settings.get(Setting::EndBar) as Tick;
        Self {
            identity,
            ending: (end_bar > 0).then(|| Ending::on_bar(end_bar)),
            origin: (settings.get(Setting::StartBar) as Tick - 1) * TICKS_PER_BAR,
            density: settings.get(Setting::Density),
            scale,
            is_played: false,
            held_chord: None,
            form: Form::new(&identity, seed(Setting::RerollForm)),
            harmony_seed: seed(Setting::RerollHarmony),
            motif_seed: seed(Setting::RerollMotif),
            motif: Figure::motif(&identity, scale, seed(Setting::RerollMotif)),
            rhythm: Rhythm::new(&identity, seed(Setting::RerollRhythm)),
        }
    }

    /// The same piece under a player's hands: one key sets the root, a chord becomes the harmony.
    pub(crate) fn following(&self, keys: Pitches) -> Self {
        let own = Scale { root: self.identity.root.into(), mode: self.identity.mode };
        let (scale, held_chord) = held::follow(own, keys);
        Self {
            scale,
            is_played: keys.count() > 0,
            held_chord,
            motif: Figure::motif(&self.identity, scale, self.motif_seed),
            ..self.clone()
        }
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The notes that start in a span, in order.
    pub fn notes(&self, span: Range<Tick>) -> impl Iterator<Item = Note> + use<> {
        let (mut next, end) = (span.start + self.origin, span.end.saturating_add(self.origin));
        let end = self.ending.map_or(end, |ending| end.min(ending.at + TICKS_PER_BAR));
        let mut reader = Reader::new(self.clone(), next);
        let pages = std::iter::from_fn(move || {
            let (notes, reached) = (next < end).then(|| reader.starting(next..end))?;
            next = reached;
            let notes = notes.to_vec();
            Some(reader.score.as_played(notes))
        });
        pages.flatten()
    }

    /// The notes still held at the start of a span, each with its whole length, then those that start in it.
    pub fn heard(&self, span: Range<Tick>) -> impl Iterator<Item = Note> + use<> {
        let tick = span.start + self.origin;
        let mut held = Vec::new();
        Reader::new(self.clone(), tick).held(tick, tick, |note| held.push(note));
        held.sort_by_key(|note| (note.start, note.layer, note.pitch));
        self.as_played(held).into_iter().chain(self.notes(span))
    }

    fn as_played(&self, mut notes: Vec<Note>) -> Vec<Note> {
        notes.retain(|note| note.plays_at(self.density));
        notes.iter_mut().for_each(|note| note.start -= self.origin);
        notes
    }

    pub fn section_at(&self, tick: Tick) -> Section {
        let mut section = self.form.section(self.form.index_at(tick + self.origin));
        section.start -= self.origin;
        section.end -= self.origin;
        section
    }

    /// The last section of a piece that ends goes on for ever.
    fn section_index(&self, tick: Tick) -> u64 {
        self.form.index_at(self.ending.map_or(tick, |ending| tick.min(ending.at - 1)))
    }

    fn ended(&self, note: Note) -> Option<Note> {
        self.ending.map_or(Some(note), |ending| ending.shape(note))
    }

    pub fn seconds(&self, ticks: Tick) -> f64 {
        ticks as f64 * 60.0 / (self.identity.tempo * TICKS_PER_BEAT as f64)
    }

    /// The first tick at or after a time.
    pub fn tick_at(&self, seconds: f64) -> Tick {
        (seconds * self.identity.tempo * TICKS_PER_BEAT as f64 / 60.0 - 1e-6).ceil() as Tick
    }
}
