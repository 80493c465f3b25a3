//! Marching squares: the closed lines round all that stands above a level.

use std::collections::BTreeMap;

use kurbo::Point;

/// Heights row by row. Those on the border must lie below every level, so that each line closes.
pub(super) struct Heights {
    pub columns: usize,
    pub values: Vec<f64>,
}

/// The two neighbouring grid points that a line passes between, the higher one first.
type Gap = (usize, usize);

impl Heights {
    pub fn lines_round(&self, level: f64) -> Vec<Vec<Point>> {
        let mut onward = self.links(level);
        let mut lines = Vec::new();
        while let Some((&start, _)) = onward.first_key_value() {
            let gaps = std::iter::successors(onward.remove(&start), |gap| onward.remove(gap));
            lines.push(gaps.map(|gap| self.crossing(gap, level)).collect());
        }
        lines
    }

    /// For each gap by which a line enters a square, the gap by which it leaves.
    fn links(&self, level: f64) -> BTreeMap<Gap, Gap> {
        let mut links = BTreeMap::new();
        for first in 0..self.values.len() - self.columns - 1 {
            let corners = [first, first + 1, first + self.columns + 1, first + self.columns];
            let corner = |index: usize| corners[index % 4];
            let is_high = |index: usize| self.values[corner(index)] > level;
            for rise in (0..4).filter(|&side| !is_high(side) && is_high(side + 1)) {
                let fall = (rise + 1..).find(|&side| !is_high(side + 1)).unwrap_or(rise);
                links.insert((corner(rise + 1), corner(rise)), (corner(fall), corner(fall + 1)));
            }
        }
        links
    }

    fn crossing(&self, (high, low): Gap, level: f64) -> Point {
        let place = |at: usize| Point::new((at % self.columns) as f64, (at / self.columns) as f64);
        let along = (self.values[high] - level) / (self.values[high] - self.values[low]);
        place(high).lerp(place(low), along)
    }
}
