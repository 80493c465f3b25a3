//! The form: cycles of sections, each with its own course of energy and its own layers.

use rorschach_core::{Draws, Layer, Stream};

use super::note::{TICKS_PER_PAGE, Tick};
use crate::identity::{Identity, Trait};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Role {
    name: &'static str,
    /// At its start and at its end.
    energy: [f32; 2],
    /// How readily the melody speaks.
    song: f32,
}

const THEME: Role = Role { name: "theme", energy: [0.25, 0.55], song: 1.0 };
const RISE: Role = Role { name: "rise", energy: [0.55, 0.9], song: 0.9 };
const CREST: Role = Role { name: "crest", energy: [1.0, 0.75], song: 1.0 };
const PULSE: Role = Role { name: "pulse", energy: [0.8, 0.65], song: 0.45 };
const DRIFT: Role = Role { name: "drift", energy: [0.5, 0.25], song: 0.75 };
const HOLLOW: Role = Role { name: "hollow", energy: [0.1, 0.0], song: 0.5 };

const SHORTEST_SECONDS: f32 = 45.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    pub start: Tick,
    pub end: Tick,
    pub name: &'static str,
    /// On average, from 0 (hushed) to 1 (full).
    pub energy: f32,
    pub(crate) index: u64,
    pub(crate) song: f32,
    /// Semitones from the root to the drone, where there is one.
    pub(crate) pedal: Option<i32>,
    /// Without its bass the pad floats.
    pub(crate) has_bass: bool,
    /// Where the last section left off, where this one starts, and where it ends.
    course: [f32; 3],
    /// The energy above which tick, blip and thump play.
    entries: [f32; 3],
}

impl Section {
    pub(crate) fn energy_at(&self, tick: Tick) -> f32 {
        let [before, first, last] = self.course;
        let elapsed = (tick - self.start).max(0) as f32;
        let own = first + (last - first) * (elapsed / (self.end - self.start) as f32).min(1.0);
        before + (own - before) * (elapsed / TICKS_PER_PAGE as f32).min(1.0)
    }

    /// The energy that decides what a page holds.
    pub(crate) fn page_energy(&self, page_start: Tick) -> f32 {
        self.energy_at(page_start + TICKS_PER_PAGE * 3 / 4)
    }

    pub(crate) fn entry(&self, layer: Layer) -> f32 {
        self.entries[layer as usize - Layer::Tick as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Form {
    /// The sections' bounds come from the identity, so a reroll leaves the chords in their places.
    grid_seed: u64,
    seed: u64,
    cycle: u64,
    pages: i64,
    leeway_pages: i32,
    drive: f32,
    sounding: [bool; 3],
}

impl Form {
    pub fn new(identity: &Identity, seed: u64) -> Self {
        let sections = identity.get(Trait::Sections);
        let page_seconds = 16.0 * 60.0 / identity.drawn_tempo() as f32;
        let shortest = (SHORTEST_SECONDS / page_seconds).ceil() as i64;
        let pages = (((165.0 - 18.0 * sections) / page_seconds).round() as i64).max(shortest);
        Self {
            grid_seed: identity.seed,
            seed,
            cycle: sections.round() as u64,
            pages,
            leeway_pages: i32::from(pages > shortest),
            drive: identity.drive,
            sounding: [Layer::Tick, Layer::Blip, Layer::Thump]
                .map(|layer| identity.levels[layer as usize] > 0.0),
        }
    }

    /// Every other bound stands on the grid, so any section is found in a step or two.
    fn bound(&self, index: u64) -> Tick {
        let leeway = self.leeway_pages * (index % 2) as i32;
        let shift = Draws::new(self.grid_seed, Stream::Identity, 1 + index).whole(-leeway, leeway);
        (index as i64 * self.pages + i64::from(shift)) * TICKS_PER_PAGE
    }

    pub fn index_at(&self, tick: Tick) -> u64 {
        let near = (tick.max(0) / (self.pages * TICKS_PER_PAGE)) as u64;
        (near..=near + 1)
            .rev()
            .find(|&index| self.bound(index) <= tick)
            .unwrap_or(near.saturating_sub(1))
    }

    /// A cycle opens with the theme, builds to a crest, and passes through a hollow.
    fn role(&self, index: u64) -> Role {
        let mut draws = Draws::new(self.seed, Stream::Form, 2 * (index / self.cycle));
        let order: &[Role] = match self.cycle {
            ..=3 => &[THEME, CREST, HOLLOW],
            4 => draws.pick([
                &[THEME, CREST, DRIFT, HOLLOW],
                &[THEME, RISE, HOLLOW, CREST],
                &[THEME, CREST, HOLLOW, PULSE],
            ]),
            5 => draws.pick([
                &[THEME, RISE, CREST, HOLLOW, DRIFT],
                &[THEME, PULSE, DRIFT, CREST, HOLLOW],
                &[THEME, CREST, HOLLOW, RISE, PULSE],
            ]),
            _ => draws.pick([
                &[THEME, RISE, CREST, DRIFT, HOLLOW, PULSE],
                &[THEME, PULSE, HOLLOW, RISE, CREST, HOLLOW],
                &[THEME, CREST, DRIFT, PULSE, HOLLOW, RISE],
            ]),
        };
        order[(index % order.len() as u64) as usize]
    }

    pub fn section(&self, index: u64) -> Section {
        let role = self.role(index);
        let [first, last] = role.energy;
        let before = index.checked_sub(1).map_or(first, |last| self.role(last).energy[1]);
        let mut draws = Draws::new(self.seed, Stream::Form, 2 * index + 1);
        // A rise leans on the fifth, so that the root arrives with what follows.
        let pedal = match role {
            RISE => draws.pick([Some(7), Some(7), Some(0)]),
            PULSE => draws.pick([Some(7), Some(0), None]),
            DRIFT => draws.pick([Some(0), None, None]),
            _ => Some(0),
        };
        let has_bass = role != HOLLOW || draws.chance(0.3);

        // The percussive layers take turns to lead; the more drive, the sooner the rest follow.
        let leader = draws.below(3);
        let mut entries = [f32::INFINITY; 3];
        let layers = (0..3).map(|turn| (leader + turn) % 3).filter(|&layer| self.sounding[layer]);
        for (turn, layer) in layers.enumerate() {
            let wait = draws.between(0.04, 0.16) + 0.21 * turn as f32;
            entries[layer] = 0.2 + wait * (1.0 - self.drive * self.drive);
        }
        if role == HOLLOW {
            entries = [f32::INFINITY; 3];
        }
        Section {
            start: self.bound(index),
            end: self.bound(index + 1),
            name: role.name,
            energy: (first + last) / 2.0,
            index,
            song: role.song,
            pedal,
            has_bass,
            course: [before, first, last],
            entries,
        }
    }
}
