//! Gray-Scott reaction-diffusion, started from seeded drops.

mod field;

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError, Weak};

pub use field::{Field, Rates};
use rorschach_core::{Contour, Draws, Feature, Measures, Stream};
use serde::{Deserialize, Serialize};

use crate::error::within;
use crate::{Fact, FormError, share};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    pub feed: f64,
    pub kill: f64,
    pub steps: u32,
    /// Cells along each side.
    pub grid: u32,
}

impl Default for Reaction {
    fn default() -> Self {
        Self { feed: 0.035, kill: 0.06, steps: 3000, grid: 96 }
    }
}

/// Name, feed and kill.
const PATTERNS: [(&str, f64, f64); 6] = [
    ("coral", 0.035, 0.06),
    ("maze", 0.026, 0.055),
    ("spots", 0.018, 0.057),
    ("holes", 0.026, 0.053),
    ("waves", 0.014, 0.044),
    ("circuits", 0.04, 0.062),
];

/// The fields that are in use, each with the reaction and seed that made it.
static IN_USE: Mutex<Vec<(Reaction, u64, Weak<Field>)>> = Mutex::new(Vec::new());

impl Reaction {
    pub const RATE: RangeInclusive<f64> = 0.0..=1.0;
    pub const STEPS: RangeInclusive<u32> = 0..=200_000;
    pub const GRID: RangeInclusive<u32> = 16..=512;

    pub fn patterns() -> impl Iterator<Item = (&'static str, Self)> {
        PATTERNS
            .into_iter()
            .map(|(name, feed, kill)| (name, Self { feed, kill, ..Self::default() }))
    }

    pub fn pattern(name: &str) -> Option<Self> {
        Self::patterns()
            .find_map(|(known, pattern)| known.eq_ignore_ascii_case(name).then_some(pattern))
    }

    pub fn grow(&self, seed: u64) -> Result<Reacted, FormError> {
        within("feed", self.feed, Self::RATE)?;
        within("kill", self.kill, Self::RATE)?;
        within("steps", self.steps, Self::STEPS)?;
        within("grid", self.grid, Self::GRID)?;
        let field = self.run(seed);
        let mean = |substance: usize| {
            let total: f64 = field.cells().map(|cell| f64::from(cell[substance])).sum();
            total / f64::from(self.grid * self.grid)
        };
        Ok(Reacted { reaction: *self, seed, mean_u: mean(0), mean_v: mean(1), field })
    }

    /// A large one takes seconds, and a host loads the same state again for an undo or a copied
    /// track. So a field that is still in use is shared.
    fn run(&self, seed: u64) -> Arc<Field> {
        let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let shared = in_use().iter().find_map(|(reaction, its_seed, field)| {
            field.upgrade().filter(|_| (reaction, *its_seed) == (self, seed))
        });
        shared.unwrap_or_else(|| {
            let mut field = self.start(seed);
            field.advance(self.rates(), self.steps);
            let (field, mut in_use) = (Arc::new(field), in_use());
            in_use.retain(|(.., field)| field.strong_count() > 0);
            in_use.push((*self, seed, Arc::downgrade(&field)));
            field
        })
    }

    pub(crate) fn rates(&self) -> Rates {
        Rates { feed: self.feed as f32, kill: self.kill as f32 }
    }

    /// All u, but for a scatter of drops. Their grain breaks the grid's symmetry.
    pub(crate) fn start(&self, seed: u64) -> Field {
        let size = self.grid as usize;
        let mut draws = Draws::new(seed, Stream::Growth, 0);
        let mut dropped = vec![false; size * size];
        for _ in 0..(size * size).div_ceil(500) {
            let (column, row) = (draws.below(size), draws.below(size));
            let radius = 2 + draws.below(3);
            for down in 0..=2 * radius {
                for across in 0..=2 * radius {
                    let from_centre = down.abs_diff(radius).pow(2) + across.abs_diff(radius).pow(2);
                    dropped[(row + down) % size * size + (column + across) % size] |=
                        from_centre <= radius * radius + 1;
                }
            }
        }
        Field::new(size, |column, row| match dropped[row * size + column] {
            true => [draws.between(0.45, 0.55), draws.between(0.2, 0.3)],
            false => [1.0, 0.0],
        })
    }
}

/// The field after its last step.
#[derive(Clone, Debug)]
pub struct Reacted {
    pub(crate) reaction: Reaction,
    pub(crate) seed: u64,
    pub field: Arc<Field>,
    pub mean_u: f64,
    pub mean_v: f64,
}

impl Reacted {
    /// How far v stands above its least at sixteen even places along a row. It is squared, so
    /// that ridges stand clear of their slopes.
    fn ridges(&self, row: usize) -> [f64; 16] {
        let column = |sixteenth: usize| (2 * sixteenth + 1) * self.field.size() / 32;
        let line = std::array::from_fn(|at| f64::from(self.field.at(column(at), row)[1]));
        let least = line.into_iter().fold(f64::INFINITY, f64::min);
        line.map(|amount| (amount - least) * (amount - least))
    }

    /// The row with the strongest contrast, unless the field is flat.
    pub fn accent_row(&self) -> Option<usize> {
        let contrast = |ridges: [f64; 16]| {
            let mean = ridges.iter().sum::<f64>() / 16.0;
            ridges.iter().map(|ridge| (ridge - mean).abs()).sum::<f64>()
        };
        let rows = (0..self.field.size()).map(|row| (row, contrast(self.ridges(row))));
        let (row, contrast) = rows.max_by(|one, other| one.1.total_cmp(&other.1))?;
        (contrast > 1e-4).then_some(row)
    }

    pub(crate) fn contour(&self) -> Contour {
        let accents = self.accent_row().and_then(|row| share::weights(self.ridges(row)));
        Contour { accents, ..Contour::default() }
    }

    /// A cell with more v than this is part of the pattern.
    pub(crate) fn shore(&self) -> f32 {
        let amounts = || self.field.cells().map(|[_, v]| v);
        let (least, most) = (amounts().fold(1.0, f32::min), amounts().fold(0.0, f32::max));
        least.midpoint(most).max(0.1)
    }

    /// The share of cells that are in the pattern, and of those where a row enters or leaves it.
    fn cover_and_coast(&self) -> (f64, f64) {
        let shore = self.shore();
        let inked: Vec<bool> = self.field.cells().map(|[_, v]| v > shore).collect();
        let cover = inked.iter().filter(|&&inked| inked).count();
        let coast = inked.windows(2).filter(|pair| pair[0] != pair[1]).count();
        (cover as f64 / inked.len() as f64, coast as f64 / inked.len() as f64)
    }

    pub(crate) fn measures(&self) -> Measures {
        let (cover, coast) = self.cover_and_coast();
        share::measures([
            (Feature::Iterations, (0.3 * share::doublings(self.reaction.steps.into())).round()),
            (Feature::Tiling, 4.0 * coast),
            (Feature::Edges, 20.0 * coast),
            (Feature::Softness, 3.0 * cover),
        ])
    }

    pub(crate) fn facts(&self) -> Vec<Fact> {
        let pattern = match self.accent_row() {
            Some(_) => format!("covers {:.0}% of the field", 100.0 * self.cover_and_coast().0),
            None => "none: the field has gone flat at these rates".to_owned(),
        };
        vec![
            Fact::new("grid", format!("{0} by {0} cells", self.field.size())),
            Fact::new("mean u", format!("{:.4}", self.mean_u)),
            Fact::new("mean v", format!("{:.4}", self.mean_v)),
            Fact::new("pattern", pattern),
        ]
    }
}
