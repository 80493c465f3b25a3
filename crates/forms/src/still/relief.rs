//! Escape sets and reaction fields as one kind of thing: a height from 0 to 1 at every point.

use crate::escape::{square_and_add, squared_size};
use crate::{EscapeSet, Field};

#[derive(Clone, Copy)]
pub(super) enum Relief<'a> {
    Escape(&'a EscapeSet),
    Field { field: &'a Field, peak: f32 },
}

/// Leaving from far out lets the count run smoothly from one band to the next.
const FAR: f64 = 256.0;

impl<'a> Relief<'a> {
    pub fn of_field(field: &'a Field) -> Self {
        Self::Field { field, peak: field.cells().map(|[_, v]| v).fold(0.1, f32::max) }
    }

    /// The height at a pixel of a picture of this size.
    pub fn at(self, [x, y]: [f64; 2], [width, height]: [f64; 2]) -> f64 {
        match self {
            Self::Escape(set) => lingering(set, set.view.point_at([x, y], [width, height])),
            Self::Field { field, peak } => {
                let [right, down] = [x - width / 2.0, y - height / 2.0];
                let cell = |at: f64| (at / width.max(height) + 0.5) * field.size() as f64 - 0.5;
                let amount = smooth_amount(field, cell(right), cell(down)) / f64::from(peak);
                ((amount - 0.36) / 0.42).clamp(0.0, 1.0)
            }
        }
    }
}

/// 1 for a point that stays, and less the sooner it leaves.
fn lingering(set: &EscapeSet, point: [f64; 2]) -> f64 {
    let (mut z, c) = set.start_and_constant(point);
    let mut steps = 0;
    while squared_size(z) <= 4.0 {
        if steps == set.view.iterations {
            return 1.0;
        }
        (z, steps) = (square_and_add(z, c), steps + 1);
    }
    let mut further = 0;
    while squared_size(z) < FAR && further < 8 {
        (z, further) = (square_and_add(z, c), further + 1);
    }
    let smooth = f64::from(steps + further) - (squared_size(z).log2() / 2.0).log2();
    // Deep in a zoom every point lingers, so the pale end of the ramp starts later.
    let soonest = 2.0 + 3.0 * set.view.zoom.max(1.0).log2();
    let latest = f64::from(set.view.iterations).max(2.0 * soonest);
    0.9 * ((smooth.max(soonest) / soonest).ln() / (latest / soonest).ln()).min(1.0)
}

/// A cubic B-spline through the cells, which hides that they are square.
fn smooth_amount(field: &Field, column: f64, row: f64) -> f64 {
    let size = field.size();
    let taps = |at: f64| {
        // One lap on, so that the cell before the first is not negative.
        let at = at + size as f64 - 1.0;
        let (first, after) = (at as u32 % size as u32, at - f64::from(at as u32));
        let before = 1.0 - after;
        let middle = |near: f64| 2.0 / 3.0 - near * near * (1.0 - near / 2.0);
        let weights = [before.powi(3) / 6.0, middle(after), middle(before), after.powi(3) / 6.0];
        let wrapped = |cell: usize| if cell < size { cell } else { cell - size };
        std::array::from_fn::<_, 4, _>(|tap| (wrapped(first as usize + tap), weights[tap]))
    };
    let columns = taps(column);
    let along =
        |row: usize| columns.map(|(column, weight)| weight * f64::from(field.at(column, row)[1]));
    taps(row).into_iter().map(|(row, weight)| weight * along(row).iter().sum::<f64>()).sum()
}
