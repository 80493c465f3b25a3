//! Reads a score from any place, a page at a time, without allocating.

use std::ops::Range;

use arrayvec::ArrayVec;
use rorschach_core::Layer;

use super::form::Section;
use super::note::{Note, TICKS_PER_PAGE, Tick};
use super::passage::Passage;
use super::{Score, melody};

/// Three full rows of sixteenths with their bounces, a phrase with its ornaments, and three chords.
const MOST_NOTES_A_PAGE: usize = 320;

/// Its ticks are the piece's own, whatever the Start bar, and it leaves Density to its caller.
#[derive(Clone, Debug)]
pub(crate) struct Reader {
    pub score: Score,
    passage: Passage,
    page_start: Tick,
    page: ArrayVec<Note, MOST_NOTES_A_PAGE>,
    /// Where the last reading ended, as a tick and as a place in the page.
    bookmark: (Tick, usize),
}

impl Reader {
    pub fn new(score: Score, near: Tick) -> Self {
        let passage = Passage::new(&score, score.section_index(near));
        Self { score, passage, page_start: -1, page: ArrayVec::new(), bookmark: (0, 0) }
    }

    fn turn_to(&mut self, tick: Tick) {
        let index = self.score.section_index(tick);
        if index != self.passage.section.index {
            (self.passage, self.page_start) = (Passage::new(&self.score, index), -1);
        }
    }

    /// The section that was last read.
    pub fn section(&self) -> &Section {
        &self.passage.section
    }

    fn write_page(&mut self, page_start: Tick) {
        self.turn_to(page_start);
        let Self { score, passage, page, .. } = self;
        let span = page_start..page_start + TICKS_PER_PAGE;
        page.clear();
        page.extend(passage.long_notes().filter(|note| span.contains(&note.start)));
        let mut emit = |note| _ = page.try_push(note);
        sing(score, passage, page_start, &mut emit);
        if page_start < passage.section.end {
            score.rhythm.write(score, passage, page_start, &mut |note| {
                score.ended(note).into_iter().for_each(&mut emit)
            });
        }
        page.sort_unstable_by_key(|note| (note.start, note.layer, note.pitch));
        (self.page_start, self.bookmark) = (page_start, (page_start, 0));
    }

    /// The notes that start in a span, in order, as far as its first page goes; and where that is.
    pub fn starting(&mut self, span: Range<Tick>) -> (&[Note], Tick) {
        if span.start < 0 {
            return (&[], span.end.min(0));
        }
        let page_start = span.start - span.start % TICKS_PER_PAGE;
        if page_start != self.page_start {
            self.write_page(page_start);
        }
        let end = span.end.min(page_start + TICKS_PER_PAGE);
        let from = match self.bookmark {
            (tick, place) if tick == span.start => place,
            _ => self.page.partition_point(|note| note.start < span.start),
        };
        let count = self.page[from..].iter().take_while(|note| note.start < end).count();
        self.bookmark = (end, from + count);
        (&self.page[from..from + count], end)
    }

    /// The long notes and melody notes that began before `tick` and ended, if at all, after `since`.
    pub fn held(&mut self, tick: Tick, since: Tick, mut emit: impl FnMut(Note)) {
        if tick <= 0 {
            // A count-in takes its mood from the opening, and not from what was read before.
            return self.turn_to(0);
        }
        let mut offer = |note: Note| {
            if note.start < tick && note.end() > since {
                emit(note);
            }
        };
        let last_page = (tick - 1) / TICKS_PER_PAGE;
        let mut sections_read = None;
        for page in
            (since.max(0) / TICKS_PER_PAGE).clamp((last_page - 1).max(0), last_page)..=last_page
        {
            self.turn_to(page * TICKS_PER_PAGE);
            if sections_read.replace(self.passage.section.index) != Some(self.passage.section.index)
            {
                self.passage.long_notes().for_each(&mut offer);
            }
            sing(&self.score, &self.passage, page * TICKS_PER_PAGE, &mut offer);
        }
    }
}

/// A page's melody, and its last note where the piece ends there.
fn sing(score: &Score, passage: &Passage, page_start: Tick, emit: &mut impl FnMut(Note)) {
    let mut left_off = None;
    if page_start < passage.section.end {
        melody::write(score, passage, page_start, &mut |note| {
            if let Some(note) = score.ended(note).filter(|note| note.layer == Layer::Melody) {
                left_off = note.pitch;
                emit(note);
            }
        });
    }
    let closes_here = |at: Tick| (page_start..page_start + TICKS_PER_PAGE).contains(&at);
    if let Some(ending) = score.ending.filter(|ending| closes_here(ending.at)) {
        emit(ending.last_note(score, left_off));
    }
}
