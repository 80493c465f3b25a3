//! A grown string, and what the turtle finds in it.

use kurbo::Rect;
use rorschach_core::{Contour, Feature, Measures};

use super::turtle::Turtle;
use super::{Count, Segment};
use crate::{Fact, share};

/// A plant, or a curve if it has no branches.
#[derive(Clone, Debug)]
pub struct Plant {
    string: Vec<u8>,
    turtle: Turtle,
    productions: usize,
    generations: u32,
    pub segments: usize,
    /// The most brackets that the turtle was ever inside.
    pub depth: u32,
    /// Whether any segment was drawn inside a bracket.
    pub(crate) has_branches: bool,
    /// The steps from the root to the farthest tip.
    pub reach: u32,
    /// Around every segment.
    pub bounds: Rect,
    /// How many straight runs there are, and the headings of seven spread evenly among them.
    runs: usize,
    headings: [f64; 7],
}

impl Plant {
    pub(super) fn new(
        string: Vec<u8>,
        turtle: Turtle,
        productions: usize,
        generations: u32,
    ) -> Self {
        let (mut segments, mut has_branches, mut reach) = (0, false, 0);
        let mut bounds: Option<Rect> = None;
        let mut runs: Vec<f32> = Vec::new();
        let depth = turtle.read(&string, |segment| {
            segments += 1;
            has_branches |= segment.depth > 0;
            reach = reach.max(segment.from_root + 1);
            let around = bounds.get_or_insert(Rect::from_points(segment.from, segment.to));
            for end in [segment.from, segment.to] {
                // Most segments lie inside, and a predicted branch is cheaper than four extremes.
                if !around.contains(end) {
                    *around = around.union_pt(end);
                }
            }
            if runs.last() != Some(&(segment.heading as f32)) {
                runs.push(segment.heading as f32);
            }
        });
        let headings = seven_of(&runs);
        let (bounds, runs) = (bounds.unwrap_or_default(), runs.len());
        Self {
            string,
            turtle,
            productions,
            generations,
            segments,
            depth,
            has_branches,
            reach,
            bounds,
            runs,
            headings,
        }
    }

    /// The characters, which are ASCII.
    pub fn string(&self) -> &[u8] {
        &self.string
    }

    /// Walks the turtle again: sixteen million segments are quicker to redo than to keep.
    pub fn for_each_segment(&self, visit: impl FnMut(Segment)) {
        self.turtle.read(&self.string, visit);
    }

    pub(crate) fn stride(&self) -> f64 {
        self.turtle.stride
    }

    /// How many segments each one carries, itself included.
    pub(crate) fn loads(&self) -> Vec<u32> {
        let (mut loads, mut load, mut beyond) = (Vec::with_capacity(self.segments), 0, Vec::new());
        for &symbol in self.string.iter().rev() {
            match symbol {
                b']' => beyond.push(std::mem::take(&mut load)),
                b'[' => load += beyond.pop().unwrap_or(0),
                _ if self.turtle.drawing[usize::from(symbol)] => {
                    load += 1;
                    loads.push(load);
                }
                _ => {}
            }
        }
        loads.reverse();
        loads
    }

    /// The melody rises as the turtle heads left of the diagonal, and falls as it heads right.
    pub(crate) fn contour(&self) -> Contour {
        // Off the axes, so that a lattice's up and down, and left and right, are different notes.
        let lean = |heading: f64| libm::sin((heading - 70.0).to_radians());
        let motif = (self.segments > 0).then(|| share::motif(self.headings.map(lean), 2.0));
        Contour { motif, ..Contour::default() }
    }

    pub(crate) fn measures(&self) -> Measures {
        let size = share::doublings(self.segments as f64);
        let corners = self.runs as f64 / self.segments.max(1) as f64;
        let sharpness = (1.0 - libm::cos(self.turtle.turn.to_radians())) * corners;
        let generations = f64::from(self.generations.min(16));
        share::measures([
            (Feature::Iterations, (0.4 * size).round()),
            (Feature::Functions, self.productions as f64),
            (Feature::Tiling, 0.25 * generations * corners),
            (Feature::Edges, 6.0 * sharpness),
            (Feature::Space, 0.4 * f64::from(self.depth.min(12))),
            (Feature::Detail, 2.0 * size),
        ])
    }

    pub(crate) fn facts(&self) -> Vec<Fact> {
        let letters = (0..128u8).filter(|&symbol| self.turtle.drawing[usize::from(symbol)]);
        let size = format!("{:.1} by {:.1} pixels", self.bounds.width(), self.bounds.height());
        vec![
            Fact::new("characters", Count::from(self.string.len())),
            Fact::new("segments", Count::from(self.segments)),
            Fact::new("drawn by", letters.map(char::from).collect::<String>()),
            Fact::new("depth", self.depth),
            Fact::new("size", size),
        ]
    }
}

/// A heading from each seventh, at uneven places: even ones can fall in step with a fractal and
/// find it flat. Neighbouring runs always differ, so a repeat gives way to the next.
fn seven_of(runs: &[f32]) -> [f64; 7] {
    let mut last = None;
    std::array::from_fn(|note| {
        let place = (100 * note + [31, 62, 24, 85, 47, 9, 70][note]) * runs.len() / 700;
        last = runs[place..].iter().find(|&run| Some(run) != last).or(last);
        last.map_or(90.0, |&heading| heading.into())
    })
}
